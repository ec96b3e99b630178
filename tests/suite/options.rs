//! The options of a query where states are more than cells, and those that have no meaning.

use std::cell::Cell;

use mazeroll::{
    Direction, ErrorKind, Grid, Movement, Pos, Pose, Query, QueryOf, Searcher, State, Step, Step8,
    Weighted, audit, regions,
};

use crate::support::driver::Driver;
use crate::support::{
    Length, SOLVABLE_OR_NOT, Wrapped, assert_fails, cell, for_all_covering, grid, maps,
};

#[test]
fn a_condition_picks_among_the_states_on_a_goal() {
    let cases = (maps::small_terrain(8), Driver::any(), 0..4_usize);
    for_all_covering(500, cases, SOLVABLE_OR_NOT, |(map, driver, way)| {
        let grid = map.grid();
        let mut searcher = Searcher::new(driver.rule());
        let from_start = Query::from_start(driver.start(map.start));
        let is_parked = move |pose: &Pose| pose.facing() == Some(Direction::ALL[way]);
        let is_goal = |pose: &Pose| grid.is_goal(pose.pos()) && is_parked(pose);

        let field = searcher.cost_field(&grid, &from_start).unwrap();
        let arrivals = field.states().filter(|pose| is_goal(pose));
        let expected = arrivals.filter_map(|pose| field.cost(pose.clone())).min();
        let query = from_start.clone().only_if(is_parked);
        let route = searcher.solve(&grid, &query).unwrap();
        assert_eq!(route.as_ref().map(|route| route.cost()), expected);
        assert!(route.is_none_or(|route| is_goal(route.end())));

        let borrowing = searcher.solve_where(&grid, &from_start, is_goal).unwrap();
        assert_eq!(borrowing.map(|route| route.cost()), expected);
        let flow = searcher.flow_field(&grid, &query).unwrap();
        assert_eq!(flow.cost(driver.start(map.start)), expected);
        expected.is_some()
    });
}

#[test]
fn steering_sets_off_from_the_best_of_its_starts() {
    for_all_covering(
        300,
        (maps::small_terrain(8), Driver::any()),
        SOLVABLE_OR_NOT,
        |(mut map, driver)| {
            let starts = [(); 3].map(|()| (map.open_cell(), map.dice.below(20) as u64));
            let by_start = starts.iter().flat_map(|&(start, head_start)| {
                let arrivals = driver.arrivals(&map, &[start]).into_iter();
                let on_goals = arrivals.filter(|(at, _)| map.goals.contains(at));
                on_goals.map(move |(_, cost)| cost + head_start.length())
            });
            let query =
                Query::from_starts_with_costs(starts.map(|(at, cost)| (driver.start(at), cost)));
            let route = Searcher::new(driver.rule()).solve(&map.grid(), &query).unwrap();
            let expected = by_start.min();
            assert_eq!(route.map(|route| route.cost().length()), expected);
            expected.is_some()
        },
    );
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Walker(Pos);

impl State for Walker {
    fn pos(&self) -> Pos {
        self.0
    }
}

/// Steps with a bound, and counts the states that it is asked about.
struct Counting(Cell<usize>);

impl Movement for Counting {
    type State = Walker;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Walker, mut emit: impl FnMut(Direction, Walker, u64)) {
        self.0.set(self.0.get() + 1);
        Step::new().moves(grid, &from.0, |way, to, cost| emit(way, Walker(to), cost));
    }

    fn lower_bound(&self, _: &Grid, from: &Walker, goal: Pos) -> u64 {
        from.0.manhattan(goal) as u64
    }
}

#[test]
fn a_condition_keeps_the_bound_and_an_estimate_gives_one() {
    const GOAL: Pos = Pos::new(100, 190);
    let states_asked = |query: QueryOf<Counting>| {
        let mut searcher = Searcher::new(Counting(Cell::new(0)));
        let route = searcher.solve(&Grid::new(200, 200).unwrap(), &query).unwrap().unwrap();
        assert_eq!(route.cost(), 90);
        searcher.rule().0.get()
    };
    let from_centre = || Query::from_start(Walker(Pos::new(100, 100)));
    let tested = || from_centre().goal_where(|walker: &Walker| walker.0 == GOAL);
    assert!(states_asked(tested()) > 10_000);
    assert!(states_asked(tested().estimate(|walker| walker.0.manhattan(GOAL) as u64)) < 500);
    assert!(states_asked(from_centre().goal(GOAL).only_if(|_| true)) < 500);
}

#[test]
fn partial_routes_cross_open_ground_frame_by_frame() {
    fn frames(rule: impl Movement<State = Pos>) -> usize {
        let open = Grid::new(60, 60).unwrap();
        let mut searcher = Searcher::new(rule);
        let mut here = Pos::new(0, 0);
        let arrival = (1..100).find(|_| {
            let query = Query::from_start(here).goal((59, 59)).budget(20).partial();
            let route = searcher.solve(&open, &query).unwrap().unwrap();
            here = *route.end();
            route.reaches_goal()
        });
        arrival.unwrap()
    }
    assert_eq!(frames(Step::new()), 6);
    // With no bound, 20 states reach only a few steps.
    assert!(frames(Wrapped(Step::new())) > 20);
}

#[test]
fn a_partial_route_may_head_for_a_wall() {
    let query = Query::from_start((0, 0)).goal((0, 9)).nearest().budget(3).partial();
    let route = Searcher::new(Step::new()).solve(&grid(".........#"), &query).unwrap().unwrap();
    assert_eq!((cell(*route.end()), route.reaches_goal()), ((0, 3), false));
}

#[test]
fn options_without_one_meaning_are_errors() {
    let level = &grid("S.G");
    let mut searcher = Searcher::new(Step::new());
    let any = |_: &Pos| true;
    let partial = || Query::new().budget(1).partial();
    let is_refused = |outcome, words| assert_fails(outcome, ErrorKind::InvalidOption, words);
    for (query, words) in [
        (partial().goal_where(any), "needs goal cells or an `estimate`"),
        (Query::new().nearest().goal_where(any), "`goal_where` has replaced them"),
        (Query::new().only_if(any).goal_where(any), "has replaced the marked ones"),
    ] {
        is_refused(searcher.solve(level, &query).map(drop), words);
    }
    is_refused(searcher.flow_field(level, &partial()).map(drop), "`partial` applies only");
    is_refused(audit(Step::new(), level, &partial()).map(drop), "`partial` applies only");
    let nearest = Query::new().nearest();
    is_refused(audit(Step::new(), level, &nearest).map(drop), "`nearest` applies only");
    is_refused(searcher.cost_field(level, &nearest).map(drop), "`nearest` applies only");
    is_refused(searcher.cost_field(level, &Query::new().only_if(any)).map(drop), "takes no goals");
}

#[test]
fn a_unit_of_size_0_is_an_error() {
    fn check(rule: impl Movement<State = Pos>) {
        let outcome = Searcher::new(&rule).solve(&grid("S.G/..."), &Query::new());
        assert_fails(outcome, ErrorKind::InvalidOption, "must be at least 1");
        rule.moves(&grid("S.G/..."), &Pos::new(0, 0), |_, _, _| panic!("it fits nowhere"));
    }
    check(Step::new().unit_size(0));
    check(Step8::new().unit_size(0));
    check(Weighted::new(|_| 1).unit_size(0).eight_ways());
    check(Wrapped(Step::new().unit_size(0)));
}

#[test]
fn a_start_may_cost_up_to_the_greatest() {
    let mut searcher = Searcher::new(Step::new());
    let mut solve =
        |cost| searcher.solve(&grid("..G"), &Query::from_starts_with_costs([((0, 0), cost)]));
    assert_eq!(solve(u64::MAX - 2).unwrap().unwrap().cost(), u64::MAX);
    assert_fails(solve(u64::MAX - 1), ErrorKind::CostOverflow, "costs more");
}

/// Goes right through anything, as far as one cell past the edge.
struct Ghost;

impl Movement for Ghost {
    type State = Pos;
    type Move = ();
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut((), Pos, u64)) {
        if grid.contains(*from) {
            emit((), Pos::new(from.row, from.col + 1), 1);
        }
    }
}

#[test]
fn regions_follow_a_users_rule_off_the_floor() {
    let found = regions(Ghost, &grid("#.#.")).unwrap();
    assert!(found.can_reach((0, 1), (0, 3)) && found.can_reach((0, 2), (0, 4)));
    assert!(!found.can_reach((0, 3), (0, 1)) && found.region((0, 0)).is_none());
    let cells = found.iter().flat_map(|region| region.cells()).map(|pos| pos.col);
    assert_eq!(Vec::from_iter(cells), [1, 3, 2, 4]);
    for col in 1..5 {
        let region = found.region((0, col)).unwrap();
        assert_eq!((region.size(), region.cells().next()), (1, Some(Pos::new(0, col))));
    }
}
