//! Edges that are joined to their opposites.

use super::{Axis, Grid, Pos};

/// Which edges of a board are joined, so that leaving by one enters by the opposite one. Give it to
/// a rule's `wrap`, as in [`Step::wrap`](crate::Step::wrap). No thin wall stands on a joined edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Every edge is a wall.
    #[default]
    None,
    /// The first and the last column are neighbours.
    LeftRight,
    /// The first and the last row are neighbours.
    TopBottom,
    /// Both, as on a torus.
    Both,
}

impl Wrap {
    /// Whether the two ends of each line along this axis are joined.
    #[inline]
    pub(crate) fn joins(self, axis: Axis) -> bool {
        match self {
            Self::None => false,
            Self::LeftRight => axis == Axis::Horizontal,
            Self::TopBottom => axis == Axis::Vertical,
            Self::Both => true,
        }
    }

    /// The cell that a position just past a joined edge stands for. Any other stays as it is.
    #[inline]
    pub(crate) fn fold(self, grid: &Grid, pos: Pos) -> Pos {
        if self == Self::None {
            return pos;
        }
        let fold = |axis, offset: usize, len: usize| match offset {
            usize::MAX if self.joins(axis) => len - 1,
            _ if offset == len && self.joins(axis) => 0,
            _ => offset,
        };
        Pos::new(
            fold(Axis::Vertical, pos.row, grid.rows()),
            fold(Axis::Horizontal, pos.col, grid.cols()),
        )
    }

    /// The rows down and the columns right from one cell to another, the shorter way round.
    #[inline]
    pub(crate) fn offset(self, grid: &Grid, from: Pos, to: Pos) -> [isize; 2] {
        let here = from;
        let offset = |axis: Axis, from: usize, to: usize, len: usize| {
            let direct = to.wrapping_sub(from) as isize;
            // Two cells in a line are neighbours both ways round, unless a thin wall parts them.
            let side = axis.directions()[usize::from(direct > 0)];
            let is_barred = len == 2 && grid.has_thin_wall(here, side);
            let is_long = self.joins(axis) && (direct.unsigned_abs() > len / 2 || is_barred);
            if is_long { direct - direct.signum() * len as isize } else { direct }
        };
        [
            offset(Axis::Vertical, from.row, to.row, grid.rows()),
            offset(Axis::Horizontal, from.col, to.col, grid.cols()),
        ]
    }

    /// Whether the shorter way between two cells is over a joined edge.
    pub(crate) fn lies_between(self, grid: &Grid, [from, to]: [Pos; 2]) -> bool {
        self.offset(grid, from, to) != Self::None.offset(grid, from, to)
    }
}
