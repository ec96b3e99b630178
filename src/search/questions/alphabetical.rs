//! The first optimal route in the order of its moves.

use super::partial;
use crate::error::Result;
use crate::memory::TryGrow;
use crate::rules::{Cost, DynRule, State};
use crate::search::best_first::Circles;
use crate::search::call::Call;
use crate::search::field::Field;
use crate::search::request::{MoveOrder, Request};
use crate::search::route::{Route, impure_rule};
use crate::space::{Abort, Attempt, Node, try_moves};

/// A state that the least moves so far can lead to.
struct Prefix<S, V, C> {
    state: S,
    node: Node,
    to_goal: C,
    /// The index of the state before, the move and its cost. `None` for a start.
    by: Option<(usize, V, C)>,
}

impl<S: State, V: Clone, C: Cost> Call<'_, S, V, C> {
    pub(super) fn first_route(
        &mut self,
        request: &Request<S, V, C>,
        order: MoveOrder<V>,
    ) -> Attempt<Route<S, V, C>> {
        // Round a free circle there may be no first word.
        match self.optimal(request, Circles::Refuse) {
            Err(Abort::OutOfBudget) if request.partial => {
                // The meter lets this go only where the search has already been.
                let any_route = self.route(request)?;
                partial::route_along(self.rule, request, any_route.stops())
            }
            to_goal => Ok(first_word(self.rule, request, &to_goal?, order)?),
        }
    }
}

/// Several starts, or one move emitted twice, can spell the same word, so this follows every state
/// that the least word so far reaches. `to_goal` is exact on the optimal routes, which never
/// circle.
fn first_word<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    to_goal: &Field<S, C>,
    order: MoveOrder<V>,
) -> Result<Route<S, V, C>> {
    let total = |(start, cost): (_, C)| cost.checked_add(to_goal.get(start)?);
    let least = request.costed_starts().filter_map(total).min();
    let mut reached = Vec::new();
    for (start, _) in request.costed_starts().filter(|&start| total(start) == least) {
        if let Some((node, to_goal)) = to_goal.find(start) {
            reached.try_push(Prefix { state: start.clone(), node, to_goal, by: None })?;
        }
    }

    // The states that the word so far leads to, as indices into `reached`.
    let mut layer = 0..reached.len();
    let mut next = Vec::<Prefix<S, V, C>>::new();
    let end = loop {
        if let Some(end) = layer.clone().find(|&index| request.is_goal(rule, &reached[index].state))
        {
            break end;
        }
        // Keep the optimal moves that come first.
        for (index, here) in layer.clone().zip(&reached[layer.clone()]) {
            try_moves(&rule, request.grid, &here.state, |via, state, cost| {
                let least = next.first().and_then(|first| first.by.as_ref());
                let rank = least.map(|(_, least, _)| order(&via, least));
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
                next.try_push(Prefix { state, node, to_goal: rest, by: Some((index, via, cost)) })
            })?;
        }
        if next.is_empty() {
            let here = reached.get(layer.start).map_or(&request.starts[0], |here| &here.state);
            return Err(impure_rule(here.pos()));
        }
        // Two states may lead on to the same one, and one way there is enough.
        next.sort_unstable_by_key(|next| next.node);
        next.dedup_by_key(|next| next.node);
        layer = reached.len()..reached.len() + next.len();
        next.drain(..).try_for_each(|next| reached.try_push(next))?;
    };

    // Follow the moves back, and play them forwards.
    let mut chain = Vec::new();
    let mut first = &reached[end];
    while let Some((before, via, cost)) = &first.by {
        chain.try_push((via, &first.state, *cost))?;
        first = &reached[*before];
    }
    let mut route = Route::starting_at(first.state.clone(), request.start_cost(&first.state));
    for (via, state, cost) in chain.into_iter().rev() {
        route.extend(&rule, request.grid, via.clone(), state.clone(), cost)?;
    }
    Ok(route)
}
