//! A hash table of the numbers of states that are stored elsewhere.
//!
//! It may hold millions, so its slots are small. Each holds `base` plus a number, and raising
//! `base` forgets them all without touching memory.

use crate::error::Result;
use crate::memory;

#[derive(Clone, Debug)]
pub(crate) struct Overflow {
    /// Open addressing, at most half full.
    slots: Vec<Slot>,
    len: usize,
    base: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    hash: u32,
    entry: u32,
}

impl Default for Overflow {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0, base: 1 }
    }
}

impl Overflow {
    /// Empties the table, whose numbers are all below `bound`, which is below 2³¹.
    pub fn forget(&mut self, bound: usize) {
        self.base += bound as u32;
        self.len = 0;
        if self.base > 1 << 31 {
            self.base = 1;
            self.slots.fill(Slot::default());
        }
    }

    #[inline]
    pub fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let last = self.slots.len().checked_sub(1)?;
        let mut index = hash as usize & last;
        loop {
            let slot = self.slots[index];
            let number = slot.entry.checked_sub(self.base)?;
            if slot.hash == hash && is_it(number) {
                return Some(number);
            }
            index = (index + 1) & last;
        }
    }

    /// For a number that it does not hold.
    pub fn add(&mut self, hash: u32, number: u32) -> Result<()> {
        if 2 * self.len >= self.slots.len() {
            let larger = memory::filled(Slot::default(), (2 * self.slots.len()).max(64))?;
            for slot in std::mem::replace(&mut self.slots, larger) {
                if slot.entry >= self.base {
                    self.place(slot);
                }
            }
        }
        self.place(Slot { hash, entry: self.base + number });
        self.len += 1;
        Ok(())
    }

    fn place(&mut self, slot: Slot) {
        let last = self.slots.len() - 1;
        let mut index = slot.hash as usize & last;
        while self.slots[index].entry >= self.base {
            index = (index + 1) & last;
        }
        self.slots[index] = slot;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_forgotten_when_the_base_starts_over() {
        let mut table = Overflow { base: (1 << 31) - 1, ..Overflow::default() };
        table.add(7, 0).and(table.add(7, 1)).unwrap();
        assert_eq!(table.find(7, |number| number == 1), Some(1));
        table.forget(2);
        assert_eq!((table.base, table.find(7, |_| true)), (1, None));
    }
}
