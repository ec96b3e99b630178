//! Baselines on a byte of exits for each cell, which serves thin walls and stop tiles too.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use mazeroll::{Direction, Grid, Pos, Tile};
use pathfinding::prelude::{astar, dijkstra};

use crate::support::maps::Ends;

/// The low four bits are the ways out, in this order.
const WAYS: [Direction; 4] = [Direction::Down, Direction::Up, Direction::Right, Direction::Left];
const STOP: u8 = 16;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone)]
pub struct Exits {
    exits: Vec<u8>,
    cols: u32,
}

/// Costs in a flat array, and a heap of words that hold a cost above a node.
struct ArrayHeap {
    costs: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl ArrayHeap {
    fn new(nodes: usize) -> Self {
        Self { costs: vec![UNREACHED; nodes], heap: BinaryHeap::new() }
    }

    #[inline]
    fn offer(&mut self, node: u32, cost: u32) {
        if cost < self.costs[node as usize] {
            self.costs[node as usize] = cost;
            self.heap.push(Reverse(u64::from(cost) << 32 | u64::from(node)));
        }
    }

    #[inline]
    fn take(&mut self) -> Option<(u32, u32)> {
        loop {
            let Reverse(word) = self.heap.pop()?;
            let node = word as u32;
            let cost = (word >> 32) as u32;
            if self.costs[node as usize] == cost {
                return Some((node, cost));
            }
        }
    }
}

impl Exits {
    pub fn new(grid: &Grid) -> Self {
        let byte = |pos: Pos| {
            let mut byte = if grid.tile(pos) == Tile::Stop { STOP } else { 0 };
            for (bit, way) in WAYS.into_iter().enumerate() {
                let is_open = grid.neighbor(pos, way).is_some_and(|next| grid.is_open(next));
                byte |= u8::from(is_open && !grid.has_thin_wall(pos, way)) << bit;
            }
            byte
        };
        Self { exits: grid.positions().map(byte).collect(), cols: grid.cols() as u32 }
    }

    fn node(&self, pos: Pos) -> u32 {
        pos.row as u32 * self.cols + pos.col as u32
    }

    #[inline]
    fn step(&self, from: u32, way: usize) -> Option<u32> {
        let change = [self.cols, self.cols.wrapping_neg(), 1, u32::MAX][way];
        (self.exits[from as usize] >> way & 1 != 0).then(|| from.wrapping_add(change))
    }

    #[inline]
    fn steps(&self, from: u32) -> impl Iterator<Item = u32> {
        (0..4).filter_map(move |way| self.step(from, way))
    }

    #[inline]
    fn rolls(&self, from: u32) -> impl Iterator<Item = (u32, u32)> {
        (0..4).filter_map(move |way| {
            let mut node = self.step(from, way)?;
            let change = node.wrapping_sub(from);
            let mut cells = 1;
            while self.exits[node as usize] & (STOP | 1 << way) == 1 << way {
                node = node.wrapping_add(change);
                cells += 1;
            }
            Some((node, cells))
        })
    }

    fn read(&self, costs: &[u32], at: Pos) -> Option<f64> {
        let cost = costs[self.node(at) as usize];
        (cost != UNREACHED).then_some(cost.into())
    }

    /// With `pathfinding`.
    pub fn roll(&self, (start, goal): Ends, is_guided: bool) -> Option<f64> {
        let first = self.node(start);
        let last = self.node(goal);
        let rolls = |&from: &u32| self.rolls(from);
        let manhattan = |&node: &u32| {
            let rows = (node / self.cols).abs_diff(goal.row as u32);
            rows + (node % self.cols).abs_diff(goal.col as u32)
        };
        let found = if is_guided {
            astar(&first, rolls, manhattan, |&node| node == last)
        } else {
            dijkstra(&first, rolls, |&node| node == last)
        };
        found.map(|(_, cost)| cost.into())
    }

    /// The cost of every stop, read at the goal.
    pub fn roll_field(&self, (start, goal): Ends) -> Option<f64> {
        let mut search = ArrayHeap::new(self.exits.len());
        search.offer(self.node(start), 0);
        while let Some((node, cost)) = search.take() {
            self.rolls(node).for_each(|(end, cells)| search.offer(end, cost + cells));
        }
        self.read(&search.costs, goal)
    }

    /// The steps to every cell, read at the goal.
    pub fn step_field(&self, (start, goal): Ends) -> Option<f64> {
        let mut steps = vec![UNREACHED; self.exits.len()];
        let mut queue = VecDeque::from([self.node(start)]);
        steps[self.node(start) as usize] = 0;
        while let Some(node) = queue.pop_front() {
            let further = steps[node as usize] + 1;
            for next in self.steps(node) {
                if steps[next as usize] == UNREACHED {
                    steps[next as usize] = further;
                    queue.push_back(next);
                }
            }
        }
        self.read(&steps, goal)
    }

    /// The length of a route that is built in full.
    pub fn step_route(&self, (start, goal): Ends) -> Option<f64> {
        let first = self.node(start);
        let last = self.node(goal);
        let mut parents = vec![UNREACHED; self.exits.len()];
        let mut queue = VecDeque::from([first]);
        parents[first as usize] = first;
        while parents[last as usize] == UNREACHED {
            let node = queue.pop_front()?;
            for next in self.steps(node) {
                if parents[next as usize] == UNREACHED {
                    parents[next as usize] = node;
                    queue.push_back(next);
                }
            }
        }
        let parent = |&node: &u32| (node != first).then(|| parents[node as usize]);
        let mut route = Vec::from_iter(std::iter::successors(Some(last), parent));
        route.reverse();
        Some((std::hint::black_box(route).len() - 1) as f64)
    }

    fn is_fork(&self, node: u32, first: u32) -> bool {
        (self.exits[node as usize] & 15).count_ones() + u32::from(node == first) > 2
    }

    /// The decisions in a maze without loops, where the first way to a cell is the only one.
    pub fn decisions_in_tree(&self, (start, goal): Ends) -> Option<f64> {
        let first = self.node(start);
        let last = self.node(goal);
        let mut seen = vec![false; self.exits.len()];
        let mut queue = VecDeque::from([(first, 0_u32)]);
        seen[first as usize] = true;
        while let Some((node, decisions)) = queue.pop_front() {
            if node == last {
                return Some(decisions.into());
            }
            let decisions = decisions + u32::from(self.is_fork(node, first));
            for next in self.steps(node) {
                if !seen[next as usize] {
                    seen[next as usize] = true;
                    queue.push_back((next, decisions));
                }
            }
        }
        None
    }

    /// The fewest decisions on any shortest route.
    pub fn fewest_decisions(&self, (start, goal): Ends) -> Option<f64> {
        let first = self.node(start);
        let last = self.node(goal);
        // Steps, counted from 1, and decisions.
        let mut labels = vec![[0_u32; 2]; self.exits.len()];
        let mut queue = VecDeque::from([first]);
        labels[first as usize] = [1, 0];
        while let Some(node) = queue.pop_front() {
            let [steps, decisions] = labels[node as usize];
            if node == last {
                return Some(decisions.into());
            }
            let decisions = decisions + u32::from(self.is_fork(node, first));
            for next in self.steps(node) {
                let label = &mut labels[next as usize];
                if label[0] == 0 {
                    *label = [steps + 1, decisions];
                    queue.push_back(next);
                } else if label[0] == steps + 1 {
                    label[1] = label[1].min(decisions);
                }
            }
        }
        None
    }

    pub fn weighted(&self, (start, goal): Ends, weights: &[u8]) -> Option<f64> {
        let last = self.node(goal);
        let mut search = ArrayHeap::new(self.exits.len());
        search.offer(self.node(start), 0);
        while let Some((node, cost)) = search.take() {
            if node == last {
                return Some(cost.into());
            }
            for next in self.steps(node) {
                search.offer(next, cost + u32::from(weights[next as usize]));
            }
        }
        None
    }

    /// A state is a cell and the axis of its next run.
    pub fn steered(&self, (start, goal): Ends, weights: &[u8], runs: [u32; 2]) -> Option<f64> {
        let [least, most] = runs;
        let last = self.node(goal);
        let mut search = ArrayHeap::new(2 * self.exits.len());
        (0..2).for_each(|axis| search.offer(2 * self.node(start) + axis, 0));
        while let Some((state, cost)) = search.take() {
            let from = state / 2;
            let axis = state % 2;
            if from == last {
                return Some(cost.into());
            }
            for way in [2 * axis, 2 * axis + 1] {
                let mut node = from;
                let mut cost = cost;
                for cells in 1..most + 1 {
                    let Some(next) = self.step(node, way as usize) else { break };
                    node = next;
                    cost += u32::from(weights[node as usize]);
                    if cells >= least {
                        search.offer(2 * node + 1 - axis, cost);
                    }
                }
            }
        }
        None
    }
}
