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

pub(super) struct Offer<T> {
    pub is_wanted: bool,
    /// How far its key lies above the last one taken.
    pub rise: usize,
    pub item: T,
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

    #[inline(always)]
    pub fn push(&mut self, rise: usize, item: T) -> Result<()> {
        self.offer([Offer { is_wanted: true, rise, item }])
    }

    /// Adds those of a few items that are wanted, without a branch that could be mispredicted.
    #[inline(always)]
    pub fn offer<const N: usize>(&mut self, offers: [Offer<T>; N]) -> Result<()> {
        if self.len + N > self.arena.len() {
            self.grow()?;
        }
        let (arena, heads) = (&mut self.arena[..], &mut self.heads[..]);
        let ring = heads.len() - 1;
        let (mut free, mut len, level) = (self.free, self.len, self.level);
        for Offer { is_wanted, rise, item } in offers {
            let (link, head) = (&mut arena[free as usize], &mut heads[(level + rise) & ring]);
            let (next_free, next) = (link.next, *head);
            *link = Link { item, next: select_unpredictable(is_wanted, next, next_free) };
            *head = select_unpredictable(is_wanted, free, next);
            free = select_unpredictable(is_wanted, next_free, free);
            len += usize::from(is_wanted);
        }
        (self.free, self.len) = (free, len);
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
