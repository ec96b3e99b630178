//! The two kinds of level with props that are large in practice. Each kernel leaves out the moves
//! that change nothing, and gives bare directions, which the rule itself then plays.

mod crates;
mod keys;

use crate::grid::Direction;
use crate::memory::TryGrow;
use crate::rules::puzzle::Puzzle;
use crate::rules::spec::Private;
use crate::rules::{Changes, Cost, DynRule, Gait, Movement, Props, Situation, State, WithMechanic};
use crate::search::request::Request;
use crate::search::route::Route;
use crate::search::trail::Answer;
use crate::space::Attempt;

pub(in crate::search) use crates::{has_only_crates, push};
pub(in crate::search) use keys::{count_keys, key_to_key};

/// A request in the types of [`Props`], with one start and no tests.
pub(in crate::search) struct PropRequest<'a> {
    ends: Request<'a>,
    start: &'a Situation<Changes>,
    props: &'a Props,
    gait: Gait,
}

/// The least cost, and the moves if a route is wanted.
type Solved = (u64, Vec<Direction>);

pub(in crate::search) fn route<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    kernel: fn(&PropRequest) -> Attempt<Solved>,
) -> Attempt<Answer<S, V, C>> {
    let Some(Puzzle::Props(props, gait, alias)) = rule.puzzle(Private) else {
        unreachable!("these serve only props");
    };
    let Request { grid, goals, ends_anywhere, state_limit, wants_route, .. } = *request;
    let max_cost = request.max_cost.map(C::whole_steps);
    let bare = Request::on(grid, grid, request.kind);
    let ends = Request { goals, ends_anywhere, max_cost, state_limit, wants_route, ..bare };
    let start = alias.of_state(&request.starts[0]);
    let (cost, moves) = kernel(&PropRequest { ends, start, props, gait })?;
    if !wants_route {
        return Ok(Answer::Cost(C::of_steps(cost)));
    }

    let plain = WithMechanic::new(gait, props.clone());
    let mut stops = vec![start.clone()];
    for direction in moves {
        let next = plain.play(grid, &stops[stops.len() - 1], direction);
        stops.try_push(next.expect("a kernel makes legal moves"))?;
    }
    Ok(Answer::Route(Route::through(rule, request, &mut stops.into_iter().map(alias.to_state))?))
}
