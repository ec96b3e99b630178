//! Generated levels meet their order, by the naive solver's account.

use std::collections::{HashMap, HashSet};

use mazeroll::generate::{IceOrder, Layout, MazeOrder, Order};
use mazeroll::{ErrorKind, Grid, floor_plan};
use proptest::prelude::*;

use crate::support::maps::Map;
use crate::support::naive::{self, ONE, Rule};
use crate::support::{assert_fails, for_all, for_all_covering};

const CARVED: [Layout; 3] = [Layout::Backtracker, Layout::Wilson, Layout::Kruskal];

fn map(grid: &Grid) -> Map {
    Map::from_text(&grid.to_string())
}

fn moves(map: &Map, rule: Rule) -> usize {
    (naive::distance(map, rule, map.start).unwrap() / ONE) as usize
}

/// The fewest moves, how many solutions take that many, and how many traps there are.
fn judge_ice(grid: &Grid) -> (usize, usize, usize) {
    let map = map(grid);
    let reachable = naive::costs(&map, Rule::RollMoves, &[map.start], &map.goals).into_keys();
    let traps =
        reachable.filter(|&at| naive::distance(&map, Rule::RollMoves, at).is_none()).count();
    (
        moves(&map, Rule::RollMoves),
        naive::optimal_routes(&map, Rule::RollMoves, &[map.start]).len(),
        traps,
    )
}

#[test]
fn carved_mazes_are_perfect_and_braided_ones_have_no_dead_end() {
    for_all(
        300,
        (1..24_usize, 3..24_usize, prop::sample::select(&CARVED[..]), any::<u64>()),
        |(rows, cols, layout, seed)| {
            let maze = MazeOrder::new(rows, cols).layout(layout).level(seed, 0).unwrap();
            assert!(
                (maze.rows(), maze.cols()) == (rows, cols)
                    && floor_plan(&maze).unwrap().is_perfect()
            );
            assert!(moves(&map(&maze), Rule::Step) >= 2);
            let braided = floor_plan(
                &MazeOrder::new(rows + 2, cols).layout(layout).braid(100).level(seed, 0).unwrap(),
            )
            .unwrap();
            assert_eq!((braided.dead_ends(), braided.regions()), (0, 1));
        },
    );
}

#[test]
fn wilsons_mazes_are_equally_likely() {
    // Two rooms by three have 15 mazes. With 14 degrees of freedom, χ² passes 36.1 once in 1000.
    let (order, mut counts) = (MazeOrder::new(5, 7).layout(Layout::Wilson), HashMap::new());
    (0..15_000)
        .for_each(|index| *counts.entry(order.level(1, index).unwrap()).or_insert(0.0) += 1.0);
    let chi_squared: f64 =
        counts.values().map(|count| (count - 1000.0) * (count - 1000.0) / 1000.0).sum();
    assert!(counts.len() == 15 && chi_squared < 36.1, "{chi_squared} over {} mazes", counts.len());
}

#[test]
fn mazes_meet_their_decisions_and_lengths() {
    let layouts = prop::sample::select(vec![
        (Layout::Backtracker, 0),
        (Layout::Wilson, 0),
        (Layout::Kruskal, 50),
        (Layout::RandomWalls(30), 0),
    ]);
    for_all(
        100,
        (layouts, prop::option::of(0..5_usize), prop::option::of(8..20_usize), any::<u64>()),
        |((layout, braid), decisions, least, seed)| {
            // Among random walls nearly every cell is a decision, so their routes are shorter.
            let (forks, is_carved) = (decisions.unwrap_or(4), CARVED.contains(&layout));
            let least = least
                .map(|least| if is_carved { least / 2 + 3 * forks } else { least / 6 + forks });
            let order = decisions
                .into_iter()
                .fold(MazeOrder::new(15, 19).layout(layout).braid(braid), MazeOrder::decisions);
            let maze = map(&least
                .iter()
                .fold(order, |order, &least| order.moves(least..least + 3))
                .level(seed, 1)
                .unwrap());
            let found = naive::fewest_decisions(&maze).unwrap();
            assert!(decisions.is_none_or(|decisions| decisions == found));
            assert!(
                least.is_none_or(|least| (least..least + 3).contains(&moves(&maze, Rule::Step)))
            );
        },
    );
}

#[test]
fn ice_levels_meet_their_order_or_fail() {
    let options = (
        1..8_usize,
        2..8_usize,
        1..10_usize,
        prop::option::of(0..8_usize),
        any::<[bool; 4]>(),
        any::<u64>(),
    );
    for_all_covering(
        300,
        options,
        &[true, false],
        |(rows, cols, least, walls, [unique, no_traps, goal_stops, hardest], seed)| {
            let walls = walls.filter(|walls| walls + 2 <= rows * cols);
            let order = IceOrder::new(rows, cols)
                .moves(least..=least + 2)
                .unique(unique)
                .no_traps(no_traps)
                .goal_stops(goal_stops);
            match walls
                .into_iter()
                .fold(order, IceOrder::walls)
                .hardest(hardest)
                .attempts(2000)
                .level(seed, 0)
            {
                Ok(level) => {
                    let ((moves, solutions, traps), text) = (judge_ice(&level), level.to_string());
                    assert!(
                        (least..=least + 2).contains(&moves)
                            && (!unique || solutions == 1)
                            && (!no_traps || traps == 0),
                        "{level:?}"
                    );
                    assert!(
                        walls.is_none_or(|walls| text.matches('#').count() == walls)
                            && text.contains('F') == goal_stops
                    );
                    true
                }
                failure => {
                    assert_fails(failure, ErrorKind::OrderNotMet, "2000 attempts");
                    false
                }
            }
        },
    );
}

#[test]
fn a_thousand_distinct_fair_levels() {
    let order = IceOrder::new(12, 12).moves(10..=14).unique(true).no_traps(true);
    let levels = Vec::from_iter(order.levels(2026, 1000).map(Result::unwrap));
    assert_eq!(
        levels.iter().map(|level| level.grid.canonical().unwrap()).collect::<HashSet<_>>().len(),
        1000
    );
    for level in levels.iter().step_by(20) {
        assert!(matches!(judge_ice(&level.grid), (10..=14, 1, 0)), "{level:?}");
        assert_eq!(order.level(2026, level.index).unwrap(), level.grid);
    }
}

/// The records were proven by exhaustive search, in Twan van Laarhoven's ice-sliding-puzzle.
#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn the_hardest_levels_reach_the_proven_records() {
    let hardest = |walls| {
        IceOrder::new(6, 7).walls(walls).goal_stops(true).hardest(true).level(0, 0).unwrap()
    };
    assert_eq!(
        [3, 4, 5, 6, 7, 8].map(|walls| judge_ice(&hardest(walls)).0),
        [11, 13, 16, 17, 19, 20]
    );
}

#[test]
fn a_batch_skips_duplicates_and_ends_with_an_error_when_it_runs_dry() {
    // Four rooms have four mazes, which are two pairs of mirror images.
    let levels = Vec::from_iter(MazeOrder::new(5, 5).levels(0, 9));
    let [Ok(first), Ok(second), Err(error)] = &levels[..] else { panic!("{levels:?}") };
    assert!(
        first.index == 0
            && second.index > 0
            && first.grid.canonical().unwrap() != second.grid.canonical().unwrap()
    );
    assert!(error.kind() == ErrorKind::OrderNotMet && error.to_string().contains("only 2 of 9"));
}

#[test]
fn impossible_orders_say_how_near_they_came() {
    assert_fails(
        IceOrder::new(1, 5).moves(3..).level(0, 0),
        ErrorKind::OrderNotMet,
        "the nearest had 1 moves",
    );
    assert_fails(
        MazeOrder::new(5, 5).decisions(9).level(0, 0),
        ErrorKind::OrderNotMet,
        "the nearest had 1 decisions",
    );
    assert_fails(
        IceOrder::new(1, 5).moves(3..).levels(0, 2).next().unwrap(),
        ErrorKind::OrderNotMet,
        "the nearest had",
    );
    assert_fails(
        IceOrder::new(4, 4).moves(usize::MAX..).attempts(99).hardest(true).level(0, 0),
        ErrorKind::OrderNotMet,
        "99 attempts",
    );
    assert_fails(IceOrder::new(4, 4).attempts(0).level(0, 0), ErrorKind::OrderNotMet, "0 attempts");
    assert_fails(IceOrder::new(2, 2).walls(3).level(0, 0), ErrorKind::InvalidOption, "3 walls");
    assert_fails(IceOrder::new(4, 4).moves(0..1).level(0, 0), ErrorKind::InvalidOption, "range");
    assert_fails(MazeOrder::new(2, 2).level(0, 0), ErrorKind::InvalidOption, "three cells");
    assert_fails(MazeOrder::new(9, 9).braid(101).level(0, 0), ErrorKind::InvalidOption, "101");
    assert_fails(
        MazeOrder::new(9, 9).layout(Layout::RandomWalls(100)).level(0, 0),
        ErrorKind::InvalidOption,
        "no floor",
    );
    assert_fails(MazeOrder::new(0, 9).levels(0, 1).next().unwrap(), ErrorKind::Empty, "0 rows");
}
