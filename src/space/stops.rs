//! Rolling from stop to stop.

use super::abort::Attempt;
use super::entry::Link;
use super::ice::{Ice, Reach};
use super::numbering::{Node, Numbering};
use super::rolls::Rolls;
use super::traits::Space;
use crate::error::Result;
use crate::grid::{Axis, Direction, Grid, Pos, Wrap};
use crate::rules::Minimize;

/// If `PLAIN`, the grid has only walls. If it `WRAPS`, a roll that comes to an edge is followed.
pub(crate) struct Stops<'a, const PLAIN: bool, const WRAPS: bool = false> {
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

impl<'a, const PLAIN: bool, const WRAPS: bool> Stops<'a, PLAIN, WRAPS> {
    pub fn new(grid: &'a Grid, minimize: Minimize, wrap: Wrap, rolls: &'a mut Rolls) -> Self {
        rolls.forget_for(wrap);
        let by_col = Numbering::along(grid, Axis::Vertical);
        Self { grid, by_row: Numbering::of(grid), by_col, ice: Ice::new(grid), rolls, minimize }
    }

    /// The rolls to lower and to higher offsets. `bit` is the cell's in a line of that axis.
    #[inline(always)]
    fn ends(&mut self, from: Node, axis: Axis, bit: Node) -> Result<[End; 2]> {
        let [to_lower, to_higher] = axis.directions();
        let ice = if PLAIN { self.ice.known_plain() } else { self.ice };
        let stays_inside = |reach: &Reach| {
            let offset = axis.orient(self.pos(from)).col;
            let len = axis.orient(Pos::new(self.grid.rows(), self.grid.cols())).col;
            offset > reach.lower as usize && offset + (reach.higher as usize) < len - 1
        };
        let Some(reach) = ice.reach(bit as usize).filter(|it| !WRAPS || stays_inside(it)) else {
            return Ok([self.follow(from, to_lower)?, self.follow(from, to_higher)?]);
        };
        let end = |direction: Direction, cells: u32| {
            let (rows, cols) = direction.delta();
            let node =
                self.by_row.shifted(from, rows as i32 * cells as i32, cols as i32 * cells as i32);
            End { node, cells: cells.into() }
        };
        Ok([end(to_lower, reach.lower), end(to_higher, reach.higher)])
    }

    #[cold]
    #[inline(never)]
    fn follow(&mut self, from: Node, direction: Direction) -> Result<End> {
        Ok(match self.rolls.follow(self.grid, self.pos(from), direction)? {
            Some(rest) => End { node: self.by_row.node(rest.pos), cells: rest.cells },
            None => End { node: from, cells: 0 },
        })
    }
}

impl<const PLAIN: bool, const WRAPS: bool> Space for Stops<'_, PLAIN, WRAPS> {
    type Cost = u64;

    const ILLEGAL_LINKS_STAY: bool = true;

    fn most_links(&self) -> usize {
        Direction::ALL.len()
    }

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
            let cost = self.minimize.cost_of(cells);
            offer(Link { is_legal: cells > 0, way, to: node, cost })?;
        }
        Ok(())
    }
}
