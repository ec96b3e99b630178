//! A* on the jump points.

use super::scan::GoalLines;
use crate::error::Result;
use crate::grid::plane::Lines;
use crate::grid::{Axis, Compass, Pos};
use crate::memory::TryGrow;
use crate::rules::Octile;
use crate::rules::spec::Kind;
use crate::search::kernels::Kernel;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::switch;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::{Buckets, Erasable};
use crate::space::{Abort, Aim, Attempt, Floor, Measure};

/// A key that rises by more levels than this waits in a heap.
const USUAL_RISE: usize = 1023;

#[derive(Clone, Default)]
pub(crate) struct JumpPoints {
    costs: Erasable<u64>,
    queue: Buckets<QueuedPoint>,
    goals_by_column: Vec<Pos>,
}

#[derive(Clone, Copy, Default)]
struct QueuedPoint {
    row: u32,
    col: u32,
    cost: u64,
    /// An index into the trail.
    parent: u32,
    /// How it was reached. `None` at a start and after a portal, where every way is tried.
    heading: Option<Compass>,
}

impl Kernel for JumpPoints {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        switch::running("JumpPoints");
        match (request.kind, request.grid.odd_cells()) {
            (Kind::Step, None) => JumpSearch::<4, false>::run(self, request, trail, meter),
            (Kind::Step, Some(_)) => JumpSearch::<4, true>::run(self, request, trail, meter),
            (_, None) => JumpSearch::<8, false>::run(self, request, trail, meter),
            (_, Some(_)) => JumpSearch::<8, true>::run(self, request, trail, meter),
        }
    }
}

pub(super) struct JumpSearch<'a, const WAYS: u8, const HAS_ODD_CELLS: bool> {
    pub floor: Floor<'a>,
    /// By rows and by columns.
    pub walls: [Lines<'a>; 2],
    pub aim: &'a Aim<'a>,
    pub goals: GoalLines<'a>,
    /// In bytes. A short search in a huge room would otherwise look as far as its walls.
    pub longest_scan: usize,
    costs: &'a mut Erasable<u64>,
    queue: &'a mut Buckets<QueuedPoint>,
    /// The least key of a start, at the bottom of level 0.
    first_key: u64,
    /// The step in the trail of the point being expanded.
    parent: u32,
    /// The cost of the best route, or until there is one, the least that is out of range.
    to_beat: u64,
    /// That route's goal, and the step in the trail from which it swept and scanned there.
    best: Option<(Pos, u32)>,
}

impl<const WAYS: u8, const HAS_ODD_CELLS: bool> JumpSearch<'_, WAYS, HAS_ODD_CELLS> {
    /// The low bits of a key that its level leaves out. With four ways and one goal, keys rise in
    /// steps of two, and levels are exact.
    const GRAIN: u32 = if WAYS == 8 { Octile::STEP_GRAIN } else { 1 };

    fn run(
        memory: &mut JumpPoints,
        request: &Request,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        let JumpPoints { costs, queue, goals_by_column } = memory;
        let (grid, floor, aim) = (request.grid, Floor::new(request.grid), &request.aim());
        costs.reset(Some(floor.cells.node_limit()), u64::UNREACHED, 0)?;
        queue.reset(USUAL_RISE.min(2 * (grid.rows() + grid.cols())))?;
        let mut search = JumpSearch::<WAYS, HAS_ODD_CELLS> {
            floor,
            walls: Axis::BOTH.map(|axis| grid.walls(axis)),
            aim,
            goals: GoalLines::new(request.goals, goals_by_column)?,
            // Twice the way to the goal, at eight cells a byte, but no more than ten words.
            longest_scan: (request.span() / 4).min(70),
            costs,
            queue,
            first_key: request.starts.iter().map(|&start| aim.bound(start)).min().unwrap_or(0),
            parent: Trail::START,
            to_beat: request.ceiling() + 1,
            best: None,
        };
        request.starts.iter().try_for_each(|&start| search.reach(start, 0, None))?;

        while let Some(QueuedPoint { row, col, cost, parent, heading }) = search.queue.pop()? {
            if search.first_key + (search.queue.level() << Self::GRAIN) >= search.to_beat {
                break;
            }
            let pos = Pos::new(row as usize, col as usize);
            let node = floor.cells.node(pos);
            if search.costs.table.get(node) != cost {
                continue;
            }
            if request.wants_route {
                search.parent = trail.push(node, parent)?;
            }
            meter.look_at(node)?;
            search.expand(pos, cost, heading)?;
        }

        let (goal, parent) = search.best.ok_or(Abort::NoRoute)?;
        let mut nodes = trail.chain(parent)?;
        if request.wants_route && nodes.last() != Some(&floor.cells.node(goal)) {
            nodes.try_push(floor.cells.node(goal))?;
        }
        Ok(Found { cost: search.to_beat, nodes })
    }

    /// Queues a point, unless a way there that is as short is known.
    #[inline]
    pub fn reach(&mut self, pos: Pos, cost: u64, heading: Option<Compass>) -> Result<()> {
        let node = self.floor.cells.node(pos);
        self.costs.note([node].into_iter());
        let known = self.costs.table.entry(node)?;
        let improves = cost < *known;
        *known = cost.min(*known);
        let level = (cost + self.aim.bound(pos) - self.first_key) >> Self::GRAIN;
        let (row, col, parent) = (pos.row as u32, pos.col as u32, self.parent);
        self.queue.push_if(improves, level, QueuedPoint { row, col, cost, parent, heading })
    }

    #[cold]
    pub fn arrive(&mut self, goal: Pos, cost: u64) {
        if cost < self.to_beat {
            (self.to_beat, self.best) = (cost, Some((goal, self.parent)));
        }
    }
}
