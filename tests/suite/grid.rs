//! Building, editing and turning grids.

use std::collections::HashSet;

use mazeroll::{Direction, ErrorKind, Grid, Pos, Tile};

use crate::support::{assert_fails, for_all, grid, maps};

#[test]
fn every_constructor_gives_the_same_grid() {
    for_all(100, maps::noise(), |map| {
        let flags = Vec::from_iter(
            map.tiles.iter().map(|row| Vec::from_iter(row.iter().map(|&tile| tile == '#'))),
        );
        let numbers = Vec::from_iter(
            flags.iter().map(|row| Vec::from_iter(row.iter().map(|&wall| u8::from(wall)))),
        );
        let built = Grid::from_rows(&flags).unwrap();
        assert_eq!(Grid::from_rows(numbers).unwrap(), built);
        assert_eq!(Grid::from_lines(map.tiles.iter().map(String::from_iter)).unwrap(), built);

        // Equality covers the transpose and the count of open squares, which edits must keep up.
        let mut edited =
            Grid::from_fn(map.rows, map.cols, |pos| (pos.row + pos.col) % 3 == 0).unwrap();
        map.cells().for_each(|(row, col)| edited.set_wall((row, col), flags[row][col]).unwrap());
        assert_eq!(edited, built);
        assert!(map.cells().all(|cell| built.is_open(cell) == map.is_open(cell)));
    });
}

#[test]
fn bad_rows_are_named() {
    assert_fails(
        Grid::from_rows([vec![0, 1], vec![0]]),
        ErrorKind::Ragged,
        "line 2, column 2: this row has 1 cells",
    );
    assert_fails(
        Grid::from_rows([[0, 1], [0, 2]]),
        ErrorKind::UnknownGlyph,
        "line 2, column 2: cell (1, 1) is 2",
    );
    assert_fails(Grid::from_rows([[-1]]), ErrorKind::UnknownGlyph, "-1");
    assert_fails(Grid::from_rows([[0_u8; 0]; 3]), ErrorKind::Empty, "0 columns");
    assert_fails(Grid::new(0, 3), ErrorKind::Empty, "0 rows");
}

#[test]
fn everything_outside_is_wall() {
    let mut level = grid("_./..");
    for outside in [(0, 2), (2, 0), (0, 8), (usize::MAX, 0), (0, usize::MAX)] {
        assert!(
            !level.is_open(outside)
                && !level.contains(outside)
                && level.tile(outside) == Tile::Wall
        );
        assert!(Direction::ALL.iter().all(|&side| !level.has_thin_wall(outside, side)));
        assert_fails(level.set_wall(outside, true), ErrorKind::OutOfBounds, "outside");
        assert_fails(level.set_start(outside), ErrorKind::OutOfBounds, "start");
        assert_fails(level.set_goal(outside, true), ErrorKind::OutOfBounds, "goal");
        assert_fails(level.set_mark(outside, Some('a')), ErrorKind::OutOfBounds, "mark");
        assert_fails(
            level.set_thin_wall(outside, Direction::Up, true),
            ErrorKind::OutOfBounds,
            "outside",
        );
        assert_fails(
            level.set_tile((0, 0), Tile::Portal(outside.into())),
            ErrorKind::OutOfBounds,
            "twin",
        );
    }
    assert_eq!(level, grid("_./.."));
}

#[test]
fn portals_stay_in_pairs() {
    let mut level = grid("1.1.22");
    level.set_tile((0, 1), Tile::Portal(Pos::new(0, 4))).unwrap();
    assert_eq!(level, grid("121.2."));
    level.set_wall((0, 0), true).unwrap();
    level.set_wall((0, 1), false).unwrap();
    assert_eq!(level, grid("#1..1."));
    assert_fails(
        level.set_tile((0, 1), Tile::Portal(Pos::new(0, 1))),
        ErrorKind::UnpairedPortal,
        "own twin",
    );
}

#[test]
fn a_grid_cleared_of_terrain_equals_a_plain_one() {
    for_all(200, maps::small_terrain(9), |map| {
        let mut level = map.grid();
        level.set_mark((0, 0), Some('k')).unwrap();
        level.clear_start();
        for pos in level.positions() {
            level.set_tile(pos, Tile::Open).unwrap();
            level.set_goal(pos, false).unwrap();
            level.set_mark(pos, None).unwrap();
            Direction::ALL
                .into_iter()
                .for_each(|side| level.set_thin_wall(pos, side, false).unwrap());
        }
        assert_eq!(level, Grid::new(map.rows, map.cols).unwrap());
    });
}

/// Equality covers what edits must keep up: the odd cells, and the count of open squares.
#[test]
fn the_order_of_edits_leaves_no_trace() {
    for_all(200, (maps::small_terrain(9), maps::wide_terrain()), |(small, wide)| {
        for mut map in [small, wide] {
            let built = map.grid();
            let mut edited = built.clone();
            for _ in 0..40 {
                let (cell, side) = (map.any_cell(), map.dice.pick(&Direction::ALL));
                let stood = edited.has_thin_wall(cell, side);
                let tile = edited.tile(cell);
                edited.set_thin_wall(cell, side, !stood).unwrap();
                let other = map.dice.pick(&[Tile::Open, Tile::Wall, Tile::Stop, Tile::Arrow(side)]);
                edited.set_tile(cell, other).unwrap();
                edited.set_thin_wall(cell, side, stood).unwrap();
                edited.set_tile(cell, tile).unwrap();
            }
            assert_eq!(HashSet::from([built, edited]).len(), 1);
        }
    });
}

#[test]
fn turning_and_mirroring_move_everything() {
    assert_eq!(grid("S>1/1#F").turned().unwrap(), grid("1S/#v/F1"));
    assert_eq!(grid("S>1/1#F").mirrored().unwrap(), grid("1<S/F#1"));
}

#[test]
fn the_canonical_form_is_one_of_the_eight_images() {
    for_all(200, maps::small_terrain(4), |map| {
        let mut level = map.grid();
        level.set_mark(map.goals[0], Some('k')).unwrap();
        let turns = Vec::from_iter(
            std::iter::successors(Some(level.clone()), |last| last.turned().ok()).take(5),
        );
        assert_eq!(turns[4], level);
        let images: HashSet<_> =
            turns.iter().flat_map(|turn| [turn.clone(), turn.mirrored().unwrap()]).collect();
        let canonical = level.canonical().unwrap();
        assert!(images.contains(&canonical));
        assert!(images.iter().all(|image| image.canonical().unwrap() == canonical));
    });
}
