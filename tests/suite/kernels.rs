//! Whichever back end is chosen, against the naive solver. `tests/backends` forces each in turn.

use std::cell::RefCell;
use std::fmt::Debug;

use mazeroll::{Cost, Direction, branches, count_luck, decision_count, roll_distance};
use mazeroll::{Grid, Leap, Luck, Minimize, Movement, Pos, Query, Roll, Searcher, Step, Step8};
use proptest::prelude::*;

use crate::support::maps::{self, Map};
use crate::support::naive::{self, Rule};
use crate::support::{Length, SOLVABLE_OR_NOT, Wrapped, for_all, for_all_covering, replay};

/// One searcher serves every case, so whatever a search leaves behind is tested too.
fn agree<M>(cases: u32, maps: impl Strategy<Value = Map>, rule: M, naive_rule: Rule)
where
    M: Movement<State = Pos, Move: Debug, Cost: Length>,
{
    let searchers = RefCell::new((Searcher::new(&rule), Searcher::new(Wrapped(&rule))));
    for_all_covering(cases, maps, SOLVABLE_OR_NOT, |mut map| {
        let (grid, start, (searcher, wrapped)) =
            (map.grid(), map.start, &mut *searchers.borrow_mut());
        let costs = naive::costs(&map, naive_rule, &[start], &[]);
        let reachable = Vec::from_iter(costs.keys().copied());
        let goals =
            [map.goals[0], map.dice.pick(&reachable), map.dice.pick(&reachable), map.open_cell()];
        for goal in goals {
            let expected = costs.get(&goal).copied();
            assert_eq!(
                searcher.distance(&grid, start, goal).unwrap().map(Length::length),
                expected,
                "to {goal:?}"
            );
            assert_eq!(
                wrapped.distance(&grid, start, goal).unwrap().map(Length::length),
                expected,
                "to {goal:?}"
            );
            let budgeted =
                searcher.solve(&grid, &Query::from_start(start).goal(goal).budget(u64::MAX));
            for route in [searcher.route(&grid, start, goal).unwrap(), budgeted.unwrap()] {
                assert_eq!(
                    route.as_ref().map(|route| route.cost().length()),
                    expected,
                    "to {goal:?}"
                );
                if let Some(route) = route {
                    assert_eq!((route.stops()[0], *route.end()), (start.into(), goal.into()));
                    replay(&map, naive_rule, &route);
                }
            }
        }
        costs.contains_key(&map.goals[0])
    });
}

fn with_stopping_goal() -> impl Strategy<Value = Map> {
    maps::plain().prop_map(|mut map| {
        map.set(map.goals[0], '_');
        map
    })
}

#[test]
fn rolling_by_cells() {
    agree(250, maps::plain(), Roll::new(), Rule::RollCells);
    agree(150, with_stopping_goal(), Roll::new(), Rule::RollCells);
    agree(100, maps::wide_terrain(), Roll::new(), Rule::RollCells);
}

#[test]
fn rolling_by_moves() {
    agree(150, maps::plain(), Roll::new().minimize(Minimize::Moves), Rule::RollMoves);
    agree(150, with_stopping_goal(), Roll::new().minimize(Minimize::Moves), Rule::RollMoves);
}

#[test]
fn stepping_four_ways() {
    agree(300, maps::plain(), Step::new(), Rule::Step);
    agree(50, maps::wide_terrain(), Step::new(), Rule::Step);
    agree(30, prop_oneof![maps::thin_mazes(), maps::plain_with_terrain()], Step::new(), Rule::Step);
}

#[test]
fn stepping_eight_ways() {
    agree(200, maps::plain(), Step8::new(), Rule::Step8(2));
    agree(40, maps::wide_terrain(), Step8::new(), Rule::Step8(2));
}

#[test]
fn leaping() {
    agree(80, maps::noise(), Leap::knight(), naive::KNIGHT);
}

/// Offsets inside the kernel's patch, on its edges and beyond them.
#[test]
fn leaping_by_any_offsets() {
    let offsets = (2..7_isize)
        .prop_flat_map(|most| prop::collection::vec((-most..=most, -most..=most), 1..9));
    for_all_covering(150, (maps::noise(), offsets), SOLVABLE_OR_NOT, |(mut map, offsets)| {
        let (grid, mut searcher) = (map.grid(), Searcher::new(Wrapped(Leap::new(offsets))));
        let field = searcher.cost_field(&grid, &Query::new()).unwrap();
        let reachable = Vec::from_iter(field.states().copied());
        for goal in [map.goals[0].into(), map.dice.pick(&reachable), map.dice.pick(&reachable)] {
            assert_eq!(searcher.distance(&grid, map.start, goal).unwrap(), field.cost(goal));
        }
        field.cost(map.goals[0]).is_some()
    });
}

#[test]
fn flow_fields_on_foot() {
    fn test<M: Movement<State = Pos, Move: PartialEq>>(map: &Map, rule: M) -> bool {
        let (grid, query) = (map.grid(), Query::from_anywhere());
        let flow = Searcher::new(&rule).flow_field(&grid, &query).unwrap();
        let generic = Searcher::new(Wrapped(&rule)).flow_field(&grid, &query).unwrap();
        let outside = [Pos::new(0, grid.cols()), Pos::new(grid.rows(), 0), Pos::new(usize::MAX, 1)];
        for at in grid.positions().chain(outside) {
            assert_eq!((flow.covers(at), flow.cost(at)), (generic.covers(at), generic.cost(at)));
            let mut is_best = false;
            if let Some((best, next)) = flow.best_move(at).zip(flow.next_state(at)) {
                rule.moves(&grid, &at, |via, to, cost| {
                    let total = flow.cost(to).and_then(|rest| rest.checked_add(cost));
                    is_best |= via == best && to == next && total == flow.cost(at);
                });
            }
            assert_eq!(is_best, generic.best_move(at).is_some(), "at {at}");
        }
        flow.cost(map.start).is_some()
    }
    let maps = prop_oneof![maps::plain(), maps::small_terrain(5)];
    for_all_covering(120, maps, SOLVABLE_OR_NOT, |map| {
        test(&map, Step::new()) & test(&map, Step8::new())
    });
}

#[test]
fn decisions() {
    let maps = prop_oneof![4 => maps::mazes(), 1 => maps::noise(), 1 => maps::buildings(), 2 => maps::small_terrain(7), 1 => maps::mazes_with_tiles()];
    for_all_covering(400, maps, SOLVABLE_OR_NOT, |map| {
        let (grid, expected) = (map.grid(), naive::fewest_decisions(&map));
        let generic = branches(Wrapped(Step::new()), &grid, &Query::new()).unwrap();
        assert_eq!(generic.map(|found| found.decisions_min()), expected);
        if let [goal] = map.goals[..] {
            assert_eq!(decision_count(&grid, map.start, goal).unwrap(), expected);
        }
        let guess = expected.unwrap_or(0);
        assert_eq!(count_luck(&grid, guess).unwrap() == Luck::Impressed, expected.is_some());
        assert_eq!(count_luck(&grid, guess + 1).unwrap(), Luck::Oops);
        expected.is_some()
    });
}

/// Many ends on each map reach the rare meetings and ties that one pair a map would miss.
#[test]
fn many_ends_agree_with_the_fields() {
    for_all(150, maps::plain(), |mut map| {
        let (grid, start) = (map.grid(), map.start);
        let (mut roll, mut step, mut step8) =
            (Searcher::new(Roll::new()), Searcher::new(Step::new()), Searcher::new(Step8::new()));
        let rolls = roll.cost_field(&grid, &Query::new()).unwrap();
        let steps = step.cost_field(&grid, &Query::new()).unwrap();
        let lengths = step8.cost_field(&grid, &Query::new()).unwrap();
        let open = Vec::from_iter(map.cells().filter(|&cell| map.is_open(cell)));
        for round in 0..100 {
            let goal = map.dice.pick(&open);
            assert_eq!(roll.distance(&grid, start, goal).unwrap(), rolls.cost(goal), "to {goal:?}");
            assert_eq!(step.distance(&grid, start, goal).unwrap(), steps.cost(goal), "to {goal:?}");
            assert_eq!(
                step8.distance(&grid, start, goal).unwrap(),
                lengths.cost(goal),
                "to {goal:?}"
            );
            if round < 20 {
                let generic = branches(Step::new(), &grid, &Query::new().goal(goal)).unwrap();
                assert_eq!(
                    decision_count(&grid, start, goal).unwrap(),
                    generic.map(|found| found.decisions_min()),
                    "to {goal:?}"
                );
            }
        }
    });
}

#[test]
fn turning_and_mirroring_change_no_answer() {
    let answers = |grid: &Grid| {
        let (start, goal) = (grid.start().unwrap(), grid.goals().next().unwrap());
        (
            roll_distance(grid, start, goal).unwrap(),
            decision_count(grid, start, goal).unwrap(),
            Searcher::new(Step::new()).distance(grid, start, goal).unwrap(),
            Searcher::new(Step8::new()).distance(grid, start, goal).unwrap(),
        )
    };
    for_all_covering(
        120,
        prop_oneof![3 => maps::plain(), 1 => maps::wide_terrain()],
        SOLVABLE_OR_NOT,
        |map| {
            let mut grid = map.grid();
            let expected = answers(&grid);
            for _ in 0..4 {
                grid = grid.turned().unwrap();
                assert_eq!(answers(&grid), expected);
                assert_eq!(answers(&grid.mirrored().unwrap()), expected);
            }
            expected.0.is_some()
        },
    );
}

#[test]
fn edits_between_queries_are_seen() {
    for_all_covering(
        60,
        prop_oneof![maps::small_terrain(12), maps::mazes()],
        SOLVABLE_OR_NOT,
        |mut map| {
            let (mut grid, start, goal) = (map.grid(), map.start, map.goals[0]);
            let (mut roll, mut step, mut step8) = (
                Searcher::new(Roll::new()),
                Searcher::new(Step::new()),
                Searcher::new(Step8::new()),
            );
            map.goals.truncate(1);
            for _ in 0..6 {
                let (cell, wall) = (map.any_cell(), map.dice.below(2) == 0);
                if cell != start && cell != goal && "#.".contains(map.tile(cell)) {
                    map.set(cell, if wall { '#' } else { '.' });
                    grid.set_wall(cell, wall).unwrap();
                }
                let expected = |rule| naive::distance(&map, rule, start);
                assert_eq!(
                    roll.distance(&grid, start, goal).unwrap().map(Length::length),
                    expected(Rule::RollCells)
                );
                assert_eq!(
                    step.distance(&grid, start, goal).unwrap().map(Length::length),
                    expected(Rule::Step)
                );
                assert_eq!(
                    step8.distance(&grid, start, goal).unwrap().map(Length::length),
                    expected(Rule::Step8(2))
                );
            }
            step.distance(&grid, start, goal).unwrap().is_some()
        },
    );
}

/// The only way into the goal's row is at its far end, at every offset in a word.
#[test]
fn a_long_run_is_entered_at_its_last_cell() {
    for len in 2..180 {
        let is_open = |pos: Pos| pos.row == 0 && pos.col < len || pos.col == len - 1;
        let grid = Grid::from_fn(3, 180, |pos| !is_open(pos)).unwrap();
        assert_eq!(roll_distance(&grid, (2, len - 1), (0, 0)).unwrap(), Some(len as u64 + 1));
    }
}

/// The ends meet first on the way with fewer turns, round the edge. The stairs are shorter.
#[test]
fn a_shorter_way_with_more_turns_is_not_missed() {
    for last in 8..40 {
        let is_edge = |Pos { row, col }| {
            row == 0 || col == last || col == 0 && row < 4 || row == last && col >= last - 3
        };
        let is_stair = |Pos { row, col }| row >= 3 && (row == col + 3 || row == col + 2);
        let grid =
            Grid::from_fn(last + 1, last + 1, |pos| !is_edge(pos) && !is_stair(pos)).unwrap();
        let (start, goal) = (Pos::new(3, 0), Pos::new(last, last - 3));
        let steps = Searcher::new(Step::new()).distance(&grid, start, goal).unwrap();
        assert_eq!(steps, Some(2 * (last as u64 - 3)));
    }
}

#[test]
fn thin_walls_round_solid_ones_change_no_answer() {
    for_all_covering(120, maps::plain(), SOLVABLE_OR_NOT, |mut map| {
        let (start, goal) = (map.start, map.goals[0]);
        let rolls = Searcher::new(Roll::new()).cost_field(&map.grid(), &Query::new()).unwrap();
        let stops = Vec::from_iter(rolls.states().copied());
        let some_stops = [(); 20].map(|()| map.dice.pick(&stops));
        let answers = |grid: &Grid| {
            (
                Searcher::new(Step::new()).distance(grid, start, goal).unwrap(),
                decision_count(grid, start, goal).unwrap(),
                some_stops.map(|stop| roll_distance(grid, start, stop).unwrap()),
            )
        };
        let mut grid = map.grid();
        let expected = answers(&grid);
        for wall in map.cells().filter(|&cell| !map.is_open(cell)) {
            for side in Direction::ALL {
                // The sides on the grid's edge are refused.
                let _ = grid.set_thin_wall(wall, side, true);
            }
        }
        assert_eq!(answers(&grid), expected);
        expected.0.is_some()
    });
}

/// The first layer is followed by one four times as large, which no single start leads to.
#[test]
fn thousands_of_starts_spread_at_once() {
    fn check(rule: impl Movement<State = Pos>) {
        let is_pillar =
            |pos: Pos| pos.row % 6 == 5 && pos.col % 6 == 2 || pos.row % 6 == 2 && pos.col % 6 == 5;
        let grid = Grid::from_fn(240, 240, is_pillar).unwrap();
        let starts = grid.positions().filter(|pos| pos.row % 6 == 2 && pos.col % 6 == 2);
        let query = Query::from_starts(starts);
        let field = Searcher::new(&rule).cost_field(&grid, &query).unwrap();
        let generic = Searcher::new(Wrapped(&rule)).cost_field(&grid, &query).unwrap();
        assert!(grid.positions().all(|pos| field.cost(pos) == generic.cost(pos)));
    }
    check(Roll::new());
    check(Step::new());
    check(Step8::new());
    check(Leap::knight());
}
