//! Spare walls on foot, which come from two fields, against a search for each wall.

use std::cell::Cell;

use mazeroll::{
    CornerCutting, Direction, Grid, InMoves, Pos, Query, Searcher, Step, Step8, Wall, Weighted,
    audit,
};

use crate::support::maps::{self, Map};
use crate::support::{Tested, cell, for_all_covering, naive, table};

/// Whether some wall is spare, and whether some is not.
fn check<M: Tested>(rule: M, map: &Map, has_test: bool) -> [bool; 2] {
    let level = map.grid();
    let tested = Pos::new(map.rows / 2, map.cols / 2);
    let query =
        if has_test { Query::new().goal_where(move |&pos| pos == tested) } else { Query::new() };
    // A large unit may have no room on an end.
    let Ok(found) = audit(&rule, &level, &query) else { return [false; 2] };
    let is_spare = |&wall: &Wall| {
        let mut opened = level.clone();
        match wall {
            Wall::Cell(pos) => opened.set_wall(pos, false),
            Wall::Thin(pos, side) => opened.set_thin_wall(pos, side, false),
            _ => unreachable!(),
        }
        .unwrap();
        let route = Searcher::new(&rule).solve(&opened, &query).unwrap();
        route.map(|route| route.cost()) == found.cost()
    };
    let cells = level.positions().filter(|&pos| map.tile(cell(pos)) == '#').map(Wall::Cell);
    let sides = level.positions().flat_map(|pos| [(pos, Direction::Right), (pos, Direction::Down)]);
    let thin = sides.filter(|&(pos, side)| level.has_thin_wall(pos, side));
    let thin = thin.map(|(pos, side)| Wall::Thin(pos, side));
    let (spare, needed): (Vec<_>, Vec<_>) = cells.chain(thin).partition(is_spare);
    assert_eq!(found.spare_walls().unwrap(), spare);
    [!spare.is_empty(), !needed.is_empty()]
}

#[test]
fn they_are_those_whose_removal_changes_no_cost() {
    for_all_covering(600, maps::small_terrain(8), &[[true; 2]], |mut map| {
        let has_test = map.dice.below(4) == 0;
        let cutting = [CornerCutting::Never, CornerCutting::PastOneWall, CornerCutting::Always];
        let cutting = map.dice.pick(&cutting);
        let weighted = Weighted::from_table(table(&map, naive::rare_mud));
        check(Step8::new().corner_cutting(cutting), &map, has_test);
        check(InMoves(Step8::new().corner_cutting(cutting)), &map, has_test);
        check(weighted.clone().eight_ways().corner_cutting(cutting), &map, has_test);
        check(weighted, &map, has_test);
        check(Step::new(), &map, has_test)
    });
}

#[test]
fn so_they_are_for_a_large_unit() {
    for_all_covering(150, maps::roomy(2), &[[true; 2]], |mut map| {
        if map.rows.max(map.cols) > 20 {
            return [false; 2];
        }
        map.goals = vec![map.open_cell()];
        check(Step8::new().unit_size(2), &map, false);
        check(Step::new().unit_size(2), &map, false)
    });
}

#[test]
fn each_wall_takes_a_few_steps_and_no_search() {
    let asked = Cell::new(0);
    let rule = Weighted::new(|_| {
        asked.set(asked.get() + 1);
        1
    });
    let level = Grid::from_fn(99, 99, |pos| pos.row % 2 == 1 && pos.col % 2 == 1).unwrap();
    let found = audit(rule, &level, &Query::from_start((0, 0)).goal((98, 98))).unwrap();
    asked.set(0);
    assert_eq!(found.spare_walls().unwrap().len(), 49 * 49);
    assert!(asked.get() < 30 * 99 * 99, "{} weights", asked.get());
}
