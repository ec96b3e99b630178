//! A cost for many states at once.

use crate::memory;
use crate::rules::spec::{Kind, Private};
use crate::rules::{Cost, Movement, State};
use crate::search::best_first::Circles;
use crate::search::call::{Call, Workspace};
use crate::search::check::check_state;
use crate::search::field::Field;
use crate::search::flow_field::FlowField;
use crate::search::request::Request;
use crate::search::switch::{self, prefers};
use crate::space::{Abort, Attempt, BuiltIn};

/// As for a route.
#[derive(Clone, Copy, Debug)]
enum Backend {
    OnCells,
    OnStates,
    Wide,
}

fn choose(kind: Kind) -> Backend {
    if BuiltIn::is_on_cells(kind) && prefers(Backend::OnCells, || true) {
        Backend::OnCells
    } else if prefers(Backend::OnStates, || true) {
        Backend::OnStates
    } else {
        Backend::Wide
    }
}

impl<S: State, V: Clone, C: Cost> Call<'_, S, V, C> {
    /// The costs from the starts.
    pub fn costs(&mut self, request: &Request<S, V, C>) -> Attempt<Field<S, C>> {
        let run = |Call { rule, workspace, meter }: &mut Self, backend| match backend {
            Backend::OnCells => {
                let search = workspace.on_cells.get();
                request.in_units(|units| search.costs(units, meter)).map(Field::Cells)
            }
            Backend::OnStates => workspace.on_states.get().costs(*rule, request, meter),
            Backend::Wide => workspace.wide.get().costs(*rule, request, meter),
        };
        let outcome = run(self, choose(request.kind));
        self.or_wide(outcome, |call| run(call, Backend::Wide))
    }

    /// The costs to the goals: exact on every optimal route, and elsewhere too high or missing.
    pub(in crate::search) fn optimal(
        &mut self,
        request: &Request<S, V, C>,
        circles: Circles,
    ) -> Attempt<Field<S, C>> {
        if !request.has_end() {
            return Err(Abort::NoRoute);
        }
        // An estimate that is too high would hide some of the routes.
        let request = &Request { estimate: None, ..*request };
        let run = |Call { rule, workspace, meter }: &mut Self, backend| {
            let Workspace { on_cells, on_states, wide, walled_in, .. } = workspace;
            walled_in.beside(request, 1, meter, |meter| match backend {
                Backend::OnCells => request
                    .in_units(|units| on_cells.get().optimal(units, circles, meter))
                    .map(Field::Cells),
                Backend::OnStates => on_states.get().optimal(*rule, request, circles, meter),
                Backend::Wide => wide.get().optimal(*rule, request, circles, meter),
            })
        };
        let outcome = run(self, choose(request.kind));
        self.or_wide(outcome, |call| run(call, Backend::Wide))
    }

    /// The best moves: from one search backwards from the goals if the rule can be played so, and
    /// otherwise from the graph of all moves.
    pub fn flow(&mut self, request: &Request<S, V, C>) -> Attempt<FlowField<S, V, C>> {
        if request.nearest {
            let starts = self.listed_starts(request)?;
            let from_all = Request { max_cost: None, ..request.setting_off_from(&starts) };
            let request = Request { nearest: false, ..*request };
            return match self.distance(&from_all) {
                Err(Abort::NoRoute) => {
                    let nearest = self.nearest_cells(&from_all)?;
                    self.flow(&request.ending_on(&nearest))
                }
                outcome => outcome.and_then(|_| self.flow(&request)),
            };
        }

        // Over weights it keeps whichever best step it finds first.
        let is_in_order = request.order.is_none()
            || request.kind.ground().is_none() && self.offers_moves_in_order(request);
        let can_flood = request.starts_anywhere && request.kind.is_walk() && is_in_order;
        if can_flood && prefers(Backend::OnCells, || true) {
            let search = self.workspace.on_cells.get();
            match request.in_units(|units| search.flood(units, &mut self.meter)) {
                Err(Abort::Overflow) => switch::giving_way(),
                flood => return Ok(FlowField::from_flood(flood?, self.rule.spec(Private).steps)),
            }
        }
        let starts = self.listed_starts(request)?;
        let graph = self.graph(&request.setting_off_from(&starts), None)?;
        Ok(FlowField::from_graph(graph, request.order.is_some())?)
    }

    pub(in crate::search) fn offers_moves_in_order(&self, request: &Request<S, V, C>) -> bool {
        let steps = self.rule.spec(Private).steps;
        request.order.is_none_or(|order| steps.is_sorted_by(|a, b| order(a, b).is_le()))
    }

    fn listed_starts(&self, request: &Request<S, V, C>) -> Attempt<Vec<S>> {
        if !request.starts_anywhere {
            return Ok(memory::copied(request.starts)?);
        }
        // Each start but a goal is counted, so this many are sure to run out.
        let goals_are_listed = request.predicate.is_none() && !request.ends_anywhere;
        let too_many = self.meter.limit().saturating_add(request.goals.len() as u64 + 1);
        let most = if goals_are_listed && !request.nearest { too_many } else { u64::MAX };
        let cells = request.open_cells().zip(0..most).map(|(cell, _)| cell);
        let starts = (S::SHAPE.cell().to_states)(memory::collect(cells)?);
        if matches!(request.kind, Kind::Custom) {
            for start in &starts {
                check_state(self.rule, request, "start", start)?;
            }
        }
        Ok(starts)
    }
}
