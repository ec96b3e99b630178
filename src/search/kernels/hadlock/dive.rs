//! The steps of a search for detours: towards the goal, and away from it.

use std::hint::select_unpredictable;

use super::cell::Cell;
use super::tolls::Tolls;
use crate::error::Result;
use crate::search::kernels::bullseye::Bullseye;
use crate::search::meter::Meter;
use crate::search::trail::Trail;
use crate::space::scratch::{Claims, Pile, Room};
use crate::space::{Attempt, Exits, Floor, Numbering};

/// A cell that has taken its steps towards the centre. Its `parent` is now its own step in the
/// trail.
#[derive(Clone, Copy, Default)]
struct Expanded {
    cell: Cell,
    exits: Exits,
}

#[derive(Clone, Default)]
pub(super) struct Piles {
    pub stack: Pile<Cell>,
    /// Oldest first.
    expanded: Pile<Expanded>,
    /// How many of those have taken their steps away too.
    stepped_away: usize,
    pub trail: Trail,
}

impl Piles {
    pub fn reset(&mut self, start: Cell) -> Result<()> {
        self.stack.clear();
        self.expanded.clear();
        self.stepped_away = 0;
        self.trail.clear();
        self.stack.push(start)
    }

    pub fn yet_to_step_away(&self) -> usize {
        self.expanded.len() - self.stepped_away
    }

    /// Takes steps towards the centre until none is left, or up to a goal. Gives that goal's gap to
    /// the centre, and its step in the trail.
    #[inline(never)]
    pub fn dive(
        &mut self,
        mut closed: impl Claims,
        floor: Floor,
        bullseye: Bullseye,
        keeps_trail: bool,
        tolls: &mut impl Tolls,
        meter: &mut Meter,
    ) -> Attempt<Option<(u32, u32)>> {
        let cells = floor.cells;
        while let Some(mut cell) = self.stack.pop() {
            if tolls.holds_back(&mut cell)? {
                continue;
            }
            if keeps_trail {
                cell.parent = self.trail.push(cell.node, cell.parent)?;
            }
            let [rows, cols] = [cell.rows, cell.cols].map(i32::unsigned_abs);
            if bullseye.is_goal(cell.rows, cell.cols) {
                return Ok(Some((rows + cols, cell.parent)));
            }
            meter.look_at(cell.node)?;

            let from = Expanded { cell, exits: floor.exits_but_portals(cell.node) };
            self.expanded.push(from)?;
            // With no gap to close, the step is to the cell itself, which is no exit.
            let vertical = (cell.rows.signum(), 0);
            let horizontal = (0, cell.cols.signum());
            // The step along the wider gap goes on the stack last, and so is taken first.
            let ways =
                select_unpredictable(rows > cols, [horizontal, vertical], [vertical, horizontal]);
            self.stack.fill_with(2, |stack| from.offer(ways, cells, &mut closed, stack))??;
        }
        Ok(None)
    }

    /// Takes the other steps from the oldest `count` expanded cells. Those towards the centre are
    /// all taken, so whatever is still open is a detour.
    #[inline(never)]
    pub fn step_away(
        &mut self,
        count: usize,
        mut closed: impl Claims,
        cells: Numbering,
    ) -> Result<()> {
        let ways = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        for from in &self.expanded[self.stepped_away..][..count] {
            self.stack.fill_with(4, |stack| from.offer(ways, cells, &mut closed, stack))??;
        }
        self.stepped_away += count;
        // Waiting until half are done with keeps the copying linear.
        if self.stepped_away >= self.yet_to_step_away() {
            self.expanded.copy_within(self.stepped_away.., 0);
            self.expanded.truncate(self.yet_to_step_away());
            self.stepped_away = 0;
        }
        Ok(())
    }
}

impl Expanded {
    /// Closes the cells that lie these `ways`, down and right, and pushes those that were open.
    #[inline(always)]
    fn offer<const N: usize>(
        self,
        ways: [(i32, i32); N],
        cells: Numbering,
        closed: &mut impl Claims,
        stack: &mut Room<Cell>,
    ) -> Result<()> {
        let Self { cell, exits } = self;
        for (down, right) in ways {
            let node = cells.shifted(cell.node, down, right);
            let is_new = closed.claim_if(exits.has_offset(down, right), node)?;
            stack.push_if(
                is_new,
                Cell { node, rows: cell.rows - down, cols: cell.cols - right, ..cell },
            );
        }
        Ok(())
    }
}
