//! Measuring a level by its rule.

use super::anneal::Trial;
use super::draft::{Draft, Item};
use super::terms::{Measures, Terms};
use crate::analysis::{audit, branches};
use crate::error::{ErrorKind, Result};
use crate::grid::{Grid, Tile};
use crate::limits::DEFAULT_STATES;
use crate::rules::{InMoves, Movement};
use crate::search::{Query, Searcher};

/// A way to play any level, with the rule's types taken off.
pub(super) trait Referee: Send + Sync {
    /// `None` if it takes more than the `most`.
    fn fewest_moves(&self, grid: &Grid, most: usize, state_limit: usize) -> Result<Option<usize>>;

    fn is_tied(&self, grid: &Grid, state_limit: usize) -> Result<bool>;

    fn traps(&self, grid: &Grid, state_limit: usize) -> Result<usize>;
}

impl<M, F> Referee for F
where
    M: Movement,
    F: Fn(&Grid) -> Result<(M, Query<M::State, M::Move, u64>)> + Send + Sync,
{
    fn fewest_moves(&self, grid: &Grid, most: usize, state_limit: usize) -> Result<Option<usize>> {
        let (rule, query) = self(grid)?;
        let query = query.max_cost(most as u64).state_limit(state_limit);
        Ok(Searcher::new(InMoves(rule)).solve(grid, &query)?.map(|route| route.moves().len()))
    }

    fn is_tied(&self, grid: &Grid, state_limit: usize) -> Result<bool> {
        let (rule, query) = self(grid)?;
        let found = branches(InMoves(rule), grid, &query.state_limit(state_limit))?;
        Ok(found.is_some_and(|found| found.route_count().exact() != Some(1)))
    }

    fn traps(&self, grid: &Grid, state_limit: usize) -> Result<usize> {
        let (rule, query) = self(grid)?;
        Ok(audit(InMoves(rule), grid, &query.state_limit(state_limit))?.traps().count())
    }
}

/// A level whose fewest moves are known.
pub(super) struct Solved<'a> {
    pub referee: &'a dyn Referee,
    pub draft: &'a Draft,
    pub grid: &'a Grid,
    pub moves: usize,
    pub state_limit: usize,
}

impl Solved<'_> {
    /// Measures what the terms ask about, the quickest first. Once the level has missed, the rest
    /// is not measured, and counts as missed too. `marks` are the items that must matter.
    pub fn trial(&self, terms: &Terms, marks: &[usize]) -> Result<Trial> {
        let tiles =
            if terms.every_tile_matters { self.draft.tiles().collect() } else { Vec::new() };
        let mut measures = Measures { moves: self.moves, ..Measures::default() };
        if terms.miss(&measures) > 0 {
            let worst = Measures { idle_tiles: tiles.len(), idle_marks: marks.len(), ..measures };
            return Ok(Trial { measures, miss: terms.miss(&at_worst(terms, worst)) });
        }

        measures.idle_tiles = self.count_idle(&tiles)?;
        measures.idle_marks = self.count_idle(marks)?;
        if terms.miss(&measures) > 0 {
            return Ok(Trial { measures, miss: terms.miss(&at_worst(terms, measures)) });
        }

        // These store whole states, and so far more than it took to solve the level.
        let state_limit = self.state_limit.max(DEFAULT_STATES);
        measures.is_tied = terms.unique && self.referee.is_tied(self.grid, state_limit)?;
        if terms.no_traps {
            measures.traps = self.referee.traps(self.grid, state_limit)?;
        }
        Ok(Trial { measures, miss: terms.miss(&measures) })
    }

    fn count_idle(&self, items: &[usize]) -> Result<usize> {
        items.iter().map(|&item| self.is_idle(item).map(usize::from)).sum()
    }

    fn is_idle(&self, item: usize) -> Result<bool> {
        let pos = self.draft.pos(self.draft.cell_of(item));
        let mut without = self.grid.try_clone()?;
        match self.draft.items[item] {
            Item::Mark(_) => without.set_mark(pos, None)?,
            _ => without.set_tile(pos, Tile::Open)?,
        }
        match self.referee.fewest_moves(&without, self.moves, self.state_limit) {
            Ok(moves) => Ok(moves == Some(self.moves)),
            Err(error) => match error.kind() {
                ErrorKind::OutOfMemory => Err(error),
                // It has not been shown to matter.
                ErrorKind::StateLimit | ErrorKind::BudgetExhausted => Ok(true),
                // The level cannot even be played without it.
                _ => Ok(false),
            },
        }
    }
}

/// With ties and traps, if the terms forbid them.
fn at_worst(terms: &Terms, measures: Measures) -> Measures {
    let traps = if terms.no_traps { usize::MAX } else { 0 };
    Measures { is_tied: terms.unique, traps, ..measures }
}
