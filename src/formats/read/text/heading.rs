//! What may stand above a maze: a title, and a line with its size.

use std::collections::BTreeSet;

use super::alphabet::is_known;
use super::moving_ai;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::options::Options;
use crate::formats::read::source::{Span, filled, number};
use crate::grid::Grid;

/// More lines of prose than this are a document, not a title.
const MOST_TITLE_LINES: usize = 16;

/// The lines of words at the top, and the rest.
pub(super) fn split_title<'a, 'b>(
    options: &Options,
    lines: &'b [Span<'a>],
) -> Option<(&'b [Span<'a>], &'b [Span<'a>])> {
    let is_title = |line: &Span| has_words(options, *line) && !moving_ai::is_first_line(*line);
    let first =
        lines.iter().position(|line| !line.is_blank()).filter(|&at| is_title(&lines[at]))?;
    let top = lines[first..]
        .iter()
        .take_while(|line| line.is_blank() || is_title(line) || is_underline(**line));
    // Blank lines below the title are left to the maze, where they may be floor.
    let length = lines[first..first + top.count()].iter().rposition(|line| !line.is_blank())? + 1;
    let (title, rest) = lines[first..].split_at(length);
    (length <= MOST_TITLE_LINES && filled(rest).next().is_some()).then_some((title, rest))
}

pub(super) fn is_underline(line: Span) -> bool {
    let text = line.text.trim();
    text.len() > 1 && text.chars().all(|mark| "=-".contains(mark))
}

pub(super) fn has_words(options: &Options, line: Span) -> bool {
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
        let strange = word.find(|letter| !is_known(options, letter)).filter(|_| is_word)?;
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
    culprit.error(ErrorKind::UnknownGlyph, cause)
}

/// The numbers above a contest's maze: perhaps a count of cases, and then its size.
pub(super) struct SizeLine<'a> {
    pub line: Span<'a>,
    cases: Option<(usize, Span<'a>)>,
    sides: [usize; 2],
    /// Whether the numbers could as well be a row, in which case it is the likelier reading.
    pub is_doubtful: bool,
}

impl<'a> SizeLine<'a> {
    /// The size, and the lines below it.
    pub fn split<'b>(lines: &'b [Span<'a>]) -> Option<(Self, &'b [Span<'a>])> {
        let mut top = lines.iter().enumerate().filter(|(_, line)| !line.is_blank());
        let (at, &first) = top.next()?;
        let (second_at, &second) = top.next()?;
        let third = top.next().map(|(_, &line)| line);
        let is_shorter_than =
            |line: Span, next: Span| line.trim().text.len() < next.trim().text.len();

        let (cases, line, sides, at) = match (&sides(first)?[..], sides(second).as_deref(), third) {
            // `4 6`
            (&[rows, cols], _, _) => (None, first, [rows, cols], at),
            // `1` above `4 6`
            (&[cases], Some(&[rows, cols]), Some(_)) => {
                (Some((cases, first)), second, [rows, cols], second_at)
            }
            // `4` above `6`, or `1` above the side of a square
            (&[number], Some(&[side]), Some(third)) if is_shorter_than(second, third) => {
                let is_count = number == 1 && filled(lines).count() > 3;
                (None, second, [if is_count { side } else { number }, side], second_at)
            }
            // The side of a square. A row of packed digits would be as long as the next.
            (&[side], _, _) if is_shorter_than(first, second) => (None, first, [side, side], at),
            _ => return None,
        };
        let body = &lines[at + 1..];
        let has_two = |line: Span| parts(line).count() == 2;
        let is_doubtful = cases.is_none() && (!has_two(line) || filled(body).take(1).all(has_two));
        Some((Self { line: line.trim(), cases, sides, is_doubtful }, body))
    }

    pub fn check_one_case(&self) -> Result<()> {
        match self.cases {
            None | Some((1, _)) => Ok(()),
            Some((cases, line)) => {
                let cause =
                    format!("this line gives {cases} cases, but only one maze is read at a time");
                Err(line.trim().error(ErrorKind::Ambiguous, cause))
            }
        }
    }

    /// Contests give the width first about as often as the height.
    pub fn check_agrees(&self, grid: &Grid) -> Result<()> {
        let [first, second] = self.sides;
        let (rows, cols) = (grid.rows(), grid.cols());
        if [rows, cols] == [first, second] || [rows, cols] == [second, first] {
            return Ok(());
        }
        let cause = format!(
            "this line gives a size of {first} by {second}, but the maze below it has {rows} rows \
             and {cols} columns"
        );
        Err(self.line.error(ErrorKind::Malformed, cause))
    }
}

fn parts(line: Span<'_>) -> impl Iterator<Item = &str> {
    let parts =
        line.text.split(|between: char| between.is_whitespace() || ",;x×".contains(between));
    parts.filter(|part| !part.is_empty())
}

/// The line's numbers, if it holds nothing else and each could be a side.
fn sides(line: Span) -> Option<Vec<usize>> {
    let side = |part: &str| part.parse().ok().filter(|_| !part.starts_with(['0', '+']));
    parts(line).take(3).map(side).collect()
}
