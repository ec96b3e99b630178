//! A table of what each cell costs to enter.

use std::collections::BTreeMap;
use std::fmt;

use super::edits::Edits;
use super::{Grid, Pos, build, outside};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::refused;

/// What each cell of a grid costs to enter, for
/// [`Weighted::from_table`](crate::Weighted::from_table).
///
/// Walls belong to the [`Grid`]: here a weight of 0 is a cell that costs nothing. The least weight
/// guides a search, so give the cells under walls an ordinary weight, and not 0.
///
/// ```
/// use mazeroll::Weights;
///
/// let mut weights = Weights::from_rows([[2, 9, 2], [2, 2, 2]])?;
/// weights.set((1, 1), 1)?;
/// assert_eq!((weights.get((0, 1)), weights.least()), (Some(9), 1));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Weights {
    rows: usize,
    cols: usize,
    /// In reading order.
    cells: Vec<u32>,
    /// How many cells have each weight, so that no edit has to look for the least.
    counts: BTreeMap<u32, usize>,
    pub(crate) edits: Edits,
}

impl Weights {
    /// A table in which each cell has the weight that `weight` gives it.
    ///
    /// # Errors
    ///
    /// As [`Grid::new`].
    pub fn from_fn(rows: usize, cols: usize, mut weight: impl FnMut(Pos) -> u32) -> Result<Self> {
        Self::try_from_fn(rows, cols, |pos| Ok(weight(pos)))
    }

    /// A table from rows of any type of integer.
    ///
    /// # Errors
    ///
    /// As [`Grid::new`]; [`Ragged`](ErrorKind::Ragged) if rows differ in length;
    /// [`UnknownGlyph`](ErrorKind::UnknownGlyph) for a weight below 0 or above `u32::MAX`.
    pub fn from_rows<R, T>(rows: impl AsRef<[R]>) -> Result<Self>
    where
        R: AsRef<[T]>,
        T: TryInto<u32> + Copy + fmt::Display,
    {
        let rows = rows.as_ref();
        Self::try_from_fn(rows.len(), build::common_length(rows)?, |pos| {
            let value = rows[pos.row].as_ref()[pos.col];
            value.try_into().map_err(|_| {
                let cause = format!("cell {pos} is {value}, but {}", Self::RANGE);
                Error::new(ErrorKind::UnknownGlyph, cause).at(pos.row + 1, pos.col + 1)
            })
        })
    }

    /// For messages.
    pub(crate) const RANGE: &str = "a weight is a whole number from 0 to 4294967295";

    fn try_from_fn(
        rows: usize,
        cols: usize,
        mut weight: impl FnMut(Pos) -> Result<u32>,
    ) -> Result<Self> {
        build::check_size(rows, cols)?;
        let mut cells = Vec::new();
        cells.try_reserve_exact(rows * cols).map_err(refused)?;
        for row in 0..rows {
            for col in 0..cols {
                cells.push(weight(Pos::new(row, col))?);
            }
        }
        Ok(Self::of_cells(cols, cells))
    }

    /// `cells` are whole rows, in reading order.
    pub(crate) fn of_cells(cols: usize, cells: Vec<u32>) -> Self {
        let mut counts = BTreeMap::new();
        for run in cells.chunk_by(u32::eq) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        Self { rows: cells.len() / cols, cols, cells, counts, edits: Edits::default() }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The weight of a cell, unless it lies outside the table.
    #[inline]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<u32> {
        self.index(pos.into()).map(|index| self.cells[index])
    }

    /// Changes the weight of a cell.
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`](ErrorKind::OutOfBounds) if `pos` lies outside the table.
    pub fn set(&mut self, pos: impl Into<Pos>, weight: u32) -> Result<()> {
        let pos = pos.into();
        let index =
            self.index(pos).ok_or_else(|| outside("position", pos, self.rows, self.cols))?;
        let old = std::mem::replace(&mut self.cells[index], weight);
        self.edits.note(index, self.cells.len());
        *self.counts.entry(weight).or_default() += 1;
        let left = self.counts.entry(old).or_default();
        *left -= 1;
        if *left == 0 {
            self.counts.remove(&old);
        }
        Ok(())
    }

    /// The least weight of any cell.
    #[inline]
    pub fn least(&self) -> u32 {
        self.counts.first_key_value().map_or(0, |(&weight, _)| weight)
    }

    #[inline]
    fn index(&self, pos: Pos) -> Option<usize> {
        (pos.row < self.rows && pos.col < self.cols).then(|| pos.row * self.cols + pos.col)
    }

    /// In reading order.
    #[inline]
    pub(crate) fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// Refuses a grid of another size.
    #[inline]
    pub(crate) fn check_covers(&self, grid: &Grid) -> Result<()> {
        let is_same_size = self.rows == grid.rows() && self.cols == grid.cols();
        if is_same_size { Ok(()) } else { Err(self.other_size(grid)) }
    }

    #[cold]
    fn other_size(&self, grid: &Grid) -> Error {
        let size = |rows, cols| format!("{rows} rows and {cols} columns");
        let own = size(self.rows, self.cols);
        let other = size(grid.rows(), grid.cols());
        let mut cause = format!("the table of weights has {own}, but the grid has {other}");
        if self.rows == grid.cols() && self.cols == grid.rows() {
            cause += "; rows and columns look swapped";
        }
        Error::new(ErrorKind::InvalidOption, cause)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights")
            .field("rows", &self.rows)
            .field("cols", &self.cols)
            .field("least", &self.least())
            .finish_non_exhaustive()
    }
}
