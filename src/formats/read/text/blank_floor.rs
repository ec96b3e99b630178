//! Rows of characters in which a space is floor.

use super::alphabet::Alphabet;
use super::builder::Builder;
use super::census::Census;
use super::frame;
use crate::error::{ErrorKind, Result};
use crate::formats::read::dialect::Dialect;
use crate::formats::read::openings;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{Span, common_indent, filled, trimmed};
use crate::grid::Grid;
use crate::option_name::OptionName;

/// So many spaces beside every row are likelier a margin than floor.
const WIDE_MARGIN: usize = 4;

/// So many after every row are what a copied screen leaves, and its blank lines are no rows.
const SCREEN_MARGIN: usize = 16;

/// The part of each line that holds cells, in characters.
#[derive(Clone, Copy, PartialEq)]
struct Columns {
    indent: usize,
    width: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// Each character is a cell.
    Tight,
    /// A space follows each cell.
    Spaced,
    /// Each cell is two characters wide, so that blocks look square.
    Doubled,
}

pub(super) fn read(options: &Options, lines: &[Span], census: &Census) -> Result<Parsed> {
    let alphabet = Alphabet::detect(options, census);
    let spacing = Spacing::detect(options, lines, census)?;
    let filled_part = Columns::of(lines);
    let maze = read_columns(options, lines, &alphabet, spacing, filled_part)?;
    match filled_part.with_floor_beside(options, lines, spacing, maze.grid())? {
        wider if wider == filled_part => Ok(maze),
        wider => read_columns(options, lines, &alphabet, spacing, wider),
    }
}

fn read_columns(
    options: &Options,
    lines: &[Span],
    alphabet: &Alphabet,
    spacing: Spacing,
    columns: Columns,
) -> Result<Parsed> {
    let floor = alphabet.blank();
    let is_named = options.dialect.is_some() || options.spaced.is_some();

    let mut builder = Builder::default();
    let mut short_row = None;
    let mut has_blanks = false;
    for &line in columns.rows(lines) {
        if line.is_blank() && !columns.is_blank_row(line, is_named)? {
            continue;
        }
        let mut characters = columns.characters(line);
        while let Some((character, source)) = spacing.next_cell(&mut characters)? {
            let glyph = if character == ' ' { floor } else { alphabet.read(character, source)? };
            has_blanks |= character == ' ';
            builder.push(glyph, source)?;
        }
        if columns.filled_by(line) < columns.width {
            short_row.get_or_insert((line, builder.row_len()));
        }
        for _ in builder.row_len()..spacing.cells_in(columns.width) {
            builder.push(floor, line.end())?;
        }
        builder.end_row(line.end())?;
    }

    let grid = builder.finish()?;
    if let Some((line, cells)) = short_row
        && !is_named
        && !lost_only_an_exit(&grid)
    {
        let cause = format!(
            "this row has {cells} cells, but the widest has {}; if it ends in floor, add the \
             spaces or name the dialect",
            grid.cols()
        );
        return Err(line.end().error(ErrorKind::Ragged, cause).see([OptionName::Dialect]));
    }
    let is_ascii =
        alphabet.dialect == Dialect::Native && !is_named && (has_blanks || short_row.is_some());
    Ok(Parsed::new(grid, if is_ascii { Dialect::Ascii } else { alphabet.dialect }))
}

impl Columns {
    fn of(lines: &[Span]) -> Self {
        let indent = common_indent(lines);
        let widths = filled(lines).map(|line| line.text[indent..].trim_end().chars().count());
        Self { indent, width: widths.max().unwrap_or(0) }
    }

    /// These columns, which were read as `inner`, and the spaces beside every row that are floor.
    fn with_floor_beside(
        self,
        options: &Options,
        lines: &[Span],
        spacing: Spacing,
        inner: &Grid,
    ) -> Result<Self> {
        let first = trimmed(lines)[0];
        let left = first.text[..self.indent].bytes().rev().take_while(|&byte| byte == b' ').count();
        let padding = |line: Span| {
            let filled = line.text.trim_end();
            let spaces = line.text[filled.len()..].bytes().take_while(|&byte| byte == b' ').count();
            (filled.chars().count() + spaces).saturating_sub(self.indent + self.width)
        };
        // A text that was trimmed as a whole has lost the spaces of its last row only.
        let but_last = filled(lines).count().max(2) - 1;
        let right = filled(lines).take(but_last).map(padding).min().unwrap_or(0);
        // The space after the last glyph may be its second half.
        let right = if spacing.cells_in(self.width + right) > inner.cols() { right } else { 0 };
        let widened =
            |left, right| Self { indent: self.indent - left, width: left + self.width + right };
        let is_stated =
            |columns: &Self| options.states_size(inner.rows(), spacing.cells_in(columns.width));
        let readings = [self, widened(left, right), widened(0, right), widened(left, 0)];
        if let Some(stated) = readings.into_iter().find(is_stated) {
            return Ok(stated);
        } else if left + right == 0 || frame::is_framed(inner) {
            return Ok(self);
        } else if options.legend_has_any(" ") {
            return Ok(widened(left, right));
        }

        let doubt = |place: Span, readings: &str| {
            let cause = format!(
                "{readings}; remove them, or give the space a meaning in a legend to keep them"
            );
            Err(place.error(ErrorKind::Ambiguous, cause).see([OptionName::Legend]))
        };
        if left > 0 && !(left >= WIDE_MARGIN && frame::is_solid(inner, 0)) {
            let readings =
                "the spaces before every row could be an open first column, or indentation";
            return doubt(first.from(self.indent - left), readings);
        }
        let is_walled = frame::is_solid(inner, inner.cols() - 1);
        let most_floor = if is_walled { SCREEN_MARGIN } else { WIDE_MARGIN };
        if right < most_floor && filled(lines).all(|line| padding(line) == right) {
            Ok(widened(0, right))
        } else if right == 0 || is_walled {
            Ok(self)
        } else {
            let readings = "the spaces after the rows could be an open last column, or padding";
            doubt(first.trim().end(), readings)
        }
    }

    fn characters<'a>(self, line: Span<'a>) -> impl Iterator<Item = (char, Span<'a>)> {
        line.characters().skip(self.indent).take(self.width)
    }

    /// How far the line reaches past the indentation, with its trailing spaces.
    fn filled_by(self, line: Span) -> usize {
        line.text.chars().count().saturating_sub(self.indent)
    }

    /// The lines without the blank ones round the maze. A blank line at the top or the bottom is a
    /// row only if it is just as long as a row.
    fn rows<'a, 'b>(self, lines: &'b [Span<'a>]) -> &'b [Span<'a>] {
        let is_row = |line: &Span| {
            let length = self.filled_by(*line);
            // A copied screen pads every line alike, but by much more than this.
            let is_padded_alike = || {
                length <= self.width + 2 && filled(lines).all(|row| self.filled_by(row) == length)
            };
            let is_spaces = || self.characters(*line).all(|(character, _)| character == ' ');
            !line.is_blank() || (length == self.width || is_padded_alike()) && is_spaces()
        };
        let first = lines.iter().position(is_row).unwrap_or(0);
        let last = lines.iter().rposition(is_row).unwrap_or(0);
        &lines[first..=last]
    }

    /// Whether a blank line between rows is a row of floor, and not an empty line.
    fn is_blank_row(self, line: Span, is_named: bool) -> Result<bool> {
        let spaces = self.characters(line).filter(|&(character, _)| character == ' ').count();
        let is_most_of_a_row = 2 * spaces > self.width;
        if is_most_of_a_row && spaces < self.width && !is_named {
            let cause = "this short line of spaces could be a row of floor or an empty line; \
                         name the dialect to keep it, or remove it";
            return Err(line.error(ErrorKind::Ambiguous, cause).see([OptionName::Dialect]));
        }
        Ok(is_most_of_a_row)
    }
}

impl Spacing {
    fn detect(options: &Options, lines: &[Span], census: &Census) -> Result<Self> {
        let columns = Columns::of(lines);
        if may_be_doubled(options, lines, census) {
            return match options.cell_size {
                Some(1) => Ok(Self::Tight),
                Some(2) => Ok(Self::Doubled),
                _ => {
                    let cause = format!(
                        "this could be {} columns, or {} that are two characters wide; \
                         give a cell size of 1 or 2",
                        columns.width,
                        Self::Doubled.cells_in(columns.width)
                    );
                    Err(trimmed(lines)[0]
                        .trim()
                        .error(ErrorKind::Ambiguous, cause)
                        .see([OptionName::CellSize]))
                }
            };
        }
        let alternates =
            |line| columns.characters(line).skip(1).step_by(2).all(|(between, _)| between == ' ');
        if options.spaced.is_none() && columns.width > 1 && filled(lines).all(alternates) {
            let cause = format!(
                "this could be {} columns with spaces for floor, or {} with spaces between \
                 cells; say whether it is spaced",
                columns.width,
                Self::Spaced.cells_in(columns.width)
            );
            return Err(trimmed(lines)[0]
                .trim()
                .error(ErrorKind::Ambiguous, cause)
                .see([OptionName::Spaced]));
        }
        Ok(if options.spaced == Some(true) { Self::Spaced } else { Self::Tight })
    }

    fn cells_in(self, characters: usize) -> usize {
        if self == Self::Tight { characters } else { characters.div_ceil(2) }
    }

    fn next_cell<'a>(
        self,
        characters: &mut impl Iterator<Item = (char, Span<'a>)>,
    ) -> Result<Option<(char, Span<'a>)>> {
        let cell = characters.next();
        if self == Self::Tight {
            return Ok(cell);
        }
        match characters.next() {
            None | Some((' ', _)) => Ok(cell),
            // A letter may stand in either half of a doubled cell.
            Some(second) if self == Self::Doubled => match cell {
                None | Some((' ', _)) => Ok(Some(second)),
                first => Ok(first),
            },
            Some((other, source)) => {
                let cause = format!("expected a space between cells, but found {other:?}");
                Err(source.error(ErrorKind::Malformed, cause))
            }
        }
    }
}

/// Whether every cell could be a pair of characters: `██` or `##`, or a letter beside a space.
pub(super) fn may_be_doubled(options: &Options, lines: &[Span], census: &Census) -> bool {
    // Two columns of pairs show nothing: so is many a narrow maze drawn singly.
    const LEAST_WIDTH: usize = 6;
    // With dots for floor, `#`s in pairs are what we write ourselves.
    let has_blank_floor = census.has_any("#x") && census.has(' ') && !census.has_any(".0");
    let is_told =
        options.cell_size.is_none() && (options.dialect.is_some() || options.spaced.is_some());
    if !census.has_blocks() && (!has_blank_floor || is_told) {
        return false;
    }
    let columns = Columns::of(lines);
    let is_in_pairs = |line| {
        let all = || columns.characters(line).map(|(character, _)| character);
        let seconds = all().skip(1).step_by(2).chain([' ']);
        all().step_by(2).zip(seconds).all(|pair| match pair {
            (' ', other) | (other, ' ') => other.is_ascii() && !"#*Xx".contains(other),
            (first, second) => first == second,
        })
    };
    columns.width >= LEAST_WIDTH && filled(lines).all(is_in_pairs)
}

/// Editors strip the spaces that lead to an exit on the right. A short row is taken for that only
/// where it leaves the maze with two ends, counting marks and openings.
fn lost_only_an_exit(grid: &Grid) -> bool {
    let is_marked = |&pos: &_| grid.start() == Some(pos) || grid.is_goal(pos);
    let marks = usize::from(grid.start().is_some()) + grid.goals().len();
    let gaps = openings::of_cells(grid).map(|opening| opening.cell).filter(|cell| !is_marked(cell));
    marks + gaps.count() == 2
}
