//! Searches that go on from frame to frame, and routes that are no longer legal.

use mazeroll::{
    Collect, ErrorKind, Grid, Movement, Pos, Progress, Query, QueryOf, Roll, Route, RouteOf,
    RouteSearch, Searcher, Steer, Step, Step8, Tile, Weighted, Wrap,
};
use proptest::prelude::*;

use crate::support::maps::{self, Dice, Map};
use crate::support::{Wrapped, assert_fails, cell, for_all_covering, grid, naive};

/// Calls `between` before each call but the first. Also gives the number of calls.
fn to_the_end<M: Movement>(
    searcher: &mut Searcher<M>,
    grid: &mut Grid,
    (query, budget): (&QueryOf<M>, u64),
    mut between: impl FnMut(&mut Grid),
) -> (Option<RouteOf<M>>, usize) {
    let mut search = RouteSearch::new(query.clone());
    for calls in 1..100_000 {
        match searcher.resume(grid, &mut search, budget).unwrap() {
            Progress::Searching => between(grid),
            Progress::Found(route) => return (Some(route), calls),
            Progress::NoRoute => return (None, calls),
        }
    }
    panic!("it never ends");
}

fn terrains() -> impl Strategy<Value = Map> {
    prop_oneof![maps::small_terrain(9), maps::small_terrain(25)]
}

fn check<M: Movement<State: From<Pos>, Move: PartialEq>>(rule: M, edits: usize) {
    let shared = std::cell::RefCell::new(Searcher::new(&rule));
    for_all_covering(250, terrains(), &[(true, true), (false, true)], |mut map| {
        let (searcher, mut grid) = (&mut *shared.borrow_mut(), map.grid());
        let (query, budget, mut left) = (Query::new(), map.dice.pick(&[1, 3, 10]), edits);
        let ends = [&[map.start][..], &map.goals].concat();
        let (route, calls) = to_the_end(searcher, &mut grid, (&query, budget), |grid| {
            if let Some(fewer) = left.checked_sub(1) {
                map.edit_at_random(grid);
                for &end in &ends {
                    if !grid.is_open(end) {
                        grid.set_tile(end, Tile::Open).unwrap();
                    }
                }
                left = fewer;
            }
        });
        let best = searcher.solve(&grid, &query).unwrap().map(|route| route.cost());
        assert_eq!(route.is_some(), best.is_some(), "{grid:?}");
        if let Some(route) = &route {
            assert!(route.is_legal(&rule, &grid) && route.reaches_goal(), "{grid:?}");
            assert!(
                grid.is_goal(*route.cells().last().unwrap())
                    && route.cells()[0] == map.start.into()
            );
            assert!(Some(route.cost()) == best || edits > 0 && Some(route.cost()) > best);
        }
        (route.is_some(), calls > 2)
    });
}

#[test]
fn it_ends_with_the_optimal_route_or_after_edits_with_a_legal_one() {
    for edits in [0, 60] {
        check(Step::new(), edits);
        check(Step8::new().wrap(Wrap::Both), edits);
        check(Roll::new(), edits);
        check(Weighted::new(|pos| naive::weight(cell(pos)) - 1), edits);
        check(Steer::new().turn_cost(3).max_run(3), edits);
        check(Wrapped(Roll::new()), edits);
    }
}

/// Corridors three cells wide that run to and fro, so that a search takes hundreds of frames.
fn switchbacks() -> Grid {
    let is_gap = |Pos { row, col }| if row % 8 == 3 { col > 60 } else { col < 3 };
    Grid::from_fn(63, 64, |pos| pos.row % 4 == 3 && !is_gap(pos)).unwrap()
}

/// In each frame a wall goes up in the middle or at the side of a corridor, and an old one comes down.
fn building(spared: [Pos; 2]) -> impl FnMut(&mut Grid) {
    let (mut dice, mut built) = (Dice(1), std::collections::VecDeque::new());
    move |grid| {
        let cell = Pos::new(4 * dice.below(16) + dice.below(2), 4 + dice.below(56));
        if grid.is_open(cell) && !spared.contains(&cell) {
            grid.set_wall(cell, true).unwrap();
            built.push_back(cell);
        }
        if built.len() > 100 {
            grid.set_wall(built.pop_front().unwrap(), false).unwrap();
        }
    }
}

#[test]
fn edits_in_every_frame_do_not_starve_a_long_search() {
    let ends = [Pos::new(0, 0), Pos::new(62, 0)];
    let (query, mut grid) = (Query::from_start(ends[0]).goal(ends[1]), switchbacks());
    let mut searcher = Searcher::new(Step::new());
    let (_, undisturbed) = to_the_end(&mut searcher, &mut grid, (&query, 20), |_| {});
    let (route, calls) = to_the_end(&mut searcher, &mut grid, (&query, 20), building(ends));
    let (route, best) = (route.unwrap(), searcher.solve(&grid, &query).unwrap().unwrap());
    assert!(undisturbed > 100 && calls < 2 * undisturbed, "{calls} {undisturbed}");
    assert!(
        route.cells().iter().all(|&cell| grid.is_open(cell)) && route.cost() < best.cost() * 5 / 4
    );

    (0..64).for_each(|col| grid.set_wall((31, col), true).unwrap());
    assert_eq!(to_the_end(&mut searcher, &mut grid, (&query, 20), building(ends)).0, None);
}

#[test]
fn a_way_that_opens_behind_the_search_is_found() {
    let mut level =
        Grid::from_fn(40, 40, |pos| pos.row == 20 || pos.row % 3 + pos.col % 3 == 4).unwrap();
    let (query, mut frame) = (Query::from_start((21, 0)).goal((19, 0)), 0);
    let (route, _) = to_the_end(&mut Searcher::new(Step::new()), &mut level, (&query, 5), |grid| {
        frame += 1;
        grid.set_wall((20, 0), frame < 20).unwrap();
    });
    assert_eq!(route.unwrap().to_string(), "uu");
}

#[test]
fn it_follows_marks_that_move_and_plays_puzzles() {
    let (mut level, mut frame) = (switchbacks(), 0);
    level.set_start((0, 0)).and(level.set_goal((62, 0), true)).unwrap();
    let (route, _) =
        to_the_end(&mut Searcher::new(Step::new()), &mut level, (&Query::new(), 20), |grid| {
            frame += 1;
            grid.set_goal((0, 5), frame > 10).unwrap();
        });
    assert_eq!(route.unwrap().cost(), 5);

    let mut room = grid("S.../..../....");
    let mut painter = Searcher::new(Collect::every_cell(Step::new(), &room).unwrap());
    assert_eq!(
        to_the_end(&mut painter, &mut room, (&Query::new(), 7), |_| {}).0.unwrap().cost(),
        11
    );
}

#[test]
fn options_that_cannot_be_resumed_are_refused() {
    let (level, mut searcher) = (grid("S.G"), Searcher::new(Step::new()));
    for (query, words) in [
        (Query::new().budget(9), "takes the budget of each call"),
        (Query::new().partial(), "no partial route"),
        (Query::new().nearest(), "cannot be resumed"),
        (Query::new().alphabetical(), "cannot be resumed"),
    ] {
        assert_fails(
            searcher.resume(&level, &mut RouteSearch::new(query), 9),
            ErrorKind::InvalidOption,
            words,
        );
    }
}

#[test]
fn a_route_is_legal_as_long_as_the_naive_rule_plays_it_so() {
    let rules = [naive::Rule::RollCells, naive::Rule::Step];
    for_all_covering(1500, maps::small_terrain(6), &[Some(true), Some(false)], |mut map| {
        let is_walked = map.dice.below(2) == 0;
        let (roll, step, query) =
            (Roll::new(), Step::new(), Query::new().goal(map.any_cell()).nearest());
        let route: Route = match is_walked {
            true => Searcher::new(&step).solve(&map.grid(), &query).unwrap()?,
            false => Searcher::new(&roll).solve(&map.grid(), &query).unwrap()?,
        };
        let moves_from = |map: &Map, index: usize| {
            let offered =
                naive::moves(map, rules[usize::from(is_walked)], cell(route.stops()[index]));
            let name = format!("{:?}", route.moves()[index]);
            offered.into_iter().find(|it| it.name == name).map(|it| it.cells)
        };
        let (before, at) = (map.clone(), map.any_cell());
        if !map.tile(at).is_ascii_digit() {
            let tile = map.dice.pick(&['#', '#', '.', '_', 'O', '>', '/']);
            map.set(at, tile);
        }
        let first = map.dice.below(route.stops().len());
        let expected = map.is_open(cell(route.stops()[first]))
            && (first..route.moves().len())
                .all(|index| moves_from(&map, index) == moves_from(&before, index));
        let is_legal = match is_walked {
            true => route.is_legal_for(&step, &map.grid(), first..),
            false => route.is_legal_for(&roll, &map.grid(), first..999),
        };
        assert_eq!(is_legal, expected, "{route} from {first} in {map:?}");
        Some(is_legal)
    });
}

#[test]
fn it_ends_under_changes_that_it_cannot_follow() {
    let halves =
        || Grid::from_fn(48, 48, |pos| pos.col == 24 || pos.row % 4 + pos.col % 4 == 0).unwrap();
    let across = Query::from_start((2, 2)).goal((2, 42));
    let flicker = |cells: usize| {
        move |grid: &mut Grid| {
            let cells = (0..cells).map(|index| Pos::new(5 + 4 * index, 10));
            cells.for_each(|cell| grid.set_wall(cell, grid.is_open(cell)).unwrap());
        }
    };
    let walker = &mut Searcher::new(Step::new());
    let in_range = across.clone().max_cost(500);
    assert_eq!(to_the_end(walker, &mut halves(), (&in_range, 20), flicker(1)).0, None);
    assert_eq!(to_the_end(walker, &mut halves(), (&across, 20), flicker(10)).0, None);
    assert_eq!(to_the_end(walker, &mut halves(), (&across, 20), |it| *it = it.clone()).0, None);
    let user = &mut Searcher::new(Wrapped(Step::new()));
    assert_eq!(to_the_end(user, &mut halves(), (&across, 20), flicker(1)).0, None);

    let mut level = switchbacks();
    level.set_start((0, 0)).and(level.set_goal((62, 0), true)).unwrap();
    let wander = |grid: &mut Grid| grid.set_goal((62, 1), !grid.is_goal((62, 1))).unwrap();
    assert!(to_the_end(walker, &mut level, (&Query::new(), 20), wander).0.is_some());
}

#[test]
fn a_way_that_a_new_rule_opens_is_found() {
    fn check<M: Movement>(rules: [M; 2], grid: &Grid, query: QueryOf<M>) {
        let [before, after] = rules;
        let (mut searcher, mut search) = (Searcher::new(before), RouteSearch::new(query));
        for _ in 0..4 {
            assert!(matches!(searcher.resume(grid, &mut search, 2), Ok(Progress::Searching)));
        }
        *searcher.rule_mut() = after;
        let mut calls = std::iter::repeat_with(|| searcher.resume(grid, &mut search, 2).unwrap());
        assert!(matches!(
            calls.find(|it| !matches!(it, Progress::Searching)),
            Some(Progress::Found(_))
        ));
    }
    let tolls = |toll| {
        let weight = |pos: Pos| match pos.col {
            1 => toll,
            28 => 10,
            _ => 1,
        };
        Weighted::from_table(mazeroll::Weights::from_fn(1, 30, weight).unwrap())
    };
    let along = Query::from_start((0, 0)).goal((0, 29)).max_cost(50);
    check([tolls(20), tolls(1)], &Grid::new(1, 30).unwrap(), along);

    let is_wall = |Pos { row, col }| row == 1 && col > 0 || row > 1 && col > 10;
    let mut grid = Grid::from_fn(12, 30, is_wall).unwrap();
    grid.set_start((0, 0)).and(grid.set_goal((0, 29), true)).unwrap();
    check([Steer::new().max_run(3).u_turns(false), Steer::new()], &grid, Query::new());
}
