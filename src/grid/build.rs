//! Building a grid from values.

use super::plane::{Crossed, Lines, Plane, WINDOW, gather_bits};
use super::{Axis, Edits, Grid, Marks, Pos};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_CELLS, MAX_SIDE};

/// A cell of [`Grid::from_rows`]: a `bool`, or an integer that is 0 or 1. Sealed. You need name it
/// only in a generic function that passes rows on.
pub trait WallFlag: sealed::Flag {}

mod sealed {
    pub trait Flag: Copy + std::fmt::Display {
        fn is_wall(self) -> Option<bool>;
    }
}

impl WallFlag for bool {}
impl sealed::Flag for bool {
    fn is_wall(self) -> Option<bool> {
        Some(self)
    }
}

macro_rules! integer_flags {
    ($($integer:ty)*) => {$(
        impl WallFlag for $integer {}
        impl sealed::Flag for $integer {
            #[inline]
            fn is_wall(self) -> Option<bool> {
                matches!(self, 0 | 1).then_some(self == 1)
            }
        }
    )*};
}
integer_flags!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Grid {
    /// A grid with no walls. Start here to build one a cell at a time, with
    /// [`set_wall`](Self::set_wall) and [`set_tile`](Self::set_tile).
    ///
    /// # Errors
    ///
    /// [`Empty`](ErrorKind::Empty) if a side is zero, [`TooLarge`](ErrorKind::TooLarge) past the
    /// [`limits`](crate::limits), [`OutOfMemory`](ErrorKind::OutOfMemory) if memory is refused.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Self::from_packed(rows, cols, |_, _| Ok(()))
    }

    /// A grid with a wall wherever `is_wall` says so. It is asked once for each cell, in reading
    /// order. Use it to copy a map that you hold in a type of your own.
    ///
    /// ```
    /// let grid = mazeroll::Grid::from_fn(2, 3, |p| p.row == p.col)?;
    /// assert_eq!(grid.to_string(), "#..\n.#.");
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn from_fn(rows: usize, cols: usize, mut is_wall: impl FnMut(Pos) -> bool) -> Result<Self> {
        Self::try_from_fn(rows, cols, |pos| Ok(is_wall(pos)))
    }

    /// A grid from rows of `bool`s or integers, where `true` or 1 is a wall. It takes a
    /// `Vec<Vec<_>>` or a nested array as it is.
    ///
    /// ```
    /// let grid = mazeroll::Grid::from_rows(&[[0, 0, 1], [0, 0, 0]])?;
    /// assert_eq!(grid.to_string(), "..#\n...");
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new); [`Ragged`](ErrorKind::Ragged) if rows differ in length;
    /// [`UnknownGlyph`](ErrorKind::UnknownGlyph) for an integer other than 0 and 1.
    pub fn from_rows<R: AsRef<[T]>, T: WallFlag>(rows: impl AsRef<[R]>) -> Result<Self> {
        let rows = rows.as_ref();
        Self::try_from_fn(rows.len(), common_length(rows)?, |pos| {
            let value = rows[pos.row].as_ref()[pos.col];
            value.is_wall().ok_or_else(|| {
                let cause =
                    format!("cell {pos} is {value}, but only 0 (open) and 1 (wall) are allowed");
                Error::new(ErrorKind::UnknownGlyph, cause).at(pos.row + 1, pos.col + 1)
            })
        })
    }

    pub(crate) fn try_from_fn(
        rows: usize,
        cols: usize,
        mut is_wall: impl FnMut(Pos) -> Result<bool>,
    ) -> Result<Self> {
        Self::from_packed(rows, cols, |row, bytes| {
            // A byte a cell first, so that a simple `is_wall` can become vector code.
            for (bytes, first) in bytes.chunks_mut(8).zip((0..cols).step_by(64)) {
                let mut flags = [0; 64];
                for (flag, col) in flags.iter_mut().zip(first..cols) {
                    *flag = u8::from(is_wall(Pos::new(row, col))?);
                }
                for (byte, &eight) in bytes.iter_mut().zip(flags.as_chunks().0) {
                    *byte = gather_bits(u64::from_le_bytes(eight));
                }
            }
            Ok(())
        })
    }

    /// `fill` gets each row's number and its `cols.div_ceil(8)` zeroed bytes, and sets a bit for
    /// each wall, lowest bit first.
    pub(crate) fn from_packed(
        rows: usize,
        cols: usize,
        mut fill: impl FnMut(usize, &mut [u8]) -> Result<()>,
    ) -> Result<Self> {
        check_size(rows, cols)?;
        let mut blocked = Crossed::new(rows, cols, true)?;
        for row in 0..rows {
            let line = blocked.line_mut(Axis::Horizontal, row);
            line.fill(0);
            fill(row, &mut line[..cols.div_ceil(8)])?;
            // What is left of the line is padding, which counts as wall.
            line[cols / 8] |= 0xff << (cols % 8);
        }
        blocked.copy_rows_to_columns(rows, cols);
        let open_squares = count_open_squares(blocked.along(Axis::Horizontal), rows);
        let marks = Marks::default();
        Ok(Self {
            rows,
            cols,
            blocked,
            open_squares,
            tiles: None,
            thin_walls: None,
            odd_cells: None,
            marks,
            edits: Edits::default(),
        })
    }
}

/// The number of cells that every row has.
pub(super) fn common_length<T>(rows: &[impl AsRef<[T]>]) -> Result<usize> {
    let cols = rows.first().map_or(0, |row| row.as_ref().len());
    let Some(row) = rows.iter().position(|row| row.as_ref().len() != cols) else { return Ok(cols) };
    let len = rows[row].as_ref().len();
    let cause = format!("this row has {len} cells, but the first has {cols}");
    Err(Error::new(ErrorKind::Ragged, cause).at(row + 1, len.min(cols) + 1))
}

fn count_open_squares(walls: Lines, rows: usize) -> usize {
    let top_rows = walls.index(Pos::new(0, 0))..walls.index(Pos::new(rows - 1, 0));
    let squares = top_rows.step_by(WINDOW).map(|index| {
        // A square is two open pairs side by side, each a cell and the one below it.
        let pairs = !(walls.window_up(index) | walls.window_up(index + walls.stride));
        let squares = pairs & (pairs >> 1);
        (squares & ((1 << WINDOW) - 1)).count_ones() as usize
    });
    squares.sum()
}

/// Refuses a size before anything is allocated for it.
pub(crate) fn check_size(rows: usize, cols: usize) -> Result<()> {
    let (kind, fault) = if rows == 0 || cols == 0 {
        (ErrorKind::Empty, "is empty".to_owned())
    } else if rows.max(cols) > MAX_SIDE {
        (ErrorKind::TooLarge, format!("is past the limit of {MAX_SIDE} cells a side"))
    } else if rows.saturating_mul(cols) > MAX_CELLS {
        (ErrorKind::TooLarge, format!("is past the limit of {MAX_CELLS} cells in all"))
    } else {
        return Ok(());
    };
    Err(Error::new(kind, format!("a grid of {rows} rows and {cols} columns {fault}")))
}
