//! The fewest decisions on a shortest walk, with any loops.
//!
//! A step can be taken back, or at least leads back to the cell just left. So whether a cell is a
//! decision does not depend on how it was reached: it needs three exits, or two at the start. A
//! breadth-first search then needs only a bit a cell, if each layer is sorted by its decisions so
//! far: the first step into a cell is the one with the fewest.
//!
//! ```text
//! S 1 2 # 2 1 G      The ends take turns, a layer at a time, until they meet.
//! 1 # 3 4 3 # 1
//! ```
//!
//! A portal cannot be stepped back through in that way, so the kernel loses its bet if it meets one.

use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory;
use crate::search::switch;
use crate::space::scratch::{Pile, Seen};
use crate::space::{Abort, Attempt, Exits, Floor, Node, STRAIGHT_WAYS};

#[derive(Clone, Copy, Default)]
struct Counted {
    cell: Node,
    /// Between its end and it. In a layer, its own is counted in.
    decisions: u32,
    exits: Exits,
}

/// The search from one end.
struct FromEnd<'a> {
    floor: Floor<'a>,
    seen: Seen,
    layer: Pile<Counted>,
}

/// What both sides use while they make a layer.
#[derive(Default)]
struct LayerBuffers {
    next: Pile<Counted>,
    plain: Pile<Counted>,
    forks: Pile<Counted>,
}

/// The start is not among the `goals`.
pub(crate) fn fewest(grid: &Grid, start: Pos, goals: &[Pos]) -> Attempt<u32> {
    switch::running("Forks");
    let floor = Floor::new(grid);
    let expected = start.manhattan(goals[0]);
    let at_start = u32::from(floor.exits(floor.cells.node(start)).count_straight() > 1);
    let mut sides = [
        FromEnd::new(floor, &[start], at_start, expected)?,
        FromEnd::new(floor.reversed(), goals, 0, expected)?,
    ];
    let mut buffers = LayerBuffers::default();
    loop {
        let [forward, backward] = &mut sides;
        // The side with the smaller layer has less to do.
        let is_forward = forward.layer.len() <= backward.layer.len();
        let (side, other) = if is_forward { (forward, backward) } else { (backward, forward) };
        if side.layer.is_empty() {
            return Err(Abort::NoRoute);
        }
        side.step(&mut buffers.next)?;
        if side.sort_layer(&mut buffers, &other.seen)? {
            return Ok(fewest_at_meeting(&buffers.next, &other.layer, &side.seen)?);
        }
    }
}

impl<'a> FromEnd<'a> {
    fn new(floor: Floor<'a>, ends: &[Pos], decisions: u32, expected: usize) -> Attempt<Self> {
        let mut side = Self { floor, seen: Seen::default(), layer: Pile::default() };
        side.seen.reset(floor.cells.node_limit(), expected)?;
        for cell in ends.iter().map(|&end| floor.cells.node(end)) {
            side.seen.claim(cell)?;
            let exits = floor.exits(cell);
            if exits.meet_portal() {
                return Err(Abort::LostBet);
            }
            side.layer.push(Counted { cell, decisions, exits })?;
        }
        Ok(side)
    }

    /// Finds the cells of the `next` layer.
    #[inline(never)]
    fn step(&mut self, next: &mut Pile<Counted>) -> Result<()> {
        next.clear();
        for &Counted { cell, decisions, exits } in self.layer.iter() {
            for way in STRAIGHT_WAYS {
                let cell = self.floor.cells.neighbor(cell, way);
                let is_new = self.seen.claim_if(exits.has(way), cell)?;
                next.push_if(is_new, Counted { cell, decisions, exits })?;
            }
        }
        Ok(())
    }

    /// Makes the next cells the layer, with their own decisions counted in. True if the `other`
    /// side has seen any of them.
    #[inline(never)]
    fn sort_layer(&mut self, buffers: &mut LayerBuffers, other: &Seen) -> Attempt<bool> {
        let LayerBuffers { next, plain, forks } = buffers;
        plain.clear();
        forks.clear();
        // Only beside an arrow do the ways in differ from the ways out.
        let forward = Floor::new(self.floor.grid);
        let may_differ = self.floor.is_reversed() && forward.grid.deflectors() > 0;
        let mut has_met = false;
        for &Counted { cell, decisions, .. } in next.iter() {
            has_met |= other.has(cell);
            let exits = self.floor.exits(cell);
            let ways_out =
                if may_differ && forward.is_odd(cell) { forward.exits(cell) } else { exits };
            if exits.meet_portal() | ways_out.meet_portal() {
                return Err(Abort::LostBet);
            }
            let is_fork = ways_out.count_straight() > 2;
            let reached = Counted { cell, decisions: decisions + u32::from(is_fork), exits };
            plain.push_if(!is_fork, reached)?;
            forks.push_if(is_fork, reached)?;
        }

        // Both piles are still in order, so merging them sorts the layer. Each ends with an entry
        // that is never taken, so that the merge need not look out for their ends.
        let last = Counted { decisions: u32::MAX, ..Counted::default() };
        plain.push(last)?;
        forks.push(last)?;
        self.layer.clear();
        let mut forks_taken = 0;
        for taken in 0..next.len() {
            let plain = &plain[taken - forks_taken];
            let fork = &forks[forks_taken];
            let takes_fork = fork.decisions < plain.decisions;
            self.layer.push(*std::hint::select_unpredictable(takes_fork, fork, plain))?;
            forks_taken += usize::from(takes_fork);
        }
        Ok(has_met)
    }
}

/// The cells where the sides meet are counted in the `layer` of the other, and not in `next`.
fn fewest_at_meeting(next: &[Counted], layer: &[Counted], seen: &Seen) -> Result<u32> {
    let mut met = memory::collect(layer.iter().filter(|reached| seen.has(reached.cell)))?;
    met.sort_unstable_by_key(|reached| reached.cell);
    let total = |reached: &Counted| {
        let index = met.binary_search_by_key(&reached.cell, |other| other.cell).ok()?;
        Some(reached.decisions + met[index].decisions)
    };
    Ok(next.iter().filter_map(total).min().expect("the sides have met"))
}
