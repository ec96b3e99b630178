//! Rows or columns.

use super::Pos;

/// The way that a line of cells runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    /// Along a row.
    Horizontal,
    /// Along a column.
    Vertical,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    #[inline]
    pub const fn crossing(self) -> Self {
        match self {
            Self::Horizontal => Self::Vertical,
            Self::Vertical => Self::Horizontal,
        }
    }

    /// A position as its line (`row`) and its offset in that line (`col`), or the other way round.
    #[inline]
    pub const fn orient(self, pos: Pos) -> Pos {
        match self {
            Self::Horizontal => pos,
            Self::Vertical => pos.transposed(),
        }
    }
}
