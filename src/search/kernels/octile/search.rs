//! The queue of the octile search, and when it is over.

use super::square::{best_last, relax_neighbors};
use crate::rules::Octile;
use crate::rules::spec::Kind;
use crate::search::kernels::Kernel;
use crate::search::kernels::goal_group::GoalSearch;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::switch;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::{Buckets, Erasable};
use crate::space::{Attempt, Floor, Measure, Metric, Node};

/// A bucket is a tenth of the lightest step, and a key that rises by more of them waits in a heap.
const GRAIN: u32 = Octile::STEP_GRAIN - 3;
const USUAL_RISE: usize = 255;

/// Even on open ground, a search reaches so many cells for each row or column that it crosses.
const CELLS_PER_SPAN: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct OctileAStar {
    costs: Erasable<u64>,
    queue: Buckets<OpenCell>,
}

#[derive(Clone, Copy, Default)]
struct OpenCell {
    node: Node,
    /// An index into the trail.
    parent: u32,
    cost: u64,
}

impl Kernel for OctileAStar {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        switch::running("OctileAStar");
        let (cost, step) =
            GoalSearch::each_group(request, meter, |goals, meter| match request.kind {
                Kind::Step8(_) => self.run::<false>(request, goals, trail, meter),
                _ => self.run::<true>(request, goals, trail, meter),
            })?;
        Ok(Found { cost, nodes: trail.chain(step)? })
    }
}

impl OctileAStar {
    #[inline(never)]
    fn run<const HAS_WEIGHTS: bool>(
        &mut self,
        request: &Request,
        goals: &mut GoalSearch,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<()> {
        let metric = Metric::of(request.kind, request.grid);
        let (Some(cutting), Metric::Octile(least)) = (request.kind.corners(), metric) else {
            unreachable!("it serves only steps eight ways that have a bound");
        };
        let (ground, least) = if HAS_WEIGHTS { (request.kind.ground(), least) } else { (None, 1) };
        let bound = |rows: i32, cols: i32| {
            Metric::Octile(least).across(rows.unsigned_abs(), cols.unsigned_abs())
        };
        let grain = GRAIN + least.ilog2();
        let floor = Floor::new(request.grid);
        let start_key = goals.group.start_key;

        let Self { costs, queue } = self;
        let start = floor.cells.node(request.starts[0]);
        let expected = request.within_budget(CELLS_PER_SPAN * request.span());
        costs.reset(Some(floor.cells.node_limit()), u64::UNREACHED, expected)?;
        costs.note([start].into_iter());
        *costs.table.entry(start)? = 0;
        queue.reset(USUAL_RISE)?;
        queue.push(0, OpenCell { node: start, parent: Trail::START, cost: 0 })?;

        while let Some(OpenCell { node, mut parent, cost }) = queue.pop_newest()? {
            if costs.table.get(node) != cost {
                continue;
            }
            let pos = floor.cells.pos(node);
            let [rows, cols] = goals.gaps(pos);
            if goals.is_beaten(cost + bound(rows, cols)) {
                if goals.is_beaten(start_key + (queue.level() << grain)) {
                    break;
                }
                continue;
            }
            cost.check()?;
            if request.wants_route {
                parent = trail.push(node, parent)?;
            }
            if goals.is_goal(node, pos) {
                goals.arrive(cost, parent);
                continue;
            }
            meter.look_at(node)?;

            let exits = floor.exits8_but_portals(node, cutting);
            // If memory is refused below, some costs are written that were never noted.
            costs.set_all_noted(false);
            let improved =
                relax_neighbors(floor.cells, pos, cost, exits, ground, &mut costs.table)?;
            for (down, right) in best_last(improved, rows, cols) {
                let node = floor.cells.shifted(node, down, right);
                let cost = costs.table.get(node);
                let level = (cost + bound(rows - down, cols - right) - start_key) >> grain;
                costs.note([node].into_iter());
                queue.push(level, OpenCell { node, parent, cost })?;
            }
            costs.set_all_noted(true);
        }
        Ok(())
    }
}
