//! Rolling between plain walls.
//!
//! Idea: a shortest route never rolls twice running on one axis, so a state is a cell and the axis
//! of its next roll, and "done" is one bit for each. Two bit scans find the ends of a run. With the
//! Manhattan bound a roll raises the key by twice the cells that it goes away from the goal, so a
//! ring of buckets replaces the heap.
//!
//! Invariant: a state first leaves the queue at its least cost, which its bucket implies.

use super::buckets::Buckets;
use super::{Outcome, roll_probe};
use crate::error::Result;
use crate::grid::plane::{Lines, clear_down, clear_up};
use crate::grid::{Grid, Pos, Tile};
use crate::memory::TryGrow;
use crate::rules::Minimize;

/// A ball at rest that rolls next along `line`: a row, or a column if `vertical`.
#[derive(Clone, Copy, Default)]
struct Ball {
    line: u32,
    offset: u32,
    vertical: bool,
}

/// What differs between rows and columns.
#[derive(Clone, Copy)]
struct Axis<'a> {
    walls: Lines<'a>,
    goal: Pos,
    /// Where this axis's bits begin in `done`.
    first_done: usize,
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
        let (by_row, by_col) = (grid.blocked_lines(false), grid.blocked_lines(true));
        let axes = [
            Axis { walls: by_row, goal, first_done: 0 },
            Axis { walls: by_col, goal: goal.transposed(), first_done: by_row.bits() },
        ];
        let Self { done, queue } = self;
        done.clear();
        done.try_resize((by_row.bits() + by_col.bits()).div_ceil(64), 0)?;
        queue.reset(grid.rows().max(grid.cols()))?;
        queue.reserve(2)?;
        for (pos, vertical) in [(start, false), (start.transposed(), true)] {
            queue.push_if(true, 0, Ball { line: pos.row as u32, offset: pos.col as u32, vertical });
        }

        while let Some(ball) = queue.pop() {
            let Axis { walls, goal, first_done } = axes[usize::from(ball.vertical)];
            let (line, offset) = (ball.line as usize, ball.offset as usize);
            let index = walls.index(Pos::new(line, offset));
            let (word, bit) =
                (&mut done[(first_done + index) / 64], 1 << ((first_done + index) % 64));
            if *word & bit != 0 {
                continue;
            }
            *word |= bit;

            let mut high = offset + clear_up(index + 1, |cell| walls.window_up(cell));
            let mut low = offset - clear_down(index - 1, |cell| walls.window_down(cell));
            if line == goal.row {
                if offset == goal.col {
                    return Ok(Some(queue.level()));
                } else if catches && (low..=high).contains(&goal.col) {
                    *(if goal.col > offset { &mut high } else { &mut low }) = goal.col;
                }
            }

            let across = &axes[usize::from(!ball.vertical)];
            queue.reserve(2)?;
            let rises = if BY_CELLS {
                [
                    high.saturating_sub(offset.max(goal.col)),
                    offset.min(goal.col).saturating_sub(low),
                ]
            } else {
                [1, 1]
            };
            for (end, rise) in [high, low].into_iter().zip(rises) {
                let turned = Ball { line: end as u32, offset: ball.line, vertical: !ball.vertical };
                let bit = across.first_done + across.walls.index(Pos::new(end, line));
                queue.push_if(
                    (end != offset) & (done[bit / 64] >> (bit % 64) & 1 == 0),
                    rise,
                    turned,
                );
            }
        }
        Ok(None)
    }
}
