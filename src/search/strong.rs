//! The strongly connected sets of a graph, by Tarjan's depth-first search.

use super::links::Links;
use crate::error::Result;
use crate::memory::{self, TryGrow};
use crate::union_find::Labels;

const NONE: u32 = u32::MAX;

struct Visit {
    node: u32,
    /// How many of its links have been followed.
    followed: usize,
    /// The least number of a node that it leads back to, among those that have no set yet.
    earliest: u32,
}

struct Tarjan<'a> {
    links: &'a Links,
    /// By node: its number in the order of visits.
    numbers: Vec<u32>,
    visits: u32,
    path: Vec<Visit>,
    /// The nodes that were visited and have no set yet, in order.
    waiting: Vec<u32>,
    sets: Labels,
}

/// The set of each node below `len`. No link leads to a set with a higher number.
pub(super) fn strong_sets(len: u32, links: &Links) -> Result<Labels> {
    let mut search = Tarjan {
        links,
        numbers: memory::filled(NONE, len as usize)?,
        visits: 0,
        path: Vec::new(),
        waiting: Vec::new(),
        sets: Labels { of: memory::filled(NONE, len as usize)?, count: 0 },
    };
    for root in 0..len {
        if search.numbers[root as usize] == NONE {
            search.explore(root)?;
        }
    }
    Ok(search.sets)
}

impl Tarjan<'_> {
    fn explore(&mut self, root: u32) -> Result<()> {
        self.enter(root)?;
        while let Some(visit) = self.path.last_mut() {
            let Some(&next) = self.links.from(visit.node).get(visit.followed) else {
                self.leave();
                continue;
            };
            visit.followed += 1;
            if self.numbers[next as usize] == NONE {
                self.enter(next)?;
            } else if self.sets.of[next as usize] == NONE {
                visit.earliest = visit.earliest.min(self.numbers[next as usize]);
            }
        }
        Ok(())
    }

    fn enter(&mut self, node: u32) -> Result<()> {
        self.numbers[node as usize] = self.visits;
        self.path.try_push(Visit { node, followed: 0, earliest: self.visits })?;
        self.visits += 1;
        self.waiting.try_push(node)
    }

    fn leave(&mut self) {
        let Some(Visit { node, earliest, .. }) = self.path.pop() else { return };
        if let Some(before) = self.path.last_mut() {
            before.earliest = before.earliest.min(earliest);
        }
        if earliest < self.numbers[node as usize] {
            return;
        }
        // Nothing from here on leads further back, so what has waited since then is one set.
        while let Some(member) = self.waiting.pop() {
            self.sets.of[member as usize] = self.sets.count;
            if member == node {
                break;
            }
        }
        self.sets.count += 1;
    }
}
