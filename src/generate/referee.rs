//! Measuring a level by its rule.

use super::anneal::Trial;
use super::draft::{Draft, Item};
use super::terms::{Measures, Solution, Terms};
use crate::analysis::{audit, branches};
use crate::error::{ErrorKind, Result};
use crate::grid::{Grid, Pos, Prop, Tile};
use crate::limits::DEFAULT_STATES;
use crate::rules::{InMoves, Movement};
use crate::search::{Query, Searcher};

/// A way to play any level, with the rule's types taken off.
pub(super) trait Referee: Send + Sync {
    /// `None` if it takes more than the `most` moves.
    fn solve(&self, grid: &Grid, most: usize, state_limit: usize) -> Result<Option<Solution>>;

    fn is_tied(&self, grid: &Grid, state_limit: usize) -> Result<bool>;

    fn traps(&self, grid: &Grid, state_limit: usize) -> Result<usize>;
}

impl<M, F> Referee for F
where
    M: Movement,
    F: Fn(&Grid) -> Result<(M, Query<M::State, M::Move, u64>)> + Send + Sync,
{
    fn solve(&self, grid: &Grid, most: usize, state_limit: usize) -> Result<Option<Solution>> {
        let (rule, query) = self(grid)?;
        let query = query.max_cost(most as u64).state_limit(state_limit);
        Ok(Searcher::new(InMoves(rule)).solve(grid, &query)?.map(|route| route.on_cells(|_| ())))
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

/// Holds levels against the terms of an order.
#[derive(Clone, Copy)]
pub(super) struct Jury<'a> {
    pub referee: &'a dyn Referee,
    pub terms: &'a Terms,
    /// The items that must matter, besides tiles and props.
    pub marks: &'a [usize],
    pub state_limit: usize,
}

impl Jury<'_> {
    /// Measures what the terms ask about, the quickest first. Once the level has missed, the rest
    /// is not measured, and counts as missed too.
    pub fn trial(&self, draft: &Draft, grid: &Grid, solution: &Solution) -> Result<Trial> {
        let Self { referee, terms, marks, .. } = *self;
        let moves = solution.moves().len();
        let placed = |item: usize| (draft.items[item], draft.pos(draft.cell_of(item)));
        let tiles = Vec::from_iter(draft.tiles().filter(|_| terms.every_tile_matters).map(placed));
        let marks = Vec::from_iter(marks.iter().copied().map(placed));
        let is_prop = |&(item, _): &_| {
            terms.every_prop_matters && matches!(item, Item::Prop(_) | Item::Mirror(_))
        };
        let props = (0..draft.items.len()).map(placed).filter(is_prop);
        let (props, unused): (Vec<_>, Vec<_>) = props.partition(|&it| is_used(solution, it));

        let (idle_props, unused_props) = (unused.len(), unused.len());
        let mut measures = Measures { moves, idle_props, unused_props, ..Measures::default() };
        if terms.miss(&measures) > 0 {
            let (idle_tiles, idle_marks, idle_props) =
                (tiles.len(), marks.len(), idle_props + props.len());
            let worst = Measures { idle_tiles, idle_marks, idle_props, ..measures };
            return Ok(Trial { measures, miss: terms.miss(&at_worst(terms, worst)) });
        }

        let count_idle = |items: &[(Item, Pos)]| -> Result<usize> {
            items.iter().map(|&item| self.is_idle(grid, item, moves).map(usize::from)).sum()
        };
        measures.idle_tiles = count_idle(&tiles)?;
        measures.idle_marks = count_idle(&marks)?;
        measures.idle_props = count_idle(&props)?;
        if terms.miss(&measures) > 0 {
            return Ok(Trial { measures, miss: terms.miss(&at_worst(terms, measures)) });
        }

        // These store whole states, and so far more than it took to solve the level.
        let state_limit = self.state_limit.max(DEFAULT_STATES);
        measures.is_tied = terms.unique && referee.is_tied(grid, state_limit)?;
        if terms.no_traps {
            measures.traps = referee.traps(grid, state_limit)?;
        }
        if let Some(accept) = &terms.accept {
            measures.is_rejected = terms.miss(&measures) > 0 || !(accept.0)(grid, solution)?;
        }
        let miss = terms.miss(&measures);
        Ok(Trial {
            measures: Measures { is_rejected: measures.is_rejected && miss == 1, ..measures },
            miss,
        })
    }

    /// Whether the level takes so many moves, and meets the order.
    pub fn passes(&self, draft: &Draft, grid: &Grid, moves: usize) -> Result<bool> {
        match self.solve(grid, moves)?.flatten().filter(|it| it.moves().len() == moves) {
            Some(solution) => Ok(self.trial(draft, grid, &solution)?.miss == 0),
            None => Ok(false),
        }
    }

    /// If they are no more than the `most`. `None` if that cannot be told within the limits.
    pub fn fewest_moves(&self, grid: &Grid, most: usize) -> Result<Option<Option<usize>>> {
        Ok(self.solve(grid, most)?.map(|found| found.map(|it| it.moves().len())))
    }

    fn solve(&self, grid: &Grid, most: usize) -> Result<Option<Option<Solution>>> {
        self.referee.solve(grid, most, self.state_limit).map(Some).or_else(|error| {
            match error.kind() {
                ErrorKind::OutOfMemory => Err(error),
                ErrorKind::StateLimit | ErrorKind::BudgetExhausted => Ok(None),
                // As changed, the level cannot even be played.
                _ => Ok(Some(None)),
            }
        })
    }

    /// Unless it is shown to matter.
    fn is_idle(&self, grid: &Grid, (item, pos): (Item, Pos), moves: usize) -> Result<bool> {
        let mut without = grid.try_clone()?;
        match item {
            Item::Mark(_) => without.set_mark(pos, None)?,
            Item::Prop(prop) => without.set_prop(pos, prop, false)?,
            _ => without.set_tile(pos, Tile::Open)?,
        }
        if self.fewest_moves(&without, moves)?.is_none_or(|fewest| fewest == Some(moves)) {
            return Ok(true);
        }

        // One solution uses it. If another did not, that one would still work with a wall in place
        // of the crate, or with a pit beneath anything else.
        let mut barred = grid.try_clone()?;
        match item {
            Item::Prop(Prop::Target) => return Ok(false),
            Item::Prop(Prop::Crate) => {
                barred.set_prop(pos, Prop::Crate, false).and(barred.set_wall(pos, true))?
            }
            Item::Prop(_) | Item::Mirror(_) => barred.set_tile(pos, Tile::Pit)?,
            _ => return Ok(false),
        }
        Ok(self.fewest_moves(&barred, moves)? != Some(None))
    }
}

/// Whether the solution pushes the crate, or has the ball enter any other prop's cell. A mirror may
/// turn a crate instead.
fn is_used(solution: &Solution, (item, pos): (Item, Pos)) -> bool {
    let mut pushes = (0..solution.moves().len()).map(|index| solution.pushed(index));
    match item {
        Item::Prop(Prop::Crate) => pushes.any(|cells| cells.first() == Some(&pos)),
        Item::Prop(Prop::Target) => true,
        Item::Mirror(_) if pushes.any(|cells| cells.contains(&pos)) => true,
        _ => solution.cells().contains(&pos),
    }
}

/// With ties and traps, if the terms forbid them, and rejected if they have a test.
fn at_worst(terms: &Terms, measures: Measures) -> Measures {
    let traps = if terms.no_traps { usize::MAX } else { 0 };
    Measures { is_tied: terms.unique, traps, is_rejected: terms.accept.is_some(), ..measures }
}
