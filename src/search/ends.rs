//! Checking a query, and looking up its starts and goals.

use super::plan::Plan;
use super::query::{Query, QueryOf, Starts};
use super::stage::Stage;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Pos;
use crate::memory;
use crate::rules::MarkedGoals;
use crate::rules::spec::Shape;
use crate::rules::{Cost, Movement, State};

/// The public call that a query was given to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Call {
    Solve,
    CostField,
    FlowField,
    Analysis,
}

/// The starts and goals that a [`Plan`] borrows.
#[derive(Clone, Debug)]
pub(crate) struct Ends<S, C> {
    starts: Vec<S>,
    start_costs: Vec<C>,
    goals: Vec<Pos>,
    /// As in [`Plan`].
    ends_anywhere: bool,
}

impl<S: State, C: Cost> Ends<S, C> {
    pub fn resolve<M>(stage: Stage<M>, query: &QueryOf<M>, call: Call) -> Result<Self>
    where
        M: Movement<State = S, Cost = C>,
    {
        check_options(query, call)?;
        let mut starts = start_states(stage, query)?;
        let marked = check_starts(stage, &starts, query, call)?;
        let mut start_costs = memory::copied(&query.start_costs)?;
        if let Some(most) = query.max_cost {
            // A start that costs too much is itself out of reach.
            let mut costs = start_costs.iter();
            starts.retain(|_| costs.next().is_none_or(|&cost| cost <= most));
            start_costs.retain(|&cost| cost <= most);
        }
        Ok(Self { starts, start_costs, ..Self::without_starts(stage, query, call, marked)? })
    }

    /// The goals alone, for a search that spreads from them.
    pub(super) fn without_starts<M>(
        stage: Stage<M>,
        query: &QueryOf<M>,
        call: Call,
        marked: MarkedGoals,
    ) -> Result<Self>
    where
        M: Movement<State = S, Cost = C>,
    {
        check_options(query, call)?;
        let goals = goal_cells(stage, query, call, marked)?;
        let has_own_end = marked != MarkedGoals::Required;
        let ends_anywhere =
            has_own_end && goals.is_empty() && query.predicate.is_none() && call != Call::CostField;
        if (has_own_end && query.nearest) || (ends_anywhere && query.partial) {
            let cause = "`nearest` and `partial` measure the distance to goal cells, \
                         but this rule has an end of its own";
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        Ok(Self { starts: Vec::new(), start_costs: Vec::new(), goals, ends_anywhere })
    }

    pub fn plan<'a, M>(&'a self, stage: Stage<'a, M>, query: &'a QueryOf<M>) -> Plan<'a, M>
    where
        M: Movement<State = S, Cost = C>,
    {
        // Where states are cells, the goals that fail the condition have been left out.
        let condition = match S::SHAPE {
            Shape::Cell(_) => None,
            _ => query.condition.as_deref(),
        };
        Plan {
            start_costs: &self.start_costs,
            ends_anywhere: self.ends_anywhere,
            condition: condition.map(|test| test as _),
            predicate: query.predicate.as_deref().map(|test| test as _),
            estimate: query.estimate.as_deref().map(|estimate| estimate as _),
            takes_partial_route: query.partial,
            order: query.order,
            max_cost: query.max_cost,
            budget: query.budget,
            state_limit: query.state_limit,
            ..Plan::between(stage, &self.starts, &self.goals)
        }
    }
}

fn start_states<M: Movement>(stage: Stage<M>, query: &QueryOf<M>) -> Result<Vec<M::State>> {
    let Stage { grid, floor, .. } = stage;
    Ok(match &query.starts {
        Starts::Given(starts) if starts.is_empty() => {
            return Err(Error::new(ErrorKind::MissingStart, "the list of starts is empty"));
        }
        Starts::Given(starts) => memory::copied(starts)?,
        Starts::Marked(state) => vec![state(grid.required_start()?)],
        Starts::Anywhere(state) => {
            memory::collect(floor.positions().filter(|&pos| floor.is_open(pos)).map(state))?
        }
    })
}

/// Also tells what the marked goals mean to the rule.
fn check_starts<M: Movement>(
    stage: Stage<M>,
    starts: &[M::State],
    query: &QueryOf<M>,
    call: Call,
) -> Result<MarkedGoals> {
    // A goal test says when play is done in the rule's place, and a cost field has no end.
    let needs_no_word =
        query.predicate.is_some() || query.condition.is_some() || call == Call::CostField;
    let mut marked = MarkedGoals::Required;
    for start in starts {
        marked = match stage.marked_goals(start, stage.check_state("start", start)?) {
            Err(_) if needs_no_word => MarkedGoals::Required,
            marked => marked?,
        };
    }
    Ok(marked)
}

/// Sorted.
fn goal_cells<M: Movement>(
    stage: Stage<M>,
    query: &QueryOf<M>,
    call: Call,
    marked: MarkedGoals,
) -> Result<Vec<Pos>> {
    let mut goals = match &query.goals {
        Some(goals) if goals.is_empty() && query.predicate.is_none() => {
            return Err(Error::new(ErrorKind::MissingGoal, "the list of goals is empty"));
        }
        Some(goals) => memory::copied(goals)?,
        None if query.predicate.is_some() || call == Call::CostField => Vec::new(),
        None => match marked {
            MarkedGoals::Required => memory::collect(stage.grid.required_goals()?)?,
            MarkedGoals::Optional => memory::collect(stage.grid.goals())?,
            MarkedGoals::Replaced => Vec::new(),
        },
    };
    for &goal in &goals {
        if query.nearest {
            stage.grid.inside("goal", goal)?;
        } else {
            stage.standable("goal", goal)?;
        }
    }
    if let (Some(test), Shape::Cell(alias)) = (&query.condition, M::State::SHAPE) {
        goals.retain(|&goal| test(&(alias.to_state)(goal)));
    }
    goals.sort_unstable();
    goals.dedup();
    Ok(goals)
}

fn check_options<S, V, C>(query: &Query<S, V, C>, call: Call) -> Result<()> {
    let fault = misplaced_option(query, call).or_else(|| clashing_options(query));
    fault.map_or(Ok(()), |fault| Err(Error::new(ErrorKind::InvalidOption, fault)))
}

fn misplaced_option<S, V, C>(query: &Query<S, V, C>, call: Call) -> Option<&'static str> {
    let has_goals = query.goals.is_some() || query.predicate.is_some() || query.condition.is_some();
    let is_field = matches!(call, Call::CostField | Call::FlowField);
    Some(if query.nearest && call != Call::Solve {
        "`nearest` applies only to `solve`"
    } else if query.partial && call != Call::Solve {
        "`partial` applies only to `solve`"
    } else if query.estimate.is_some() && call != Call::Solve {
        "`estimate` applies only to `solve`"
    } else if !query.start_costs.is_empty() && !matches!(call, Call::Solve | Call::CostField) {
        "starts with costs apply only to `solve` and `cost_field`"
    } else if has_goals && call == Call::CostField {
        "a cost field spreads from the starts and takes no goals; a flow field leads to goals"
    } else if query.order.is_some() && is_field {
        "`alphabetical` does not apply to a field"
    } else if query.max_cost.is_some() && call == Call::Analysis {
        "`max_cost` does not apply to an audit or a branch analysis"
    } else {
        return None;
    })
}

fn clashing_options<S, V, C>(query: &Query<S, V, C>) -> Option<&'static str> {
    let has_test = query.predicate.is_some();
    Some(if query.nearest && has_test {
        "`nearest` measures the distance to goal cells, so it cannot go with `goal_where`"
    } else if query.nearest && (query.condition.is_some() || query.estimate.is_some()) {
        "`nearest` may make any cell its goal, so it cannot go with `only_if` or `estimate`"
    } else if query.order.is_some() && query.estimate.is_some() {
        "`alphabetical` has to find every optimal route, so it cannot go with `estimate`"
    } else if query.condition.is_some() && has_test && query.goals.is_none() {
        "`only_if` applies to goal cells, but `goal_where` has replaced the marked ones"
    } else if query.partial && has_test {
        "`partial` measures the distance to goal cells, so it cannot go with `goal_where`"
    } else if query.partial && query.order.is_some() {
        "a partial route is no optimal one, so `partial` cannot go with `alphabetical`"
    } else if query.partial && query.budget.is_none() {
        "`partial` says what to do when the budget runs out, so it needs a `budget`"
    } else {
        return None;
    })
}
