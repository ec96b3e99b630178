//! A user's rule whose states are cells and whose moves all cost 1.
//!
//! It bets that the rule is that simple, and searches breadth first. A cell's short moves are
//! gathered as the bits of one word, an 8×8 patch of the grid:
//!
//! ```text
//! . . 1 . 1 . . .
//! . 1 . . . 1 . .      The upper moves of a knight on N.
//! . . . N . . . .
//! ```
//!
//! For a rule with fixed offsets the compiler then turns "if it is open, emit it" into arithmetic,
//! so no wall is mispredicted, and two masks tell which cells of the patch are new.
//!
//! The kernel declines at the first sign of a lost bet: another cost, a state outside the grid, or
//! a lower bound that the engine could use.

use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory::TryGrow;
use crate::rules::internal::Arithmetic;
use crate::rules::{Cost, Movement, State};
use crate::search::meter::Meter;
use crate::search::plan::Plan;
use crate::search::route::{Route, RouteOf};
use crate::search::trail::{Trail, Wants};
use crate::space::scratch::Pile;
use crate::space::{Abort, Attempt, Numbering, try_moves};

/// The engine expands a state in the time that this takes to clear the bits of so many cells.
const CELLS_PER_STATE: usize = 1 << 13;

/// How far a cell's patch reaches above it and to its left. Patches count rows and columns from
/// that far outside the grid.
const REACH: usize = 3;

/// The bit of a cell in its own patch.
const CENTRE: u64 = 1 << (8 * REACH + REACH);

/// A corner of the patch, which stands for any move that needs a closer look.
const ELSEWHERE: u64 = 1 << 63;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Cells in eight rows of one strip, a byte for each row. A strip is eight columns wide.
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
pub(crate) struct Patches {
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

impl Patches {
    /// The plan, with a budget for as long as clearing this kernel's memory takes. The engine tries
    /// that first, so that a short search does not pay for a large grid.
    pub(in crate::search) fn scouting<'a, M: Movement>(plan: &Plan<'a, M>) -> Plan<'a, M> {
        let states = (plan.grid.cells() / CELLS_PER_STATE) as u64;
        Plan { budget: Some(plan.budget.map_or(states, |budget| budget.min(states))), ..*plan }
    }

    pub(in crate::search) fn distance<M: Movement>(&mut self, plan: &Plan<M>) -> Attempt<M::Cost> {
        let (moves, _) = self.search(plan, Wants::Cost)?;
        Ok(M::Cost::of_steps(moves))
    }

    pub(in crate::search) fn route<M: Movement>(&mut self, plan: &Plan<M>) -> Attempt<RouteOf<M>> {
        let (moves, goal) = self.search(plan, Wants::Route)?;
        let index = self.next.iter().position(|patch| patch.holds(goal)).expect("it is new");
        let last = if moves == 0 { Trail::START } else { self.step_of_next(index) };
        let cells = Numbering::of(plan.grid);
        let stops = self.trail.chain(last)?.into_iter().map(|node| cells.pos(node)).chain([goal]);
        Ok(Route::through(plan.rule, plan.grid, stops.map(M::State::SHAPE.cell().to_state))?)
    }

    /// The fewest moves, and the goal that they reach.
    fn search<M: Movement>(&mut self, plan: &Plan<M>, wants: Wants) -> Attempt<(u64, Pos)> {
        let keeps_trail = wants == Wants::Route;
        let Plan { rule, grid, starts, goals, .. } = *plan;
        let is_guided =
            goals.iter().any(|&goal| rule.lower_bound(grid, &starts[0], goal) != M::Cost::ZERO);
        // It does not count its states, but has no more of them than cells.
        if is_guided || plan.most_states() < grid.cells() {
            return Err(Abort::Declined);
        }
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

        let meter = &mut Meter::new(plan.budget.unwrap_or(u64::MAX), None);
        let mut first_step = Trail::START;
        for moves in 0.. {
            let is_out_of_range = plan.max_cost.is_some_and(|most| M::Cost::of_steps(moves) > most);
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
            rule.expand_layer(grid, self, keeps_trail.then_some(first_step), meter)?;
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
}

/// As a method of the rule this is compiled beside its `moves`, which can then be inlined even
/// though its author did not ask for that.
trait Expand: Movement + Sized {
    /// Makes every move from the layer, whose first patch is at `first_step` if there is a trail.
    #[inline(never)]
    fn expand_layer(
        &self,
        grid: &Grid,
        search: &mut Patches,
        first_step: Option<u32>,
        meter: &mut Meter,
    ) -> Attempt<()> {
        let is_plain = |to: Pos, cost| grid.contains(to) & (cost == Self::Cost::of_steps(1));
        let cells = Numbering::of(grid);
        let mut index = 0;
        let mut are_near = true;
        // One cell at a time, with no inner loop whose end could be mispredicted.
        while let Some(patch) = search.layer.get_mut(index) {
            let from = patch.first_cell();
            let own_index = index as u32;
            // Take that cell out of the patch, and go on to the next patch if it was the last.
            patch.cells &= patch.cells - 1;
            index += usize::from(patch.cells == 0);
            meter.spend(1)?;

            let state = (Self::State::SHAPE.cell().to_state)(from);
            let patches_before = search.next.len();
            if are_near {
                let mut near = 0;
                self.moves(grid, &state, |_, to, cost| {
                    near |= if is_plain(to.pos(), cost) {
                        bit_in_patch(from, to.pos())
                    } else {
                        ELSEWHERE
                    };
                });
                are_near = near & ELSEWHERE == 0;
                if are_near {
                    search.reach(from, near)?;
                }
            }
            if !are_near {
                // Some move goes far, so for the rest of the layer each gets a patch of its own.
                try_moves(self, grid, &state, |_, to, cost| {
                    if !is_plain(to.pos(), cost) {
                        return Err(Abort::Declined);
                    }
                    Ok(search.reach(to.pos(), CENTRE)?)
                })?;
            }
            if let Some(first_step) = first_step {
                for _ in patches_before..search.next.len() {
                    search.trail.push(cells.node(from), first_step + own_index)?;
                }
            }
        }
        Ok(())
    }
}

impl<M: Movement> Expand for M {}

#[inline(always)]
fn bit_in_patch(centre: Pos, cell: Pos) -> u64 {
    let row = cell.row.wrapping_sub(centre.row).wrapping_add(REACH);
    let col = cell.col.wrapping_sub(centre.col).wrapping_add(REACH);
    if row < 8 && col < 8 { 1 << (8 * row + col) } else { ELSEWHERE }
}
