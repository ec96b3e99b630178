//! Stepping four ways among scattered walls, where jumps are too short to pay.
//!
//! A route is as long as the Manhattan distance plus twice its steps away from the goal. So no
//! priority queue is needed: take every step towards the goal, and only then allow one more away.
//!
//! ```text
//! 1 1 1 1 1      Each cell shows its detours.
//! S 0 # 1 G      The wall costs one, so the route is 4 + 2 steps.
//! ```
//!
//! Last in, first out dives straight for the goal, closing the wider gap first so that two ways
//! forward stay open for as long as possible. A cell is closed when it goes on the stack, and by
//! then no route to it with fewer detours is left to find.
//!
//! For a group of goals it heads for their middle. It never steps on a portal, and declines once a
//! route through one might be shorter.

use std::hint::select_unpredictable;

use crate::error::Result;
use crate::grid::Pos;
use crate::search::meter::Meter;
use crate::search::task::Task;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::{Claims, Pile, Room, Seen};
use crate::space::{Abort, Attempt, Exits, Floor, Frame, Node, Numbering};

#[derive(Clone, Copy, Default)]
struct Cell {
    node: Node,
    /// How far the centre lies below it and to its right.
    rows: i32,
    cols: i32,
    /// An index into the trail.
    parent: u32,
}

/// A cell that has taken its steps towards the centre. Its `parent` is now its own step in the
/// trail.
#[derive(Clone, Copy, Default)]
struct Expanded {
    cell: Cell,
    exits: Exits,
}

#[derive(Clone, Default)]
pub(crate) struct Detours {
    closed: Seen,
    piles: Piles,
}

#[derive(Clone, Default)]
struct Piles {
    stack: Pile<Cell>,
    /// Those with the present number of detours.
    expanded: Pile<Expanded>,
    trail: Trail,
}

impl Detours {
    pub(in crate::search) fn search(&mut self, task: &Task, meter: &mut Meter) -> Attempt<Found> {
        let floor = Floor::new(task.grid);
        let start = task.starts[0];
        let centre = Frame::around(task.goals).centre();
        let radius = task.goals.iter().map(|goal| goal.manhattan(centre)).max().unwrap_or(0) as u64;
        let most_steps = (task.ceiling / task.step_units()).min(u32::MAX.into());
        let by_portal = task.shortest_by_portal(start, centre).saturating_sub(radius);
        self.reset(&floor, start, centre)?;

        // A cell's key is its steps plus its gap to the centre, so a goal's is at most `radius`
        // above its steps.
        let mut key = start.manhattan(centre) as u64;
        let mut best: Option<(u64, u32)> = None;
        while !self.piles.stack.is_empty() {
            let fewest_steps = key.saturating_sub(radius);
            if fewest_steps > most_steps.min(by_portal)
                || best.is_some_and(|best| best.0 <= fewest_steps)
            {
                break;
            }
            while let Some((gap, step)) = self.dive(floor, task, radius as u32, meter)? {
                let arrival = (key - u64::from(gap), step);
                best = Some(best.map_or(arrival, |best| best.min(arrival)));
                if arrival.0 == fewest_steps {
                    self.piles.stack.clear();
                    self.piles.expanded.clear();
                }
            }
            self.step_away(floor)?;
            key += 2;
        }

        match best {
            Some((steps, last)) if steps <= most_steps.min(by_portal) => {
                Ok(Found { cost: steps * task.step_units(), nodes: self.piles.trail.chain(last)? })
            }
            _ if by_portal <= most_steps => Err(Abort::Declined),
            _ => Err(Abort::NoRoute),
        }
    }

    fn reset(&mut self, floor: &Floor, start: Pos, centre: Pos) -> Result<()> {
        self.closed.reset(floor.cells.node_limit(), start.manhattan(centre))?;
        self.piles.stack.clear();
        self.piles.expanded.clear();
        self.piles.trail.clear();
        let node = floor.cells.node(start);
        self.closed.claim(node)?;
        let rows = centre.row as i32 - start.row as i32;
        let cols = centre.col as i32 - start.col as i32;
        self.piles.stack.push(Cell { node, rows, cols, parent: Trail::START })
    }

    fn dive(
        &mut self,
        floor: Floor,
        task: &Task,
        radius: u32,
        meter: &mut Meter,
    ) -> Attempt<Option<(u32, u32)>> {
        match self.closed.words() {
            Some(words) => self.piles.dive(words, floor, task, radius, meter),
            None => self.piles.dive(&mut self.closed, floor, task, radius, meter),
        }
    }

    fn step_away(&mut self, floor: Floor) -> Result<()> {
        match self.closed.words() {
            Some(words) => self.piles.step_away(words, floor.cells),
            None => self.piles.step_away(&mut self.closed, floor.cells),
        }
    }
}

impl Piles {
    /// Takes steps towards the centre until none is left, or up to a goal. Gives that goal's gap to
    /// the centre, and its step in the trail.
    #[inline(never)]
    fn dive(
        &mut self,
        mut closed: impl Claims,
        floor: Floor,
        task: &Task,
        radius: u32,
        meter: &mut Meter,
    ) -> Attempt<Option<(u32, u32)>> {
        let cells = floor.cells;
        while let Some(mut cell) = self.stack.pop() {
            if task.wants_route {
                cell.parent = self.trail.push(cell.node, cell.parent)?;
            }
            let [rows, cols] = [cell.rows, cell.cols].map(i32::unsigned_abs);
            if rows + cols <= radius && task.goals.binary_search(&cells.pos(cell.node)).is_ok() {
                return Ok(Some((rows + cols, cell.parent)));
            }
            meter.spend(1)?;

            let from = Expanded { cell, exits: floor.exits_but_portals(cell.node) };
            self.expanded.push(from)?;
            // With no gap to close, the step is to the cell itself, which is no exit.
            let vertical = (cell.rows.signum(), 0);
            let horizontal = (0, cell.cols.signum());
            let ways =
                select_unpredictable(rows > cols, [horizontal, vertical], [vertical, horizontal]);
            self.stack.fill_with(2, |stack| from.offer(ways, cells, &mut closed, stack))??;
        }
        Ok(None)
    }

    /// The steps towards the centre are all taken, so whatever is still open is a detour.
    #[inline(never)]
    fn step_away(&mut self, mut closed: impl Claims, cells: Numbering) -> Result<()> {
        let ways = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        for from in self.expanded.iter() {
            self.stack.fill_with(4, |stack| from.offer(ways, cells, &mut closed, stack))??;
        }
        self.expanded.clear();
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
