//! How far a ball rolls each way along a line, by bit scans.
//!
//! Walls, thin walls and stop tiles all become one word of *barriers*: the cells that the ball
//! cannot enter. A stop tile bars the cell after it.
//!
//! ```text
//! line        # . _ . S . .|. .
//! barriers    1 1 0 0 0 0 0 1 0
//! ```
//!
//! A roll that meets a pit, an arrow or a portal, or is very long, is left to
//! [`Rolls`](super::Rolls).

use std::hint::select_unpredictable;

use crate::grid::plane::{Lines, Plane, WINDOW};
use crate::grid::{Axis, Grid, Paged, ThinWalls};

const LOWEST: u64 = 1;
const HIGHEST: u64 = 1 << 63;

/// Every plane holds the rows and the columns, so one index serves either axis.
#[derive(Clone, Copy)]
pub(crate) struct Ice<'a> {
    walls: Lines<'a>,
    thin_walls: Option<&'a ThinWalls>,
    stops: Option<&'a Paged>,
    diversions: Option<&'a Paged>,
}

/// The cells that a ball rolls to lower and to higher offsets.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub lower: u32,
    pub higher: u32,
}

impl<'a> Ice<'a> {
    /// The longest roll that is scanned here. Longer ones are remembered, since many stops may lie
    /// along one line.
    pub const LONGEST: usize = 16 * WINDOW;

    #[inline]
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            walls: grid.walls(Axis::Horizontal),
            thin_walls: grid.thin_wall_planes(),
            stops: grid.stop_plane(),
            diversions: grid.diversion_plane(),
        }
    }

    /// No scan on this grid gives more cells.
    #[inline]
    pub fn longest_on(grid: &Grid) -> usize {
        Self::LONGEST.min(grid.rows().max(grid.cols()))
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.thin_walls.is_none() && self.stops.is_none() && self.diversions.is_none()
    }

    /// The same ice, in a form that shows the compiler that it has only walls.
    #[inline(always)]
    pub fn known_plain(self) -> Self {
        Self { walls: self.walls, thin_walls: None, stops: None, diversions: None }
    }

    #[inline(always)]
    pub fn is_stop(self, cell: usize) -> bool {
        self.stops.get(cell)
    }

    /// For a ball at rest on an open cell. `None` if either roll needs a closer look.
    #[inline(always)]
    pub fn reach(self, cell: usize) -> Option<Reach> {
        // Go a window at a time each way, up to the first that holds a barrier.
        let mut highest = cell;
        let mut above = self.barriers_up(highest);
        while above == 0 {
            highest += WINDOW;
            if highest - cell == Self::LONGEST - WINDOW {
                return None;
            }
            above = self.barriers_up(highest);
        }
        let mut lowest = cell;
        let mut below = self.barriers_down(lowest);
        while below == 0 {
            lowest -= WINDOW;
            if cell - lowest == Self::LONGEST - WINDOW {
                return None;
            }
            below = self.barriers_down(lowest);
        }

        let after = highest + above.trailing_zeros() as usize;
        let before = lowest - below.leading_zeros() as usize;
        // A ball that sets off from an arrow or a portal meets it on its way back.
        if self.diversions.get(before) | self.diversions.get(cell) | self.diversions.get(after) {
            return None;
        }
        Some(Reach { lower: (cell - before - 1) as u32, higher: (after - cell - 1) as u32 })
    }

    /// Whether a wall or a thin wall closes the cell on its lower side.
    #[inline(always)]
    pub fn is_closed_below(self, cell: usize) -> bool {
        self.walls.get(cell - 1) | self.thin_walls.is_some_and(|thin| thin.before.get(cell))
    }

    /// Looks along a line, whose neighbours are `stride` away, for the next cell at which a
    /// crossing run ends. The `step` is 1 or -1. Gives the cells up to there, or else up to the
    /// first barrier, and whether it found one. `None` if that is very far, or a tile is near.
    #[inline(always)]
    pub fn next_entrance(self, cell: usize, step: i32, stride: usize) -> Option<(u32, bool)> {
        let is_up = step > 0;
        for passed in (0..Self::LONGEST as i32 - 2 * WINDOW as i32).step_by(WINDOW - 1) {
            let from = (cell as u32).wrapping_add_signed(step * passed) as usize;
            // The word begins just behind `from`, where a pit may lie.
            let byte = select_unpredictable(is_up, from - 1, from - (WINDOW - 1)) / 8;
            if self.stops.load(byte) | self.diversions.load(byte) != 0 {
                return None;
            }
            let [mut before, mut barriers, mut after] = self.walls.load_three(byte, stride / 8);
            if let Some(thin) = self.thin_walls {
                barriers |= thin.before.load(byte) >> u32::from(!is_up);
                before |= thin.beside.load(byte);
                after |= thin.beside.load(byte + stride / 8);
            }
            // A crossing run ends where one side is closed and the other open.
            let marks = barriers | (before ^ after);
            let here = 1_u64 << (from - 8 * byte);
            let ahead = marks & select_unpredictable(is_up, (2 * here).wrapping_neg(), here - 1);
            if ahead != 0 {
                let place = select_unpredictable(is_up, ahead.trailing_zeros(), ahead.ilog2());
                let cells = (byte as u32 * 8 + place).abs_diff(cell as u32);
                return Some((cells, barriers >> place & 1 == 0));
            }
        }
        None
    }

    /// The window whose lowest bit is `cell`. The ball is on that cell or past it, so its own tile
    /// and the thin wall behind it are left out.
    #[inline(always)]
    fn barriers_up(self, cell: usize) -> u64 {
        let mut barriers = self.walls.window_up(cell);
        if let Some(thin_walls) = self.thin_walls {
            barriers |= thin_walls.before.window_up(cell) & !LOWEST;
        }
        if let Some(stops) = self.stops {
            barriers |= (stops.window_up(cell) & !LOWEST) << 1;
        }
        if let Some(diversions) = self.diversions {
            barriers |= diversions.window_up(cell) & !LOWEST;
        }
        barriers
    }

    #[inline(always)]
    fn barriers_down(self, cell: usize) -> u64 {
        let mut barriers = self.walls.window_down(cell);
        if let Some(thin_walls) = self.thin_walls {
            // A thin wall is stored with the higher of its two cells, and here bars the lower.
            barriers |= thin_walls.before.window_down(cell) >> 1;
        }
        if let Some(stops) = self.stops {
            barriers |= (stops.window_down(cell) & !HIGHEST) >> 1;
        }
        if let Some(diversions) = self.diversions {
            barriers |= diversions.window_down(cell) & !HIGHEST;
        }
        barriers
    }
}
