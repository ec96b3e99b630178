//! The numbers of `mazeroll.Tile`, in both directions.

use std::collections::BTreeMap;

use mazeroll::level::Targets;
use mazeroll::{Direction, ErrorKind, Grid, Level, Mirror, Pos, Tile};

use crate::failure::{Failure, Outcome};

/// By their numbers. The portals follow.
const TILES: [Tile; 8] = [
    Tile::Open,
    Tile::Wall,
    Tile::Stop,
    Tile::Pit,
    Tile::Arrow(Direction::Up),
    Tile::Arrow(Direction::Right),
    Tile::Arrow(Direction::Down),
    Tile::Arrow(Direction::Left),
];
const PORTAL: u8 = TILES.len() as u8;

/// Far past the pairs of portals, but not 254 or 255, which would pass a picture for mirrors.
const SLASH: u8 = 251;
const BACKSLASH: u8 = 252;

pub fn code(tile: Tile) -> u8 {
    match tile {
        Tile::Portal(_) => PORTAL,
        Tile::Mirror(Mirror::Slash) => SLASH,
        Tile::Mirror(Mirror::Backslash) => BACKSLASH,
        _ => TILES.iter().position(|&it| it == tile).expect("each tile has a number") as u8,
    }
}

/// Numbers from which [`grid_of`] makes the same maze, but for its ends.
pub fn whole_array(level: &Level) -> Outcome<Vec<u8>> {
    let grid = level.grid();
    let refused = |what: &str, attribute: &str| {
        let cause = format!(
            "an array cannot hold this maze's {what}; `to_text` holds all of it, \
             and `tiles` and `{attribute}` are its parts"
        );
        Err(Failure::new(ErrorKind::Unwritable, cause))
    };
    if level.pieces().is_some() || level.collect() == Some(Targets::Marks) {
        return refused("pieces or targets", "marks");
    } else if grid.has_props() {
        return refused("props", "props");
    }

    let mut codes = Vec::new();
    let mut next_pair = PORTAL..SLASH;
    for cell in grid.positions() {
        if [Direction::Right, Direction::Down].iter().any(|&side| grid.has_thin_wall(cell, side)) {
            return refused("thin walls", "thin_walls");
        }
        let number = match grid.tile(cell) {
            Tile::Portal(twin) if twin < cell => Some(codes[twin.row * grid.cols() + twin.col]),
            Tile::Portal(_) => next_pair.next(),
            tile => Some(code(tile)),
        };
        let Some(number) = number else { return refused("many portals", "portals") };
        codes.push(number);
    }
    Ok(codes)
}

/// For rows of one length.
pub fn grid_of(rows: &[Vec<u8>]) -> Outcome<Grid> {
    let number = |cell: Pos| rows[cell.row][cell.col];
    let mut grid = Grid::from_fn(rows.len(), rows[0].len(), |cell| number(cell) == 1)?;
    let mut portals = BTreeMap::<u8, Vec<Pos>>::new();
    for cell in Vec::from_iter(grid.positions().filter(|&cell| number(cell) > 1)) {
        match TILES.get(usize::from(number(cell))) {
            Some(&tile) => grid.set_tile(cell, tile)?,
            None if number(cell) == SLASH => grid.set_tile(cell, Tile::Mirror(Mirror::Slash))?,
            None if number(cell) == BACKSLASH => {
                grid.set_tile(cell, Tile::Mirror(Mirror::Backslash))?
            }
            None => portals.entry(number(cell)).or_default().push(cell),
        }
    }
    for ((number, cells), expected) in portals.into_iter().zip(PORTAL..SLASH) {
        let (&[cell, twin], true) = (&cells[..], number == expected) else {
            let cause = format!(
                "cell {} is {number}, but each number from 8 up must stand on just two cells, as \
                 the next pair of portals; say what the numbers mean with `solid_ids`, `legend` or `weights`",
                cells[0]
            );
            return Err(Failure::new(ErrorKind::UnknownGlyph, cause));
        };
        grid.set_tile(cell, Tile::Portal(twin))?;
    }
    Ok(grid)
}
