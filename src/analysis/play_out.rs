//! Playing moves out, with no search.

use crate::error::Result;
use crate::grid::Grid;
use crate::rules::{Cost, DynRule, Movement, Refusal, State};
use crate::search::{Purpose, QueryOf, Request, RequestMemory, Route};

/// Moves from a query's first start, as far as they were legal.
pub(crate) struct PlayedOut<S, V, C> {
    /// It says whether play has ended.
    pub route: Route<S, V, C>,
    /// Why the next move was illegal.
    pub refusal: Option<String>,
    /// The legal moves from its end, each with where it leads and its cost.
    pub offers: Vec<(V, S, C)>,
}

pub(crate) fn play_out<M: Movement<Move: PartialEq>>(
    rule: &M,
    grid: &Grid,
    query: &QueryOf<M>,
    moves: &[M::Move],
) -> Result<PlayedOut<M::State, M::Move, M::Cost>> {
    let (rule, memory) = (DynRule::new(rule), &mut RequestMemory::default());
    PlayedOut::of(rule, &Request::check(rule, grid, query, Purpose::Audit, memory)?, moves)
}

impl<S: State, V: Clone + PartialEq, C: Cost> PlayedOut<S, V, C> {
    pub(super) fn of(
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        moves: &[V],
    ) -> Result<Self> {
        let (grid, mut moves) = (request.grid, moves.iter());
        let mut route = Route::starting_at(request.starts[0].clone(), C::ZERO);
        loop {
            route.reaches_goal = request.is_goal(rule, route.end());
            let (here, mut offers) = (route.end(), Vec::new());
            if !route.reaches_goal {
                rule.moves(grid, here, |via, to, cost| {
                    offers.extend((to != *here).then_some((via, to, cost)))
                });
            }
            let Some(via) = moves.next() else { return Ok(Self { route, refusal: None, offers }) };
            let Some(index) = offers.iter().position(|(offered, ..)| offered == via) else {
                let reason = match rule.explanation(grid, here, via) {
                    _ if route.reaches_goal => Refusal::AfterGoal.to_string(),
                    words => words.unwrap_or_else(|| rule.refusal(grid, here, via).to_string()),
                };
                return Ok(Self { route, refusal: Some(reason), offers });
            };
            let (via, to, cost) = offers.swap_remove(index);
            route.extend(&rule, grid, via, to, cost)?;
        }
    }
}
