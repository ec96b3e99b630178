//! The open cells of a grid as *strips*: stretches of a row that passages join.
//!
//! ```text
//! 0 0 # 1 1 1 # 2      Each cell shows the number of its strip.
//! # 3 3 3 # 4 4 4      Passages up join 3 to 0 and 1, and 4 to 1 and 2.
//! ```
//!
//! Only the first cell of each strip is marked, so a cell's strip is a count of marks. Joining
//! strips instead of cells is what makes regions quick to find.

use super::passages::Passages;
use crate::error::Result;
use crate::grid::plane::{WINDOW, set_bits};
use crate::grid::{Grid, Paged, Pos};
use crate::memory::refused;
use crate::union_find::UnionFind;

#[derive(Clone, Debug, Default)]
pub(crate) struct Strips {
    /// Row by row.
    windows: Vec<Window>,
    per_row: usize,
    len: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Window {
    open: u64,
    starts: u64,
    /// How many strips start in earlier windows.
    earlier: u32,
}

impl Window {
    /// The strip of the last open cell among the low bits that `up_to` has set.
    #[inline(always)]
    fn strip(self, up_to: u64) -> u32 {
        self.earlier + (self.starts & up_to).count_ones() - 1
    }

    /// The cells that go on with the strip of the one before.
    #[inline(always)]
    fn continuing(self) -> u64 {
        self.open & !self.starts
    }
}

impl Strips {
    /// Each open cell is a strip of its own.
    pub fn of_single_cells(grid: &Grid) -> Result<Self> {
        let mut strips = Self::with_room(grid)?;
        for first in grid.windows() {
            let open = Passages::of(grid, None, first).open;
            strips.add(open, open);
        }
        Ok(strips)
    }

    /// The strips, and the sets of those that passages link. A cell that is set
    /// in `apart` is linked to none.
    pub fn joined(grid: &Grid, apart: Option<&Paged>) -> Result<(Self, UnionFind)> {
        let mut strips = Self::with_room(grid)?;
        let mut sets = UnionFind::default();
        for row in 0..grid.rows() {
            for col in (0..grid.cols()).step_by(WINDOW) {
                let passages = Passages::of(grid, apart, Pos::new(row, col));
                if passages.open == 0 {
                    strips.add(0, 0);
                    continue;
                }
                let own = strips.add(passages.open, passages.open & !passages.left);
                sets.grow_to(strips.len)?;
                if passages.up != 0 {
                    let above = strips.windows[strips.windows.len() - 1 - strips.per_row];
                    link_rows(&mut sets, own, above, passages.up);
                }
            }
        }
        Ok((strips, sets))
    }

    fn with_room(grid: &Grid) -> Result<Self> {
        let per_row = grid.cols().div_ceil(WINDOW);
        let mut windows = Vec::new();
        windows.try_reserve_exact(grid.rows() * per_row).map_err(refused)?;
        Ok(Self { windows, per_row, len: 0 })
    }

    #[inline(always)]
    fn add(&mut self, open: u64, starts: u64) -> Window {
        let window = Window { open, starts, earlier: self.len };
        self.windows.push(window);
        self.len += starts.count_ones();
        window
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    /// The strips and the windows, to which the time for making them is in proportion.
    pub fn bulk(&self) -> usize {
        self.len as usize + self.windows.len()
    }

    /// The strip of an open cell. Any other position has none.
    #[inline]
    pub fn find(&self, pos: Pos) -> Option<u32> {
        let in_row = pos.col / WINDOW;
        if in_row >= self.per_row {
            return None;
        }
        // A user's rule may lead to any position at all.
        let index = pos.row.checked_mul(self.per_row)?.checked_add(in_row)?;
        let window = self.windows.get(index)?;
        let cell = 1 << (pos.col % WINDOW);
        (window.open & cell != 0).then(|| window.strip(2 * cell - 1))
    }

    /// From left to right.
    pub fn cells(&self, strip: u32) -> impl Iterator<Item = Pos> + Clone {
        let index = self.windows.partition_point(|window| window.earlier <= strip) - 1;
        let Window { starts, earlier, .. } = self.windows[index];
        let place = set_bits(starts).nth((strip - earlier) as usize).expect("it starts here");
        let row = index / self.per_row;
        let cols = index % self.per_row * WINDOW + place as usize..;
        cols.map(move |col| Pos::new(row, col))
            .take_while(move |&pos| self.find(pos) == Some(strip))
    }

    /// Calls `add` with a strip and a number of its cells, until all have been counted.
    #[inline]
    pub fn count_cells(&self, mut add: impl FnMut(u32, u32)) {
        for window in &self.windows {
            // A strip that began in the window before comes first.
            let goes_on = window.continuing() & 1;
            let mut firsts = window.starts | goes_on;
            let mut lasts = window.open & !(window.continuing() >> 1);
            let mut strip = window.earlier - goes_on as u32;
            while firsts != 0 {
                add(strip, lasts.trailing_zeros() - firsts.trailing_zeros() + 1);
                firsts &= firsts - 1;
                lasts &= lasts - 1;
                strip += 1;
            }
        }
    }
}

/// Joins the strips of two windows, one above the other, where a passage leads `up`.
#[inline(always)]
fn link_rows(sets: &mut UnionFind, own: Window, above: Window, up: u64) {
    // A passage beside another joins the same two strips, if both rows go on between them.
    let links = up & !(up << 1 & own.continuing() & above.continuing());

    // At its first link a strip is still alone, and needs no search for a root. A carry runs from
    // each start along its strip, up to that link.
    let unlinked = own.continuing() & !links;
    let carried = unlinked + ((own.starts & !links) << 1 & own.continuing());
    let first_links = links & (own.starts | carried & own.continuing());

    let strips_at = |place: u32| [own, above].map(|window| window.strip((2 << place) - 1));
    for [lone, upper] in set_bits(first_links).map(strips_at) {
        sets.add_to(lone, upper);
    }
    for [lower, upper] in set_bits(links ^ first_links).map(strips_at) {
        sets.join(lower, upper);
    }
}
