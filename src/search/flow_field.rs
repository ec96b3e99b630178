//! The best move towards the goals from every place.

use std::fmt;

use super::Query;
use super::flood::Flood;
use super::graph::{Graph, Id, States};
use crate::error::Result;
use crate::grid::{Direction, Pos};
use crate::memory;
use crate::rules::{Cost, State};

/// For each state, its cost to the nearest goal and a best move: one search for any number of
/// units. [`Searcher::flow_field`](crate::Searcher::flow_field) makes one.
///
/// It covers the states that play can reach from the query's starts;
/// [`Query::from_anywhere`](crate::Query::from_anywhere) covers every open cell. It describes the
/// grid as it was, until [`update_flow_field`](crate::Searcher::update_flow_field).
///
/// ```
/// use mazeroll::{Direction, Grid, Query, Roll, Searcher};
///
/// let grid: Grid = "G..#.".parse()?;
/// let flow = Searcher::new(Roll::new()).flow_field(&grid, &Query::from_anywhere())?;
/// assert_eq!((flow.cost((0, 2)), flow.best_move((0, 2))), (Some(2), Some(Direction::Left)));
/// assert_eq!(flow.cost((0, 4)), None);
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone)]
pub struct FlowField<S = Pos, V = Direction, C = u64> {
    pub(super) query: Query<S, V, C>,
    pub(super) flows: Flows<S, V, C>,
}

#[derive(Clone)]
pub(crate) enum Flows<S, V, C> {
    ByState(Box<States<S>>, Vec<Option<Flow<V, C>>>),
    /// With the rule's name for each way.
    ByCell(Box<Flood>, Vec<V>),
}

#[derive(Clone)]
pub(crate) struct Flow<V, C> {
    cost: C,
    /// `None` on a goal.
    onward: Option<(V, Id)>,
}

impl<S: State, V: Clone, C: Cost> Flows<S, V, C> {
    /// If it `is_in_order`, each state takes the first of its best moves.
    pub(super) fn from_graph(graph: Graph<S, V, C>, is_in_order: bool) -> Result<Self> {
        if is_in_order {
            graph.check_first_moves_end()?;
        }
        let flow = |id| {
            let edge = if is_in_order { graph.tight_edges(id).next() } else { graph.best_edge(id) };
            let onward = edge.map(|edge| (graph.via(edge).clone(), edge.to));
            graph.to_goal(id).map(|cost| Flow { cost, onward })
        };
        let flows = memory::collect(graph.ids().map(flow))?;
        Ok(Self::ByState(Box::new(graph.states), flows))
    }

    pub(super) fn from_flood(flood: Flood, steps: &[V]) -> Self {
        Self::ByCell(Box::new(flood), steps.to_vec())
    }

    /// A best move, and where it leads.
    fn onward(&self, state: &S) -> Option<(&V, S)> {
        match self {
            Self::ByState(states, flows) => {
                let (via, to) = flows[states.find(state)? as usize].as_ref()?.onward.as_ref()?;
                Some((via, states.list()[*to as usize].clone()))
            }
            Self::ByCell(flood, steps) => {
                let (way, to) = flood.onward(state.pos())?;
                Some((&steps[usize::from(way)], (S::SHAPE.cell().to_state)(to)))
            }
        }
    }

    pub fn cost(&self, state: &S) -> Option<C> {
        match self {
            Self::ByState(states, flows) => {
                Some(flows[states.find(state)? as usize].as_ref()?.cost)
            }
            Self::ByCell(flood, _) => flood.field.cost(flood.field.cells.find(state.pos())?),
        }
    }
}

impl<S: State, V: Clone, C: Cost> FlowField<S, V, C> {
    /// Whether the field knows this state. For one that it does not, every other answer is `None`.
    pub fn covers(&self, state: impl Into<S>) -> bool {
        match &self.flows {
            Flows::ByState(states, _) => states.find(&state.into()).is_some(),
            Flows::ByCell(flood, _) => flood.basis.floor.grid.is_open(state.into().pos()),
        }
    }

    /// The least cost from this state to a goal, if one is in reach.
    pub fn cost(&self, state: impl Into<S>) -> Option<C> {
        self.flows.cost(&state.into())
    }

    /// A best move; `None` on a goal, or with none in reach. Following best moves always ends on a
    /// goal. With [`Query::alphabetical`](crate::Query::alphabetical), it is the first of them.
    pub fn best_move(&self, state: impl Into<S>) -> Option<V> {
        self.flows.onward(&state.into()).map(|(via, _)| via.clone())
    }

    /// The state after [`best_move`](Self::best_move).
    pub fn next_state(&self, state: impl Into<S>) -> Option<S> {
        self.flows.onward(&state.into()).map(|(_, to)| to)
    }
}

impl<S: fmt::Debug, V, C: fmt::Debug> fmt::Debug for FlowField<S, V, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField").field("query", &self.query).finish_non_exhaustive()
    }
}
