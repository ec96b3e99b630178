//! The passages between open cells, a window of a row at a time.

use crate::grid::plane::{Plane, WINDOW};
use crate::grid::{Axis, Grid, Paged, Pos};

/// A bit for each cell that is open, and for each that has a passage that way: an open neighbour,
/// with no thin wall between.
pub(crate) struct Passages {
    pub open: u64,
    pub left: u64,
    pub right: u64,
    pub up: u64,
    pub down: u64,
}

impl Passages {
    /// The window that begins at `first`. A cell that is set in `apart` has no passage at all.
    #[inline(always)]
    pub fn of(grid: &Grid, apart: Option<&Paged>, first: Pos) -> Self {
        let walls = grid.walls(Axis::Horizontal);
        let before = grid.thin_wall_planes().map(|thin| &thin.before);
        let beside = grid.thin_wall_planes().map(|thin| &thin.beside);
        let closed = |cell: usize| walls.window_up(cell) | apart.window_up(cell);
        let cell = walls.index(first);
        let below = cell + walls.stride;
        let in_row = (1 << WINDOW.min(grid.cols() - first.col)) - 1;
        let plain = !closed(cell) & in_row;
        Self {
            open: !walls.window_up(cell) & in_row,
            left: plain & !(closed(cell - 1) | before.window_up(cell)),
            right: plain & !(closed(cell + 1) | before.window_up(cell + 1)),
            up: plain & !(closed(cell - walls.stride) | beside.window_up(cell)),
            down: plain & !(closed(below) | beside.window_up(below)),
        }
    }
}
