//! Leaping by fixed offsets.

use super::spec::{Kind, Private, Spec};
use super::{Movement, Refusal, walk};
use crate::grid::{Grid, Offset, Pos};

impl Offset {
    /// Where this leap from `from` ends, if it is a legal move.
    #[inline]
    pub(crate) fn landing(self, grid: &Grid, from: Pos) -> Option<Pos> {
        // A leap of nothing is no move, even on a portal.
        let goes_somewhere = (self.rows, self.cols) != (0, 0);
        leap(grid, from, self).ok().filter(|&to| goes_somewhere && to != from)
    }
}

/// A jump by any of a list of offsets, for a cost of 1. It ignores whatever lies between its ends,
/// thin walls included. An arrow tile can be left only by an offset that goes straight its way.
///
/// Use it for a chess knight, or any piece that jumps by a fixed pattern.
///
/// ```
/// use mazeroll::{Grid, Leap, Searcher};
///
/// let board = Grid::new(8, 8)?;
/// assert_eq!(Searcher::new(Leap::knight()).distance(&board, (0, 0), (7, 7))?, Some(6));
/// assert_eq!(Searcher::new(Leap::new([(0, 2)])).distance(&board, (0, 0), (0, 7))?, None);
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Leap {
    offsets: Vec<Offset>,
}

impl Leap {
    /// Leaps by exactly these offsets; their mirror images are not added.
    pub fn new(offsets: impl IntoIterator<Item = impl Into<Offset>>) -> Self {
        Self { offsets: offsets.into_iter().map(Into::into).collect() }
    }

    /// The chess knight.
    pub fn knight() -> Self {
        Self::new([(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)])
    }

    /// The chess king.
    pub fn king() -> Self {
        Self::new([(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)])
    }
}

#[inline]
fn leap(grid: &Grid, from: Pos, Offset { rows, cols }: Offset) -> Result<Pos, Refusal> {
    if walk::arrow(grid.into(), from)
        .is_some_and(|arrow| arrow.delta() != (rows.signum(), cols.signum()))
    {
        return Err(Refusal::Arrow);
    }
    walk::land(grid.into(), from.offset(rows, cols).ok_or(Refusal::Wall)?)
}

impl Movement for Leap {
    type State = Pos;
    type Move = Offset;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, &from: &Pos, mut emit: impl FnMut(Offset, Pos, u64)) {
        for &offset in &self.offsets {
            if let Some(to) = offset.landing(grid, from) {
                emit(offset, to, 1);
            }
        }
    }

    #[inline]
    fn trace(&self, grid: &Grid, _: &Pos, _: &Offset, &to: &Pos, visit: impl FnMut(Pos)) {
        walk::trace(grid.into(), to, visit);
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Offset> {
        Spec::new(Kind::Leap(&self.offsets), &self.offsets)
    }

    fn refusal(&self, grid: &Grid, &from: &Pos, via: &Offset) -> Refusal {
        if self.offsets.contains(via) {
            walk::refusal(&from, leap(grid, from, *via))
        } else {
            Refusal::NotOffered
        }
    }
}
