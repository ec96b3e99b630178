//! Leaping from cell to cell.

use std::hint::select_unpredictable;

use super::abort::Attempt;
use super::entry::Link;
use super::floor::Floor;
use super::numbering::Node;
use super::traits::Space;
use crate::grid::{Offset, Pos};
use crate::rules::walk;

#[derive(Clone, Copy)]
pub(crate) struct Leaps<'a> {
    pub floor: Floor<'a>,
    /// Few enough for a way to name each.
    pub offsets: &'a [Offset],
}

impl Leaps<'_> {
    pub const MOST_OFFSETS: usize = 1 << u8::BITS;

    /// The open cells from which a leap would set foot on this one, each with its way.
    pub fn takeoffs(self, cell: Pos) -> impl Iterator<Item = (usize, Pos)> {
        self.offsets.iter().enumerate().filter_map(move |(way, leap)| {
            let from = cell.offset(leap.rows.wrapping_neg(), leap.cols.wrapping_neg())?;
            self.floor.grid.is_open(from).then_some((way, from))
        })
    }
}

impl Space for Leaps<'_> {
    type Cost = u64;

    fn most_links(&self) -> usize {
        self.offsets.len().max(1)
    }

    fn node_limit(&self) -> Option<usize> {
        Some(self.floor.cells.node_limit())
    }

    #[inline(always)]
    fn pos(&self, node: Node) -> Pos {
        self.floor.cells.pos(node)
    }

    #[inline(always)]
    fn moves(
        &mut self,
        from: Node,
        mut offer: impl FnMut(Link<u64>) -> Attempt<()>,
    ) -> Attempt<()> {
        let Floor { grid, cells, .. } = self.floor;
        let here = cells.pos(from);
        if self.floor.is_reversed() {
            return self.takeoffs(walk::entered(grid, here)).try_for_each(|(way, takeoff)| {
                let is_legal = self.offsets[way].landing(grid, takeoff).is_some();
                offer(Link { is_legal, way: way as u8, to: cells.node(takeoff), cost: 1 })
            });
        }
        let leaves_odd_cell = self.floor.is_odd(from);
        for (way, &offset) in self.offsets.iter().enumerate() {
            // Past the top or the left edge, this wraps to a cell outside every grid.
            let row = here.row.wrapping_add_signed(offset.rows);
            let col = here.col.wrapping_add_signed(offset.cols);
            let is_inside = (row < grid.rows()) & (col < grid.cols());
            let shifted = cells.shifted(from, offset.rows as i32, offset.cols as i32);
            // A link must lead to some node, even if it is not legal.
            let mut to = select_unpredictable(is_inside, shifted, from);
            if leaves_odd_cell || self.floor.is_odd(to) {
                to = offset.landing(grid, here).map_or(from, |landing| cells.node(landing));
            }
            let is_legal = (to != from) & !self.floor.is_wall(to);
            offer(Link { is_legal, way: way as u8, to, cost: 1 })?;
        }
        Ok(())
    }
}
