//! What kind of map a grid is, judged in constant time.

use crate::grid::plane::{Plane, WINDOW};
use crate::grid::{Axis, Grid, Pos};

const SAMPLES: usize = 16;

/// A bit for each of so many cells is cleared in about a microsecond.
pub(crate) const QUICK_TO_CLEAR: usize = 1 << 18;

/// Whether arrows, portals and thin walls are so many that a scan would seldom get far.
pub(crate) fn is_often_odd(grid: &Grid) -> bool {
    grid.oddities() > grid.cells() / 64
}

/// An open square is a loop, and the corridor kernel gives up at the first that it meets.
pub(crate) fn is_mostly_corridors(grid: &Grid) -> bool {
    grid.open_squares() <= grid.cells() / 1024
}

/// Whether walls are specks and not masses, in a few windows spread over the grid. Every corner of
/// a speck is a jump point, yet a step or two gets round it.
pub(crate) fn is_cluttered(grid: &Grid) -> bool {
    let (walls, width) = (grid.walls(Axis::Horizontal), (grid.cols() - 1).min(WINDOW));
    let (mut corners, mut wall_cells) = (0, 0);
    for sample in 0..SAMPLES.min(grid.rows() - 1) {
        // Steps of the golden ratio and of √2 fall in with no regular pattern.
        let spread = |step: usize, room: usize| (((sample + 1) * step % 1024) * room) / 1024;
        let index =
            walls.index(Pos::new(spread(633, grid.rows() - 1), spread(424, grid.cols() - width)));
        let (upper, lower) = (walls.window_up(index), walls.window_up(index + walls.stride));
        let (both_open, one_open) = (!(upper | lower), upper ^ lower);
        let count = |bits: u64| (bits & ((1 << width) - 1)).count_ones();
        corners += count(both_open & one_open >> 1 | one_open & both_open >> 1);
        wall_cells += count(upper);
    }
    // Scattered walls have from four corners each down to one, at 37%; rooms have under a half.
    3 * corners > 2 * wall_cells
}
