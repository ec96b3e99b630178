//! What grading an answer needs to know about a level, from searches or from an audit.

use crate::error::{ErrorKind, Result};
use crate::rules::{Cost, DynRule, Movement, State};
use crate::search::graph::GraphOf;
use crate::search::{Call, Request, Workspace};

pub(super) trait Referee<M: Movement> {
    fn is_goal(&self, state: &M::State) -> bool;

    /// The least cost to a goal from a state that play has reached, if it is no more than `most`.
    fn least_cost(&mut self, from: &M::State, most: Option<M::Cost>) -> Result<Finding<M::Cost>>;
}

#[derive(Clone, Copy)]
pub(super) enum Finding<C> {
    Cost(C),
    NoRoute,
    /// An answer can lead far from a goal that was easy to find, and must still get its verdict.
    PastLimits,
}

impl<C> From<Option<C>> for Finding<C> {
    fn from(cost: Option<C>) -> Self {
        cost.map_or(Self::NoRoute, Self::Cost)
    }
}

pub(super) struct Searches<'a, S, V, C: Cost> {
    rule: DynRule<'a, S, V, C>,
    request: Request<'a, S, V, C>,
    workspace: Workspace<S, C>,
    /// The least cost from any start.
    pub optimal: Option<C>,
}

impl<'a, S: State, V: Clone, C: Cost> Searches<'a, S, V, C> {
    /// It searches for the optimal cost unless that is `known`.
    pub fn new(
        rule: DynRule<'a, S, V, C>,
        request: Request<'a, S, V, C>,
        known: Option<Option<C>>,
    ) -> Result<Self> {
        let mut workspace = Workspace::default();
        let optimal = match known {
            Some(optimal) => optimal,
            None => workspace.ask(rule, &request, Call::distance)?,
        };
        Ok(Self { rule, request, workspace, optimal })
    }
}

impl<M: Movement> Referee<M> for Searches<'_, M::State, M::Move, M::Cost> {
    fn is_goal(&self, state: &M::State) -> bool {
        self.request.is_goal(self.rule, state)
    }

    fn least_cost(&mut self, from: &M::State, most: Option<M::Cost>) -> Result<Finding<M::Cost>> {
        let starts = std::slice::from_ref(from);
        let is_known = self.request.starts == starts && self.request.start_costs.is_empty();
        // Play came here from a start, so if no start has a route there is none.
        if self.optimal.is_none() || is_known {
            return Ok(within(self.optimal, most));
        }
        let request = Request { max_cost: most, ..self.request.setting_off_from(starts) };
        match self.workspace.ask(self.rule, &request, Call::distance) {
            Ok(cost) => Ok(cost.into()),
            Err(error) => match error.kind() {
                ErrorKind::StateLimit | ErrorKind::BudgetExhausted => Ok(Finding::PastLimits),
                _ => Err(error),
            },
        }
    }
}

impl<M: Movement> Referee<M> for &GraphOf<M> {
    fn is_goal(&self, state: &M::State) -> bool {
        self.states.find(state).is_some_and(|id| GraphOf::<M>::is_goal(self, id))
    }

    fn least_cost(&mut self, from: &M::State, most: Option<M::Cost>) -> Result<Finding<M::Cost>> {
        Ok(within(self.states.find(from).and_then(|id| self.to_goal(id)), most))
    }
}

fn within<C: Ord + Copy>(cost: Option<C>, most: Option<C>) -> Finding<C> {
    cost.filter(|&cost| most.is_none_or(|most| cost <= most)).into()
}
