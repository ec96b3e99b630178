//! Mazes that give the four walls of each cell, and so every inner wall twice.

use crate::error::{ErrorKind, Result};
use crate::formats::read::dialect::Dialect;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::rooms::Rooms;
use crate::formats::read::source::Span;
use crate::grid::{Direction, Grid, Pos};

/// The sides of a cell by their letters, in the order of their bits from the lowest.
pub(super) const SIDES: [(char, Direction); 4] =
    [('N', Direction::Up), ('E', Direction::Right), ('S', Direction::Down), ('W', Direction::Left)];

/// The index in [`SIDES`] of a letter of either case.
pub(super) fn side_named(letter: char) -> Option<usize> {
    SIDES.iter().position(|(name, _)| name.eq_ignore_ascii_case(&letter))
}

/// `masks` has a bit for each wall of each cell, in reading order. `source` finds where a cell is
/// written, and is called only for an error.
pub(super) fn read<'a>(
    cols: usize,
    masks: &[u8],
    source: impl Fn(Pos) -> Span<'a>,
) -> Result<Parsed> {
    let rows = masks.len() / cols;
    let grid = Grid::new(rows, cols).map_err(|error| source(Pos::new(0, 0)).blame(error))?;
    let has_wall = |pos: Pos, side: usize| masks[pos.row * cols + pos.col] >> side & 1 == 1;
    let mut rooms = Rooms::new(rows, cols);
    let mut gaps = [0; 4];
    for pos in grid.positions() {
        for (side, (letter, direction)) in SIDES.into_iter().enumerate() {
            let is_wall = has_wall(pos, side);
            let neighbour = grid.neighbor(pos, direction);
            if let Some(other) = neighbour.filter(|&other| has_wall(other, side ^ 2) != is_wall) {
                let (here, there) = if is_wall { ("a wall", "none") } else { ("no wall", "one") };
                let (line, column) = (source(other).line, source(other).column());
                let cause = format!(
                    "cell {pos} has {here} to the {letter}, but its neighbour {other}, \
                     at line {line}, column {column}, has {there} there"
                );
                return Err(source(pos).error(ErrorKind::Malformed, cause));
            }
            gaps[side] += usize::from(neighbour.is_none() && !is_wall);
            match direction {
                Direction::Up | Direction::Left => rooms.add_side(pos, direction, is_wall)?,
                _ if neighbour.is_some() => {}
                _ => rooms.add_side(pos.ahead(direction, 1), direction.opposite(), is_wall)?,
            }
        }
    }

    // Neighbours agree just as well if the bits stand for passages, or if whole rows are lost.
    let lengths = [cols, rows, cols, rows];
    let is_open = |side: usize| gaps[side] > (lengths[side] / 4).max(2);
    if (0..4).any(is_open) || gaps.iter().sum::<usize>() > rows + cols {
        let cause = "much of this maze's outer wall is missing: the file could be cut short, \
                     or have walls and passages the other way round";
        return Err(source(Pos::new(0, 0)).error(ErrorKind::Ambiguous, cause));
    }
    rooms.finish(grid, Dialect::ThinWalls)
}
