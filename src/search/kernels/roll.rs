//! Rolling between plain walls.
//!
//! Idea: a shortest route never rolls twice running on one axis, so a state is a cell and the axis
//! of its next roll, and "done" is one bit for each. Two bit scans find the ends of a run. With the
//! Manhattan bound a roll raises the key by twice the cells that it goes away from the goal, so a
//! ring of buckets replaces the heap.
//!
//! Invariant: a state first leaves the queue at its least cost, which its bucket implies.

use super::buckets::{Buckets, Offer};
use super::{Outcome, roll_probe};
use crate::error::Result;
use crate::grid::flags::claim;
use crate::grid::{Axis, Grid, Pos, Tile};
use crate::memory::TryGrow;
use crate::rules::Minimize;

/// A ball at rest, about to roll along the line that holds the bit `cell`.
#[derive(Clone, Copy, Default)]
struct Ball {
    cell: u32,
    /// How far past the goal it lies, along that line and across it.
    along: i32,
    across: i32,
}

#[derive(Clone, Default)]
pub(super) struct Roller {
    done: Vec<u64>,
    queue: Buckets<Ball>,
}

/// Whether the goal catches a passing ball; `None` on terrain that this kernel does not know.
fn goal_catches(grid: &Grid, goal: Pos) -> Option<bool> {
    let catches = grid.tile(goal) == Tile::Stop;
    (grid.special_tiles() == usize::from(catches) && !grid.has_thin_walls()).then_some(catches)
}

pub(super) fn is_out_of_reach(grid: &Grid, start: Pos, goal: Pos) -> bool {
    goal_catches(grid, goal)
        .is_some_and(|catches| roll_probe::is_cut_off(grid, start, goal, catches))
}

impl Roller {
    pub fn distance(
        &mut self,
        grid: &Grid,
        start: Pos,
        goal: Pos,
        minimize: Minimize,
    ) -> Result<Outcome<u64>> {
        let Some(catches) = goal_catches(grid, goal) else { return Ok(Outcome::Declined) };
        if roll_probe::is_cut_off(grid, start, goal, catches) {
            return Ok(Outcome::Solved(None));
        }
        Ok(Outcome::Solved(match minimize {
            Minimize::Cells => {
                let detour = self.search::<true>(grid, start, goal, catches)?;
                detour.map(|detour| start.manhattan(goal) as u64 + 2 * detour as u64)
            }
            Minimize::Moves => {
                self.search::<false>(grid, start, goal, catches)?.map(|moves| moves as u64)
            }
        }))
    }

    /// The goal's bucket: cells rolled away from the goal if `BY_CELLS`, else moves.
    fn search<const BY_CELLS: bool>(
        &mut self,
        grid: &Grid,
        start: Pos,
        goal: Pos,
        catches: bool,
    ) -> Result<Option<usize>> {
        let (by_row, by_col) = (grid.walls(Axis::Horizontal), grid.walls(Axis::Vertical));
        let Self { done, queue } = self;
        done.clear();
        done.try_resize(by_row.bits().div_ceil(64), 0)?;
        queue.reset(grid.rows().max(grid.cols()))?;
        let (rows, cols) = (start.row as i32 - goal.row as i32, start.col as i32 - goal.col as i32);
        let cells = [by_row.index(start), by_col.index(start.transposed())];
        queue.push(0, Ball { cell: cells[0] as u32, along: cols, across: rows })?;
        queue.push(0, Ball { cell: cells[1] as u32, along: rows, across: cols })?;

        // For a ball in a row and in a column: the goal's bit and the stride, on the other axis.
        let crossing =
            [(by_col.index(goal.transposed()), by_col.stride), (by_row.index(goal), by_row.stride)]
                .map(|(goal, stride)| (goal as u32, stride as i32));
        let (done, first_in_column) = (&mut done[..], by_col.index(Pos::new(0, 0)) as u32);
        while let Some(Ball { cell, along, across }) = queue.pop() {
            if !claim(done, cell as usize) {
                continue;
            }
            let (before, after) = by_row.clear_around(cell as usize);
            let (low, high) = (along - before as i32, along + after as i32);
            if across == 0 && (along == 0 || catches && (low..=high).contains(&0)) {
                // A last roll to a goal that catches is one more move, and no cell away from it.
                return Ok(Some(queue.level() + usize::from(catches && !BY_CELLS)));
            }

            let (goal, stride) = crossing[usize::from(cell >= first_in_column)];
            let turn = |end: i32, away: i32| {
                let cell = goal.wrapping_add_signed(end * stride + across);
                let is_new = done[cell as usize / 64] >> (cell % 64) & 1 == 0;
                Offer {
                    is_wanted: (end != along) & is_new,
                    rise: if BY_CELLS { away as u32 as usize } else { 1 },
                    item: Ball { cell, along: across, across: end },
                }
            };
            queue.offer([
                turn(high, high.max(0) - along.max(0)),
                turn(low, along.min(0) - low.min(0)),
            ])?;
        }
        Ok(None)
    }
}
