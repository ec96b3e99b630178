//! A hash table from small numbers, which is emptied in constant time.
//!
//! Entries carry the stamp of the search that wrote them, and any other stamp means a free slot.
//! The standard `HashMap` is emptied in time that follows its capacity, so with it a short search
//! would pay for the longest one before.

use crate::error::Result;
use crate::memory;

const FIRST_CAPACITY: usize = 128;

/// A table of up to so many slots is at most a quarter full, so that the first probe nearly always
/// settles it. A larger one waits for memory in any case, and may be half full.
const MOST_SPARSE_SLOTS: usize = 1 << 16;

#[derive(Clone, Debug)]
pub(crate) struct Hashed<T> {
    /// A key that finds its slot taken goes in the next free one.
    slots: Vec<Slot<T>>,
    stamp: u32,
    len: usize,
    /// The length at which it grows.
    most: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot<T> {
    key: u32,
    stamp: u32,
    value: T,
}

impl<T> Default for Hashed<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), stamp: 1, len: 0, most: 0 }
    }
}

impl<T: Copy + Default> Hashed<T> {
    #[inline]
    pub fn clear(&mut self) {
        if self.stamp == u32::MAX {
            self.slots.fill(Slot::default());
            self.stamp = 0;
        }
        self.stamp += 1;
        self.len = 0;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, T)> {
        let held = self.slots.iter().filter(|slot| slot.stamp == self.stamp);
        held.map(|slot| (slot.key, slot.value))
    }

    #[inline]
    pub fn get(&self, key: u32) -> Option<T> {
        let slot = self.slots.get(self.index(key)?)?;
        (slot.stamp == self.stamp).then_some(slot.value)
    }

    /// The key's value, which starts as `blank`.
    #[inline]
    pub fn entry(&mut self, key: u32, blank: T) -> Result<&mut T> {
        if self.len >= self.most {
            self.grow()?;
        }
        let index = self.index(key).expect("there are slots");
        let slot = &mut self.slots[index];
        // Whether a key is new is as good as random, so the slot is written either way.
        let is_new = slot.stamp != self.stamp;
        let value = std::hint::select_unpredictable(is_new, blank, slot.value);
        *slot = Slot { key, stamp: self.stamp, value };
        self.len += usize::from(is_new);
        Ok(&mut slot.value)
    }

    /// Where the key is, or would go.
    #[inline]
    fn index(&self, key: u32) -> Option<usize> {
        let last = self.slots.len().checked_sub(1)?;
        // The golden ratio spreads keys that lie in regular steps, as the cells of a column do.
        let spread = u64::from(key.wrapping_mul(0x9e37_79b9));
        let mut index = ((spread * self.slots.len() as u64) >> 32) as usize;
        while (self.slots[index].stamp == self.stamp) & (self.slots[index].key != key) {
            index = (index + 1) & last;
        }
        Some(index)
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let capacity = (2 * self.slots.len()).max(FIRST_CAPACITY);
        let old = std::mem::replace(&mut self.slots, memory::filled(Slot::default(), capacity)?);
        self.most = capacity / if capacity <= MOST_SPARSE_SLOTS { 4 } else { 2 };
        let stamp = self.stamp;
        for slot in old.into_iter().filter(|slot| slot.stamp == stamp) {
            let index = self.index(slot.key).expect("there are slots");
            self.slots[index] = slot;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_forgotten_when_the_stamp_starts_over() {
        let mut table = Hashed::default();
        *table.entry(3, 0).unwrap() = 5_u8;
        table.stamp = u32::MAX;
        table.clear();
        assert_eq!((table.stamp, table.get(3)), (1, None));
    }
}
