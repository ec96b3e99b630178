//! Walking four ways.

use super::spec::{Kind, Private, Spec};
use super::{Gait, Mechanic, Movement, Refusal, WithMechanic, walk};
use crate::grid::{Direction, Footing, Grid, Pos, Wrap};

/// One cell up, down, left or right, for a cost of 1. This is the rule for an ordinary maze.
/// [`Step8`](crate::Step8) adds diagonals, and [`Weighted`](crate::Weighted) the costs of terrain.
///
/// ```
/// use mazeroll::{Grid, Searcher, Step};
///
/// let grid: Grid = ".#.\n...".parse()?;
/// assert_eq!(Searcher::new(Step::new()).distance(&grid, (0, 0), (0, 2))?, Some(4));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) unit_size: usize,
    pub(super) wrap: Wrap,
}

impl Step {
    /// Walking four ways.
    pub fn new() -> Self {
        Self { unit_size: 1, wrap: Wrap::None }
    }

    /// For a unit that covers a square of so many cells a side. A search refuses 0.
    ///
    /// Its position is the top left cell, in starts, goals and routes alike. It can stand where the
    /// whole square is open, with no thin wall inside. Only an arrow or a portal at its position
    /// acts on it, and a portal only if the unit has room at both ends.
    ///
    /// ```
    /// use mazeroll::{Grid, Searcher, Step};
    ///
    /// let grid: Grid = "..#..\n.....\n..#..\n.....\n.....".parse()?;
    /// assert_eq!(Searcher::new(Step::new()).distance(&grid, (0, 0), (0, 3))?, Some(5));
    ///
    /// let ogre = Step::new().unit_size(2);
    /// assert_eq!(Searcher::new(ogre).distance(&grid, (0, 0), (0, 3))?, Some(9));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    #[must_use]
    pub fn unit_size(mut self, size: usize) -> Self {
        self.unit_size = size;
        self
    }

    /// Joins opposite edges of the grid. A search refuses that for a unit of more than one cell.
    ///
    /// ```
    /// use mazeroll::{Grid, Searcher, Step, Wrap};
    ///
    /// let tunnel: Grid = "..#..".parse()?;
    /// let mut searcher = Searcher::new(Step::new().wrap(Wrap::LeftRight));
    /// assert_eq!(searcher.route(&tunnel, (0, 1), (0, 3))?.unwrap().to_string(), "lll");
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// The same walk among [`Props`](crate::Props), or with a [`Mechanic`] of your own. A search
    /// refuses that for a unit of more than one cell, or with edges that wrap.
    pub fn with<H: Mechanic>(self, mechanic: H) -> WithMechanic<H> {
        WithMechanic::new(Gait::Step { unit_size: self.unit_size }.round(self.wrap), mechanic)
    }

    #[inline]
    fn footing<'a>(&self, grid: &'a Grid) -> Footing<'a> {
        Footing { grid, size: self.unit_size }
    }
}

impl Default for Step {
    fn default() -> Self {
        Self::new()
    }
}

impl Movement for Step {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, &from: &Pos, mut emit: impl FnMut(Direction, Pos, u64)) {
        walk::steps(self.footing(grid), self.wrap, from, |direction, to| emit(direction, to, 1));
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, &from: &Pos, goal: Pos) -> u64 {
        walk::fewest_steps(grid, self.wrap, from, goal)
    }

    #[inline]
    fn trace(&self, grid: &Grid, _: &Pos, _: &Direction, &to: &Pos, visit: impl FnMut(Pos)) {
        walk::trace(self.footing(grid), to, visit);
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Direction> {
        Spec {
            kind: Kind::Step.wrapping(self.wrap),
            steps: &Direction::ALL,
            unit_size: self.unit_size,
        }
    }

    fn refusal(&self, grid: &Grid, &from: &Pos, &via: &Direction) -> Refusal {
        walk::refusal(&from, walk::step_round(self.footing(grid), self.wrap, from, via))
    }
}
