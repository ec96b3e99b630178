//! One call of the library: its rule, its working memory and its meter.

use super::kernels::Kernels;
use super::meter::Meter;
use super::on_cells::CellSearch;
use super::on_states::{StateSearch, WideSearch};
use super::request::Request;
use super::switch;
use super::trail::Trail;
use super::walled_in::WalledIn;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::spec::Kind;
use crate::rules::{Cost, DynRule, State, wrapped};
use crate::space::scratch::Lazy;
use crate::space::{Abort, Attempt, Numbering, cost_overflow};

/// The files of `questions` give it its methods.
pub(crate) struct Call<'a, S, V, C: Cost> {
    pub(super) rule: DynRule<'a, S, V, C>,
    pub(super) workspace: &'a mut Workspace<S, C>,
    pub(super) meter: Meter<'static>,
}

/// The working memory of every back end. Each resets its own before use.
#[derive(Clone)]
pub(crate) struct Workspace<S, C: Cost> {
    pub(super) kernels: Kernels,
    pub(super) on_cells: Lazy<CellSearch>,
    pub(super) on_states: Lazy<StateSearch<S>>,
    pub(super) wide: Lazy<WideSearch<S, C>>,
    pub(super) trail: Trail,
    pub(super) walled_in: WalledIn,
}

impl<S, C: Cost> Default for Workspace<S, C> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            kernels: Kernels::default(),
            on_cells: Lazy::default(),
            on_states: Lazy::default(),
            wide: Lazy::default(),
            trail: Trail::default(),
            walled_in: WalledIn::default(),
        }
    }
}

impl<S: State, C: Cost> Workspace<S, C> {
    /// Puts a `question` about the request, within its limits. `None` if there is no route.
    #[inline]
    pub fn ask<'a, V: Clone, T>(
        &'a mut self,
        rule: DynRule<'a, S, V, C>,
        request: &Request<S, V, C>,
        question: impl FnOnce(&mut Call<'a, S, V, C>, &Request<S, V, C>) -> Attempt<T>,
    ) -> Result<Option<T>> {
        let is_built_in = !matches!(request.kind, Kind::Custom);
        let states = || request.grid.cells().saturating_mul(request.kind.states_per_cell());
        let state_limit = request.state_limit.filter(|&limit| is_built_in && limit < states());
        let call =
            &mut Call { rule, workspace: self, meter: Meter::new(request.budget, state_limit) };
        let outcome = if is_built_in {
            call.meter.count_nodes_below(Some(Numbering::of(request.floor).node_limit()))?;
            question(call, request)
        } else {
            wrapped::watching(|| question(call, request))?
        };
        outcome.map(Some).or_else(|abort| verdict(abort, request.budget).map(|()| None))
    }

    /// The same for a question about everything in reach, which has no goal to miss.
    pub fn ask_of_all<'a, V: Clone, T>(
        &'a mut self,
        rule: DynRule<'a, S, V, C>,
        request: &Request<S, V, C>,
        question: impl FnOnce(&mut Call<'a, S, V, C>, &Request<S, V, C>) -> Attempt<T>,
    ) -> Result<T> {
        Ok(self.ask(rule, request, question)?.expect("it has no goal to miss"))
    }
}

impl<S, V, C: Cost> Call<'_, S, V, C> {
    /// The outcome of a search in units, or after an overflow that of the `wide` one.
    #[inline]
    pub(super) fn or_wide<T>(
        &mut self,
        outcome: Attempt<T>,
        wide: impl FnOnce(&mut Self) -> Attempt<T>,
    ) -> Attempt<T> {
        if !matches!(outcome, Err(Abort::Overflow)) {
            return outcome;
        }
        switch::giving_way();
        wide(self)
    }
}

/// What the caller is told of a search that has ended without an answer.
pub(super) fn verdict(abort: Abort, budget: Option<u64>) -> Result<()> {
    match abort {
        Abort::NoRoute => Ok(()),
        Abort::Failed(error) => Err(error),
        Abort::Overflow => Err(cost_overflow()),
        Abort::OutOfBudget => {
            let budget = budget.unwrap_or(u64::MAX);
            let cause =
                format!("the budget of {budget} states ran out before the answer was known");
            Err(Error::new(ErrorKind::BudgetExhausted, cause))
        }
        Abort::LostBet => unreachable!("a question's last back end makes no bet"),
    }
}
