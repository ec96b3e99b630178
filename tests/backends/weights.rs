//! Weighted walks, from closures and tables.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::questions::{Unit, ask_everything, ask_unit};
use super::support::maps::{self, Cell, Map};
use super::support::naive::{self, Rule, Weight};
use super::support::{cell, for_all, table};
use super::trial::{Duty, Terrain};
use super::{OCTILE, ON_CELLS, ON_STATES, TO_CELLS, TO_GOALS, any_map};
use crate::search::switch::in_tests::Backend;
use crate::search::switch::in_tests::forcing;
use crate::{CornerCutting, Octile, Query, Searcher, Weighted, audit};

pub const FOUR_WAYS: &[Duty] = &[
    Duty(Backend::Dial, TO_CELLS, Terrain::ALL),
    Duty(Backend::Hadlock, TO_GOALS, Terrain::ALL),
    ON_CELLS,
    ON_STATES,
];
pub const EIGHT_WAYS: &[Duty] = &[OCTILE, ON_CELLS, ON_STATES];

#[test]
fn a_closure() {
    let unbounded = Weighted::new(|pos| naive::weight(cell(pos)));
    ask_everything(60, &unbounded, Rule::Weighted(naive::weight), &[ON_CELLS]);
    ask_everything(40, unbounded.eight_ways(), Rule::Weighted8(naive::weight, 2), &[ON_CELLS]);

    // Some of its answers lie below the stated least, and count as that.
    let bounded = Weighted::new(|pos| naive::weight(cell(pos))).least_weight(2);
    let raised: Weight = |at| naive::weight(at).max(2);
    ask_everything(60, &bounded, Rule::Weighted(raised), FOUR_WAYS);
    ask_everything(60, bounded.eight_ways(), Rule::Weighted8(raised, 2), EIGHT_WAYS);
}

#[test]
fn a_table_four_ways() {
    for weight in [naive::weight, naive::rare_mud] {
        let rule = &|map: &Map| Weighted::from_table(table(map, weight));
        ask_unit(
            any_map(),
            60,
            Unit { rule, naive_rule: Rule::Weighted(weight), size: 1 },
            FOUR_WAYS,
        );
    }
}

#[test]
fn a_table_eight_ways() {
    let kinds: [(Weight, _, _); 3] = [
        (naive::rare_mud, CornerCutting::Never, 2),
        (naive::weight, CornerCutting::PastOneWall, 1),
        (naive::rare_mud, CornerCutting::Always, 0),
    ];
    for (weight, cutting, free_sides) in kinds {
        let rule = &|map: &Map| {
            Weighted::from_table(table(map, weight)).eight_ways().corner_cutting(cutting)
        };
        let naive_rule = Rule::Weighted8(weight, free_sides);
        ask_unit(any_map(), 60, Unit { rule, naive_rule, size: 1 }, EIGHT_WAYS);
    }
}

/// From 0 or 1 to past the longest ring of buckets and up to the greatest, and large throughout.
const WILD: [Weight; 4] = [
    |at| pick([1, 2, 3, 255, 256, 257, 70_000, u32::MAX], at),
    |at| pick([0, 0, 0, 1, 1, 2, 300, 70_000], at),
    |at| pick([0, 0, 0, 0, 1, 2, 1000, 90_000], at) + 1_000_000,
    |at| u32::MAX - pick([0, 0, 0, 1, 1, 2, 300, 70_000], at),
];

fn pick(weights: [u32; 8], at: Cell) -> u32 {
    weights[(naive::weight(at) as usize + at.0 * at.1) % 8]
}

#[test]
fn weights_of_every_size() {
    let answered = RefCell::new(BTreeSet::new());
    for_all(300, (maps::small_terrain(20), 0..WILD.len()), |(mut map, kind)| {
        let grid = map.grid();
        let weight = WILD[kind];
        let expected = naive::least_costs(&[map.start], |from| {
            let steps = (0..4).filter_map(|way| naive::step(&map, from, way));
            steps.map(|cells| (cells[cells.len() - 1], weight(cells[0]).into())).collect()
        });
        let goal = map.open_cell();
        let mut searcher = Searcher::new(Weighted::from_table(table(&map, weight)));
        for backend in [Backend::Dial, Backend::Hadlock, Backend::OnCells, Backend::OnStates] {
            let ((), has_answered) = forcing(backend, || {
                let field = searcher.cost_field(&grid, &Query::new()).unwrap();
                assert!(map.cells().all(|at| field.cost(at) == expected.get(&at).copied()));
                let cost = searcher.distance(&grid, map.start, goal).unwrap();
                assert_eq!(cost, expected.get(&goal).copied(), "{backend:?}");
                let route = searcher.route(&grid, map.start, goal).unwrap();
                assert_eq!(route.map(|route| route.cost()), cost, "{backend:?}");
            });
            // A kernel may give way at some weights, but not all.
            assert!(has_answered || backend < Backend::OnCells);
            answered.borrow_mut().extend(has_answered.then_some(backend));
        }
    });
    assert!(answered.borrow().is_superset(&[Backend::Dial, Backend::Hadlock].into()));
}

/// Such lengths are too long for the naive solver's billionths, so moves are relaxed until none
/// improves an `Octile`.
fn exact_costs(map: &Map, weight: Weight) -> BTreeMap<Cell, Octile> {
    let mut costs = BTreeMap::from([(map.start, Octile::new(0, 0))]);
    let mut improved = vec![map.start];
    while !improved.is_empty() {
        for from in std::mem::take(&mut improved) {
            for next in naive::moves(map, Rule::Step8(2), from) {
                let paid = weight(next.cells[0]);
                let is_straight = next.cost == naive::ONE;
                let step = if is_straight { Octile::new(paid, 0) } else { Octile::new(0, paid) };
                let cost = costs[&from] + step;
                if costs.get(&next.to).is_none_or(|&known| cost < known) {
                    costs.insert(next.to, cost);
                    improved.push(next.to);
                }
            }
        }
    }
    costs
}

#[test]
fn weights_of_every_size_eight_ways() {
    let answered = RefCell::new(BTreeSet::new());
    for_all(300, (maps::small_terrain(20), 0..WILD.len()), |(mut map, kind)| {
        let grid = map.grid();
        let expected = exact_costs(&map, WILD[kind]);
        let goal = map.open_cell();
        let mut searcher =
            Searcher::new(Weighted::from_table(table(&map, WILD[kind])).eight_ways());
        for backend in [Backend::OctileAStar, Backend::OnCells, Backend::OnStates] {
            let ((), has_answered) = forcing(backend, || {
                let field = searcher.cost_field(&grid, &Query::new()).unwrap();
                assert!(map.cells().all(|at| field.cost(at) == expected.get(&at).copied()));
                let cost = searcher.distance(&grid, map.start, goal).unwrap();
                assert_eq!(cost, expected.get(&goal).copied(), "{backend:?}");
                let flow = searcher.flow_field(&grid, &Query::from_anywhere().goal(goal)).unwrap();
                assert_eq!(flow.cost(map.start), cost, "{backend:?}");
                let query = Query::new().goal(goal);
                let first = searcher.solve(&grid, &query.clone().alphabetical());
                let level = audit(searcher.rule(), &grid, &query);
                let first_cost = first.map(|route| route.map(|route| route.cost()));
                for outcome in [first_cost, level.map(|level| level.cost())] {
                    match outcome {
                        Ok(found) => assert_eq!(found, cost, "{backend:?}"),
                        // Where weights are 0, optimal routes may circle.
                        Err(error) => assert_eq!(
                            (error.kind(), searcher.rule().weights().least()),
                            (crate::ErrorKind::ZeroCostCycle, 0)
                        ),
                    }
                }
            });
            answered.borrow_mut().extend(has_answered.then_some(backend));
        }
    });
    assert_eq!(
        answered.into_inner(),
        [Backend::OctileAStar, Backend::OnCells, Backend::OnStates].into()
    );
}
