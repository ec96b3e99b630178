//! Hexagons as people type them, with every other line indented.
//!
//! ```text
//! S . #      S.#          S   #          S.#.
//!  . . G     ..G            .   .        .#.G
//!                         .   .
//!                           #   G
//! ```
//!
//! Where rows are shifted, each line is a row. Where columns are, two lines make one.

use super::source::{self, Span};
use crate::error::{ErrorKind, Result};
use crate::grid::{HexLayout, Pos};
use crate::memory;
use crate::option_name::OptionName;

/// The same cells in packed rows, or `None` if the input is not staggered text.
pub(crate) fn unstagger(bytes: &[u8], layout: HexLayout) -> Result<Option<String>> {
    let text = super::decode_exactly(bytes).unwrap_or_default();
    let is_drawn = |line: &Span| !line.is_blank() && !source::is_fence(line.text);
    let lines = memory::collect(source::split_lines(&text).filter(is_drawn))?;
    let is_row = |line: &Span| line.words().all(|word| word.text.chars().count() == 1);
    // The first may be a title.
    let rows = &lines[usize::from(lines.first().is_some_and(|line| !is_row(line)))..];
    let margin = source::common_indent(rows);
    let indent =
        |row: &Span| row.text[margin..].chars().take_while(|it| it.is_whitespace()).count();
    if !rows.iter().all(is_row) || rows.iter().all(|row| indent(row) == 0) {
        return Ok(None);
    }

    let first_is_shifted = indent(&rows[0]) > 0;
    if first_is_shifted != layout.is_shifted(Pos::new(0, 0)) {
        let letter = if layout.shifts_rows() { 'r' } else { 'q' };
        let drawn = if first_is_shifted { "even" } else { "odd" };
        let cause =
            format!("these lines are staggered as in {drawn}-{letter}, and not as given by ");
        return Err(rows[0]
            .trim()
            .error(ErrorKind::Ambiguous, cause)
            .naming(OptionName::HexLayout));
    }
    // Half the way from one cell of a line to the next.
    let half = indent(&rows[usize::from(!first_is_shifted)]).max(1);
    let mut places = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let shift = if (index % 2 == 0) == first_is_shifted { half } else { 0 };
        let characters = memory::collect(row.from(margin).characters())?;
        let is_astray = |&(at, &(character, _)): &(usize, &(char, Span))| {
            !character.is_whitespace()
                && (at % (2 * half) != shift || at > shift && indent(row) == at)
        };
        if let Some((_, (_, cell))) = characters.iter().enumerate().find(is_astray) {
            let cause = "this cell is out of line: among staggered hexagons, lines begin at two margins in \
                         turn, and each has all its cells";
            return Err(cell.error(ErrorKind::Malformed, cause));
        }
        let cells = characters.iter().skip(shift).step_by(2 * half).map(|&(it, _)| it);
        places.push(String::from_iter(cells).trim_end().to_owned());
    }
    if !layout.shifts_rows() {
        if places.len() % 2 == 1 {
            let cause =
                "where columns are shifted, two lines make a row, and this one has no second";
            return Err(rows[rows.len() - 1].trim().error(ErrorKind::Malformed, cause));
        }
        let (even, odd) = (usize::from(first_is_shifted), usize::from(!first_is_shifted));
        places = places.chunks(2).map(|pair| interleaved(&pair[even], &pair[odd])).collect();
    }
    // Empty lines keep the numbers of the others.
    Ok(Some("\n".repeat(rows[0].line - 1) + &places.join("\n")))
}

fn interleaved(even: &str, odd: &str) -> String {
    let mut odd = odd.chars();
    let mut row =
        String::from_iter(even.chars().flat_map(|cell| [cell, odd.next().unwrap_or(' ')]));
    row.extend(odd);
    row.trim_end().to_owned()
}
