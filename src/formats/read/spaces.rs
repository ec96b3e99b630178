//! Rows of characters in which a space is floor.

use super::alphabet::{Alphabet, Census};
use super::builder::Builder;
use super::dialect::Dialect;
use super::openings;
use super::options::Options;
use super::parsed::Parsed;
use super::source::{Span, common_indent, filled};
use crate::error::{ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::grid::Grid;

/// Whether a space stands between each two cells, besides those that are floor.
fn is_spaced(options: &Options, lines: &[Span], indent: usize, full_width: usize) -> Result<bool> {
    let alternates =
        |line: Span| line.text.chars().skip(indent + 1).step_by(2).all(|between| between == ' ');
    if options.spaced.is_none() && full_width > 1 && filled(lines).all(alternates) {
        let cause = format!(
            "this could be {full_width} columns with spaces for floor, or {} with spaces between \
             cells; say whether it is spaced",
            full_width.div_ceil(2)
        );
        return Err(lines[0].trim().error(ErrorKind::Ambiguous, cause));
    }
    Ok(options.spaced == Some(true))
}

fn width(row: Span) -> usize {
    row.text.trim_end().chars().count()
}

pub(super) fn read(options: &Options, lines: &[Span], census: &Census) -> Result<Parsed> {
    let (alphabet, indent) = (Alphabet::detect(options, census), common_indent(lines));
    let full_width = filled(lines).map(|line| width(line.from(indent))).max().unwrap_or(0);
    let pitch = if is_spaced(options, lines, indent, full_width)? { 2 } else { 1 };
    let is_named = options.dialect.is_some() || options.spaced.is_some();
    let (mut builder, mut short_row) = (Builder::default(), None);
    for &line in lines {
        let is_full = line.text.chars().count() >= indent + full_width;
        if line.is_blank() && is_full && !is_named {
            let cause = "this line of spaces could be a row of floor or an empty line; name the dialect to keep it, or remove it";
            return Err(line.error(ErrorKind::Ambiguous, cause));
        } else if line.is_blank() && !is_full {
            continue;
        }
        for (column, (character, source)) in
            line.characters().skip(indent).take(full_width).enumerate()
        {
            match (character, column % pitch) {
                (' ', 0) => builder.push(alphabet.get(' ').unwrap_or(Glyph::Open), source)?,
                (_, 0) => builder.push(alphabet.read(character, source)?, source)?,
                (' ', _) => {}
                _ => {
                    return Err(source.error(
                        ErrorKind::Malformed,
                        format!("expected a space between cells, but found {character:?}"),
                    ));
                }
            }
        }
        if !is_full {
            short_row.get_or_insert((line, builder.row_len()));
        }
        for _ in builder.row_len()..full_width.div_ceil(pitch) {
            builder.push(alphabet.get(' ').unwrap_or(Glyph::Open), line.end())?;
        }
        builder.end_row(line.end())?;
    }

    let grid = builder.finish()?;
    if let Some((line, cells)) = short_row.filter(|_| !is_named && !lost_only_an_exit(&grid)) {
        let cause = format!(
            "this row has {cells} cells, but the widest has {}; if it ends in floor, add the spaces or name the dialect",
            grid.cols()
        );
        return Err(line.end().error(ErrorKind::Ragged, cause));
    }
    let dialect = if alphabet.dialect == Dialect::Native && !is_named {
        Dialect::Ascii
    } else {
        alphabet.dialect
    };
    Ok(Parsed::new(grid, dialect))
}

/// Editors strip the spaces that lead to an exit on the right. A short row is taken for that only
/// where it leaves the maze with two ends, counting marks and openings.
fn lost_only_an_exit(grid: &Grid) -> bool {
    let is_marked = |&pos: &_| grid.start() == Some(pos) || grid.is_goal(pos);
    let marks = usize::from(grid.start().is_some()) + grid.goals().len();
    openings::of_cells(grid).map(|opening| opening.cell).filter(|cell| !is_marked(cell)).count()
        + marks
        == 2
}
