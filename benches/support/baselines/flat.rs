//! Baselines on a padded array of open cells.

use std::collections::VecDeque;
use std::rc::Rc;

use mazeroll::{Grid, Pos};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional, dijkstra};

use crate::support::maps::Ends;

const STRAIGHT: u64 = 1 << 30;
const DIAGONAL: u64 = 1_518_500_250;

#[derive(Clone)]
pub struct Flat {
    open: Rc<Vec<bool>>,
    /// Inside the grid, whether open or not.
    inside: Vec<bool>,
    stride: u32,
    padding: u32,
}

impl Flat {
    pub fn new(grid: &Grid, padding: usize) -> Self {
        let stride = grid.cols() + 2 * padding;
        let pos = |node: usize| {
            Pos::new((node / stride).wrapping_sub(padding), (node % stride).wrapping_sub(padding))
        };
        let cells = (0..(grid.rows() + 2 * padding) * stride).map(pos);
        Self {
            open: Rc::new(cells.clone().map(|pos| grid.is_open(pos)).collect()),
            inside: cells.map(|pos| grid.contains(pos)).collect(),
            stride: stride as u32,
            padding: padding as u32,
        }
    }

    /// A Westminster puzzle and its ends.
    pub fn parse(text: &str) -> (Self, Ends) {
        let stride = text.lines().next().unwrap().len() + 2;
        let mut open = Vec::with_capacity(text.len() + 4 * stride);
        let mut ends = Ends::default();
        open.resize(stride, false);
        for (row, line) in text.lines().filter(|line| !line.is_empty()).enumerate() {
            open.push(false);
            open.extend(line.bytes().map(|glyph| glyph != b'0'));
            open.push(false);
            ends.0 = line.find('S').map_or(ends.0, |col| Pos::new(row, col));
            ends.1 = line.find('F').map_or(ends.1, |col| Pos::new(row, col));
        }
        open.resize(open.len() + stride, false);
        (Self { open: Rc::new(open), inside: Vec::new(), stride: stride as u32, padding: 1 }, ends)
    }

    fn nodes(&self, (start, goal): Ends) -> [u32; 2] {
        [start, goal].map(|pos| {
            (pos.row as u32 + self.padding) * self.stride + pos.col as u32 + self.padding
        })
    }

    fn ways(&self) -> [u32; 4] {
        [self.stride, 1, self.stride.wrapping_neg(), u32::MAX]
    }

    /// The rows and columns from any node to `goal`.
    fn gaps(&self, goal: u32) -> impl Fn(u32) -> [u32; 2] {
        let stride = self.stride;
        let row = goal / self.stride;
        let col = goal % self.stride;
        move |node| [(node / stride).abs_diff(row), (node % stride).abs_diff(col)]
    }

    /// Rolls by the least cells. If `CATCHES`, the goal stops the ball.
    pub fn roll<const CATCHES: bool>(&self, ends: Ends, is_guided: bool) -> Option<f64> {
        let open = &self.open[..];
        let ways = self.ways();
        let [start, goal] = self.nodes(ends);
        let rolls = |&from: &u32| {
            ways.into_iter().filter_map(move |way| {
                let mut node = from;
                let mut cells = 0_u32;
                while open[node.wrapping_add(way) as usize] && !(CATCHES && node == goal) {
                    (node, cells) = (node.wrapping_add(way), cells + 1);
                }
                (cells > 0).then_some((node, cells))
            })
        };
        let gaps = self.gaps(goal);
        let found = if is_guided {
            astar(&start, rolls, |&node| gaps(node).iter().sum(), |&node| node == goal)
        } else {
            dijkstra(&start, rolls, |&node| node == goal)
        };
        found.map(|(_, cost)| cost.into())
    }

    fn leaps<const N: usize>(
        &self,
        offsets: [u32; N],
        from: u32,
    ) -> impl Iterator<Item = u32> + use<'_, N> {
        let open = &self.open[..];
        offsets
            .into_iter()
            .map(move |offset| from.wrapping_add(offset))
            .filter(move |&node| open[node as usize])
    }

    pub fn step_astar(&self, ends: Ends) -> Option<f64> {
        let ways = self.ways();
        let [start, goal] = self.nodes(ends);
        let gaps = self.gaps(goal);
        let steps = |&from: &u32| self.leaps(ways, from).map(|node| (node, 1_u32));
        astar(&start, steps, |&node| gaps(node).iter().sum(), |&node| node == goal)
            .map(|(_, cost)| cost.into())
    }

    fn walk(&self, ends: Ends) -> Option<Vec<u32>> {
        let ways = self.ways();
        let [start, goal] = self.nodes(ends);
        bfs(&start, |&from| self.leaps(ways, from), |&node| node == goal)
    }

    pub fn step_bfs(&self, ends: Ends) -> Option<f64> {
        self.walk(ends).map(|path| (path.len() - 1) as f64)
    }

    pub fn step_bfs_bidirectional(&self, ends: Ends) -> Option<f64> {
        let ways = self.ways();
        let [start, goal] = self.nodes(ends);
        let steps = |&from: &u32| self.leaps(ways, from);
        bfs_bidirectional(&start, &goal, steps, steps).map(|path| (path.len() - 1) as f64)
    }

    pub fn step8(&self, ends: Ends, is_guided: bool) -> Option<f64> {
        let open = &self.open[..];
        let ways = self.ways();
        let [start, goal] = self.nodes(ends);
        let steps = |&from: &u32| {
            let free = ways.map(|way| open[from.wrapping_add(way) as usize]);
            let mut next = [(0, 0); 8];
            let mut len = 0;
            for (index, way) in ways.into_iter().enumerate().filter(|&(index, _)| free[index]) {
                let side = from.wrapping_add(way);
                let turn = (index + 1) % 4;
                next[len] = (side, STRAIGHT);
                len += 1;
                if free[turn] && open[side.wrapping_add(ways[turn]) as usize] {
                    next[len] = (side.wrapping_add(ways[turn]), DIAGONAL);
                    len += 1;
                }
            }
            next.into_iter().take(len)
        };
        let gaps = self.gaps(goal);
        let octile = |&node: &u32| {
            let [rows, cols] = gaps(node).map(u64::from);
            rows.abs_diff(cols) * STRAIGHT + rows.min(cols) * DIAGONAL
        };
        let found = if is_guided {
            astar(&start, steps, octile, |&node| node == goal)
        } else {
            dijkstra(&start, steps, |&node| node == goal)
        };
        found.map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }

    /// Needs a padding of two. Unguided it is a breadth-first search.
    pub fn knight(&self, ends: Ends, is_guided: bool) -> Option<f64> {
        let offsets = KNIGHT.map(|(rows, cols)| (rows * self.stride as isize + cols) as u32);
        let [start, goal] = self.nodes(ends);
        if !is_guided {
            return bfs(&start, |&from| self.leaps(offsets, from), |&node| node == goal)
                .map(|path| (path.len() - 1) as f64);
        }
        let gaps = self.gaps(goal);
        let leaps = |&from: &u32| self.leaps(offsets, from).map(|node| (node, 1_u32));
        astar(&start, leaps, |&node| fewest_leaps(gaps(node)), |&node| node == goal)
            .map(|(_, cost)| cost.into())
    }

    /// Steps through at most `charges` walls. A state is a node above three bits of charges.
    pub fn dig(&self, ends: Ends, charges: u32, is_guided: bool) -> Option<f64> {
        let ways = self.ways();
        let [start, goal] = self.nodes(ends);
        let open = &self.open[..];
        let inside = &self.inside[..];
        let digs = |&state: &u32| {
            ways.into_iter().filter_map(move |way| {
                let node = (state >> 3).wrapping_add(way);
                let charges = (state & 7).checked_sub(u32::from(!open[node as usize]))?;
                inside[node as usize].then_some(node << 3 | charges)
            })
        };
        let first = start << 3 | charges;
        let is_goal = |&state: &u32| state >> 3 == goal;
        if !is_guided {
            return bfs(&first, digs, is_goal).map(|path| (path.len() - 1) as f64);
        }
        let gaps = self.gaps(goal);
        let priced = |state: &u32| digs(state).map(|next| (next, 1_u32));
        astar(&first, priced, |&state| gaps(state >> 3).iter().sum(), is_goal)
            .map(|(_, cost)| cost.into())
    }

    /// The steps to one goal from each start, read from one array of them all.
    pub fn field_by_array_bfs(&self, starts: &[Pos], goal: Pos) -> Vec<Option<f64>> {
        let ways = self.ways();
        let [first, _] = self.nodes((goal, goal));
        let mut steps = vec![u32::MAX; self.open.len()];
        let mut queue = VecDeque::from([first]);
        steps[first as usize] = 0;
        while let Some(node) = queue.pop_front() {
            for next in self.leaps(ways, node) {
                if steps[next as usize] == u32::MAX {
                    steps[next as usize] = steps[node as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        let steps_from = |&start| steps[self.nodes((start, goal))[0] as usize];
        starts
            .iter()
            .map(steps_from)
            .map(|steps| (steps != u32::MAX).then_some(steps.into()))
            .collect()
    }

    /// Count Luck with `pathfinding`: find the route, then count its forks.
    pub fn decisions_on_bfs(&self, ends: Ends) -> Option<f64> {
        let path = self.walk(ends)?;
        let is_fork = |&(index, &node): &(usize, &u32)| {
            self.leaps(self.ways(), node).count() > 1 + usize::from(index > 0)
        };
        Some(path[..path.len() - 1].iter().enumerate().filter(is_fork).count() as f64)
    }

    /// Count Luck as a competitive programmer writes it.
    pub fn decisions_by_array_bfs(&self, ends: Ends) -> Option<f64> {
        let ways = self.ways();
        let [start, goal] = self.nodes(ends);
        let mut unseen = self.open.to_vec();
        let mut queue = VecDeque::from([(start, 0_u32)]);
        unseen[start as usize] = false;
        while let Some((node, decisions)) = queue.pop_front() {
            if node == goal {
                return Some(decisions.into());
            }
            let around = ways.map(|way| node.wrapping_add(way) as usize);
            let decisions =
                decisions + u32::from(around.iter().filter(|&&next| unseen[next]).count() > 1);
            for next in around {
                if unseen[next] {
                    unseen[next] = false;
                    queue.push_back((next as u32, decisions));
                }
            }
        }
        None
    }
}

pub const KNIGHT: [(isize, isize); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// A lower bound for a knight, which both sides of the guided workload use.
pub fn fewest_leaps([rows, cols]: [u32; 2]) -> u32 {
    let leaps = rows.max(cols).div_ceil(2).max((rows + cols).div_ceil(3));
    leaps + (leaps + rows + cols) % 2
}
