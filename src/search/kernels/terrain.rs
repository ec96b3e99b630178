//! What kind of map a grid is, judged in constant time.

use crate::grid::plane::{Plane, WINDOW};
use crate::grid::{Axis, Grid, Pos};
use crate::rules::weigh::Ground;

const SAMPLES: usize = 16;

/// The side of the largest block of wall that counts as small.
const SMALL_BLOCK: usize = 6;

/// Whether arrows, portals and thin walls are so many that a scan would seldom get far.
pub(crate) fn is_often_odd(grid: &Grid) -> bool {
    grid.oddities() > grid.cells() / 64
}

/// An open square is a loop, and the corridor kernel gives up at the first that it meets.
pub(crate) fn is_mostly_corridors(grid: &Grid) -> bool {
    grid.open_squares() <= grid.cells() / 1024
}

/// What the walls look like. Each corner of a speck or a small block is a jump point, yet a few
/// steps get round it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WallShape {
    Specks,
    SmallBlocks,
    RoomsOrMasses,
}

pub(crate) fn wall_shape(grid: &Grid) -> WallShape {
    WallSample::of(grid).shape()
}

/// Whether walls are small, and also sparse for their size: up to 15% of specks, or 5% of blocks of
/// 2×2. With eight ways, jumps are quicker among more.
pub(crate) fn is_lightly_cluttered(grid: &Grid) -> bool {
    let is_light = |sum: WallSample| {
        sum.shape() != WallShape::RoomsOrMasses && 16 * sum.walls.pow(2) < sum.corners * sum.cells
    };
    grid.open_squares() > grid.cells() / 2 && is_light(WallSample::of(grid))
}

/// Counts from a few windows spread over the grid.
#[derive(Default)]
struct WallSample {
    cells: u32,
    walls: u32,
    /// Squares of 2×2 with just one wall in them.
    corners: u32,
    /// Walls that have another a block's length below them or to their right.
    long_walls: u32,
}

impl WallSample {
    fn of(grid: &Grid) -> Self {
        let walls = grid.walls(Axis::Horizontal);
        let block = SMALL_BLOCK.min(grid.rows() - 1).min(grid.cols() - 1);
        let (rows, cols) = (grid.rows() - block, grid.cols() - block);
        let width = cols.min(WINDOW - block);
        let count = |bits: u64| (bits & ((1 << width) - 1)).count_ones();
        let mut sum = Self::default();
        for sample in 0..SAMPLES.min(rows) {
            let index = walls.index(spread(sample, rows, cols - width + 1));
            let [upper, lower, far] =
                [0, 1, block].map(|down| walls.window_up(index + down * walls.stride));
            let (both_open, one_open) = (!(upper | lower), upper ^ lower);
            sum.cells += width as u32;
            sum.walls += count(upper);
            sum.corners += count((both_open & one_open >> 1) | (one_open & both_open >> 1));
            sum.long_walls += count(upper & (far | upper >> block));
        }
        sum
    }

    fn shape(&self) -> WallShape {
        // Specks have from four corners each down to one, at 37%; rooms have under a half.
        if 3 * self.corners > 2 * self.walls {
            WallShape::Specks
        } else if 5 * self.long_walls < 2 * self.walls {
            WallShape::SmallBlocks
        } else {
            WallShape::RoomsOrMasses
        }
    }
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
