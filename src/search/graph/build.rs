//! The two graphs that can be asked for.

use super::by_rule::{self, Within};
use super::on_cells;
use super::whole::Graph;
use crate::memory;
use crate::rules::{Cost, State};
use crate::search::best_first::Circles;
use crate::search::call::Call;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::switch::prefers;
use crate::space::{Attempt, BuiltIn};

/// As for a route.
#[derive(Clone, Copy, Debug)]
enum Backend {
    OnCells,
    OnStates,
}

impl<S: State, V: Clone, C: Cost> Call<'_, S, V, C> {
    /// Enough to hold every optimal route and the moves off it, even if the states never end.
    pub fn graph_around_optimal(&mut self, request: &Request<S, V, C>) -> Attempt<Graph<S, V, C>> {
        let optimal = self.optimal(request, Circles::Keep)?;
        let cost_of = |(start, cost): (&S, C)| cost.checked_add(optimal.get(start)?);
        let max_cost = request.costed_starts().filter_map(cost_of).min();
        // That search kept within the limits, and this goes only one move further.
        self.meter = Meter::unlimited();
        let request = Request { state_limit: Some(usize::MAX), max_cost, ..*request };
        self.graph(&request, Some(&|state| optimal.get(state).is_some()))
    }

    /// Everything that play can reach, going on only from the states `within`.
    pub fn graph(
        &mut self,
        request: &Request<S, V, C>,
        within: Within<S>,
    ) -> Attempt<Graph<S, V, C>> {
        let is_on_cells = BuiltIn::is_on_cells(request.kind)
            && self.offers_moves_in_order(request)
            && prefers(Backend::OnCells, || true);
        // What a start costs changes no move, and no cost to a goal.
        let free = &request.setting_off_from(request.starts);
        let ask = |Call { rule, meter, .. }: &mut Self, backend| match backend {
            Backend::OnCells => on_cells::explore(*rule, free, within, meter),
            Backend::OnStates => by_rule::explore(*rule, free, within, meter),
        };
        let outcome = ask(self, if is_on_cells { Backend::OnCells } else { Backend::OnStates });
        let mut graph = self.or_wide(outcome, |call| ask(call, Backend::OnStates))?;

        if !request.start_costs.is_empty() {
            let mut least = memory::filled(None, graph.starts().len())?;
            for (start, &cost) in request.starts.iter().zip(request.start_costs) {
                let known = &mut least[graph.states.find(start).expect("it is a start") as usize];
                *known = Some(known.map_or(cost, |known| cost.min(known)));
            }
            graph.start_costs = memory::collect(least.into_iter().flatten())?;
        }
        Ok(graph)
    }
}
