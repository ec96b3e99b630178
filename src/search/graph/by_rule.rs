//! Exploring by any rule's own `moves`, breadth first.

use super::backward::ToGoal;
use super::moves::{Column, List, Moves};
use super::states::States;
use super::whole::Graph;
use crate::memory::TryGrow;
use crate::rules::{Cost, DynRule, State};
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::switch;
use crate::space::{Attempt, StateTable, try_moves};

/// Says which states to go on from, where not from all.
pub(crate) type Within<'a, S> = Option<&'a dyn Fn(&S) -> bool>;

pub(super) fn explore<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    within: Within<S>,
    meter: &mut Meter,
) -> Attempt<Graph<S, V, C>> {
    switch::running("OnStates");
    let mut table = StateTable::new(request.grid, request.most_states())?;
    for start in request.starts {
        table.intern(start.clone())?;
    }
    let starts = table.ids().end;

    let mut list = List { first: vec![0], targets: Vec::new(), ways: Vec::new() };
    let mut goals = Vec::new();
    let mut vias = Vec::new();
    let mut costs = Vec::new();
    let mut offered = Vec::new();
    meter.count_nodes_below(None)?;
    // States are numbered as they are met, so the table is also the queue.
    while let Some(state) = table.states().get(list.ids().len()).cloned() {
        let id = list.ids().end;
        if request.is_goal(rule, &state) {
            goals.try_push(id)?;
        } else if within.is_none_or(|within| within(&state)) {
            meter.look_at(id)?;
            try_moves(&rule, request.grid, &state, |via, to, cost| {
                let to = table.intern(to)?;
                // A move to the same state is no move.
                if to == id { Ok(()) } else { offered.try_push((via, to, cost)) }
            })?;
            if let Some(order) = request.order {
                offered.sort_by(|a, b| order(&a.0, &b.0));
            }
            for (via, to, cost) in offered.drain(..) {
                vias.try_push(via)?;
                list.targets.try_push(to)?;
                costs.try_push(cost)?;
            }
        }
        list.first.try_push(list.targets.len())?;
    }

    let costs = Column::ByEdge(costs);
    Ok(Graph {
        to_goal: ToGoal::measure(&list, &costs, &goals, request.max_cost)?,
        states: States::Interned(table),
        moves: Moves::Listed(list),
        vias: Column::ByEdge(vias),
        costs,
        starts,
        start_costs: Vec::new(),
        goals,
        is_complete: within.is_none(),
    })
}
