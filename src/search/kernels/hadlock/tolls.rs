//! What a search for detours takes up next, once a dive has run dry.

use super::cell::Cell;
use crate::error::Result;
use crate::grid::Pos;
use crate::rules::weigh::Ground;
use crate::search::kernels::bullseye::Bullseye;
use crate::space::scratch::{Buckets, Pile};

/// A turn of a search: all the cells whose routes would cost the same.
pub(super) struct Turn {
    /// How much more that is than the start's.
    pub excess: u64,
    /// How many of the oldest expanded cells may now step away from the goal.
    pub stepping_away: usize,
}

pub(super) trait Tolls {
    /// What a step onto the lightest ground costs.
    fn step(&self) -> u64;

    /// Whether a cell from the stack must wait for a later turn. It is then kept here.
    fn holds_back(&mut self, cell: &mut Cell) -> Result<bool>;

    /// The next turn, after one in which so many cells were expanded. The cells whose wait is over
    /// go on the stack.
    fn next_turn(&mut self, expanded: usize, stack: &mut Pile<Cell>) -> Result<Option<Turn>>;
}

/// Every step costs 1.
#[derive(Default)]
pub(super) struct Free {
    excess: u64,
}

impl Tolls for Free {
    fn step(&self) -> u64 {
        1
    }

    #[inline(always)]
    fn holds_back(&mut self, _: &mut Cell) -> Result<bool> {
        Ok(false)
    }

    fn next_turn(&mut self, expanded: usize, _: &mut Pile<Cell>) -> Result<Option<Turn>> {
        self.excess += 2;
        Ok((expanded > 0).then_some(Turn { excess: self.excess, stepping_away: expanded }))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Waiting {
    Cell(Cell),
    /// The steps away from so many expanded cells.
    StepsAway(usize),
}

impl Default for Waiting {
    fn default() -> Self {
        Self::StepsAway(0)
    }
}

/// The least weight is at least 1.
pub(super) struct ByWeight<'a> {
    pub ground: Ground<'a>,
    pub centre: Pos,
    /// A level is the excess of a turn.
    pub queue: &'a mut Buckets<Waiting>,
}

impl ByWeight<'_> {
    /// Tolls up to this wait in the ring, and larger ones in a heap.
    pub const USUAL_TOLL: usize = 255;
}

impl Tolls for ByWeight<'_> {
    fn step(&self) -> u64 {
        self.ground.least.into()
    }

    #[inline(always)]
    fn holds_back(&mut self, cell: &mut Cell) -> Result<bool> {
        if cell.take_receipt() {
            return Ok(false);
        }
        let toll =
            self.ground.at(Bullseye::behind(self.centre, cell.rows, cell.cols)) - self.ground.least;
        if toll > 0 {
            let level = self.queue.level() + u64::from(toll);
            self.queue.push(level, Waiting::Cell(cell.with_receipt()))?;
        }
        Ok(toll > 0)
    }

    fn next_turn(&mut self, expanded: usize, stack: &mut Pile<Cell>) -> Result<Option<Turn>> {
        // A step away costs one step, and another to make up for it.
        let level = self.queue.level() + 2 * self.step();
        self.queue.push_if(expanded > 0, level, Waiting::StepsAway(expanded))?;

        let mut next = self.queue.pop()?;
        if next.is_none() {
            return Ok(None);
        }
        let mut turn = Turn { excess: self.queue.level(), stepping_away: 0 };
        while let Some(waiting) = next {
            match waiting {
                Waiting::Cell(cell) => stack.push(cell)?,
                Waiting::StepsAway(cells) => turn.stepping_away += cells,
            }
            next = self.queue.pop_from_list();
        }
        Ok(Some(turn))
    }
}
