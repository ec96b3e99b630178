//! The shape of a maze, whatever its start and goal.

use crate::error::Result;
use crate::grid::Grid;
use crate::space::{Passages, Strips};

/// Measures the open cells and the passages between them, in time proportional to the cells.
///
/// Use it to compare layouts, or to check that a maze is perfect: it needs no rule, start or goal.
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
    let (_, forest) = Strips::joined(grid, None)?;
    let regions = forest.into_labels().count as usize;
    let mut plan = FloorPlan { dead_ends: 0, junctions: 0, loops: 0, regions };
    let mut cells = 0;
    let mut passages = 0;
    for first in grid.windows() {
        let Passages { open, left, right, up, down } = Passages::of(grid, None, first);
        // One passage on one axis, and none on the other.
        let dead_ends = (left ^ right) & !(up | down) | (up ^ down) & !(left | right);
        // Both passages on one axis, and any on the other.
        let junctions = left & right & (up | down) | up & down & (left | right);
        cells += open.count_ones() as usize;
        passages += (left.count_ones() + up.count_ones()) as usize;
        plan.dead_ends += dead_ends.count_ones() as usize;
        plan.junctions += junctions.count_ones() as usize;
    }
    // A region without loops has one passage fewer than it has cells.
    plan.loops = passages + regions - cells;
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
