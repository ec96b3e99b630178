//! What a cell means in a file of weights.

use std::collections::BTreeMap;

use crate::error::{ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::formats::read::source::Span;
use crate::grid::Weights;

/// The weight of a cell that is written as a letter or a glyph.
const PLAIN: u32 = 1;

/// A cell's glyph, and its weight, which is 0 for a wall.
pub(super) fn meaning(legend: &BTreeMap<char, Glyph>, cell: Span) -> Result<(Glyph, u32)> {
    let glyph = cell.text.parse().ok().and_then(|character: char| {
        legend.get(&character).copied().or(match character.to_ascii_uppercase() {
            'S' => Some(Glyph::Start),
            'G' => Some(Glyph::Goal),
            '#' => Some(Glyph::Wall),
            _ => None,
        })
    });
    Ok(match glyph {
        Some(Glyph::Wall) => (Glyph::Wall, 0),
        Some(glyph) => (glyph, PLAIN),
        None => match weight(cell)? {
            0 => (Glyph::Wall, 0),
            weight => (Glyph::Open, weight),
        },
    })
}

/// A whole number however it is spelled: `3`, `3.0` or `3.000e+00`.
fn weight(cell: Span) -> Result<u32> {
    let fault = match cell.text.parse::<f64>() {
        _ if cell.text.is_empty() => return Err(cell.error(ErrorKind::UnknownGlyph, EMPTY)),
        Ok(number) if number < 0.0 => "is negative",
        Ok(number) if number > u32::MAX.into() => "is too large",
        Ok(number) if number.fract() == 0.0 => return Ok(number as u32),
        Ok(number) if !number.is_nan() => "is not a whole number",
        _ => "is not a number",
    };
    let cause = format!("{} {fault}; {}, and 0 is a wall", cell.quoted(), Weights::RANGE);
    Err(cell.error(ErrorKind::UnknownGlyph, cause))
}

const EMPTY: &str = "this cell is empty; give it a weight, or 0 for a wall";

/// The table for these `cells`, in which a wall is 0. The walls get the least weight of any other
/// cell, since a 0 in the table would leave a search with no bound.
pub(super) fn table(cols: usize, mut cells: Vec<u32>) -> Weights {
    let least = cells.iter().copied().filter(|&weight| weight > 0).min().unwrap_or(PLAIN);
    cells.iter_mut().for_each(|weight| *weight = least.max(*weight));
    Weights::of_cells(cols, cells)
}
