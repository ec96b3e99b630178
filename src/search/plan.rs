//! A query checked against a grid, with its marks looked up.

use std::cmp::Ordering;

use super::choose::{Case, Question};
use super::query::{Predicate, Query, QueryOf, Starts};
use super::stage::Stage;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, Pos};
use crate::limits::{DEFAULT_STATES, MAX_STATES};
use crate::memory;
use crate::rules::spec::{Private, Shape};
use crate::rules::{Movement, State};
use crate::space::{Abort, Attempt, Scale};

/// Past this many goals, a bound to each costs more than it saves.
const MOST_GUIDING_GOALS: usize = 16;

/// The default limit on states grows with what a cell can hold, up to this.
const MOST_STATES_PER_CELL: usize = 32;

/// Trying so many runs of `Steer` counts as one unit of a budget.
const RUNS_PER_UNIT_OF_WORK: usize = 32;

/// The public call that a query was given to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Call {
    Solve,
    CostField,
    FlowField,
    Analysis,
}

/// What a search is to do. It borrows everything, so a plain distance allocates nothing.
pub(crate) struct Plan<'a, M: Movement> {
    pub rule: &'a M,
    pub grid: &'a Grid,
    /// As in [`Stage`].
    pub floor: &'a Grid,
    pub starts: &'a [M::State],
    /// Sorted.
    pub goals: &'a [Pos],
    pub predicate: Option<&'a Predicate<M::State>>,
    pub order: Option<MoveOrder<M::Move>>,
    pub max_cost: Option<M::Cost>,
    pub budget: Option<u64>,
    pub state_limit: Option<usize>,
}

pub(super) type MoveOrder<V> = fn(&V, &V) -> Ordering;

impl<M: Movement> Clone for Plan<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Movement> Copy for Plan<'_, M> {}

impl<'a, M: Movement> Plan<'a, M> {
    #[inline]
    pub fn between(stage: Stage<'a, M>, starts: &'a [M::State], goals: &'a [Pos]) -> Self {
        let Stage { rule, grid, floor } = stage;
        Self {
            rule,
            grid,
            floor,
            starts,
            goals,
            predicate: None,
            order: None,
            max_cost: None,
            budget: None,
            state_limit: None,
        }
    }

    #[inline]
    pub(super) fn case(&self, question: Question) -> Case<'a> {
        Case {
            question,
            kind: self.rule.spec(Private).kind,
            grid: self.floor,
            states_are_cells: matches!(M::State::SHAPE, Shape::Cell(_)),
            starts: self.starts.len(),
            goals: self.goals,
            span: self
                .starts
                .first()
                .zip(self.goals.first())
                .map_or(0, |(start, &goal)| start.pos().manhattan(goal)),
            has_goal_test: self.predicate.is_some(),
            is_alphabetical: self.order.is_some(),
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

    /// `max_cost`, as the engine measures it.
    #[inline]
    pub(super) fn ceiling<K: Scale<M::Cost>>(&self) -> Attempt<K> {
        K::ceiling(self.max_cost)
    }

    pub fn most_states(&self) -> usize {
        let per_cell = self.rule.spec(Private).kind.states_per_cell().min(MOST_STATES_PER_CELL);
        let default = DEFAULT_STATES.max(self.grid.cells().saturating_mul(per_cell));
        self.state_limit.unwrap_or(default).min(MAX_STATES)
    }

    /// The work that a back end may do if it does not count its states: few enough expansions to
    /// keep within both limits. The reference, which does count, takes over from there.
    #[inline]
    pub(super) fn allowance(&self) -> Attempt<u64> {
        let spec = self.rule.spec(Private);
        let per_cell = spec.kind.states_per_cell();
        // One expansion covers every length of run, so where those are many it counts as several.
        let work_of_one = per_cell.div_ceil(RUNS_PER_UNIT_OF_WORK) as u64;
        let budget = self.budget.map_or(u64::MAX, |budget| budget / work_of_one);
        let can_be_reached = |&limit: &usize| limit < self.grid.cells().saturating_mul(per_cell);
        let Some(limit) = self.state_limit.filter(can_be_reached) else { return Ok(budget) };
        let room = limit.checked_sub(self.starts.len()).ok_or(Abort::Declined)?;
        let most_moves = spec.steps.len().max(per_cell);
        Ok(budget.min((room / most_moves) as u64))
    }
}

/// The starts and goals that a [`Plan`] borrows.
#[derive(Clone, Debug)]
pub(crate) struct Ends<S> {
    starts: Vec<S>,
    goals: Vec<Pos>,
}

impl<S: State> Ends<S> {
    pub fn resolve<M: Movement<State = S>>(
        stage: Stage<M>,
        query: &QueryOf<M>,
        call: Call,
    ) -> Result<Self> {
        let grid = stage.floor;
        check_options(query, call)?;
        let starts = match &query.starts {
            Starts::Given(starts) if starts.is_empty() => {
                return Err(Error::new(ErrorKind::MissingStart, "the list of starts is empty"));
            }
            Starts::Given(starts) => memory::copied(starts)?,
            Starts::Marked(state) => vec![state(stage.grid.required_start()?)],
            Starts::Anywhere(state) => {
                memory::collect(grid.positions().filter(|&pos| grid.is_open(pos)).map(state))?
            }
        };
        for start in &starts {
            stage.standable("start", start.pos())?;
        }
        Ok(Self { starts, goals: goal_cells(stage, query, call)? })
    }

    /// The goals alone, for a search that spreads from them.
    pub(super) fn without_starts<M: Movement<State = S>>(
        stage: Stage<M>,
        query: &QueryOf<M>,
        call: Call,
    ) -> Result<Self> {
        check_options(query, call)?;
        Ok(Self { starts: Vec::new(), goals: goal_cells(stage, query, call)? })
    }

    pub fn plan<'a, M: Movement<State = S>>(
        &'a self,
        stage: Stage<'a, M>,
        query: &'a QueryOf<M>,
    ) -> Plan<'a, M> {
        let Query { order, max_cost, budget, state_limit, .. } = *query;
        let predicate = query.predicate.as_deref();
        let ends = Plan::between(stage, &self.starts, &self.goals);
        Plan { predicate, order, max_cost, budget, state_limit, ..ends }
    }
}

/// Sorted.
fn goal_cells<M: Movement>(stage: Stage<M>, query: &QueryOf<M>, call: Call) -> Result<Vec<Pos>> {
    let grid = stage.grid;
    let mut goals = match &query.goals {
        Some(goals) if goals.is_empty() && query.predicate.is_none() => {
            return Err(Error::new(ErrorKind::MissingGoal, "the list of goals is empty"));
        }
        Some(goals) => memory::copied(goals)?,
        None if query.predicate.is_some() || call == Call::CostField => Vec::new(),
        None => memory::collect(grid.required_goals()?)?,
    };
    for &goal in &goals {
        if query.nearest { grid.inside("goal", goal) } else { stage.standable("goal", goal) }?;
    }
    goals.sort_unstable();
    goals.dedup();
    Ok(goals)
}

fn check_options<S, V, C>(query: &Query<S, V, C>, call: Call) -> Result<()> {
    let has_goals = query.goals.is_some() || query.predicate.is_some();
    let is_field = matches!(call, Call::CostField | Call::FlowField);
    let fault = if query.nearest && call != Call::Solve {
        "`nearest` applies only to `solve`"
    } else if query.nearest && query.predicate.is_some() {
        "`nearest` measures the distance to goal cells, so it cannot go with `goal_where`"
    } else if has_goals && call == Call::CostField {
        "a cost field spreads from the starts and takes no goals; a flow field leads to goals"
    } else if query.order.is_some() && is_field {
        "`alphabetical` does not apply to a field"
    } else if query.max_cost.is_some() && call == Call::Analysis {
        "`max_cost` does not apply to an audit or a branch analysis"
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::InvalidOption, fault))
}
