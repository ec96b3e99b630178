//! What the cells of a table or a list mean: numbers, truth values or glyphs.

use super::alphabet::{Alphabet, is_known};
use super::builder::Builder;
use super::census::Census;
use super::weights;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{Span, number};
use crate::memory::TryGrow;
use crate::option_name::OptionName;

/// A cell, or the end of a row.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Cell(Span<'a>),
    /// A cell of floor that holds nothing.
    Blank(Span<'a>),
    RowEnd(Span<'a>),
}

pub(super) type Sink<'s, 'a> = &'s mut dyn FnMut(Item<'a>) -> Result<()>;

/// `scan` is run twice: to tell the dialect, and to read it.
pub(super) fn read<'a>(
    options: &Options,
    scan: impl Fn(Sink<'_, 'a>) -> Result<()>,
) -> Result<Parsed> {
    if options.reads_weights {
        return read_weights(options, scan);
    }
    let mut glyphs: Vec<Span> = Vec::new();
    let mut has_numbers = options.tile_ids.is_some();
    scan(&mut |item| {
        match item {
            Item::Cell(cell) if cell.text.chars().nth(1).is_some() => {
                has_numbers |= number(cell.text).is_some();
            }
            // Two of each are enough for a census, and no dialect has this many glyphs.
            Item::Cell(cell)
                if glyphs.len() < 512
                    && glyphs.iter().filter(|seen| seen.text == cell.text).count() < 2 =>
            {
                glyphs.push(cell);
            }
            _ => {}
        }
        Ok(())
    })?;
    let census = Census::of(options, glyphs.into_iter());
    // Set apart, digits without any other terrain are numbers, never portals.
    let is_matrix = has_numbers || census.has_any("123456789") && !census.has_any(".#_o^>v<xm/\\");
    let alphabet = match options.dialect {
        None if is_matrix => Alphabet::named(options, Dialect::Matrix),
        _ => Alphabet::detect(options, &census),
    };

    let mut builder = Builder::default();
    scan(&mut |item| match item {
        Item::Cell(cell) => builder.push(meaning(options, &alphabet, cell)?, cell),
        Item::Blank(cell) => builder.push(alphabet.blank(), cell),
        Item::RowEnd(end) => builder.end_row(end),
    })?;
    let dialect = if options.tile_ids.is_some() { Dialect::Tiles } else { alphabet.dialect };
    Ok(Parsed::new(builder.finish()?, dialect))
}

fn read_weights<'a>(
    options: &Options,
    scan: impl Fn(Sink<'_, 'a>) -> Result<()>,
) -> Result<Parsed> {
    let mut builder = Builder::default();
    let mut cells = Vec::new();
    scan(&mut |item| match item {
        Item::Cell(cell) | Item::Blank(cell) => {
            let (glyph, weight) = weights::meaning(&options.legend, cell)?;
            cells.try_push(weight)?;
            builder.push(glyph, cell)
        }
        Item::RowEnd(end) => builder.end_row(end),
    })?;
    let grid = builder.finish()?;
    let table = weights::table(grid.cols(), cells);
    Ok(Parsed::new(grid, Dialect::Matrix).with_weights(table))
}

fn meaning(options: &Options, alphabet: &Alphabet, cell: Span) -> Result<Glyph> {
    let only = cell.text.parse::<char>().ok();
    let is_matrix = matches!(alphabet.dialect, Dialect::Matrix | Dialect::Tiles);
    let value = if is_matrix { number(cell.text) } else { None };
    match (only, value) {
        (Some(character), _) if options.legend.contains_key(&character) => {
            alphabet.read(character, cell)
        }
        (_, Some(value)) => {
            of_number(options, value, |cause| cell.error(ErrorKind::UnknownGlyph, cause))
        }
        (Some(' '), None) => Ok(alphabet.blank()),
        (Some(character), None) => alphabet.read(character, cell),
        (None, None) => {
            let unknown = |cause: &str| cell.error(ErrorKind::UnknownGlyph, cause);
            Err(match cell.text {
                "" => unknown(
                    "this cell is empty, though floor is written out elsewhere; \
                     fill it, or give the space a meaning in a legend",
                )
                .see([OptionName::Legend]),
                "..." => {
                    unknown("\"...\" stands for cells that were left out; save the whole array")
                }
                _ => unknown(&format!(
                    "{} is not a cell: expected a whole number or one glyph",
                    cell.quoted()
                )),
            })
        }
    }
}

/// What a number of a matrix or a tile map means. `unknown` gives a cause its place.
pub(in crate::formats::read) fn of_number(
    options: &Options,
    value: i64,
    unknown: impl FnOnce(String) -> Error,
) -> Result<Glyph> {
    let is_wall = match (&options.tile_ids, value) {
        (Some(ids), id) => ids.is_wall(id),
        (None, 0 | 1) => value == 1,
        (None, _) => {
            let cause = format!(
                "{value} is not 0 (open) or 1 (wall); for a tile map, name the solid or the empty ids"
            );
            return Err(unknown(cause).see([OptionName::SolidIds, OptionName::EmptyIds]));
        }
    };
    Ok(if is_wall { Glyph::Wall } else { Glyph::Open })
}

/// Whether the cell is floor written in a usual way: as `.`, `-` or a number.
pub(super) fn is_usual_floor(options: &Options, cell: Span) -> bool {
    let in_legend =
        cell.text.parse().ok().and_then(|character: char| options.legend.get(&character));
    match (number(cell.text), in_legend, &options.tile_ids) {
        (None, _, _) if !matches!(cell.text, "." | "-") => false,
        (_, Some(&meaning), _) => meaning == Glyph::Open,
        (Some(id), None, Some(ids)) => !ids.is_wall(id),
        (value, None, _) => value.is_none_or(|value| value == 0),
    }
}

/// Whether the cell may be floor in another way: as a lake's `F`, or by the legend.
pub(super) fn may_be_other_floor(options: &Options, cell: Span) -> bool {
    let is_open = |glyph: char| options.legend.get(&glyph) == Some(&Glyph::Open);
    matches!(cell.text, "F" | "f") || cell.text.parse().is_ok_and(is_open)
}

/// Whether the text has a meaning in some dialect.
pub(super) fn could_be_cell(options: &Options, cell: Span) -> bool {
    number(cell.text).is_some() || cell.text.parse().is_ok_and(|glyph| is_known(options, glyph))
}
