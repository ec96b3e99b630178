//! The questions for `Steer`, whose states are more than cells.

use proptest::prelude::*;

use super::oracle::least;
use super::support::driver::Driver;
use super::support::maps::{self, Cell, around};
use super::support::{Length, cell, for_all};
use super::trial::{Ask, Duty, Terrain, Trial};
use crate::search::switch::in_tests::Backend;
use crate::{Direction, Grid, Movement, Pos, Pose, Query, Route, Searcher, State, Steer};

const ROUTES: &[Ask] = &[
    Ask::Distance,
    Ask::Route,
    Ask::GoalsTogether,
    Ask::GoalsApart,
    Ask::SeveralStarts,
    Ask::MaxCost,
    Ask::Budget,
    Ask::Nearest,
];

/// Plays a route by the rule's own moves, which the suite compares with the naive ones.
fn replay(rule: &Steer, grid: &Grid, route: &Route<Pose, Direction, u64>) {
    let mut total = 0;
    for (taken, stops) in route.moves().iter().zip(route.stops().windows(2)) {
        let mut played = None;
        rule.moves(grid, &stops[0], |via, to, cost| {
            if via == *taken && to == stops[1] {
                played = Some(cost);
            }
        });
        total += played.expect("a legal move");
    }
    assert_eq!(route.cost(), total);
    assert_eq!(route.cells().last(), Some(&route.end().pos()));
}

#[test]
fn steering() {
    let trial = Trial::new(&[
        Duty(Backend::OnCells, ROUTES, Terrain::ALL),
        Duty(Backend::OnStates, ROUTES, Terrain::ALL),
        Duty(Backend::OnStates, &[Ask::CostField], Terrain::ALL),
        Duty(Backend::Wide, &[Ask::Route, Ask::CostField], Terrain::ALL),
    ]);
    let maps = prop_oneof![20 => maps::small_terrain(12), 1 => maps::plain_with_terrain(), 1 => maps::sparse()];
    for_all(400, (maps, Driver::any()), |(mut map, driver)| {
        let grid = map.grid();
        let rule = driver.rule();
        let start = driver.start(map.start);
        let arrivals = driver.arrivals(&map, &[map.start]);
        let goal = map.dice.pick(&Vec::from_iter(arrivals.keys().copied()));
        let goals = [map.open_cell(), map.open_cell(), map.open_cell()];
        let starts = [map.start, map.open_cell()];
        let range = map.dice.below(40) as u64;
        let anywhere = map.any_cell();

        let solve = |query: &Query<Pose>| {
            let route = Searcher::new(&rule).solve(&grid, query).unwrap();
            route.inspect(|route| replay(&rule, &grid, route))
        };
        let check = |ask, query: Query<Pose>, goals: &[Cell], expected| {
            trial.each_backend(ask, &map, || {
                let route = solve(&query.clone().goals(goals.to_vec()));
                assert_eq!(route.as_ref().map(|route| route.cost().length()), expected);
                let is_goal = |stop: &Pose| goals.contains(&cell(stop.pos()));
                let first_goal = |route: &Route<Pose>| route.stops().iter().position(is_goal);
                assert!(route.is_none_or(|route| first_goal(&route) == Some(route.moves().len())));
            });
        };
        let plain = || Query::from_start(start.clone());
        let cost = least(&arrivals, &[goal]);
        check(Ask::Route, plain(), &[goal], cost);
        check(Ask::Budget, plain().budget(1 << 40), &[goal], cost);
        check(Ask::GoalsApart, plain(), &goals, least(&arrivals, &goals));
        let together =
            Vec::from_iter(around(goal).into_iter().chain([goal]).filter(|&at| map.is_open(at)));
        check(Ask::GoalsTogether, plain(), &together, least(&arrivals, &together));
        let in_range = cost.filter(|&cost| cost <= range.length());
        check(Ask::MaxCost, plain().max_cost(range), &[goal], in_range);
        let from_either = least(&driver.arrivals(&map, &starts), &[goal]);
        let query = Query::from_starts(starts.map(|at| driver.start(at)));
        check(Ask::SeveralStarts, query, &[goal], from_either);

        // A stop of an optimal route is part way through a run, and the rest is optimal too.
        let route = solve(&plain().goal(goal)).unwrap();
        let midway = route.stops()[route.moves().len() / 2].clone();
        let field = Searcher::new(&rule).cost_field(&grid, &plain()).unwrap();
        let rest = route.cost() - field.cost(midway.clone()).unwrap();
        check(Ask::Route, Query::from_start(midway), &[goal], Some(rest.length()));

        trial.each_backend(Ask::Distance, &map, || {
            let cost = Searcher::new(&rule).distance(&grid, start.clone(), goals[0]).unwrap();
            assert_eq!(cost.map(Length::length), least(&arrivals, &goals[..1]));
        });
        let gap = |at: Pos| at.manhattan(anywhere.into());
        let nearest = arrivals.iter().map(|(&at, &cost)| (gap(at.into()), cost)).min();
        trial.each_backend(Ask::Nearest, &map, || {
            let route = solve(&plain().goal(anywhere).nearest()).unwrap();
            assert_eq!(Some((gap(route.end().pos()), route.cost().length())), nearest);
        });
        trial.each_backend(Ask::CostField, &map, || {
            let field = Searcher::new(&rule).cost_field(&grid, &plain()).unwrap();
            for at in map.cells() {
                assert_eq!(field.cell_cost(at).map(Length::length), least(&arrivals, &[at]));
            }
        });
    });
    trial.assert_duties_done();
}
