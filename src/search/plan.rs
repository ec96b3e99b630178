//! A query checked against a grid, with its marks looked up.

use std::cmp::Ordering;

use super::query::{Predicate, Query, Starts};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, Pos};
use crate::limits::{DEFAULT_STATES, MAX_STATES};
use crate::memory;
use crate::rules::{Movement, State};

/// Past this many goals, a bound to each costs more than it saves.
const MOST_GUIDING_GOALS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    Route,
    CostField,
    FlowField,
    Analysis,
}

/// What a search is to do. It borrows everything, so a plain distance allocates nothing.
pub(crate) struct Plan<'a, M: Movement> {
    pub starts: &'a [M::State],
    /// Sorted.
    pub goals: &'a [Pos],
    pub predicate: Option<&'a Predicate<M::State>>,
    pub nearest: bool,
    pub order: Option<MoveOrder<M::Move>>,
    pub max_cost: Option<M::Cost>,
    pub budget: Option<u64>,
    pub state_limit: Option<usize>,
}

type MoveOrder<V> = fn(&V, &V) -> Ordering;

impl<M: Movement> Clone for Plan<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Movement> Copy for Plan<'_, M> {}

impl<'a, M: Movement> Plan<'a, M> {
    pub fn between(starts: &'a [M::State], goals: &'a [Pos]) -> Self {
        Self {
            starts,
            goals,
            predicate: None,
            nearest: false,
            order: None,
            max_cost: None,
            budget: None,
            state_limit: None,
        }
    }

    #[inline]
    pub fn is_goal(&self, state: &M::State) -> bool {
        let on_goal_cell = match self.goals {
            [goal] => *goal == state.pos(),
            goals => goals.binary_search(&state.pos()).is_ok(),
        };
        on_goal_cell || self.predicate.is_some_and(|test| test(state))
    }

    /// The goals that the rule's lower bound may aim at: all of them or none.
    pub fn guiding_goals(&self) -> &'a [Pos] {
        let guides = self.predicate.is_none() && self.goals.len() <= MOST_GUIDING_GOALS;
        if guides { self.goals } else { &[] }
    }

    /// The start and the goal, if there is nothing more to the plan.
    pub fn plain_ends(&self) -> Option<(Pos, Pos)> {
        let ([start], [goal]) = (self.starts, self.goals) else { return None };
        let is_plain = self.predicate.is_none()
            && self.order.is_none()
            && self.max_cost.is_none()
            && self.budget.is_none()
            && self.state_limit.is_none();
        is_plain.then(|| (start.pos(), *goal))
    }

    pub fn most_states(&self, grid: &Grid) -> usize {
        self.state_limit.unwrap_or(DEFAULT_STATES.max(grid.cells())).min(MAX_STATES)
    }

    /// Fails if the budget does not cover one more state after `spent`.
    #[inline]
    pub fn afford_another(&self, spent: u64) -> Result<()> {
        match self.budget {
            Some(budget) if spent >= budget => {
                let cause =
                    format!("the budget of {budget} states ran out before the answer was known");
                Err(Error::new(ErrorKind::BudgetExhausted, cause))
            }
            _ => Ok(()),
        }
    }
}

/// The starts and goals that a [`Plan`] borrows.
#[derive(Clone, Debug)]
pub(crate) struct Ends<S> {
    starts: Vec<S>,
    goals: Vec<Pos>,
}

impl<S: State> Ends<S> {
    pub fn resolve<V, C>(grid: &Grid, query: &Query<S, V, C>, question: Question) -> Result<Self> {
        check_options(query, question)?;
        let starts = match &query.starts {
            Starts::Given(starts) if starts.is_empty() => {
                return Err(Error::new(ErrorKind::MissingStart, "the list of starts is empty"));
            }
            Starts::Given(starts) => memory::copied(starts)?,
            Starts::Marked(state) => vec![state(grid.required_start()?)],
            Starts::Anywhere(state) => {
                memory::collect(grid.positions().filter(|&pos| grid.is_open(pos)).map(state))?
            }
        };
        for start in &starts {
            grid.standable("start", start.pos())?;
        }

        Ok(Self { starts, goals: goal_cells(grid, query, question)? })
    }

    pub fn plan<'a, M: Movement<State = S>>(
        &'a self,
        query: &'a Query<S, M::Move, M::Cost>,
    ) -> Plan<'a, M> {
        let Query { nearest, order, max_cost, budget, state_limit, .. } = *query;
        let (starts, goals, predicate) =
            (&self.starts[..], &self.goals[..], query.predicate.as_deref());
        Plan { starts, goals, predicate, nearest, order, max_cost, budget, state_limit }
    }
}

/// Sorted.
pub(super) fn goal_cells<S, V, C>(
    grid: &Grid,
    query: &Query<S, V, C>,
    question: Question,
) -> Result<Vec<Pos>> {
    let mut goals = match &query.goals {
        Some(goals) if goals.is_empty() && query.predicate.is_none() => {
            return Err(Error::new(ErrorKind::MissingGoal, "the list of goals is empty"));
        }
        Some(goals) => memory::copied(goals)?,
        None if query.predicate.is_some() || question == Question::CostField => Vec::new(),
        None => memory::collect(grid.required_goals()?)?,
    };
    for &goal in &goals {
        if query.nearest { grid.inside("goal", goal) } else { grid.standable("goal", goal) }?;
    }
    goals.sort_unstable();
    goals.dedup();
    Ok(goals)
}

fn check_options<S, V, C>(query: &Query<S, V, C>, question: Question) -> Result<()> {
    let has_goals = query.goals.is_some() || query.predicate.is_some();
    let is_field = matches!(question, Question::CostField | Question::FlowField);
    let fault = if query.nearest && question != Question::Route {
        "`nearest` applies only to `solve`"
    } else if query.nearest && query.predicate.is_some() {
        "`nearest` measures the distance to goal cells, so it cannot go with `goal_where`"
    } else if has_goals && question == Question::CostField {
        "a cost field spreads from the starts and takes no goals; a flow field leads to goals"
    } else if query.order.is_some() && is_field {
        "`alphabetical` does not apply to a field"
    } else if query.max_cost.is_some() && question == Question::Analysis {
        "`max_cost` does not apply to an audit or a branch analysis"
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::InvalidOption, fault))
}
