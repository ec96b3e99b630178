//! A cell that a search for detours has reached.

use crate::grid::Pos;
use crate::search::kernels::bullseye::Bullseye;
use crate::search::trail::Trail;
use crate::space::{Node, Numbering};

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub node: Node,
    /// How far the centre lies below it and to its right.
    pub rows: i32,
    pub cols: i32,
    /// An index into the trail. Its top bit is a *receipt*, while a cell that has paid its toll
    /// waits.
    pub parent: u32,
}

impl Cell {
    const RECEIPT: u32 = 1 << 31;

    pub fn start(cells: Numbering, start: Pos, bullseye: Bullseye) -> Self {
        let [rows, cols] = bullseye.gaps(start);
        Self { node: cells.node(start), rows, cols, parent: Trail::START }
    }

    #[inline(always)]
    pub fn with_receipt(self) -> Self {
        Self { parent: self.parent | Self::RECEIPT, ..self }
    }

    /// Whether it had one.
    #[inline(always)]
    pub fn take_receipt(&mut self) -> bool {
        let has_paid = self.parent & Self::RECEIPT != 0;
        self.parent &= !Self::RECEIPT;
        has_paid
    }
}
