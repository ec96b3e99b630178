//! Budgets and state limits: they bound the work, and never change an answer.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use mazeroll::{
    AnyRule, Collect, Direction, ErrorKind, Grid, Leap, Movement, Pos, Query, Roll, Searcher,
    Steer, Step, Step8, Weighted, audit, branches,
};

use crate::support::{Tested, Wrapped, assert_fails, for_all, for_all_covering, grid, maps};

/// A wall with a gap at its far end, so that a short route takes a wide search.
fn detour() -> Grid {
    let mut level = Grid::from_fn(40, 40, |pos| pos.row == 20 && pos.col < 38).unwrap();
    level.set_start((19, 0)).and(level.set_goal((21, 0), true)).unwrap();
    level
}

#[test]
fn a_budget_is_spent_once() {
    let weighed = &AtomicUsize::new(0);
    let weight = |pos: Pos| {
        weighed.fetch_add(1, Ordering::Relaxed);
        1 + (pos.row * pos.col % 3) as u32
    };
    let open = &Grid::new(300, 300).unwrap();
    let to_corner = Query::from_start((0, 0)).goal((299, 299)).budget(1000);
    for least in [0, 1] {
        let mut searcher = Searcher::new(Weighted::new(weight).least_weight(least));
        let check = |outcome| {
            assert_fails(outcome, ErrorKind::BudgetExhausted, "1000");
            // The four steps from 1000 cells, of 90,000, and a sample of the ground.
            assert!(weighed.swap(0, Ordering::Relaxed) <= 4040);
        };
        for query in [&to_corner, &to_corner.clone().alphabetical(), &to_corner.clone().nearest()] {
            check(searcher.solve(open, query).map(drop));
        }
        check(searcher.cost_field(open, &Query::from_start((0, 0)).budget(1000)).map(drop));
        check(searcher.flow_field(open, &to_corner).map(drop));
        check(
            searcher.flow_field(open, &Query::from_anywhere().goal((9, 9)).budget(1000)).map(drop),
        );
        check(audit(searcher.rule(), open, &to_corner).map(drop));
        check(branches(searcher.rule(), open, &to_corner).map(drop));
    }
}

/// Steps, and notes each cell that it is asked about.
#[derive(Default)]
struct Noting(RefCell<Vec<Pos>>);

impl Movement for Noting {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, emit: impl FnMut(Direction, Pos, u64)) {
        self.0.borrow_mut().push(*from);
        Step::new().moves(grid, from, emit);
    }
}

#[test]
fn a_users_rule_is_asked_about_no_more_states_than_the_budget() {
    let open = &Grid::new(600, 600).unwrap();
    let query = Query::from_start((0, 0)).goal((599, 599)).budget(1000);
    let mut searcher = Searcher::new(Noting::default());
    assert_fails(searcher.solve(open, &query), ErrorKind::BudgetExhausted, "1000");
    // The start is asked once more, to check it.
    assert_eq!(searcher.rule().0.take().len(), 1001);

    let route = searcher.solve(open, &query.partial()).unwrap().unwrap();
    assert_eq!((BTreeSet::from_iter(searcher.rule().0.take()).len(), route.cost()), (1000, 44));
}

#[test]
fn a_budget_for_every_state_in_reach_is_enough_for_every_question() {
    fn check(rule: impl Tested, level: &Grid) {
        let mut searcher = Searcher::new(rule);
        let states = searcher.cost_field(level, &Query::new()).unwrap().states().len() as u64;
        let query = || Query::new().budget(states);
        for query in [query(), query().alphabetical(), query().nearest().alphabetical()] {
            searcher.solve(level, &query).unwrap();
        }
        searcher.cost_field(level, &query()).unwrap();
        searcher.flow_field(level, &query()).unwrap();
        branches(searcher.rule(), level, &query()).unwrap();
        audit(searcher.rule(), level, &query()).unwrap();
    }
    for_all(300, maps::small_terrain(14), |map| {
        let level = &map.grid();
        check(Step::new(), level);
        check(Step8::new(), level);
        check(Roll::new(), level);
        check(Wrapped(Step8::new()), level);
    });
}

#[test]
fn a_budget_for_every_state_in_reach_is_enough_to_steer_and_to_collect() {
    for_all(200, maps::small_terrain(9), |mut map| {
        let level = &map.grid();
        let mut steer = Searcher::new(Steer::new());
        let poses = steer.cost_field(level, &Query::new()).unwrap().states().len() as u64;
        let query = || Query::new().budget(poses).nearest();
        for query in [query(), query().alphabetical(), query().only_if(|_| true)] {
            steer.solve(level, &query).unwrap();
        }
        steer.flow_field(level, &query()).unwrap();

        let coins = [(); 4].map(|()| map.open_cell());
        let mut collect = Searcher::new(Collect::cells(Step::new(), level, coins).unwrap());
        let hauls = collect.cost_field(level, &Query::new()).unwrap().states().len() as u64;
        collect.solve(level, &Query::new().budget(hauls)).unwrap();
    });
}

#[test]
fn a_flow_field_to_the_nearest_place_keeps_every_cell_under_a_budget() {
    let query = Query::from_anywhere().goal((0, 5)).nearest().budget(5);
    let field = Searcher::new(Roll::new()).flow_field(&grid(".....#"), &query).unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(|col| field.cost((0, col))), [4, 3, 2, 1, 0].map(Some));
}

#[test]
fn each_walled_in_goal_costs_only_a_little_of_the_budget() {
    let goals = Vec::from_iter((0..16).map(|index| Pos::new(30 + 30 * index, 490 - 30 * index)));
    let is_cage = |pos: Pos| goals.iter().any(|goal| goal.manhattan(pos) == 1);
    let level = &Grid::from_fn(512, 512, is_cage).unwrap();
    let query = Query::from_start((0, 0)).goals(goals).budget(20_000);
    let mut searcher = Searcher::new(Weighted::new(|_| 1).least_weight(1));
    assert!(searcher.solve(level, &query).unwrap().is_none());
}

#[test]
fn a_state_limit_counts_more_than_the_route() {
    fn check(rule: impl Movement<State = Pos>) {
        let outcome = Searcher::new(rule).solve(&detour(), &Query::new().state_limit(200));
        assert_fails(outcome, ErrorKind::StateLimit, "200 states");
    }
    check(Weighted::new(|_| 1));
    check(Wrapped(Step::new()));
}

#[test]
fn the_nearest_place_is_not_guessed_when_the_budget_runs_out() {
    let outcome = Searcher::new(Step::new()).solve(&detour(), &Query::new().nearest().budget(20));
    assert_fails(outcome, ErrorKind::BudgetExhausted, "20");
}

#[test]
fn limits_that_suffice_for_the_first_route_suffice_for_its_branches() {
    for_all_covering(300, (maps::small_terrain(7), 1..30_usize), &[true, false], |(map, limit)| {
        let level = map.grid();
        let mut has_sufficed = false;
        for query in [Query::new().budget(limit as u64), Query::new().state_limit(limit)] {
            let first = Searcher::new(Step8::new()).solve(&level, &query.clone().alphabetical());
            if let Ok(Some(route)) = first {
                let found = branches(Step8::new(), &level, &query).unwrap().unwrap();
                assert_eq!(found.route().cost(), route.cost());
                has_sufficed = true;
            }
        }
        has_sufficed
    });
}

#[test]
fn a_search_that_ran_out_leaves_nothing_for_the_next() {
    fn check(rule: impl Movement<State = Pos>) {
        let level = detour();
        let from_corner = Query::from_start((39, 39));
        let fresh = Searcher::new(&rule).cost_field(&level, &from_corner).unwrap();
        let mut searcher = Searcher::new(&rule);
        for budget in 1..4 {
            assert!(searcher.cost_field(&level, &Query::new().budget(budget)).is_err());
            let field = searcher.cost_field(&level, &from_corner).unwrap();
            assert!(level.positions().all(|pos| field.cost(pos) == fresh.cost(pos)));
        }
    }
    check(Step::new());
    check(Roll::new());
    check(Leap::knight());

    let open = &Grid::new(5, 5).unwrap();
    let mut searcher = Searcher::new(AnyRule::new(Step::new()));
    assert!(searcher.cost_field(open, &Query::from_start((0, 0)).budget(3)).is_err());
    *searcher.rule_mut() = AnyRule::new(Step8::new());
    let query = Query::from_start((0, 0)).goal((4, 4)).alphabetical();
    assert_eq!(searcher.solve(open, &query).unwrap().unwrap().moves().len(), 4);
}

#[test]
fn collecting_keeps_to_a_range_and_a_budget() {
    let level = &grid("..S....");
    let mut searcher = Searcher::new(Collect::cells(Step::new(), level, [(0, 0), (0, 6)]).unwrap());
    let mut cost = |query| searcher.solve(level, &query).map(|route| Some(route?.cost()));
    assert_eq!(cost(Query::new().max_cost(8)).unwrap(), Some(8));
    assert_eq!(cost(Query::new().max_cost(7)).unwrap(), None);
    assert_eq!(cost(Query::new().budget(100)).unwrap(), Some(8));
    assert_fails(cost(Query::new().budget(7)), ErrorKind::BudgetExhausted, "7");
}

#[test]
fn painting_keeps_to_a_budget_and_a_state_limit() {
    // From this start, no route paints the room without a step to spare.
    let room = &Grid::new(5, 5).unwrap();
    let query = Query::from_start((0, 1));
    let mut searcher = Searcher::new(Collect::every_cell(Step::new(), room).unwrap());
    assert_eq!(searcher.solve(room, &query).unwrap().unwrap().cost(), 25);
    assert_fails(searcher.solve(room, &query.clone().budget(99)), ErrorKind::BudgetExhausted, "99");
    assert_fails(searcher.solve(room, &query.state_limit(99)), ErrorKind::StateLimit, "99");
}
