//! The straight scan of jump point search, 56 cells at a time.

use crate::grid::plane::{Lines, Plane};

/// Where a straight scan ended.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// How many cells ahead.
    pub cells: usize,
    /// A wall; otherwise a cell beside which a wall has just ended, where a route may have to turn.
    pub is_wall: bool,
}

/// Scans from the open cell at `index`, towards higher indices if `UP`.
#[inline(always)]
pub(super) fn scan<const UP: bool>(walls: Lines, index: usize) -> Stop {
    // Lines start on a byte, so all three words line up and need one shift between them.
    let (step, bit) = (walls.stride / 8, index % 8);
    let mut byte = if UP { index / 8 } else { index / 8 - 7 };
    let mut ahead = if UP { !1 << bit } else { (1 << (56 + bit)) - 1 };
    loop {
        let (own, above, below) =
            (walls.load(byte), walls.load(byte - step), walls.load(byte + step));
        let wall_ends = |side: u64| !side & if UP { side << 1 } else { side >> 1 };
        let stops = (own | wall_ends(above) | wall_ends(below)) & ahead;
        if stops != 0 {
            let first = if UP { stops.trailing_zeros() } else { stops.ilog2() };
            let cell = byte * 8 + first as usize;
            return Stop {
                cells: if UP { cell - index } else { index - cell },
                is_wall: own >> first & 1 != 0,
            };
        }
        (byte, ahead) = (if UP { byte + 7 } else { byte - 7 }, if UP { !0 << 8 } else { !0 >> 8 });
    }
}
