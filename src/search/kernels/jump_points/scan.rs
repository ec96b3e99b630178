//! The straight scan of jump point search, 56 cells at a time.

use crate::grid::plane::{Lines, Plane};
use crate::grid::{Direction, Paged};

/// How many bytes a scan covers before it pauses, and goes on only if the queue comes back to it. A
/// short search in a huge room would otherwise look as far as its walls.
#[derive(Clone, Copy)]
pub(super) struct Range(usize);

impl Range {
    /// For ends that lie so many cells apart.
    pub fn for_span(cells: usize) -> Self {
        // Twice that distance, at eight cells a byte, but no more than ten windows.
        Self((cells / 4).min(70))
    }
}

/// Where a straight scan ended.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// How many cells ahead.
    pub cells: usize,
    /// A wall; otherwise a cell to go on from later.
    pub is_wall: bool,
}

/// Scans from the open cell at `index` to a wall, an odd cell, or a cell beside which a wall has
/// just ended.
#[inline(always)]
pub(super) fn scan(
    walls: Lines,
    odd_cells: Option<&Paged>,
    index: usize,
    direction: Direction,
    Range(most_bytes): Range,
) -> Stop {
    let is_ascending = direction.is_ascending();
    // Lines start on a byte, so all three words line up and need one shift between them.
    let line = walls.stride / 8;
    let first_byte = if is_ascending { index / 8 } else { index / 8 - 7 };
    let mut byte = first_byte;
    // The cells of the word that lie beyond the first.
    let mut ahead = if is_ascending { !1 << (index % 8) } else { (1 << (56 + index % 8)) - 1 };
    loop {
        let [before, own, after] = walls.load_three(byte, line);
        let wall_ends = |side: u64| !side & if is_ascending { side << 1 } else { side >> 1 };
        let mut stops = (own | wall_ends(before) | wall_ends(after) | odd_cells.load(byte)) & ahead;
        if stops == 0 {
            if byte.abs_diff(first_byte) < most_bytes {
                // The next word shares a byte with this one, to show the walls that end in its
                // first.
                byte = if is_ascending { byte + 7 } else { byte - 7 };
                ahead = if is_ascending { !0 << 8 } else { !0 >> 8 };
                continue;
            }
            // The range is used up, so the scan pauses at the next cell.
            stops = ahead;
        }
        let first = if is_ascending { stops.trailing_zeros() } else { stops.ilog2() };
        let cell = byte * 8 + first as usize;
        let cells = if is_ascending { cell - index } else { index - cell };
        return Stop { cells, is_wall: own >> first & 1 != 0 };
    }
}
