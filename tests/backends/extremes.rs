//! What small random maps do not reach: long lines, huge costs and large grids.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prop_oneof;

use super::questions::ask_on;
use super::support::maps;
use super::support::naive::{self, Rule};
use super::support::{Length, Tested, Wrapped, cell, for_all, for_all_covering};
use super::trial::{Ask, Duty, Terrain};
use crate::rules::spec::Kind;
use crate::search::switch::in_tests::Backend;
use crate::search::switch::in_tests::forcing;
use crate::space::scratch::hash_until;
use crate::space::{Portals, Rolls};
use crate::{
    CornerCutting, Direction, ErrorKind, Grid, InMoves, Leap, Movement, Pos, Query, Roll, Searcher,
    Steer, Step, Step8, Tile, Weighted,
};

/// Rolls that share their endings, and scans that pause.
#[test]
fn long_lines() {
    const TERRAIN: &[Terrain] = &[Terrain::Arrows, Terrain::Portals, Terrain::ThinWalls];
    const ROUTES: &[Ask] = &[Ask::Distance, Ask::Route, Ask::GoalsApart];
    let rolling =
        [Duty(Backend::Roll, ROUTES, TERRAIN), Duty(Backend::OnCells, Ask::OF_A_RULE, TERRAIN)];
    ask_on(maps::long_lines(), 60, Roll::new(), Rule::RollCells, &rolling);
    let jumping = [Duty(Backend::JumpPoints, ROUTES, TERRAIN)];
    ask_on(maps::long_lines(), 30, Step::new(), Rule::Step, &jumping);
    ask_on(maps::long_lines(), 30, Step8::new(), Rule::Step8(2), &jumping);
}

#[test]
fn remembered_rolls_end_as_plain_ones_do() {
    let maps = prop_oneof![maps::long_lines(), maps::small_terrain(12)];
    for_all(80, maps, |map| {
        let grid = map.grid();
        let mut rolls = Rolls::default();
        for from in map.cells().filter(|&at| map.is_open(at)) {
            for (way, direction) in Direction::ALL.into_iter().enumerate() {
                let (entered, cells, halt) = naive::roll(&map, from, way);
                let took_portal = entered.iter().any(|&at| map.tile(at).is_ascii_digit());
                let end =
                    entered.last().filter(|&&end| end != from && matches!(halt, "Wall" | "Stop"));
                let rest = rolls.follow(&grid, from.into(), direction).unwrap();
                assert_eq!(
                    rest.map(|rest| (cell(rest.pos), rest.cells, rest.took_portal)),
                    end.map(|&end| (end, cells, took_portal))
                );
            }
        }
    });
}

/// A pair of portals is left out of the bound only if no route can use it.
#[test]
fn portals_in_closets() {
    fn check<M: Tested>(rule: M, naive_rule: Rule, backends: &[Backend]) {
        // A leap or a cut corner gets into any closet.
        let can_be_shut_out = !matches!(naive_rule, Rule::Leap(_) | Rule::Step8(0));
        let least_weight =
            if matches!(naive_rule, Rule::Weighted(_) | Rule::Weighted8(..)) { 3 } else { 1 };
        let outcomes: &[bool] = if can_be_shut_out { &[true, false] } else { &[true] };
        for_all_covering(150, maps::portals_in_closets(), outcomes, |map| {
            let grid = map.grid();
            let expected = naive::distance(&map, naive_rule, map.start);
            for &backend in backends {
                let distance = || Searcher::new(&rule).distance(&grid, map.start, map.goals[0]);
                let (cost, _) = forcing(backend, distance);
                assert_eq!(cost.unwrap().map(Length::length), expected, "{backend:?}");
            }
            // Only a route through the portals is this short.
            expected.is_some_and(|cost| cost < 30 * least_weight * naive::ONE)
        });
    }
    check(Roll::new(), Rule::RollCells, &[Backend::Roll, Backend::OnCells]);
    check(Step::new(), Rule::Step, &[Backend::Hadlock, Backend::JumpPoints, Backend::OnCells]);
    check(
        Step8::new(),
        Rule::Step8(2),
        &[Backend::JumpPoints, Backend::OctileAStar, Backend::OnCells],
    );
    let cutting = Step8::new().corner_cutting(CornerCutting::Always);
    check(cutting, Rule::Step8(0), &[Backend::OctileAStar, Backend::OnCells]);
    let muddy = Weighted::new(|pos| naive::rare_mud(cell(pos))).least_weight(3);
    check(&muddy, Rule::Weighted(naive::rare_mud), &[Backend::Hadlock, Backend::OnCells]);
    check(
        muddy.eight_ways(),
        Rule::Weighted8(naive::rare_mud, 2),
        &[Backend::OctileAStar, Backend::OnCells],
    );
    check(Leap::knight(), naive::KNIGHT, &[Backend::OnCells]);
}

#[test]
fn the_runs_of_steering_hold_any_weights() {
    let grid = Grid::new(9, 9).unwrap();
    for weight in [1 << 26, 1 << 28, u32::MAX] {
        let mut searcher = Searcher::new(Steer::new().turn_cost(0).weights(move |_| weight));
        let distance = || searcher.distance(&grid, (0, 0), (8, 8)).unwrap();
        assert_eq!(forcing(Backend::OnCells, distance), (Some(16 * u64::from(weight)), true));
    }
}

#[test]
fn very_long_runs_are_left_to_a_search_that_counts_states() {
    let mut searcher = Searcher::new(Steer::new().max_run(u32::MAX));
    for (cols, is_served) in [(1024, true), (1025, false)] {
        let grid = Grid::new(2, cols).unwrap();
        let distance = || searcher.distance(&grid, (0, 0), (1, cols - 1)).unwrap();
        assert_eq!(forcing(Backend::OnCells, distance), (Some(cols as u64), is_served));
    }
}

/// With this budget, no search of the open part could end.
#[test]
fn a_walled_in_goal_is_refused_from_its_own_side() {
    fn check<M: Movement<State: From<Pos>>>(rule: M, backend: Backend) {
        let is_ring = |pos: Pos| pos.row.abs_diff(500).max(pos.col.abs_diff(500)) == 2;
        let is_speck = |pos: Pos| (pos.row * pos.row + 3 * pos.col * pos.col + pos.col) % 11 == 5;
        let mut grid = Grid::from_fn(1000, 1000, |pos| is_ring(pos) || is_speck(pos)).unwrap();
        grid.set_wall((500, 500), false).unwrap();
        let query = Query::from_start(Pos::new(0, 0)).goal((500, 500)).budget(20_000);
        let is_refused = || Searcher::new(&rule).solve(&grid, &query).unwrap().is_none();
        // For a ball the look comes first, and then no back end has to run.
        assert_eq!(forcing(backend, is_refused), (true, !rule.slides()), "{backend:?}");
    }
    check(Roll::new(), Backend::Roll);
    check(Roll::new(), Backend::OnCells);
    check(Step::new(), Backend::Hadlock);
    check(Step::new(), Backend::JumpPoints);
    check(Step8::new(), Backend::JumpPoints);
    check(Step8::new().corner_cutting(CornerCutting::Always), Backend::OctileAStar);
    check(InMoves(Step8::new()), Backend::OnCells);
    check(Weighted::new(|_| 3), Backend::OnCells);
    let bounded = Weighted::new(|_| 3).least_weight(2);
    check(&bounded, Backend::Hadlock);
    check(&bounded, Backend::Dial);
    check(bounded.clone().eight_ways(), Backend::OctileAStar);
    check(bounded.eight_ways(), Backend::OnCells);
    check(Leap::king(), Backend::OnCells);
    check(Steer::new(), Backend::OnStates);
    check(Steer::new(), Backend::OnCells);
}

/// With this budget, a search for the nearer goal could not go on until it met the other.
#[test]
fn a_walled_in_goal_does_not_hold_up_one_that_is_further_away() {
    fn check<M: Tested>(rule: M, backend: Backend) {
        let is_ring = |pos: Pos| pos.row.abs_diff(500).max(pos.col.abs_diff(400)) == 2;
        let grid = Grid::from_fn(1000, 1000, is_ring).unwrap();
        let query = Query::from_start((500, 500)).goals([(500, 400), (500, 900)]).budget(5000);
        let cost = || Searcher::new(&rule).solve(&grid, &query).unwrap().unwrap().cost().length();
        assert_eq!(forcing(backend, cost), (400 * naive::ONE, true), "{backend:?}");
    }
    let flat = Weighted::new(|_| 1).least_weight(1);
    check(Step::new(), Backend::Hadlock);
    check(&flat, Backend::Hadlock);
    check(Step8::new(), Backend::OctileAStar);
    check(flat.eight_ways(), Backend::OctileAStar);
}

/// The grids are large enough for goals to be in several groups, and for some to be given up on.
#[test]
fn the_cheapest_of_several_groups_of_goals_is_found() {
    fn check<M: Tested>(rule: M, backend: Backend) {
        let mut dice = maps::Dice(1);
        let mut searcher = Searcher::new(&rule);
        for case in 0..60 {
            let percent = [0, 10, 30, 38][case % 4];
            let grid = Grid::from_fn(63 + case % 3, 130, |_| dice.below(100) < percent).unwrap();
            let open = Vec::from_iter(grid.positions().filter(|&pos| grid.is_open(pos)));
            let mut goals = Vec::from_iter((0..2 + case % 5).map(|_| dice.pick(&open)));
            let first = goals[0];
            goals.extend(open.iter().filter(|pos| pos.manhattan(first) == case % 7));
            let query = Query::from_start(dice.pick(&open)).goals(goals);
            let mut cost = || searcher.solve(&grid, &query).unwrap().map(|route| route.cost());
            let (expected, _) = forcing(Backend::Wide, &mut cost);
            assert!(forcing(backend, cost) == (expected, true), "{backend:?} in case {case}");
        }
    }
    let muddy = Weighted::new(|pos| naive::rare_mud(cell(pos))).least_weight(3);
    check(Step::new(), Backend::Hadlock);
    check(&muddy, Backend::Hadlock);
    check(Step8::new(), Backend::OctileAStar);
    check(muddy.eight_ways(), Backend::OctileAStar);
}

/// Each search is long enough for the look from the goal's side to run dry on foot.
#[test]
fn a_walled_in_goal_is_not_refused_where_play_can_end() {
    let goal = Pos::new(1, 3001);
    let is_ring = |pos: Pos| pos.row.abs_diff(goal.row).max(pos.col.abs_diff(goal.col)) == 1;
    let grid = Grid::from_fn(3, 3003, is_ring).unwrap();
    let query = Query::from_start((0, 1)).goal(goal);
    let leaps = || Searcher::new(Leap::knight()).distance(&grid, (0, 1), goal).unwrap();
    let users = || Searcher::new(Wrapped(Leap::knight())).distance(&grid, (0, 1), goal).unwrap();
    let (expected, _) = forcing(Backend::Wide, leaps);
    assert!(expected.is_some());
    assert_eq!(forcing(Backend::OnCells, leaps), (expected, true));
    assert_eq!(forcing(Backend::OnStates, users), (expected, true));

    let or_nearby = query.goal_where(|pos: &Pos| pos.col == 2999);
    let route = Searcher::new(Step::new()).solve(&grid, &or_nearby).unwrap();
    assert_eq!(route.map(|route| route.cost()), Some(2998));
}

#[test]
fn only_portals_that_no_route_can_use_are_left_out() {
    let grid: Grid =
        ["1.#2.#3..", "######...", "1.#2#.3..", "####....."].join("\n").parse().unwrap();
    let listed = |kind, start: (usize, usize), span| {
        let portals = Portals::of(&grid, kind, [start.into()].into_iter(), span);
        Vec::from_iter(portals.list().unwrap().map(|portal| portal.col))
    };
    let (outside, far) = ((3, 8), 1000);
    let cutting = Kind::Step8(CornerCutting::Always);
    assert_eq!(listed(Kind::Step, (0, 1), far), [0, 0]);
    assert_eq!(listed(Kind::Step, outside, far), [6, 6]);
    assert_eq!(listed(cutting, outside, far), [3, 3, 6, 6]);
    assert_eq!(listed(Kind::Leap(&[]), outside, far), [0, 0, 3, 3, 6, 6]);
    // A short search is over before looking would pay.
    assert_eq!(listed(Kind::Step, outside, 5), [0, 0, 3, 3, 6, 6]);
}

#[test]
fn there_may_be_more_portals_than_a_bound_has_room_for() {
    let mut grid = Grid::new(12, 100).unwrap();
    for row in 0..10 {
        grid.set_tile((row, 40), Tile::Portal((row, 60).into())).unwrap();
    }
    grid.set_tile((11, 0), Tile::Portal((11, 99).into())).unwrap();
    for backend in [Backend::Hadlock, Backend::JumpPoints, Backend::OnCells] {
        let distance = || Searcher::new(Step::new()).distance(&grid, (11, 9), (11, 90)).unwrap();
        assert_eq!(forcing(backend, distance).0, Some(18), "{backend:?}");
    }
}

/// Back ends store different states, but none that play cannot reach.
#[test]
fn a_state_limit_for_every_state_in_reach_suffices() {
    let cases = (maps::small_terrain(8), 1..25_usize);
    for_all_covering(1000, cases, &[true, false], |(map, limit)| {
        let grid = map.grid();
        let costs = naive::costs(&map, Rule::Step8(2), &[map.start], &[]);
        let expected = map.goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
        let query = Query::new().state_limit(limit);
        let outcome = Searcher::new(Step8::new()).solve(&grid, &query);
        match &outcome {
            Ok(route) => assert_eq!(route.as_ref().map(|route| route.cost().length()), expected),
            Err(error) => assert!(error.kind() == ErrorKind::StateLimit && limit < costs.len()),
        }
        outcome.is_ok()
    });
}

#[test]
fn a_panic_among_the_weights_leaves_the_searcher_usable() {
    // Only an array is erased from a list, which a panic can leave incomplete.
    hash_until(Some(0));
    let grid = Grid::new(64, 640).unwrap();
    let calls_left = AtomicUsize::new(0);
    let rule = Weighted::new(|_| {
        assert!(calls_left.fetch_sub(1, Ordering::Relaxed) > 0, "the closure's own fault");
        2
    });
    let mut searcher = Searcher::new(rule.least_weight(1).eight_ways());
    for backend in [Backend::OctileAStar, Backend::OnCells] {
        for calls in 0..60 {
            let mut distance = |calls| {
                calls_left.store(calls, Ordering::Relaxed);
                let search = || searcher.distance(&grid, (30, 0), (30, 9)).unwrap();
                forcing(backend, || catch_unwind(AssertUnwindSafe(search)).ok()).0
            };
            assert_eq!(distance(calls), None);
            let cost = distance(usize::MAX).flatten().map(Length::length);
            assert_eq!(cost, Some(18 * naive::ONE), "{backend:?} after {calls} calls");
        }
    }
}

/// A kernel that gave way where it need not would be hidden by the next back end's right answer.
#[test]
fn corridors_answer_in_every_maze_without_a_loop() {
    let mazes = prop_oneof![maps::mazes(), maps::thin_mazes()];
    for_all_covering(100, mazes, &[true], |mut map| {
        let costs = naive::costs(&map, Rule::Step, &[map.start], &[]);
        let steps: usize = costs.keys().map(|&at| naive::moves(&map, Rule::Step, at).len()).sum();
        let is_tree = steps == 2 * (costs.len() - 1);
        if !is_tree {
            return false;
        }
        let grid = map.grid();
        let in_reach = Vec::from_iter(costs.keys().copied());
        let goals = [(); 10].map(|()| map.dice.pick(&in_reach));
        // Ends that share a run are left to the next back end.
        for goal in goals.into_iter().filter(|at| at.0 != map.start.0 && at.1 != map.start.1) {
            let distance = || Searcher::new(Step::new()).distance(&grid, map.start, goal).unwrap();
            let (cost, has_answered) = forcing(Backend::Corridors, distance);
            assert_eq!((cost.map(Length::length), has_answered), (Some(costs[&goal]), true));
        }
        true
    });
}

/// A long diagonal sweep pauses, and must still look down and across from the cell where it did.
#[test]
fn jumps_reach_every_cell_on_the_far_edges_of_an_open_room() {
    let grid = Grid::new(200, 200).unwrap();
    let mut searcher = Searcher::new(Step8::new());
    for diagonals in 0..200 {
        for goal in [(199, diagonals), (diagonals, 199)] {
            let distance = || searcher.distance(&grid, (0, 0), goal).unwrap().unwrap();
            let (cost, has_answered) = forcing(Backend::JumpPoints, distance);
            assert!(has_answered);
            assert_eq!(
                [cost.diagonal(), cost.straight()],
                [diagonals as i64, 199 - diagonals as i64]
            );
        }
    }
}
