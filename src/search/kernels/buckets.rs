//! A priority queue for small whole keys that never fall: a ring with one list for each key.
//!
//! The lists share one arena whose slots are reused, so memory follows the frontier and not the
//! whole search. Invariant: every key in the queue is less than a ring's length above `level`.

use std::hint::select_unpredictable;
use std::mem::replace;

use crate::error::Result;
use crate::memory::{TryGrow, refused};

const NONE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Buckets<T> {
    heads: Vec<u32>,
    arena: Vec<Link<T>>,
    /// The first unused slot. The list of those ends at the slot that the arena would grow by.
    free: u32,
    len: usize,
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
        (self.free, self.len, self.level, self.batch) = (0, 0, 0, NONE);
        Ok(())
    }

    /// The key of the last item taken.
    #[inline]
    pub fn level(&self) -> usize {
        self.level
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let (old, more) = (self.arena.len(), self.arena.len().max(32));
        self.arena.try_reserve_exact(more).map_err(refused)?;
        let unused = |slot| Link { item: T::default(), next: slot as u32 + 1 };
        self.arena.extend((old..old + more).map(unused));
        Ok(())
    }

    /// Adds an item if it is `wanted`, without a branch that could be mispredicted.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, rise: usize, item: T) -> Result<()> {
        let slot = self.free;
        if slot as usize >= self.arena.len() {
            self.grow()?;
        }
        let ring = self.heads.len() - 1;
        let (link, head) =
            (&mut self.arena[slot as usize], &mut self.heads[(self.level + rise) & ring]);
        let (next_free, next) = (link.next, *head);
        *link = Link { item, next: select_unpredictable(wanted, next, next_free) };
        *head = select_unpredictable(wanted, slot, next);
        self.free = select_unpredictable(wanted, next_free, slot);
        self.len += usize::from(wanted);
        Ok(())
    }

    /// An item with the least key. A whole list is taken at once, so that the work on one item
    /// does not wait for the pushes of the one before.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.batch as usize >= self.arena.len() {
            if self.len == 0 {
                return None;
            }
            let ring = self.heads.len() - 1;
            while self.heads[self.level & ring] == NONE {
                self.level += 1;
            }
            self.batch = replace(&mut self.heads[self.level & ring], NONE);
        }
        let link = &mut self.arena[self.batch as usize];
        self.batch = replace(&mut link.next, replace(&mut self.free, self.batch));
        self.len -= 1;
        Some(link.item)
    }
}
