//! Hexagons, and edges that wrap.

use super::questions::ask_on;
use super::support::maps::{self, Map};
use super::support::naive::{self, Rule};
use super::support::{Tested, cell, for_all, table};
use super::{ON_CELLS, ON_STATES, any_map};
use crate::{
    CornerCutting, Hex, HexLayout, InMoves, Minimize, Query, Roll, Searcher, Step, Step8, Weighted,
    Wrap,
};
use proptest::prelude::*;

const LAYOUTS: [(HexLayout, &str); 4] = [
    (HexLayout::OddR, "odd-r"),
    (HexLayout::EvenR, "even-r"),
    (HexLayout::OddQ, "odd-q"),
    (HexLayout::EvenQ, "even-q"),
];

const WRAPS: [(Wrap, naive::Joined); 3] = [
    (Wrap::Both, [true, true]),
    (Wrap::LeftRight, [false, true]),
    (Wrap::TopBottom, [true, false]),
];

/// Mostly small, since edges are what matters, and boards one or two cells wide above all.
fn boards() -> impl Strategy<Value = Map> {
    prop_oneof![1 => any_map(), 2 => maps::small_terrain(3), 5 => maps::small_terrain(10)]
}

#[test]
fn hexagons() {
    for (layout, name) in LAYOUTS {
        ask_on(boards(), 40, Hex::new(layout), Rule::Hex(name, |_| 1), &[ON_CELLS, ON_STATES]);
    }
}

#[test]
fn hexagons_with_weights() {
    for_all(200, (boards(), prop::sample::select(LAYOUTS.to_vec())), |(map, (layout, name))| {
        let (grid, plain) = (map.grid(), Rule::Hex(name, naive::rare_mud));
        let mut searcher =
            Searcher::new(Hex::new(layout).with_weights(table(&map, naive::rare_mud)));
        let expected = naive::distance(&map, plain, map.start);
        let route = searcher.solve(&grid, &Query::new()).unwrap();
        assert_eq!(route.as_ref().map(|route| route.cost() * naive::ONE), expected);
        route.inspect(|route| super::support::replay(&map, plain, route));
        let flow = searcher.flow_field(&grid, &Query::from_anywhere()).unwrap();
        assert_eq!(flow.cost(map.start).map(|cost| cost * naive::ONE), expected);

        let in_moves = Searcher::new(InMoves(searcher.rule())).solve(&grid, &Query::new()).unwrap();
        let expected = naive::distance(&map, Rule::Hex(name, |_| 1), map.start);
        assert_eq!(in_moves.map(|route| route.cost() * naive::ONE), expected);
    });
}

fn wrapping<M: Tested>(cases: u32, rule: impl Fn(Wrap) -> M, plain: &'static Rule) {
    for (wrap, joined) in WRAPS {
        ask_on(boards(), cases, rule(wrap), Rule::Wrapping(plain, joined), &[ON_CELLS, ON_STATES]);
    }
}

#[test]
fn rolling_round() {
    wrapping(60, |wrap| Roll::new().wrap(wrap), &Rule::RollCells);
    wrapping(40, |wrap| Roll::new().minimize(Minimize::Moves).wrap(wrap), &Rule::RollMoves);
}

#[test]
fn stepping_round() {
    let mud = || Weighted::new(|pos| naive::rare_mud(cell(pos))).least_weight(3);
    wrapping(40, |wrap| Step::new().wrap(wrap), &Rule::Step);
    wrapping(40, |wrap| mud().wrap(wrap), &Rule::Weighted(naive::rare_mud));
}

#[test]
fn stepping_round_eight_ways() {
    let mud = || Weighted::new(|pos| naive::rare_mud(cell(pos))).least_weight(3);
    wrapping(40, |wrap| Step8::new().wrap(wrap), &Rule::Step8(2));
    let cutting = |wrap| Step8::new().corner_cutting(CornerCutting::Always).wrap(wrap);
    wrapping(40, |wrap| InMoves(cutting(wrap)), &Rule::Step8InMoves(0));
    let muddy = |wrap| mud().wrap(wrap).eight_ways().corner_cutting(CornerCutting::PastOneWall);
    wrapping(40, muddy, &Rule::Weighted8(naive::rare_mud, 1));
}
