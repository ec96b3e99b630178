//! Regions, against the naive costs from and to single cells.

use std::collections::BTreeSet;

use proptest::strategy::Strategy;

use super::any_map;
use super::oracle::Oracle;
use super::support::maps::{self, Map};
use super::support::naive::{self, Rule};
use super::support::{Tested, Wrapped, cell, for_all};
use super::trial::{Ask, Duty, Terrain, Trial};
use crate::search::switch::in_tests::Backend::{self, OnCells, OnStates, Strips};
use crate::{
    CornerCutting, Hex, HexLayout, Leap, Regions, Roll, Step, Step8, Weighted, Wrap, regions,
};

fn check<M: Tested>(
    maps: impl Strategy<Value = Map>,
    (rule, naive_rule, size): (M, Rule, usize),
    backends: &[Backend],
) {
    let duties = backends.iter().map(|&backend| Duty(backend, &[Ask::Regions], Terrain::ALL));
    let trial = Trial::new(&Vec::from_iter(duties));
    for_all(100, maps, |map| {
        let grid = map.grid();
        let map = naive::as_met_by_unit(&map, size);
        let oracle = Oracle::new(&map, naive_rule);
        trial.each_backend(Ask::Regions, &map, || {
            let found = regions(&rule, &grid).unwrap();
            check_lists(&found, &map, &oracle);
            check_reach(&found, map.clone(), &oracle);
        });
    });
    trial.assert_duties_done();
}

/// The regions share out the open cells, in order, and their exits are the moves between them.
fn check_lists(found: &Regions, map: &Map, oracle: &Oracle) {
    let index_of = |at| found.region(at).map(|region| region.index());
    assert!(map.cells().all(|at| index_of(at).is_some() == map.is_open(at)));
    assert!(found.iter().map(|region| region.cells().next().map(cell)).is_sorted());
    let mut listed = 0;
    for (index, region) in found.iter().enumerate() {
        let cells = Vec::from_iter(region.cells().map(cell));
        assert!(cells.is_sorted_by(|a, b| a < b) && cells.len() == region.size());
        assert!(cells.iter().all(|&at| index_of(at) == Some(index)));
        listed += cells.len();

        let moves = cells.iter().flat_map(|&at| oracle.moves(at));
        let mut exits = BTreeSet::from_iter(moves.filter_map(|next| index_of(next.to)));
        exits.remove(&index);
        assert!(region.exits().map(|exit| exit.index()).eq(exits));
    }
    assert_eq!(listed, map.cells().filter(|&at| map.is_open(at)).count());
}

fn check_reach(found: &Regions, mut map: Map, oracle: &Oracle) {
    for from in [map.start, map.open_cell(), map.open_cell()] {
        let there = oracle.costs_from(&[from], &[]);
        let back = oracle.costs_to(&[from]);
        for to in map.cells().chain([(0, map.cols), (map.rows, 0), (usize::MAX, 1)]) {
            let expected = [there.contains_key(&to), back.contains_key(&to)];
            assert_eq!([found.can_reach(from, to), found.can_reach(to, from)], expected, "{to:?}");
            assert_eq!(found.same_region(from, to), expected == [true; 2], "{from:?} {to:?}");
        }
    }
}

const ON_FOOT: &[Backend] = &[Strips, OnCells, OnStates];

#[test]
fn on_foot() {
    check(any_map(), (Step::new(), Rule::Step, 1), ON_FOOT);
    check(maps::wide_terrain(), (Weighted::new(|_| 0), Rule::Step, 1), &[Strips]);
    check(maps::roomy(2), (Step::new().unit_size(2), Rule::Step, 2), ON_FOOT);
}

#[test]
fn eight_ways() {
    use CornerCutting::{Always, Never, PastOneWall};
    for (cutting, free_sides) in [(Never, 2), (PastOneWall, 1), (Always, 0)] {
        let rule = Step8::new().corner_cutting(cutting);
        check(any_map(), (rule.clone(), Rule::Step8(free_sides), 1), &[Strips, OnCells]);
        check(maps::roomy(2), (rule.unit_size(2), Rule::Step8(free_sides), 2), &[Strips]);
    }
}

#[test]
fn under_other_rules() {
    check(any_map(), (Roll::new(), Rule::RollCells, 1), &[OnCells, OnStates]);
    check(any_map(), (Leap::knight(), naive::KNIGHT, 1), &[OnCells]);
    check(any_map(), (Hex::new(HexLayout::EvenQ), Rule::Hex("even-q", |_| 1), 1), &[OnCells]);
    check(
        any_map(),
        (Step::new().wrap(Wrap::Both), Rule::Wrapping(&Rule::Step, [true; 2]), 1),
        &[OnCells],
    );
    check(maps::small_terrain(9), (Wrapped(Roll::new()), Rule::RollCells, 1), &[OnStates]);
}
