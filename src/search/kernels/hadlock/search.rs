//! The dives towards the goal, and the queue of what has to wait.

use std::hint::select_unpredictable;

use crate::error::Result;
use crate::search::kernels::Kernel;
use crate::search::kernels::goal_group::{GoalGroup, GoalSearch};
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::switch;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::{Buckets, Pile, Seen};
use crate::space::{Attempt, Exits, Floor, Measure, Node, Numbering};

/// A longer wait is spent in a heap.
const USUAL_WAIT: usize = 255;

const EVERY_WAY: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

#[derive(Clone, Default)]
pub(crate) struct Hadlock {
    closed: Seen,
    /// Cells with the present key, unless they turn out to be heavy.
    stack: Pile<ClosedCell>,
    /// A level is how far a key lies above the start's.
    queue: Buckets<Postponed>,
}

#[derive(Clone, Copy, Default)]
struct ClosedCell {
    node: Node,
    /// The last step in the trail on the way here: the cell's own, once it has been expanded.
    last_step: u32,
}

#[derive(Clone, Copy, Default)]
struct Postponed {
    cell: ClosedCell,
    /// The exits of a cell that is yet to take its detours, or `None` if the cell itself waits.
    detours: Option<Exits>,
}

impl Kernel for Hadlock {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        switch::running("Hadlock");
        let search =
            |goals: &mut GoalSearch, meter: &mut Meter| self.run(request, goals, trail, meter);
        let (cost, step) = GoalSearch::each_group(request, meter, search)?;
        Ok(Found { cost, nodes: trail.chain(step)? })
    }
}

impl Hadlock {
    fn run(
        &mut self,
        request: &Request,
        goals: &mut GoalSearch,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<()> {
        let floor = Floor::new(request.grid);
        let GoalGroup { centre, start_key, .. } = goals.group;
        let ground = request.kind.ground();
        let least = ground.map_or(1, |ground| u64::from(ground.least));
        let start =
            ClosedCell { node: floor.cells.node(request.starts[0]), last_step: Trail::START };
        self.closed.reset(floor.cells.node_limit(), request.starts[0].manhattan(centre))?;
        self.closed.claim(start.node)?;
        self.stack.clear();
        self.queue.reset(USUAL_WAIT)?;
        self.queue.push(0, Postponed { cell: start, detours: None })?;

        while let Some(Postponed { cell, detours }) = self.queue.pop()? {
            let level = self.queue.level();
            let key = start_key + level;
            if goals.is_beaten(key) {
                break;
            }
            key.check()?;
            // Only the cell that comes from the queue has paid for its weight, and it is the first.
            let mut has_paid = detours.is_none();
            match detours {
                // The steps towards the goal have been taken, so any that is left is a detour.
                Some(exits) => self.step(floor.cells, cell, exits, EVERY_WAY)?,
                None => self.stack.push(cell)?,
            }

            while let Some(mut cell) = self.stack.pop() {
                let pos = floor.cells.pos(cell.node);
                if let Some(ground) = ground
                    && !std::mem::take(&mut has_paid)
                {
                    let extra = u64::from(ground.at(pos)) - least;
                    if extra > 0 {
                        self.queue.push(level + extra, Postponed { cell, detours: None })?;
                        continue;
                    }
                }
                if request.wants_route {
                    cell.last_step = trail.push(cell.node, cell.last_step)?;
                }
                let [rows, cols] = goals.gaps(pos);
                if goals.is_goal(cell.node, pos) {
                    goals.arrive(key - pos.manhattan(centre) as u64 * least, cell.last_step);
                    if goals.is_beaten(key) {
                        return Ok(());
                    }
                    continue;
                }
                meter.look_at(cell.node)?;

                // Closing the wider gap first keeps two ways forward for as long as possible. With
                // no gap to close, the step is to the cell itself, which is no exit.
                let (down, across) = ((rows.signum(), 0), (0, cols.signum()));
                let ways =
                    select_unpredictable(rows.abs() > cols.abs(), [across, down], [down, across]);
                let exits = floor.exits_but_portals(cell.node);
                self.step(floor.cells, cell, exits, ways)?;
                // A detour costs one step, and another to make up for it.
                self.queue.push(level + 2 * least, Postponed { cell, detours: Some(exits) })?;
            }
        }
        Ok(())
    }

    /// Closes the cells that lie these `ways`, in rows and columns, and stacks those that were open.
    #[inline(always)]
    fn step<const N: usize>(
        &mut self,
        cells: Numbering,
        from: ClosedCell,
        exits: Exits,
        ways: [(i32, i32); N],
    ) -> Result<()> {
        self.stack.fill_with(N, |stack| {
            for (down, right) in ways {
                let node = cells.shifted(from.node, down, right);
                let is_new = self.closed.claim_if(exits.has_offset(down, right), node)?;
                stack.push_if(is_new, ClosedCell { node, ..from });
            }
            Ok(())
        })?
    }
}
