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
    match glyph {
        Some(glyph) => Ok(of_glyph(glyph)),
        None if cell.text.is_empty() => Err(cell.error(ErrorKind::UnknownGlyph, EMPTY)),
        // However it is spelled: `3`, `3.0` or `3.000e+00`.
        None => of_number(cell.text.parse().unwrap_or(f64::NAN)).map_err(|fault| {
            cell.error(ErrorKind::UnknownGlyph, format!("{} {fault}", cell.quoted()))
        }),
    }
}

pub(in crate::formats::read) fn of_glyph(glyph: Glyph) -> (Glyph, u32) {
    (glyph, if glyph == Glyph::Wall { 0 } else { PLAIN })
}

/// It fails with the words that follow the number in a message.
pub(in crate::formats::read) fn of_number(
    number: f64,
) -> std::result::Result<(Glyph, u32), String> {
    let fault = match number {
        0.0 => return Ok((Glyph::Wall, 0)),
        _ if number.is_nan() => "is not a number",
        _ if number < 0.0 => "is negative",
        _ if number > u32::MAX.into() => "is too large",
        _ if number.fract() != 0.0 => "is not a whole number",
        _ => return Ok((Glyph::Open, number as u32)),
    };
    Err(format!("{fault}; {}, and 0 is a wall", Weights::RANGE))
}

const EMPTY: &str = "this cell is empty; give it a weight, or 0 for a wall";

/// The table for these `cells`, in which a wall is 0. The walls get the least weight of any other
/// cell, since a 0 in the table would leave a search with no bound.
pub(in crate::formats::read) fn table(cols: usize, mut cells: Vec<u32>) -> Weights {
    let least = cells.iter().copied().filter(|&weight| weight > 0).min().unwrap_or(PLAIN);
    cells.iter_mut().for_each(|weight| *weight = least.max(*weight));
    Weights::of_cells(cols, cells)
}
