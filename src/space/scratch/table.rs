//! A value for each of many numbers, of which a search may touch few.
//!
//! An array is quickest, but filling one for a huge grid would dwarf a short search. So a table
//! starts as a hash table, and moves to an array once the search has spent about as long as filling
//! one takes. Until then the array is empty, so its bounds check is what tells the two apart, and
//! the fast path pays nothing more.

use super::hashed::Hashed;
use crate::error::Result;
use crate::memory::{TryGrow, refused};

/// So many bytes are filled in about the time that hashing adds to one entry.
const BYTES_PER_ENTRY: usize = 2048;

/// An array of more bytes than this waits longer, so that memory too stays in proportion.
const LARGE: usize = 1 << 25;
const BYTES_PER_ENTRY_IF_LARGE: usize = 128;

/// Even a short search makes this many entries.
const FEW_ENTRIES: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Table<T> {
    array: Vec<T>,
    hashed: Hashed<T>,
    blank: T,
    /// `None` if indices count up from 0 without gaps, and the array just grows with them.
    len: Option<usize>,
    /// The number of entries at which to move to the array.
    most_hashed: usize,
}

impl<T: Copy + Default> Table<T> {
    /// For indices that count up from 0.
    pub fn blank(blank: T) -> Self {
        Self { blank, ..Self::default() }
    }

    /// Makes every value `blank`, for a search that will write at least `expected` of them.
    #[inline]
    pub fn reset(&mut self, len: Option<usize>, blank: T, expected: usize) -> Result<()> {
        self.array.clear();
        self.hashed.clear();
        self.blank = blank;
        self.len = len;
        let Some(len) = len else { return Ok(()) };

        let bytes = len.saturating_mul(size_of::<T>());
        let bytes_per_entry =
            if bytes > LARGE { BYTES_PER_ENTRY_IF_LARGE } else { BYTES_PER_ENTRY };
        self.most_hashed = bytes / bytes_per_entry;
        #[cfg(test)]
        if let Some(entries) = MOST_HASHED.get() {
            self.most_hashed = entries;
            return Ok(());
        }
        if self.most_hashed <= expected.max(FEW_ENTRIES) {
            self.array.try_resize(len, blank)
        } else {
            Ok(())
        }
    }

    /// Makes every value blank again, given all the indices `written`. False, and nothing is done,
    /// unless the table has an array of that length.
    pub fn erase(&mut self, len: Option<usize>, written: &[u32]) -> bool {
        let has_array = len == self.len && len == Some(self.array.len());
        if has_array {
            written.iter().for_each(|&index| self.array[index as usize] = self.blank);
        }
        has_array
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> T {
        match self.array.get(index as usize) {
            Some(&value) => value,
            None => self.get_hashed(index),
        }
    }

    #[inline(always)]
    pub fn entry(&mut self, index: u32) -> Result<&mut T> {
        if (index as usize) < self.array.len() {
            Ok(&mut self.array[index as usize])
        } else {
            self.entry_beyond_array(index)
        }
    }

    /// Every value, once the table has moved to its array. A hot loop can keep that in registers.
    #[inline(always)]
    pub fn whole_array(&mut self) -> Option<&mut [T]> {
        (self.len == Some(self.array.len())).then_some(&mut self.array)
    }

    /// Moves to the array now.
    pub fn make_array(&mut self) -> Result<&mut [T]> {
        if let Some(len) = self.len.filter(|&len| len != self.array.len()) {
            self.move_to_array(len)?;
        }
        Ok(&mut self.array)
    }

    /// The index of every value that is not blank, and perhaps of some that are.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        (0..self.array.len() as u32).chain(self.hashed.iter().map(|(index, _)| index))
    }

    #[cold]
    #[inline(never)]
    fn get_hashed(&self, index: u32) -> T {
        self.hashed.get(index).unwrap_or(self.blank)
    }

    #[cold]
    #[inline(never)]
    fn entry_beyond_array(&mut self, index: u32) -> Result<&mut T> {
        match self.len {
            Some(_) if self.hashed.len() < self.most_hashed => {
                return self.hashed.entry(index, self.blank);
            }
            Some(len) => self.move_to_array(len)?,
            None => {
                let len = index as usize + (index as usize).clamp(32, 4096);
                self.array.try_reserve(len - self.array.len()).map_err(refused)?;
                self.array.resize(len, self.blank);
            }
        }
        Ok(&mut self.array[index as usize])
    }

    fn move_to_array(&mut self, len: usize) -> Result<()> {
        self.array.try_resize(len, self.blank)?;
        for (index, value) in self.hashed.iter() {
            self.array[index as usize] = value;
        }
        self.hashed.clear();
        Ok(())
    }
}

#[cfg(test)]
thread_local! {
    static MOST_HASHED: std::cell::Cell<Option<usize>> = const { std::cell::Cell::new(None) };
}

/// Lets tests on small grids reach the hash table, and the move from it.
#[cfg(test)]
pub(crate) fn hash_until(entries: Option<usize>) {
    MOST_HASHED.set(entries);
}
