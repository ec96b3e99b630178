//! Distances among few walls, where the roll kernel searches from both ends.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::support::maps::{Dice, Map, around};
use super::support::naive::{self, Rule};
use super::support::{Length, for_all_covering};
use crate::search::switch::in_tests::answering;
use crate::{Query, Roll, Searcher};

/// Sides around one, two and three words, and some so short that the ends often share a run.
fn sparse_maps() -> impl Strategy<Value = Map> {
    let side = || prop_oneof![1..12_usize, 54..67_usize, 126..131_usize, 190..195_usize];
    let per_mille = |choices: &'static [usize]| prop::sample::select(choices);
    let walls = (per_mille(&[0, 3, 10, 30, 80]), per_mille(&[0, 0, 5, 40]));
    let tiles =
        prop::sample::select(vec!["", "", "", "_", "___", "OO", "><", "11", "_O^11", "/\\/"]);
    (side(), side(), walls, tiles, any::<u64>()).prop_map(
        |(rows, cols, (walls, thin_walls), tiles, seed)| {
            let mut map = Map {
                rows,
                cols,
                tiles: vec![vec!['.'; cols]; rows],
                thin_walls: BTreeSet::new(),
                start: (0, 0),
                goals: Vec::new(),
                dice: Dice(seed),
            };
            for cell in map.cells() {
                if map.dice.below(1000) < walls {
                    map.set(cell, '#');
                }
                let next = map.dice.pick(&around(cell));
                if map.dice.below(1000) < thin_walls && next.0 < rows && next.1 < cols {
                    map.thin_walls.extend([(cell, next), (next, cell)]);
                }
            }
            // Each tile needs a cell of its own, or a portal could lose its twin.
            let cells = BTreeSet::from_iter(tiles.chars().map(|_| map.any_cell()));
            if cells.len() == tiles.len() && cells.len() < rows * cols {
                cells.into_iter().zip(tiles.chars()).for_each(|(cell, tile)| map.set(cell, tile));
            }
            map.start = map.open_cell();
            map
        },
    )
}

#[test]
fn from_both_ends() {
    for_all_covering(400, sparse_maps(), &[(true, false), (false, true)], |mut map| {
        let grid = map.grid();
        let costs = naive::costs(&map, Rule::RollCells, &[map.start], &[]);
        let stops = Vec::from_iter(costs.keys().copied());
        let mut goals = Vec::from_iter((0..20).map(|_| map.dice.pick(&stops)));
        goals.extend((0..20).map(|_| map.any_cell()).filter(|&cell| grid.is_open(cell)));
        goals.push(map.start);

        let mut searcher = Searcher::new(Roll::new());
        let mut has_met = false;
        for &goal in &goals {
            let expected = costs.get(&goal).copied();
            let (cost, answered) = answering(|| searcher.distance(&grid, map.start, goal));
            assert_eq!(cost.unwrap().map(Length::length), expected, "to {goal:?}");
            has_met |= expected > Some(0) && answered == ["Roll", "TwoWay"];

            let most =
                (expected.unwrap_or(0) / naive::ONE).saturating_sub(map.dice.below(2) as u64);
            let query = Query::from_start(map.start).goal(goal).max_cost(most);
            let cost = searcher.solve(&grid, &query).unwrap().map(|route| route.cost().length());
            assert_eq!(cost, expected.filter(|&cost| cost <= most * naive::ONE), "to {goal:?}");
        }
        (has_met, goals.iter().all(|goal| costs.contains_key(goal)))
    });
}
