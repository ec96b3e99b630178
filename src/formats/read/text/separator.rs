//! Cutting a line into cells.

use crate::error::{ErrorKind, Result};
use crate::formats::read::source::Span;

/// What stands between two cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    Mark(char),
    Spaces,
    /// Each character is a cell.
    Nothing,
}

pub(super) struct Splitter {
    pub separator: Separator,
    /// It is slow to build and quick to copy, so each quoted cell gets a copy.
    #[cfg(feature = "files")]
    csv: Option<Box<csv_core::Reader>>,
}

impl Splitter {
    #[cfg(feature = "files")]
    pub fn new(separator: Separator, lines: &[Span]) -> Result<Self> {
        let csv = match separator {
            Separator::Mark(mark) if lines.iter().any(|line| line.text.contains('"')) => {
                if !mark.is_ascii() {
                    let cause = format!("cells in quotes cannot be parted by {mark:?}");
                    return Err(lines[0].error(ErrorKind::Malformed, cause));
                }
                // A copy lacks the tables of the other automaton.
                Some(Box::new(
                    csv_core::ReaderBuilder::new().delimiter(mark as u8).nfa(true).build(),
                ))
            }
            _ => None,
        };
        Ok(Self { separator, csv })
    }

    #[cfg(not(feature = "files"))]
    pub fn new(separator: Separator, lines: &[Span]) -> Result<Self> {
        let splitter = Self { separator };
        let quoted = lines.iter().filter(|line| line.text.contains('"'));
        let is_torn = |cell: &Span| cell.text.starts_with('"');
        let torn = quoted.flat_map(|&line| splitter.cells(line)).find(is_torn);
        match torn.filter(|_| matches!(separator, Separator::Mark(_))) {
            Some(cell) => {
                let cause = "these quotes hold a separator or a quote, or are never closed; \
                             reading such cells needs mazeroll's feature `files`";
                Err(cell.error(ErrorKind::Malformed, cause))
            }
            None => Ok(splitter),
        }
    }

    /// Each cell of the row, without quotes and the spaces round it.
    pub fn cells<'s, 'a: 's>(&'s self, row: Span<'a>) -> Box<dyn Iterator<Item = Span<'a>> + 's> {
        match self.separator {
            #[cfg(feature = "files")]
            Separator::Mark(_) if self.csv.is_some() => {
                let mut rest = Some(row.text);
                Box::new(std::iter::from_fn(move || {
                    let (cell, after) = first_field(self.csv.as_deref()?, rest?);
                    rest = after;
                    Some(unquoted(row.part(cell)))
                }))
            }
            Separator::Mark(mark) => {
                Box::new(row.text.split(mark).map(move |cell| unquoted(row.part(cell))))
            }
            Separator::Spaces => Box::new(row.words().map(unquoted)),
            Separator::Nothing => Box::new(row.characters().map(|(_, cell)| cell)),
        }
    }

    /// The line without its indentation, and without the empty columns that spreadsheets leave
    /// after the data.
    pub fn unpadded<'a>(&self, line: Span<'a>) -> Span<'a> {
        let is_padding = |character: char| {
            character.is_whitespace() || self.separator == Separator::Mark(character)
        };
        let mut row = line.text.trim_start().trim_end_matches(is_padding);
        // After another quote, the pair is a quote inside a cell.
        while let Some(shorter) = row.strip_suffix("\"\"").filter(|rest| !rest.ends_with('"')) {
            row = shorter.trim_end_matches(is_padding);
        }
        line.part(row)
    }
}

/// The first field as it is written, so that it keeps its place, and what follows its separator.
#[cfg(feature = "files")]
fn first_field<'a>(csv: &csv_core::Reader, row: &'a str) -> (&'a str, Option<&'a str>) {
    use csv_core::ReadFieldResult::{Field, OutputFull};

    // People put a space after a separator, which would make the quote after it a letter.
    let row = row.trim_start_matches(' ');
    let mut csv = csv.clone();
    let mut length = 0;
    while length < row.len() {
        let (outcome, read, _) = csv.read_field(&row.as_bytes()[length..], &mut [0; 64]);
        length += read;
        match outcome {
            Field { record_end: false } => return (&row[..length - 1], Some(&row[length..])),
            OutputFull => {}
            _ => break,
        }
    }
    (row, None)
}

fn unquoted(cell: Span) -> Span {
    let text = cell.text.trim();
    let inner =
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    cell.part(match inner {
        // A quote as a glyph is written twice.
        Some(pair @ "\"\"") => &pair[..1],
        _ => inner.map_or(text, str::trim),
    })
}
