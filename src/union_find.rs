//! Sets of numbers that can be joined: union-find.

use crate::error::Result;
use crate::memory::refused;

const ROOM_AHEAD: u32 = 1024;

/// A parent is never above its child, so each tree's root is its least number.
#[derive(Default)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
    /// How many of those are in use.
    len: usize,
}

/// Each number's set. The sets are numbered in the order of their least members.
#[derive(Default)]
pub(crate) struct Labels {
    pub of: Vec<u32>,
    pub count: u32,
}

impl UnionFind {
    /// Adds numbers up to `len`, each in a set of its own.
    #[inline]
    pub fn grow_to(&mut self, len: u32) -> Result<()> {
        self.len = len as usize;
        if self.len > self.parents.len() {
            // A loop for each few numbers would take longer to end than to run.
            let new = self.parents.len() as u32..len + len.min(ROOM_AHEAD);
            self.parents.try_reserve(new.len()).map_err(refused)?;
            self.parents.extend(new);
        }
        Ok(())
    }

    /// Puts a number that is still alone into the set of a lesser one.
    #[inline(always)]
    pub fn add_to(&mut self, lone: u32, lesser: u32) {
        self.parents[lone as usize] = self.parents[lesser as usize];
    }

    /// False if the two were already in one set.
    #[inline(always)]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Halves the path as it goes.
    #[inline(always)]
    fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            let grandparent = self.parents[parent as usize];
            if grandparent == parent {
                return parent;
            }
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    pub fn into_labels(self) -> Labels {
        let mut labels = self.parents;
        labels.truncate(self.len);
        let mut count = 0;
        for member in 0..labels.len() {
            // The parent has already been given its label.
            let parent = labels[member] as usize;
            let is_root = parent == member;
            labels[member] = if is_root { count } else { labels[parent] };
            count += u32::from(is_root);
        }
        Labels { of: labels, count }
    }
}
