//! Any rule whose states are cells and whose moves all cost 1.
//!
//! Idea: bet that the rule is that simple, and search breadth first. A cell's short moves are
//! gathered as the bits of one word, an 8×8 patch of the grid. For a rule with fixed offsets the
//! compiler then turns "if it is open, emit it" into arithmetic, so no wall is mispredicted, and
//! two masks tell which cells of the patch are new. The kernel declines at the first sign of a lost
//! bet: another cost, a state outside the grid, or a lower bound that the engine could use.
//!
//! Invariant: every cell in a layer is the same least number of moves from the start.

use super::Outcome;
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory::TryGrow;
use crate::rules::internal::{Arithmetic, Private};
use crate::rules::{Cost, Movement, State};
use crate::search::engine::try_moves;

/// Past this size a bit for each cell is too much to clear for a search that may be short.
const MOST_CELLS: usize = 1 << 27;

/// How far a cell's patch reaches above it and to its left. Patches count rows and columns from
/// that far outside the grid.
const REACH: usize = 3;

/// The bit of a cell in its own patch.
const CENTRE: u64 = 1 << (8 * REACH + REACH);

/// A corner of the patch, which stands for any move that needs a closer look.
const ELSEWHERE: u64 = 1 << 63;

/// Cells in eight rows of one strip, a byte for each row. A strip is eight columns wide.
#[derive(Clone, Copy, Default)]
struct Patch {
    cells: u64,
    row: u32,
    strip: u32,
}

#[derive(Clone, Default)]
pub(super) struct Uniform {
    /// Strip after strip, a byte for each row.
    seen: Vec<u8>,
    height: usize,
    layer: Vec<Patch>,
    /// The first `next_len` are the next layer.
    next: Vec<Patch>,
    next_len: usize,
}

impl Uniform {
    pub fn distance<M: Movement>(
        &mut self,
        rule: &M,
        grid: &Grid,
        start: Pos,
        goal: Pos,
    ) -> Result<Outcome<M::Cost>> {
        let Some(first) = M::State::of_cell(start, Private) else { return Ok(Outcome::Declined) };
        if grid.cells() > MOST_CELLS || rule.lower_bound(grid, &first, goal) != M::Cost::ZERO {
            return Ok(Outcome::Declined);
        }
        (self.height, self.next_len) = (grid.rows() + 8, 0);
        self.seen.clear();
        self.seen.try_resize((grid.cols() / 8 + 2) * self.height, 0)?;
        self.reach(start, CENTRE)?;

        let (row, col) = (goal.row + REACH, goal.col + REACH);
        let mut moves = 0;
        while self.seen[col / 8 * self.height + row] >> (col % 8) & 1 == 0 {
            std::mem::swap(&mut self.layer, &mut self.next);
            let len = std::mem::take(&mut self.next_len);
            if len == 0 {
                return Ok(Outcome::Solved(None));
            } else if !rule.expand_layer(grid, self, len)? {
                return Ok(Outcome::Declined);
            }
            moves += 1;
        }
        Ok(Outcome::Solved(Some(M::Cost::of_steps(moves, 0))))
    }

    /// Adds what is new among the `cells` of the patch around `centre` to the next layer.
    #[inline(always)]
    fn reach(&mut self, centre: Pos, cells: u64) -> Result<()> {
        if self.next.len() < self.next_len + 2 {
            self.next.try_resize(2 * self.next_len + 64, Patch::default())?;
        }
        let (strip, shift) = (centre.col / 8, centre.col % 8);
        let in_first = 0x0101_0101_0101_0101 * u64::from(0xff_u8 << shift);
        let halves = [cells << shift & in_first, cells >> (8 - shift) & !in_first];
        let (next, seen, mut len) = (&mut self.next[..], &mut self.seen[..], self.next_len);
        for (strip, cells) in (strip..).zip(halves) {
            let at = strip * self.height + centre.row;
            let rows: &mut [u8; 8] = (&mut seen[at..at + 8]).try_into().expect("eight bytes");
            let known = u64::from_le_bytes(*rows);
            *rows = (known | cells).to_le_bytes();
            next[len] =
                Patch { cells: cells & !known, row: centre.row as u32, strip: strip as u32 };
            len += usize::from(cells & !known != 0);
        }
        self.next_len = len;
        Ok(())
    }
}

/// As a method of the rule this is compiled beside its `moves`, which can then be inlined even
/// though its author did not ask for that.
trait Expand: Movement + Sized {
    /// Makes every move from the first `len` patches of the layer. False if the bet is lost.
    #[inline(never)]
    fn expand_layer(&self, grid: &Grid, search: &mut Uniform, len: usize) -> Result<bool> {
        let (mut index, mut are_near) = (0, true);
        while index < len {
            // One cell at a time, with no inner loop whose end could be mispredicted.
            let patch = &mut search.layer[index];
            let bit = patch.cells.trailing_zeros() as usize;
            let from = Pos::new(
                patch.row as usize + bit / 8 - REACH,
                patch.strip as usize * 8 + bit % 8 - REACH,
            );
            patch.cells &= patch.cells - 1;
            index += usize::from(patch.cells == 0);

            let Some(state) = Self::State::of_cell(from, Private) else { return Ok(false) };
            let is_plain = |to: Pos, cost| grid.contains(to) & (cost == Self::Cost::of_steps(1, 0));
            if are_near {
                let mut near = 0;
                self.moves(grid, &state, |_, to, cost| {
                    near |= if is_plain(to.pos(), cost) {
                        bit_in_patch(from, to.pos())
                    } else {
                        ELSEWHERE
                    };
                });
                if near & ELSEWHERE == 0 {
                    search.reach(from, near)?;
                    continue;
                }
                are_near = false;
            }
            let mut holds = true;
            try_moves(self, grid, &state, |_, to, cost| {
                holds &= is_plain(to.pos(), cost);
                if holds { search.reach(to.pos(), CENTRE) } else { Ok(()) }
            })?;
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl<M: Movement> Expand for M {}

#[inline(always)]
fn bit_in_patch(centre: Pos, cell: Pos) -> u64 {
    let row = cell.row.wrapping_sub(centre.row).wrapping_add(REACH);
    let col = cell.col.wrapping_sub(centre.col).wrapping_add(REACH);
    if row < 8 && col < 8 { 1 << (8 * row + col) } else { ELSEWHERE }
}
