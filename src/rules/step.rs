//! Walking four ways.

use super::spec::{Kind, Private, Spec};
use super::{Movement, Refusal, walk};
use crate::grid::{Direction, Grid, Pos};

/// One cell up, down, left or right, for a cost of 1.
///
/// ```
/// use mazeroll::{Grid, Searcher, Step};
///
/// let grid: Grid = ".#.\n...".parse()?;
/// assert_eq!(Searcher::new(Step::new()).distance(&grid, (0, 0), (0, 2))?, Some(4));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Step(());

impl Step {
    /// Walking four ways.
    pub fn new() -> Self {
        Self(())
    }
}

impl Movement for Step {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, &from: &Pos, mut emit: impl FnMut(Direction, Pos, u64)) {
        walk::steps(grid, from, |direction, to| emit(direction, to, 1));
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, &from: &Pos, goal: Pos) -> u64 {
        walk::fewest_steps(grid, from, goal)
    }

    #[inline]
    fn trace(&self, grid: &Grid, _: &Pos, _: &Direction, &to: &Pos, visit: impl FnMut(Pos)) {
        walk::trace(grid, to, visit);
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Direction> {
        Spec { kind: Kind::Step, steps: &Direction::ALL }
    }

    fn refusal(&self, grid: &Grid, &from: &Pos, &via: &Direction) -> Refusal {
        walk::refusal(walk::step(grid, from, via))
    }
}
