//! Breadth-first search on bitboards, for a user's rule whose states are cells.
//!
//! It bets that every move costs 1 and stays inside the grid. A cell's short moves are gathered as
//! the bits of one word, an 8×8 patch of the grid, and two masks tell which of them are new:
//!
//! ```text
//! . . 1 . 1 . . .
//! . 1 . . . 1 . .      The upper moves of a knight on N.
//! . . . N . . . .
//! ```

use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory::TryGrow;
use crate::rules::{BITBOARD_REACH as REACH, Cost, DynRule, Movement, OFF_BITBOARD, State};
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::route::Route;
use crate::search::switch;
use crate::search::trail::{Answer, Trail};
use crate::space::scratch::Pile;
use crate::space::{Abort, Attempt, Numbering, try_moves};

/// A* expands a state in the time that this takes to clear the bits of so many cells.
const CELLS_PER_STATE: usize = 1 << 13;

/// It looks at every goal after every layer.
const MOST_GOALS: usize = 16;

/// The bit of a cell in its own patch.
const CENTRE: u64 = 1 << (8 * REACH + REACH);

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Cells in eight rows of one strip, a byte for each row. A strip is eight columns wide. Rows and
/// columns count from `REACH` outside the grid.
#[derive(Clone, Copy, Default)]
struct Patch {
    cells: u64,
    row: u32,
    strip: u32,
}

impl Patch {
    #[inline(always)]
    fn first_cell(self) -> Pos {
        let bit = self.cells.trailing_zeros() as usize;
        Pos::new(self.row as usize + bit / 8 - REACH, self.strip as usize * 8 + bit % 8 - REACH)
    }

    fn holds(self, pos: Pos) -> bool {
        let row = (pos.row + REACH).wrapping_sub(self.row as usize);
        let col = (pos.col + REACH).wrapping_sub(self.strip as usize * 8);
        row < 8 && col < 8 && self.cells >> (8 * row + col) & 1 != 0
    }
}

#[derive(Clone, Default)]
pub(crate) struct BitboardBfs {
    /// Strip after strip, a byte for each row.
    seen: Vec<u8>,
    height: usize,
    layer: Pile<Patch>,
    next: Pile<Patch>,
    /// Each search starts with those two as the first did, and so needs the same room in each.
    are_swapped: bool,
    /// Only for a route: a step for each patch but the first, with the cell whose moves it holds.
    trail: Trail,
}

impl BitboardBfs {
    /// False where A* has a bound to follow, or may well be done before this has cleared its bits.
    pub(in crate::search) fn pays<S: State, V: Clone, C: Cost>(
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
    ) -> bool {
        let Request { grid, starts, goals, .. } = *request;
        let is_far_and_unguided = |&goal: &Pos| {
            let span = starts[0].pos().manhattan(goal);
            span.saturating_mul(span) >= grid.cells() / CELLS_PER_STATE
                && rule.lower_bound(grid, &starts[0], goal) == C::ZERO
        };
        request.estimate.is_none()
            && goals.len() <= MOST_GOALS
            && goals.iter().all(is_far_and_unguided)
    }

    pub(in crate::search) fn route<S: State, V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        meter: &mut Meter,
    ) -> Attempt<Answer<S, V, C>> {
        switch::running("BitboardBfs");
        let (moves, goal) = self.search(rule, request, meter)?;
        if !request.wants_route {
            return Ok(Answer::Cost(C::of_steps(moves)));
        }
        let index = self.next.iter().position(|patch| patch.holds(goal)).expect("it is new");
        let last = if moves == 0 { Trail::START } else { self.step_of_next(index) };
        let cells = Numbering::of(request.grid);
        let stops = self.trail.chain(last)?.into_iter().map(|node| cells.pos(node)).chain([goal]);
        Ok(Answer::Route(Route::through(rule, request, &mut stops.map(S::SHAPE.cell().to_state))?))
    }

    /// The fewest moves, and the goal that they reach.
    fn search<S: State, V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        meter: &mut Meter,
    ) -> Attempt<(u64, Pos)> {
        let Request { grid, starts, goals, wants_route: keeps_trail, .. } = *request;
        // With a margin, so that the patch of a cell on any edge fits.
        self.height = grid.rows() + 8;
        self.seen.clear();
        self.seen.try_resize((grid.cols() / 8 + 2) * self.height, 0)?;
        if self.are_swapped {
            self.swap_layers();
        }
        self.next.clear();
        self.trail.clear();
        self.reach(starts[0].pos(), CENTRE)?;

        let mut first_step = Trail::START;
        for moves in 0.. {
            let is_out_of_range = request.max_cost.is_some_and(|most| C::of_steps(moves) > most);
            if self.next.is_empty() || is_out_of_range {
                break;
            }
            if let Some(&goal) = goals.iter().find(|&&goal| self.has_seen(goal)) {
                return Ok((moves, goal));
            }
            if keeps_trail && moves > 0 {
                first_step = self.step_of_next(0);
            }
            self.swap_layers();
            self.next.clear();
            self.expand_layer(rule, grid, keeps_trail.then_some(first_step), meter)?;
        }
        Err(Abort::NoRoute)
    }

    fn swap_layers(&mut self) {
        std::mem::swap(&mut self.layer, &mut self.next);
        self.are_swapped = !self.are_swapped;
    }

    /// Where a patch of the next layer is in the trail.
    fn step_of_next(&self, index: usize) -> u32 {
        (self.trail.steps().len() - self.next.len() + index) as u32
    }

    fn has_seen(&self, pos: Pos) -> bool {
        let col = pos.col + REACH;
        self.seen[col / 8 * self.height + pos.row + REACH] >> (col % 8) & 1 != 0
    }

    /// Adds what is new among the `cells` of the patch around `centre` to the next layer.
    #[inline(always)]
    fn reach(&mut self, centre: Pos, cells: u64) -> Result<()> {
        // The patch lies across two strips.
        let shift = centre.col % 8;
        let in_first = FIRST_COLUMN * u64::from(0xff_u8 << shift);
        let halves = [cells << shift & in_first, cells >> (8 - shift) & !in_first];
        for (strip, cells) in (centre.col / 8..).zip(halves) {
            let at = strip * self.height + centre.row;
            let rows: &mut [u8; 8] = (&mut self.seen[at..at + 8]).try_into().expect("eight bytes");
            let known = u64::from_le_bytes(*rows);
            *rows = (known | cells).to_le_bytes();
            let patch =
                Patch { cells: cells & !known, row: centre.row as u32, strip: strip as u32 };
            self.next.push_if(patch.cells != 0, patch)?;
        }
        Ok(())
    }

    /// Makes every move from the layer, whose first patch is at `first_step` if there is a trail.
    #[inline(never)]
    fn expand_layer<S: State, V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<S, V, C>,
        grid: &Grid,
        first_step: Option<u32>,
        meter: &mut Meter,
    ) -> Attempt<()> {
        let cells = Numbering::of(grid);
        let mut index = 0;
        let mut near = 0;
        // One cell at a time, with no inner loop whose end could be mispredicted.
        while let Some(patch) = self.layer.get_mut(index) {
            let from = patch.first_cell();
            let own_index = index as u32;
            // Take that cell out of the patch, and go on to the next patch if it was the last.
            patch.cells &= patch.cells - 1;
            index += usize::from(patch.cells == 0);
            meter.spend(1)?;

            let patches_before = self.next.len();
            if near & OFF_BITBOARD == 0 {
                near = rule.bitboard(grid, from);
            }
            if near & OFF_BITBOARD == 0 {
                self.reach(from, near)?;
            } else {
                // Some move does not fit, so for the rest of the layer each gets a patch of its own.
                try_moves(&rule, grid, &(S::SHAPE.cell().to_state)(from), |_, to, cost| {
                    if !grid.contains(to.pos()) || cost != C::of_steps(1) {
                        return Err(Abort::LostBet);
                    }
                    Ok(self.reach(to.pos(), CENTRE)?)
                })?;
            }
            if let Some(first_step) = first_step {
                for _ in patches_before..self.next.len() {
                    self.trail.push(cells.node(from), first_step + own_index)?;
                }
            }
        }
        Ok(())
    }
}
