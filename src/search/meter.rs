//! The one count of a call's work.

use crate::error::Result;
use crate::space::scratch::Table;
use crate::space::{Abort, Attempt, Node, too_many_states};

/// Most searches end sooner, and never pay for a check.
const FIRST_CHECK: u64 = 512;

/// Is shown the work done under it so far, and may end the search.
pub(super) type Watch<'a> = &'a mut dyn FnMut(u64) -> Attempt<()>;

/// It ends a search at the call's limit. On the way, it calls a watch each time that the work has
/// doubled. A hot loop pays one subtraction for both.
pub(crate) struct Meter<'a> {
    /// The work left before the next check.
    fuel: u64,
    /// The work done when that runs out.
    checkpoint: u64,
    limits: Option<Box<Limits>>,
    watch: Option<Watch<'a>>,
    /// The work done when the watch began.
    unwatched: u64,
}

struct Limits {
    budget: u64,
    /// Only for a built-in rule, whose searches have no table of states to enforce it.
    states: usize,
    /// A bit for each node that has been paid for, so that none is paid for twice.
    counted: Table<u64>,
    node_limit: Option<usize>,
}

impl Meter<'_> {
    #[inline]
    pub fn new(budget: Option<u64>, state_limit: Option<usize>) -> Self {
        let limits = (budget.is_some() || state_limit.is_some()).then(|| {
            let budget = budget.unwrap_or(u64::MAX);
            let states = state_limit.unwrap_or(usize::MAX);
            Box::new(Limits { budget, states, counted: Table::default(), node_limit: None })
        });
        let mut meter = Self { fuel: 0, checkpoint: 0, limits, watch: None, unwatched: 0 };
        meter.refuel(0);
        meter
    }

    pub fn unlimited() -> Self {
        Self::new(None, None)
    }

    #[inline]
    pub fn is_limited(&self) -> bool {
        self.limits.is_some()
    }

    pub fn spent(&self) -> u64 {
        self.checkpoint - self.fuel
    }

    /// The work that may still be done.
    pub fn left(&self) -> u64 {
        self.limit() - self.spent()
    }

    #[inline]
    pub fn limit(&self) -> u64 {
        self.limits.as_ref().map_or(u64::MAX, |limits| limits.budget.min(limits.states as u64))
    }

    /// Work is counted in states whose moves are looked at, or in what takes about as long.
    #[inline(always)]
    pub fn spend(&mut self, work: u64) -> Attempt<()> {
        match self.fuel.checked_sub(work) {
            Some(fuel) => self.fuel = fuel,
            None => self.check(work)?,
        }
        Ok(())
    }

    /// Says how the nodes for `look_at` are numbered, as `Space::node_limit` does.
    #[inline]
    pub fn count_nodes_below(&mut self, node_limit: Option<usize>) -> Result<()> {
        match &mut self.limits {
            Some(limits) if limits.node_limit != node_limit => {
                limits.node_limit = node_limit;
                limits.counted.reset(node_limit.map(|nodes| nodes.div_ceil(64)), 0, 0)
            }
            _ => Ok(()),
        }
    }

    /// Counts a node. Under a limit, one that the call has looked at before is free, so
    /// that a budget for every state in reach is enough however the search goes.
    #[inline(always)]
    pub fn look_at(&mut self, node: Node) -> Attempt<()> {
        if self.is_limited() && !self.is_new(node)? { Ok(()) } else { self.spend(1) }
    }

    #[inline(never)]
    fn is_new(&mut self, node: Node) -> Result<bool> {
        let Some(limits) = &mut self.limits else { return Ok(true) };
        let word = limits.counted.entry(node / 64)?;
        let before = *word;
        *word |= 1 << (node % 64);
        Ok(*word != before)
    }

    /// Fails unless the limits allow a route of so many moves. One jump can make many.
    pub fn allow_moves(&self, moves: usize) -> Attempt<()> {
        match &self.limits {
            Some(limits) if moves as u64 > limits.budget => Err(Abort::OutOfBudget),
            _ => self.allow_states(moves + 1),
        }
    }

    /// Fails unless the limit allows so many states to be stored.
    pub fn allow_states(&self, states: usize) -> Attempt<()> {
        match &self.limits {
            Some(limits) if states > limits.states => Err(too_many_states(limits.states).into()),
            _ => Ok(()),
        }
    }

    /// Does the `work` under this watch alone.
    #[inline]
    pub fn watched<T>(&mut self, watch: Watch, work: impl FnOnce(&mut Meter) -> T) -> T {
        let (limits, unwatched) = (self.limits.take(), self.spent());
        let mut meter = Meter { fuel: 0, checkpoint: 0, limits, watch: Some(watch), unwatched };
        meter.refuel(unwatched);
        let outcome = work(&mut meter);
        (self.fuel, self.checkpoint, self.limits) = (meter.fuel, meter.checkpoint, meter.limits);
        outcome
    }

    /// Shows the watch some work that is about to be done and is not counted.
    pub fn foresee(&mut self, work: u64) -> Attempt<()> {
        match &mut self.watch {
            Some(watch) if work >= FIRST_CHECK => watch(work),
            _ => Ok(()),
        }
    }

    #[inline]
    fn refuel(&mut self, spent: u64) {
        self.checkpoint = self.limit().min(spent + (spent - self.unwatched).max(FIRST_CHECK));
        self.fuel = self.checkpoint - spent;
    }

    #[cold]
    #[inline(never)]
    fn check(&mut self, work: u64) -> Attempt<()> {
        let spent = self.spent() + work;
        if self.limits.as_ref().is_some_and(|limits| spent > limits.budget) {
            return Err(Abort::OutOfBudget);
        }
        self.allow_states(usize::try_from(spent).unwrap_or(usize::MAX))?;
        self.refuel(spent);
        self.watch.as_mut().map_or(Ok(()), |watch| watch(spent - self.unwatched))
    }
}
