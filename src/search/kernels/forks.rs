//! The fewest decisions on a shortest route on foot, among plain walls with any loops.
//!
//! Idea: steps can be taken back, so whether a cell is a decision does not depend on how it was
//! reached: it needs three open neighbours, or two at the start. A breadth-first search then needs
//! only one bit a cell.
//!
//! Invariant: each layer is sorted by the decisions before its cells, so the first step into a cell
//! is the one with the fewest.

use crate::error::Result;
use crate::grid::{Axis, Grid, Pos};
use crate::memory::{self, TryGrow, refused};

#[derive(Clone, Copy)]
struct Reached {
    cell: u32,
    decisions: u32,
}

pub(super) fn fewest(grid: &Grid, start: Pos, goal: Pos) -> Result<Option<u32>> {
    let walls = grid.walls(Axis::Horizontal);
    let (start, goal) = (walls.index(start), walls.index(goal));
    let mut closed = memory::copied(grid.blocked_row_bytes())?;
    closed[start / 8] |= 1 << (start % 8);

    let mut layer = vec![Reached { cell: start as u32, decisions: 0 }];
    let (mut next, mut forks) = (Vec::new(), Vec::new());
    while !layer.is_empty() {
        next.try_reserve(4 * layer.len()).map_err(refused)?;
        let mut step_from = |cell: usize, decisions: u32| {
            for neighbor in [cell - walls.stride, cell - 1, cell + 1, cell + walls.stride] {
                // Pushing and taking back costs less than a mispredicted branch.
                let (byte, bit) = (&mut closed[neighbor / 8], 1 << (neighbor % 8));
                next.push(Reached { cell: neighbor as u32, decisions });
                next.truncate(next.len() - usize::from(*byte & bit != 0));
                *byte |= bit;
            }
        };
        for equals in layer.chunk_by(|a, b| a.decisions == b.decisions) {
            let decisions = equals[0].decisions;
            for cell in equals.iter().map(|reached| reached.cell as usize) {
                if cell == goal {
                    return Ok(Some(decisions));
                } else if walls.clear_neighbors(cell) + u32::from(cell == start) > 2 {
                    forks.try_push(cell)?;
                } else {
                    step_from(cell, decisions);
                }
            }
            forks.drain(..).for_each(|cell| step_from(cell, decisions + 1));
        }
        std::mem::swap(&mut layer, &mut next);
        next.clear();
    }
    Ok(None)
}
