//! Moving AI's `.map` and `.scen` files.

use super::alphabet::Alphabet;
use super::glyph_rows;
use crate::error::{ErrorKind, Result};
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{self, Span, filled};
use crate::grid::{Grid, Pos, check_size};
use crate::memory::TryGrow;

pub(super) fn starts_with_word(line: Span, word: &str) -> bool {
    line.words().next().is_some_and(|first| first.text.eq_ignore_ascii_case(word))
}

/// `type`, and one more word.
pub(super) fn is_first_line(line: Span) -> bool {
    starts_with_word(line, "type") && line.words().count() == 2
}

pub(super) fn read_map(options: &Options, lines: &[Span]) -> Result<Parsed> {
    let (mut lines, mut last) = (filled(lines), lines[0]);
    let (mut rows, mut cols) = (None, None);
    while let Some(line) = lines.next() {
        last = line.trim();
        let words: Vec<_> = line.words().take(3).collect();
        match (words[0].text.to_ascii_lowercase().as_str(), &words[1..], rows.zip(cols)) {
            ("type", [kind], _) if kind.text.eq_ignore_ascii_case("octile") => {}
            ("type", [kind], _) => {
                let cause = format!(
                    "this Moving AI map has the type {}, but only `octile` maps are read",
                    kind.quoted()
                );
                return Err(kind.error(ErrorKind::Malformed, cause));
            }
            ("height", [value], _) if rows.is_none() => {
                rows = Some(value.whole_number("the height")?)
            }
            ("width", [value], _) if cols.is_none() => {
                cols = Some(value.whole_number("the width")?)
            }
            ("map", [], Some(size)) => {
                let grid = read_sized(
                    &Alphabet::named(options, Dialect::MovingAi),
                    last,
                    size,
                    &mut lines,
                )?;
                return match lines.next() {
                    Some(extra) => Err(extra.error(
                        ErrorKind::Malformed,
                        format!("the header gives {} rows, but more follow", size.0),
                    )),
                    None => Ok(Parsed::new(grid, Dialect::MovingAi)),
                };
            }
            _ => break,
        }
    }
    Err(last.error(
        ErrorKind::Malformed,
        "a Moving AI map begins with the lines `type`, `height`, `width` and `map`",
    ))
}

/// Takes as many rows as `header` announced, and holds them to its size.
pub(super) fn read_sized<'a>(
    alphabet: &Alphabet,
    header: Span,
    (rows, cols): (usize, usize),
    lines: &mut (impl Iterator<Item = Span<'a>> + Clone),
) -> Result<Grid> {
    check_size(rows, cols).map_err(|error| header.blame(error))?;
    let body = lines.clone().take(rows);
    if let Some(row) = body.clone().map(Span::trim).find(|row| row.text.chars().count() != cols) {
        let cause =
            format!("this row has {} cells, but the header gives {cols}", row.text.chars().count());
        return Err(row.end().error(ErrorKind::Ragged, cause));
    }
    let found = lines.take(rows).count();
    if found < rows {
        let cause = format!(
            "the header gives {rows} rows, but only {found} follow; the file may be cut short"
        );
        return Err(header.error(ErrorKind::Malformed, cause));
    }
    glyph_rows::read(alphabet, body)
}

/// One line of a Moving AI `.scen` file, with its x and y turned into positions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The group of scenarios of about this length.
    pub bucket: usize,
    /// The map's file name.
    pub map: String,
    /// The map's height.
    pub rows: usize,
    /// The map's width.
    pub cols: usize,
    /// The start.
    pub start: Pos,
    /// The goal.
    pub goal: Pos,
    /// The published length, eight ways without cutting corners, rounded to as few as two decimals.
    pub length: f64,
}

/// Reads a Moving AI `.scen` file.
///
/// ```
/// use mazeroll::{Pos, formats::read_scenarios};
///
/// let scenarios = read_scenarios("version 1\n0 arena.map 49 49 1 11 1 12 1.0")?;
/// assert_eq!((scenarios[0].start, scenarios[0].length), (Pos::new(11, 1), 1.0));
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// With the line and column, for another version, a missing or bad field, or an end outside the
/// map.
pub fn read_scenarios(input: impl AsRef<[u8]>) -> Result<Vec<Scenario>> {
    let text = source::decode(input.as_ref())?;
    let lines = source::content(source::split_lines(&text))?;
    let lines = source::trimmed(&lines);
    let version: Vec<_> = lines[0].words().take(3).map(|word| word.text).collect();
    if !starts_with_word(lines[0], "version") || !matches!(version[1..], ["1" | "1.0"]) {
        let cause = format!("a scenario file begins with `version 1`, not {}", lines[0].quoted());
        return Err(lines[0].error(ErrorKind::Malformed, cause));
    }
    let mut scenarios = Vec::new();
    filled(&lines[1..]).try_for_each(|line| scenarios.try_push(scenario(line)?))?;
    Ok(scenarios)
}

fn scenario(line: Span) -> Result<Scenario> {
    // The map's name may hold spaces, so the numbers are counted from the end.
    let mut words = line.words();
    let (bucket, numbers) = (words.next(), Vec::from_iter(words.by_ref().rev().take(7)));
    let map = Vec::from_iter(words.map(|word| word.text)).join(" ");
    let (Some(bucket), &[length, goal_y, goal_x, start_y, start_x, rows, cols], false) =
        (bucket, &numbers[..], map.is_empty())
    else {
        let cause =
            "expected nine fields: bucket, map, width, height, start x and y, goal x and y, length";
        return Err(line.end().error(ErrorKind::Malformed, cause));
    };
    let (rows, cols) = (rows.whole_number("the height")?, cols.whole_number("the width")?);
    check_size(rows, cols).map_err(|error| line.blame(error))?;
    let position =
        |x: Span, y: Span| match Pos::from_xy(x.whole_number("an x")?, y.whole_number("a y")?) {
            pos if pos.row < rows && pos.col < cols => Ok(pos),
            pos => Err(x.error(
                ErrorKind::OutOfBounds,
                format!("x {} and y {} lie outside the map", pos.col, pos.row),
            )),
        };
    let bad_length = || {
        length.error(
            ErrorKind::Malformed,
            format!("expected a length, but found {}", length.quoted()),
        )
    };
    Ok(Scenario {
        bucket: bucket.whole_number("the bucket")?,
        start: position(start_x, start_y)?,
        goal: position(goal_x, goal_y)?,
        length: length
            .text
            .parse()
            .ok()
            .filter(|length| (0.0..f64::INFINITY).contains(length))
            .ok_or_else(bad_length)?,
        map,
        rows,
        cols,
    })
}
