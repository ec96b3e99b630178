//! The route that a search which has run out of budget can still give.

use crate::memory;
use crate::rules::{Cost, DynRule, State};
use crate::search::gaps::gaps_to_nearest;
use crate::search::request::Request;
use crate::search::route::Route;
use crate::space::{Abort, Attempt};

/// The index of the first state that is nearest to a goal cell or, if there is none, has the least
/// estimate.
pub(in crate::search) fn nearest_of<'s, S: State + 's, V, C: Cost>(
    request: &Request<S, V, C>,
    states: impl Iterator<Item = &'s S>,
) -> Attempt<u32> {
    let nearest = if let ([], Some(estimate)) = (request.towards, request.estimate) {
        states.map(estimate).zip(0..).min().map(|(_, index)| index)
    } else {
        let gaps = gaps_to_nearest(&memory::collect(states.map(S::pos))?, request.towards)?;
        gaps.into_iter().zip(0..).min().map(|(_, index)| index)
    };
    nearest.ok_or(Abort::OutOfBudget)
}

/// Follows the `stops` for no more moves than the budget, to the nearest of them. It stops short of
/// a goal, since the way there is not known to be the one that was asked for.
pub(super) fn route_along<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    stops: &[S],
) -> Attempt<Route<S, V, C>> {
    let later = stops[1..].iter().zip(0..request.budget.unwrap_or(u64::MAX));
    let moves = later.take_while(|(stop, _)| !request.is_goal(rule, stop)).count();
    let last = nearest_of(request, stops[..=moves].iter())? as usize;
    let mut route = Route::through(rule, request, &mut stops[..=last].iter().cloned())?;
    route.reaches_goal = request.is_goal(rule, route.end());
    Ok(route)
}
