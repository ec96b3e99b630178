//! The runs from which a ball might get to a goal.
//!
//! A *run* is the cells of a line from wall to wall. A ball gets into one where a crossing run
//! ends, or at a tile:
//!
//! ```text
//! . # . . . .
//! # e . e . G #      Each `e` is an entrance to the goal's run.
//! . . . # . .
//! ```
//!
//! Every tile is taken for an entrance, and pits for walls. That finds too many runs, never too
//! few.

use crate::error::Result;
use crate::grid::plane::{Plane, WINDOW, count_clear_down, count_clear_up};
use crate::grid::{Axis, Grid, Pos, Tile};
use crate::search::request::Request;
use crate::space::scratch::{Hashed, Pile};

/// Scanning so many cells is a unit of work.
const CELLS_PER_UNIT: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct OnIce {
    /// By the bit of each run's first cell.
    seen: Hashed<bool>,
    pending: Pile<OpenRun>,
    work: u64,
}

/// What is left of a run to look at: the offsets from `first` to before `end`.
#[derive(Clone, Copy, Default)]
struct OpenRun {
    axis: Axis,
    line: u32,
    first: u32,
    end: u32,
}

impl OpenRun {
    fn through(grid: &Grid, axis: Axis, pos: Pos) -> Self {
        let walls = grid.walls(axis);
        let thin = grid.thin_wall_planes().map(|thin| &thin.before);
        let Pos { row: line, col: offset } = axis.orient(pos);
        let cell = walls.index(axis.orient(pos));
        let after =
            count_clear_up(cell + 1, usize::MAX, |at| walls.window_up(at) | thin.window_up(at));
        // A thin wall is stored with the later of its two cells.
        let before = count_clear_down(cell, usize::MAX, |at| {
            walls.window_down(at) | thin.window_down(at) >> 1
        });
        Self {
            axis,
            line: line as u32,
            first: (offset + 1 - before) as u32,
            end: (offset + 1 + after) as u32,
        }
    }

    fn first_bit(self, grid: &Grid) -> u32 {
        grid.walls(self.axis).index(Pos::new(self.line as usize, self.first as usize)) as u32
    }

    /// The entrances among the first cells, as the bits of a window.
    fn entrances(self, grid: &Grid) -> u64 {
        let walls = grid.walls(self.axis);
        let thin = grid.thin_wall_planes().map(|thin| &thin.beside);
        let cell = self.first_bit(grid) as usize;
        let closed_before = walls.window_up(cell - walls.stride) | thin.window_up(cell);
        let closed_after =
            walls.window_up(cell + walls.stride) | thin.window_up(cell + walls.stride);
        let tiles = grid.stop_plane().window_up(cell) | grid.diversion_plane().window_up(cell);
        let cells = WINDOW.min((self.end - self.first) as usize);
        // A crossing run ends where one side is closed and the other open.
        let run_ends = closed_before ^ closed_after;
        (run_ends | tiles) & ((1 << cells) - 1)
    }
}

impl OnIce {
    /// Does about `work` more. Once it has seen every run, says whether a start lies on one.
    pub fn spread(&mut self, request: &Request, is_first: bool, work: u64) -> Result<Option<bool>> {
        let grid = request.grid;
        self.work = 0;
        if is_first {
            self.seen.clear();
            self.pending.clear();
            request.goals.iter().try_for_each(|&goal| self.add_goal(grid, goal))?;
        }

        while let Some(mut run) = self.pending.pop() {
            let mut entrances = run.entrances(grid);
            while entrances != 0 && self.work <= work {
                let offset = run.first + entrances.trailing_zeros();
                entrances &= entrances - 1;
                let entrance = run.axis.orient(Pos::new(run.line as usize, offset as usize));
                self.add(grid, OpenRun::through(grid, run.axis.crossing(), entrance))?;
                self.add_twin(grid, entrance)?;
            }
            // Go on from the next window, or from the entrance at which the work ran out.
            run.first += if entrances == 0 { WINDOW as u32 } else { entrances.trailing_zeros() };
            self.pending.push_if(run.first < run.end, run)?;
            if entrances != 0 {
                return Ok(None);
            }
        }

        let is_seen = |axis, start| {
            self.seen.get(OpenRun::through(grid, axis, start).first_bit(grid)).is_some()
        };
        let lies_on_a_run = |&start: &Pos| {
            request.goals.binary_search(&start).is_ok()
                || Axis::BOTH.iter().any(|&axis| is_seen(axis, start))
        };
        Ok(Some(request.starts.iter().any(lies_on_a_run)))
    }

    /// Adds the runs along which a ball can come to rest on the goal.
    fn add_goal(&mut self, grid: &Grid, goal: Pos) -> Result<()> {
        for axis in Axis::BOTH {
            let run = OpenRun::through(grid, axis, goal);
            let offset = axis.orient(goal).col as u32;
            let is_one_end = (run.first == offset) != (run.end == offset + 1);
            if is_one_end || grid.tile(goal) != Tile::Open {
                self.add(grid, run)?;
            }
        }
        Ok(())
    }

    fn add_twin(&mut self, grid: &Grid, pos: Pos) -> Result<()> {
        if grid.has_portals()
            && let Tile::Portal(twin) = grid.tile(pos)
        {
            for axis in Axis::BOTH {
                self.add(grid, OpenRun::through(grid, axis, twin))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, grid: &Grid, run: OpenRun) -> Result<()> {
        let is_seen = self.seen.entry(run.first_bit(grid), false)?;
        let is_new = !std::mem::replace(is_seen, true);
        self.work += u64::from(is_new) + u64::from(run.end - run.first) / CELLS_PER_UNIT as u64;
        self.pending.push_if(is_new, run)
    }
}
