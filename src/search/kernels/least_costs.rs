//! The least cost found so far for each of a few cells.
//!
//! Jump points are sparse, so this is a hash table, and its memory follows the search and not the
//! grid. Once it is as large as the grid, a cell is its own hash and neighbours share cache lines.
//! Entries carry the number of their search, so nothing is cleared between searches.

use crate::error::Result;
use crate::memory;

#[derive(Clone, Default)]
pub(super) struct LeastCosts {
    /// Open addressing, at most a quarter full while hashed.
    entries: Vec<Entry>,
    search: u32,
    cells: usize,
    /// How many more entries fit before the table must grow.
    room: usize,
    multiplier: u64,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    cell: u32,
    search: u32,
    cost: u64,
}

impl LeastCosts {
    /// Forgets everything, for cells numbered below `cells`.
    pub fn reset(&mut self, cells: usize) {
        if self.search == u32::MAX {
            *self = Self::default();
        }
        self.search += 1;
        self.cells = cells;
        self.fit_hash();
    }

    fn fit_hash(&mut self) {
        (self.multiplier, self.room) = if self.entries.len() >= self.cells {
            (1 << 32, usize::MAX)
        } else {
            (0x9e37_79b9_7f4a_7c15, self.entries.len() / 4)
        };
    }

    /// Where the cell is, or would go.
    #[inline]
    fn slot(&self, cell: u32) -> usize {
        let last = self.entries.len() - 1;
        let mut slot = (u64::from(cell).wrapping_mul(self.multiplier) >> 32) as usize & last;
        while (self.entries[slot].search == self.search) & (self.entries[slot].cell != cell) {
            slot = (slot + 1) & last;
        }
        slot
    }

    /// The cost of a cell that has one.
    #[inline]
    pub fn get(&self, cell: u32) -> u64 {
        self.entries[self.slot(cell)].cost
    }

    /// Records the cost if it beats the cell's, and says whether it did.
    #[inline]
    pub fn improve(&mut self, cell: u32, cost: u64) -> Result<bool> {
        if self.room == 0 {
            self.grow()?;
        }
        let slot = self.slot(cell);
        let entry = &mut self.entries[slot];
        let is_new = entry.search != self.search;
        let improves = is_new | (cost < entry.cost);
        *entry = Entry {
            cell,
            search: self.search,
            cost: std::hint::select_unpredictable(improves, cost, entry.cost),
        };
        self.room -= usize::from(is_new);
        Ok(improves)
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let len = (self.entries.len() * 4).max(256).min(self.cells.next_power_of_two());
        let old = std::mem::replace(&mut self.entries, memory::filled(Entry::default(), len)?);
        self.fit_hash();
        for entry in old.into_iter().filter(|entry| entry.search == self.search) {
            let slot = self.slot(entry.cell);
            self.entries[slot] = entry;
            self.room -= 1;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_are_forgotten_when_the_search_number_starts_over() {
        let mut costs = LeastCosts::default();
        costs.reset(10);
        assert!(costs.improve(3, 5).unwrap());
        assert!(!costs.improve(3, 5).unwrap());
        costs.search = u32::MAX;
        costs.reset(10);
        assert!(costs.improve(3, 9).unwrap());
        assert_eq!(costs.get(3), 9);
    }
}
