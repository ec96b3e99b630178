//! Passing over many cells, by the moves of another rule.

use super::MarkedGoals;
use super::puzzle::Puzzle;
use super::spec::{Alias, Private};
use super::{Haul, Movement, Refusal, State, Targets, wrapped};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, Pos};
use crate::option_name::OptionName;

/// The moves and costs of another rule, until play has passed over every one of some cells: coins
/// to pick up, or a floor to paint. The start counts as passed over.
///
/// If there are goals, given or marked, play must also end on one, and goes on through them until
/// then. Without any it ends with the move that collects the last cell.
///
/// ```
/// use mazeroll::{Collect, Grid, Minimize, Query, Roll, Searcher};
///
/// let grid: Grid = "S..\n.#.\n...".parse()?;
/// let paint = Collect::every_cell(Roll::new().minimize(Minimize::Moves), &grid)?;
/// let route = Searcher::new(paint).solve(&grid, &Query::new().alphabetical())?;
/// assert_eq!(route.unwrap().to_string(), "drul");
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// Making one fails if a cell is outside the grid or on a wall or pit, if there are more than
/// [`MAX_TARGETS`](crate::limits::MAX_TARGETS), or if the rule has a unit larger than a cell, a
/// task of its own, or a table of weights of another size than the grid.
#[derive(Clone, Debug)]
pub struct Collect<M> {
    rule: M,
    targets: Targets,
}

impl<M: Movement<State = Pos>> Collect<M> {
    /// Collects these cells of the grid.
    pub fn cells(
        rule: M,
        grid: &Grid,
        cells: impl IntoIterator<Item = impl Into<Pos>>,
    ) -> Result<Self> {
        let refused = |cause| Err(Error::new(ErrorKind::InvalidOption, cause));
        let spec = rule.spec(Private);
        if spec.unit_size != 1 {
            return refused("only a unit of one cell can collect");
        }
        if rule.is_done(grid, &Pos::default()).is_some() {
            return refused("a rule with a task of its own cannot collect as well");
        }
        if let Some(table) = spec.kind.ground().and_then(|ground| ground.table) {
            table.check_covers(grid)?;
        }

        let targets = Targets::new(cells.into_iter().map(Into::into))?;
        targets.check(grid)?;
        Ok(Self { rule, targets })
    }

    /// Collects every cell that has a named mark. It is an error if there are none.
    pub fn marked(rule: M, grid: &Grid) -> Result<Self> {
        if grid.marked().len() == 0 {
            let cause =
                "there is nothing to collect: the grid has no named marks, which a legend gives";
            return Err(Error::new(ErrorKind::MissingGoal, cause).see([OptionName::Legend]));
        }
        Self::cells(rule, grid, grid.marked())
    }

    /// Collects every open cell, as in a painting puzzle.
    pub fn every_cell(rule: M, grid: &Grid) -> Result<Self> {
        Self::cells(rule, grid, grid.positions().filter(|&cell| grid.is_open(cell)))
    }

    /// The cells that are still to collect, in reading order.
    pub fn left(&self, haul: &Haul) -> impl Iterator<Item = Pos> + Clone {
        self.targets.left(haul).map(|target| self.targets.cells()[target])
    }
}

impl<M: Movement<State = Pos>> Movement for Collect<M> {
    type State = Haul;
    type Move = M::Move;
    type Cost = M::Cost;

    fn moves(&self, grid: &Grid, haul: &Haul, mut emit: impl FnMut(M::Move, Haul, M::Cost)) {
        wrapped::at_start(|| self.targets.check(grid).map(|()| MarkedGoals::Optional));
        let from = haul.pos();
        self.rule.moves(grid, &from, |via, to, cost| {
            // To the rule inside, a move that ends where it began is none.
            if to != from {
                let trace =
                    |visit: &mut dyn FnMut(Pos)| self.rule.trace(grid, &from, &via, &to, visit);
                let next = self.targets.after(haul, to, trace);
                emit(via, next, cost);
            }
        });
    }

    fn is_done(&self, _: &Grid, haul: &Haul) -> Option<bool> {
        Some(self.targets.left(haul).next().is_none())
    }

    fn lower_bound(&self, grid: &Grid, from: &Haul, goal: Pos) -> M::Cost {
        self.rule.lower_bound(grid, &from.pos(), goal)
    }

    fn trace(&self, grid: &Grid, from: &Haul, via: &M::Move, to: &Haul, visit: impl FnMut(Pos)) {
        self.rule.trace(grid, &from.pos(), via, &to.pos(), visit);
    }

    fn slides(&self) -> bool {
        self.rule.slides()
    }

    fn refusal(&self, grid: &Grid, from: &Haul, via: &M::Move) -> Refusal {
        self.rule.refusal(grid, &from.pos(), via)
    }

    fn explanation(&self, grid: &Grid, from: &Haul, via: &M::Move) -> Option<String> {
        self.rule.explanation(grid, &from.pos(), via)
    }

    fn puzzle(&self, _: Private) -> Option<Puzzle<'_, Haul>> {
        let stops_on_each = self.rule.spec(Private).kind.enters_one_cell();
        Some(Puzzle::Collect { targets: &self.targets, stops_on_each, alias: Alias::SAME })
    }
}
