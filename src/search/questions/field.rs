//! A cost for many states at once.

use crate::memory;
use crate::rules::spec::{Kind, Private};
use crate::rules::{Cost, Movement, State};
use crate::search::best_first::Circles;
use crate::search::call::{Call, Workspace};
use crate::search::check::check_state;
use crate::search::cost_field::Costs;
use crate::search::field::Field;
use crate::search::flow_field::Flows;
use crate::search::on_cells::{goal_sources, start_sources};
use crate::search::request::Request;
use crate::search::switch::{self, prefers};
use crate::search::update::{Basis, Spread, repair};
use crate::space::{Abort, Attempt, BuiltIn};

/// A cost field is kept ready for mending if it has reached one cell in so many. A smaller one is
/// made afresh sooner than its grid and its weights are copied.
const CELLS_PER_COST: usize = 16;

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

fn calls_for_another(mended: &Attempt<()>) -> bool {
    matches!(mended, Err(Abort::LostBet | Abort::Overflow))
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

    /// The same, as a result keeps them.
    pub fn kept_costs(&mut self, request: &Request<S, V, C>) -> Attempt<Costs<S, C>> {
        let field = self.costs(request)?;
        let is_large = |len: usize| len >= request.grid.cells() / CELLS_PER_COST;
        let is_kept = matches!(&field, Field::Cells(field) if is_large(field.most_len));
        let basis = |units: &Request| Ok(Box::new(Basis::of(units, start_sources(units)?, true)?));
        let basis = (is_kept && self.may_mend(request)).then(|| request.in_units(basis));
        Ok(Costs::new(request.grid, field, basis.transpose()?)?)
    }

    pub fn update_costs(
        &mut self,
        request: &Request<S, V, C>,
        costs: &mut Costs<S, C>,
    ) -> Attempt<()> {
        if let (Field::Cells(field), Some(basis)) = (&mut costs.by_state, &mut costs.basis)
            && self.may_mend(request)
        {
            let mended = request.in_units(|units| {
                repair(field, basis, units, start_sources(units)?, Spread::FromStarts)
            });
            costs.forget_list()?;
            if !calls_for_another(&mended) {
                return mended;
            }
        }
        *costs = self.kept_costs(request)?;
        Ok(())
    }

    pub fn update_flow(
        &mut self,
        request: &Request<S, V, C>,
        flows: &mut Flows<S, V, C>,
    ) -> Attempt<()> {
        if let Flows::ByCell(flood, _) = flows
            && self.may_mend(request)
        {
            let mended = request.in_units(|units| {
                repair(
                    &mut flood.field,
                    &mut flood.basis,
                    units,
                    goal_sources(units)?,
                    Spread::ToGoals,
                )
            });
            if !calls_for_another(&mended) {
                return mended;
            }
        }
        *flows = self.flow(request)?;
        Ok(())
    }

    /// Only a search from the beginning can tell whether a limit is kept, or which place is nearest.
    fn may_mend(&self, request: &Request<S, V, C>) -> bool {
        BuiltIn::is_on_cells(request.kind) && !self.meter.is_limited() && !request.nearest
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
    pub fn flow(&mut self, request: &Request<S, V, C>) -> Attempt<Flows<S, V, C>> {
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
        let can_flood =
            request.starts_anywhere && BuiltIn::is_on_cells(request.kind) && is_in_order;
        if can_flood && prefers(Backend::OnCells, || true) {
            let search = self.workspace.on_cells.get();
            match request.in_units(|units| search.flood(units, &mut self.meter)) {
                Err(Abort::Overflow) => switch::giving_way(),
                flood => return Ok(Flows::from_flood(flood?, self.rule.spec(Private).steps)),
            }
        }
        let starts = self.listed_starts(request)?;
        let graph = self.graph(&request.setting_off_from(&starts), None)?;
        Ok(Flows::from_graph(graph, request.order.is_some())?)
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
