//! The header row and the index column of a table.

use std::collections::BTreeSet;

use super::cells;
use super::separator::{Separator, Splitter};
use crate::error::{ErrorKind, Result};
use crate::formats::read::options::Options;
use crate::formats::read::source::{Span, filled, number};
use crate::option_name::OptionName;

/// What names the cells, and is not part of the maze.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Labels {
    pub header_row: bool,
    pub index_column: bool,
}

impl Labels {
    pub fn detect(options: &Options, lines: &[Span], splitter: &Splitter) -> Result<Self> {
        let rows =
            filled(lines).map(|line| splitter.unpadded(line)).filter(|row| !row.text.is_empty());
        if options.header == Some(false) || splitter.separator == Separator::Nothing {
            return Ok(Self::default());
        }
        let Some(first) = rows.clone().next() else { return Ok(Self::default()) };
        let first_cell = |row| splitter.cells(row).next();
        let index_from = |row| count_up(rows.clone().skip(row).filter_map(first_cell));
        if let Some(second) = rows.clone().nth(1)
            && index_from(1).is_some()
            && is_header_with_corner(options, splitter, first, splitter.cells(second).count())
        {
            return Ok(Self { header_row: true, index_column: true });
        }

        // Alone, either shows only by counting further than a matrix with a slip in it would.
        let is_told = options.header == Some(true);
        let least = if is_told { 1 } else { 3 };
        let counts_far = |last: Option<i64>| last >= Some(least) && !options.legend_has_any("2");
        let counts_from_zero = first_cell(first).is_some_and(|cell| cell.text == "0");
        let has_rows_below = rows.clone().nth(1).is_some();
        let labels = Self {
            header_row: counts_far(count_up(splitter.cells(first))) && has_rows_below,
            index_column: counts_far(index_from(0)),
        };
        let is_one_of_them = counts_from_zero && labels.header_row != labels.index_column;
        if is_one_of_them && options.reads_weights && !is_told {
            let cause = "the numbers that count up from here could be labels or weights; \
                         say whether there is a header";
            return Err(first.error(ErrorKind::Ambiguous, cause).see([OptionName::Header]));
        }
        let could_be_ids = options.tile_ids.is_some() && !is_told;
        Ok(if is_one_of_them && !could_be_ids { labels } else { Self::default() })
    }
}

/// Whether `first` names the columns, after a corner that is left out or cannot be a cell.
fn is_header_with_corner(
    options: &Options,
    splitter: &Splitter,
    first: Span,
    width: usize,
) -> bool {
    let could_be_cell = |cell: Span| cells::could_be_cell(options, cell);
    let count = splitter.cells(first).count();
    let has_corner = count == width && !splitter.cells(first).take(1).all(could_be_cell);
    // Leading white space is gone, and with it a blank corner.
    let lost_corner = count + 1 == width
        && matches!(splitter.separator, Separator::Spaces | Separator::Mark('\t'));
    let names = || splitter.cells(first).skip(usize::from(has_corner));
    let is_word = |name: Span| name.text.starts_with(char::is_alphabetic);
    // In a tile map, words could be the names of tiles, unless the corner is blank.
    let has_blank_corner = || lost_corner || splitter.cells(first).take(1).all(Span::is_blank);
    let may_be_tiles = || {
        has_repeats(splitter.cells(first))
            || options.tile_ids.is_some() && options.header.is_none() && !has_blank_corner()
    };
    // In `col1,col2,col3` the first name is a column's too.
    let counts_corner = || has_corner && are_numbered(splitter.cells(first));
    let are_words = names().all(is_word)
        && !(names().take(1).all(could_be_cell) || may_be_tiles() || counts_corner());
    (has_corner || lost_corner) && (count_up(names()).is_some() || are_words)
}

/// The last of these cells, if they count up from 0, or from 1 to at least 2.
fn count_up<'a>(mut cells: impl Iterator<Item = Span<'a>>) -> Option<i64> {
    let first = number(cells.next()?.text).filter(|first| (0..=1).contains(first))?;
    let last =
        cells.try_fold(first, |last, cell| number(cell.text).filter(|&next| next == last + 1))?;
    (first == 0 || last > 1).then_some(last)
}

/// Columns have a name each, where tiles share theirs. A sample is enough, however long the row is.
pub(super) fn has_repeats<'a>(names: impl Iterator<Item = Span<'a>>) -> bool {
    let mut seen = BTreeSet::new();
    names.take(1024).any(|name| !seen.insert(name.text))
}

/// Whether the names count the columns, as `col1,col2,col3` does.
pub(super) fn are_numbered<'a>(names: impl Iterator<Item = Span<'a>>) -> bool {
    let is_prefix = |character: char| !character.is_ascii_digit();
    count_up(names.map(|name| name.part(name.text.trim_start_matches(is_prefix)))).is_some()
}
