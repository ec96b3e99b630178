//! Stepping four ways among scattered walls, where jumps are too short to pay.
//!
//! Idea: a route is as long as the Manhattan distance plus twice its steps away from the goal. So
//! no priority queue is needed: take every step towards the goal, and only then allow one more
//! away from it. Last in, first out dives straight for the goal, closing the wider gap first so
//! that two ways forward stay open for as long as possible.
//!
//! Invariant: a cell is closed when it goes on the stack, and by then no route to it with fewer
//! detours is left to find.

use std::hint::select_unpredictable;

use crate::error::Result;
use crate::grid::plane::Lines;
use crate::grid::{Axis, Grid, Pos};
use crate::memory::{self, TryGrow, refused};

#[derive(Clone, Copy, Default)]
struct Cell {
    row: u32,
    col: u32,
    /// An index into the trail.
    parent: u32,
}

#[derive(Clone, Default)]
pub(super) struct Detours {
    /// A copy of the walls, to which closed cells are added.
    closed: Vec<u8>,
    stack: Vec<Cell>,
    /// The cells expanded: all of them for a route, else those with the present number of detours.
    trail: Vec<Cell>,
}

impl Detours {
    pub fn distance(&mut self, grid: &Grid, start: Pos, goal: Pos) -> Result<Option<u64>> {
        let detours = self.search(grid, start, goal, false)?;
        Ok(detours.map(|detours| start.manhattan(goal) as u64 + 2 * detours))
    }

    /// Every cell of a shortest route.
    pub fn cells(&mut self, grid: &Grid, start: Pos, goal: Pos) -> Result<Option<Vec<Pos>>> {
        let Some(_) = self.search(grid, start, goal, true)? else { return Ok(None) };
        let parent = |&index: &usize| (index > 0).then(|| self.trail[index].parent as usize);
        let indices = std::iter::successors(Some(self.trail.len() - 1), parent);
        let mut cells = memory::collect(indices.map(|index| self.trail[index].pos()))?;
        cells.reverse();
        Ok(Some(cells))
    }

    /// The fewest steps away from the goal, which is then last in the trail.
    fn search(
        &mut self,
        grid: &Grid,
        start: Pos,
        goal: Pos,
        keeps_trail: bool,
    ) -> Result<Option<u64>> {
        let walls = grid.walls(Axis::Horizontal);
        let Self { closed, stack, trail } = self;
        closed.clear();
        closed.try_reserve(grid.blocked_row_bytes().len()).map_err(refused)?;
        closed.extend_from_slice(grid.blocked_row_bytes());
        trail.clear();

        // Writes a cell on top of the stack, and keeps it if it was open.
        let closed = &mut closed[..];
        let mut push = |stack: &mut [Cell], len: &mut usize, cell: Cell, index: usize| {
            let (byte, bit) = (&mut closed[index / 8], 1 << (index % 8));
            stack[*len] = cell;
            *len += usize::from(*byte & bit == 0);
            *byte |= bit;
        };
        let (mut len, mut detours) = (0, 0);
        make_room(stack, 1)?;
        push(
            stack,
            &mut len,
            Cell { row: start.row as u32, col: start.col as u32, parent: 0 },
            walls.index(start),
        );
        while len > 0 {
            let first = trail.len();
            while len > 0 {
                len -= 1;
                let (cell, parent) = (stack[len], trail.len() as u32);
                trail.try_push(cell)?;
                let (rows, cols) =
                    (goal.row as i32 - cell.row as i32, goal.col as i32 - cell.col as i32);
                if rows | cols == 0 {
                    return Ok(Some(detours));
                }
                // With no gap to close, the step is to the cell itself, which is closed.
                let (down, right) = (rows.signum(), cols.signum());
                let ways = select_unpredictable(
                    rows.abs() > cols.abs(),
                    [(0, right), (down, 0)],
                    [(down, 0), (0, right)],
                );
                make_room(stack, len + 2)?;
                for way in ways {
                    let (next, index) = cell.step(way, parent, walls);
                    push(stack, &mut len, next, index);
                }
            }

            // The steps towards the goal were taken above, so whatever is still open is a detour.
            for (parent, cell) in trail.iter().enumerate().skip(first) {
                make_room(stack, len + 4)?;
                for way in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                    let (next, index) = cell.step(way, parent as u32, walls);
                    push(stack, &mut len, next, index);
                }
            }
            if !keeps_trail {
                trail.clear();
            }
            detours += 1;
        }
        Ok(None)
    }
}

#[inline]
fn make_room(stack: &mut Vec<Cell>, len: usize) -> Result<()> {
    if stack.len() < len { stack.try_resize(2 * len + 16, Cell::default()) } else { Ok(()) }
}

impl Cell {
    #[inline]
    fn pos(self) -> Pos {
        Pos::new(self.row as usize, self.col as usize)
    }

    /// A neighbour, which may lie in the padding, and its index.
    #[inline]
    fn step(self, (rows, cols): (i32, i32), parent: u32, walls: Lines) -> (Self, usize) {
        let next = Self {
            row: self.row.wrapping_add_signed(rows),
            col: self.col.wrapping_add_signed(cols),
            parent,
        };
        let change = rows as isize * walls.stride as isize + cols as isize;
        (next, walls.index(self.pos()).wrapping_add_signed(change))
    }
}
