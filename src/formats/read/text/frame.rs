//! What the walls round a maze tell of the white space beside it and between its rows.

use crate::error::{ErrorKind, Result};
use crate::formats::read::source::Span;
use crate::grid::{Grid, Tile};
use crate::option_name::OptionName;

/// Whether walls run round the grid, so that whatever lies beyond them is outside the maze.
pub(super) fn is_framed(grid: &Grid) -> bool {
    let is_wall_column = |col| is_side(gaps_in_column(grid, col), grid.rows());
    has_top_and_bottom(grid, 0, grid.rows()) && is_wall_column(0) && is_wall_column(grid.cols() - 1)
}

/// Whether the column is all wall, so that no route reaches the floor behind it.
pub(super) fn is_solid(grid: &Grid, col: usize) -> bool {
    gaps_in_column(grid, col) == 0
}

fn gaps_in_column(grid: &Grid, col: usize) -> usize {
    (0..grid.rows()).filter(|&row| grid.tile((row, col)) != Tile::Wall).count()
}

/// Whether the rows from `first` up to `end` begin and finish with a side of a frame.
fn has_top_and_bottom(grid: &Grid, first: usize, end: usize) -> bool {
    let gaps = |row| (0..grid.cols()).filter(|&col| grid.tile((row, col)) != Tile::Wall).count();
    end - first > 2 && is_side(gaps(first), grid.cols()) && is_side(gaps(end - 1), grid.cols())
}

/// A side of a frame may have ways in.
fn is_side(gaps: usize, length: usize) -> bool {
    length > 2 && gaps <= (length / 4).max(1)
}

/// Refuses an empty line among the `rows` of the grid that may be more than an empty line.
pub(super) fn check_empty_lines<'a>(
    grid: &Grid,
    rows: impl Iterator<Item = Span<'a>> + Clone,
    is_floor_blank: bool,
) -> Result<()> {
    let steps =
        rows.clone().zip(rows.clone().skip(1)).map(|(row, next)| (next.line - row.line, next));
    // Some programs put an empty line after every row.
    let usual = steps.clone().map(|(step, _)| step).min().unwrap_or(1).max(1);
    let mut breaks = steps.zip(1..).filter(|&((step, _), _)| step > usual);
    let Some(((_, below), row)) = breaks.next().filter(|_| rows.count() == grid.rows()) else {
        return Ok(());
    };
    let end = breaks.next().map_or(grid.rows(), |(_, row)| row);
    let cause = if has_top_and_bottom(grid, 0, row) && has_top_and_bottom(grid, row, end) {
        "a second maze could begin here, or one maze could have an empty line in it; \
         keep only one, or name the dialect to read all the rows as one"
    } else if is_floor_blank && !is_framed(grid) {
        "the line above could be a row of floor whose spaces were stripped, or only an empty \
         line; fill it with spaces, or name the dialect to leave it out"
    } else {
        return Ok(());
    };
    Err(below.trim().error(ErrorKind::Ambiguous, cause).see([OptionName::Dialect]))
}
