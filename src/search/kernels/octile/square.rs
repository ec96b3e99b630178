//! The eight steps from a cell, as a bit for each cell of its 3×3 square in reading order.

use std::hint::select_unpredictable;

use crate::error::Result;
use crate::grid::plane::set_bits;
use crate::grid::{Pos, Weights};
use crate::rules::Octile;
use crate::rules::weigh::Ground;
use crate::space::scratch::Table;
use crate::space::{Exits, Numbering};

/// Lowers the costs of the cells that the `exits` lead to, and gives the steps to those that have
/// improved. Walls and weights are random, so nothing branches on them.
#[inline(always)]
pub(super) fn relax_neighbors(
    cells: Numbering,
    from: Pos,
    cost: u64,
    exits: Exits,
    ground: Option<Ground>,
    costs: &mut Table<u64>,
) -> Result<u32> {
    let asked;
    let weights = match ground {
        None => [&[1; 3]; 3],
        Some(ground) => match ground.table.and_then(|table| square_of(table, from)) {
            Some(square) => square,
            None => {
                asked = ask_weights(ground, from, exits);
                asked.each_ref()
            }
        },
    };
    let mut improved = 0;
    let mut relax = |down: i32, right: i32, known: &mut u64| {
        let length =
            if down * right == 0 { Octile::STRAIGHT_UNITS } else { Octile::DIAGONAL_UNITS };
        let cost = cost + length * u64::from(weights[(down + 1) as usize][(right + 1) as usize]);
        let improves = exits.has_offset(down, right) & (cost < *known);
        *known = select_unpredictable(improves, cost, *known);
        improved |= u32::from(improves) << place(down, right);
    };
    let node = cells.node(from);
    if let Some(array) = costs.whole_array() {
        for down in [-1, 0, 1] {
            let line = &mut array[cells.shifted(node, down, -1) as usize..][..3];
            relax(down, -1, &mut line[0]);
            if down != 0 {
                relax(down, 0, &mut line[1]);
            }
            relax(down, 1, &mut line[2]);
        }
    } else {
        for (down, right) in steps_of(exits) {
            relax(down, right, costs.entry(cells.shifted(node, down, right))?);
        }
    }
    Ok(improved)
}

/// `None` if the square reaches past either end of the table. Past the end of a row it reads the
/// next, where no exit leads.
#[inline(always)]
fn square_of(table: &Weights, centre: Pos) -> Option<[&[u32; 3]; 3]> {
    let width = table.cols();
    let first = (centre.row * width + centre.col).checked_sub(width + 1)?;
    let cells = table.cells().get(first..first + 2 * width + 3)?;
    let line = |first: usize| cells[first..].first_chunk();
    Some([line(0)?, line(width)?, line(2 * width)?])
}

/// The weights of the cells that the `exits` lead to.
#[inline(never)]
fn ask_weights(ground: Ground, centre: Pos, exits: Exits) -> [[u32; 3]; 3] {
    let mut weights = [[0; 3]; 3];
    for (down, right) in steps_of(exits) {
        let (row, col) = ((down + 1) as usize, (right + 1) as usize);
        weights[row][col] = ground.at(Pos::new(centre.row + row - 1, centre.col + col - 1));
    }
    weights
}

fn steps_of(exits: Exits) -> impl Iterator<Item = (i32, i32)> {
    (0..9).map(step_at).filter(move |&(down, right)| exits.has_offset(down, right))
}

/// Each of the `steps`, down and right. Last comes the kind of which the most are still to be
/// taken, to a goal so many rows below and columns to the right.
#[inline(always)]
pub(super) fn best_last(steps: u32, rows: i32, cols: i32) -> impl Iterator<Item = (i32, i32)> {
    let down = rows.signum() * i32::from(2 * rows.abs() >= cols.abs());
    let right = cols.signum() * i32::from(2 * cols.abs() >= rows.abs());
    let best = steps & 1 << place(down, right);
    // It moves up by 16 bits, and so behind all the others.
    set_bits(((steps ^ best) | best << 16).into()).map(|bit| step_at(bit % 16))
}

#[inline(always)]
fn place(down: i32, right: i32) -> i32 {
    3 * down + right + 4
}

#[inline(always)]
fn step_at(place: u32) -> (i32, i32) {
    const STEPS: &[(i32, i32); 9] =
        &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)];
    STEPS[place as usize]
}
