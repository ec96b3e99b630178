//! The hierarchy of a prepared map, against the naive solver and the plain moves of any rule.

use proptest::prelude::*;

use super::support::maps::{self, Map};
use super::support::naive::{self, Rule};
use super::support::{Length, Tested, Wrapped, cell, for_all_covering, replay};
use super::updates::any_rule;
use super::{Guided, LOPSIDED, any_map};
use crate::search::switch::in_tests::{Backend, answering, forcing};
use crate::{
    Grid, Leap, Movement, Pos, Prepared, Query, Roll, Searcher, Step, Step8, Weighted, prepare,
};

fn with_hierarchy<M: Movement<State = Pos>>(rule: M, grid: &Grid) -> Prepared<M> {
    forcing(Backend::Hierarchy, || prepare(rule, grid)).0.unwrap()
}

fn like_naive(
    cases: u32,
    maps: impl Strategy<Value = Map>,
    (rule, plain, size): (impl Tested, Rule, usize),
) {
    for_all_covering(cases, maps, &[true, false], |map| {
        let prepared = with_hierarchy(&rule, &map.grid());
        let mut map = naive::as_met_by_unit(&map, size);
        let mut has_route = false;
        for start in [map.start, map.open_cell()] {
            let costs = naive::costs(&map, plain, &[start], &[]);
            let in_reach = Vec::from_iter(costs.keys().copied());
            for round in 0..12 {
                let goal = if round < 8 { map.dice.pick(&in_reach) } else { map.open_cell() };
                let (cost, backends) = answering(|| prepared.distance(start, goal).unwrap());
                assert_eq!(
                    (cost.map(Length::length), &backends[..]),
                    (costs.get(&goal).copied(), &["Hierarchy"][..])
                );
                let route = prepared.route(start, goal).unwrap();
                assert_eq!(
                    route.as_ref().map(|it| (it.cost(), cell(*it.end()))),
                    cost.map(|cost| (cost, goal))
                );
                has_route = route.inspect(|route| replay(&map, plain, route)).is_some();
            }
        }
        has_route
    });
}

#[test]
fn on_foot() {
    like_naive(120, any_map(), (Step::new(), Rule::Step, 1));
    like_naive(60, any_map(), (Step8::new(), Rule::Step8(2), 1));
    like_naive(40, maps::roomy(2), (Step::new().unit_size(2), Rule::Step, 2));
}

/// Some costs are 0, and some so high that the landmarks have to round them.
#[test]
fn over_weights() {
    fn wild((row, col): maps::Cell) -> u32 {
        [0, 0, 1, 3, 700, 5000, 9][(row * row * 5 + col * 3 + row * col) % 7]
    }
    like_naive(60, any_map(), (Weighted::new(|pos| wild(cell(pos))), Rule::Weighted(wild), 1));
    let mud = Weighted::new(|pos| naive::weight(cell(pos)));
    like_naive(40, any_map(), (mud.eight_ways(), Rule::Weighted8(naive::weight, 2), 1));
}

#[test]
fn one_way_moves() {
    like_naive(
        150,
        prop_oneof![6 => any_map(), 1 => maps::long_lines()],
        (Roll::new(), Rule::RollCells, 1),
    );
    like_naive(
        60,
        any_map(),
        (Guided(Leap::new(LOPSIDED.iter().copied())), Rule::Leap(LOPSIDED), 1),
    );
    like_naive(40, any_map(), (Guided(Step8::new()), Rule::Step8(2), 1));
}

#[test]
fn every_pair_under_every_rule() {
    for_all_covering(150, maps::small_terrain(11), &[true, false], |mut map| {
        let (grid, rule) = (map.grid(), any_rule(&mut map));
        let is_forced = map.dice.below(4) > 0;
        let prepared =
            if is_forced { with_hierarchy(&rule, &grid) } else { prepare(&rule, &grid).unwrap() };
        let open = Vec::from_iter(grid.positions().filter(|&pos| grid.is_open(pos)));
        for &start in &open {
            let plain =
                Searcher::new(Wrapped(&rule)).cost_field(&grid, &Query::from_start(start)).unwrap();
            open.iter().for_each(|&goal| {
                assert_eq!(prepared.distance(start, goal).unwrap(), plain.cost(goal))
            });
        }
        is_forced
    });
}

#[test]
fn a_hierarchy_is_kept_only_where_it_is_quicker() {
    let first_to_answer = |grid: &Grid, weight: fn(Pos) -> u32| {
        let prepared = prepare(Weighted::new(weight).least_weight(1), grid).unwrap();
        answering(|| prepared.distance((0, 0), (99, 99)).unwrap()).1[0]
    };
    let open = Grid::new(150, 150).unwrap();
    assert_eq!(first_to_answer(&open, |_| 1), "Hadlock");
    assert_eq!(
        first_to_answer(&open, |pos| naive::weight((pos.row * pos.col / 3, pos.col))),
        "Hierarchy"
    );
}
