//! One row a line, as a spreadsheet or pandas writes it.

use super::cells::{self, Item};
use super::separator::Separator;
use crate::error::{ErrorKind, Result};
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{Span, filled, number};
use crate::option_name::OptionName;

pub(super) struct Table {
    separator: Separator,
    /// Whether a blank cell is floor. If not, it is padding after the data, or else an error.
    keeps_blanks: bool,
    labels: Labels,
}

/// What names the cells, and is not part of the maze.
#[derive(Clone, Copy, Default, PartialEq)]
struct Labels {
    header_row: bool,
    index_column: bool,
}

impl Table {
    pub fn detect(options: &Options, lines: &[Span], separator: Separator) -> Result<Self> {
        let labels = Labels::detect(options, lines, separator)?;
        let mut table = Self { separator, keeps_blanks: false, labels };
        table.keeps_blanks = table.has_blank_floor(options, lines);
        Ok(table)
    }

    pub fn read(&self, options: &Options, lines: &[Span]) -> Result<Parsed> {
        cells::read(options, |sink| {
            for row in self.rows(lines) {
                for cell in self.cells(row) {
                    let is_floor = self.keeps_blanks && cell.text.is_empty();
                    sink(if is_floor { Item::Blank(cell) } else { Item::Cell(cell) })?;
                }
                sink(Item::RowEnd(row.end()))?;
            }
            Ok(())
        })
    }

    pub fn has_labels(&self) -> bool {
        self.labels != Labels::default()
    }

    /// The first row, if all its cells are blank.
    pub fn blank_first_row<'a>(&self, lines: &[Span<'a>]) -> Option<Span<'a>> {
        self.rows(lines).next().filter(|&row| self.cells(row).all(|cell| cell.text.is_empty()))
    }

    /// Whether the line has as many cells as `row`, and one of them is a glyph or a number.
    pub fn could_have_row(&self, line: Span, row: Span) -> bool {
        let cells = |line| self.separator.cells(Span::trim(line));
        let is_plain = |cell: Span| cell.text.chars().count() == 1 || number(cell.text).is_some();
        let is_mostly_plain =
            3 * cells(line).filter(|&cell| is_plain(cell)).count() > 2 * cells(line).count();
        let is_as_wide = cells(line).count() == cells(row).count();
        match self.separator {
            Separator::Nothing => is_as_wide && line.words().count() == 1,
            Separator::Spaces if cells(row).count() > 2 => is_mostly_plain,
            _ => is_as_wide && cells(line).any(is_plain) || is_mostly_plain,
        }
    }

    /// The lines below the header that hold cells.
    fn rows<'a>(&self, lines: &[Span<'a>]) -> impl Iterator<Item = Span<'a>> {
        let all_rows = self.rows_with_blanks(lines);
        let rows =
            all_rows.map(|row| if self.keeps_blanks { row } else { self.separator.unpadded(row) });
        rows.filter(|row| !row.text.is_empty())
    }

    /// A line without a filled cell is among them only if it has as many cells as a row.
    fn rows_with_blanks<'a>(&self, lines: &[Span<'a>]) -> impl Iterator<Item = Span<'a>> {
        let separator = self.separator;
        let has_data = move |line: &Span| !separator.unpadded(*line).text.is_empty();
        let count_cells = move |line: Span| separator.cells(line).count();
        let first = lines.iter().position(has_data).unwrap_or(lines.len());
        let width = lines.get(first).copied().map(count_cells);
        let body = if self.labels.header_row { &lines[first + 1..] } else { lines };
        body.iter().copied().filter(move |line| has_data(line) || Some(count_cells(*line)) == width)
    }

    fn cells<'a>(&self, row: Span<'a>) -> impl Iterator<Item = Span<'a>> + use<'a> {
        self.separator.cells(row).skip(usize::from(self.labels.index_column))
    }

    fn has_blank_floor(&self, options: &Options, lines: &[Span]) -> bool {
        if options.reads_weights || !matches!(self.separator, Separator::Mark(_)) {
            return false;
        }
        // Where floor is written out, a blank cell is a value that is missing.
        let mut all_cells = self.rows(lines).flat_map(|row| self.cells(row));
        let writes_floor = all_cells.any(|cell| cells::is_usual_floor(options, cell));
        (options.legend_has_any(" ") || !writes_floor) && !self.is_only_padded(lines)
    }

    /// Whether the filled cells make a rectangle with only blank columns after it, or with the
    /// same tabs before each row.
    fn is_only_padded(&self, lines: &[Span]) -> bool {
        // Where the filled cells begin and how many they are, unless there is a blank among them.
        let filled_part = |row: Span| {
            let mut filled_cells = 0_usize;
            for cell in self.separator.cells(self.separator.unpadded(row)) {
                if cell.text.is_empty() {
                    return None;
                }
                filled_cells += 1;
            }
            let blanks_before = self.separator.cells(row).take_while(|cell| cell.text.is_empty());
            Some((blanks_before.count(), filled_cells))
        };
        let mut parts = self.rows_with_blanks(lines).map(filled_part);
        parts.next().is_none_or(|first| first.is_some() && parts.all(|part| part == first))
    }
}

impl Labels {
    fn detect(options: &Options, lines: &[Span], separator: Separator) -> Result<Self> {
        let rows =
            filled(lines).map(|line| separator.unpadded(line)).filter(|row| !row.text.is_empty());
        if options.header == Some(false) || separator == Separator::Nothing {
            return Ok(Self::default());
        }
        let Some(first) = rows.clone().next() else { return Ok(Self::default()) };
        let first_cell = |row| separator.cells(row).next();
        let index_from = |row| count_up(rows.clone().skip(row).filter_map(first_cell));
        if let Some(second) = rows.clone().nth(1)
            && index_from(1).is_some()
            && is_header_with_corner(options, separator, first, separator.cells(second).count())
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
            header_row: counts_far(count_up(separator.cells(first))) && has_rows_below,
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
    separator: Separator,
    first: Span,
    width: usize,
) -> bool {
    let could_be_cell = |cell: Span| cells::could_be_cell(options, cell);
    let count = separator.cells(first).count();
    let has_corner = count == width && !separator.cells(first).take(1).all(could_be_cell);
    // Leading white space is gone, and with it a blank corner.
    let lost_corner =
        count + 1 == width && matches!(separator, Separator::Spaces | Separator::Mark('\t'));
    let names = || separator.cells(first).skip(usize::from(has_corner));
    let is_word = |name: Span| name.text.starts_with(char::is_alphabetic);
    let are_words = names().all(is_word) && !names().take(1).all(could_be_cell);
    (has_corner || lost_corner) && (count_up(names()).is_some() || are_words)
}

/// The last of these cells, if they count up from 0, or from 1 to at least 2.
fn count_up<'a>(mut cells: impl Iterator<Item = Span<'a>>) -> Option<i64> {
    let first = number(cells.next()?.text).filter(|first| (0..=1).contains(first))?;
    let last =
        cells.try_fold(first, |last, cell| number(cell.text).filter(|&next| next == last + 1))?;
    (first == 0 || last > 1).then_some(last)
}
