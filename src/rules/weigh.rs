//! Where weights come from: a closure or a table. Other crates cannot name these types.

use crate::grid::{Pos, Weights};

/// A call through a pointer costs more than most weights do, so one call can ask about many cells.
pub trait Weigh {
    fn at(&self, pos: Pos) -> u32;

    /// Fills `sums` with the weight of the cell at `first`, of that and the next in its line, and
    /// so on. `step` is the row and the column that lead from one to the next.
    fn sum_along(&self, first: Pos, step: Pos, sums: &mut [u64]) {
        let mut pos = first;
        let mut sum = 0;
        for slot in sums {
            sum += u64::from(self.at(pos));
            *slot = sum;
            pos = Pos::new(pos.row + step.row, pos.col + step.col);
        }
    }

    #[inline]
    fn table(&self) -> Option<&Weights> {
        None
    }
}

impl<W: Fn(Pos) -> u32> Weigh for W {
    #[inline]
    fn at(&self, pos: Pos) -> u32 {
        self(pos)
    }
}

impl Weigh for Weights {
    /// Only cells of a grid that the table covers are asked for.
    #[inline]
    fn at(&self, pos: Pos) -> u32 {
        self.get(pos).unwrap_or(u32::MAX)
    }

    #[inline]
    fn table(&self) -> Option<&Weights> {
        Some(self)
    }
}

/// The weights of a walk, with their type taken off.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "it holds a closure")]
pub struct Ground<'a> {
    source: &'a dyn Weigh,
    /// The same source, if it can be read without a call.
    pub(crate) table: Option<&'a Weights>,
    /// No cell weighs less.
    pub(crate) least: u32,
}

impl<'a> Ground<'a> {
    /// A table knows its least weight, so `stated_least` is only for a closure.
    #[inline]
    pub(crate) fn new(source: &'a impl Weigh, stated_least: u32) -> Self {
        let table = source.table();
        Self { source, table, least: table.map_or(stated_least, Weights::least) }
    }

    /// For an open cell of a grid that the weights cover.
    #[inline(always)]
    pub(crate) fn at(self, pos: Pos) -> u32 {
        match self.table {
            Some(table) => table.cells()[pos.row * table.cols() + pos.col],
            None => self.source.at(pos).max(self.least),
        }
    }
}
