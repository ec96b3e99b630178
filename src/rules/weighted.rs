//! Walking over ground that costs more in some places.

use std::fmt;

use super::spec::{Kind, Private, Spec};
use super::{Movement, Refusal, walk};
use crate::grid::{Direction, Grid, Pos};

/// The moves of [`Step`](crate::Step), each at the weight of the cell entered. A step onto a portal
/// costs that portal's weight, not its twin's.
///
/// ```
/// use mazeroll::{Grid, Searcher, Weighted};
///
/// let mud = [[1, 9, 1], [1, 1, 1]];
/// let mut searcher = Searcher::new(Weighted::new(|p| mud[p.row][p.col]));
/// assert_eq!(searcher.distance(&Grid::new(2, 3)?, (0, 0), (0, 2))?, Some(4));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone)]
pub struct Weighted<W> {
    weight: W,
}

impl<W: Fn(Pos) -> u32> Weighted<W> {
    /// `weight` is asked only about open cells of the grid. It may return 0.
    pub fn new(weight: W) -> Self {
        Self { weight }
    }
}

impl<W: Fn(Pos) -> u32> Movement for Weighted<W> {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, &from: &Pos, mut emit: impl FnMut(Direction, Pos, u64)) {
        walk::steps(grid, from, |direction, to| {
            emit(direction, to, (self.weight)(from.ahead(direction, 1)).into());
        });
    }

    #[inline]
    fn trace(&self, grid: &Grid, _: &Pos, _: &Direction, &to: &Pos, visit: impl FnMut(Pos)) {
        walk::trace(grid, to, visit);
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Direction> {
        Spec { kind: Kind::Weighted(&self.weight), steps: &Direction::ALL }
    }

    fn refusal(&self, grid: &Grid, &from: &Pos, &via: &Direction) -> Refusal {
        walk::refusal(walk::step(grid, from, via))
    }
}

impl<W> fmt::Debug for Weighted<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weighted").finish_non_exhaustive()
    }
}
