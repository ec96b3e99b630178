//! The length of the walk from every cell to the nearest goal, four ways or eight.
//!
//! Idea: among plain walls a step can be taken back, so spreading from the goals measures the way
//! to them, and no move is stored. Walls hold a length that nothing improves on, so one comparison
//! decides each step.
//!
//! Invariant: a bucket is as wide as the shortest step, so every cell in the lowest one has its
//! least length.

use super::buckets::Buckets;
use super::length::{DIAGONAL, STRAIGHT, Steps};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory;
use crate::rules::Cost;

const BLOCKED: u64 = 0;
const AT_GOAL: u64 = 1;
const UNREACHED: u64 = u64::MAX;

/// Rows and columns; the straight steps come first.
const WAYS: [(isize, isize); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Debug)]
pub(crate) struct Flood {
    /// Counted from `AT_GOAL`, inside a frame of walls.
    lengths: Vec<u64>,
    rows: usize,
    cols: usize,
}

impl Flood {
    /// Spreads by the first `N` of the ways.
    pub(super) fn spread<const N: usize>(grid: &Grid, goals: &[Pos]) -> Result<Self> {
        let (rows, cols) = (grid.rows(), grid.cols());
        let mut lengths = memory::filled(BLOCKED, (rows + 2) * (cols + 2))?;
        for (row, line) in lengths.chunks_mut(cols + 2).skip(1).take(rows).enumerate() {
            for (col, length) in line[1..=cols].iter_mut().enumerate() {
                *length = if grid.is_open((row, col)) { UNREACHED } else { BLOCKED };
            }
        }

        let (mut flood, mut queue) = (Self { lengths, rows, cols }, Buckets::default());
        queue.reset(2)?;
        for &goal in goals {
            let cell = flood.index(goal).expect("goals are inside the grid");
            flood.lengths[cell] = AT_GOAL;
            queue.push(0, cell as u32)?;
        }
        while let Some(cell) = queue.pop() {
            for &way in &WAYS[..N] {
                let (next, step) = flood.step(cell as usize, way);
                let (length, known) =
                    (flood.lengths[cell as usize].saturating_add(step), &mut flood.lengths[next]);
                if length < *known {
                    *known = length;
                    queue.push((length / STRAIGHT) as usize - queue.level(), next as u32)?;
                }
            }
        }
        Ok(flood)
    }

    fn index(&self, pos: Pos) -> Option<usize> {
        (pos.row < self.rows && pos.col < self.cols)
            .then(|| (pos.row + 1) * (self.cols + 2) + pos.col + 1)
    }

    /// Where a step leads, and its length: `UNREACHED` if it would cut a corner.
    #[inline(always)]
    fn step(&self, cell: usize, (rows, cols): (isize, isize)) -> (usize, u64) {
        let in_column = cell.wrapping_add_signed(rows * (self.cols as isize + 2));
        let is_blocked = |side: usize| self.lengths[side] == BLOCKED;
        let length = if rows == 0 || cols == 0 {
            STRAIGHT
        } else if is_blocked(in_column) | is_blocked(cell.wrapping_add_signed(cols)) {
            UNREACHED
        } else {
            DIAGONAL
        };
        (in_column.wrapping_add_signed(cols), length)
    }

    /// From a cell to the nearest goal.
    fn length(&self, cell: usize) -> Option<u64> {
        Some(self.lengths[cell]).filter(|&length| length != UNREACHED)?.checked_sub(AT_GOAL)
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.index(pos).is_some_and(|cell| self.lengths[cell] != BLOCKED)
    }

    pub fn cost<C: Cost>(&self, pos: Pos) -> Option<C> {
        let steps = Steps::of_length(self.length(self.index(pos)?)?);
        Some(C::of_steps(steps.straight, steps.diagonal))
    }

    /// Whether a shortest walk from `pos` begins with this step.
    pub fn is_best(&self, pos: Pos, way: (isize, isize)) -> bool {
        self.index(pos).is_some_and(|cell| {
            let (next, step) = self.step(cell, way);
            let by_step = self.length(next).and_then(|rest| rest.checked_add(step));
            by_step.is_some() && by_step == self.length(cell)
        })
    }
}
