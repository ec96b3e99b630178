//! The octant kernel's queue, and when it is over.

use super::square::{Scales, Steps};
use crate::error::Result;
use crate::rules::Octile;
use crate::search::best_first::{BucketQueue, Queue};
use crate::search::kernels::bullseye::Bullseye;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::Erasable;
use crate::space::{Abort, Attempt, Entry, Floor, Measure, Metric, Numbering, Place};

/// A bucket is a tenth of the lightest step, so that the ring holds steps 25 times as heavy.
const GRAIN: u32 = Octile::STEP_GRAIN - 3;

/// Even on open ground, a search reaches so many cells for each row or column that it crosses.
const CELLS_PER_SPAN: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct OctileAStar {
    costs: Erasable<u64>,
    queue: BucketQueue,
    trail: Trail,
}

impl OctileAStar {
    pub(in crate::search) fn search(
        &mut self,
        request: &Request,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        let metric = Metric::of(request.kind, request.grid);
        let (Some(cutting), Metric::Octile(least)) = (request.kind.corners(), metric) else {
            return Err(Abort::LostBet);
        };
        let floor = Floor::new(request.grid);
        let bullseye = Bullseye::around(request.goals);
        let mut scales = Scales::new(request.kind.ground());

        // A cell's key is its cost plus its bound to the centre. So a goal's is above its cost by
        // no more than the `slack`.
        let bound = |rows: i32, cols: i32| {
            Metric::Octile(least).across(rows.unsigned_abs(), cols.unsigned_abs())
        };
        let slack = bound(bullseye.radius as i32, 0);
        // A diagonal crosses two rows plus columns.
        let half_diagonal = Octile::DIAGONAL_UNITS / 2 * u64::from(least);
        let by_portal = bullseye.shortest_by_portal(request).saturating_mul(half_diagonal);
        let first_key = metric.span(request.starts[0], bullseye.centre);
        self.reset(request, floor.cells, first_key, GRAIN + least.ilog2())?;

        let Self { costs, queue, trail } = self;
        let mut to_beat = request.ceiling().min(by_portal) + 1;
        let mut last = None;
        let batch = &mut crate::space::scratch::Pile::default();
        while let Some(least_key) = queue.take(batch, true, |_| true)? {
            let entry = batch.pop().unwrap();
            let Entry { place, cost } = entry;
            if costs.table.get(place.node()) != cost {
                continue;
            }
            let here = floor.cells.pos(place.node());
            let [rows, cols] = bullseye.gaps(here);
            let is_beaten = |key: u64| key.saturating_sub(slack) >= to_beat;
            if to_beat < u64::UNREACHED && is_beaten(cost + bound(rows, cols)) {
                if is_beaten(least_key) {
                    break;
                }
                continue;
            }
            cost.check()?;
            let step = if request.wants_route {
                trail.push(place.node(), place.step())?
            } else {
                Trail::START
            };
            if bullseye.is_goal(rows, cols) && cost < to_beat {
                to_beat = cost;
                last = Some(step);
                continue;
            }
            meter.look_at(place.node())?;

            let exits = floor.exits8_but_portals(place.node(), cutting);
            let weights = scales.around(here, exits);
            // If memory is refused below, some costs are written that were never noted.
            costs.set_all_noted(false);
            let steps = Steps::improving(entry, exits, weights, floor.cells, &mut costs.table)?;
            for (down, right) in steps.best_last(rows, cols) {
                let node = floor.cells.shifted(place.node(), down, right);
                let next = Entry { place: Place::new(node, step), cost: costs.table.get(node) };
                costs.note([node].into_iter());
                queue.push(next.cost + bound(rows - down, cols - right), next)?;
            }
            costs.set_all_noted(true);
        }
        match last {
            Some(last) => Ok(Found { cost: to_beat, nodes: trail.chain(last)? }),
            None if by_portal <= request.ceiling() => Err(Abort::LostBet),
            None => Err(Abort::NoRoute),
        }
    }

    /// Leaves only the start in the queue.
    fn reset(
        &mut self,
        request: &Request,
        cells: Numbering,
        first_key: u64,
        grain: u32,
    ) -> Result<()> {
        let expected = request.within_budget(CELLS_PER_SPAN * request.span());
        self.costs.reset(Some(cells.node_limit()), u64::UNREACHED, expected)?;
        self.trail.clear();
        self.queue.reset(first_key, grain, 1)?;

        let start = cells.node(request.starts[0]);
        self.costs.note([start].into_iter());
        *self.costs.table.entry(start)? = 0;
        self.queue.push(first_key, Entry { place: Place::new(start, Trail::START), cost: 0 })
    }
}

impl crate::search::kernels::Kernel for OctileAStar {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut crate::search::trail::Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        crate::search::switch::running("OctileAStar");
        let outcome = OctileAStar::search(self, request, meter);
        if request.partial {
            std::mem::swap(trail, &mut self.trail);
        }
        outcome
    }
}
