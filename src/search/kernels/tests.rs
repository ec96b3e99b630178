//! That each kernel takes the work it is meant for. The suite checks their answers, but would not
//! notice one that always declined.

use super::*;
use crate::grid::Tile;
use crate::rules::{Leap, Roll};

const SIDE: usize = 201;
const START: Pos = Pos::new(0, 0);
const GOAL: Pos = Pos::new(SIDE - 1, SIDE - 1);

fn grid(is_wall: impl Fn(usize, usize) -> bool) -> Grid {
    Grid::from_fn(SIDE, SIDE, |pos| is_wall(pos.row, pos.col)).unwrap()
}

/// Teeth that hang from every other row, which in turn hang from the first column.
fn combs(width: usize) -> Grid {
    grid(|row, col| col >= width || col > 0 && (row % 4 == 3 || row % 4 != 0 && col % 2 == 1))
}

fn takes(rule: impl Movement, grid: &Grid) -> bool {
    matches!(Kernels::default().distance(&rule, grid, START, GOAL), Ok(Outcome::Solved(_)))
}

#[test]
fn plain_walls_and_a_goal_that_catches_stay_on_the_fast_path() {
    let mut grid = grid(|_, _| false);
    assert!(takes(Roll::new(), &grid) && takes(Leap::new([(1, 2), (9, 0)]), &grid));
    grid.set_tile(GOAL, Tile::Stop).unwrap();
    assert!(takes(Roll::new(), &grid));
    for kind in [Kind::Step, Kind::Step8] {
        assert!(flood(kind, &grid, &[GOAL]).unwrap().is_some());
        let stops = Kernels::default().stops(kind, &grid, START, GOAL);
        assert!(matches!(stops, Ok(Outcome::Solved(Some(_)))));
    }
}

#[test]
fn the_probe_proves_a_goal_out_of_reach() {
    // A ball would halt beside the wall, but none can turn into that row.
    let grid = grid(|row, col| (row, col) == (100, 100));
    assert!(roll::is_out_of_reach(&grid, START, Pos::new(50, 50)));
    assert!(!roll::is_out_of_reach(&grid, START, GOAL));
    assert!(roll::is_out_of_reach(&grid, START, Pos::new(100, 99)));
}

#[test]
fn a_maze_without_loops_is_walked_by_runs() {
    for width in [20, SIDE] {
        let (grid, goal) = (combs(width), Pos::new(SIDE - 3, 10));
        let walk = Corridors::default().walk::<true>(&grid, Pos::new(2, 6), goal);
        assert!(
            matches!(walk, Ok(Outcome::Solved(Some(walk))) if walk.steps == 2 + 6 + 196 + 10 + 2)
        );
        assert!(is_mostly_corridors(&grid));
    }
}

#[test]
fn specks_are_told_from_rooms() {
    let specks = grid(|row, col| (7 * row + 3 * col) % 11 == 0);
    let rooms = grid(|row, col| row % 16 == 0 && col % 16 != 8 || col % 16 == 0 && row % 16 != 8);
    assert!(is_cluttered(&specks) && !is_cluttered(&rooms) && !is_cluttered(&grid(|_, _| false)));
    assert!(!is_mostly_corridors(&specks) && !is_mostly_corridors(&rooms));
}
