//! What kind of map a grid is, judged in constant time.

use crate::grid::plane::{Plane, WINDOW};
use crate::grid::{Axis, Grid, Pos};
use crate::rules::weigh::Ground;

const SAMPLES: usize = 16;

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
    let walls = grid.walls(Axis::Horizontal);
    let width = (grid.cols() - 1).min(WINDOW);
    let count = |bits: u64| (bits & ((1 << width) - 1)).count_ones();
    let mut corners = 0;
    let mut wall_cells = 0;
    for sample in 0..SAMPLES.min(grid.rows() - 1) {
        let index = walls.index(spread(sample, grid.rows() - 1, grid.cols() - width));
        let upper = walls.window_up(index);
        let lower = walls.window_up(index + walls.stride);
        let both_open = !(upper | lower);
        let one_open = upper ^ lower;
        // A corner is a 2×2 square with just one wall in it.
        corners += count((both_open & one_open >> 1) | (one_open & both_open >> 1));
        wall_cells += count(upper);
    }
    // Scattered walls have from four corners each down to one, at 37%; rooms have under a half.
    3 * corners > 2 * wall_cells
}

/// Whether most open cells weigh at least twice the least, at a few places spread over the grid. A
/// bound from the least weight then saves too little to pay for itself.
pub(crate) fn is_mostly_heavy(grid: &Grid, ground: Ground) -> bool {
    let places = (0..2 * SAMPLES).map(|sample| spread(sample, grid.rows(), grid.cols()));
    let vote = |pos| if ground.at(pos) / 2 >= ground.least { 1 } else { -1 };
    places.filter(|&pos| grid.is_open(pos)).map(vote).sum::<i32>() > 0
}

/// Where a sample is taken, among so many rows and columns.
#[inline]
fn spread(sample: usize, rows: usize, cols: usize) -> Pos {
    // Steps of the golden ratio and of √2 fall in with no regular pattern.
    let along = |step: usize, room: usize| (((sample + 1) * step % 1024) * room) / 1024;
    Pos::new(along(633, rows), along(424, cols))
}
