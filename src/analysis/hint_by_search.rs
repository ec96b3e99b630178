//! Hints by searches, for a level with too many states to audit.

use super::Hint;
use super::play_out::PlayedOut;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Grid;
use crate::rules::{Cost, DynRule, Movement, State};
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
    let PlayedOut { route, refusal, offers } = PlayedOut::of(rule, &request, moves)?;
    if let Some(reason) = refusal {
        let cause = format!("move {} is illegal: {reason}", route.moves().len() + 1);
        return Err(Error::new(ErrorKind::InvalidOption, cause));
    }
    if route.reaches_goal() {
        return Ok(Hint::Arrived);
    }

    let workspace = &mut Workspace::default();
    let mut least_cost = |from: &S, max_cost| {
        let request = Request { max_cost, ..request.setting_off_from(std::slice::from_ref(from)) };
        workspace.ask(rule, &request, Call::distance)
    };
    let Some(least) = least_cost(route.end(), None)? else { return Ok(Hint::Stuck) };
    let mut best = Vec::new();
    for (via, to, cost) in offers.into_iter().filter(|&(_, _, cost)| cost <= least) {
        best.extend(least_cost(&to, Some(least.excess_over(cost)))?.map(|_| via));
    }
    Ok(Hint::Moves(best))
}
