//! The answers for any rule at all, from the engine on interned states.

use super::engine::{Arrival, Circles, Engine, Orders, Queue, Until, costs_to_goal};
use super::field::Field;
use super::meter::Meter;
use super::nearest::Nearest;
use super::plan::Plan;
use super::pocket::Pocket;
use super::route::{Route, RouteOf};
use super::task::Task;
use super::trail::Wants;
use crate::grid::Pos;
use crate::memory::TryGrow;
use crate::rules::internal::Arithmetic;
use crate::rules::{Movement, State};
use crate::space::{Abort, Attempt, Goal, Interned, Node, Scale, StateTable};

/// `K` is what it adds costs in, and `Q` its queue.
#[derive(Clone)]
pub(super) struct General<S, K, Q> {
    states: StateTable<S>,
    /// The starts, with their costs.
    sources: Vec<(Node, K)>,
    engine: Engine<K>,
    queue: Q,
    pocket: Pocket,
}

impl<S, K: Default, Q: Default> Default for General<S, K, Q> {
    fn default() -> Self {
        Self {
            states: StateTable::default(),
            sources: Vec::new(),
            engine: Engine::default(),
            queue: Q::default(),
            pocket: Pocket::default(),
        }
    }
}

impl<M: Movement, K: Scale<M::Cost>> Goal<Interned<'_, M, K>> for Plan<'_, M> {
    #[inline(always)]
    fn is_met(&self, space: &Interned<M, K>, node: Node) -> bool {
        self.is_goal(space.states.state(node))
    }

    #[inline(always)]
    fn has_bound(&self) -> bool {
        true
    }

    #[inline(always)]
    fn bound(&self, space: &Interned<M, K>, node: Node) -> K {
        let state = space.states.state(node);
        let to_goal = |&goal: &Pos| self.rule.lower_bound(self.grid, state, goal);
        let least = self.guiding_goals().iter().map(to_goal).min();
        let estimate = self.estimate.map(|estimate| estimate(state));
        let Some(bound) = least.max(estimate) else { return K::ZERO };
        // Any bound may be done without, so one that units cannot stand for is no reason to decline.
        K::of(bound).unwrap_or(K::ZERO)
    }
}

impl<S: State, K, Q: Queue<K>> General<S, K, Q> {
    pub fn distance<M: Movement<State = S>>(&mut self, plan: &Plan<M>) -> Attempt<M::Cost>
    where
        K: Scale<M::Cost>,
    {
        Ok(self.search(plan, Until::Goal, Wants::Cost)?.ok_or(Abort::NoRoute)?.cost.cost())
    }

    pub fn route<M: Movement<State = S>>(&mut self, plan: &Plan<M>) -> Attempt<RouteOf<M>>
    where
        K: Scale<M::Cost>,
    {
        let arrival = self.search(plan, Until::Goal, Wants::Route)?.ok_or(Abort::NoRoute)?;
        self.route_to(plan, arrival.step)
    }

    /// Also gives the cells that tie for nearest, which are none if the route reaches a goal.
    pub fn nearest<M: Movement<State = S>>(
        &mut self,
        plan: &Plan<M>,
    ) -> Attempt<(RouteOf<M>, Vec<Pos>)>
    where
        K: Scale<M::Cost>,
    {
        if let Some(arrival) = self.search(plan, Until::GoalOrAll, Wants::Route)? {
            return Ok((self.route_to(plan, arrival.step)?, Vec::new()));
        }
        let nearest = self.nearest_on_trail(plan)?;
        Ok((self.route_to(plan, nearest.step)?, nearest.cells))
    }

    /// After a search for a route has run out of its budget: the way to where it came nearest.
    pub fn route_so_far<M: Movement<State = S>>(&mut self, plan: &Plan<M>) -> Attempt<RouteOf<M>>
    where
        K: Scale<M::Cost>,
    {
        let nearest = self.nearest_on_trail(plan)?;
        let mut route = self.route_to(plan, nearest.step)?;
        route.reaches_goal = plan.is_goal(route.end());
        Ok(route)
    }

    fn nearest_on_trail<M: Movement<State = S>>(&mut self, plan: &Plan<M>) -> Attempt<Nearest<K>>
    where
        K: Scale<M::Cost>,
    {
        let space = space::<M, K>(&mut self.states, plan)?;
        Ok(Nearest::on_trail(&space, &self.engine.trail, self.engine.costs(), plan.goals)?)
    }

    pub fn costs<M: Movement<State = S>>(&mut self, plan: &Plan<M>) -> Attempt<Field<S, M::Cost>>
    where
        K: Scale<M::Cost>,
    {
        self.search(plan, Until::GoalOrAll, Wants::Cost)?;
        Ok(Field::of_states(std::mem::take(&mut self.states), self.engine.costs())?)
    }

    pub fn optimal<M: Movement<State = S>>(
        &mut self,
        plan: &Plan<M>,
        circles: Circles,
    ) -> Attempt<Field<S, M::Cost>>
    where
        K: Scale<M::Cost>,
    {
        let arrival = self.search(plan, Until::Ties, Wants::Cost)?.ok_or(Abort::NoRoute)?;
        let mut space = space(&mut self.states, plan)?;
        let starts = &mut self.sources.iter().map(|&(start, _)| start);
        let to_goal =
            costs_to_goal(&mut space, starts, plan, self.engine.costs(), arrival.cost, circles)?;
        Ok(Field::of_states(std::mem::take(&mut self.states), &to_goal)?)
    }

    fn search<M: Movement<State = S>>(
        &mut self,
        plan: &Plan<M>,
        until: Until,
        wants: Wants,
    ) -> Attempt<Option<Arrival<K>>>
    where
        K: Scale<M::Cost>,
    {
        self.states.reset(plan.grid, plan.most_states())?;
        self.sources.clear();
        for (start, cost) in plan.costed_starts() {
            self.sources.try_push((self.states.intern(start.clone())?, K::of(cost)?))?;
        }
        let mut space = space(&mut self.states, plan)?;
        let grain = M::Cost::GRAIN;
        let keeps_trail = wants == Wants::Route;
        let orders = Orders { until, keeps_trail, grain, ..Orders::within(space.ceiling) };
        // A built-in rule comes here with the options that its own space cannot take. It can still
        // be spared the search for goal cells that are walled in.
        let needs_goal_cell = until != Until::GoalOrAll && plan.predicate.is_none();
        let task = if needs_goal_cell { Task::bare(plan) } else { None };
        if let Some(task) = &task {
            self.pocket.begin(task)?;
        }
        let watch = &mut |spent| match &task {
            Some(task) => self.pocket.keep_up(task, spent),
            None => Ok(()),
        };
        let meter = &mut Meter::new(plan.budget.unwrap_or(u64::MAX), Some(watch));
        let sources = &mut self.sources.iter().copied();
        self.engine.run(&mut space, sources, plan, &mut self.queue, orders, meter)
    }

    fn route_to<M: Movement<State = S>>(&self, plan: &Plan<M>, step: u32) -> Attempt<RouteOf<M>> {
        let nodes = self.engine.trail.chain(step)?;
        let stops = nodes.into_iter().map(|node| self.states.state(node).clone());
        let route = Route::through(plan.rule, plan.grid, stops)?;
        let start_cost = plan.start_cost(&route.stops()[0]);
        Ok(route.costing_more(start_cost)?)
    }
}

fn space<'a, M: Movement, K: Scale<M::Cost>>(
    states: &'a mut StateTable<M::State>,
    plan: &Plan<'a, M>,
) -> Attempt<Interned<'a, M, K>> {
    Ok(Interned { rule: plan.rule, grid: plan.grid, states, ceiling: plan.ceiling()? })
}
