//! The two steps of reading text: tell how its cells are laid out, and then build the grid.

use std::borrow::Cow;

use super::alphabet::{Alphabet, is_like_a_lake};
use super::census::Census;
use super::problem::{End, Problem};
use super::separator::Separator;
use super::spaces::Role;
use super::table::Table;
use super::wall_lists::WallList;
use super::{
    blank_floor, brackets, frame, glyph_rows, heading, hex_masks, judge, moving_ai, spaces,
    thin_walls, underscores,
};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{self, Span, filled, number};
use crate::formats::read::tile_ids::TileIds;
use crate::option_name::OptionName;

/// The lines that hold the maze, and how its cells stand in them.
pub(super) struct TextLayout<'a> {
    lines: Cow<'a, [Span<'a>]>,
    shape: Shape,
    /// The start and the goal, where they are written beside the maze.
    ends: Vec<End<'a>>,
}

enum Shape {
    MovingAi,
    /// The Count Luck judge's input.
    Judge,
    /// Lists of cells, as in JSON.
    Brackets,
    /// A drawing of thin walls with a post at each corner.
    Posts,
    /// A drawing of thin walls in `_` and `|`.
    Underscores,
    /// A hexadecimal digit of walls for each cell.
    HexMasks,
    /// A line of walls for each cell.
    WallList(WallList),
    Table(Table),
    /// A character for each cell, and a space is floor.
    BlankFloor(Census),
    /// A character for each cell, and no spaces.
    Packed(Census),
}

impl<'a> TextLayout<'a> {
    pub fn detect(options: &Options, lines: &'a [Span<'a>]) -> Result<Self> {
        let text = source::trimmed(lines);
        let first = text[0].trim();
        let has_fixed_form = !options.reads_weights;
        let is_map = options.is(Dialect::MovingAi, || moving_ai::starts_with_word(first, "type"));
        let is_judge_input = options.allows(Dialect::Forest) && judge::is_judge_input(text);
        let may_be_list = !options.legend_has_any("[{(");
        let (shape, lines) = if has_fixed_form && is_map {
            (Shape::MovingAi, text)
        } else if has_fixed_form && is_judge_input {
            (Shape::Judge, text)
        } else if let Some((shape, text)) = walls_by_cell(options, text)? {
            (shape, text)
        } else if may_be_list && let Some(Problem { matrix, ends }) = Problem::detect(text)? {
            return Ok(Self { lines: matrix.into(), shape: Shape::Brackets, ends });
        } else if may_be_list && brackets::is_bracketed(text) {
            return Self::of_list(options, text);
        } else if let Some(mark) = declared_separator(first) {
            (table_shape(options, &text[1..], Separator::Mark(mark))?, &text[1..])
        } else {
            (shape_of_rows(options, lines)?, lines)
        };
        Ok(Self::new(shape, lines))
    }

    fn new(shape: Shape, lines: impl Into<Cow<'a, [Span<'a>]>>) -> Self {
        Self { lines: lines.into(), shape, ends: Vec::new() }
    }

    fn of_list(options: &Options, lines: &'a [Span<'a>]) -> Result<Self> {
        Ok(match brackets::rows_of_text(lines)? {
            Some(rows) => Self::new(shape_of_rows(options, &rows)?, rows),
            None => Self::new(Shape::Brackets, lines),
        })
    }

    /// Whether the format itself accounts for whatever on the first line is not a cell.
    pub fn has_own_header(&self) -> bool {
        match &self.shape {
            Shape::MovingAi => moving_ai::is_first_line(self.lines[0]),
            Shape::Judge | Shape::Brackets | Shape::HexMasks | Shape::WallList(_) => true,
            Shape::Table(table) => table.has_labels(),
            _ => false,
        }
    }

    /// The first row of a table, if all its cells are blank.
    pub fn blank_first_row(&self) -> Option<Span<'a>> {
        match &self.shape {
            Shape::Table(table) => table.blank_first_row(&self.lines),
            _ => None,
        }
    }

    /// The error for a line of words above the maze, if it could be one of its rows.
    pub fn doubt_about_title(&self, options: &Options, line: Span) -> Option<Error> {
        let first = filled(&self.lines).next()?;
        let could_be_row = match &self.shape {
            Shape::Table(table) if table.could_have_row(line, first) => true,
            Shape::Table(table) if table.could_have_named_tiles(options, line, first) => {
                return Some(heading::labels_or_tiles(line));
            }
            Shape::BlankFloor(_) | Shape::Packed(_) | Shape::HexMasks => {
                heading::resembles(line, &self.lines)
            }
            _ => false,
        };
        could_be_row.then(|| heading::title_or_row(options, line))
    }

    pub fn build(&self, options: &Options) -> Result<Parsed> {
        let mut maze = self.read_cells(options)?;
        if options.dialect.is_none() {
            self.check_empty_lines(&maze)?;
            let is_native = maze.dialect() == Dialect::Native && options.legend.is_empty();
            if is_native && is_like_a_lake(maze.grid()) {
                maze = self.read_cells(&Options {
                    dialect: Some(Dialect::FrozenLake),
                    ..options.clone()
                })?;
            }
        }
        self.ends.iter().try_for_each(|end| end.mark(&mut maze.grid))?;
        maze.is_rolling_problem = self.ends.iter().any(End::is_for_a_ball);
        Ok(maze)
    }

    fn check_empty_lines(&self, maze: &Parsed) -> Result<()> {
        let (grid, lines) = (maze.grid(), &*self.lines);
        match &self.shape {
            // As many lines as rows leave no room for an empty one.
            _ if lines[lines.len() - 1].line - lines[0].line < grid.rows() => Ok(()),
            Shape::Table(table) => frame::check_empty_lines(grid, table.rows(lines), false),
            Shape::Packed(_) => frame::check_empty_lines(grid, filled(lines), false),
            Shape::BlankFloor(_) => {
                let rows = lines
                    .iter()
                    .copied()
                    .filter(|line| !line.is_blank() || line.text.len() >= grid.cols());
                frame::check_empty_lines(grid, rows, true)
            }
            _ => Ok(()),
        }
    }

    fn read_cells(&self, options: &Options) -> Result<Parsed> {
        let lines = &*self.lines;
        match &self.shape {
            Shape::MovingAi => moving_ai::read_map(options, lines),
            Shape::Judge => judge::read_only_case(options, lines),
            Shape::Brackets => brackets::read(options, lines),
            Shape::Posts => thin_walls::read(options, lines),
            Shape::Underscores => underscores::read(options, lines),
            Shape::HexMasks => hex_masks::read(lines),
            Shape::WallList(list) => list.read(lines),
            Shape::Table(table) => table.read(options, lines),
            Shape::BlankFloor(census) => blank_floor::read(options, lines, census),
            Shape::Packed(census) => {
                let alphabet = Alphabet::detect(options, census);
                Ok(Parsed::new(glyph_rows::read(&alphabet, filled(lines))?, alphabet.dialect))
            }
        }
    }
}

/// The shape and the lines of a text that gives the walls of each cell.
fn walls_by_cell<'a>(
    options: &Options,
    text: &'a [Span<'a>],
) -> Result<Option<(Shape, &'a [Span<'a>])>> {
    // These options say that the digits are cells.
    let has_cells = options.reads_weights
        || options.tile_ids.is_some()
        || options.legend_has_any("0123456789ABCDEFabcdef");
    if has_cells || !options.allows(Dialect::ThinWalls) {
        return Ok(None);
    }
    let is_declared = declared_separator(text[0].trim()).is_some() && text.len() > 1;
    let text = source::trimmed(&text[usize::from(is_declared)..]);
    let is_named = options.dialect.is_some();
    Ok(match WallList::detect(text, is_named)? {
        Some(list) => Some((Shape::WallList(list), text)),
        None => hex_masks::is_maze(text, is_named).then_some((Shape::HexMasks, text)),
    })
}

/// Excel's `sep=;`.
fn declared_separator(first: Span) -> Option<char> {
    first.text.strip_prefix("sep=")?.parse().ok()
}

/// The shape of lines that are all part of the maze.
fn shape_of_rows(options: &Options, lines: &[Span]) -> Result<Shape> {
    let first = filled(lines).next().ok_or_else(source::empty)?.trim();
    if options.reads_weights {
        return table_shape(options, lines, separator_of_weights(options, lines)?);
    }
    if options.allows(Dialect::ThinWalls) && underscores::is_drawing(options, lines) {
        return Ok(Shape::Underscores);
    }
    let starts_with_legend = first.text.starts_with(|corner| options.legend.contains_key(&corner));
    if options.is(Dialect::ThinWalls, || !starts_with_legend && thin_walls::is_drawing(first)) {
        return Ok(Shape::Posts);
    }

    let census = Census::of(options, filled(lines));
    let has_spaces = census.has_any(" ")
        || options.legend_has_any(" ")
        || spaces::are_at_edges(options, lines, &census);
    let separator = if let Some(mark) = separating_mark(first, &census) {
        Separator::Mark(mark)
    } else if let Some(mark) = quoted_mark(options, lines, &census) {
        Separator::Mark(mark)
    } else if spaces::has_tabs_at_edges(lines) {
        Separator::Mark('\t')
    } else if census.has_any("\"") {
        Separator::Spaces
    } else if let Some(ids) = &options.tile_ids {
        separator_of_ids(options, ids, lines)?
    } else if blank_floor::may_be_doubled(options, lines, &census) {
        return Ok(Shape::BlankFloor(census));
    } else if has_spaces {
        match spaces::role(options, lines, &census) {
            Role::Floor => return Ok(Shape::BlankFloor(census)),
            Role::Slip => return Ok(Shape::Packed(census)),
            Role::Separator => Separator::Spaces,
        }
    } else if is_one_column(options, lines, &census)? {
        Separator::Spaces
    } else {
        return Ok(Shape::Packed(census));
    };
    table_shape(options, lines, separator)
}

fn table_shape(options: &Options, lines: &[Span], separator: Separator) -> Result<Shape> {
    Table::detect(options, lines, separator).map(Shape::Table)
}

fn separator_of_ids(options: &Options, ids: &TileIds, lines: &[Span]) -> Result<Separator> {
    let stands_apart = |row: Span| row.text.contains('\'') || row.words().nth(1).is_some();
    let is_packed = match options.spaced {
        _ if filled(lines).any(stands_apart) => false,
        Some(spaced) => !spaced,
        None => ids.are_packed(lines)?,
    };
    Ok(if is_packed { Separator::Nothing } else { Separator::Spaces })
}

fn separator_of_weights(options: &Options, lines: &[Span]) -> Result<Separator> {
    let rows = filled(lines).map(Span::trim);
    let stands_between = |mark: char| rows.clone().any(|row| row.text.contains(mark));
    // Where semicolons part the cells, a comma is a decimal point.
    if let Some(mark) = [';', ',', '\t'].into_iter().find(|&mark| stands_between(mark)) {
        return Ok(Separator::Mark(mark));
    }
    if options.spaced == Some(true)
        || rows.clone().any(|row| row.text.contains(char::is_whitespace))
    {
        return Ok(Separator::Spaces);
    }
    // Longer numbers look like weights only if they are round.
    let first = source::trimmed(lines)[0].trim();
    let width = first.text.len();
    let could_be_weight = |row: Span| {
        let is_number =
            row.text.bytes().all(|byte| byte.is_ascii_digit()) && !row.text.starts_with('0');
        row.text.len() == width
            && (width == 2 || (3..=4).contains(&width) && row.text.ends_with('0'))
            && is_number
    };
    if options.spaced.is_none()
        && rows.clone().nth(1).is_some()
        && rows.into_iter().all(could_be_weight)
    {
        let cause = format!(
            "this could be one column of weights, or {width} columns with a digit for each cell; \
             say whether it is spaced (true for the first)"
        );
        return Err(first.error(ErrorKind::Ambiguous, cause).see([OptionName::Spaced]));
    }
    Ok(Separator::Nothing)
}

fn separating_mark(first: Span, census: &Census) -> Option<char> {
    // Below a packed row, a stray separator is a slip to be shown where it stands.
    let is_packed = first.text.chars().count() > 1
        && !first.text.contains([',', ';', '\t', ' ', '"', '\''])
        && number(first.text).is_none();
    [',', ';', '\t'].into_iter().find(|&mark| census.has(mark) && !is_packed)
}

/// A separator that is also a glyph of the legend, and stands in quotes where it is one.
fn quoted_mark(options: &Options, lines: &[Span], census: &Census) -> Option<char> {
    let is_quoted = |&mark: &char| {
        let quoted = format!("\"{mark}\"");
        options.legend.contains_key(&mark) && lines.iter().any(|line| line.text.contains(&quoted))
    };
    census.has('"').then(|| [',', ';'].into_iter().find(is_quoted))?
}

/// Whether each line is one cell, spelled like `1.0` or `true`.
fn is_one_column(options: &Options, lines: &[Span], census: &Census) -> Result<bool> {
    let is_one_cell = |line: Span| {
        let text = line.text.trim();
        let is_decimal = text.starts_with(['0', '1']) && text.contains(".0");
        (is_decimal || text.starts_with(char::is_alphabetic)) && number(text).is_some()
    };
    let is_column = options.allows(Dialect::Matrix) && filled(lines).all(is_one_cell);
    if is_column && options.dialect.is_none() && !census.has_any("1e") {
        let cause = "this could be a column of zeros, or a Westminster puzzle of rocks and ice; \
                     name the dialect";
        return Err(source::trimmed(lines)[0]
            .trim()
            .error(ErrorKind::Ambiguous, cause)
            .see([OptionName::Dialect]));
    }
    Ok(is_column)
}
