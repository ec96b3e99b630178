//! How unlike a maze a reading is. Many pictures fit in more than one way, above all with wall and
//! floor exchanged, and the reading with the least doubt is the one that was drawn.

use super::marks::Floor;
use super::reading::Reading;
use super::shape;
use super::surroundings::Surroundings;
use crate::error::Result;
use crate::grid::Grid;

/// Two readings must differ by this much for one to be chosen.
pub(super) const CLEAR: f32 = 1.0;

/// A reading with no more doubt than this is a maze by every sign.
pub(super) const SLIGHT: f32 = 3.0;

pub(super) struct Doubt {
    pub weight: f32,
    /// Whether the reading is taken only from a caller who says which colour is wall.
    pub is_guess: bool,
}

/// What shows where the grid ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bounds {
    /// Only its own frame.
    Frame,
    /// The floor ends there. The frame is lost in a margin of the same colour.
    HiddenFrame,
    /// The edge of the picture, the axes of a plot, or a paper of a third colour.
    Edge,
    /// The outermost walls, in an even margin that looks like floor.
    Crop,
}

pub(super) fn weigh(signs: &[(bool, f32)]) -> f32 {
    signs.iter().filter(|sign| sign.0).map(|sign| sign.1).sum()
}

/// `None` for a reading that is never chosen.
pub(super) fn of_lines(
    reading: &Reading,
    floor: &Floor,
    around: &Surroundings,
) -> Result<Option<Doubt>> {
    let (grid, is_cluttered, is_crisp) = (&reading.grid, around.is_cluttered(), around.is_crisp);
    let weight = weigh(&[
        // With so few walls, this may be only a box round the maze.
        (3 * grid.thin_walls().count() < grid.cells(), 5.0),
        // Thick lines may be the floor of a maze of blocks.
        (reading.has_thick_lines, 0.75),
        (!reading.has_thick_lines && !reading.inked.is_empty(), 0.5),
        (is_cluttered, 1.5),
    ]);
    let is_fragment = is_cluttered
        && (around.is_detail() || reading.fit.has_light_walls && !is_crisp)
        || grid.cells() < 6 && !is_crisp;
    let is_misread = is_fragment || !around.lines_stand_out() || is_of_tiles(grid, floor)?;
    Ok((!is_misread).then_some(Doubt { weight, is_guess: false }))
}

/// Whether the colours of the rooms make a maze of blocks. The lines are then only grid lines.
fn is_of_tiles(grid: &Grid, floor: &Floor) -> Result<bool> {
    if 5 * floor.coloured.len() < grid.cells() || grid.cells() < 49 {
        return Ok(false);
    }
    for is_wall in [false, true] {
        let tiles = Grid::from_fn(grid.rows(), grid.cols(), |cell| {
            floor.coloured.binary_search(&cell).is_ok() == is_wall
        })?;
        if shape::regularity(&tiles, |post| !tiles.is_open(post)) > 0.93 {
            return Ok(true);
        }
    }
    Ok(false)
}
