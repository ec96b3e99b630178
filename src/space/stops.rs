//! Rolling from stop to stop.

use super::attempt::Attempt;
use super::ice::Ice;
use super::numbering::{Node, Numbering};
use super::rolls::Rolls;
use super::traits::{Link, Space};
use crate::error::Result;
use crate::grid::{Axis, Direction, Grid, Pos};
use crate::rules::Minimize;

pub(crate) struct Stops<'a> {
    grid: &'a Grid,
    by_row: Numbering,
    by_col: Numbering,
    ice: Ice<'a>,
    rolls: &'a mut Rolls,
    minimize: Minimize,
}

/// Where a roll ends, and the cells that it enters: none if it is no legal move.
#[derive(Clone, Copy)]
struct End {
    node: Node,
    cells: u64,
}

impl<'a> Stops<'a> {
    pub fn new(grid: &'a Grid, minimize: Minimize, rolls: &'a mut Rolls) -> Self {
        rolls.forget();
        let by_col = Numbering::along(grid, Axis::Vertical);
        Self { grid, by_row: Numbering::of(grid), by_col, ice: Ice::new(grid), rolls, minimize }
    }

    /// The rolls to lower and to higher offsets. `bit` is the cell's in a line of that axis.
    #[inline(always)]
    fn ends(&mut self, from: Node, axis: Axis, bit: Node) -> Result<[End; 2]> {
        let [down, up] = axis.directions();
        let Some(reach) = self.ice.reach(bit as usize) else {
            return Ok([self.follow(from, down)?, self.follow(from, up)?]);
        };
        let end = |direction: Direction, cells: u32| {
            let (rows, cols) = direction.delta();
            let node =
                self.by_row.shifted(from, rows as i32 * cells as i32, cols as i32 * cells as i32);
            End { node, cells: cells.into() }
        };
        Ok([end(down, reach.down), end(up, reach.up)])
    }

    fn follow(&mut self, from: Node, direction: Direction) -> Result<End> {
        Ok(match self.rolls.follow(self.grid, self.pos(from), direction)? {
            Some(rest) => End { node: self.by_row.node(rest.pos), cells: rest.cells },
            None => End { node: from, cells: 0 },
        })
    }
}

impl Space for Stops<'_> {
    type Cost = u64;

    fn node_limit(&self) -> Option<usize> {
        Some(self.by_row.node_limit())
    }

    #[inline(always)]
    fn pos(&self, node: Node) -> Pos {
        self.by_row.pos(node)
    }

    #[inline(always)]
    fn moves(
        &mut self,
        from: Node,
        mut offer: impl FnMut(Link<u64>) -> Attempt<()>,
    ) -> Attempt<()> {
        let in_column = self.by_col.node(self.pos(from).transposed());
        let [left, right] = self.ends(from, Axis::Horizontal, from)?;
        let [up, down] = self.ends(from, Axis::Vertical, in_column)?;
        for (way, End { node, cells }) in (0..).zip([down, left, right, up]) {
            let cost = if self.minimize == Minimize::Cells { cells } else { 1 };
            offer(Link { is_legal: cells > 0, way, to: node, cost })?;
        }
        Ok(())
    }
}
