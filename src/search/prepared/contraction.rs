//! Taking nodes out of a graph, with shortcuts in their place.
//!
//! ```text
//! a -1- b -2- c   becomes   a -3- c,   and b keeps its two edges, which now lead *up*.
//! ```
//!
//! This is a contraction hierarchy that stops early: only a node whose removal adds few shortcuts
//! goes. That takes all of a maze without loops, and little of open ground, where the rest of a
//! hierarchy would be slow to build and no quicker to search. What is left is the *core*.

use crate::error::Result;
use crate::memory::{self, TryGrow};

pub(super) const NONE: u32 = u32::MAX;
pub(super) const NO_MOVE: u64 = u64::MAX;

pub(super) const OUT: usize = 0;
pub(super) const IN: usize = 1;

/// Which nodes are cheap to take out. One that no way leads through always is.
#[derive(Clone, Copy)]
struct Thrift {
    most_neighbors: usize,
    /// So many moves more than it had may be left in its place.
    most_growth: usize,
}

const STRICT: Thrift = Thrift { most_neighbors: 10, most_growth: 4 };

/// This clears rooms with narrow doors, but on open ground it takes twice as long for no gain. So it
/// follows only where little is left.
const LAX: Thrift = Thrift { most_neighbors: 16, most_growth: 12 };

/// Thousands of rolls may end on one cell. So only this much of a list is searched for a neighbour,
/// and one that is not found there is listed twice.
const MOST_SEARCHED: usize = 32;

/// Each round may lengthen every climb by a node.
const MOST_ROUNDS: usize = 100;

/// The moves to a neighbour and from it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub neighbor: u32,
    /// For a shortcut, the node that it stands in for.
    pub via: [u32; 2],
    pub costs: [u64; 2],
}

#[derive(Default)]
pub(super) struct Network {
    /// By node.
    pub edges: Vec<Vec<Edge>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Free,
    /// A neighbour has gone in this round. Were it to go too, a corridor would be peeled from its
    /// end, and a climb would have to pass every cell of it.
    Waiting,
    Gone,
}

impl Network {
    /// Of two moves between the same nodes, the cheaper counts.
    #[inline]
    pub fn add_move(&mut self, [from, to]: [u32; 2], cost: u64, via: u32) -> Result<()> {
        self.grow_to(from.max(to) as usize + 1)?;
        for (node, neighbor, way) in [(from, to, OUT), (to, from, IN)] {
            let edges = &mut self.edges[node as usize];
            let known = edges.iter().take(MOST_SEARCHED).position(|it| it.neighbor == neighbor);
            let index = known.unwrap_or(edges.len());
            if known.is_none() {
                edges.try_push(Edge { neighbor, via: [NONE; 2], costs: [NO_MOVE; 2] })?;
            }
            let edge = &mut edges[index];
            if cost < edge.costs[way] {
                (edge.costs[way], edge.via[way]) = (cost, via);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn grow_to(&mut self, nodes: usize) -> Result<()> {
        while self.edges.len() < nodes {
            self.edges.try_push(Vec::new())?;
        }
        Ok(())
    }

    /// Gives the nodes that have gone, in order. Each has only its edges up, and the core only its
    /// own.
    pub fn contract(&mut self) -> Result<Vec<u32>> {
        let mut standings = memory::filled(Standing::Free, self.edges.len())?;
        let mut gone = Vec::new();
        self.take_out(STRICT, &mut standings, &mut gone)?;
        if gone.len() >= self.edges.len() / 4 * 3 {
            self.take_out(LAX, &mut standings, &mut gone)?;
        }
        for node in (0..self.edges.len()).filter(|&node| standings[node] != Standing::Gone) {
            self.forget_gone(node as u32, &standings);
        }
        Ok(gone)
    }

    fn take_out(
        &mut self,
        thrift: Thrift,
        standings: &mut [Standing],
        gone: &mut Vec<u32>,
    ) -> Result<()> {
        let mut candidates = memory::collect(0..self.edges.len() as u32)?;
        let mut waiting = Vec::new();
        for _ in 0..MOST_ROUNDS {
            for &node in &candidates {
                if standings[node as usize] != Standing::Free {
                    continue;
                }
                self.forget_gone(node, standings);
                if !self.is_cheap(node, thrift) {
                    continue;
                }
                self.bypass(node)?;
                standings[node as usize] = Standing::Gone;
                gone.try_push(node)?;
                for edge in &self.edges[node as usize] {
                    let standing = &mut standings[edge.neighbor as usize];
                    if std::mem::replace(standing, Standing::Waiting) == Standing::Free {
                        waiting.try_push(edge.neighbor)?;
                    }
                }
            }
            // In the order of the grid, neighbours are in the cache together.
            waiting.sort_unstable();
            waiting.iter().for_each(|&node| standings[node as usize] = Standing::Free);
            candidates = std::mem::take(&mut waiting);
        }
        Ok(())
    }

    fn forget_gone(&mut self, node: u32, standings: &[Standing]) {
        self.edges[node as usize].retain(|it| standings[it.neighbor as usize] != Standing::Gone);
    }

    fn is_cheap(&self, node: u32, thrift: Thrift) -> bool {
        let edges = &self.edges[node as usize];
        let with = |way: usize| edges.iter().filter(move |edge| edge.costs[way] != NO_MOVE);
        let [outs, ins] = [OUT, IN].map(|way| with(way).count());
        if outs == 0 || ins == 0 {
            return true;
        } else if edges.len() > thrift.most_neighbors {
            return false;
        }
        let mut added = 0;
        with(IN).all(|before| {
            let known = self.edges[before.neighbor as usize].iter().take(MOST_SEARCHED);
            let is_known =
                |to| known.clone().any(|it| it.neighbor == to && it.costs[OUT] != NO_MOVE);
            let is_new =
                |after: &&Edge| after.neighbor != before.neighbor && !is_known(after.neighbor);
            added += with(OUT).filter(is_new).count();
            added <= outs + ins + thrift.most_growth
        })
    }

    /// Adds a shortcut for each way through the node.
    fn bypass(&mut self, node: u32) -> Result<()> {
        let edges = std::mem::take(&mut self.edges[node as usize]);
        for edge in &edges {
            // This makes room for a shortcut. In a long list it can wait.
            let theirs = &mut self.edges[edge.neighbor as usize];
            if let Some(index) =
                theirs.iter().take(MOST_SEARCHED).position(|it| it.neighbor == node)
            {
                theirs.swap_remove(index);
            }
        }
        let with = |way: usize| edges.iter().filter(move |edge| edge.costs[way] != NO_MOVE);
        if with(OUT).next().is_some() {
            for before in with(IN) {
                for after in with(OUT).filter(|after| after.neighbor != before.neighbor) {
                    let cost = before.costs[IN].saturating_add(after.costs[OUT]);
                    self.add_move([before.neighbor, after.neighbor], cost, node)?;
                }
            }
        }
        self.edges[node as usize] = edges;
        Ok(())
    }
}
