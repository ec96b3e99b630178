//! Baselines on a padded array of weights, in which 0 is a wall.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use mazeroll::{Grid, Pos};
use pathfinding::prelude::astar;

use crate::support::maps::Ends;

const STRAIGHT: u64 = 1 << 30;
const DIAGONAL: u64 = 1_518_500_250;

#[derive(Clone)]
pub struct Terrain {
    weights: Vec<u8>,
    stride: u32,
}

impl Terrain {
    /// The least `weight` is 1.
    pub fn new(grid: &Grid, weight: impl Fn(Pos) -> u32) -> Self {
        let stride = grid.cols() + 2;
        let mut terrain =
            Self { weights: vec![0; (grid.rows() + 2) * stride], stride: stride as u32 };
        for pos in grid.positions().filter(|&pos| grid.is_open(pos)) {
            let node = terrain.node(pos);
            terrain.weights[node as usize] = weight(pos) as u8;
        }
        terrain
    }

    fn node(&self, pos: Pos) -> u32 {
        (pos.row as u32 + 1) * self.stride + pos.col as u32 + 1
    }

    /// Each is at a right angle to the next.
    fn ways(&self) -> [u32; 4] {
        [self.stride, 1, self.stride.wrapping_neg(), u32::MAX]
    }

    #[inline]
    fn steps(&self, from: u32) -> impl Iterator<Item = (u32, u32)> {
        let step = move |way| (from.wrapping_add(way), self.weight(from.wrapping_add(way)));
        self.ways().into_iter().map(step).filter(|&(_, weight)| weight > 0)
    }

    #[inline]
    fn weight(&self, node: u32) -> u32 {
        self.weights[node as usize].into()
    }

    #[inline]
    fn gaps(&self, node: u32, goal: Pos) -> [u32; 2] {
        let rows = (node / self.stride).abs_diff(goal.row as u32 + 1);
        [rows, (node % self.stride).abs_diff(goal.col as u32 + 1)]
    }

    pub fn four_ways(&self, (start, goal): Ends) -> Option<f64> {
        let last = self.node(goal);
        let manhattan = |&node: &u32| self.gaps(node, goal).iter().sum();
        let found =
            astar(&self.node(start), |&from| self.steps(from), manhattan, |&node| node == last);
        found.map(|(_, cost)| cost.into())
    }

    pub fn eight_ways(&self, (start, goal): Ends) -> Option<f64> {
        let ways = self.ways();
        let steps = |&from: &u32| {
            let sides = ways.map(|way| u64::from(self.weight(from.wrapping_add(way))));
            let mut next = [(0, 0); 8];
            let mut len = 0;
            for index in (0..4).filter(|&index| sides[index] > 0) {
                let side = from.wrapping_add(ways[index]);
                next[len] = (side, sides[index] * STRAIGHT);
                len += 1;
                let turn = (index + 1) % 4;
                let corner = side.wrapping_add(ways[turn]);
                if sides[turn] > 0 && self.weight(corner) > 0 {
                    next[len] = (corner, u64::from(self.weight(corner)) * DIAGONAL);
                    len += 1;
                }
            }
            next.into_iter().take(len)
        };
        let octile = |&node: &u32| {
            let [rows, cols] = self.gaps(node, goal).map(u64::from);
            rows.abs_diff(cols) * STRAIGHT + rows.min(cols) * DIAGONAL
        };
        let last = self.node(goal);
        let found = astar(&self.node(start), steps, octile, |&node| node == last);
        found.map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }

    /// Labels every open cell by breadth-first search. Gives the number of regions, and the size of
    /// the one that holds `probe`.
    pub fn regions(&self, probe: Pos) -> [usize; 2] {
        let mut labels = vec![0_u32; self.weights.len()];
        let mut sizes = Vec::new();
        let mut queue = VecDeque::new();
        for first in 0..self.weights.len() {
            if self.weights[first] == 0 || labels[first] != 0 {
                continue;
            }
            let label = sizes.len() as u32 + 1;
            let mut size = 0;
            labels[first] = label;
            queue.push_back(first as u32);
            while let Some(node) = queue.pop_front() {
                size += 1;
                for (next, _) in self.steps(node) {
                    if labels[next as usize] == 0 {
                        labels[next as usize] = label;
                        queue.push_back(next);
                    }
                }
            }
            sizes.push(size);
        }
        [sizes.len(), sizes[labels[self.node(probe) as usize] as usize - 1]]
    }

    /// The least cost of every cell from starts that have costs, read at the `probe`.
    pub fn field(&self, starts: &[(Pos, u64)], probe: Pos) -> f64 {
        let mut costs = vec![u32::MAX; self.weights.len()];
        let word = |cost: u32, node: u32| Reverse(u64::from(cost) << 32 | u64::from(node));
        let mut heap = BinaryHeap::from_iter(starts.iter().map(|&(start, cost)| {
            costs[self.node(start) as usize] = cost as u32;
            word(cost as u32, self.node(start))
        }));
        while let Some(Reverse(top)) = heap.pop() {
            let cost = (top >> 32) as u32;
            if costs[top as u32 as usize] != cost {
                continue;
            }
            for (next, weight) in self.steps(top as u32) {
                if cost + weight < costs[next as usize] {
                    costs[next as usize] = cost + weight;
                    heap.push(word(cost + weight, next));
                }
            }
        }
        costs[self.node(probe) as usize].into()
    }
}
