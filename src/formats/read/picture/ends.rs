//! A green start and a red goal.

use std::ops::Range;

use super::sheet::Sheet;
use super::tint::{Hue, Patch};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::fit::{Fit, Ruler};
use crate::grid::{Grid, Pos};

pub(super) fn mark(sheet: &Sheet, fit: &Fit, grid: &mut Grid) -> Result<()> {
    // Compression leaves specks of colour.
    let least_pixels = fit.across.pitch * fit.down.pitch / 50.0;
    for patch in sheet.patches.iter().filter(|patch| patch.pixels as f64 >= least_pixels) {
        let cell = cell_of(patch, fit).filter(|&cell| grid.is_open(cell));
        let cell = cell.ok_or_else(|| astray(patch))?;
        match patch.hue {
            Hue::Green => grid.set_start(cell)?,
            Hue::Red => grid.set_goal(cell, true)?,
        }
    }
    Ok(())
}

fn cell_of(patch: &Patch, fit: &Fit) -> Option<Pos> {
    Some(Pos::new(index_of(&patch.ys, &fit.down)?, index_of(&patch.xs, &fit.across)?))
}

/// A mark may stand in a gap of the frame, or just outside one.
fn index_of(pixels: &Range<usize>, ruler: &Ruler) -> Option<usize> {
    // Soft edges spread a cell's colour far into its neighbours.
    let is_one_cell = (pixels.len() as f64) < 1.9 * ruler.pitch;
    let middle = (pixels.start + pixels.end) as f64 / 2.0;
    let cells = (middle - ruler.start) / ruler.pitch;
    let is_near = (-1.5..ruler.cells as f64 + 1.5).contains(&cells);
    (is_one_cell && is_near).then_some((cells as usize).min(ruler.cells - 1))
}

fn astray(Patch { hue, xs, ys, .. }: &Patch) -> Error {
    let (colour, end) = match hue {
        Hue::Green => ("green", "start"),
        Hue::Red => ("red", "goal"),
    };
    let cause = format!(
        "{colour} marks the {end}, but the {colour} from x {}, y {} to x {}, y {} is not on one open cell",
        xs.start,
        ys.start,
        xs.end - 1,
        ys.end - 1
    );
    Error::new(ErrorKind::Ambiguous, cause)
}
