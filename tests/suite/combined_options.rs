//! Options together, and in calls other than `solve`.

use mazeroll::{
    Direction, ErrorKind, Grid, Movement, Pos, Query, Roll, Searcher, Step, Step8, Verdict,
    Weighted, audit, branches, grade,
};

use crate::support::naive::{self, Rule};
use crate::support::{
    Length, SOLVABLE_OR_NOT, Tested, Wrapped, assert_fails, cell, for_all, for_all_covering, grid,
    maps, table,
};

#[test]
fn the_nearest_place_with_a_test_a_condition_and_an_estimate() {
    fn check(rule: impl Tested, naive_rule: Rule) {
        for_all_covering(300, maps::small_terrain(7), SOLVABLE_OR_NOT, |mut map| {
            let cells = [map.any_cell(), map.any_cell()];
            let [barred, extra] = [cells[0], map.any_cell()];
            let query = Query::new().goals(cells).nearest().estimate(|_| mazeroll::Cost::ZERO);
            let query = query.only_if(move |&pos: &Pos| cell(pos) != barred);
            let has_test = map.dice.below(2) == 0;
            let is_extra = move |&pos: &Pos| cell(pos) == extra;
            let query = if has_test { query.goal_where(is_extra) } else { query };

            let is_goal = |at| at == cells[1] && at != barred || has_test && at == extra;
            let gap =
                |at| cells.map(|goal| Pos::from(goal).manhattan(Pos::from(at))).into_iter().min();
            let rank = |at, cost| (!is_goal(at), gap(at).filter(|_| !is_goal(at)), cost);
            let costs = naive::costs(&map, naive_rule, &[map.start], &[]);
            let best = costs.into_iter().map(|(at, cost)| rank(at, cost)).min().unwrap();
            for query in [query.clone(), query.alphabetical()] {
                let route = Searcher::new(&rule).solve(&map.grid(), &query).unwrap().unwrap();
                assert_eq!(rank(cell(*route.end()), route.cost().length()), best);
                assert_eq!(route.reaches_goal(), !best.0);
            }
            !best.0
        });
    }
    check(Step::new(), Rule::Step);
    check(Roll::new(), Rule::RollCells);
    check(Wrapped(Step8::new()), Rule::Step8(2));
}

#[test]
fn a_flow_field_leads_to_the_places_nearest_a_buried_goal() {
    let level = &grid("S.#../..#.#");
    let mut searcher = Searcher::new(Step::new());
    let flow = searcher.flow_field(level, &Query::from_anywhere().goal((0, 2)).nearest()).unwrap();
    assert_eq!([(1, 0), (0, 1), (1, 3)].map(|at| flow.cost(at)), [2, 0, 1].map(Some));

    let flow = searcher.flow_field(level, &Query::new().goal((1, 3)).nearest()).unwrap();
    assert_eq!((flow.cost((0, 0)), flow.covers((0, 3))), (Some(2), false));
    let flow = searcher.flow_field(level, &Query::new().goal((1, 0)).nearest()).unwrap();
    assert_eq!(flow.cost((0, 1)), Some(2));
}

#[test]
fn an_alphabetical_flow_field_spells_the_first_route() {
    fn check(rule: impl Tested, level: &Grid) {
        let mut searcher = Searcher::new(rule);
        let first = searcher.solve(level, &Query::new().alphabetical()).unwrap();
        for query in [Query::new(), Query::from_anywhere()] {
            let flow = searcher.flow_field(level, &query.alphabetical()).unwrap();
            let stops = std::iter::successors(level.start(), |&at| flow.next_state(at));
            let moves = Vec::from_iter(stops.filter_map(|at| flow.best_move(at)));
            assert_eq!(moves, first.as_ref().map_or(&[][..], |route| route.moves()));
        }
    }
    for_all(200, maps::small_terrain(7), |map| {
        let level = &map.grid();
        check(Step::new(), level);
        check(Step8::new(), level);
        check(Roll::new(), level);
        check(Weighted::from_table(table(&map, naive::rare_mud)), level);
    });

    // Left comes before right, and costs nothing, for ever.
    let free =
        Searcher::new(Weighted::new(|_| 0)).flow_field(&grid("S..G"), &Query::new().alphabetical());
    assert_fails(free, ErrorKind::ZeroCostCycle, "circle");
}

#[test]
fn an_estimate_changes_no_answer_that_needs_every_route() {
    let level = &grid("S../.../..G");
    let misled = Query::new().estimate(|pos: &Pos| 99 * pos.row as u64);
    let mut searcher = Searcher::new(Wrapped(Step::new()));
    let first = searcher.solve(level, &misled.clone().alphabetical()).unwrap().unwrap();
    assert_eq!(first.to_string(), "ddrr");
    assert_eq!(searcher.cost_field(level, &misled).unwrap().states().len(), 9);
    assert_eq!(searcher.flow_field(level, &misled).unwrap().cost((0, 0)), Some(4));
    assert_eq!(audit(Step::new(), level, &misled).unwrap().route_count().exact(), Some(6));
    let found = branches(searcher.rule(), level, &misled).unwrap().unwrap();
    assert_eq!(found.route_count().exact(), Some(6));
}

#[test]
fn a_partial_route_with_other_options() {
    fn check(rule: impl Movement<State = Pos, Move = Direction, Cost = u64>) {
        let open = &Grid::new(40, 40).unwrap();
        let mut searcher = Searcher::new(rule);
        let mut solve = |query: Query| {
            let route = searcher.solve(open, &query.partial()).unwrap().unwrap();
            (route.end().row + route.end().col, route.reaches_goal(), route.to_string())
        };
        let corner = Pos::new(39, 39);
        let to_cell = || Query::from_start((0, 0)).goal(corner);
        let to_test = Query::from_start((0, 0)).goal_where(move |&pos: &Pos| pos == corner);
        let guided = to_test.estimate(move |pos| pos.manhattan(corner) as u64);

        assert!(matches!(solve(to_cell()), (78, true, _)));
        assert!(matches!(solve(guided.budget(20)), (20, false, _)));
        assert!(matches!(solve(to_cell().goal_where(|_| false).budget(21)), (5..7, false, _)));
        // It gets as far as 210 cells reach all round, or further if the rule has a bound.
        assert!(matches!(solve(to_cell().alphabetical().budget(210)), (19..78, false, _)));
        assert_eq!(
            solve(to_cell().alphabetical().budget(1599)).2,
            "d".repeat(39) + &"r".repeat(39)
        );
    }
    check(Step::new());
    check(Wrapped(Step::new()));
}

#[test]
fn the_costs_of_starts_count_in_an_analysis() {
    fn check(rule: impl Tested<Cost = u64>, naive_rule: Rule) {
        for_all_covering(200, maps::small_terrain(6), SOLVABLE_OR_NOT, |mut map| {
            let level = &map.grid();
            let starts = [(); 3].map(|()| (map.open_cell(), map.dice.below(6) as u64));
            let total = |&(start, cost): &(_, u64)| {
                Some(naive::distance(&map, naive_rule, start)? + cost.length())
            };
            let expected = starts.iter().filter_map(total).min();
            let query = Query::from_starts_with_costs(starts);

            let whole = audit(&rule, level, &query).unwrap();
            let found = branches(&rule, level, &query).unwrap();
            assert_eq!(whole.cost().map(Length::length), expected);
            assert_eq!(found.as_ref().map(|found| found.route().cost().length()), expected);
            let Some(found) = found else { return false };
            assert_eq!(found.route_count(), whole.route_count());
            let moves = found.route().moves();
            assert_eq!(whole.grade(moves).unwrap().verdict(), Verdict::Optimal);
            assert_eq!(grade(&rule, level, &query, moves).unwrap().verdict(), Verdict::Optimal);
            true
        });
    }
    check(Step::new(), Rule::Step);
    check(Wrapped(Roll::new()), Rule::RollCells);

    // The dear start is nearer, and its way is longer in all.
    let query = Query::from_starts_with_costs([((0, 0), 1), ((0, 4), 9)]);
    let level = &grid("...G.");
    let dear = grade(Step::new(), level, &query, &[Direction::Left]).unwrap();
    assert_eq!((dear.verdict(), dear.first_mistake()), (Verdict::Longer { by: 6 }, Some(0)));
    let flow = Searcher::new(Step::new()).flow_field(level, &query).unwrap();
    assert_eq!([(0, 0), (0, 4)].map(|at| flow.cost(at)), [3, 1].map(Some));
}

#[test]
fn branches_keep_to_a_range() {
    let count = |most| {
        let found = branches(Step::new(), &grid("S./.G"), &Query::new().max_cost(most)).unwrap();
        found.map(|found| found.route_count().at_least())
    };
    assert_eq!([count(1), count(2)], [None, Some(2)]);
}

#[test]
fn the_nearest_place_may_lie_outside_the_grid() {
    struct Overshoot;
    impl Movement for Overshoot {
        type State = Pos;
        type Move = ();
        type Cost = u64;

        fn moves(&self, _: &Grid, from: &Pos, mut emit: impl FnMut((), Pos, u64)) {
            if from.col == 0 {
                emit((), Pos::new(0, 150), 1);
            }
        }
    }
    let query = Query::from_start((0, 0)).goal((0, 99)).nearest();
    let route = Searcher::new(Overshoot).solve(&Grid::new(1, 100).unwrap(), &query).unwrap();
    assert_eq!(*route.unwrap().end(), Pos::new(0, 150));
}
