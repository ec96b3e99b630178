//! How unlike a maze a reading is. Many pictures fit in more than one way, above all with wall and
//! floor exchanged, and the reading with the least doubt is the one that was drawn.

use super::marks::{Floor, Mark};
use super::reading::Reading;
use super::shape::{self, Parts};
use super::surroundings::Surroundings;
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos};

/// Two readings must differ by this much for one to be chosen.
pub(super) const CLEAR: f32 = 1.0;

/// A reading with no more doubt than this is a maze by every sign.
pub(super) const SLIGHT: f32 = 3.0;

/// In smaller cells, blur can turn a mark into a wall.
const LEAST_SURE_PITCH: f64 = 8.0;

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

fn weigh(signs: &[(bool, f32)]) -> f32 {
    signs.iter().filter(|sign| sign.0).map(|sign| sign.1).sum()
}

/// `None` for a reading that is never chosen.
pub(super) fn of_lines(
    reading: &Reading,
    floor: &Floor,
    around: &Surroundings,
    is_crisp: bool,
) -> Result<Option<Doubt>> {
    let (grid, is_cluttered) = (&reading.grid, around.is_cluttered());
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

/// Likewise.
pub(super) fn of_blocks(
    reading: &Reading,
    floor: &Floor,
    around: &Surroundings,
    bounds: Bounds,
    is_crisp: bool,
) -> Result<Option<Doubt>> {
    let Reading { fit, grid, inked, .. } = reading;
    let is_light = fit.has_light_walls;
    let regularity = shape::regularity(grid, |post| !grid.is_open(post));
    let is_regular = regularity == 1.0;
    let is_small = grid.rows().min(grid.cols()) < 5;
    // A few cells in the shape of a C are no sign that the walls are the light ones.
    let is_framed = shape::is_framed(grid) && !(is_light && is_small);
    let gaps: usize = Direction::ALL.into_iter().map(|side| shape::gaps_on(grid, side)).sum();
    let border_walls = (2 * (grid.rows() + grid.cols())).saturating_sub(gaps);

    let count_walls =
        |cells: &mut dyn Iterator<Item = Pos>| cells.filter(|&cell| !grid.is_open(cell)).count();
    let (walls, coloured) =
        (count_walls(&mut grid.positions()), floor.coloured.len().saturating_sub(2));
    let inner_walls = if is_framed { walls.saturating_sub(border_walls - 4) } else { walls };
    let lining = if is_small { 1 } else { count_walls(&mut shape::ring(grid, 1)) };

    let is_misread = !is_regular
        && (regularity > 0.93 && !is_crisp && fit.least_pitch() < LEAST_SURE_PITCH
            || !is_crisp && fit.least_pitch() < LEAST_SURE_PITCH && fit.is_oblong()
            || around.is_detail()
            || around.is_cluttered() && (!is_framed || is_small)
            || has_walls_of_two_colours(grid, floor)
            || !is_crisp && border_walls + lining == 0
            || coloured > 2 * inner_walls.max(1)
            || bounds == Bounds::HiddenFrame && is_small
            || is_framed && !is_small && (lining == 0 || is_light && shape::has_double_side(grid)));
    let holds_margin = matches!(bounds, Bounds::Frame | Bounds::HiddenFrame)
        && around.is_in_wall_colour()
        && shape::has_double_side(grid);
    if grid.cells() < 3 || is_misread || holds_margin || bounds == Bounds::Frame && !is_framed {
        return Ok(None);
    }

    let of_border = match (bounds, is_framed, gaps) {
        (Bounds::HiddenFrame, ..) => 2.0,
        (_, true, 0) if floor.marks.is_empty() => 0.75,
        (_, true, 0 | 2) => 0.0,
        (_, true, 1) => 0.75,
        (_, true, 3 | 4) => 1.5,
        (_, true, _) => 3.0,
        (Bounds::Crop, ..) => 6.0,
        _ => 4.0,
    };
    let (in_a_frame, has_ways_in) =
        (around.is_inside_a_frame(floor.colour), around.has_blocks_outside());
    // Walls that are taken for floor fall into many parts, in a grid that is mostly wall.
    let is_suspect = !is_regular || gaps > 2 || is_light || in_a_frame || has_ways_in;
    let parts = is_suspect.then(|| Parts::of(grid)).transpose()?;
    let joined = parts.as_ref().map_or(1.0, |parts| parts.largest_share);
    let joins_marks = match (&floor.marks[..], parts) {
        ([a, b], Some(parts)) => a.cell.manhattan(b.cell) > 2 && parts.join([a.cell, b.cell]),
        _ => false,
    };
    // A route or shading is floor in either reading, so it tells nothing.
    let bare = (grid.cells() - walls - coloured).max(coloured);
    let is_dense = if coloured > 0 { walls > bare } else { 2 * walls > 3 * bare };
    let shows_frame = is_framed && gaps <= 4 && bounds != Bounds::HiddenFrame;
    let has_bare_border = !is_small
        && match is_framed {
            true => gaps == 0 && is_regular && lining == 2 && floor.marks.is_empty(),
            false if is_regular && border_walls > 0 => border_walls <= 2,
            false => {
                bounds == Bounds::Edge && border_walls <= 2 && (around.has_margin() || !is_crisp)
            }
        };
    let is_wild = !is_regular && !shows_frame && (is_dense || is_light && !joins_marks)
        || has_bare_border && !joins_marks;

    let is_walled_in =
        |cell: Pos| Direction::ALL.into_iter().all(|way| !grid.is_open(cell.ahead(way, 1)));
    let walled_in = floor.marks.iter().filter(|mark| is_walled_in(mark.cell)).count();
    let is_on_post = |mark: &Mark| {
        mark.cell.row % 2 + mark.cell.col % 2 == 0 && shape::ring(grid, 0).any(|it| it == mark.cell)
    };
    let is_misplaced = walled_in > 0 && (is_regular || !shows_frame)
        || is_regular
            && is_framed
            && gaps > 2
            && !joins_marks
            && floor.marks.iter().any(is_on_post);
    let weight = of_border
        + weigh(&[
            (is_light, if is_regular { 1.0 } else { 2.0 }),
            (!is_regular, 4.0),
            (!is_regular && joined < 0.4, 6.0),
            (is_regular && is_light && joined < 1.0 && !joins_marks, 2.0),
            (is_wild, 10.0),
            (true, 3.0 * walled_in as f32),
            (in_a_frame, 3.0),
            (has_ways_in, 4.0),
            (!inked.is_empty(), 0.5),
        ]);
    Ok(Some(Doubt {
        weight,
        is_guess: is_wild || is_misplaced || (in_a_frame || has_ways_in) && !joins_marks,
    }))
}

/// Whether cells of a third colour stand where only walls do: on the posts, or round the border.
fn has_walls_of_two_colours(grid: &Grid, floor: &Floor) -> bool {
    let is_coloured = |cell| floor.coloured.binary_search(&cell).is_ok();
    let border = shape::ring(grid, 0);
    let fills_border =
        2 * border.clone().filter(|&cell| is_coloured(cell)).count() > border.count();

    fills_border || shape::regularity(grid, |post| !grid.is_open(post) || is_coloured(post)) == 1.0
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
