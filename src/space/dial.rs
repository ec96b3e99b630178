//! Walking four ways without a bound, for Dial's algorithm or breadth-first search.
//!
//! A step costs what the cell entered does, wherever it comes from. Cells are expanded in order of
//! cost, so the first to reach a neighbour is the cheapest that ever will. No costs need comparing
//! then: one byte says whether a cell is open and not yet reached, and its weight is asked only once.
//!
//! ```text
//! 1 1 0 0 1      The search has reached four cells.
//! 1 0 0 # 1      A wall, too, is 0.
//! ```
//!
//! Writing those bytes takes time in proportion to the grid, so a search does without them until it
//! has grown large.

use super::abort::Attempt;
use super::depths::Depths;
use super::entry::{Entry, Link, Place};
use super::floor::{Floor, STRAIGHT_WAYS};
use super::measure::Measure;
use super::numbering::Node;
use super::scratch::{Pile, Table};
use super::steps::{Steps, WeightedSteps};
use super::traits::Space;
use crate::error::Result;
use crate::grid::plane::Plane;
use crate::grid::{Axis, Compass, Pos};
use crate::memory::TryGrow;
use crate::rules::spec::Kind;
use crate::rules::walk;
use crate::rules::weigh::Ground;

/// The bytes of so many cells are written in the time that they would save for one.
const CELLS_PER_EXPANSION: usize = 1024;

/// Few enough for the cells covered to stay in the nearest cache.
const CELLS_AT_ONCE: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct DialMemory {
    /// By node: 1 for an open cell that has no cost yet. Empty until the search has grown large.
    is_new: Vec<u8>,
    /// The cells that a batch has reached, each with the step in the trail that led to it.
    covered: Pile<Place>,
    /// The costs of the last search, if it kept them here and not in its table.
    pub depths: Option<Depths>,
}

/// It must be given entries of one cost at a time. With `weights` the floor is not reversed.
pub(crate) struct Dial<'a> {
    floor: Floor<'a>,
    weights: Option<Ground<'a>>,
    /// Whether to go on writing costs once the search is large, and no longer needs them itself.
    keeps_costs: bool,
    expanded: usize,
    memory: &'a mut DialMemory,
}

impl<'a> Dial<'a> {
    pub fn new(
        floor: Floor<'a>,
        weights: Option<Ground<'a>>,
        keeps_costs: bool,
        memory: &'a mut DialMemory,
    ) -> Self {
        memory.is_new.clear();
        memory.depths = None;
        Self { floor, weights, keeps_costs, expanded: 0, memory }
    }

    #[cold]
    fn mark_new_cells(&mut self, costs: &Table<u64>) -> Result<()> {
        let walls = self.floor.grid.walls(Axis::Horizontal);
        let DialMemory { is_new, depths, .. } = self.memory;
        is_new.try_resize(self.floor.cells.node_limit(), 0)?;
        for (byte, eight) in is_new.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            *eight = spread_bits(!walls.load(byte) as u8).to_le_bytes();
        }
        if self.keeps_costs && self.weights.is_none() {
            *depths = Some(Depths::new(self.floor.grid)?);
        }
        for node in costs.indices().filter(|&node| costs.get(node) != u64::UNREACHED) {
            is_new[node as usize] = 0;
            if let Some(depths) = depths {
                depths.set_all([node].into_iter(), costs.get(node) as u32);
            }
        }
        Ok(())
    }

    /// Finds the new neighbours of the batch.
    #[inline(never)]
    fn cover(&mut self, batch: &[Entry<u64>]) -> Result<()> {
        let floor = self.floor;
        let is_new = &mut self.memory.is_new[..];
        self.memory.covered.clear();
        self.memory.covered.fill_with(STRAIGHT_WAYS.len() * batch.len(), |covered| {
            for &Entry { place, .. } in batch {
                let node = place.node();
                let step = place.step();
                let mut reach = |cell: Node| {
                    let was_new = std::mem::take(&mut is_new[cell as usize]);
                    covered.push_times(was_new.into(), Place::new(cell, step));
                };
                if floor.is_odd(node) {
                    let exits = floor.exits(node);
                    for way in STRAIGHT_WAYS.into_iter().filter(|&way| exits.has(way)) {
                        reach(floor.landing(node, exits, way));
                    }
                } else {
                    // A wall is never new, so the walls need not be looked at.
                    reach(floor.cells.neighbor(node, Compass::South));
                    reach(floor.cells.neighbor(node, Compass::West));
                    reach(floor.cells.neighbor(node, Compass::East));
                    reach(floor.cells.neighbor(node, Compass::North));
                }
            }
        })
    }

    /// Gives the cells just covered their costs, after steps from cells that cost `level`.
    #[inline(never)]
    fn price(
        &mut self,
        level: u64,
        costs: &mut Table<u64>,
        fresh: &mut Pile<Entry<u64>>,
    ) -> Result<()> {
        let Self { floor, weights, .. } = *self;
        let covered = self.memory.covered.iter();
        let first = fresh.len();
        match weights {
            None => fresh.extend(covered.clone().map(|&place| Entry { place, cost: level + 1 })),
            Some(weights) => fresh.extend(covered.clone().map(|&place| {
                let entered = walk::entered(floor.grid, floor.cells.pos(place.node()));
                Entry { place, cost: level + u64::from(weights.at(entered)) }
            })),
        }?;

        if let Some(depths) = &mut self.memory.depths {
            depths.set_all(covered.map(|cell| cell.node()), level as u32 + 1);
        } else if self.keeps_costs {
            let costs = costs.make_array()?;
            fresh[first..].iter().for_each(|entry| costs[entry.node() as usize] = entry.cost);
        }
        Ok(())
    }
}

/// The bits of a byte, as eight bytes that are 0 or 1.
fn spread_bits(bits: u8) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let own_bit_of_each = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    // Adding 0x7f carries any bit of a byte into its highest.
    (own_bit_of_each + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
}

impl Space for Dial<'_> {
    type Cost = u64;

    fn most_links(&self) -> usize {
        STRAIGHT_WAYS.len()
    }

    fn node_limit(&self) -> Option<usize> {
        Some(self.floor.cells.node_limit())
    }

    #[inline(always)]
    fn pos(&self, node: Node) -> Pos {
        self.floor.cells.pos(node)
    }

    fn moves(&mut self, from: Node, offer: impl FnMut(Link<u64>) -> Attempt<()>) -> Attempt<()> {
        let floor = self.floor;
        match self.weights {
            Some(ground) => WeightedSteps { floor, ground, corners: None }.moves(from, offer),
            None => Steps::of(Kind::Step, floor).moves(from, offer),
        }
    }

    fn keeps_own_costs(&self) -> bool {
        true
    }

    fn expand(
        &mut self,
        batch: &[Entry<u64>],
        costs: &mut Table<u64>,
        fresh: &mut Pile<Entry<u64>>,
    ) -> Attempt<()> {
        let Some(&Entry { cost: level, .. }) = batch.first() else { return Ok(()) };
        if self.memory.is_new.is_empty() {
            if self.expanded * CELLS_PER_EXPANSION < self.floor.grid.cells() {
                self.expanded += batch.len();
                return self.expand_slowly(batch, costs, fresh);
            }
            self.mark_new_cells(costs)?;
        }
        for chunk in batch.chunks(CELLS_AT_ONCE) {
            self.cover(chunk)?;
            self.price(level, costs, fresh)?;
        }
        Ok(())
    }
}
