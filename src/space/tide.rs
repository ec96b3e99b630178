//! Walking four ways without a bound, where the first step into a cell is the best.
//!
//! A step costs what the cell entered does, wherever it comes from. Cells are expanded in order of
//! cost, so the first to reach a neighbour is the cheapest that ever will. No costs need comparing
//! then: one byte says whether a cell is open and still dry, and its weight is asked only once.
//!
//! ```text
//! 1 1 0 0 1      The tide has covered four cells.
//! 1 0 0 # 1      A wall, too, is 0.
//! ```
//!
//! Writing those bytes takes time in proportion to the grid, so a search does without them until it
//! has grown large.

use super::attempt::Attempt;
use super::depths::Depths;
use super::entry::{Entry, Link, Place};
use super::floor::{Floor, STRAIGHT_WAYS};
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
pub(crate) struct TideMemory {
    /// By node: 1 for an open cell that has no cost yet. Empty until the search has grown large.
    is_dry: Vec<u8>,
    /// The cells that a batch has covered, each with the step in the trail that led to it. While
    /// there are no bytes, every cell so far.
    covered: Pile<Place>,
    /// The costs of the last search, if it kept them here.
    pub depths: Option<Depths>,
}

/// Where the costs of cells are written, once the search is large and no longer needs them itself.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Record {
    Nowhere,
    InTable,
    /// In the memory's `depths` if steps have no weights, and otherwise in the table.
    Compactly,
}

/// The engine must give it whole buckets of one cost each. With `weights` the floor is not
/// reversed.
pub(crate) struct Tide<'a> {
    floor: Floor<'a>,
    weights: Option<Ground<'a>>,
    record: Record,
    memory: &'a mut TideMemory,
}

impl<'a> Tide<'a> {
    pub fn new(
        floor: Floor<'a>,
        weights: Option<Ground<'a>>,
        record: Record,
        memory: &'a mut TideMemory,
    ) -> Self {
        memory.is_dry.clear();
        memory.covered.clear();
        Self { floor, weights, record, memory }
    }

    #[cold]
    fn mark_dry_cells(&mut self, costs: &Table<u64>) -> Result<()> {
        let walls = self.floor.grid.walls(Axis::Horizontal);
        let is_dry = &mut self.memory.is_dry;
        is_dry.try_resize(self.floor.cells.node_limit(), 0)?;
        for (byte, eight) in is_dry.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            *eight = spread_bits(!walls.load(byte) as u8).to_le_bytes();
        }
        for cell in self.memory.covered.iter() {
            is_dry[cell.node() as usize] = 0;
        }
        if self.record == Record::Compactly && self.weights.is_none() {
            let depths = self.memory.depths.insert(Depths::new(self.floor.grid)?);
            for node in self.memory.covered.iter().map(|cell| cell.node()) {
                depths.set_all([node].into_iter(), costs.get(node) as u32);
            }
        }
        Ok(())
    }

    /// Expands as any space would, and keeps a list of the cells covered.
    fn expand_while_small(
        &mut self,
        batch: &[Entry<u64>],
        costs: &mut Table<u64>,
        fresh: &mut Pile<Entry<u64>>,
    ) -> Attempt<()> {
        let floor = self.floor;
        match self.weights {
            Some(ground) => {
                WeightedSteps { floor, ground, corners: None }.expand(batch, costs, fresh)?
            }
            None => Steps::of(Kind::Step, floor).expand(batch, costs, fresh)?,
        }
        let covered = &mut self.memory.covered;
        let starts = if covered.is_empty() { batch } else { &[] };
        for entry in starts.iter().chain(fresh.iter()) {
            covered.push(entry.place)?;
        }
        if covered.len() * CELLS_PER_EXPANSION >= floor.grid.cells() {
            self.mark_dry_cells(costs)?;
        }
        Ok(())
    }

    /// Finds the dry neighbours of the batch.
    #[inline(never)]
    fn cover(&mut self, batch: &[Entry<u64>]) -> Result<()> {
        let floor = self.floor;
        let is_dry = &mut self.memory.is_dry[..];
        self.memory.covered.clear();
        self.memory.covered.fill_with(STRAIGHT_WAYS.len() * batch.len(), |covered| {
            for &Entry { place, .. } in batch {
                let node = place.node();
                let step = place.step();
                let mut wet = |cell: Node| {
                    let was_dry = std::mem::take(&mut is_dry[cell as usize]);
                    covered.push_times(was_dry.into(), Place::new(cell, step));
                };
                if floor.is_odd(node) {
                    let exits = floor.exits(node);
                    for way in STRAIGHT_WAYS.into_iter().filter(|&way| exits.has(way)) {
                        wet(floor.landing(node, exits, way));
                    }
                } else {
                    // A wall is never dry, so the walls need not be looked at.
                    wet(floor.cells.neighbor(node, Compass::South));
                    wet(floor.cells.neighbor(node, Compass::West));
                    wet(floor.cells.neighbor(node, Compass::East));
                    wet(floor.cells.neighbor(node, Compass::North));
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
        } else if self.record != Record::Nowhere {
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

impl Space for Tide<'_> {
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
        if self.memory.is_dry.is_empty() {
            return self.expand_while_small(batch, costs, fresh);
        }

        for chunk in batch.chunks(CELLS_AT_ONCE) {
            self.cover(chunk)?;
            self.price(level, costs, fresh)?;
        }
        Ok(())
    }
}
