//! Positions.

use std::fmt;

use super::{Compass, Direction};

/// A cell's row and column, counted from 0 at the top left. Positions sort in reading order.
///
/// A tuple is always `(row, col)`. Pass one wherever a call takes `impl Into<Pos>`. If your game
/// counts in x and y, use [`from_xy`](Self::from_xy).
///
/// ```
/// use mazeroll::Pos;
///
/// assert_eq!(Pos::from((2, 7)), Pos::new(2, 7));
/// assert_eq!(Pos::from_xy(7, 2), Pos::new(2, 7));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub col: usize,
}

impl Pos {
    /// The position at `row` and `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The position `x` cells from the left and `y` cells from the top.
    #[inline]
    pub const fn from_xy(x: usize, y: usize) -> Self {
        Self { row: y, col: x }
    }

    /// The position `rows` further down and `cols` further right, unless a coordinate would
    /// leave the range of `usize`. It may lie outside any particular grid.
    #[inline]
    pub fn offset(self, rows: isize, cols: isize) -> Option<Self> {
        Some(Self::new(self.row.checked_add_signed(rows)?, self.col.checked_add_signed(cols)?))
    }

    /// The rows plus the columns between two positions.
    #[inline]
    pub const fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row).saturating_add(self.col.abs_diff(other.col))
    }

    /// The position `cells` away. Past the top or left edge it wraps to one outside every grid.
    #[inline]
    pub(crate) fn ahead(self, direction: Direction, cells: usize) -> Self {
        let (rows, cols) = direction.delta();
        let cells = cells as isize;
        Self::new(
            self.row.wrapping_add_signed(rows * cells),
            self.col.wrapping_add_signed(cols * cells),
        )
    }

    /// The neighbour that way, which wraps as in `ahead`.
    #[inline]
    pub(crate) fn toward(self, point: Compass) -> Self {
        let (rows, cols) = point.delta();
        Self::new(self.row.wrapping_add_signed(rows), self.col.wrapping_add_signed(cols))
    }

    #[inline]
    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

impl From<(usize, usize)> for Pos {
    #[inline]
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}
