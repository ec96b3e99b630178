//! Fitting a crisp picture whose cells are under two pixels wide.

use std::ops::Range;

use super::axes::{Area, Axes};
use super::ink::Ink;
use crate::error::Result;
use crate::formats::read::fit::Ruler;
use crate::grid::Grid;
use crate::memory;

/// Whether some edges lie only a pixel apart.
pub(super) fn has_tiny_cells(edges: &Axes<Vec<u32>>) -> bool {
    let has_neighbours = |edges: &[u32]| {
        let at_either_end = edges.get(1).into_iter().chain(edges.last()).any(|&count| count > 0);
        at_either_end || edges.windows(2).any(|pair| pair[0] > 0 && pair[1] > 0)
    };
    has_neighbours(&edges.across) || has_neighbours(&edges.down)
}

/// Any picture can be read a pixel to a cell, so the result must be as intricate as a maze.
pub(super) fn find(
    ink: Ink,
    area: &Area,
    edges: &Axes<Vec<u32>>,
) -> Result<Option<(Axes<Ruler>, Grid)>> {
    let places = |edges: &[u32]| memory::collect((0..edges.len()).filter(|&at| edges[at] > 0));
    let xs = places(&edges.across)?;
    let ys = places(&edges.down)?;
    // A scale below 2 doubles some rows and columns. The axis with more edges shows how many.
    let widest_pitch =
        |span: &Range<usize>, places: &[usize]| span.len() as f64 / (places.len() + 1) as f64;
    let pitch = widest_pitch(&area.across, &xs).min(widest_pitch(&area.down, &ys));
    let scaled = Option::zip(ruler(&area.across, &xs, pitch), ruler(&area.down, &ys, pitch));
    // A few columns that are alike are no sign of a scale.
    let doubled = |ruler: &Ruler| (ruler.pitch - 1.0) * ruler.cells as f64;
    let is_scaled = |across: &Ruler, down: &Ruler| {
        (1.1..2.1).contains(&pitch) && doubled(across).min(doubled(down)) > 1.5
    };
    let (across, down) = match scaled {
        Some((across, down)) if is_scaled(&across, &down) => (across, down),
        _ => (of_pixels(&area.across), of_pixels(&area.down)),
    };

    let pixel = |ruler: &Ruler, span: &Range<usize>, cell: usize| {
        (ruler.at(cell as f64 + 0.5) as usize).clamp(span.start, span.end - 1)
    };
    let columns = memory::collect((0..across.cells).map(|col| pixel(&across, &area.across, col)))?;
    let rows =
        memory::collect((0..down.cells).map(|row| ink.sheet.row(pixel(&down, &area.down, row))))?;
    let grid = Grid::from_fn(down.cells, across.cells, |cell| {
        rows[cell.row][columns[cell.col]] < ink.threshold
    })?;

    // A maze of corridors has an edge for each cell. Scattered walls have fewer.
    let edge_count: f64 =
        edges.across.iter().chain(&edges.down).map(|&count| f64::from(count)).sum();
    let is_intricate = edge_count >= 0.2 * (across.cells * area.down.len()) as f64;
    Ok(is_intricate.then_some((Axes { across, down }, grid)))
}

fn of_pixels(span: &Range<usize>) -> Ruler {
    Ruler { start: span.start as f64, pitch: 1.0, cells: span.len() }
}

/// A ruler of about this pitch whose ticks round to the `edges`, all in the same way.
fn ruler(span: &Range<usize>, edges: &[usize], pitch: f64) -> Option<Ruler> {
    let cells_at = |pitch: f64| (span.len() as f64 / pitch).round() as usize;
    let fewest = cells_at(1.12 * pitch).max(edges.len() + 1);
    let most = cells_at(0.85 * pitch);
    (fewest..=most).find_map(|cells| {
        let pitch = span.len() as f64 / cells as f64;
        let shift = rounding_shift(edges.iter().copied(), pitch)?;
        Some(Ruler { start: span.start as f64 + shift, pitch, cells })
    })
}

/// How far the edges lie past multiples of the pitch, if rounding to pixels explains them all.
pub(super) fn rounding_shift(
    edges: impl Iterator<Item = usize> + Clone,
    pitch: f64,
) -> Option<f64> {
    let errors = edges.map(|at| at as f64 - (at as f64 / pitch).round() * pitch);
    let least = errors.clone().fold(0.0, f64::min);
    let most = errors.fold(0.0, f64::max);
    // Over n cells, the errors can come within 1/n of spanning a whole pixel.
    (most - least < 1.0 - 1e-7).then_some(least.midpoint(most))
}
