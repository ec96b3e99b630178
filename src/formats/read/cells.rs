//! Cells that stand apart: numbers, truth values or glyphs between commas, semicolons, tabs or
//! spaces.

use super::alphabet::{Alphabet, Census};
use super::builder::Builder;
use super::reader::TileIds;
use super::source::{Span, filled};
use super::{Dialect, Parsed, Reader, weights};
use crate::error::{ErrorKind, Result};
use crate::formats::Glyph;
use crate::memory::TryGrow;

/// A cell, or the end of a row.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Cell(Span<'a>),
    RowEnd(Span<'a>),
}

pub(super) type Sink<'s, 'a> = &'s mut dyn FnMut(Item<'a>) -> Result<()>;

/// `scan` is run twice: to tell the dialect, and to read it.
pub(super) fn read<'a>(
    reader: &Reader,
    scan: impl Fn(Sink<'_, 'a>) -> Result<()>,
) -> Result<Parsed> {
    if reader.reads_weights {
        return read_weights(reader, scan);
    }
    let (mut glyphs, mut has_numbers) = (Vec::<Span>::new(), reader.tile_ids.is_some());
    scan(&mut |item| {
        match item {
            Item::Cell(cell) if cell.text.len() > 1 => has_numbers |= number(cell.text).is_some(),
            // Two of each are enough for a census.
            Item::Cell(cell) if glyphs.iter().filter(|seen| seen.text == cell.text).count() < 2 => {
                glyphs.push(cell)
            }
            _ => {}
        }
        Ok(())
    })?;
    let census = Census::of(reader, glyphs.into_iter());
    // Set apart, digits without any other terrain are numbers, never portals.
    let is_matrix = has_numbers || census.has_any("123456789") && !census.has_any(".#_o^>v<xm");
    let alphabet = match reader.dialect {
        None if is_matrix => Alphabet::named(reader, Dialect::Matrix),
        _ => Alphabet::detect(reader, &census),
    };

    let mut builder = Builder::default();
    scan(&mut |item| match item {
        Item::Cell(cell) => builder.push(meaning(reader, &alphabet, cell)?, cell),
        Item::RowEnd(end) => builder.end_row(end),
    })?;
    let dialect = if reader.tile_ids.is_some() { Dialect::Tiles } else { alphabet.dialect };
    Ok(Parsed::new(builder.finish()?, dialect))
}

fn read_weights<'a>(reader: &Reader, scan: impl Fn(Sink<'_, 'a>) -> Result<()>) -> Result<Parsed> {
    let mut builder = Builder::default();
    let mut cells = Vec::new();
    scan(&mut |item| match item {
        Item::Cell(cell) => {
            let (glyph, weight) = weights::meaning(&reader.legend, cell)?;
            cells.try_push(weight)?;
            builder.push(glyph, cell)
        }
        Item::RowEnd(end) => builder.end_row(end),
    })?;
    let grid = builder.finish()?;
    let table = weights::table(grid.cols(), cells);
    Ok(Parsed::new(grid, Dialect::Matrix).with_weights(table))
}

/// Reads one row of weights a line. If nothing stands between any two, each digit is a cell.
pub(super) fn read_weight_rows(reader: &Reader, lines: &[Span]) -> Result<Parsed> {
    let rows = filled(lines).map(Span::trim);
    let stands_between = |separator: char| rows.clone().any(|row| row.text.contains(separator));
    // Where semicolons part the cells, a comma is a decimal point.
    if let Some(separator) = [';', ',', '\t'].into_iter().find(|&mark| stands_between(mark)) {
        return read_separated(reader, lines, Some(separator));
    }
    if rows.clone().any(|row| row.text.contains(char::is_whitespace)) {
        return read_separated(reader, lines, None);
    }
    read_weights(reader, |sink| {
        rows.clone().try_for_each(|row| {
            row.characters().try_for_each(|(_, cell)| sink(Item::Cell(cell)))?;
            sink(Item::RowEnd(row.end()))
        })
    })
}

fn meaning(reader: &Reader, alphabet: &Alphabet, cell: Span) -> Result<Glyph> {
    let mut characters = cell.text.chars();
    let only = characters.next().filter(|_| characters.next().is_none());
    let is_matrix = matches!(alphabet.dialect, Dialect::Matrix | Dialect::Tiles);
    let is_wall = match (only, number(cell.text).filter(|_| is_matrix), &reader.tile_ids) {
        (Some(character), _, _) if reader.legend.contains_key(&character) => {
            return alphabet.read(character, cell);
        }
        (_, Some(id), Some(TileIds::Solid(ids))) => ids.contains(&id),
        (_, Some(id), Some(TileIds::Empty(ids))) => !ids.contains(&id),
        (_, Some(value @ (0 | 1)), None) => value == 1,
        (_, Some(value), None) => {
            let cause = format!(
                "{value} is not 0 (open) or 1 (wall); for a tile map, name the solid or the empty ids"
            );
            return Err(cell.error(ErrorKind::UnknownGlyph, cause));
        }
        (Some(character), None, _) => return alphabet.read(character, cell),
        (None, None, _) => {
            let cause = match cell.text {
                "" => "this cell is empty".to_owned(),
                "..." => {
                    "\"...\" stands for cells that were left out; save the whole array".to_owned()
                }
                _ => {
                    format!("{} is not a cell: expected a whole number or one glyph", cell.quoted())
                }
            };
            return Err(cell.error(ErrorKind::UnknownGlyph, cause));
        }
    };
    Ok(if is_wall { Glyph::Wall } else { Glyph::Open })
}

/// A whole number however it is spelled (`1`, `1.`, `1.000e+00`), or a truth value.
pub(super) fn number(text: &str) -> Option<i64> {
    let truth = || ["false", "true"].iter().position(|word| text.eq_ignore_ascii_case(word));
    let decimal =
        || text.parse::<f64>().ok().filter(|value| value.fract() == 0.0 && value.abs() < 1e15);
    text.parse()
        .ok()
        .or_else(|| truth().map(|value| value as i64))
        .or_else(|| decimal().map(|value| value as i64))
}

/// Reads one row a line. Cells stand between `separator`s, or else between white space.
pub(super) fn read_separated(
    reader: &Reader,
    lines: &[Span],
    separator: Option<char>,
) -> Result<Parsed> {
    read(reader, |sink| {
        for line in filled(lines) {
            // Spreadsheets leave empty columns and rows after the data.
            let is_padding =
                |character: char| character.is_whitespace() || Some(character) == separator;
            let mut row = line.part(line.text.trim_start().trim_end_matches(is_padding));
            while let Some(shorter) = row.text.strip_suffix("\"\"") {
                row = row.part(shorter.trim_end_matches(is_padding));
            }
            let mut emit = |cell| sink(Item::Cell(unquoted(cell)));
            match separator {
                _ if row.text.is_empty() => {}
                Some(separator) => {
                    row.text.split(separator).try_for_each(|cell| emit(row.part(cell)))?
                }
                None => row.words().try_for_each(emit)?,
            }
            sink(Item::RowEnd(row.end()))?;
        }
        Ok(())
    })
}

fn unquoted(cell: Span) -> Span {
    let text = cell.text.trim();
    let inner =
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    cell.part(inner.map_or(text, str::trim))
}
