//! The two steps of reading text: tell how its cells are laid out, and then build the grid.

use std::borrow::Cow;

use super::alphabet::{Alphabet, Census};
use super::dialect::Dialect;
use super::options::Options;
use super::parsed::Parsed;
use super::source::{self, Span, filled, number};
use super::table::{self, Separator};
use super::{brackets, glyph_rows, judge, moving_ai, spaces, thin_walls};
use crate::error::{ErrorKind, Result};
use crate::formats::glyph::Glyph;

/// The lines that hold the maze, and how its cells stand in them.
pub(super) struct Layout<'a> {
    lines: Cow<'a, [Span<'a>]>,
    shape: Shape,
}

enum Shape {
    MovingAi,
    /// The Count Luck judge's input.
    Judge,
    /// Lists of cells, as in JSON.
    Brackets,
    /// A drawing of thin walls with a post at each corner.
    Posts,
    Table(Separator),
    /// A character for each cell, and a space is floor.
    BlankFloor(Census),
    /// A character for each cell, and no spaces.
    Packed(Census),
}

impl<'a> Layout<'a> {
    pub fn detect(options: &Options, lines: &'a [Span<'a>]) -> Result<Self> {
        let first = lines[0].trim();
        let may_have_header = !options.reads_weights;
        let is_map = options.is(Dialect::MovingAi, || moving_ai::starts_with_word(first, "type"));
        let shape = if may_have_header && is_map {
            Shape::MovingAi
        } else if may_have_header && options.allows(Dialect::Forest) && judge::is_judge_input(lines)
        {
            Shape::Judge
        } else if !options.legend_has_any("[{(") && brackets::is_bracketed(lines) {
            return Self::of_list(options, lines);
        } else if let Some(mark) = declared_separator(first) {
            return Ok(Self {
                lines: lines[1..].into(),
                shape: Shape::Table(Separator::Mark(mark)),
            });
        } else {
            shape_of_rows(options, lines)?
        };
        Ok(Self { lines: lines.into(), shape })
    }

    fn of_list(options: &Options, lines: &'a [Span<'a>]) -> Result<Self> {
        Ok(match brackets::rows_of_text(lines)? {
            Some(rows) => Self { shape: shape_of_rows(options, &rows)?, lines: rows.into() },
            None => Self { lines: lines.into(), shape: Shape::Brackets },
        })
    }

    pub fn build(&self, options: &Options) -> Result<Parsed> {
        let lines = &*self.lines;
        match &self.shape {
            Shape::MovingAi => moving_ai::read_map(options, lines),
            Shape::Judge => judge::read_only_case(options, lines),
            Shape::Brackets => brackets::read(options, lines),
            Shape::Posts => thin_walls::read(options, lines),
            Shape::Table(separator) => table::read(options, lines, *separator),
            Shape::BlankFloor(census) => spaces::read(options, lines, census),
            Shape::Packed(census) => {
                let alphabet = Alphabet::detect(options, census);
                Ok(Parsed::new(glyph_rows::read(&alphabet, filled(lines))?, alphabet.dialect))
            }
        }
    }
}

/// Excel's `sep=;`.
fn declared_separator(first: Span) -> Option<char> {
    first.text.strip_prefix("sep=")?.parse().ok()
}

/// The shape of lines that are all part of the maze.
fn shape_of_rows(options: &Options, lines: &[Span]) -> Result<Shape> {
    let first = filled(lines).next().ok_or_else(source::empty)?.trim();
    if options.reads_weights {
        return Ok(Shape::Table(separator_of_weights(lines)));
    }
    let starts_with_legend = first.text.starts_with(|corner| options.legend.contains_key(&corner));
    if options.is(Dialect::ThinWalls, || !starts_with_legend && thin_walls::is_drawing(first)) {
        return Ok(Shape::Posts);
    }
    refuse_title(options, first)?;

    let census = Census::of(options, filled(lines));
    Ok(if let Some(mark) = separating_mark(first, &census) {
        Shape::Table(Separator::Mark(mark))
    } else if census.has_any("\"") {
        Shape::Table(Separator::Spaces)
    } else if let Some(ids) = &options.tile_ids {
        let is_packed = match options.spaced {
            _ if census.has_any("'") || filled(lines).any(|row| row.words().count() > 1) => false,
            Some(spaced) => !spaced,
            None => ids.are_packed(lines)?,
        };
        Shape::Table(if is_packed { Separator::Nothing } else { Separator::Spaces })
    } else if census.has_any(" ") || options.legend_has_any(" ") || has_blank_edges(lines, &census)
    {
        shape_with_spaces(options, first, census)
    } else if is_one_column(options, lines, &census)? {
        Shape::Table(Separator::Spaces)
    } else {
        Shape::Packed(census)
    })
}

fn separator_of_weights(lines: &[Span]) -> Separator {
    let rows = filled(lines).map(Span::trim);
    let stands_between = |mark: char| rows.clone().any(|row| row.text.contains(mark));
    // Where semicolons part the cells, a comma is a decimal point.
    match [';', ',', '\t'].into_iter().find(|&mark| stands_between(mark)) {
        Some(mark) => Separator::Mark(mark),
        None if rows.clone().any(|row| row.text.contains(char::is_whitespace)) => Separator::Spaces,
        None => Separator::Nothing,
    }
}

fn separating_mark(first: Span, census: &Census) -> Option<char> {
    // Below a packed row, a stray separator is a slip to be shown where it stands.
    let is_packed = first.text.chars().count() > 1
        && !first.text.contains([',', ';', '\t', ' ', '"', '\''])
        && number(first.text).is_none();
    [',', ';', '\t'].into_iter().find(|&mark| census.has(mark) && !is_packed)
}

/// Spaces may be floor, stand between cells, or be slips.
fn shape_with_spaces(options: &Options, first: Span, census: Census) -> Shape {
    let has_walls = census.has_any("#x") || options.legend_gives(Glyph::Wall);
    let has_floor = census.has_any(".0") || options.legend_gives(Glyph::Open);
    // The first row decides, so that a stray space further down is an error where it stands.
    let is_cell = |word: Span| word.text.chars().count() == 1 || number(word.text).is_some();
    let stands_apart = first.words().count() > 1 && first.words().all(is_cell);
    if options.spaced == Some(false) || options.legend_has_any(" ") || has_walls && !has_floor {
        Shape::BlankFloor(census)
    } else if options.spaced == Some(true) || stands_apart {
        Shape::Table(Separator::Spaces)
    } else if options.dialect == Some(Dialect::Ascii) {
        Shape::BlankFloor(census)
    } else {
        Shape::Packed(census)
    }
}

/// Whether the only floor is spaces at the ends of rows, as in `#S#` above `## `.
fn has_blank_edges(lines: &[Span], census: &Census) -> bool {
    let width = |line: Span| line.text.trim().chars().count();
    let is_uneven = || filled(lines).any(|line| width(line) != width(lines[0]));
    census.has_any("#")
        && !census.has_any(".")
        && is_uneven()
        && filled(lines).any(|line| line.text.contains(' '))
}

/// Whether each line is one cell, spelled like `1.0` or `true`.
fn is_one_column(options: &Options, lines: &[Span], census: &Census) -> Result<bool> {
    let is_one_cell = |line: Span| {
        let text = line.text.trim();
        let is_decimal = text.starts_with(['0', '1']) && text.contains(".0");
        (is_decimal || text.starts_with(char::is_alphabetic)) && number(text).is_some()
    };
    let is_column = options.allows(Dialect::Matrix) && filled(lines).all(is_one_cell);
    if is_column && options.dialect.is_none() && !census.has_any("1e") {
        let cause = "this could be a column of zeros, or a Westminster puzzle of rocks and ice; \
                     name the dialect";
        return Err(lines[0].trim().error(ErrorKind::Ambiguous, cause));
    }
    Ok(is_column)
}

/// A first line with a word in it is named as a title, before it can confuse the choice of
/// dialect. It is never skipped: it might be a row with a mistake.
fn refuse_title(options: &Options, first: Span) -> Result<()> {
    let is_foreign = |letter: char| {
        letter.is_alphabetic()
            && !"sgefxmovSGEFXMOV".contains(letter)
            && !options.legend.contains_key(&letter)
    };
    let mut words = first.text.split(|character: char| !character.is_alphabetic());
    let word = words.find(|word| {
        word.contains(is_foreign) && word.chars().count() > 1 && number(word).is_none()
    });
    let Some(word) = word.filter(|word| !["nan", "inf"].contains(&word.to_lowercase().as_str()))
    else {
        return Ok(());
    };
    let culprit = first.part(&word[word.find(is_foreign).unwrap_or(0)..]);
    let cause = if moving_ai::starts_with_word(first, "version") {
        "this is a Moving AI scenario file; the maze is in its `.map` file".to_owned()
    } else {
        let glyph = culprit.text.chars().next().unwrap_or_default();
        format!(
            "unknown glyph {glyph:?} in {}: remove this line if it is a title, or give a legend",
            first.quoted()
        )
    };
    Err(culprit.error(ErrorKind::UnknownGlyph, cause))
}
