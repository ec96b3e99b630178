//! The reachable moves, with each state's cost to the goal.
//!
//! A move is *tight* if its cost is exactly what it takes off the cost to the goal. The optimal
//! routes are the chains of tight moves from the cheapest starts. Flow fields, counts, decisions,
//! traps, hints and grades all read from this one structure.

use std::ops::Range;

use super::engine::{Engine, Visit, cost_overflow, try_moves};
use super::frontier::Frontier;
use super::plan::Plan;
use super::route::Route;
use super::table::{Id, StateTable};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory::{self, TryGrow};
use crate::rules::{Cost, Movement, State};

#[derive(Clone, Debug)]
pub(crate) struct Graph<S, V, C> {
    /// In breadth-first order, so the starts come first.
    pub table: StateTable<S>,
    starts: Id,
    /// Where each state's moves begin, and where the last one's end. A goal has none: play is over.
    first_edge: Vec<usize>,
    edges: Vec<Edge<V, C>>,
    to_goal: Vec<ToGoal<C>>,
    /// Whether every reachable state is here, or only those that an optimal route could use.
    pub is_complete: bool,
}

pub(crate) type GraphOf<M> =
    Graph<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;

#[derive(Clone, Debug)]
pub(crate) struct Edge<V, C> {
    pub via: V,
    pub to: Id,
    pub cost: C,
}

#[derive(Clone, Copy, Debug)]
struct ToGoal<C> {
    cost: C,
    /// The next state on a best route. A goal names itself.
    next: Id,
}

const STUCK: Id = Id::MAX;

impl<S: State, V: Clone, C: Cost> Graph<S, V, C> {
    /// Everything that play can reach.
    pub fn complete<M>(rule: &M, grid: &Grid, plan: &Plan<M>) -> Result<Self>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        let mut graph = super::Backend::Engine.answers(Self::explore(rule, grid, plan, |_| true)?);
        graph.is_complete = true;
        graph.measure_from_goals(plan.max_cost)?;
        Ok(graph)
    }

    /// Enough to hold every optimal route and the moves off it, even if the states never end.
    /// `None` if there is no route.
    pub fn around_optimal<M>(rule: &M, grid: &Grid, plan: &Plan<M>) -> Result<Option<Self>>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        let (mut engine, mut optimal) = (Engine::new(), None);
        let searched = engine.run(rule, grid, plan, |state, key| {
            if optimal.is_some_and(|optimal| key > optimal) {
                Visit::Stop
            } else if plan.is_goal(state) {
                optimal = Some(key);
                Visit::Skip
            } else {
                Visit::Expand
            }
        });
        match searched {
            // What overflows costs more than the optimal routes.
            Err(error) if optimal.is_none() || error.kind() != cost_overflow().kind() => {
                return Err(error);
            }
            _ if optimal.is_none() => return Ok(None),
            _ => {}
        }
        let unbudgeted = Plan { budget: None, state_limit: Some(usize::MAX), ..*plan };
        let mut graph = Self::explore(rule, grid, &unbudgeted, |state| engine.has_settled(state))?;
        graph.measure_from_goals(optimal)?;
        Ok(Some(graph))
    }

    fn explore<M>(
        rule: &M,
        grid: &Grid,
        plan: &Plan<M>,
        expands: impl Fn(&S) -> bool,
    ) -> Result<Self>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        let mut table = StateTable::new(grid, plan.most_states(grid));
        for start in plan.starts {
            table.intern(start.clone())?;
        }
        let starts = table.states().len() as Id;
        let (mut first_edge, mut edges, mut to_goal) = (vec![0], Vec::new(), Vec::new());
        let mut expanded = 0;
        while let Some(state) = table.states().get(to_goal.len()).cloned() {
            let (id, is_goal) = (to_goal.len(), plan.is_goal(&state));
            to_goal
                .try_push(ToGoal { cost: C::ZERO, next: if is_goal { id as Id } else { STUCK } })?;
            if !is_goal && expands(&state) {
                plan.afford_another(expanded)?;
                expanded += 1;
                try_moves(rule, grid, &state, |via, to, cost| match table.intern(to)? {
                    to if to as usize == id => Ok(()),
                    to => edges.try_push(Edge { via, to, cost }),
                })?;
                if let Some(order) = plan.order {
                    edges[first_edge[id]..].sort_by(|a, b| order(&a.via, &b.via));
                }
            }
            first_edge.try_push(edges.len())?;
        }
        Ok(Self { table, starts, first_edge, edges, to_goal, is_complete: false })
    }

    /// Searches back from the goals along reversed moves, which is what makes one-way rules right.
    fn measure_from_goals(&mut self, max_cost: Option<C>) -> Result<()> {
        let (first_incoming, incoming) = self.reversed()?;
        let mut frontier = Frontier::new();
        for id in self.ids().filter(|&id| self.is_goal(id)) {
            frontier.push(C::ZERO, id)?;
        }
        let mut overflowed = Vec::new();
        while let Some((cost, id)) = frontier.pop() {
            if cost != self.to_goal[id as usize].cost {
                continue;
            }
            for &(from, step) in
                &incoming[first_incoming[id as usize]..first_incoming[id as usize + 1]]
            {
                let known = &mut self.to_goal[from as usize];
                match (cost.checked_add(step), max_cost) {
                    (Some(total), Some(most)) if total > most => {}
                    (Some(total), _) if known.next == STUCK || total < known.cost => {
                        *known = ToGoal { cost: total, next: id };
                        frontier.push(total, from)?;
                    }
                    (None, None) => overflowed.try_push(from)?,
                    _ => {}
                }
            }
        }
        let is_unmeasured = |id| self.to_goal(id).is_none();
        if overflowed.into_iter().any(is_unmeasured) { Err(cost_overflow()) } else { Ok(()) }
    }

    /// The moves sorted by where they end: each state's first index, then `(from, cost)`.
    fn reversed(&self) -> Result<(Vec<usize>, Vec<(Id, C)>)> {
        let mut first = memory::filled(0, self.len() + 1)?;
        for edge in &self.edges {
            first[edge.to as usize] += 1;
        }
        for id in 1..first.len() {
            first[id] += first[id - 1];
        }
        let mut incoming = memory::filled((0, C::ZERO), self.edges.len())?;
        for from in self.ids() {
            for edge in self.edges(from) {
                first[edge.to as usize] -= 1;
                incoming[first[edge.to as usize]] = (from, edge.cost);
            }
        }
        Ok((first, incoming))
    }

    pub fn len(&self) -> usize {
        self.to_goal.len()
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.len() as Id
    }

    pub fn starts(&self) -> Range<Id> {
        0..self.starts
    }

    #[inline]
    pub fn state(&self, id: Id) -> &S {
        self.table.state(id)
    }

    #[inline]
    pub fn edges(&self, from: Id) -> &[Edge<V, C>] {
        &self.edges[self.first_edge[from as usize]..self.first_edge[from as usize + 1]]
    }

    #[inline]
    pub fn is_goal(&self, id: Id) -> bool {
        self.to_goal[id as usize].next == id
    }

    #[inline]
    pub fn to_goal(&self, id: Id) -> Option<C> {
        let ToGoal { cost, next } = self.to_goal[id as usize];
        (next != STUCK).then_some(cost)
    }

    #[inline]
    pub fn is_tight(&self, from: Id, edge: &Edge<V, C>) -> bool {
        let by_edge = self.to_goal(edge.to).and_then(|rest| rest.checked_add(edge.cost));
        by_edge.is_some() && by_edge == self.to_goal(from)
    }

    #[inline]
    pub fn tight_edges(&self, from: Id) -> impl Iterator<Item = &Edge<V, C>> {
        self.edges(from).iter().filter(move |edge| self.is_tight(from, edge))
    }

    /// A tight move. Following these never circles, even where moves are free.
    pub fn best_edge(&self, from: Id) -> Option<&Edge<V, C>> {
        self.tight_edges(from).find(|edge| edge.to == self.to_goal[from as usize].next)
    }

    pub fn optimal_cost(&self) -> Option<C> {
        self.starts().filter_map(|start| self.to_goal(start)).min()
    }

    pub fn optimal_starts(&self) -> impl Iterator<Item = Id> {
        let optimal = self.optimal_cost();
        self.starts().filter(move |&start| optimal.is_some() && self.to_goal(start) == optimal)
    }

    pub fn route<'a, M>(
        &'a self,
        rule: &M,
        grid: &Grid,
        start: Id,
        edges: impl IntoIterator<Item = &'a Edge<V, C>>,
    ) -> Result<Route<S, V, C>>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        let (mut route, mut end) = (Route::starting_at(self.state(start).clone()), start);
        for edge in edges {
            route.extend(rule, grid, edge.via.clone(), self.state(edge.to).clone(), edge.cost)?;
            end = edge.to;
        }
        route.reaches_goal = self.is_goal(end);
        Ok(route)
    }
}
