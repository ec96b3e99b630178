//! The shape of a maze, whatever its start and goal.
//!
//! Passages are counted a word of cells at a time. Regions come from joining the runs of each row
//! to those above it, which takes memory for the runs and not for the cells.

use crate::error::Result;
use crate::grid::plane::{Plane, WINDOW};
use crate::grid::{Axis, Grid, Pos};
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
    let mut runs = Runs::default();
    let mut cells = 0;
    let mut passages = 0;
    let mut first_run_above = 0;
    for row in 0..grid.rows() {
        let first_run = runs.parents.len();
        let mut runs_above = first_run_above;
        for col in (0..grid.cols()).step_by(WINDOW) {
            let own = Passages::from(grid, Pos::new(row, col));
            cells += own.open.count_ones() as usize;
            passages += (own.left.count_ones() + own.up.count_ones()) as usize;
            plan.dead_ends += own.dead_ends().count_ones() as usize;
            plan.junctions += own.junctions().count_ones() as usize;

            let own_runs = runs.parents.len();
            runs.add(own.run_starts().count_ones())?;
            if row > 0 {
                let above = Passages::from(grid, Pos::new(row - 1, col));
                runs.join_rows([own_runs, runs_above], &own, &above);
                runs_above += above.run_starts().count_ones() as usize;
            }
        }
        first_run_above = first_run;
    }
    plan.regions = runs.regions;
    // A region without loops has one passage fewer than it has cells.
    plan.loops = passages + plan.regions - cells;
    Ok(plan)
}

/// A window of a row, with a bit for each cell that is open, and for each that has a passage that
/// way.
struct Passages {
    open: u64,
    left: u64,
    right: u64,
    up: u64,
    down: u64,
}

impl Passages {
    #[inline]
    fn from(grid: &Grid, first: Pos) -> Self {
        let walls = grid.walls(Axis::Horizontal);
        let before = grid.thin_wall_planes().map(|thin| &thin.before);
        let beside = grid.thin_wall_planes().map(|thin| &thin.beside);
        let cell = walls.index(first);
        let below = cell + walls.stride;
        let open = !walls.window_up(cell) & ((1 << WINDOW.min(grid.cols() - first.col)) - 1);
        Self {
            open,
            left: open & !(walls.window_up(cell - 1) | before.window_up(cell)),
            right: open & !(walls.window_up(cell + 1) | before.window_up(cell + 1)),
            up: open & !(walls.window_up(cell - walls.stride) | beside.window_up(cell)),
            down: open & !(walls.window_up(below) | beside.window_up(below)),
        }
    }

    fn run_starts(&self) -> u64 {
        self.open & !self.left
    }

    /// One passage on one axis, and none on the other.
    fn dead_ends(&self) -> u64 {
        let Self { left, right, up, down, .. } = *self;
        (left ^ right) & !(up | down) | (up ^ down) & !(left | right)
    }

    /// Both passages on one axis, and any on the other.
    fn junctions(&self) -> u64 {
        let Self { left, right, up, down, .. } = *self;
        left & right & (up | down) | up & down & (left | right)
    }
}

/// The runs of open cells along the rows, in reading order, as a union-find forest.
#[derive(Default)]
struct Runs {
    parents: Vec<u32>,
    regions: usize,
}

impl Runs {
    fn add(&mut self, count: u32) -> Result<()> {
        self.regions += count as usize;
        (0..count).try_for_each(|_| self.parents.try_push(self.parents.len() as u32))
    }

    /// Joins the runs that passages link. `earlier` counts the runs that start before each window.
    fn join_rows(&mut self, earlier: [usize; 2], own: &Passages, above: &Passages) {
        // A passage beside another joins the same two runs, if both rows go on between them.
        let mut links = own.up & !(own.up << 1 & own.left & above.left);
        while links != 0 {
            let up_to_link = links ^ (links - 1);
            let run = |earlier: usize, row: &Passages| {
                earlier + (row.run_starts() & up_to_link).count_ones() as usize - 1
            };
            self.join(run(earlier[0], own), run(earlier[1], above));
            links &= links - 1;
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b)] = a.min(b) as u32;
        self.regions -= usize::from(a != b);
    }

    /// Halves the path as it goes.
    fn root(&mut self, mut run: usize) -> usize {
        loop {
            let parent = self.parents[run] as usize;
            let grandparent = self.parents[parent];
            if grandparent as usize == parent {
                return parent;
            }
            self.parents[run] = grandparent;
            run = grandparent as usize;
        }
    }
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
