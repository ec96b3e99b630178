//! One row a line, as a spreadsheet or pandas writes it.

use super::cells::{self, Item};
use super::frame;
use super::labels::{Labels, are_numbered, has_repeats};
use super::separator::{Separator, Splitter};
use crate::error::{ErrorKind, Result};
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{Span, number};
use crate::option_name::OptionName;

pub(super) struct Table {
    splitter: Splitter,
    /// Whether a blank cell is floor. If not, it is padding after the data, or else an error.
    keeps_blanks: bool,
    labels: Labels,
}

impl Table {
    pub fn detect(options: &Options, lines: &[Span], separator: Separator) -> Result<Self> {
        let splitter = Splitter::new(separator, lines)?;
        let labels = Labels::detect(options, lines, &splitter)?;
        let mut table = Self { splitter, keeps_blanks: false, labels };
        table.keeps_blanks = table.has_blank_floor(options, lines);
        Ok(table)
    }

    pub fn read(&self, options: &Options, lines: &[Span]) -> Result<Parsed> {
        let Some((spare, first)) = self.doubtful_columns(options, lines) else {
            return self.read_all_but(0, options, lines);
        };
        let maze = self.read_all_but(spare, options, lines)?;
        let (inner, rows, cols) = (maze.grid(), maze.grid().rows(), maze.grid().cols());
        if options.states_size(rows, cols + spare) {
            self.read_all_but(0, options, lines)
        } else if options.states_size(rows, cols) || frame::is_framed(inner) {
            Ok(maze)
        } else if frame::is_solid(inner, cols - 1) {
            self.read_all_but(0, options, lines)
        } else {
            let cause = "every line could end in a separator, or the table in an open last column; \
                         remove the separators, or give the space a meaning in a legend to keep them";
            Err(first.trim().end().error(ErrorKind::Ambiguous, cause).see([OptionName::Legend]))
        }
    }

    /// How many columns at the right are blank in every row, if they could be floor or padding;
    /// and the first row. Tabs are pasted from a selection, which ends where the maze does.
    fn doubtful_columns<'a>(
        &self,
        options: &Options,
        lines: &[Span<'a>],
    ) -> Option<(usize, Span<'a>)> {
        let is_settled = self.splitter.separator == Separator::Mark('\t')
            || self.labels.header_row
            || options.legend_has_any(" ");
        if !self.keeps_blanks || is_settled {
            return None;
        }
        let blanks_at_end = |row| {
            self.cells(row)
                .fold(0, |blanks, cell| if cell.text.is_empty() { blanks + 1 } else { 0 })
        };
        let least = |spare: usize, row| Some(spare.min(blanks_at_end(row))).filter(|&it| it > 0);
        let spare = self.rows(lines).try_fold(usize::MAX, least)?;
        Some((spare, self.rows(lines).next()?))
    }

    /// Reads each row without its last `spare` cells.
    fn read_all_but(&self, spare: usize, options: &Options, lines: &[Span]) -> Result<Parsed> {
        cells::read(options, |sink| {
            for row in self.rows(lines) {
                let kept = if spare == 0 { usize::MAX } else { self.cells(row).count() - spare };
                for cell in self.cells(row).take(kept) {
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
        let cells = |line| self.splitter.cells(Span::trim(line));
        let is_plain = |cell: Span| cell.text.chars().count() == 1 || number(cell.text).is_some();
        let is_mostly_plain =
            3 * cells(line).filter(|&cell| is_plain(cell)).count() > 2 * cells(line).count();
        let is_as_wide = cells(line).count() == cells(row).count();
        match self.splitter.separator {
            Separator::Nothing => is_as_wide && line.words().count() == 1,
            Separator::Spaces if cells(row).count() > 2 => is_mostly_plain,
            _ => is_as_wide && cells(line).any(is_plain) || is_mostly_plain,
        }
    }

    /// Whether the line has a name for each cell of `row`, as Tiled writes tiles that have names.
    pub fn could_have_named_tiles(&self, options: &Options, line: Span, row: Span) -> bool {
        let cells = || self.splitter.cells(line);
        let names = || cells().filter(|cell| !cell.text.is_empty());
        let filled_width = |line| self.splitter.cells(self.splitter.unpadded(line)).count();
        let width =
            if self.keeps_blanks { self.splitter.cells(row).count() } else { filled_width(row) };
        let is_full = names().count() == width && (width > 1 || options.tile_ids.is_some());
        let is_as_wide = is_full || cells().count() == self.splitter.cells(row).count();
        let are_numbered = options.tile_ids.is_none() && are_numbered(names());
        // Between spaces, words that all differ are a sentence.
        let is_list = matches!(self.splitter.separator, Separator::Mark(_)) || width == 1;
        is_as_wide && has_repeats(names()) || is_full && is_list && !are_numbered
    }

    /// The lines below the header that hold cells.
    pub fn rows<'a>(&self, lines: &[Span<'a>]) -> impl Iterator<Item = Span<'a>> + Clone {
        let all_rows = self.rows_with_blanks(lines);
        let rows =
            all_rows.map(|row| if self.keeps_blanks { row } else { self.splitter.unpadded(row) });
        rows.filter(|row| !row.text.is_empty())
    }

    /// A line without a filled cell is among them only if it has as many cells as a row.
    fn rows_with_blanks<'a>(&self, lines: &[Span<'a>]) -> impl Iterator<Item = Span<'a>> + Clone {
        let has_data = move |line: &Span| !self.splitter.unpadded(*line).text.is_empty();
        let count_cells = move |line: Span| self.splitter.cells(line).count();
        let first = lines.iter().position(has_data).unwrap_or(lines.len());
        let width = lines.get(first).copied().map(count_cells);
        let body = if self.labels.header_row { &lines[first + 1..] } else { lines };
        body.iter().copied().filter(move |line| has_data(line) || Some(count_cells(*line)) == width)
    }

    fn cells<'s, 'a: 's>(&'s self, row: Span<'a>) -> impl Iterator<Item = Span<'a>> + use<'s, 'a> {
        self.splitter.cells(row).skip(usize::from(self.labels.index_column))
    }

    fn has_blank_floor(&self, options: &Options, lines: &[Span]) -> bool {
        if options.reads_weights || !matches!(self.splitter.separator, Separator::Mark(_)) {
            return false;
        }
        // Where floor is written out, a blank cell is a value that is missing.
        let has_any = |is_floor: fn(&Options, Span) -> bool| {
            self.rows(lines).flat_map(|row| self.cells(row)).any(|cell| is_floor(options, cell))
        };
        let writes_floor = || {
            has_any(cells::is_usual_floor)
                || has_any(cells::may_be_other_floor) && self.is_only_padded(lines)
        };
        options.legend_has_any(" ") || !writes_floor()
    }

    /// Whether the filled cells make a rectangle with only blank columns after it, or with the
    /// same tabs before each row.
    fn is_only_padded(&self, lines: &[Span]) -> bool {
        // Where the filled cells begin and how many they are, unless there is a blank among them.
        let filled_part = |row: Span| {
            let mut filled_cells = 0_usize;
            for cell in self.splitter.cells(self.splitter.unpadded(row)) {
                if cell.text.is_empty() {
                    return None;
                }
                filled_cells += 1;
            }
            let blanks_before = self.splitter.cells(row).take_while(|cell| cell.text.is_empty());
            Some((blanks_before.count(), filled_cells))
        };
        let mut parts = self.rows_with_blanks(lines).map(filled_part);
        parts.next().is_none_or(|first| first.is_some() && parts.all(|part| part == first))
    }
}
