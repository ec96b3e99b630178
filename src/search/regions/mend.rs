//! Regions after an edit, where every move can be undone.
//!
//! An edit changes only the steps among the nine cells round it. So a region can split only if two
//! of those have lost each other, and a search from both tells: either the two meet, or one side
//! runs dry and is a region of its own. Where a step now joins two regions, the smaller goes into
//! the larger.

use super::map::Regions;
use super::patches::NONE;
use crate::grid::{Grid, Pos, Snapshot};
use crate::memory::TryGrow;
use crate::rules::spec::Kind;
use crate::space::scratch::Hashed;
use crate::space::{Abort, Attempt, BuiltIn, Floor, Node, Space, SpaceMemory, movers};

pub(super) struct Mender<'a> {
    regions: &'a mut Regions,
    /// How many more cells may be looked at before starting again would have been quicker.
    work: usize,
    /// By node: the side of the search that has reached it.
    seen: Hashed<u8>,
    /// The nodes of each side, in the order of its search.
    sides: [Vec<Node>; 2],
}

/// The steps of the rule on a grid.
struct Walker<'a> {
    floor: Floor<'a>,
    space: BuiltIn<'a>,
}

impl<'a> Mender<'a> {
    pub fn new(regions: &'a mut Regions, work: usize) -> Self {
        Self { regions, work, seen: Hashed::default(), sides: Default::default() }
    }

    /// Brings the regions and the grid as it was `then` up to date, a cell at a time.
    pub fn mend(
        &mut self,
        kind: Kind,
        then: &mut Snapshot,
        now: &Grid,
        changes: &[Pos],
    ) -> Attempt<()> {
        let (memory, around) = (&mut SpaceMemory::default(), &mut Vec::new());
        for &cell in changes {
            let was_open = then.grid.is_open(cell);
            then.copy_cell(now, cell)?;
            match (was_open, now.is_open(cell)) {
                (true, false) => self.regions.relabel([cell].into_iter(), NONE)?,
                (false, true) => self.regions.set_apart([cell].into_iter())?,
                _ => {}
            }

            let floor = Floor::new(&then.grid);
            around.clear();
            movers(kind, floor.grid, cell, |mover| {
                if floor.grid.is_open(mover) {
                    around.try_push(floor.cells.node(mover))?;
                }
                Ok(())
            })?;
            // In reading order, most lie beside the one before.
            around.sort_unstable();
            around.dedup();
            let walker = &mut Walker { floor, space: BuiltIn::new(kind, floor, &[], memory) };
            self.split(walker, around)?;
            around.iter().try_for_each(|&node| self.join(walker, node))?;
        }
        then.has_caught_up(now);
        Ok(())
    }

    fn label(&self, walker: &Walker, node: Node) -> Option<u32> {
        self.regions.label(walker.floor.cells.pos(node))
    }

    /// Leaves any two of these with one label only if a walk within that label joins them.
    fn split(&mut self, walker: &mut Walker, around: &[Node]) -> Attempt<()> {
        for (index, &node) in around.iter().enumerate() {
            let label = self.label(walker, node);
            let mut earlier = around[..index].iter().rev();
            let Some(&other) = earlier.find(|&&it| self.label(walker, it) == label) else {
                continue;
            };
            if let Some(side) = self.search(walker, &[other, node])? {
                let cells = self.sides[side].iter().map(|&node| walker.floor.cells.pos(node));
                self.regions.set_apart(cells)?;
            }
        }
        Ok(())
    }

    /// Merges the regions that the steps from a cell lead between.
    fn join(&mut self, walker: &mut Walker, node: Node) -> Attempt<()> {
        let mut ends = [node; 8];
        walker.space.moves(node, |link| {
            ends[usize::from(link.way)] = if link.is_legal { link.to } else { node };
            Ok(())
        })?;
        for end in ends.into_iter().filter(|&end| end != node) {
            let mut pair = [node, end].map(|it| (self.label(walker, it).unwrap_or(NONE), it));
            if pair[0].0 != pair[1].0 {
                pair.sort_by_key(|&(label, _)| self.regions.size(label));
                let [(_, in_smaller), (larger, _)] = pair;
                self.search(walker, &[in_smaller])?;
                let cells = self.sides[0].iter().map(|&node| walker.floor.cells.pos(node));
                self.regions.relabel(cells, larger)?;
            }
        }
        Ok(())
    }

    /// Spreads from one or two nodes in turn, within their label. Gives the side that has run dry,
    /// or `None` if they meet.
    fn search(&mut self, walker: &mut Walker, starts: &[Node]) -> Attempt<Option<usize>> {
        let label = self.label(walker, starts[0]);
        let Self { regions, work, seen, sides } = self;
        seen.clear();
        for ((side, nodes), &start) in (0..).zip(&mut *sides).zip(starts) {
            nodes.clear();
            nodes.try_push(start)?;
            seen.entry(start, side)?;
        }
        for done in 0.. {
            for (side, nodes) in (0..).zip(&mut sides[..starts.len()]) {
                let Some(&node) = nodes.get(done) else { return Ok(Some(side.into())) };
                *work = work.checked_sub(1).ok_or(Abort::LostBet)?;
                let mut has_met = false;
                let cells = walker.floor.cells;
                walker.space.moves(node, |link| {
                    match seen.get(link.to).filter(|_| link.is_legal) {
                        Some(reached_by) => has_met |= reached_by != side,
                        None if link.is_legal && regions.label(cells.pos(link.to)) == label => {
                            seen.entry(link.to, side)?;
                            nodes.try_push(link.to)?;
                        }
                        None => {}
                    }
                    Ok(())
                })?;
                if has_met {
                    return Ok(None);
                }
            }
        }
        unreachable!("a side runs dry first")
    }
}
