//! Looking along a line: for the next jump point, 56 cells at a time, and for a goal.

use crate::error::Result;
use crate::grid::plane::{Lines, Plane};
use crate::grid::{Direction, Paged, Pos};
use crate::memory::refused;

/// Scans from the open cell at `index` to a wall, an odd cell, or a cell beside which a wall has
/// just ended, but not much further than `most_bytes`. Gives how many cells ahead it stopped, and
/// whether that is a wall.
#[inline(always)]
pub(super) fn scan(
    walls: Lines,
    odd_cells: Option<&Paged>,
    index: usize,
    direction: Direction,
    most_bytes: usize,
) -> (usize, bool) {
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
            // The scan pauses at the next cell.
            stops = ahead;
        }
        let first = if is_ascending { stops.trailing_zeros() } else { stops.ilog2() };
        let cell = byte * 8 + first as usize;
        let cells = if is_ascending { cell - index } else { index - cell };
        return (cells, own >> first & 1 != 0);
    }
}

/// The goals as lines and offsets, sorted, by rows and by columns.
pub(super) struct GoalLines<'a> {
    sorted: [&'a [Pos]; 2],
    /// The first and the last line that has a goal.
    spans: [[usize; 2]; 2],
}

impl<'a> GoalLines<'a> {
    /// `goals` are sorted and not empty, and `by_column` is memory to use.
    pub fn new(goals: &'a [Pos], by_column: &'a mut Vec<Pos>) -> Result<Self> {
        by_column.clear();
        by_column.try_reserve(goals.len()).map_err(refused)?;
        by_column.extend(goals.iter().map(|goal| goal.transposed()));
        by_column.sort_unstable();
        let sorted = [goals, by_column];
        Ok(Self { sorted, spans: sorted.map(|goals| [goals[0].row, goals[goals.len() - 1].row]) })
    }

    /// The cells to the first goal that way. `from` counts too.
    #[inline(always)]
    pub fn first(&self, from: Pos, direction: Direction) -> Option<usize> {
        let [first, last] = self.spans[direction.axis() as usize];
        // One comparison for both sides: before the first line, the difference wraps.
        let is_in_span = direction.axis().orient(from).row.wrapping_sub(first) <= last - first;
        if is_in_span { self.search(from, direction) } else { None }
    }

    #[cold]
    #[inline(never)]
    fn search(&self, from: Pos, direction: Direction) -> Option<usize> {
        let from = direction.axis().orient(from);
        let goals = self.sorted[direction.axis() as usize];
        let index = match goals.binary_search(&from) {
            Ok(index) => index,
            Err(after) if direction.is_ascending() => after,
            Err(after) => after.checked_sub(1)?,
        };
        let goal = goals.get(index).filter(|goal| goal.row == from.row)?;
        Some(goal.col.abs_diff(from.col))
    }
}
