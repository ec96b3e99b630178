//! Any rule whose states are cells and whose moves all cost the same.
//!
//! Idea: bet that the rule is that simple, and search breadth first with one byte a cell and no
//! branch on whether a cell is new. The kernel declines at the first sign of a lost bet: another
//! cost, a state outside the grid, or a lower bound that the engine could use.
//!
//! Invariant: every cell in a layer is the same least number of moves from the start.

use super::Outcome;
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::limits::MAX_SIDE;
use crate::memory::TryGrow;
use crate::rules::internal::Private;
use crate::rules::{Cost, Movement, State};

/// Past this size a byte for each cell is too much to spend on a search that may be short.
const MOST_CELLS: usize = 1 << 24;

/// Room kept for one cell's moves. A rule that reaches more new cells from one is left to the
/// engine.
const MOST_MOVES: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Uniform {
    /// The number of the last search that reached each cell.
    seen: Vec<u8>,
    search: u8,
    layers: [Vec<[u32; 2]>; 2],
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
        let mut step = M::Cost::ZERO;
        rule.moves(grid, &first, |_, _, cost| step = cost);

        self.search = self.search.wrapping_add(1);
        if self.search == 0 || self.seen.len() < grid.cells() {
            self.seen.clear();
            self.seen.try_resize(grid.cells(), 0)?;
            self.search = 1;
        }
        let [mut layer, mut next] = self.layers.each_mut();
        layer.try_resize(layer.len().max(1), [0; 2])?;
        layer[0] = [start.row as u32, start.col as u32];
        let (seen, search, cols) = (&mut self.seen[..grid.cells()], self.search, grid.cols());
        seen[start.row * cols + start.col] = search;

        let (mut len, mut total) = (1, M::Cost::ZERO);
        while len > 0 {
            let mut next_len = 0;
            for &[row, col] in &layer[..len] {
                if next.len() < next_len + MOST_MOVES {
                    next.try_resize(2 * (next_len + MOST_MOVES), [0; 2])?;
                }
                let room = next[next_len..].first_chunk_mut().expect("resized above");
                let new = &mut NewCells { seen, search, cols, step, room, len: 0 };
                if let Some(from) = M::State::of_cell(Pos::new(row as usize, col as usize), Private)
                {
                    rule.moves(grid, &from, |_, to, cost| new.offer(to.pos(), cost));
                }
                if new.len >= MOST_MOVES {
                    return Ok(Outcome::Declined);
                }
                next_len += new.len;
            }
            let Some(sum) = total.checked_add(step) else { return Ok(Outcome::Declined) };
            if seen[goal.row * cols + goal.col] == search {
                return Ok(Outcome::Solved(Some(sum)));
            }
            (layer, next, len, total) = (next, layer, next_len, sum);
        }
        Ok(Outcome::Solved(None))
    }
}

/// The cells that one cell's moves are the first to reach. With all of this behind one reference,
/// the compiler keeps it in registers even where it does not inline the rule.
struct NewCells<'a, C> {
    seen: &'a mut [u8],
    search: u8,
    cols: usize,
    step: C,
    room: &'a mut [[u32; 2]; MOST_MOVES],
    /// `MOST_MOVES` or more if the bet is lost.
    len: usize,
}

impl<C: Cost> NewCells<'_, C> {
    #[inline(always)]
    fn offer(&mut self, to: Pos, cost: C) {
        let cell = to.row.wrapping_mul(self.cols).wrapping_add(to.col);
        let is_exact = to.col < self.cols && to.row < MAX_SIDE;
        match self.seen.get_mut(cell).filter(|_| is_exact && cost == self.step) {
            Some(seen) => {
                self.room[self.len % MOST_MOVES] = [to.row as u32, to.col as u32];
                self.len += usize::from(std::mem::replace(seen, self.search) != self.search);
            }
            None => self.len = MOST_MOVES,
        }
    }
}
