//! Best-first search under any rule at all, on states that are numbered as they are met.

use super::best_first::{
    BestFirst, BucketQueue, Circles, GoalReached, HeapQueue, Queue, Settings, costs_to_goal,
};
use super::field::Field;
use super::meter::Meter;
use super::questions::partial::nearest_of;
use super::request::Request;
use super::route::Route;
use super::switch;
use super::trail::{Answer, Trail};
use crate::grid::Pos;
use crate::memory::{self, TryGrow};
use crate::rules::{Cost, DynRule, Movement, State};
use crate::space::{Abort, Attempt, Checked, Goal, Interned, Node, Scale, StateTable};

/// Past this many goals, a bound to each costs more than it saves.
const MOST_GUIDING_GOALS: usize = 16;

/// `K` is what it adds costs in, and `Q` its queue.
#[derive(Clone)]
pub(super) struct StateSearch<S, K = u64, Q = BucketQueue> {
    states: StateTable<S>,
    /// The starts, with their costs.
    sources: Vec<(Node, K)>,
    search: BestFirst<K, Q>,
    trail: Trail,
}

/// For costs that units cannot hold.
pub(super) type WideSearch<S, C> = StateSearch<S, Checked<C>, HeapQueue<Checked<C>>>;

impl<S, K: Default, Q: Default> Default for StateSearch<S, K, Q> {
    fn default() -> Self {
        let (sources, search, trail) = Default::default();
        Self { states: StateTable::default(), sources, search, trail }
    }
}

impl<S: State, V: Clone, C: Cost, K: Scale<C>> Goal<Interned<'_, S, V, C, K>>
    for Request<'_, S, V, C>
{
    #[inline(always)]
    fn is_met(&self, space: &Interned<S, V, C, K>, node: Node) -> bool {
        self.is_goal(space.rule, space.states.state(node))
    }

    #[inline(always)]
    fn has_bound(&self) -> bool {
        true
    }

    #[inline(always)]
    fn bound(&self, space: &Interned<S, V, C, K>, node: Node) -> K {
        let state = space.states.state(node);
        // The rule's bound must aim at every goal, or else at none.
        let guides = self.predicate.is_none() && self.goals.len() <= MOST_GUIDING_GOALS;
        let goals = if guides { self.goals } else { &[] };
        let least = goals.iter().map(|&goal| space.rule.lower_bound(self.grid, state, goal)).min();
        let estimate = self.estimate.map(|estimate| estimate(state));
        // Any bound may be done without, so one that units cannot stand for is no overflow.
        least.max(estimate).and_then(|bound| K::of(bound).ok()).unwrap_or(K::ZERO)
    }
}

impl<S: State, K, Q: Queue<K>> StateSearch<S, K, Q> {
    pub fn route<V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        meter: &mut Meter,
    ) -> Attempt<Answer<S, V, C>>
    where
        K: Scale<C>,
    {
        let outcome = self.search(rule, request, false, meter);
        let stops = |step| -> Attempt<_> {
            Ok(self.trail.chain(step)?.into_iter().map(|node| self.states.state(node).clone()))
        };
        if request.partial && matches!(outcome, Err(Abort::OutOfBudget)) {
            let seen = self.trail.steps().iter().map(|step| self.states.state(step.node));
            return Ok(Answer::CutShort(memory::collect(stops(nearest_of(request, seen)?)?)?));
        }
        let reached = outcome?.ok_or(Abort::NoRoute)?;
        Ok(if request.wants_route {
            Answer::Route(Route::through(rule, request, &mut stops(reached.step)?)?)
        } else {
            Answer::Cost(reached.cost.cost())
        })
    }

    /// The cell of each state that the last search met.
    pub fn places(&self) -> Attempt<Vec<Pos>> {
        Ok(memory::collect(self.states.states().iter().map(S::pos))?)
    }

    /// The costs from the starts.
    pub fn costs<V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        meter: &mut Meter,
    ) -> Attempt<Field<S, C>>
    where
        K: Scale<C>,
    {
        self.search(rule, request, false, meter)?;
        Ok(Field::of_states(std::mem::take(&mut self.states), self.search.costs())?)
    }

    /// The costs to the goals, along every optimal route.
    pub fn optimal<V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        circles: Circles,
        meter: &mut Meter,
    ) -> Attempt<Field<S, C>>
    where
        K: Scale<C>,
    {
        let least = self.search(rule, request, true, meter)?.ok_or(Abort::NoRoute)?.cost;
        let ceiling = K::ceiling(request.max_cost)?;
        let space = &mut Interned { rule, grid: request.grid, states: &mut self.states, ceiling };
        let starts = &mut self.sources.iter().map(|&(start, _)| start);
        let to_goal = costs_to_goal(space, starts, request, self.search.costs(), least, circles)?;
        Ok(Field::of_states(std::mem::take(&mut self.states), &to_goal)?)
    }

    fn search<V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        settles_ties: bool,
        meter: &mut Meter,
    ) -> Attempt<Option<GoalReached<K>>>
    where
        K: Scale<C>,
    {
        switch::running(if K::IS_WIDE { "Wide" } else { "OnStates" });
        self.states.reset(request.grid, request.most_states())?;
        self.sources.clear();
        self.trail.clear();
        for (start, cost) in request.costed_starts() {
            self.sources.try_push((self.states.intern(start.clone())?, K::of(cost)?))?;
        }
        let ceiling = K::ceiling(request.max_cost)?;
        let space = &mut Interned { rule, grid: request.grid, states: &mut self.states, ceiling };
        let settings = Settings { settles_ties, grain: C::GRAIN, ..Settings::within(ceiling) };
        self.search.start(space, &mut self.sources.iter().copied(), request, settings)?;
        self.search.run(space, request, request.wants_route.then_some(&mut self.trail), meter)
    }
}
