//! Moving AI's `.map` files.

use super::alphabet::Alphabet;
use super::glyph_rows;
use crate::error::{ErrorKind, Result};
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{Span, filled};
use crate::grid::{Grid, check_size};

pub(super) fn starts_with_word(line: Span, word: &str) -> bool {
    line.words().next().is_some_and(|first| first.text.eq_ignore_ascii_case(word))
}

/// `type`, and one more word.
pub(super) fn is_first_line(line: Span) -> bool {
    starts_with_word(line, "type") && line.words().count() == 2
}

pub(super) fn read_map(options: &Options, lines: &[Span]) -> Result<Parsed> {
    let mut last = lines[0];
    let mut lines = filled(lines);
    let mut rows = None;
    let mut cols = None;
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
                let alphabet = Alphabet::named(options, Dialect::MovingAi);
                let grid = read_sized(&alphabet, last, size, &mut lines)?;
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
