//! The search itself.
//!
//! Nodes are taken by cost so far plus the goal's lower bound. A node that is reached more cheaply
//! later is taken again, so the bound need only never overestimate, and the queue need only be
//! roughly in order.
//!
//! The work goes in batches, by a few short loops in turn: settle what the queue gives, let the
//! space relax its moves, and queue what has improved. Only those few need a bound.

use super::queues::{Pace, Queue};
use crate::error::Result;
use crate::search::meter::Meter;
use crate::search::trail::Trail;
use crate::space::scratch::{Erasable, Pile, Table};
use crate::space::{Attempt, Entry, Goal, Measure, Node, Place, Space};

#[derive(Clone, Default)]
pub(crate) struct Engine<K> {
    costs: Erasable<K>,
    pub(in crate::search) trail: Trail,
    batch: Pile<Entry<K>>,
    /// The improvements that are not yet in the queue.
    fresh: Pile<Entry<K>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    /// The cheapest goal is found, or the bound shows that none is in range.
    Goal,
    /// The same, and every node that might lie on an equally cheap route has been expanded.
    Ties,
    /// The cheapest goal is found, or everything in range has been expanded.
    GoalOrAll,
}

#[derive(Clone, Copy)]
pub(crate) struct Orders<K> {
    pub until: Until,
    /// What costs more is out of range.
    pub ceiling: K,
    pub keeps_trail: bool,
    /// As in [`Pace`].
    pub grain: u32,
    /// About how many nodes will be reached, at the least.
    pub expected: usize,
}

impl<K: Measure> Orders<K> {
    /// Everything within the ceiling, with no trail.
    pub fn within(ceiling: K) -> Self {
        Self { until: Until::GoalOrAll, ceiling, keeps_trail: false, grain: 0, expected: 0 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Arrival<K> {
    pub cost: K,
    /// An index into the trail, if one was kept.
    pub step: u32,
}

impl<K: Measure> Engine<K> {
    /// The least cost found for each node in the last search. Some lie just past its ceiling.
    pub fn costs(&self) -> &Table<K> {
        &self.costs.table
    }

    /// Gives them up, for a field to keep.
    pub fn take_costs(&mut self) -> Table<K> {
        std::mem::take(&mut self.costs).table
    }

    /// The cheapest goal, if the search ended at one. Each start comes with its cost.
    #[inline(never)]
    pub(in crate::search) fn run<S: Space<Cost = K>, G: Goal<S>>(
        &mut self,
        space: &mut S,
        starts: &mut dyn Iterator<Item = (Node, K)>,
        goal: &G,
        queue: &mut impl Queue<K>,
        orders: Orders<K>,
        meter: &mut Meter,
    ) -> Attempt<Option<Arrival<K>>> {
        self.reset(space.node_limit(), orders.expected, starts)?;
        let bound = |start: &Entry<K>| goal.bound(space, start.node());
        let first = self.fresh.iter().min_by_key(|start| start.cost.plus(bound(start)));
        let least_bound = first.map_or(K::ZERO, bound);
        let least_key = first.map_or(K::ZERO, |start| start.cost.plus(least_bound));
        // Diving pays only with a bound to follow, and only if one best route is enough.
        let dives = least_bound > K::ZERO && orders.until != Until::Ties;
        queue.reset(Pace { least_key, grain: orders.grain, dives, starts: self.fresh.len() })?;

        let mut best: Option<Arrival<K>> = None;
        loop {
            if goal.has_bound() {
                queue.add(&mut self.fresh, |entry| {
                    entry.cost.plus(goal.bound(space, entry.node()))
                })?;
            } else {
                queue.add(&mut self.fresh, |entry| entry.cost)?;
            }
            let Some(floor) = self.take_batch(queue, space.keeps_own_costs())? else {
                return Ok(best);
            };
            if orders.is_over(floor, best) {
                return Ok(best);
            }
            let needs_settling = G::CAN_BE_MET || orders.keeps_trail || orders.grain > 0;
            if needs_settling {
                self.settle(space, goal, &orders, &mut best)?;
                if orders.is_over(floor, best) {
                    return Ok(best);
                }
            } else if floor > orders.ceiling {
                return Ok(None);
            } else {
                // With no goal there is no bound, so the whole batch costs this.
                floor.check()?;
            }
            meter.spend(self.batch.len() as u64)?;
            // If this fails or a rule panics, some costs are written that were never noted.
            self.costs.set_all_noted(false);
            space.expand(&self.batch, &mut self.costs.table, &mut self.fresh)?;
            self.costs.note(self.fresh.iter().map(|entry| entry.node()));
            self.costs.set_all_noted(true);
        }
    }

    /// The next entries, but for those that cheaper ones have overtaken.
    #[inline(always)]
    fn take_batch(&mut self, queue: &mut impl Queue<K>, are_all_wanted: bool) -> Result<Option<K>> {
        let Self { costs, batch, .. } = self;
        match costs.table.whole_array() {
            _ if are_all_wanted => queue.take(batch, |_| true),
            Some(array) => queue.take(batch, |entry| entry.cost == array[entry.node() as usize]),
            None => queue.take(batch, |entry| entry.cost == costs.table.get(entry.node())),
        }
    }

    /// Leaves in the batch what is to be expanded, and gives each its own step in the trail.
    #[inline]
    fn settle<S: Space<Cost = K>>(
        &mut self,
        space: &S,
        goal: &impl Goal<S>,
        orders: &Orders<K>,
        best: &mut Option<Arrival<K>>,
    ) -> Attempt<()> {
        let Self { trail, batch, .. } = self;
        let mut must_leave_out = false;
        for entry in batch.iter_mut() {
            if entry.cost > orders.ceiling {
                must_leave_out = true;
                continue;
            }
            // A coarse bucket may hold any number of routes that can at best tie.
            if orders.until == Until::Goal
                && let Some(best) = best
                && entry.cost.plus(goal.bound(space, entry.node())) >= best.cost
            {
                entry.cost = K::UNREACHED;
                must_leave_out = true;
                continue;
            }
            entry.cost.check()?;
            if orders.keeps_trail {
                let step = trail.push(entry.node(), entry.place.step())?;
                entry.place = Place::new(entry.node(), step);
            }
            if goal.is_met(space, entry.node()) {
                if best.is_none_or(|best| entry.cost < best.cost) {
                    *best = Some(Arrival { cost: entry.cost, step: entry.place.step() });
                }
                // Play ends here.
                entry.cost = K::UNREACHED;
                must_leave_out = true;
            }
        }
        if must_leave_out {
            // Whatever was made `UNREACHED` above lies past every ceiling too.
            batch.retain(|entry| entry.cost <= orders.ceiling);
        }
        Ok(())
    }

    /// Everything is reset here, so a rule that panicked last time has left nothing behind.
    fn reset(
        &mut self,
        node_limit: Option<usize>,
        expected: usize,
        starts: &mut dyn Iterator<Item = (Node, K)>,
    ) -> Attempt<()> {
        self.fresh.clear();
        self.trail.clear();
        self.costs.reset(node_limit, K::UNREACHED, expected)?;
        for (node, cost) in starts {
            self.costs.note([node].into_iter());
            let known = self.costs.table.entry(node)?;
            let start = Entry { place: Place::new(node, Trail::START), cost };
            self.fresh.push_if(cost < *known, start)?;
            *known = cost.min(*known);
        }
        Ok(())
    }
}

impl<K: Measure> Orders<K> {
    /// `floor` is a cost that no route still to be found can beat.
    #[inline(always)]
    fn is_over(&self, floor: K, best: Option<Arrival<K>>) -> bool {
        match (best, self.until) {
            (Some(best), Until::Ties) => floor > best.cost,
            (Some(best), _) => floor >= best.cost,
            (None, Until::GoalOrAll) => false,
            (None, _) => floor > self.ceiling,
        }
    }
}
