//! The two graphs that can be asked for.

use super::by_rule::{self, Within};
use super::on_cells;
use super::whole::Graph;
use crate::error::Result;
use crate::rules::{Cost, Movement, State};
use crate::search::choose::{Backend, Question};
use crate::search::engine::Circles;
use crate::search::plan::Plan;
use crate::search::workspace::{Workspace, settle};

impl<S: State, V: Clone, C: Cost> Graph<S, V, C> {
    /// Everything that play can reach.
    pub fn complete<M>(plan: &Plan<M>) -> Result<Self>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        Self::build(plan, None)
    }

    /// Enough to hold every optimal route and the moves off it, even if the states never end.
    /// `None` if there is no route.
    pub fn around_optimal<M>(plan: &Plan<M>) -> Result<Option<Self>>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        let Some(optimal) = Workspace::new().optimal(plan, Circles::Keep)? else { return Ok(None) };
        let least = plan.starts.iter().filter_map(|start| optimal.get(start)).min();
        // That search kept within the limits, and this goes only one move further.
        let plan = Plan { budget: None, state_limit: Some(usize::MAX), max_cost: least, ..*plan };
        Self::build(&plan, Some(&|state| optimal.get(state).is_some())).map(Some)
    }

    fn build<M>(plan: &Plan<M>, within: Within<S>) -> Result<Self>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        let graph = plan.case(Question::Graph).answer(|backend| match backend {
            Backend::Reference => by_rule::explore(plan, within),
            _ => on_cells::explore(plan, within),
        });
        Ok(settle(graph, plan.budget)?.expect("exploring has no goal to miss"))
    }
}
