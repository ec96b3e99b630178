//! Moving AI's `.scen` files.

use super::moving_ai::starts_with_word;
use crate::error::{ErrorKind, Result};
use crate::formats::read::encoding::decode;
use crate::formats::read::source::{self, Span, filled};
use crate::grid::{Pos, check_size};
use crate::memory::TryGrow;

/// One line of a Moving AI `.scen` file, with its x and y turned into positions. [`read_scenarios`]
/// returns them.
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

/// Reads a Moving AI `.scen` file. Use it to run that benchmark's starts and goals, on a `.map`
/// that a [`Reader`](crate::formats::Reader) has read.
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
    let text = decode(input.as_ref())?;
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
    let bucket = words.next();
    let numbers = Vec::from_iter(words.by_ref().rev().take(7));
    let map = Vec::from_iter(words.map(|word| word.text)).join(" ");
    let (Some(bucket), &[length, goal_y, goal_x, start_y, start_x, rows, cols], false) =
        (bucket, &numbers[..], map.is_empty())
    else {
        let cause =
            "expected nine fields: bucket, map, width, height, start x and y, goal x and y, length";
        return Err(line.end().error(ErrorKind::Malformed, cause));
    };
    let rows = rows.whole_number("the height")?;
    let cols = cols.whole_number("the width")?;
    check_size(rows, cols).map_err(|error| line.blame(error))?;
    let position = |x: Span, y: Span| {
        let pos = Pos::from_xy(x.whole_number("an x")?, y.whole_number("a y")?);
        if pos.row >= rows || pos.col >= cols {
            let cause = format!("x {} and y {} lie outside the map", pos.col, pos.row);
            return Err(x.error(ErrorKind::OutOfBounds, cause));
        }
        Ok(pos)
    };
    Ok(Scenario {
        bucket: bucket.whole_number("the bucket")?,
        start: position(start_x, start_y)?,
        goal: position(goal_x, goal_y)?,
        length: read_length(length)?,
        map,
        rows,
        cols,
    })
}

fn read_length(field: Span) -> Result<f64> {
    match field.text.parse() {
        Ok(length) if (0.0..f64::INFINITY).contains(&length) => Ok(length),
        _ => {
            let cause = format!("expected a length, but found {}", field.quoted());
            Err(field.error(ErrorKind::Malformed, cause))
        }
    }
}
