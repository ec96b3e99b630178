//! A hexadecimal digit of walls for each cell. Below may stand the entry and the exit, each as
//! `x,y`, and a path between them in `NESW`.

use super::cell_walls::{self, SIDES, side_named};
use crate::error::{ErrorKind, Result};
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{Span, filled};
use crate::grid::{Grid, Pos};
use crate::memory::TryGrow;

/// Digits of one case, packed or each on its own. A word such as "Face" is no row.
pub(super) fn is_row(line: Span) -> bool {
    let text = line.text.trim();
    let has = |test: fn(&u8) -> bool| text.as_bytes().iter().any(test);
    text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b' ')
        && !(has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase))
        && (!text.contains(' ') || line.words().all(|word| word.text.len() == 1))
}

fn digits(row: Span<'_>) -> impl Iterator<Item = (u8, Span<'_>)> {
    row.characters().filter_map(|(digit, source)| Some((digit.to_digit(16)? as u8, source)))
}

/// The digits that are also our own glyphs, or a matrix's, count only if the dialect `is_named`.
pub(super) fn is_maze(lines: &[Span], is_named: bool) -> bool {
    let rows = filled(lines).take_while(|&line| is_row(line));
    // The top row has its north walls, so this spares a large matrix the tests below.
    let is_mask = |byte: &u8| byte.is_ascii_hexdigit() && *byte > b'1';
    let starts_with_masks =
        |first: Span| first.text.trim_start().as_bytes().iter().take(8).any(is_mask);
    let has =
        |wanted: &str| rows.clone().any(|row| row.text.contains(|digit| wanted.contains(digit)));
    let mut widths = rows.clone().map(|row| digits(row).count());
    filled(lines).next().is_some_and(starts_with_masks)
        && widths.next().is_some_and(|first| widths.next().is_none_or(|second| second == first))
        && (is_named || has("ABCDabcd") && has("23456789"))
}

pub(super) fn read(lines: &[Span]) -> Result<Parsed> {
    let rows = filled(lines).take_while(|&line| is_row(line));
    let mut masks = Vec::new();
    let mut cols = 0;
    for (index, row) in rows.clone().enumerate() {
        digits(row).try_for_each(|(mask, _)| masks.try_push(mask))?;
        let length = masks.len() - index * cols;
        if index > 0 && length != cols {
            let cause = format!("this row has {length} cells, but the first has {cols}");
            return Err(row.end().error(ErrorKind::Ragged, cause));
        }
        cols = length;
    }
    // A row with a slip in it ends the rows, and is the fault to show before the missing frame.
    let mut below = filled(lines).skip(masks.len() / cols).map(Span::trim);
    let ends = match (below.next(), below.next()) {
        (None, _) => None,
        (Some(entry), exit) => {
            Some((entry, [position(entry)?, position(exit.unwrap_or(entry.end()))?]))
        }
    };
    let source = |pos: Pos| {
        let cell = rows.clone().nth(pos.row).and_then(|row| digits(row).nth(pos.col));
        cell.expect("each mask has a digit").1
    };
    let mut maze = cell_walls::read(cols, &masks, source)?;
    if let Some((entry, ends)) = ends {
        let [start, goal] = ends_on_path(maze.grid(), ends, below)?;
        for (role, pos) in [("start", start), ("goal", goal)] {
            maze.grid.standable(role, pos).map_err(|error| entry.blame(error))?;
        }
        maze.grid.set_start(start)?;
        maze.grid.set_goal(goal, true)?;
    }
    Ok(maze)
}

fn position(line: Span) -> Result<Pos> {
    let pair = line.text.trim_matches(['(', ')']).split_once(',');
    let pos =
        pair.and_then(|(x, y)| Some(Pos::new(y.trim().parse().ok()?, x.trim().parse().ok()?)));
    pos.ok_or_else(|| {
        let expected = "expected a row of hexadecimal digits, or an entry and an exit as x,y";
        line.error(ErrorKind::Malformed, format!("{expected}, but found {}", line.quoted()))
    })
}

/// The `ends`, as the path below them confirms: some programs write the row first.
fn ends_on_path<'a>(
    grid: &Grid,
    ends: [Pos; 2],
    path: impl Iterator<Item = Span<'a>> + Clone,
) -> Result<[Pos; 2]> {
    let Some(first) = path.clone().next() else { return Ok(ends) };
    let step = |pos: Pos, letter: char| {
        let (_, side) = SIDES[side_named(letter)?];
        grid.neighbor(pos, side).filter(|_| !grid.has_thin_wall(pos, side))
    };
    let joins = |&[start, goal]: &[Pos; 2]| {
        let mut letters = path.clone().flat_map(Span::words).flat_map(|word| word.text.chars());
        grid.is_open(start) && letters.try_fold(start, step) == Some(goal)
    };
    [ends, ends.map(|end| Pos::new(end.col, end.row))].into_iter().find(joins).ok_or_else(|| {
        let cause = format!(
            "{} is no path in NESW from the entry to the exit; mend it or remove it",
            first.quoted()
        );
        first.error(ErrorKind::Malformed, cause)
    })
}
