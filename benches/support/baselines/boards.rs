//! Baselines on hexagons, and on a board whose edges all wrap.

use mazeroll::{Grid, Pos};
use pathfinding::prelude::{astar, bfs, dijkstra};

use crate::support::maps::Ends;

/// Odd rows lie to the right. A padded array of weights, in which 0 is a wall.
pub struct Hexagons {
    weights: Vec<u8>,
    stride: u32,
}

impl Hexagons {
    pub fn new(grid: &Grid, weight: impl Fn(Pos) -> u32) -> Self {
        // Each row is slid back by half its number, so that all cells have the same six offsets.
        let stride = grid.cols() + grid.rows() / 2 + 3;
        let mut board =
            Self { weights: vec![0; (grid.rows() + 2) * stride], stride: stride as u32 };
        for pos in grid.positions().filter(|&pos| grid.is_open(pos)) {
            let node = board.node(pos);
            board.weights[node as usize] = weight(pos) as u8;
        }
        board
    }

    fn node(&self, Pos { row, col }: Pos) -> u32 {
        let rows = self.weights.len() as u32 / self.stride - 2;
        (row as u32 + 1) * self.stride + col as u32 + 1 + rows / 2 - row as u32 / 2
    }

    fn steps(&self, from: u32) -> impl Iterator<Item = (u32, u32)> {
        let ways = [1, self.stride, self.stride - 1];
        let ends = ways.into_iter().flat_map(move |way| [from + way, from - way]);
        ends.map(|to| (to, self.weights[to as usize].into())).filter(|&(_, weight)| weight > 0)
    }

    pub fn by_astar(&self, (start, goal): Ends) -> Option<f64> {
        let last = self.node(goal);
        let axial = |node: u32| [node / self.stride, node % self.stride].map(|it| it as i32);
        let [goal_row, goal_col] = axial(last);
        let bound = |&node: &u32| {
            let [row, col] = axial(node);
            let (rows, cols) = (row - goal_row, col - goal_col);
            (rows.unsigned_abs() + cols.unsigned_abs() + (rows + cols).unsigned_abs()) / 2
        };
        let found = astar(&self.node(start), |&from| self.steps(from), bound, |&node| node == last);
        found.map(|(_, cost)| cost.into())
    }

    /// Only where every weight is 1.
    pub fn by_bfs(&self, (start, goal): Ends) -> Option<f64> {
        let (last, steps) = (self.node(goal), |&from: &u32| self.steps(from).map(|(to, _)| to));
        bfs(&self.node(start), steps, |&node| node == last).map(|path| path.len() as f64 - 1.0)
    }
}

/// A square whose side is a power of two, so that a mask wraps a row or a column.
pub struct Torus {
    open: Vec<bool>,
    shift: u32,
}

impl Torus {
    const WAYS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

    pub fn new(grid: &Grid) -> Self {
        assert!(grid.rows() == grid.cols() && grid.rows().is_power_of_two());
        let open = grid.positions().map(|pos| grid.is_open(pos)).collect();
        Self { open, shift: grid.rows().ilog2() }
    }

    #[inline]
    fn moved(&self, node: u32, [rows, cols]: [i32; 2]) -> Option<u32> {
        let mask = (1 << self.shift) - 1;
        let row = (node >> self.shift).wrapping_add_signed(rows) & mask;
        let next = row << self.shift | node.wrapping_add_signed(cols) & mask;
        self.open[next as usize].then_some(next)
    }

    /// `bound` is given the rows and the columns to go, the shorter way round.
    fn search<I: IntoIterator<Item = (u32, u64)>>(
        &self,
        (start, goal): Ends,
        moves: impl Fn(&u32) -> I,
        bound: Option<fn(u64, u64) -> u64>,
    ) -> Option<f64> {
        let [first, last] = [start, goal].map(|pos| (pos.row << self.shift | pos.col) as u32);
        let side = 1 << self.shift;
        let gap =
            |a: u32, b: usize| u64::from(a.abs_diff(b as u32).min(side - a.abs_diff(b as u32)));
        let found = match bound {
            Some(bound) => {
                let bound = |node: &u32| {
                    bound(gap(node >> self.shift, goal.row), gap(node & (side - 1), goal.col))
                };
                astar(&first, moves, bound, |&node| node == last)
            }
            None => dijkstra(&first, moves, |&node| node == last),
        };
        found.map(|(_, cost)| cost as f64)
    }

    pub fn step(&self, ends: Ends) -> Option<f64> {
        let steps = |&from: &u32| {
            Self::WAYS.into_iter().filter_map(move |way| Some((self.moved(from, way)?, 1)))
        };
        self.search(ends, steps, Some(|rows, cols| rows + cols))
    }

    pub fn step8(&self, ends: Ends) -> Option<f64> {
        const STRAIGHT: u64 = 1 << 30;
        const DIAGONAL: u64 = 1_518_500_250;
        let steps = |&from: &u32| {
            let sides = Self::WAYS.map(|way| self.moved(from, way));
            let corners = (0..4).filter_map(move |index| {
                let turn = (index + 1) % 4;
                Some((self.moved(sides[turn].and(sides[index])?, Self::WAYS[turn])?, DIAGONAL))
            });
            sides.into_iter().flatten().map(|to| (to, STRAIGHT)).chain(corners)
        };
        let octile = |rows: u64, cols| rows.abs_diff(cols) * STRAIGHT + rows.min(cols) * DIAGONAL;
        Some(self.search(ends, steps, Some(octile))? / STRAIGHT as f64)
    }

    pub fn roll(&self, ends: Ends, is_guided: bool) -> Option<f64> {
        let rolls = |&from: &u32| {
            Self::WAYS.into_iter().filter_map(move |way| {
                let (mut node, mut cells) = (from, 0);
                while let Some(next) = self.moved(node, way).filter(|&next| next != from) {
                    (node, cells) = (next, cells + 1);
                }
                (cells > 0 && self.moved(node, way).is_none()).then_some((node, cells))
            })
        };
        self.search(ends, rolls, is_guided.then_some(|rows, cols| rows + cols))
    }
}
