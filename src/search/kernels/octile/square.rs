//! The eight steps from a cell, all weighed at once without a branch.

use std::hint::select_unpredictable;

use crate::error::Result;
use crate::grid::plane::set_bits;
use crate::grid::{Compass, Pos, Weights};
use crate::rules::Octile;
use crate::rules::weigh::Ground;
use crate::space::scratch::Table;
use crate::space::{Entry, Exits, Numbering};

/// A weight for each cell of a 3×3 square. Only those that a step leads to need be right.
pub(super) type Square<'a> = [&'a [u32; 3]; 3];

/// Reads the weights round one cell after another.
pub(super) struct Scales<'a> {
    ground: Option<Ground<'a>>,
    asked: [[u32; 3]; 3],
}

impl<'a> Scales<'a> {
    /// Without a `ground`, every cell weighs 1.
    pub fn new(ground: Option<Ground<'a>>) -> Self {
        Self { ground, asked: [[1; 3]; 3] }
    }

    #[inline(always)]
    pub fn around(&mut self, centre: Pos, exits: Exits) -> Square<'_> {
        if let Some(ground) = self.ground {
            if let Some(square) = ground.table.and_then(|table| square_of(table, centre)) {
                return square;
            }
            self.ask(ground, centre, exits);
        }
        self.asked.each_ref()
    }

    #[inline(never)]
    fn ask(&mut self, ground: Ground, centre: Pos, exits: Exits) {
        for way in Compass::ALL.into_iter().filter(|&way| exits.has(way)) {
            let (down, right) = way.delta();
            self.asked[(down + 1) as usize][(right + 1) as usize] = ground.at(centre.toward(way));
        }
    }
}

/// `None` if the square reaches past either end of the table. Past the end of a row it reads the
/// next, where no step leads.
#[inline(always)]
fn square_of(table: &Weights, centre: Pos) -> Option<Square<'_>> {
    let width = table.cols();
    let first = (centre.row * width + centre.col).checked_sub(width + 1)?;
    let cells = table.cells().get(first..first + 2 * width + 3)?;
    let line = |first: usize| cells[first..].first_chunk();
    Some([line(0)?, line(width)?, line(2 * width)?])
}

/// Some of the steps from a cell: a bit for each cell of its square, in reading order.
#[derive(Clone, Copy)]
pub(super) struct Steps(u32);

impl Steps {
    /// Lowers the costs of a cell's neighbours, and gives the steps to those that have improved.
    #[inline(always)]
    pub fn improving(
        from: Entry<u64>,
        exits: Exits,
        weights: Square,
        cells: Numbering,
        costs: &mut Table<u64>,
    ) -> Result<Self> {
        let mut improved = 0;
        let mut offer = |way: Compass, known: &mut u64| {
            let (down, right) = way.delta();
            let is_diagonal = down * right != 0;
            let length = if is_diagonal { Octile::DIAGONAL_UNITS } else { Octile::STRAIGHT_UNITS };
            let weight = weights[(down + 1) as usize][(right + 1) as usize];
            let cost = from.cost + length * u64::from(weight);
            let improves = exits.has(way) & (cost < *known);
            *known = select_unpredictable(improves, cost, *known);
            improved |= u32::from(improves) << place(down as i32, right as i32);
        };
        let neighbor = |way| cells.neighbor(from.node(), way);
        let Some(array) = costs.whole_array() else {
            for way in Compass::ALL.into_iter().filter(|&way| exits.has(way)) {
                offer(way, costs.entry(neighbor(way))?);
            }
            return Ok(Self(improved));
        };
        // Written out, so that each way's offset and length are constants.
        let above = &mut array[neighbor(Compass::NorthWest) as usize..][..3];
        offer(Compass::NorthWest, &mut above[0]);
        offer(Compass::North, &mut above[1]);
        offer(Compass::NorthEast, &mut above[2]);
        let beside = &mut array[neighbor(Compass::West) as usize..][..3];
        offer(Compass::West, &mut beside[0]);
        offer(Compass::East, &mut beside[2]);
        let below = &mut array[neighbor(Compass::SouthWest) as usize..][..3];
        offer(Compass::SouthWest, &mut below[0]);
        offer(Compass::South, &mut below[1]);
        offer(Compass::SouthEast, &mut below[2]);
        Ok(Self(improved))
    }

    /// Each step, down and right. Last comes the kind of which the most are still to be taken, to a
    /// goal so many rows below and columns to the right.
    #[inline(always)]
    pub fn best_last(self, rows: i32, cols: i32) -> impl Iterator<Item = (i32, i32)> {
        let down = rows.signum() * i32::from(2 * rows.abs() >= cols.abs());
        let right = cols.signum() * i32::from(2 * cols.abs() >= rows.abs());
        let best = self.0 & 1 << place(down, right);
        // It moves to the same place in a second square, above the first.
        let in_order = (self.0 ^ best) | (best << SQUARE_BITS);
        set_bits(in_order.into()).map(|bit| STEP_TO[bit as usize % SQUARE_BITS])
    }
}

/// The nine bits of a square, rounded up to a power of two.
const SQUARE_BITS: usize = 16;

#[inline(always)]
const fn place(down: i32, right: i32) -> i32 {
    3 * down + right + 4
}

/// By place.
const STEP_TO: [(i32, i32); SQUARE_BITS] = {
    let mut steps = [(0, 0); SQUARE_BITS];
    let mut place = 0;
    while place < 9 {
        steps[place as usize] = (place / 3 - 1, place % 3 - 1);
        place += 1;
    }
    steps
};
