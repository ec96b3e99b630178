//! The graph, and what can be read from it.

use std::ops::Range;

use super::backward::{Standing, ToGoal};
use super::moves::{Column, Edge, Edges, Id, Moves};
use super::states::States;
use crate::error::Result;
use crate::grid::Grid;
use crate::memory;
use crate::rules::{Cost, Movement, State};
use crate::search::best_first::zero_cost_cycle;
use crate::search::route::Route;

#[derive(Clone, Debug)]
pub(crate) struct Graph<S, V, C> {
    pub states: States<S>,
    pub(super) moves: Moves,
    pub(super) vias: Column<V>,
    pub(super) costs: Column<C>,
    pub(super) to_goal: ToGoal<C>,
    pub(super) starts: Id,
    /// One for each start, or none at all.
    pub(super) start_costs: Vec<C>,
    pub(super) goals: Vec<Id>,
    /// Whether every reachable state is here, or only those that an optimal route could use.
    pub is_complete: bool,
}

pub(crate) type GraphOf<M> =
    Graph<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;

impl<S: State, V: Clone, C: Cost> Graph<S, V, C> {
    pub fn len(&self) -> usize {
        self.ids().len()
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.states.list().len() as Id
    }

    pub fn starts(&self) -> Range<Id> {
        0..self.starts
    }

    pub fn goals(&self) -> &[Id] {
        &self.goals
    }

    #[inline]
    pub fn state(&self, id: Id) -> &S {
        &self.states.list()[id as usize]
    }

    #[inline(always)]
    pub fn edges(&self, from: Id) -> impl Iterator<Item = Edge> + Clone {
        match (&self.moves, &self.states) {
            (Moves::Listed(list), _) => list.from(from),
            (Moves::Steps(steps), States::Cells { cells, ids, .. }) => Edges::Steps {
                offsets: &steps.offsets,
                ids,
                node: cells.node(self.state(from).pos()),
                exits: steps.exits[from as usize],
            },
            (Moves::Steps(_), States::Interned(_)) => unreachable!("steps lead between cells"),
        }
    }

    /// How many moves a state has, if they all lead to different states, and one of them leads back
    /// along any move that came here and is not its only one.
    #[inline]
    pub fn reversible_exits(&self, id: Id) -> Option<u32> {
        let Moves::Steps(steps) = &self.moves else { return None };
        Some(steps.exits[id as usize].count_ones())
    }

    #[inline]
    pub fn via(&self, edge: Edge) -> &V {
        self.vias.get(edge)
    }

    /// The move's index among the steps of a built-in rule, if it was explored as one.
    pub fn way(&self, edge: Edge) -> Option<usize> {
        matches!(self.vias, Column::ByWay(_)).then_some(edge.way.into())
    }

    #[inline]
    pub fn cost(&self, edge: Edge) -> C {
        *self.costs.get(edge)
    }

    #[inline]
    pub fn is_goal(&self, id: Id) -> bool {
        self.to_goal.standings[id as usize] == Standing::Goal
    }

    #[inline(always)]
    pub fn to_goal(&self, id: Id) -> Option<C> {
        let is_stuck = self.to_goal.standings[id as usize] == Standing::Stuck;
        (!is_stuck).then(|| self.to_goal.costs[id as usize])
    }

    /// The cost to the goal by this move, unless there is no way on or the cost overflows.
    #[inline(always)]
    pub fn to_goal_by(&self, edge: Edge) -> Option<C> {
        self.to_goal(edge.to)?.checked_add(self.cost(edge))
    }

    #[inline(always)]
    pub fn is_tight(&self, from: Id, edge: Edge) -> bool {
        self.to_goal_by(edge).is_some_and(|cost| Some(cost) == self.to_goal(from))
    }

    #[inline]
    pub fn tight_edges(&self, from: Id) -> impl Iterator<Item = Edge> {
        self.edges(from).filter(move |&edge| self.is_tight(from, edge))
    }

    /// A tight move. Following these never circles, even where moves are free.
    pub fn best_edge(&self, from: Id) -> Option<Edge> {
        let next = self.to_goal.next.as_ref().map(|next| next[from as usize]);
        self.tight_edges(from).find(|edge| next.is_none_or(|next| edge.to == next))
    }

    /// Fails if always taking the first tight move can circle, which takes moves that are free.
    pub fn check_first_moves_end(&self) -> Result<()> {
        if self.to_goal.next.is_none() {
            return Ok(());
        }
        // For each state, the one from which a walk first came to it.
        let mut walks = memory::filled(Id::MAX, self.len())?;
        for first in self.ids() {
            let mut next = Some(first);
            while let Some(id) = next.filter(|&id| walks[id as usize] == Id::MAX) {
                walks[id as usize] = first;
                next = self.tight_edges(id).next().map(|edge| edge.to);
            }
            if let Some(id) = next.filter(|&id| walks[id as usize] == first) {
                return Err(zero_cost_cycle(self.state(id).pos()));
            }
        }
        Ok(())
    }

    pub fn start_cost(&self, start: Id) -> C {
        self.start_costs.get(start as usize).copied().unwrap_or(C::ZERO)
    }

    /// With the start's own cost. `Some(None)` if the sum overflows.
    fn cost_from(&self, start: Id) -> Option<Option<C>> {
        Some(self.to_goal(start)?.checked_add(self.start_cost(start)))
    }

    /// None if there is no route. If every cost overflows, the first route will say so.
    pub fn optimal_starts(&self) -> impl Iterator<Item = Id> {
        let least = self.starts().filter_map(|start| self.cost_from(start)?).min();
        self.starts().filter(move |&start| self.cost_from(start) == Some(least))
    }

    pub fn route<M>(
        &self,
        rule: &M,
        grid: &Grid,
        start: Id,
        edges: impl IntoIterator<Item = Edge>,
    ) -> Result<Route<S, V, C>>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        let mut route = Route::starting_at(self.state(start).clone(), self.start_cost(start));
        let mut end = start;
        for edge in edges {
            let to = self.state(edge.to).clone();
            route.extend(rule, grid, self.via(edge).clone(), to, self.cost(edge))?;
            end = edge.to;
        }
        route.reaches_goal = self.is_goal(end);
        Ok(route)
    }
}
