//! A title above a maze.

use std::collections::BTreeSet;

use super::alphabet::is_known;
use super::{hex_masks, moving_ai, wall_lists};
use crate::error::{Error, ErrorKind};
use crate::formats::read::options::Options;
use crate::formats::read::source::{Span, filled, number};
use crate::option_name::OptionName;

/// More lines of prose than this are a document, not a title.
const MOST_TITLE_LINES: usize = 16;

/// The lines of words at the top, and the rest.
pub(super) fn split_title<'a, 'b>(
    options: &Options,
    lines: &'b [Span<'a>],
) -> Option<(&'b [Span<'a>], &'b [Span<'a>])> {
    let begins_maze = |line: Span| {
        moving_ai::is_first_line(line)
            || hex_masks::is_row(line)
            || wall_lists::named_sides(line).is_some()
    };
    let is_title = |line: &Span| has_words(options, *line) && !begins_maze(*line);
    let first = lines.iter().position(|line| !line.is_blank())?;
    let lines = &lines[first..];
    if !is_title(&lines[0]) {
        return None;
    }
    let is_heading = |line: &&Span| line.is_blank() || is_title(line) || underlines(**line, lines);
    let top = &lines[..lines.iter().take_while(is_heading).count()];
    // Blank lines below the title are left to the maze, where they may be floor.
    let length = top.iter().rposition(|line| !line.is_blank())? + 1;
    let (title, rest) = lines.split_at(length);
    (length <= MOST_TITLE_LINES && filled(rest).next().is_some()).then_some((title, rest))
}

pub(in crate::formats::read) fn is_underline(line: Span) -> bool {
    let text = line.text.trim();
    text.len() > 1 && text.chars().all(|mark| "=-".contains(mark))
}

/// Whether this one of the `lines` is an underline, and no row of a maze with dashes for floor.
pub(super) fn underlines(line: Span, lines: &[Span]) -> bool {
    let could_be_floor = || {
        let below = &lines[lines.partition_point(|other| other.line <= line.line)..];
        let sample = filled(below).take(MOST_TITLE_LINES);
        let width = |line: Span| line.text.trim().chars().count();
        !line.text.contains('=')
            && sample.clone().all(|row| width(row) == width(line) && !row.text.contains(['+', '|']))
            && sample.into_iter().any(|row| row.text.contains('-'))
    };
    is_underline(line) && !could_be_floor()
}

pub(in crate::formats::read) fn has_words(options: &Options, line: Span) -> bool {
    strange_word(options, line).is_some()
}

/// The first word of two letters or more that is not made of glyphs, from its first strange letter.
fn strange_word<'a>(options: &Options, line: Span<'a>) -> Option<Span<'a>> {
    // Brackets hold the maze itself, whatever it is called.
    if line.text.contains(['[', '{']) && line.text.contains(['=', ',']) {
        return None;
    }
    let is_value = |word: &str| number(word).is_some() || word.parse::<f64>().is_ok();
    let mut words = line.text.split(|character: char| !character.is_alphabetic());
    words.find_map(|word| {
        let is_word = word.chars().nth(1).is_some() && !is_value(word);
        if !is_word {
            return None;
        }
        let strange = word.find(|letter| !is_known(options, letter))?;
        Some(line.part(&word[strange..]))
    })
}

/// Whether the line is more like the `rows` below it than like prose.
pub(super) fn resembles(line: Span, rows: &[Span]) -> bool {
    // A sample is enough, however large the maze is.
    let sample = filled(rows).take(16).flat_map(|row| row.text.chars().take(256));
    let in_rows = BTreeSet::from_iter(sample);
    let visible = line.text.chars().filter(|character| !character.is_whitespace());
    let shared = visible.clone().filter(|character| in_rows.contains(character));
    let is_mostly_shared = 2 * shared.clone().count() > visible.count();
    let shares_a_glyph = shared.into_iter().any(|character| !character.is_alphanumeric());
    let is_one_word = line.words().nth(1).is_none();
    let width = |line: Span| line.text.trim().chars().count();
    let is_as_wide = filled(rows).next().map(width) == Some(width(line));
    // Any one of these three is common in a title.
    let signs = [shares_a_glyph, is_one_word, is_as_wide].into_iter().filter(|&sign| sign);
    is_mostly_shared || signs.count() >= 2
}

/// For a line that could be a title, or a row with a mistake.
pub(super) fn title_or_row(options: &Options, line: Span) -> Error {
    let culprit = strange_word(options, line).unwrap_or(line.trim());
    let glyph = culprit.text.chars().next().unwrap_or_default();
    let cause = format!(
        "unknown glyph {glyph:?} in {}, which could be a row or a title; \
         give a legend, or say that there is a header",
        line.trim().quoted()
    );
    culprit.error(ErrorKind::UnknownGlyph, cause).see([OptionName::Legend, OptionName::Header])
}

/// For a line with a word above each column of a table.
pub(super) fn labels_or_tiles(line: Span) -> Error {
    let cause = format!(
        "{} could name the columns, or be a row of tiles, as Tiled exports those that have names; \
         put the tiles' ids in their place, or say that there is a header",
        line.trim().quoted()
    );
    line.trim().error(ErrorKind::Ambiguous, cause).see([OptionName::Header])
}
