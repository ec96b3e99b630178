//! The fewest decisions on a shortest walk.

use super::choose::{Backend, Case, Question};
use super::engine::{Engine, Orders, Ring, Until};
use super::kernels::{Corridors, forks};
use super::meter::Meter;
use super::workspace::settle;
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::spec::Kind;
use crate::space::{Abort, Aim, Attempt, Floor, Forks, Measure};

/// The ends are open cells, and the `goals` are sorted.
pub(crate) fn fewest_decisions(grid: &Grid, start: Pos, goals: &[Pos]) -> Result<Option<usize>> {
    if goals.binary_search(&start).is_ok() {
        return Ok(Some(0));
    }
    let case = Case {
        game: None,
        question: Question::Decisions,
        kind: Kind::Step,
        grid,
        states_are_cells: true,
        starts: 1,
        goals,
        span: start.manhattan(goals[0]),
        budget: u64::MAX,
        has_goal_test: false,
        has_start_costs: false,
        has_estimate: false,
        must_sort_moves: false,
    };
    let decisions = case.answer(|backend| match backend {
        Backend::Corridors => Corridors::default().decisions(grid, start, goals),
        Backend::Forks => forks::fewest(grid, start, goals),
        _ => by_engine(grid, start, goals),
    });
    settle(decisions.map(|count| count as usize), None)
}

fn by_engine(grid: &Grid, start: Pos, goals: &[Pos]) -> Attempt<u32> {
    let floor = Floor::new(grid);
    let start = floor.cells.node(start);
    let space = &mut Forks { floor, goals };
    let aim = Aim::unguided(goals, None);
    // A bucket is a layer of steps. Within one, the order does not matter.
    let orders =
        Orders { until: Until::Goal, grain: Forks::STEP_BITS, ..Orders::within(u64::UNLIMITED) };
    let queue = &mut Ring::default();
    let meter = &mut Meter::unlimited();
    let arrival =
        Engine::default().run(space, &mut [(start, 0)].into_iter(), &aim, queue, orders, meter)?;
    let on_the_way = arrival.ok_or(Abort::NoRoute)?.cost % (1 << Forks::STEP_BITS);
    Ok(on_the_way as u32 + u32::from(space.is_decision(None, start)))
}
