//! Several pieces, searched a level at a time.
//!
//! A state's *level* is its cost plus its bound, which is what each piece that has a goal would
//! need alone, if it could stop anywhere. No move lowers the level, so a state is first met at its
//! least cost, and one bit says all there is to know of it.
//!
//! ```text
//! level 7   ......                 A move of a helper leads one level up. It is made only when
//! level 8   ..............         that level's turn comes, so the last level, which is larger
//! level 9   ..........G            than all the others together, is never expanded.
//! ```
//!
//! Helpers can stand in for each other, so a state lists their cells in order, whatever their
//! names. No state keeps its parent either: the route is found again in one pass back through the
//! list.

mod board;
mod bounds;
mod search;
mod seen;

use crate::error::Result;
use crate::grid::Pos;
use crate::limits::{DEFAULT_PACKED_STATES, MAX_STATES};
use crate::rules::puzzle::Puzzle;
use crate::rules::spec::Private;
use crate::rules::{Cost, DynRule, Lineup, Movement, Pieces, State};
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::route::Route;
use crate::search::switch;
use crate::space::{Abort, Attempt};
use board::{Board, Cell};
use search::{LevelLimits, LevelSearch};

/// Where a piece sets off, and where it comes to rest.
type Shift = [Cell; 2];

pub(in crate::search) fn route<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    meter: &mut Meter,
) -> Attempt<Route<S, V, C>> {
    switch::running("Pieces");
    let Some(Puzzle::Pieces(pieces, minimize, alias)) = rule.puzzle(Private) else {
        unreachable!("it serves only pieces");
    };
    let start = alias.of_state(&request.starts[0]);
    let default_states = DEFAULT_PACKED_STATES / start.cells().len().div_ceil(4);
    let limits = LevelLimits {
        cost: request.max_cost.map_or(u64::MAX, C::whole_steps),
        states: request.state_limit.unwrap_or(default_states).min(MAX_STATES),
    };
    let board = Board::new(request.grid, minimize)?;
    let stops = stops(&board, pieces, start, request.goals, limits, meter)?;
    Ok(Route::through(rule, request, &mut stops.into_iter().map(alias.to_state))?)
}

/// The lineups along a best route.
fn stops(
    board: &Board,
    rule: &Pieces,
    start: &Lineup,
    lead_goals: &[Pos],
    limits: LevelLimits,
    meter: &mut Meter,
) -> Attempt<Vec<Lineup>> {
    // The pieces with a goal come first, each with its bounds.
    let mut cells = Vec::new();
    let mut helpers = Vec::new();
    let mut bounds = Vec::new();
    for (piece, (pos, own_goal)) in start.cells().zip(rule.own_goals()).enumerate() {
        let has_goal_cells = piece == 0 && !lead_goals.is_empty();
        let goals = match own_goal {
            Some(own) if has_goal_cells && !lead_goals.contains(own) => return Err(Abort::NoRoute),
            Some(own) => std::slice::from_ref(own),
            None if has_goal_cells => lead_goals,
            None => {
                helpers.push(board.cell(pos));
                continue;
            }
        };
        cells.push(board.cell(pos));
        bounds.push(bounds::to_goals(board, goals)?);
    }
    helpers.sort_unstable();
    cells.append(&mut helpers);

    let search = match cells.len() {
        1 => LevelSearch::<1>::shifts,
        2 => LevelSearch::<2>::shifts,
        3 => LevelSearch::<3>::shifts,
        4 => LevelSearch::<4>::shifts,
        5 => LevelSearch::<5>::shifts,
        6 => LevelSearch::<6>::shifts,
        7 => LevelSearch::<7>::shifts,
        _ => LevelSearch::<8>::shifts,
    };
    Ok(replay(board, start, &search(board, &bounds, &cells, limits, meter)?)?)
}

/// Gives each shift to the real piece that stands where it sets off.
fn replay(board: &Board, start: &Lineup, shifts: &[Shift]) -> Result<Vec<Lineup>> {
    let mut stops = vec![start.clone()];
    for shift in shifts {
        let [from, to] = shift.map(|cell| board.pos(cell));
        let cells = stops[stops.len() - 1].cells();
        let next = Lineup::new(cells.map(|cell| if cell == from { to } else { cell }))?;
        stops.push(next);
    }
    Ok(stops)
}
