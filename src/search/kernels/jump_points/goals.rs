//! Finding the first goal along a scan.

use crate::error::Result;
use crate::grid::{Direction, Pos};
use crate::memory::refused;
use crate::space::Frame;

/// The goals as lines and offsets, sorted, by rows and by columns.
#[derive(Clone, Copy)]
pub(super) struct GoalLines<'a> {
    sorted: [&'a [Pos]; 2],
    frame: Frame,
}

impl<'a> GoalLines<'a> {
    /// `goals` are sorted, and `by_column` is memory to use.
    pub fn new(goals: &'a [Pos], by_column: &'a mut Vec<Pos>) -> Result<Self> {
        by_column.clear();
        by_column.try_reserve(goals.len()).map_err(refused)?;
        by_column.extend(goals.iter().map(|goal| goal.transposed()));
        by_column.sort_unstable();
        Ok(Self { sorted: [goals, by_column], frame: Frame::around(goals) })
    }

    /// The cells to the first goal that way, if it is no more than `most` ahead. `from` counts too.
    #[inline(always)]
    pub fn first(&self, from: Pos, direction: Direction, most: usize) -> Option<usize> {
        let axis = direction.axis();
        let [line, lowest, highest] =
            [from, self.frame.first, self.frame.last].map(|pos| axis.orient(pos).row);
        // One comparison for both sides: below the lowest line, the difference wraps.
        if line.wrapping_sub(lowest) > highest - lowest {
            return None;
        }
        self.search(from, direction).filter(|&cells| cells <= most)
    }

    #[cold]
    #[inline(never)]
    fn search(&self, from: Pos, direction: Direction) -> Option<usize> {
        let axis = direction.axis();
        let from = axis.orient(from);
        let goals = self.sorted[axis as usize];
        let index = match goals.binary_search(&from) {
            Ok(index) => index,
            Err(after) if direction.is_ascending() => after,
            Err(after) => after.checked_sub(1)?,
        };
        let goal = goals.get(index).filter(|goal| goal.row == from.row)?;
        Some(goal.col.abs_diff(from.col))
    }
}
