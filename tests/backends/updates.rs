//! Fields and regions through long runs of edits, against making them afresh and against the plain
//! moves of the rule.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::support::maps::{self, Map};
use super::support::{Wrapped, for_all_covering};
use crate::search::switch::in_tests::{Backend, answering, forcing};
use crate::{
    AnyRule, CornerCutting, Direction, Grid, Hex, HexLayout, InMoves, Leap, Minimize, Octile, Pos,
    Query, QueryOf, Regions, Roll, Searcher, Step, Step8, Weighted, Weighted8, Weights, Wrap,
    regions,
};

const UPDATES: usize = 25;

/// One of every rule on cells that an `AnyRule` can hold.
pub fn any_rule(map: &mut Map) -> AnyRule {
    let (rows, cols, mut dice) = (map.rows, map.cols, map.dice.clone());
    let weights = Weights::from_fn(rows, cols, |_| dice.pick(&[1, 1, 1, 2, 7])).unwrap();
    let wrap = map.dice.pick(&[Wrap::None, Wrap::None, Wrap::Both, Wrap::LeftRight]);
    let cutting =
        map.dice.pick(&[CornerCutting::Never, CornerCutting::PastOneWall, CornerCutting::Always]);
    let step8 = Step8::new().corner_cutting(cutting).wrap(wrap);
    let hex = Hex::new(map.dice.pick(&[HexLayout::OddR, HexLayout::EvenQ]));
    match map.dice.below(11) {
        0 | 1 => AnyRule::new(Step::new().wrap(wrap)),
        2 | 3 => AnyRule::new(Roll::new().wrap(wrap)),
        4 => AnyRule::new(Roll::new().minimize(Minimize::Moves).wrap(wrap)),
        5 => AnyRule::new(step8),
        6 => AnyRule::new(InMoves(step8)),
        7 => AnyRule::new(Weighted::from_table(weights).wrap(wrap)),
        8 => AnyRule::new(Weighted::from_table(weights).wrap(wrap).eight_ways()),
        9 => AnyRule::new(hex),
        _ => AnyRule::new(hex.with_weights(weights)),
    }
}

fn weights_of(rule: &mut AnyRule) -> Option<&mut Weights> {
    if rule.downcast_mut::<Weighted>().is_some() {
        rule.downcast_mut().map(Weighted::weights_mut)
    } else if rule.downcast_mut::<Weighted8>().is_some() {
        rule.downcast_mut().map(Weighted8::weights_mut)
    } else {
        rule.downcast_mut().and_then(Hex::weights_mut)
    }
}

fn terrains() -> impl Strategy<Value = Map> {
    prop_oneof![4 => maps::small_terrain(14), 1 => maps::small_terrain(3), 1 => maps::small_terrain(40)]
}

/// A few edits, or more than a grid remembers. Now and then the grid or the table is a copy, which
/// remembers none. With `only_walls` no move comes to be one that cannot be undone.
fn edit(map: &mut Map, grid: &mut Grid, rule: &mut AnyRule, only_walls: bool) {
    let spared = [map.start, map.goals[0]].map(|cell| (cell, grid.tile(cell)));
    for _ in 0..map.dice.pick(&[0, 1, 1, 1, 1, 2, 4, 4, 9, 300]) {
        let (cell, is_wall) = (map.any_cell(), map.dice.below(5) < 2);
        match (map.dice.below(4), weights_of(rule)) {
            (0, Some(weights)) => weights.set(cell, map.dice.pick(&[1, 1, 2, 3, 90])).unwrap(),
            (1, _) => grid.set_thin_wall(cell, map.dice.pick(&Direction::ALL), is_wall).unwrap(),
            _ if only_walls => grid.set_wall(cell, is_wall).unwrap(),
            _ => map.edit_at_random(grid),
        }
    }
    for (cell, tile) in spared {
        if !grid.is_open(cell) {
            grid.set_tile(cell, tile).unwrap();
        }
    }
    match (map.dice.below(12), weights_of(rule)) {
        (0, _) => *grid = grid.clone(),
        (1, Some(weights)) => *weights = weights.clone(),
        _ => {}
    }
}

/// Whether the `update` was a repair. Half the time it may take as long as it likes for that.
fn is_repaired(map: &mut Map, update: impl FnOnce()) -> bool {
    if map.dice.below(2) == 0 {
        forcing(Backend::Repair, update).1
    } else {
        answering(update).1 == ["Repair"]
    }
}

fn with_options(map: &mut Map, query: QueryOf<AnyRule>) -> QueryOf<AnyRule> {
    if map.dice.below(4) == 0 {
        query.max_cost(Octile::new(map.dice.below(12) as u32, 1))
    } else {
        query
    }
}

#[test]
fn a_flow_field_is_that_made_afresh() {
    for_all_covering(400, terrains(), &[true], |mut map| {
        let (mut grid, mut searcher) = (map.grid(), Searcher::new(any_rule(&mut map)));
        let query = Query::from_anywhere().goal(map.goals[0]);
        let query = match map.dice.below(4) {
            0 => query.goal_where(|pos: &Pos| (pos.row * 7 + pos.col) % 23 == 5),
            _ => with_options(&mut map, query),
        };
        let mut flow = searcher.flow_field(&grid, &query).unwrap();
        let mut repairs = 0;
        for _ in 0..UPDATES {
            edit(&mut map, &mut grid, searcher.rule_mut(), false);
            let update = || searcher.update_flow_field(&grid, &mut flow).unwrap();
            repairs += usize::from(is_repaired(&mut map, update));
            let fresh = searcher.flow_field(&grid, &query).unwrap();
            let plain = Searcher::new(Wrapped(searcher.rule())).flow_field(&grid, &query).unwrap();
            for pos in grid.positions() {
                assert_eq!(
                    (flow.covers(pos), flow.cost(pos)),
                    (plain.covers(pos), plain.cost(pos)),
                    "{pos} in {grid:?}"
                );
                assert!(
                    repairs == 0 || flow.best_move(pos) == fresh.best_move(pos),
                    "{pos} in {grid:?}"
                );
            }
        }
        repairs == UPDATES
    });
}

#[test]
fn a_cost_field_is_that_made_afresh() {
    for_all_covering(400, terrains(), &[true], |mut map| {
        let (mut grid, mut searcher) = (map.grid(), Searcher::new(any_rule(&mut map)));
        let starts = [
            (map.start, Octile::new(0, 0)),
            (map.goals[0], Octile::new(map.dice.below(9) as u32, 0)),
        ];
        let query = match map.dice.below(3) {
            0 => Query::from_starts_with_costs(starts),
            _ => with_options(&mut map, Query::new()),
        };
        let mut field = searcher.cost_field(&grid, &query).unwrap();
        let mut repairs = 0;
        for _ in 0..UPDATES {
            edit(&mut map, &mut grid, searcher.rule_mut(), false);
            let update = || searcher.update_cost_field(&grid, &mut field).unwrap();
            repairs += usize::from(is_repaired(&mut map, update));
            let plain = Searcher::new(Wrapped(searcher.rule())).cost_field(&grid, &query).unwrap();
            assert!(grid.positions().all(|pos| field.cost(pos) == plain.cost(pos)), "{grid:?}");
            assert_eq!(BTreeSet::from_iter(field.states()), BTreeSet::from_iter(plain.states()));
        }
        repairs == UPDATES
    });
}

fn described(found: &Regions) -> Vec<(usize, usize, Vec<Pos>, Vec<usize>)> {
    let exits = |region: crate::Region| region.exits().map(|exit| exit.index()).collect();
    found.iter().map(|it| (it.index(), it.size(), it.cells().collect(), exits(it))).collect()
}

#[test]
fn regions_are_those_found_afresh() {
    let maps = prop_oneof![3 => terrains(), 1 => maps::mazes().prop_filter("small", |map| map.rows * map.cols < 2000)];
    for_all_covering(500, maps, &[true], |mut map| {
        let only_walls = map.dice.below(4) > 0;
        for cell in map.cells().filter(|_| only_walls) {
            if !"#O_".contains(map.tile(cell)) {
                map.set(cell, '.');
            }
        }
        let (mut grid, mut searcher) = (map.grid(), Searcher::new(any_rule(&mut map)));
        let mut found = regions(searcher.rule(), &grid).unwrap();
        let mut repairs = 0;
        for _ in 0..UPDATES {
            edit(&mut map, &mut grid, searcher.rule_mut(), only_walls);
            let update = || searcher.update_regions(&grid, &mut found).unwrap();
            repairs += usize::from(is_repaired(&mut map, update));
            let plain = regions(Wrapped(searcher.rule()), &grid).unwrap();
            assert_eq!(described(&found), described(&plain), "{grid:?}");
            for pos in grid.positions().chain([Pos::new(0, grid.cols()), Pos::new(usize::MAX, 0)]) {
                let of = |map: &Regions| {
                    (map.region(pos).map(|it| it.index()), map.can_reach((0, 0), pos))
                };
                assert_eq!(of(&found), of(&plain));
            }
        }
        repairs == UPDATES
    });
}

/// These have a type of their own, or a floor.
#[test]
fn leaps_large_units_and_closures() {
    fn check<M: super::Tested>(map: &mut Map, rule: M, mut between: impl FnMut(&mut Map)) -> bool {
        let (mut grid, mut searcher) = (map.grid(), Searcher::new(rule));
        let (to_start, from_start) = (Query::from_anywhere().goal(map.start), Query::new());
        let mut flow = searcher.flow_field(&grid, &to_start).unwrap();
        let mut field = searcher.cost_field(&grid, &from_start).unwrap();
        let mut found = regions(searcher.rule(), &grid).unwrap();
        let mut was_repaired = false;
        for _ in 0..UPDATES {
            (0..map.dice.below(4)).for_each(|_| map.edit_at_random(&mut grid));
            between(map);
            searcher.update_regions(&grid, &mut found).unwrap();
            assert_eq!(described(&found), described(&regions(searcher.rule(), &grid).unwrap()));
            let (updated, backends) = answering(|| searcher.update_flow_field(&grid, &mut flow));
            was_repaired |= backends == ["Repair"];
            let fresh = searcher.flow_field(&grid, &to_start);
            assert_eq!(
                [updated.is_ok(), searcher.update_cost_field(&grid, &mut field).is_ok()],
                [fresh.is_ok(); 2]
            );
            let Ok(fresh) = fresh else { continue };
            let costs = searcher.cost_field(&grid, &from_start).unwrap();
            for pos in grid.positions() {
                assert_eq!(
                    (flow.cost(pos), flow.next_state(pos)),
                    (fresh.cost(pos), fresh.next_state(pos))
                );
                assert_eq!(field.cost(pos), costs.cost(pos));
            }
        }
        was_repaired
    }
    let maps = maps::roomy(2).prop_filter("small", |map| map.rows * map.cols < 1000);
    for_all_covering(120, maps, &[[true; 4]], |map| {
        let mud = std::cell::RefCell::new(Weights::from_fn(map.rows, map.cols, |_| 2).unwrap());
        let rain = |map: &mut Map| {
            let weight = map.dice.pick(&[1, 1, 1, 2, 3, 5, 5, 8, 8, 0]);
            mud.borrow_mut().set(map.any_cell(), weight).unwrap();
        };
        [
            check(&mut map.clone(), Leap::new(super::LOPSIDED.iter().copied()), |_| {}),
            check(&mut map.clone(), Step::new().unit_size(2), |_| {}),
            check(&mut map.clone(), Step8::new().unit_size(2), |_| {}),
            check(&mut map.clone(), Weighted::new(|pos| mud.borrow().get(pos).unwrap()), rain),
        ]
    });
}

#[test]
fn a_result_from_another_grid_or_rule_is_made_afresh() {
    for_all_covering(300, (terrains(), terrains()), &[true, false], |(mut first, mut second)| {
        let is_same_size = first.dice.below(2) == 0;
        if is_same_size {
            second = Map { dice: second.dice, ..first.clone() };
        }
        let (to_goal, from_start) = (Query::from_anywhere(), Query::new());
        let (grid, mut searcher) = (first.grid(), Searcher::new(any_rule(&mut first)));
        let mut flow = searcher.flow_field(&grid, &to_goal).unwrap();
        let mut field = searcher.cost_field(&grid, &from_start).unwrap();
        let mut found = regions(searcher.rule(), &grid).unwrap();

        // The marks have moved too.
        (second.start, second.goals[0]) = (second.open_cell(), second.open_cell());
        let (grid, mut searcher) = (second.grid(), Searcher::new(any_rule(&mut second)));
        searcher.update_flow_field(&grid, &mut flow).unwrap();
        searcher.update_cost_field(&grid, &mut field).unwrap();
        searcher.update_regions(&grid, &mut found).unwrap();
        let plain = &mut Searcher::new(Wrapped(searcher.rule()));
        let (fresh, costs) = (
            plain.flow_field(&grid, &to_goal).unwrap(),
            plain.cost_field(&grid, &from_start).unwrap(),
        );
        for pos in grid.positions().chain(first.grid().positions()) {
            assert_eq!((flow.cost(pos), field.cost(pos)), (fresh.cost(pos), costs.cost(pos)));
        }
        assert_eq!(described(&found), described(&regions(plain.rule(), &grid).unwrap()));
        is_same_size
    });
}
