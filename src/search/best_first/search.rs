//! The search itself.
//!
//! Nodes are taken by cost so far plus the goal's lower bound. A node that is reached more cheaply
//! later is taken again, so the bound need only never overestimate, and the queue need only be
//! roughly in order.
//!
//! The work goes in batches, by a few short loops in turn: settle what the queue gives, let the
//! space relax its moves, and queue what has improved. Only those few need a bound.

use std::cmp::Reverse;

use super::queues::{BucketQueue, Queue};
use crate::error::Result;
use crate::search::meter::Meter;
use crate::search::trail::Trail;
use crate::space::scratch::{Erasable, Pile, Table};
use crate::space::{Abort, Attempt, Entry, Goal, Measure, Node, Place, Space};

/// All the state of a search, so one that has run out of budget can be `run` again. `K` is what it
/// adds costs in.
#[derive(Clone, Default)]
pub(crate) struct BestFirst<K = u64, Q = BucketQueue> {
    settings: Settings<K>,
    /// A few entries at a time and the newest first, so that a good bound leads straight to the goal.
    dives: bool,
    /// How many it takes, and how many more before it takes one more at a time.
    width: usize,
    until_wider: usize,
    costs: Erasable<K>,
    queue: Q,
    /// Settled, and not yet expanded.
    batch: Pile<Entry<K>>,
    /// The improvements that are not yet in the queue.
    fresh: Pile<Entry<K>>,
    best: Option<GoalReached<K>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Settings<K> {
    /// What costs more is out of range.
    pub ceiling: K,
    /// Whether to go on until every node that might lie on an optimal route has been expanded.
    pub settles_ties: bool,
    /// For equal costs and no bound: what one batch reaches is the next, and needs no queue.
    pub is_breadth_first: bool,
    /// As in [`Queue::reset`].
    pub grain: u32,
    /// About how many nodes will be reached, at the least.
    pub expected: usize,
    /// The moves of a dive that goes straight to the goal. Each time that so many have not led
    /// there, it takes one more entry at a time: that wastes at most as many again, and a batch is
    /// far quicker than its entries one by one.
    pub straight_dive: Option<usize>,
}

const WIDEST_DIVE: usize = 64;

/// More fresh entries than this are not worth sorting.
const MOST_TIES: usize = 8;

impl<K: Measure> Settings<K> {
    pub fn within(ceiling: K) -> Self {
        Self { ceiling, ..Self::default() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct GoalReached<K> {
    pub cost: K,
    /// An index into the trail, if one was kept.
    pub step: u32,
}

impl<K: Measure, Q: Queue<K>> BestFirst<K, Q> {
    /// The least cost found for each node in the last search. Some lie just past its ceiling.
    pub fn costs(&self) -> &Table<K> {
        &self.costs.table
    }

    /// Gives them up, for a field to keep.
    pub fn take_costs(&mut self) -> Table<K> {
        std::mem::take(&mut self.costs).table
    }

    /// Each start comes with its cost. Everything is reset here, so a rule that panicked last time
    /// has left nothing behind.
    pub(in crate::search) fn start<S: Space<Cost = K>>(
        &mut self,
        space: &S,
        starts: &mut dyn Iterator<Item = (Node, K)>,
        goal: &impl Goal<S>,
        settings: Settings<K>,
    ) -> Result<()> {
        self.settings = settings;
        self.best = None;
        self.batch.clear();
        self.fresh.clear();
        self.costs.reset(space.node_limit(), K::UNREACHED, settings.expected)?;
        for (node, cost) in starts {
            self.costs.note([node].into_iter());
            let known = self.costs.table.entry(node)?;
            let start = Entry { place: Place::new(node, Trail::START), cost };
            self.fresh.push_if(cost < *known, start)?;
            *known = cost.min(*known);
        }

        let key_and_bound = |start: &Entry<K>| {
            let bound = goal.bound(space, start.node());
            (start.cost.plus(bound), bound)
        };
        let (key, bound) = self.fresh.iter().map(key_and_bound).min().unwrap_or((K::ZERO, K::ZERO));
        // Diving pays only with a bound to follow, and only if one best route is enough.
        self.dives = bound > K::ZERO && !settings.settles_ties;
        (self.width, self.until_wider) = (1, settings.straight_dive.unwrap_or(usize::MAX));
        self.queue.reset(key, settings.grain, self.fresh.len())
    }

    /// Has a node expanded again, since its moves may have changed. `parent` is its step's.
    pub(in crate::search) fn reopen(&mut self, node: Node, parent: u32) -> Result<()> {
        self.fresh.push(Entry { place: Place::new(node, parent), cost: self.costs.table.get(node) })
    }

    /// Searches on until the cheapest goal is known, or that there is none in range.
    #[inline(never)]
    pub(in crate::search) fn run<S: Space<Cost = K>, G: Goal<S>>(
        &mut self,
        space: &mut S,
        goal: &G,
        mut trail: Option<&mut Trail>,
        meter: &mut Meter,
    ) -> Attempt<Option<GoalReached<K>>> {
        meter.count_nodes_below(space.node_limit())?;
        loop {
            self.expand_batch(space, meter)?;
            let Some(floor) = self.next_batch(space, goal)? else { return Ok(self.best) };
            if self.is_over(floor) {
                return Ok(self.best);
            }
            if G::CAN_BE_MET || trail.is_some() || self.settings.grain > 0 {
                self.settle(space, goal, trail.as_deref_mut())?;
            } else {
                // With no goal there is no bound, so the whole batch costs this.
                floor.check()?;
            }
            if self.is_over(floor) {
                return Ok(self.best);
            }
        }
    }

    /// `floor` is a cost that no route still to be found can beat.
    #[inline(always)]
    fn is_over(&self, floor: K) -> bool {
        match self.best {
            Some(best) if self.settings.settles_ties => floor > best.cost,
            Some(best) => floor >= best.cost,
            None => floor > self.settings.ceiling,
        }
    }

    /// Queues what is fresh, and takes the next entries that no cheaper ones have overtaken.
    #[inline(always)]
    fn next_batch<S: Space<Cost = K>>(
        &mut self,
        space: &S,
        goal: &impl Goal<S>,
    ) -> Result<Option<K>> {
        let dive = self.dives.then(|| self.next_width());
        let Self { costs, queue, batch, fresh, .. } = self;
        if self.settings.is_breadth_first {
            std::mem::swap(batch, fresh);
            return Ok(batch.first().map(|entry| entry.cost));
        }
        if dive == Some(1) && self.settings.straight_dive.is_some() && fresh.len() <= MOST_TIES {
            fresh.sort_unstable_by_key(|entry| Reverse(goal.tie_break(space, entry.node())));
        }
        if goal.has_bound() {
            for &entry in fresh.iter() {
                queue.push(entry.cost.plus(goal.bound(space, entry.node())), entry)?;
            }
        } else {
            fresh.iter().try_for_each(|&entry| queue.push(entry.cost, entry))?;
        }
        fresh.clear();
        match costs.table.whole_array() {
            _ if space.keeps_own_costs() => queue.take(batch, dive, |_| true),
            Some(array) => queue.take(batch, dive, |it| it.cost == array[it.node() as usize]),
            None => queue.take(batch, dive, |it| it.cost == costs.table.get(it.node())),
        }
    }

    #[inline(always)]
    fn next_width(&mut self) -> usize {
        self.until_wider = self.until_wider.saturating_sub(self.width);
        if self.until_wider == 0 {
            self.until_wider = self.settings.straight_dive.unwrap_or(usize::MAX);
            self.width = WIDEST_DIVE.min(self.width + 1);
        }
        self.width
    }

    /// Leaves in the batch what is to be expanded, and gives each its own step in the trail.
    #[inline]
    fn settle<S: Space<Cost = K>>(
        &mut self,
        space: &S,
        goal: &impl Goal<S>,
        mut trail: Option<&mut Trail>,
    ) -> Attempt<()> {
        let Self { settings, batch, best, .. } = self;
        let mut must_leave_out = false;
        for entry in batch.iter_mut() {
            // A coarse bucket may hold any number of routes that can at best tie.
            let is_beaten = |best: GoalReached<K>| {
                !settings.settles_ties
                    && entry.cost.plus(goal.bound(space, entry.node())) >= best.cost
            };
            if entry.cost <= settings.ceiling && !best.is_some_and(is_beaten) {
                entry.cost.check()?;
                if let Some(trail) = &mut trail {
                    let step = trail.push(entry.node(), entry.place.step())?;
                    entry.place = Place::new(entry.node(), step);
                }
                if !goal.is_met(space, entry.node()) {
                    continue;
                }
                // Play ends here.
                if best.is_none_or(|best| entry.cost < best.cost) {
                    *best = Some(GoalReached { cost: entry.cost, step: entry.place.step() });
                }
            }
            entry.cost = K::UNREACHED;
            must_leave_out = true;
        }
        if must_leave_out {
            batch.retain(|entry| entry.cost != K::UNREACHED);
        }
        Ok(())
    }

    /// Expands as much of the batch as the meter allows, and keeps the rest.
    #[inline(always)]
    fn expand_batch<S: Space<Cost = K>>(
        &mut self,
        space: &mut S,
        meter: &mut Meter,
    ) -> Attempt<()> {
        let Self { costs, batch, fresh, .. } = self;
        let mut paid = batch.len();
        if meter.is_limited() {
            for (index, entry) in batch.iter().enumerate() {
                match meter.look_at(entry.node()) {
                    Err(Abort::OutOfBudget) => {
                        paid = index;
                        break;
                    }
                    outcome => outcome?,
                }
            }
        } else {
            meter.spend(paid as u64)?;
        }

        let earlier = fresh.len();
        // If this fails or a rule panics, some costs are written that were never noted.
        costs.set_all_noted(false);
        space.expand(&batch[..paid], &mut costs.table, fresh)?;
        costs.note(fresh[earlier..].iter().map(|entry| entry.node()));
        costs.set_all_noted(true);

        let unpaid = batch.len() - paid;
        if unpaid > 0 {
            batch.copy_within(paid.., 0);
        }
        batch.truncate(unpaid);
        if unpaid > 0 { Err(Abort::OutOfBudget) } else { Ok(()) }
    }
}
