//! The space of runs, for a search that is sure to be large.
//!
//! Such a search spends its time waiting: for costs from memory, and to learn how long each run is.
//! So this keeps costs of its own in half the room, and measures a few lines before it goes along
//! any.

use std::hint::black_box;

use super::space::{Line, Run, Runs};
use crate::error::Result;
use crate::grid::Pos;
use crate::memory::TryGrow;
use crate::space::attempt::{Abort, Attempt};
use crate::space::entry::{Entry, Link, Place};
use crate::space::numbering::Node;
use crate::space::scratch::{Pile, Room, Table};
use crate::space::traits::Space;

const LINES_AT_ONCE: usize = 64;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(crate) struct NarrowMemory {
    costs: Vec<u32>,
    /// The entries that can only turn, and the line that each turns into.
    plain: Pile<(Entry<u64>, Line)>,
    others: Pile<Entry<u64>>,
}

/// It declines if a cost does not fit.
pub(crate) struct NarrowRuns<'a> {
    pub runs: Runs<'a>,
    memory: &'a mut NarrowMemory,
}

impl<'a> NarrowRuns<'a> {
    pub fn new(runs: Runs<'a>, memory: &'a mut NarrowMemory) -> Result<Self> {
        let starts = runs.start_nodes();
        memory.costs.clear();
        memory.costs.try_resize(starts.end as usize, UNREACHED)?;
        memory.costs[starts.start as usize..].fill(0);
        Ok(Self { runs, memory })
    }

    /// Sorts entries into the plain ones and the others, and drops those that were overtaken.
    #[inline(never)]
    fn measure(&mut self, entries: &[Entry<u64>]) -> Result<()> {
        let NarrowMemory { costs, plain, others } = &mut *self.memory;
        plain.clear();
        others.clear();
        others.extend(entries.iter().copied())?;
        others.retain(|entry| entry.cost == u64::from(costs[entry.node() as usize]));
        plain.fill_with(others.len(), |plain| {
            let mut left = 0;
            for index in 0..others.len() {
                let entry = others[index];
                if let Some(line) = self.runs.only_line_after(entry.node()) {
                    plain.push_if(true, (entry, line));
                } else {
                    others[left] = entry;
                    left += 1;
                }
            }
            others.truncate(left);
        })
    }

    #[inline(never)]
    fn relax_all(&mut self, fresh: &mut Room<Entry<u64>>) -> Attempt<()> {
        let NarrowMemory { costs, plain, others } = &mut *self.memory;
        let costs = &mut costs[..];
        // Read ahead. In so short a loop, all these cache misses are waited for together.
        let ends = plain.iter().map(|(_, line)| line.ends());
        black_box(ends.fold(0, |bits, [first, last]| bits ^ costs[first] ^ costs[last]));

        // No cost has a higher bit than this.
        let mut all_bits = 0;
        let mut relax = |from: Entry<u64>, run: Run| {
            let cost = from.cost + run.cost;
            let known = &mut costs[run.to as usize];
            let place = Place::new(run.to, from.place.step());
            fresh.push_if((cost as u32) < *known, Entry { place, cost });
            *known = (cost as u32).min(*known);
            all_bits |= cost;
            Ok(())
        };
        for &(entry, line) in plain.iter() {
            self.runs.turns_along(line, |run| relax(entry, run))?;
        }
        for &entry in others.iter() {
            self.runs.runs(entry.node(), |run| relax(entry, run))?;
        }
        // A cost that was cut to 32 bits may have been misjudged, and then another back end answers.
        if all_bits <= u64::from(UNREACHED / 2) { Ok(()) } else { Err(Abort::Declined) }
    }
}

impl Space for NarrowRuns<'_> {
    type Cost = u64;

    fn node_limit(&self) -> Option<usize> {
        self.runs.node_limit()
    }

    fn pos(&self, node: Node) -> Pos {
        self.runs.pos(node)
    }

    fn moves(&mut self, from: Node, offer: impl FnMut(Link<u64>) -> Attempt<()>) -> Attempt<()> {
        self.runs.moves(from, offer)
    }

    fn keeps_own_costs(&self) -> bool {
        true
    }

    fn most_links(&self) -> usize {
        self.runs.most_links()
    }

    fn expand(
        &mut self,
        batch: &[Entry<u64>],
        _: &mut Table<u64>,
        fresh: &mut Pile<Entry<u64>>,
    ) -> Attempt<()> {
        for entries in batch.chunks(LINES_AT_ONCE) {
            self.measure(entries)?;
            fresh.fill_with(entries.len() * self.most_links(), |fresh| self.relax_all(fresh))??;
        }
        Ok(())
    }
}
