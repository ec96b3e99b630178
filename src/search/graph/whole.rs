//! The graph, and what can be read from it.

use std::ops::Range;

use super::backward::{Standing, ToGoal};
use super::moves::{Column, Edge, Id, Moves};
use super::states::States;
use crate::error::Result;
use crate::grid::Grid;
use crate::rules::{Cost, Movement, State};
use crate::search::route::Route;

#[derive(Clone, Debug)]
pub(crate) struct Graph<S, V, C> {
    pub states: States<S>,
    pub(super) moves: Moves,
    pub(super) vias: Column<V>,
    pub(super) costs: Column<C>,
    pub(super) to_goal: ToGoal<C>,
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
        self.moves.ids()
    }

    pub fn starts(&self) -> Range<Id> {
        0..self.moves.starts
    }

    pub fn goals(&self) -> &[Id] {
        &self.moves.goals
    }

    #[inline]
    pub fn state(&self, id: Id) -> &S {
        &self.states.list()[id as usize]
    }

    #[inline]
    pub fn edges(&self, from: Id) -> impl DoubleEndedIterator<Item = Edge> + Clone {
        self.moves.from(from)
    }

    #[inline]
    pub fn via(&self, edge: Edge) -> &V {
        self.vias.get(&self.moves, edge)
    }

    /// The move's index among the steps of a built-in rule, if it was explored as one.
    pub fn way(&self, edge: Edge) -> Option<usize> {
        self.moves.ways.get(edge.index).map(|&way| way.into())
    }

    #[inline]
    pub fn cost(&self, edge: Edge) -> C {
        *self.costs.get(&self.moves, edge)
    }

    #[inline]
    pub fn is_goal(&self, id: Id) -> bool {
        self.to_goal.standings[id as usize] == Standing::Goal
    }

    #[inline]
    pub fn to_goal(&self, id: Id) -> Option<C> {
        let is_stuck = self.to_goal.standings[id as usize] == Standing::Stuck;
        (!is_stuck).then(|| self.to_goal.costs[id as usize])
    }

    /// The cost to the goal by this move, unless there is no way on or the cost overflows.
    #[inline]
    pub fn to_goal_by(&self, edge: Edge) -> Option<C> {
        self.to_goal(edge.to)?.checked_add(self.cost(edge))
    }

    #[inline]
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

    pub fn optimal_cost(&self) -> Option<C> {
        self.starts().filter_map(|start| self.to_goal(start)).min()
    }

    pub fn optimal_starts(&self) -> impl Iterator<Item = Id> {
        let optimal = self.optimal_cost();
        self.starts().filter(move |&start| optimal.is_some() && self.to_goal(start) == optimal)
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
        let mut route = Route::starting_at(self.state(start).clone());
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
