//! A priority queue for whole keys that never fall: a ring with one list for each *level*.
//!
//! The lists share one arena whose slots are reused, so memory follows the frontier and not the
//! whole search. The ring holds a window of levels. What lies beyond waits in a heap.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::pile::Pile;
use crate::error::Result;
use crate::memory::{TryGrow, refused};

/// Ends a list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(crate) struct Buckets<T> {
    /// The first slot of each level's list. Its length is a power of two, so a mask wraps an index.
    heads: Vec<u32>,
    arena: Vec<Slot<T>>,
    /// The first unused slot. The list of those ends at the slot that the arena would grow by.
    free: u32,
    /// How many slots are in use.
    len: usize,
    level: u64,
    /// The rest of the list being handed out.
    batch: u32,
    far: BinaryHeap<Far<T>>,
}

pub(crate) struct Offer<T> {
    pub is_wanted: bool,
    /// How far it lies above the last level taken: less than the ring's length.
    pub rise: u32,
    pub item: T,
}

#[derive(Clone, Copy, Default)]
struct Slot<T> {
    item: T,
    next: u32,
}

impl<T: Copy + Default> Buckets<T> {
    /// Empties the queue, and gives it a ring that can hold a rise of `most_rise`.
    #[inline]
    pub fn reset(&mut self, most_rise: usize) -> Result<()> {
        self.heads.clear();
        self.heads.try_resize((most_rise + 1).next_power_of_two(), NONE)?;
        self.arena.clear();
        self.far.clear();
        self.free = 0;
        self.len = 0;
        self.level = 0;
        self.batch = NONE;
        Ok(())
    }

    /// The level of the last item taken.
    #[inline]
    pub fn level(&self) -> u64 {
        self.level
    }

    /// A level below the last one taken is raised to it.
    #[inline(always)]
    pub fn push(&mut self, level: u64, item: T) -> Result<()> {
        self.push_if(true, level, item)
    }

    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, level: u64, item: T) -> Result<()> {
        let rise = level.saturating_sub(self.level);
        if rise < self.heads.len() as u64 {
            self.offer([Offer { is_wanted, rise: rise as u32, item }])
        } else if is_wanted {
            self.push_far(Far { level, item })
        } else {
            Ok(())
        }
    }

    /// Adds those of a few items that are wanted, without a branch that could be mispredicted.
    #[inline(always)]
    pub fn offer<const N: usize>(&mut self, offers: [Offer<T>; N]) -> Result<()> {
        if self.len + N > self.arena.len() {
            self.grow()?;
        }
        let arena = &mut self.arena[..];
        let heads = &mut self.heads[..];
        let ring = heads.len() - 1;
        let mut free = self.free;
        let mut len = self.len;
        for Offer { is_wanted, rise, item } in offers {
            // The item always goes in the first free slot. Only if it is wanted does that slot
            // move from the free list to its level's.
            let slot = &mut arena[free as usize];
            let head = &mut heads[(self.level as usize).wrapping_add(rise as usize) & ring];
            let next_free = slot.next;
            *slot = Slot { item, next: select_unpredictable(is_wanted, *head, next_free) };
            *head = select_unpredictable(is_wanted, free, *head);
            free = select_unpredictable(is_wanted, next_free, free);
            len += usize::from(is_wanted);
        }
        self.free = free;
        self.len = len;
        Ok(())
    }

    /// An item of the least level. A whole list is taken at once, so that the work on one item does
    /// not wait for the pushes of the one before.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<T>> {
        if self.batch == NONE && !self.take_list()? {
            return Ok(None);
        }
        Ok(self.pop_from_list())
    }

    /// Adds the items of the least level that are wanted to the `pile`. False if there is none.
    #[inline(always)]
    pub fn pop_level(&mut self, pile: &mut Pile<T>, is_wanted: impl Fn(T) -> bool) -> Result<bool> {
        if !self.take_list()? {
            return Ok(false);
        }
        let first = std::mem::replace(&mut self.batch, NONE);
        let (mut last, mut next, mut count) = (first, first, 0);
        pile.fill_with(self.len, |pile| {
            while let Some(slot) = self.arena.get(next as usize) {
                pile.push_if(is_wanted(slot.item), slot.item);
                (last, next, count) = (next, slot.next, count + 1);
            }
        })?;
        // The whole list joins the free one.
        self.arena[last as usize].next = std::mem::replace(&mut self.free, first);
        self.len -= count;
        Ok(true)
    }

    /// The item of the least level that was pushed last. A search uses either this or `pop`.
    #[inline(always)]
    pub fn pop_newest(&mut self) -> Result<Option<T>> {
        let newest = self.pop()?;
        if newest.is_some() {
            let ring = self.heads.len() - 1;
            self.heads[self.level as usize & ring] = std::mem::replace(&mut self.batch, NONE);
        }
        Ok(newest)
    }

    /// The same for up to `count` items of one level. The newest comes last in the `pile`.
    #[inline(always)]
    pub fn pop_newest_few(
        &mut self,
        count: usize,
        pile: &mut Pile<T>,
        is_wanted: impl Fn(T) -> bool,
    ) -> Result<bool> {
        if !self.take_list()? {
            return Ok(false);
        }
        pile.fill_with(count, |pile| {
            for item in std::iter::from_fn(|| self.pop_from_list()).take(count) {
                pile.push_if(is_wanted(item), item);
            }
        })?;
        pile.reverse();
        let ring = self.heads.len() - 1;
        self.heads[self.level as usize & ring] = std::mem::replace(&mut self.batch, NONE);
        Ok(true)
    }

    /// The next item of the list that `pop` took last.
    #[inline(always)]
    pub fn pop_from_list(&mut self) -> Option<T> {
        let index = self.batch;
        let slot = self.arena.get_mut(index as usize)?;
        // Move the slot from the batch to the free list.
        self.batch = slot.next;
        slot.next = self.free;
        self.free = index;
        self.len -= 1;
        Some(slot.item)
    }

    /// Makes the lowest list the batch. False if there is none.
    #[inline(always)]
    fn take_list(&mut self) -> Result<bool> {
        if !self.far.is_empty() {
            self.bring_near()?;
        }
        if self.len == 0 {
            return Ok(false);
        }
        let ring = self.heads.len() - 1;
        while self.heads[self.level as usize & ring] == NONE {
            self.level += 1;
        }
        self.batch = std::mem::replace(&mut self.heads[self.level as usize & ring], NONE);
        Ok(true)
    }

    #[inline(never)]
    fn push_far(&mut self, far: Far<T>) -> Result<()> {
        self.far.try_reserve(1).map_err(refused)?;
        self.far.push(far);
        Ok(())
    }

    /// Moves what the window has reached from the heap to the ring.
    #[inline(never)]
    fn bring_near(&mut self) -> Result<()> {
        while let Some(&Far { level, item }) = self.far.peek() {
            if self.len == 0 {
                self.level = level;
            }
            if level - self.level >= self.heads.len() as u64 {
                break;
            }
            self.far.pop();
            self.push(level, item)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<()> {
        let old = self.arena.len();
        let more = old.max(32);
        self.arena.try_reserve_exact(more).map_err(refused)?;
        let unused = |slot| Slot { item: T::default(), next: slot as u32 + 1 };
        self.arena.extend((old..old + more).map(unused));
        Ok(())
    }
}

/// Ordered by level alone, and backwards, since the heap gives its greatest first.
#[derive(Clone, Copy)]
struct Far<T> {
    level: u64,
    item: T,
}

impl<T> Ord for Far<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.level.cmp(&self.level)
    }
}

impl<T> PartialOrd for Far<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Far<T> {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level
    }
}

impl<T> Eq for Far<T> {}
