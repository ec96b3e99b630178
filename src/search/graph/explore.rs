//! Finding every state that play can reach, breadth first, and every move between them.

use std::hint::select_unpredictable;

use super::moves::{Column, Id, Moves};
use super::states::{NO_ID, States};
use crate::grid::Pos;
use crate::memory::{self, TryGrow};
use crate::rules::spec::{Kind, Private};
use crate::rules::{Minimize, Movement, State};
use crate::search::meter::Meter;
use crate::search::plan::Plan;
use crate::search::task::Task;
use crate::space::scratch::{Pile, Table};
use crate::space::{
    Attempt, BuiltIn, Floor, Link, Metric, PosTest, Rolls, Scale, Space, StateTable, try_moves,
};

pub(super) struct Explored<S, V, C> {
    pub states: States<S>,
    pub moves: Moves,
    pub vias: Column<V>,
    pub costs: Column<C>,
}

pub(super) type ExploredBy<M> =
    Explored<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;

/// Says which states to go on from, where not from all.
pub(super) type Within<'a, S> = Option<&'a dyn Fn(&S) -> bool>;

/// By the rule's own `moves`.
pub(super) fn any_rule<M: Movement>(
    plan: &Plan<M>,
    within: Within<M::State>,
) -> Attempt<ExploredBy<M>> {
    let mut table = StateTable::new(plan.grid, plan.most_states());
    for start in plan.starts {
        table.intern(start.clone())?;
    }
    let starts = table.ids().end;
    let mut moves =
        Moves { first: vec![0], targets: Vec::new(), ways: Vec::new(), starts, goals: Vec::new() };
    let mut vias = Vec::new();
    let mut costs = Vec::new();
    let mut offered = Vec::new();
    let mut meter = Meter::new(plan.budget.unwrap_or(u64::MAX), None);
    while let Some(state) = table.states().get(moves.first.len() - 1).cloned() {
        let id = moves.ids().end;
        if plan.is_goal(&state) {
            moves.goals.try_push(id)?;
        } else if within.is_none_or(|within| within(&state)) {
            meter.spend(1)?;
            try_moves(plan.rule, plan.grid, &state, |via, to, cost| match table.intern(to)? {
                to if to == id => Ok(()),
                to => offered.try_push((via, to, cost)),
            })?;
            if let Some(order) = plan.order {
                offered.sort_by(|a, b| order(&a.0, &b.0));
            }
            for (via, to, cost) in offered.drain(..) {
                vias.try_push(via)?;
                moves.targets.try_push(to)?;
                costs.try_push(cost)?;
            }
        }
        moves.first.try_push(moves.targets.len())?;
    }
    let states = States::Interned(table);
    Ok(Explored { states, moves, vias: Column::ByEdge(vias), costs: Column::ByEdge(costs) })
}

/// On the space of a built-in rule whose states are cells.
pub(super) fn built_in<M: Movement>(
    plan: &Plan<M>,
    within: Within<M::State>,
) -> Attempt<ExploredBy<M>> {
    let alias = M::State::SHAPE.cell();
    let within = within.map(|within| move |pos| within(&(alias.to_state)(pos)));
    let within = within.as_ref().map(|within| within as PosTest);
    let Cells { list, ids, moves, costs } = Task::with(plan, false, |task| cells(task, within))?;

    let typed = |units: Vec<u64>| memory::collect(units.into_iter().map(Scale::cost));
    Ok(Explored {
        states: States::Cells {
            list: (alias.to_states)(list),
            cells: Floor::new(plan.grid).cells,
            ids,
        },
        moves,
        vias: Column::ByWay(memory::copied(plan.rule.spec(Private).steps)?),
        costs: match costs {
            Column::ByWay(units) => Column::ByWay(typed(units)?),
            Column::ByEdge(units) => Column::ByEdge(typed(units)?),
        },
    })
}

struct Cells {
    list: Vec<Pos>,
    ids: Table<Id>,
    moves: Moves,
    costs: Column<u64>,
}

fn cells(task: &Task, within: Option<PosTest>) -> Attempt<Cells> {
    let floor = Floor::new(task.grid);
    let mut rolls = Rolls::default();
    let mut space = BuiltIn::new(task.kind, floor, &[], &mut rolls)?;
    let aim = task.aim_by(Metric::Free);
    let costs_vary = matches!(task.kind, Kind::Roll(Minimize::Cells) | Kind::Weighted(_));

    let mut ids = Table::default();
    ids.reset(space.node_limit(), NO_ID, task.starts.len())?;
    let mut nodes = Pile::default();
    for &start in task.starts {
        let node = floor.cells.node(start);
        let id = ids.entry(node)?;
        if *id == NO_ID {
            *id = nodes.len() as Id;
            nodes.push(node)?;
        }
    }
    let starts = nodes.len() as Id;

    let mut first = vec![0];
    let mut goals = Vec::new();
    let mut targets = Pile::default();
    let mut ways = Pile::default();
    let mut edge_costs = Pile::default();
    let mut way_costs = [0; 1 << u8::BITS];
    let mut meter = Meter::new(task.allowance, None);
    while let Some(&node) = nodes.get(first.len() - 1) {
        let pos = floor.cells.pos(node);
        if aim.is_goal(pos) {
            goals.try_push((first.len() - 1) as Id)?;
        } else if within.is_none_or(|within| within(pos)) {
            meter.spend(1)?;
            space.moves(
                node,
                #[inline(always)]
                |Link { is_legal, way, to, cost }| {
                    let id = ids.entry(to)?;
                    let is_new = is_legal & (*id == NO_ID);
                    *id = select_unpredictable(is_new, nodes.len() as Id, *id);
                    targets.push_if(is_legal, *id)?;
                    nodes.push_if(is_new, to)?;
                    ways.push_if(is_legal, way)?;
                    if costs_vary {
                        edge_costs.push_if(is_legal, cost)?;
                    } else {
                        way_costs[usize::from(way)] = cost;
                    }
                    Ok(())
                },
            )?;
        }
        first.try_push(targets.len())?;
    }

    // Every way is offered from every cell, legal or not, and none is free.
    let way_costs = way_costs.into_iter().take_while(|&cost| cost > 0);
    Ok(Cells {
        list: memory::collect(nodes.iter().map(|&node| floor.cells.pos(node)))?,
        ids,
        moves: Moves { first, targets: targets.into_vec(), ways: ways.into_vec(), starts, goals },
        costs: if costs_vary {
            Column::ByEdge(edge_costs.into_vec())
        } else {
            Column::ByWay(way_costs.collect())
        },
    })
}
