//! The first optimal route in the order of its moves.

use super::field::Field;
use super::plan::{MoveOrder, Plan};
use super::route::{Route, RouteOf, impure_rule};
use crate::error::Result;
use crate::memory::TryGrow;
use crate::rules::{Cost, Movement, State};
use crate::space::{Node, try_moves};

/// A state that the least moves so far can lead to, and how.
struct Reached<M: Movement> {
    state: M::State,
    node: Node,
    to_goal: M::Cost,
    /// `None` for a start.
    by: Option<Taken<M>>,
}

struct Taken<M: Movement> {
    /// The index of the state before.
    from: usize,
    via: M::Move,
    cost: M::Cost,
}

/// Several starts, or one move emitted twice, can spell the same word, so this follows every state
/// that the least word so far reaches. `to_goal` is exact on the optimal routes, which never
/// circle.
pub(super) fn first_route<M: Movement>(
    plan: &Plan<M>,
    to_goal: &Field<M::State, M::Cost>,
    order: MoveOrder<M::Move>,
) -> Result<RouteOf<M>> {
    let total = |(start, cost): (_, M::Cost)| cost.checked_add(to_goal.get(start)?);
    let least = plan.costed_starts().filter_map(total).min();
    let mut reached = Vec::new();
    for (start, _) in plan.costed_starts().filter(|&start| total(start) == least) {
        if let Some((node, cost)) = to_goal.find(start) {
            reached.try_push(Reached::<M> {
                state: start.clone(),
                node,
                to_goal: cost,
                by: None,
            })?;
        }
    }

    // The states that the word so far leads to, as indices into `reached`.
    let mut layer = 0..reached.len();
    let mut next = Vec::new();
    let end = loop {
        if let Some(end) = layer.clone().find(|&index| plan.is_goal(&reached[index].state)) {
            break end;
        }
        for index in layer.clone() {
            add_least_moves(plan, to_goal, order, (index, &reached[index]), &mut next)?;
        }
        if next.is_empty() {
            let here = reached.get(layer.start).map_or(&plan.starts[0], |here| &here.state);
            return Err(impure_rule(here.pos()));
        }
        // Two states may lead on to the same one, and one way there is enough.
        next.sort_unstable_by_key(|next| next.node);
        next.dedup_by_key(|next| next.node);
        layer = reached.len()..reached.len() + next.len();
        next.drain(..).try_for_each(|next| reached.try_push(next))?;
    };

    route_to(plan, &reached, end)
}

/// Follows the moves back from `reached[end]`, and plays them forwards.
fn route_to<M: Movement>(plan: &Plan<M>, reached: &[Reached<M>], end: usize) -> Result<RouteOf<M>> {
    let mut chain = vec![end];
    let mut first = end;
    while let Some(taken) = &reached[first].by {
        first = taken.from;
        chain.try_push(first)?;
    }
    let mut route = Route::starting_at(reached[first].state.clone());
    for Reached { state, by, .. } in chain.iter().rev().map(|&index| &reached[index]) {
        if let Some(Taken { via, cost, .. }) = by {
            route.extend(plan.rule, plan.grid, via.clone(), state.clone(), *cost)?;
        }
    }
    let start_cost = plan.start_cost(&route.stops()[0]);
    route.costing_more(start_cost)
}

/// Keeps in `next` the optimal moves that come first, among those there and those from `here`.
fn add_least_moves<M: Movement>(
    plan: &Plan<M>,
    to_goal: &Field<M::State, M::Cost>,
    order: MoveOrder<M::Move>,
    (from, here): (usize, &Reached<M>),
    next: &mut Vec<Reached<M>>,
) -> Result<()> {
    try_moves(plan.rule, plan.grid, &here.state, |via, state, cost| {
        let least = next.first().and_then(|first| first.by.as_ref());
        let rank = least.map(|least| order(&via, &least.via));
        if rank.is_some_and(|rank| rank.is_gt()) {
            return Ok(());
        }
        let Some((node, rest)) = to_goal.find(&state) else { return Ok(()) };
        if node == here.node || rest.checked_add(cost) != Some(here.to_goal) {
            return Ok(());
        }
        if rank.is_some_and(|rank| rank.is_lt()) {
            next.clear();
        }
        next.try_push(Reached { state, node, to_goal: rest, by: Some(Taken { from, via, cost }) })
    })
}
