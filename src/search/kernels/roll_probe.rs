//! A quick proof that a ball cannot reach its goal.
//!
//! Idea: a goal out of reach can nearly always be reached from only a handful of runs, while the
//! start reaches most of the grid. So look backwards first, for a bounded time. A ball gets into a
//! run at a cell where a crossing run ends: one with a wall on just one side.
//!
//! Invariant: once every run in the list has been looked at, the list holds every run from which
//! the goal can be reached.

use crate::grid::plane::{Plane, WINDOW};
use crate::grid::{Axis, Grid, Pos};

const MOST_RUNS: usize = 48;

/// Open cells from wall to wall. `line` is a row, or a column if `vertical`.
#[derive(Clone, Copy, Default, PartialEq)]
struct Run {
    vertical: bool,
    line: u32,
    low: u32,
    high: u32,
}

impl Run {
    /// `cell` is in the run's own order: line, then offset.
    fn through(grid: &Grid, vertical: bool, cell: Pos) -> Self {
        let walls = grid.walls(Axis::BOTH[usize::from(vertical)]);
        let (before, after) = walls.clear_around(walls.index(cell));
        let (low, high) = (cell.col - before, cell.col + after);
        Self { vertical, line: cell.row as u32, low: low as u32, high: high as u32 }
    }

    fn holds(self, pos: Pos) -> bool {
        let cell = if self.vertical { pos.transposed() } else { pos };
        cell.row == self.line as usize && (self.low..=self.high).contains(&(cell.col as u32))
    }
}

/// True only if there is no route; false says nothing.
pub(super) fn is_cut_off(grid: &Grid, start: Pos, goal: Pos, goal_catches: bool) -> bool {
    // On a small grid the whole search costs little more than the probe.
    let most_runs = ((grid.rows() + grid.cols()) / 24).min(MOST_RUNS);
    if most_runs < 2 {
        return false;
    }
    let (mut runs, mut len) = ([Run::default(); MOST_RUNS], 0);
    for (vertical, cell) in [(false, goal), (true, goal.transposed())] {
        let run = Run::through(grid, vertical, cell);
        if goal_catches || (run.low as usize == cell.col) != (run.high as usize == cell.col) {
            runs[len] = run;
            len += 1;
        }
    }

    let mut looked_at = 0;
    while let Some(&run) = runs[..len].get(looked_at) {
        if run.holds(start) {
            return false;
        }
        let (walls, line) = (grid.walls(Axis::BOTH[usize::from(run.vertical)]), run.line as usize);
        for first in (run.low as usize..run.high as usize + 1).step_by(WINDOW) {
            let index = walls.index(Pos::new(line, first));
            let cells = (1 << (run.high as usize + 1 - first).min(WINDOW)) - 1;
            let mut entries = (walls.window_up(index - walls.stride)
                ^ walls.window_up(index + walls.stride))
                & cells;
            while entries != 0 {
                let offset = first + entries.trailing_zeros() as usize;
                entries &= entries - 1;
                let crossing = Run::through(grid, !run.vertical, Pos::new(offset, line));
                if !runs[..len].contains(&crossing) {
                    if len == most_runs {
                        return false;
                    }
                    runs[len] = crossing;
                    len += 1;
                }
            }
        }
        looked_at += 1;
    }
    true
}
