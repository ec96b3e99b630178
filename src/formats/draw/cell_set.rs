//! A set of a grid's cells.

use crate::grid::{Grid, Pos};

/// A bit for each cell up to the last that is in it, since an audit may find millions of traps.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct CellSet {
    rows: usize,
    cols: usize,
    words: Vec<u64>,
}

impl CellSet {
    pub fn new(grid: &Grid) -> Self {
        Self { rows: grid.rows(), cols: grid.cols(), words: Vec::new() }
    }

    fn index(&self, pos: Pos) -> Option<usize> {
        (pos.row < self.rows && pos.col < self.cols).then(|| pos.row * self.cols + pos.col)
    }

    /// Cells outside the grid are left out.
    pub fn extend(&mut self, cells: impl IntoIterator<Item = Pos>) {
        for cell in cells {
            let Some(index) = self.index(cell) else { continue };
            self.words.resize(self.words.len().max(index / 64 + 1), 0);
            self.words[index / 64] |= 1 << (index % 64);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    fn has(&self, index: usize) -> bool {
        self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.index(pos).is_some_and(|index| self.has(index))
    }

    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        let indices = (0..64 * self.words.len()).filter(|&index| self.has(index));
        indices.map(|index| Pos::new(index / self.cols, index % self.cols))
    }
}
