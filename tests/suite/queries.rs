//! The options of a query, and fields.

use mazeroll::{Direction, audit, branches, count_luck, decision_count, roll_distance};
use mazeroll::{
    ErrorKind, Grid, Movement, Pos, Pose, Query, Roll, Searcher, State, Steer, Step, Weighted,
};

use crate::support::maps::{self, Map};
use crate::support::naive::{self, ONE, Rule};
use crate::support::{Length, SOLVABLE_OR_NOT, assert_fails, cell, for_all_covering, grid, replay};

trait FourWay: Movement<State = Pos, Move = Direction, Cost = u64> {}
impl<M: Movement<State = Pos, Move = Direction, Cost = u64>> FourWay for M {}

macro_rules! for_each_rule {
    ($test:ident) => {
        for_all_covering(300, maps::small_terrain(6), SOLVABLE_OR_NOT, |map| {
            $test(map, Roll::new(), Rule::RollCells)
        });
        for_all_covering(300, maps::small_terrain(6), SOLVABLE_OR_NOT, |map| {
            $test(map, Step::new(), Rule::Step)
        });
        let weighted = Weighted::new(|pos| naive::weight(cell(pos)));
        for_all_covering(300, maps::small_terrain(6), SOLVABLE_OR_NOT, |map| {
            $test(map, &weighted, Rule::Weighted(naive::weight))
        });
    };
}

#[test]
fn several_starts_goal_tests_and_the_alphabetical_route() {
    fn test(mut map: Map, rule: impl FourWay, naive_rule: Rule) -> bool {
        let (grid, starts, goals) = (map.grid(), [map.start, map.open_cell()], map.goals.clone());
        let routes = naive::optimal_routes(&map, naive_rule, &starts);
        let words = routes.iter().map(|(_, moves)| {
            moves.iter().map(|next| next.name[..1].to_lowercase()).collect::<String>()
        });
        let cost = routes.first().map(|(_, moves)| moves.iter().map(|next| next.cost).sum());

        let mut searcher = Searcher::new(rule);
        let marked = Query::from_starts(starts);
        let given = marked.clone().goals(goals.clone());
        let tested = marked
            .clone()
            .goal(goals[0])
            .goal_where(move |&pos: &Pos| goals[1..].contains(&cell(pos)));
        for query in [marked, given, tested] {
            let route = searcher
                .solve(&grid, &query)
                .unwrap()
                .inspect(|route| replay(&map, naive_rule, route));
            assert_eq!(route.map(|route| route.cost().length()), cost);
            let first = searcher
                .solve(&grid, &query.alphabetical())
                .unwrap()
                .inspect(|route| replay(&map, naive_rule, route));
            assert_eq!(first.map(|route| route.to_string()), words.clone().min());
        }
        cost.is_some()
    }
    for_each_rule!(test);
}

#[test]
fn the_nearest_place_within_a_range() {
    fn test(mut map: Map, rule: impl FourWay, naive_rule: Rule) -> bool {
        let (goal, range) = (map.any_cell(), map.dice.pick(&[None, None, Some(2), Some(5)]));
        let in_range = naive::costs(&map, naive_rule, &[map.start], &[])
            .into_iter()
            .filter(|&(_, cost)| range.is_none_or(|most| cost <= most * ONE));
        let best =
            in_range.map(|(at, cost)| (Pos::from(at).manhattan(goal.into()), cost)).min().unwrap();

        let (grid, mut searcher) = (map.grid(), Searcher::new(rule));
        let query = range.into_iter().fold(Query::new().goal(goal), Query::max_cost);
        for query in [query.clone().nearest(), query.clone().nearest().alphabetical()] {
            let route = searcher.solve(&grid, &query).unwrap().unwrap();
            replay(&map, naive_rule, &route);
            assert_eq!((route.end().manhattan(goal.into()), route.cost().length()), best);
            assert_eq!(route.reaches_goal(), best.0 == 0);
        }
        if map.is_open(goal) {
            let cost = searcher.solve(&grid, &query).unwrap().map(|route| route.cost().length());
            assert_eq!(cost, (best.0 == 0).then_some(best.1));
        }
        best.0 == 0
    }
    for_each_rule!(test);
}

#[test]
fn cost_fields() {
    fn test(mut map: Map, rule: impl FourWay, naive_rule: Rule) -> bool {
        let (starts, range) =
            ([map.start, map.open_cell()], map.dice.pick(&[None, Some(0), Some(4)]));
        let mut expected = naive::costs(&map, naive_rule, &starts, &[]);
        expected.retain(|_, cost| range.is_none_or(|most| *cost <= most * ONE));
        let query = range.into_iter().fold(Query::from_starts(starts), Query::max_cost);
        let field = Searcher::new(rule).cost_field(&map.grid(), &query).unwrap();
        assert_eq!(field.states().len(), expected.len());
        for at in map.cells().chain([(0, map.cols), (usize::MAX, 0)]) {
            assert_eq!(field.cost(at).map(Length::length), expected.get(&at).copied());
            assert_eq!(field.cell_cost(at), field.cost(at));
        }
        expected.contains_key(&map.goals[0])
    }
    for_each_rule!(test);
}

#[test]
fn flow_fields() {
    fn test(mut map: Map, rule: impl FourWay, naive_rule: Rule) -> bool {
        let (grid, mut searcher, range) =
            (map.grid(), Searcher::new(rule), map.dice.pick(&[None, None, Some(3)]));
        let whole = searcher
            .flow_field(&grid, &range.into_iter().fold(Query::from_anywhere(), Query::max_cost))
            .unwrap();
        let reachable = naive::costs(&map, naive_rule, &[map.start], &map.goals);
        let partial = searcher.flow_field(&grid, &Query::new()).unwrap();
        for at in map.cells() {
            assert_eq!(
                (whole.covers(at), partial.covers(at)),
                (map.is_open(at), reachable.contains_key(&at))
            );
            let cost = map.is_open(at).then(|| naive::distance(&map, naive_rule, at)).flatten();
            assert_eq!(partial.cost(at).map(Length::length), cost.filter(|_| partial.covers(at)));
            let cost = cost.filter(|&cost| range.is_none_or(|most| cost <= most * ONE));
            assert_eq!(whole.cost(at).map(Length::length), cost);
            assert_eq!(whole.best_move(at).is_some(), cost.is_some_and(|cost| cost > 0));
            if let Some(via) = whole.best_move(at) {
                let played = naive::moves(&map, naive_rule, at)
                    .into_iter()
                    .find(|next| next.name == format!("{via:?}"))
                    .unwrap();
                assert_eq!(whole.next_state(at), Some(played.to.into()));
                assert_eq!(Some(played.cost + whole.cost(played.to).unwrap().length()), cost);
            }
        }
        partial.cost(map.start).is_some()
    }
    for_each_rule!(test);
}

#[test]
fn a_field_of_richer_states_knows_each_cell() {
    let field = Searcher::new(Steer::new().turn_cost(10))
        .cost_field(&grid("S../..."), &Query::new())
        .unwrap();
    assert_eq!(
        [(0, 0), (0, 2), (1, 2), (2, 2)].map(|at| field.cell_cost(at)),
        [Some(0), Some(2), Some(13), None]
    );
    let round_trip =
        field.states().filter(|state| state.pos() == Pos::new(0, 0) && state.facing().is_some());
    assert_eq!(round_trip.filter_map(|state| field.cost(state.clone())).min(), Some(34));
    assert_eq!(field.cost(Pose::new((0, 1), Direction::Up)), None);
}

#[test]
fn flow_never_circles_on_free_moves() {
    let grid = grid("..../..../...G");
    let flow =
        Searcher::new(Weighted::new(|_| 0)).flow_field(&grid, &Query::from_anywhere()).unwrap();
    for pos in grid.positions() {
        assert_eq!(
            std::iter::successors(Some(pos), |&pos| flow.next_state(pos)).take(99).last(),
            Some(Pos::new(2, 3))
        );
    }
}

#[test]
fn worked_questions() {
    let mut step = Searcher::new(Step::new());
    let field = step.cost_field(&grid(".#./#S#/.#."), &Query::new()).unwrap();
    assert_eq!((field.cost((1, 1)), field.states().len()), (Some(0), 1));
    assert_eq!(
        step.solve(&grid("S../.#./..."), &Query::new().goal((1, 1)).nearest())
            .unwrap()
            .unwrap()
            .cost(),
        1
    );

    let (mut level, mut roll) = (grid("S.G."), Searcher::new(Roll::new()));
    for (wall, cost) in [(false, None), (true, Some(2)), (false, None)] {
        level.set_wall((0, 3), wall).unwrap();
        assert_eq!(roll.distance(&level, (0, 0), (0, 2)).unwrap(), cost);
    }
}

#[test]
fn a_given_goal_replaces_the_marks_but_not_their_tiles() {
    let mut searcher = Searcher::new(Roll::new());
    let route = searcher.solve(&grid("SF."), &Query::new().goal((0, 2))).unwrap().unwrap();
    assert_eq!((route.cost(), route.to_string()), (2, "rr".into()));
    assert_eq!(roll_distance(&grid("SF."), (0, 0), (0, 2)).unwrap(), Some(2));
}

#[test]
fn start_on_the_goal_costs_nothing() {
    let level = grid("...");
    assert_eq!(roll_distance(&level, (0, 1), (0, 1)).unwrap(), Some(0));
    assert_eq!(decision_count(&level, (0, 1), (0, 1)).unwrap(), Some(0));
    let found = branches(Steer::new().min_run(4), &level, &Query::from_start((0, 1)).goal((0, 1)))
        .unwrap()
        .unwrap();
    assert_eq!(
        (found.route().moves().len(), found.decisions_max(), found.route_count().exact()),
        (0, 0, Some(1))
    );
}

#[test]
fn running_out_is_not_no_route() {
    let (level, mut searcher) = (grid("S...G"), Searcher::new(Step::new()));
    assert_eq!(searcher.solve(&level, &Query::new().budget(4)).unwrap().unwrap().cost(), 4);
    assert_fails(
        searcher.solve(&level, &Query::new().budget(3)),
        ErrorKind::BudgetExhausted,
        "3 states",
    );
    assert_fails(
        searcher.cost_field(&level, &Query::new().budget(3)),
        ErrorKind::BudgetExhausted,
        "3 states",
    );
    assert_eq!(searcher.flow_field(&level, &Query::new().budget(4)).unwrap().cost((0, 0)), Some(4));
    assert_fails(
        searcher.flow_field(&level, &Query::new().budget(3)),
        ErrorKind::BudgetExhausted,
        "3 states",
    );
    assert_fails(
        audit(Step::new(), &level, &Query::new().budget(3)),
        ErrorKind::BudgetExhausted,
        "3 states",
    );
    assert_fails(
        branches(Step::new(), &level, &Query::new().budget(3)),
        ErrorKind::BudgetExhausted,
        "3 states",
    );
    assert_eq!(searcher.solve(&level, &Query::new().state_limit(5)).unwrap().unwrap().cost(), 4);
    assert_fails(
        searcher.solve(&level, &Query::new().state_limit(4)),
        ErrorKind::StateLimit,
        "4 states",
    );
}

#[test]
fn bad_ends_are_named() {
    let level = grid("..#.O/.....");
    assert_fails(
        roll_distance(&level, (4, 1), (0, 0)),
        ErrorKind::OutOfBounds,
        "start (4, 1) is outside the grid of 2 rows and 5 columns; row and column look swapped",
    );
    assert!(!roll_distance(&level, (9, 9), (0, 0)).unwrap_err().to_string().contains("swapped"));
    assert_fails(
        roll_distance(&level, (0, 0), (usize::MAX, usize::MAX)),
        ErrorKind::OutOfBounds,
        "goal (",
    );
    assert_fails(
        decision_count(&level, (0, 2), (0, 2)),
        ErrorKind::Blocked,
        "start (0, 2) is on a wall",
    );
    assert_fails(
        decision_count(&level, (0, 0), (0, 4)),
        ErrorKind::Blocked,
        "goal (0, 4) is on a pit",
    );
    assert_fails(count_luck(&grid("..*"), 0), ErrorKind::MissingStart, "start mark");
    assert_fails(count_luck(&grid("M.."), 0), ErrorKind::MissingGoal, "goal mark");
    let mut walled: Grid = grid("G.S.G");
    walled.set_wall((0, 4), true).unwrap();
    assert_fails(count_luck(&walled, 0), ErrorKind::Blocked, "goal (0, 4)");
}

#[test]
fn options_that_do_not_apply_are_refused() {
    let (level, mut searcher, none) = (grid("S.G"), Searcher::new(Step::new()), [] as [Pos; 0]);
    assert_fails(
        searcher.solve(&level, &Query::from_starts(none)),
        ErrorKind::MissingStart,
        "empty",
    );
    assert_fails(
        searcher.solve(&level, &Query::new().goals(none)),
        ErrorKind::MissingGoal,
        "empty",
    );
    assert_fails(
        searcher.solve(&level, &Query::new().goal((5, 5)).nearest()),
        ErrorKind::OutOfBounds,
        "goal",
    );
    assert_fails(
        searcher.solve(&level, &Query::new().goal_where(|_| true).nearest()),
        ErrorKind::InvalidOption,
        "goal_where",
    );
    assert_fails(
        searcher.cost_field(&level, &Query::new().goal((0, 1))),
        ErrorKind::InvalidOption,
        "no goals",
    );
    assert_fails(
        audit(Step::new(), &level, &Query::new().max_cost(1)),
        ErrorKind::InvalidOption,
        "max_cost",
    );
}

#[test]
fn a_free_run_ends_on_the_first_goal_that_it_meets() {
    let mut searcher = Searcher::new(mazeroll::Steer::fewest_turns().max_run(5));
    for query in [Query::new(), Query::new().nearest()] {
        let route = searcher.solve(&grid("###S/GG.."), &query).unwrap().unwrap();
        assert_eq!(route.to_string(), "dll");
    }
}

#[test]
fn results_can_be_printed_and_copied() {
    let level = grid("S../..G");
    let mut searcher = Searcher::new(mazeroll::Step8::new());
    let route = searcher.solve(&level, &Query::new().goal((1, 1))).unwrap().unwrap();
    assert_eq!(route.to_string(), route.moves()[0].to_string());

    let query = Query::new().budget(77);
    let field = searcher.cost_field(&level, &query).unwrap();
    assert!(field.clone().states().eq(field.states()));

    let regions = mazeroll::regions(Step::new(), &level).unwrap();
    assert!(format!("{query:?}").contains("77"));
    assert!(format!("{searcher:?}").contains("Step8"));
    assert!(format!("{regions:?}").contains("count: 1"));
    assert!(format!("{:?}", regions.region((0, 0))).contains("size: 6"));
}

#[test]
fn of_two_runs_to_one_cell_a_route_takes_the_cheaper() {
    for (level, moves) in [("1G...S.1", "rrr"), ("1G.S...1", "ll"), ("1.S...G1", "lll")] {
        let route = Searcher::new(Steer::new()).solve(&grid(level), &Query::new()).unwrap();
        assert_eq!(route.unwrap().to_string(), moves);
    }
}

#[test]
fn a_goal_test_is_asked_only_about_open_cells() {
    let query = Query::from_anywhere().goal_where(|pos: &Pos| pos.row == 0);
    let flow = Searcher::new(Step::new()).flow_field(&grid("#./.."), &query).unwrap();
    assert_eq!((flow.cost((1, 0)), flow.cost((0, 1))), (Some(2), Some(0)));
}

#[test]
fn the_nearest_of_many_goals_may_be_the_corner() {
    let level = grid(&format!(".#..{}", "#".repeat(30)));
    let far_goals = (10..30).map(|col| (0, col));
    let query = Query::from_start((0, 3)).goals(far_goals.chain([(0, 0)])).nearest();
    let route = Searcher::new(Step::new()).solve(&level, &query).unwrap().unwrap();
    assert_eq!(cell(*route.end()), (0, 2));
}
