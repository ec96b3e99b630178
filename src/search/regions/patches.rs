//! The cells that have changed region since the regions were found.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::memory::{self, TryGrow};
use crate::space::scratch::Hashed;

/// The label of a cell that is no longer open, and the first cell of a region that has none.
pub(super) const NONE: u32 = u32::MAX;

/// A region keeps its *label*, while its place among the others changes. Cells are numbered in
/// reading order.
#[derive(Clone)]
pub(super) struct Patches {
    /// By cell.
    labels: Hashed<u32>,
    /// The same, as each label with each of those cells.
    members: BTreeSet<(u32, u32)>,
    /// By label.
    firsts: Vec<u32>,
    /// The labels that have cells, by the first of those.
    pub order: Vec<u32>,
    /// How many times a cell has been given a label.
    pub age: usize,
}

impl Patches {
    /// With the first cell of each region, which are in order.
    pub fn new(firsts: Vec<u32>) -> Result<Self> {
        let order = memory::collect(0..firsts.len() as u32)?;
        Ok(Self { labels: Hashed::default(), members: BTreeSet::new(), firsts, order, age: 0 })
    }

    #[inline]
    pub fn label(&self, cell: u32) -> Option<u32> {
        self.labels.get(cell)
    }

    pub fn set(&mut self, cell: u32, label: u32) -> Result<()> {
        let old = std::mem::replace(self.labels.entry(cell, NONE)?, label);
        self.members.remove(&(old, cell));
        if label != NONE {
            self.members.insert((label, cell));
        }
        self.age += 1;
        Ok(())
    }

    /// Those that have been given this label, in order.
    pub fn cells(&self, label: u32) -> impl Iterator<Item = u32> + Clone {
        self.members.range((label, 0)..=(label, NONE)).map(|&(_, cell)| cell)
    }

    /// For a region that has no cells yet.
    pub fn add_label(&mut self) -> Result<()> {
        self.firsts.try_push(NONE)
    }

    pub fn first(&self, label: u32) -> u32 {
        self.firsts[label as usize]
    }

    /// Where in the `order` a region with this first cell is, or would be.
    pub fn place_of(&self, first: u32) -> usize {
        self.order.partition_point(|&label| self.first(label) < first)
    }

    /// No other label may have this one.
    pub fn set_first(&mut self, label: u32, first: u32) -> Result<()> {
        let old = self.first(label);
        if old == first {
            return Ok(());
        } else if old != NONE {
            self.order.remove(self.place_of(old));
        }
        self.firsts[label as usize] = first;
        if first != NONE {
            self.order.try_reserve(1).map_err(memory::refused)?;
            self.order.insert(self.place_of(first), label);
        }
        Ok(())
    }
}
