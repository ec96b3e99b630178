//! The search itself.
//!
//! Nodes are taken by cost so far plus the goal's lower bound. A node that is reached more cheaply
//! later is taken again, so the bound need only never overestimate, and the queue need only be
//! roughly in order.
//!
//! The work goes in batches of two steps. First every move from the batch is weighed without a
//! branch, and those that improve on a cost are piled up. Only those few then get a bound and go
//! into the queue.

use std::hint::select_unpredictable;

use super::queues::{Entry, Pace, Queue};
use crate::search::meter::Meter;
use crate::search::trail::Trail;
use crate::space::scratch::{LeastCosts, Pile, Table};
use crate::space::{Attempt, Goal, Link, Measure, Node, Space};

#[derive(Clone, Default)]
pub(crate) struct Engine<K> {
    costs: LeastCosts<K>,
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
    /// The least cost found for each node in the last search.
    pub fn costs(&self) -> &Table<K> {
        &self.costs.table
    }

    /// Gives them up, for a field to keep.
    pub fn take_costs(&mut self) -> Table<K> {
        self.fresh.clear();
        std::mem::take(&mut self.costs).table
    }

    /// The cheapest goal, if the search ended at one.
    #[inline(never)]
    pub(in crate::search) fn run<S: Space<Cost = K>>(
        &mut self,
        space: &mut S,
        starts: &mut dyn Iterator<Item = Node>,
        goal: &impl Goal<S>,
        queue: &mut impl Queue<K>,
        orders: Orders<K>,
        meter: &mut Meter,
    ) -> Attempt<Option<Arrival<K>>> {
        self.reset(space.node_limit(), orders.expected, starts)?;
        let is_guided = self.fresh.iter().any(|start| goal.bound(space, start.node) > K::ZERO);
        queue
            .reset(Pace { grain: orders.grain, dives: is_guided && orders.until != Until::Ties })?;

        let Self { costs, trail, batch, fresh } = self;
        let mut best: Option<Arrival<K>> = None;
        loop {
            costs.note(fresh.iter().map(|entry| entry.node));
            let key = |entry: Entry<K>| entry.cost.plus(goal.bound(space, entry.node));
            let Some(floor) = queue.exchange(fresh, batch, key)? else { return Ok(best) };
            if orders.is_over(floor, best) {
                return Ok(best);
            }

            for &Entry { node, parent, cost } in batch.iter() {
                let was_improved_on = cost != costs.table.get(node);
                if was_improved_on {
                    continue;
                }
                cost.check()?;
                let step = if orders.keeps_trail { trail.push(node, parent)? } else { parent };
                if goal.is_met(space, node) {
                    if best.is_none_or(|best| cost < best.cost) {
                        best = Some(Arrival { cost, step });
                    }
                    if orders.is_over(floor, best) {
                        return Ok(best);
                    }
                    continue;
                }

                meter.spend(1)?;
                space.moves_after(
                    node,
                    cost,
                    #[inline(always)]
                    |Link { is_legal, to, cost: more, .. }| {
                        let total = cost.plus(more);
                        let known = costs.table.entry(to)?;
                        let improves = is_legal & (total < *known) & (total <= orders.ceiling);
                        fresh.push_if(improves, Entry { node: to, parent: step, cost: total })?;
                        *known = select_unpredictable(improves, total, *known);
                        Ok(())
                    },
                )?;
            }
        }
    }

    /// Everything is reset here, so a rule that panicked last time has left nothing behind.
    fn reset(
        &mut self,
        node_limit: Option<usize>,
        expected: usize,
        starts: &mut dyn Iterator<Item = Node>,
    ) -> Attempt<()> {
        self.costs.note(self.fresh.iter().map(|entry| entry.node));
        self.fresh.clear();
        self.trail.clear();
        self.costs.reset(node_limit, K::UNREACHED, expected)?;
        for node in starts {
            let known = self.costs.table.entry(node)?;
            let start = Entry { node, parent: Trail::START, cost: K::ZERO };
            self.fresh.push_if(*known != K::ZERO, start)?;
            *known = K::ZERO;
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
