//! Rows or columns.

use std::hint::select_unpredictable;

use super::{Direction, Pos};

/// The way that a line of cells runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Axis {
    /// Along a row.
    #[default]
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

    /// The same, where the axis is as good as random.
    #[inline(always)]
    pub fn orient_without_branch(self, pos: Pos) -> Pos {
        let is_horizontal = self == Self::Horizontal;
        let row = select_unpredictable(is_horizontal, pos.row, pos.col);
        Pos::new(row, select_unpredictable(is_horizontal, pos.col, pos.row))
    }

    /// The direction to lower offsets, and the one to higher offsets.
    #[inline]
    pub const fn directions(self) -> [Direction; 2] {
        match self {
            Self::Horizontal => [Direction::Left, Direction::Right],
            Self::Vertical => [Direction::Up, Direction::Down],
        }
    }
}
