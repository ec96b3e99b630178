//! Each question, put to the chosen back ends in turn, and its answer in the rule's own types.

use super::built_in::{Scratch, Solution};
use super::choose::{Backend, Question};
use super::engine::{Circles, Heap, Ring};
use super::field::Field;
use super::flood::Flood;
use super::general::General;
use super::kernels::{Patches, pieces, tour};
use super::plan::Plan;
use super::route::{Route, RouteOf};
use super::task::Task;
use super::trail::Wants;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Pos;
use crate::rules::{Cost, Movement, State};
use crate::space::scratch::Lazy;
use crate::space::{Abort, Attempt, Checked};

/// The working memory of every back end.
#[derive(Clone)]
pub(crate) struct Workspace<S, C: Cost> {
    built_in: Scratch,
    patches: Lazy<Patches>,
    interned: Lazy<General<S, u64, Ring>>,
    reference: Lazy<Reference<S, C>>,
}

type Reference<S, C> = General<S, Checked<C>, Heap<Checked<C>>>;

impl<S: State, C: Cost> Workspace<S, C> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            built_in: Scratch::default(),
            patches: Lazy::default(),
            interned: Lazy::default(),
            reference: Lazy::default(),
        }
    }

    #[inline]
    pub fn distance<M>(&mut self, plan: &Plan<M>) -> Result<Option<C>>
    where
        M: Movement<State = S, Cost = C>,
    {
        let cost = plan.case(Question::Route).answer(|backend| match backend {
            Backend::Pieces => pieces::route(plan).map(|route| route.cost()),
            Backend::Tour => tour::route(plan).map(|route| route.cost()),
            Backend::Scout => self.interned.get().distance(&Patches::scouting(plan)),
            Backend::Patches => self.patches.get().distance(plan),
            Backend::Interned => self.interned.get().distance(plan),
            Backend::Reference => self.reference.get().distance(plan),
            _ => Task::with(plan, Wants::Cost, |task| self.built_in.distance(backend, task))
                .map(|units| plan.unit().cost(units)),
        });
        settle(cost, plan.budget)
    }

    pub(super) fn route<M>(&mut self, plan: &Plan<M>) -> Result<Option<RouteOf<M>>>
    where
        M: Movement<State = S, Cost = C>,
    {
        let route = plan.case(Question::Route).answer(|backend| match backend {
            Backend::Pieces => pieces::route(plan),
            Backend::Tour => tour::route(plan),
            Backend::Scout => self.interned.get().route(&Patches::scouting(plan)),
            Backend::Patches => self.patches.get().route(plan),
            Backend::Interned => self.interned.get().route(plan),
            Backend::Reference => match self.reference.get().route(plan) {
                Err(Abort::Declined) if plan.takes_partial_route => {
                    self.reference.get().route_so_far(plan)
                }
                route => route,
            },
            _ => typed(
                plan,
                Task::with(plan, Wants::Route, |task| self.built_in.route(backend, task))?,
            ),
        });
        settle(route, plan.budget)
    }

    /// A route to a goal, or else to one of the nearest cells, which then come with it.
    pub(super) fn nearest<M>(&mut self, plan: &Plan<M>) -> Result<Option<(RouteOf<M>, Vec<Pos>)>>
    where
        M: Movement<State = S, Cost = C>,
    {
        let nearest = plan.case(Question::Nearest).answer(|backend| match backend {
            Backend::Interned => self.interned.get().nearest(plan),
            Backend::Reference => match self.reference.get().nearest(plan) {
                Err(Abort::Declined) if plan.takes_partial_route => {
                    Ok((self.reference.get().route_so_far(plan)?, Vec::new()))
                }
                nearest => nearest,
            },
            _ => {
                let (solution, cells) =
                    Task::with(plan, Wants::Route, |task| self.built_in.nearest(task))?;
                Ok((typed(plan, solution)?, cells))
            }
        });
        settle(nearest, plan.budget)
    }

    /// The costs from the starts.
    pub(super) fn costs<M>(&mut self, plan: &Plan<M>) -> Result<Field<S, C>>
    where
        M: Movement<State = S, Cost = C>,
    {
        let field = plan.case(Question::CostField).answer(|backend| match backend {
            Backend::Interned => self.interned.get().costs(plan),
            Backend::Reference => self.reference.get().costs(plan),
            _ => Task::with(plan, Wants::Cost, |task| self.built_in.costs(task)).map(Field::Cells),
        });
        Ok(settle(field, plan.budget)?.expect("a field has no goal to miss"))
    }

    /// The costs to the goals from every cell, if the rule can be played backwards. The plan's
    /// starts play no part.
    pub(super) fn flood<M>(&mut self, plan: &Plan<M>) -> Result<Option<Flood>>
    where
        M: Movement<State = S, Cost = C>,
    {
        let case = plan.case(Question::Flood);
        match case.answer(|_| Task::with(plan, Wants::Cost, |task| self.built_in.flood(task))) {
            Ok(flood) => Ok(Some(flood)),
            Err(Abort::Failed(error)) => Err(error),
            Err(_) => Ok(None),
        }
    }

    /// The costs to the goals: exact on every optimal route, and elsewhere too high or missing.
    pub(super) fn optimal<M>(
        &mut self,
        plan: &Plan<M>,
        circles: Circles,
    ) -> Result<Option<Field<S, C>>>
    where
        M: Movement<State = S, Cost = C>,
    {
        let field = plan.case(Question::Optimal).answer(|backend| match backend {
            Backend::Interned => self.interned.get().optimal(plan, circles),
            Backend::Reference => self.reference.get().optimal(plan, circles),
            _ => Task::with(plan, Wants::Cost, |task| self.built_in.optimal(task, circles))
                .map(Field::Cells),
        });
        settle(field, plan.budget)
    }
}

fn typed<M: Movement>(plan: &Plan<M>, Solution { cost, path }: Solution) -> Attempt<RouteOf<M>> {
    // A kernel can make many moves for one unit of work, but a limit below their number runs out.
    let moves = path.ways.len();
    let is_over_budget = plan.budget.is_some_and(|budget| moves as u64 > budget);
    if is_over_budget || plan.state_limit.is_some_and(|limit| moves >= limit) {
        return Err(Abort::Declined);
    }
    Ok(Route::along(plan.rule, plan.grid, path, plan.unit().cost(cost))?)
}

/// The last word on a question. The reference declines only when the budget runs out.
#[inline]
pub(super) fn settle<T>(attempt: Attempt<T>, budget: Option<u64>) -> Result<Option<T>> {
    match attempt {
        Ok(answer) => Ok(Some(answer)),
        Err(Abort::NoRoute) => Ok(None),
        Err(Abort::Failed(error)) => Err(error),
        Err(Abort::Declined) => Err(budget_exhausted(budget.unwrap_or(u64::MAX))),
    }
}

#[cold]
fn budget_exhausted(budget: u64) -> Error {
    let cause = format!("the budget of {budget} states ran out before the answer was known");
    Error::new(ErrorKind::BudgetExhausted, cause)
}
