//! Cells as numbers.

use crate::grid::{Axis, Compass, Grid, Pos};

/// The number of a state in its space.
pub(crate) type Node = u32;

/// Gives each cell the number of its bit among the walls. That plane is padded, so even a cell on
/// the edge has eight neighbours with numbers of their own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbering {
    origin: u32,
    stride: u32,
    lines: u32,
    line_len: u32,
    /// 2⁶⁴ / `stride`, rounded up, which makes a division into a multiplication.
    reciprocal: u64,
}

impl Numbering {
    /// By rows.
    #[inline]
    pub fn of(grid: &Grid) -> Self {
        Self::along(grid, Axis::Horizontal)
    }

    /// Positions are then a line and an offset, as [`Axis::orient`] gives them.
    #[inline]
    pub fn along(grid: &Grid, axis: Axis) -> Self {
        let walls = grid.walls(axis);
        let size = axis.orient(Pos::new(grid.rows(), grid.cols()));
        Self {
            origin: walls.index(Pos::new(0, 0)) as u32,
            stride: walls.stride as u32,
            lines: size.row as u32,
            line_len: size.col as u32,
            reciprocal: u64::MAX / walls.stride as u64 + 1,
        }
    }

    /// Above every cell and its neighbours.
    #[inline]
    pub fn node_limit(self) -> usize {
        (self.origin + (self.lines + 1) * self.stride) as usize
    }

    /// For a position inside the grid.
    #[inline(always)]
    pub fn node(self, pos: Pos) -> Node {
        self.origin + pos.row as u32 * self.stride + pos.col as u32
    }

    /// Every cell, line by line.
    pub fn nodes(self) -> impl Iterator<Item = Node> {
        let firsts = (0..self.lines).map(move |line| self.origin + line * self.stride);
        firsts.flat_map(move |first| first..first + self.line_len)
    }

    /// For any position.
    #[inline]
    pub fn find(self, pos: Pos) -> Option<Node> {
        let is_inside = pos.row < self.lines as usize && pos.col < self.line_len as usize;
        is_inside.then(|| self.node(pos))
    }

    #[inline(always)]
    pub fn pos(self, node: Node) -> Pos {
        let number = node - self.origin;
        let line = ((u128::from(number) * u128::from(self.reciprocal)) >> 64) as u32;
        Pos::new(line as usize, (number - line * self.stride) as usize)
    }

    #[inline(always)]
    pub fn shifted(self, node: Node, rows: i32, cols: i32) -> Node {
        node.wrapping_add_signed(rows.wrapping_mul(self.stride as i32).wrapping_add(cols))
    }

    #[inline(always)]
    pub fn neighbor(self, node: Node, way: Compass) -> Node {
        let (rows, cols) = way.delta();
        self.shifted(node, rows as i32, cols as i32)
    }
}
