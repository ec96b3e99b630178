//! Cutting a line into cells.

use crate::formats::read::source::Span;

/// What stands between two cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    Mark(char),
    Spaces,
    /// Each character is a cell.
    Nothing,
}

impl Separator {
    /// Each cell of the row, without quotes and the spaces round it.
    pub fn cells<'a>(self, row: Span<'a>) -> Box<dyn Iterator<Item = Span<'a>> + 'a> {
        match self {
            Self::Mark(mark) => {
                Box::new(row.text.split(mark).map(move |cell| unquoted(row.part(cell))))
            }
            Self::Spaces => Box::new(row.words().map(unquoted)),
            Self::Nothing => Box::new(row.characters().map(|(_, cell)| cell)),
        }
    }

    /// The line without its indentation, and without the empty columns that spreadsheets leave
    /// after the data.
    pub fn unpadded(self, line: Span) -> Span {
        let is_padding =
            |character: char| character.is_whitespace() || self == Self::Mark(character);
        let mut row = line.text.trim_start().trim_end_matches(is_padding);
        while let Some(shorter) = row.strip_suffix("\"\"") {
            row = shorter.trim_end_matches(is_padding);
        }
        line.part(row)
    }
}

fn unquoted(cell: Span) -> Span {
    let text = cell.text.trim();
    let inner =
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    cell.part(inner.map_or(text, str::trim))
}
