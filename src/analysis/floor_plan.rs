//! The shape of a maze, whatever its start and goal.

use crate::error::Result;
use crate::grid::flags::Flags;
use crate::grid::{Direction, Grid};
use crate::memory::TryGrow;

/// Measures the open cells and the passages between them, in time proportional to the cells.
///
/// Two open cells side by side, with no thin wall between them, have a passage. Arrows and portals
/// count as floor.
///
/// ```
/// let plan = mazeroll::floor_plan(&"...\n#.#".parse()?)?;
/// assert_eq!((plan.dead_ends(), plan.junctions(), plan.loops()), (3, 1, 0));
/// assert!(plan.is_perfect());
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// Only if memory is refused.
pub fn floor_plan(grid: &Grid) -> Result<FloorPlan> {
    let mut plan = FloorPlan { dead_ends: 0, junctions: 0, loops: 0, regions: 0 };
    let (mut seen, mut pending) = (Flags::clear(grid.rows(), grid.cols())?, Vec::new());
    let (mut cells, mut passage_ends) = (0, 0);
    for first in grid.positions().filter(|&pos| grid.is_open(pos)) {
        if seen.at(first) {
            continue;
        }
        plan.regions += 1;
        seen.set_at(first, true);
        pending.try_push(first)?;
        while let Some(cell) = pending.pop() {
            let mut passages = 0;
            for side in Direction::ALL {
                let next = cell.ahead(side, 1);
                if grid.is_open(next) && !grid.has_thin_wall(cell, side) {
                    passages += 1;
                    if !seen.at(next) {
                        seen.set_at(next, true);
                        pending.try_push(next)?;
                    }
                }
            }
            plan.dead_ends += usize::from(passages == 1);
            plan.junctions += usize::from(passages > 2);
            (cells, passage_ends) = (cells + 1, passage_ends + passages);
        }
    }
    // A region without loops has one passage fewer than it has cells.
    plan.loops = passage_ends / 2 + plan.regions - cells;
    Ok(plan)
}

/// What [`floor_plan`] measures.
#[derive(Clone, Debug, PartialEq)]
pub struct FloorPlan {
    dead_ends: usize,
    junctions: usize,
    loops: usize,
    regions: usize,
}

impl FloorPlan {
    /// The cells with exactly one passage.
    pub fn dead_ends(&self) -> usize {
        self.dead_ends
    }

    /// The cells with three or four passages.
    pub fn junctions(&self) -> usize {
        self.junctions
    }

    /// The independent loops: how many passages must be closed to leave none. A 2×2 room is one.
    pub fn loops(&self) -> usize {
        self.loops
    }

    /// The separate regions of open cells.
    pub fn regions(&self) -> usize {
        self.regions
    }

    /// Whether exactly one way joins any two open cells: one region and no loops.
    pub fn is_perfect(&self) -> bool {
        self.regions == 1 && self.loops == 0
    }
}
