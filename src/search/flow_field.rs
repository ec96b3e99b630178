//! The best move towards the goals from every place.

use super::graph::Graph;
use super::table::{Id, StateTable};
use crate::error::Result;
use crate::grid::{Direction, Pos};
use crate::memory;
use crate::rules::{Cost, State};

/// For each state, its cost to the nearest goal and a best move: one search for any number of
/// units.
///
/// It covers the states that play can reach from the query's starts;
/// [`Query::from_anywhere`](crate::Query::from_anywhere) covers every open cell. It describes the
/// grid as it was, so ask again after an edit.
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
#[derive(Clone, Debug)]
pub struct FlowField<S = Pos, V = Direction, C = u64> {
    table: StateTable<S>,
    flows: Vec<Option<Flow<V, C>>>,
}

#[derive(Clone, Debug)]
struct Flow<V, C> {
    cost: C,
    /// `None` on a goal.
    onward: Option<(V, Id)>,
}

impl<S: State, V: Clone, C: Cost> FlowField<S, V, C> {
    pub(super) fn from_graph(graph: Graph<S, V, C>) -> Result<Self> {
        let flow = |id| {
            let onward = graph.best_edge(id).map(|edge| (edge.via.clone(), edge.to));
            graph.to_goal(id).map(|cost| Flow { cost, onward })
        };
        Ok(Self { flows: memory::collect(graph.ids().map(flow))?, table: graph.table })
    }

    fn flow(&self, state: &S) -> Option<&Flow<V, C>> {
        self.flows[self.table.find(state)? as usize].as_ref()
    }

    /// Whether the field knows this state. For one that it does not, every other answer is `None`.
    pub fn covers(&self, state: impl Into<S>) -> bool {
        self.table.find(&state.into()).is_some()
    }

    /// The least cost from this state to a goal, if one is in reach.
    pub fn cost(&self, state: impl Into<S>) -> Option<C> {
        self.flow(&state.into()).map(|flow| flow.cost)
    }

    /// A best move; `None` on a goal, or with none in reach. Following best moves always ends on a
    /// goal.
    pub fn best_move(&self, state: impl Into<S>) -> Option<V> {
        self.flow(&state.into())?.onward.as_ref().map(|(via, _)| via.clone())
    }

    /// The state after [`best_move`](Self::best_move).
    pub fn next_state(&self, state: impl Into<S>) -> Option<S> {
        self.flow(&state.into())?.onward.as_ref().map(|&(_, to)| self.table.state(to).clone())
    }
}
