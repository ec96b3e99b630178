//! Units larger than a cell, on grids that change between queries.

use mazeroll::{
    CornerCutting, Direction, Error, ErrorKind, Grid, Query, Refusal, Searcher, Step, Step8,
    Verdict, audit,
};

use crate::support::{Wrapped, assert_fails, for_all_covering, grid, maps};

/// `Wrapped` plays the rule's own moves on the grid itself, and so has nothing to keep up.
#[test]
fn a_searcher_keeps_up_with_edits_copies_and_other_sizes() {
    for_all_covering(150, maps::roomy(3), &[true], |mut map| {
        let mut grid = map.grid();
        let mut searcher = Searcher::new(Step8::new());
        let (mut size, mut has_moved) = (2, false);
        for _ in 0..12 {
            match map.dice.below(12) {
                0 => grid = grid.clone(),
                1 => grid = map.grid(),
                2 => size = 5 - size,
                _ => {}
            }
            for _ in 0..map.dice.pick(&[0, 1, 1, 3, 8, 16, 17]) {
                map.edit_at_random(&mut grid);
            }
            let rule = Step8::new().corner_cutting(CornerCutting::Always).unit_size(size);
            *searcher.rule_mut() = rule.clone();
            for start in [map.start, map.any_cell()] {
                let query = Query::from_start(start);
                let fresh = Searcher::new(&rule).cost_field(&grid, &query);
                let kept = searcher.cost_field(&grid, &query);
                let errors = [&kept, &fresh].map(|field| field.as_ref().err().map(Error::kind));
                assert_eq!(errors[0], errors[1], "{start:?} in {grid:?}");
                let Ok(kept) = kept else { continue };
                let plain = Searcher::new(Wrapped(&rule)).cost_field(&grid, &query).unwrap();
                assert!(map.cells().all(|at| kept.cost(at) == plain.cost(at)), "{size}: {grid:?}");
                has_moved |= kept.states().len() > 1;
            }
        }
        has_moved
    });
}

#[test]
fn an_end_without_room_is_an_error() {
    let level = grid("..../..#./....");
    let distance = |size, start, goal| {
        Searcher::new(Step::new().unit_size(size)).distance(&level, start, goal)
    };
    assert_eq!(distance(2, (0, 0), (1, 0)).unwrap(), Some(1));
    assert_fails(distance(0, (0, 0), (2, 3)), ErrorKind::InvalidOption, "must be at least 1");
    assert_fails(distance(2, (0, 1), (0, 0)), ErrorKind::Blocked, "start (0, 1) has no room");
    assert_fails(distance(2, (0, 0), (2, 0)), ErrorKind::Blocked, "goal (2, 0) has no room");
    assert_fails(distance(2, (0, 0), (1, 2)), ErrorKind::Blocked, "is on a wall");
    for size in [4, 1 << (usize::BITS - 24), usize::MAX] {
        assert_fails(distance(size, (0, 0), (0, 0)), ErrorKind::Blocked, "has no room");
    }
}

#[test]
fn a_unit_may_be_wider_than_a_word() {
    let mut hall = Grid::new(150, 200).unwrap();
    let mut searcher = Searcher::new(Step::new().unit_size(70));
    assert_eq!(searcher.distance(&hall, (0, 0), (0, 130)).unwrap(), Some(130));
    hall.set_thin_wall((69, 100), Direction::Right, true).unwrap();
    assert_eq!(searcher.distance(&hall, (0, 0), (0, 130)).unwrap(), Some(270));
    hall.set_wall((139, 100), true).unwrap();
    assert_eq!(searcher.distance(&hall, (0, 0), (0, 130)).unwrap(), None);
}

#[test]
fn an_audit_counts_all_that_the_unit_covers() {
    let level = audit(Step::new().unit_size(2), &grid("S.G./..../O.#."), &Query::new()).unwrap();
    assert_eq!((level.cost(), level.untouched_cells().count()), (Some(2), 2));
    let verdict = |answer: &[Direction]| level.grade(answer).unwrap().verdict();
    assert_eq!(verdict(&[Direction::Down]), Verdict::Illegal { index: 0, reason: Refusal::Pit });
    let into_wall = verdict(&[Direction::Right, Direction::Down]);
    assert_eq!(into_wall, Verdict::Illegal { index: 1, reason: Refusal::Wall });
}
