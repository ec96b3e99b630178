//! Jobs that would take hours, or run out of states, if their work grew faster than their size.
//! The `ratios` benchmark times the same kinds.

use std::cell::Cell;

use mazeroll::{Direction, ErrorKind, Grid, Pos, Query, Roll, Searcher, Steer, Step, Tile};

use crate::support::assert_fails;

const LENGTH: usize = 300_000;

#[test]
fn every_ball_on_a_long_strip_rolls_to_its_end() {
    let plain = Grid::new(1, LENGTH).unwrap();
    let mut belt = plain.clone();
    for col in 0..LENGTH - 1 {
        belt.set_tile((0, col), Tile::Arrow(Direction::Right)).unwrap();
    }
    for grid in [plain, belt] {
        let query = Query::from_anywhere().goal((0, LENGTH - 1));
        let flow = Searcher::new(Roll::new()).flow_field(&grid, &query).unwrap();
        for col in 0..LENGTH {
            assert_eq!(flow.cost((0, col)), Some((LENGTH - 1 - col) as u64));
        }
    }
}

#[test]
fn the_nearest_of_very_many_goals_is_found() {
    let grid = Grid::from_fn(600, 600, |pos| pos.col == 300).unwrap();
    let beyond_wall = grid.positions().filter(|pos| pos.col > 301);
    let query = Query::from_start((0, 0)).goals(beyond_wall).goal((77, 301)).nearest();
    let route = Searcher::new(Step::new()).solve(&grid, &query).unwrap().unwrap();
    assert_eq!((*route.end(), route.cost()), (Pos::new(77, 299), 376));
}

#[test]
fn steering_crosses_a_large_open_grid() {
    let grid = Grid::new(1500, 1500).unwrap();
    let mut searcher = Searcher::new(Steer::new());
    assert_eq!(searcher.distance(&grid, (0, 0), (1499, 1499)).unwrap(), Some(2998));
    let route = searcher.route(&grid, (0, 0), (1499, 1499)).unwrap().unwrap();
    assert_eq!(route.moves().len(), 2998);
}

#[test]
fn the_only_tile_and_thin_wall_come_and_go_on_a_large_grid() {
    let mut grid = Grid::new(8192, 8192).unwrap();
    for col in 0..8000 {
        grid.set_tile((4000, col), Tile::Arrow(Direction::Up)).unwrap();
        grid.set_thin_wall((4000, col), Direction::Up, true).unwrap();
        grid.set_tile((4000, col), Tile::Open).unwrap();
        grid.set_thin_wall((4000, col), Direction::Up, false).unwrap();
    }
    assert!(grid == Grid::new(8192, 8192).unwrap());
}

/// Each cell that a search enters has its weight asked, so that counts its work.
#[test]
fn a_budget_bounds_the_work_of_long_runs() {
    const BUDGET: u64 = 2000;
    for cols in [1000, LENGTH] {
        let asked = Cell::new(0);
        let weight = |_| {
            asked.set(asked.get() + 1);
            1
        };
        let mut searcher = Searcher::new(Steer::new().weights(weight).max_run(1000));
        let query = Query::from_start((0, 0)).goal((19, cols - 1)).budget(BUDGET);
        let outcome = searcher.solve(&Grid::new(20, cols).unwrap(), &query);
        assert_fails(outcome, ErrorKind::BudgetExhausted, "budget");
        assert!(asked.get() < 50 * BUDGET, "{} weights", asked.get());
    }
}
