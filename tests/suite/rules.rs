//! Each rule against the naive definition, on every kind of terrain.

use std::collections::BTreeSet;
use std::fmt::Debug;

use mazeroll::{
    CornerCutting, Cost, Direction, Halt, InMoves, Leap, Minimize, Movement, Octile, Pos, Query,
};
use mazeroll::{Grid, Roll, Searcher, Slide, State, Steer, Step, Step8, Weighted};
use mazeroll::{branches, roll_distance};

use crate::support::driver::Driver;
use crate::support::maps;
use crate::support::naive::{self, Rule};
use crate::support::{Length, SOLVABLE_OR_NOT, cell, for_all, for_all_covering, grid, replay};

fn follows(rule: impl Movement<State = Pos, Move: Debug, Cost: Length>, naive_rule: Rule) {
    for_all_covering(300, maps::small_terrain(7), SOLVABLE_OR_NOT, |map| {
        let grid = map.grid();
        for from in map.cells().filter(|&from| map.is_open(from)) {
            let mut offered = BTreeSet::new();
            rule.moves(&grid, &from.into(), |via, to, cost| {
                assert!(offered.insert((format!("{via:?}"), cell(to), cost.length())))
            });
            let expected = naive::moves(&map, naive_rule, from)
                .into_iter()
                .map(|next| (next.name, next.to, next.cost));
            assert_eq!(offered, expected.collect(), "from {from:?}");
        }
        let route = Searcher::new(&rule).solve(&grid, &Query::new()).unwrap();
        assert_eq!(
            route.as_ref().map(|route| route.cost().length()),
            naive::distance(&map, naive_rule, map.start)
        );
        route.inspect(|route| replay(&map, naive_rule, route)).is_some()
    });
}

#[test]
fn roll() {
    follows(Roll::new(), Rule::RollCells);
    follows(Roll::new().minimize(Minimize::Moves), Rule::RollMoves);
}

#[test]
fn step_and_weighted() {
    follows(Step::new(), Rule::Step);
    follows(Weighted::new(|pos| naive::weight(cell(pos))), Rule::Weighted(naive::weight));
}

#[test]
fn step8() {
    follows(Step8::new(), Rule::Step8(2));
    follows(Step8::new().corner_cutting(CornerCutting::PastOneWall), Rule::Step8(1));
    follows(Step8::new().corner_cutting(CornerCutting::Always), Rule::Step8(0));
}

#[test]
fn weighted_eight_ways() {
    let rule = Weighted::new(|pos| naive::weight(cell(pos))).eight_ways();
    follows(&rule, Rule::Weighted8(naive::weight, 2));
    follows(InMoves(&rule), Rule::Step8InMoves(2));
    follows(rule.corner_cutting(CornerCutting::Always), Rule::Weighted8(naive::weight, 0));
}

#[test]
fn each_compass_point_has_the_offset_of_its_step() {
    let mut steps = 0;
    Step8::new().moves(&Grid::new(3, 3).unwrap(), &Pos::new(1, 1), |point, to, _| {
        assert_eq!(Pos::new(1, 1).offset(point.offset().rows, point.offset().cols), Some(to));
        steps += 1;
    });
    assert_eq!(steps, 8);
}

#[test]
fn leap() {
    follows(Leap::knight(), naive::KNIGHT);
    follows(
        Leap::king(),
        Rule::Leap(&[(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]),
    );
    const ODD: &[(isize, isize)] = &[(0, 3), (-2, 0), (1, -1), (isize::MAX, isize::MIN)];
    follows(Leap::new(ODD.iter().copied()), Rule::Leap(ODD));
}

#[test]
fn the_simulator_plays_every_roll() {
    let halts = ["Wall", "Stop", "Pit", "Endless"].map(String::from);
    for_all_covering(3000, (maps::small_terrain(5), 0..4_usize), &halts, |(map, way)| {
        let slide = Slide::simulate(&map.grid(), map.start, Direction::ALL[way]).unwrap();
        let (cells, count, halt) = naive::roll(&map, map.start, way);
        assert_eq!(format!("{:?}", slide.halt()), halt);
        let crossed = Vec::from_iter(slide.cells().iter().copied().map(cell));
        if slide.halt() == Halt::Endless {
            assert!(crossed.starts_with(&cells));
        } else {
            assert_eq!((crossed, slide.distance()), (cells, count));
        }
        let legal = naive::moves(&map, Rule::RollCells, map.start)
            .into_iter()
            .find(|next| next.name == naive::WAYS[way]);
        assert_eq!(slide.destination().map(cell), legal.map(|next| next.to));
        halt.to_owned()
    });
}

#[test]
fn steer() {
    let cases = (maps::small_terrain(7), Driver::any());
    for_all_covering(1000, cases, SOLVABLE_OR_NOT, |(map, driver)| {
        let arrivals = driver.arrivals(&map, &[map.start]);
        let query = Query::from_start(driver.start(map.start));
        let route = Searcher::new(driver.rule()).solve(&map.grid(), &query).unwrap();
        assert_eq!(
            route.as_ref().map(|route| route.cost().length()),
            map.goals.iter().filter_map(|goal| arrivals.get(goal).copied()).min()
        );
        route.inspect(|route| assert_eq!(route.cells().last(), Some(&route.end().pos()))).is_some()
    });
}

#[test]
fn fewest_turns_start_facing_any_way() {
    for rows in ["S.#/..G", "S./../#G"] {
        let route = Searcher::new(Steer::fewest_turns())
            .solve(&grid(rows), &Query::new())
            .unwrap()
            .unwrap();
        assert_eq!((route.cost(), route.cells().len()), (1, 4));
    }
}

#[test]
fn turning_back_is_no_choice_with_a_heading() {
    for least in [1, 2] {
        let rule = Steer::new().u_turns(true).min_run(least);
        let found = branches(&rule, &grid("S.....G"), &Query::new()).unwrap().unwrap();
        assert_eq!((found.route().cost(), found.decisions_max()), (6, 0));
        let found =
            branches(&rule, &grid("S.....G/###.###/###.###"), &Query::new()).unwrap().unwrap();
        assert_eq!((found.decisions_max(), found.decisions()[0].choices().len()), (1, 2));
    }
}

#[test]
fn octile_costs_compare_exactly() {
    // These differ by less than one part in 10¹⁸, which no `f64` can show.
    assert!(Octile::new(1_855_077_841, 0) < Octile::new(0, 1_311_738_121));
    assert!(Octile::new(768_398_401, 0) > Octile::new(0, 543_339_720));
    for_all(1000, [0..50_u32, 0..50, 0..50, 0..50], |[a, b, c, d]| {
        let (first, second) = (Octile::new(a, b), Octile::new(c, d));
        assert_eq!(Some(first.cmp(&second)), first.to_f64().partial_cmp(&second.to_f64()));
        assert_eq!(first.checked_add(second), Some(Octile::new(a + c, b + d)));
        let mut sum = first * c;
        sum += first + second;
        assert_eq!(sum, Octile::new(a * c + a + c, b * c + b + d));
    });
    let doublings =
        std::iter::successors(Some(Octile::new(u32::MAX, 1)), |&cost| cost.checked_add(cost));
    // Sums reach well past the 32 bits of a part, and then end.
    assert!((16..99).contains(&doublings.clone().take(99).count()) && doublings.is_sorted());
}

#[test]
#[should_panic(expected = "overflow when scaling")]
fn a_scaled_length_never_wraps() {
    let _ = Octile::new(0, u32::MAX) * u32::MAX;
}

/// A scan reads a word at a time, so the two walls are tried at every offset in one.
#[test]
fn a_long_roll_halts_at_the_nearer_of_a_thin_wall_and_a_wall() {
    for (from, gap, beyond) in (0..8 * 20 * 8).map(|n| (100 + n % 8, 50 + n / 8 % 20, n / 160)) {
        for (thin, wall) in [(gap, gap + beyond), (gap + beyond, gap)] {
            let mut level = Grid::new(1, 200).unwrap();
            level.set_thin_wall((0, from - thin), Direction::Left, true).unwrap();
            level.set_thin_wall((0, from + thin), Direction::Right, true).unwrap();
            level.set_wall((0, from - wall - 1), true).unwrap();
            level.set_wall((0, from + wall + 1), true).unwrap();
            for (way, end) in [(Direction::Left, from - gap), (Direction::Right, from + gap)] {
                let slide = Slide::simulate(&level, (0, from), way).unwrap();
                assert_eq!(slide.destination(), Some(Pos::new(0, end)), "from {from}");
                let cells = roll_distance(&level, (0, from), (0, end)).unwrap();
                assert_eq!(cells, Some(gap as u64), "from {from}");
            }
        }
    }
}
