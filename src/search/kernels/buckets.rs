//! A priority queue for small whole keys that never fall: a ring with one list for each key.
//!
//! The lists share one arena whose slots are reused, so memory follows the frontier and not the
//! whole search. Invariant: every key in the queue is less than a ring's length above `level`.

use crate::error::Result;
use crate::memory::TryGrow;

const NONE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Buckets<T> {
    heads: Vec<u32>,
    arena: Vec<Link<T>>,
    /// The first `free_len` are the unused slots of the arena.
    free: Vec<u32>,
    free_len: usize,
    level: usize,
    /// The rest of the list being handed out.
    batch: u32,
}

#[derive(Clone, Copy, Default)]
struct Link<T> {
    item: T,
    next: u32,
}

impl<T: Copy + Default> Buckets<T> {
    /// Empties the queue, for items that rise at most `most_rise` above the last one taken.
    pub fn reset(&mut self, most_rise: usize) -> Result<()> {
        self.heads.clear();
        self.heads.try_resize((most_rise + 1).next_power_of_two(), NONE)?;
        self.arena.clear();
        self.free.clear();
        (self.free_len, self.level, self.batch) = (0, 0, NONE);
        Ok(())
    }

    /// The key of the last item taken.
    #[inline]
    pub fn level(&self) -> usize {
        self.level
    }

    /// Makes room for up to eight more items.
    #[inline]
    pub fn reserve(&mut self, items: usize) -> Result<()> {
        if self.free_len < items { self.grow() } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let (old, new) = (self.arena.len(), (self.arena.len() * 2).max(32));
        self.arena.try_resize(new, Link::default())?;
        self.free.try_resize(new, 0)?;
        for (entry, slot) in self.free[self.free_len..].iter_mut().zip(old..new) {
            *entry = slot as u32;
        }
        self.free_len += new - old;
        Ok(())
    }

    /// Adds a reserved item if it is `wanted`, without a branch that could be mispredicted.
    #[inline]
    pub fn push_if(&mut self, wanted: bool, rise: usize, item: T) {
        let slot = self.free[self.free_len - 1];
        let ring = self.heads.len() - 1;
        let head = &mut self.heads[(self.level + rise) & ring];
        self.arena[slot as usize] = Link { item, next: *head };
        *head = std::hint::select_unpredictable(wanted, slot, *head);
        self.free_len -= usize::from(wanted);
    }

    /// An item with the least key. A whole list is taken at once, so that the work on one item
    /// does not wait for the pushes of the one before.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        if self.batch == NONE {
            if self.free_len == self.arena.len() {
                return None;
            }
            let ring = self.heads.len() - 1;
            while self.heads[self.level & ring] == NONE {
                self.level += 1;
            }
            self.batch = std::mem::replace(&mut self.heads[self.level & ring], NONE);
        }
        let Link { item, next } = self.arena[self.batch as usize];
        self.free[self.free_len] = self.batch;
        self.free_len += 1;
        self.batch = next;
        Some(item)
    }
}
