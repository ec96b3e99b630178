//! Hints by searches, for a level with too many states to audit.

use super::Hint;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Grid;
use crate::rules::{Cost, DynRule, Movement, Refusal, State};
use crate::search::{Call, Purpose, Query, QueryOf, Request, RequestMemory, Workspace};

/// As [`Audit::hint`](super::Audit::hint), for the state that these moves lead to from the query's
/// first start.
pub(crate) fn hint_after<M: Movement<Move: PartialEq>>(
    rule: &M,
    grid: &Grid,
    query: &QueryOf<M>,
    moves: &[M::Move],
) -> Result<Hint<M::Move>> {
    hint(DynRule::new(rule), grid, query, moves)
}

fn hint<S: State, V: Clone + PartialEq, C: Cost>(
    rule: DynRule<S, V, C>,
    grid: &Grid,
    query: &Query<S, V, C>,
    moves: &[V],
) -> Result<Hint<V>> {
    let memory = &mut RequestMemory::default();
    let request = Request::check(rule, grid, query, Purpose::Audit, memory)?;
    let offers = |from: &S| {
        let mut offers = Vec::new();
        if !request.is_goal(rule, from) {
            rule.moves(grid, from, |via, to, cost| {
                offers.extend((to != *from).then_some((via, to, cost)))
            });
        }
        offers
    };

    let mut here = request.starts[0].clone();
    for (index, via) in moves.iter().enumerate() {
        let Some((_, to, _)) = offers(&here).into_iter().find(|(offered, ..)| offered == via)
        else {
            let reason = match rule.explanation(grid, &here, via) {
                _ if request.is_goal(rule, &here) => Refusal::AfterGoal.to_string(),
                words => words.unwrap_or_else(|| rule.refusal(grid, &here, via).to_string()),
            };
            let cause = format!("move {} is illegal: {reason}", index + 1);
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        };
        here = to;
    }
    if request.is_goal(rule, &here) {
        return Ok(Hint::Arrived);
    }

    let workspace = &mut Workspace::default();
    let mut least_cost = |from: &S, max_cost| {
        let request = Request { max_cost, ..request.setting_off_from(std::slice::from_ref(from)) };
        workspace.ask(rule, &request, Call::distance)
    };
    let Some(least) = least_cost(&here, None)? else { return Ok(Hint::Stuck) };
    let mut best = Vec::new();
    for (via, to, cost) in offers(&here).into_iter().filter(|&(_, _, cost)| cost <= least) {
        best.extend(least_cost(&to, Some(least.excess_over(cost)))?.map(|_| via));
    }
    Ok(Hint::Moves(best))
}
