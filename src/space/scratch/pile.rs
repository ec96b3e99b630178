//! A stack to which an item can be offered without a branch.

use std::ops::{Deref, DerefMut};

use crate::error::Result;
use crate::memory::refused;

/// Whether a move is worth keeping is as random as the walls, so a branch on it is often
/// mispredicted. A pile always writes the item, and only moves its top if it is wanted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pile<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Pile<T> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<()> {
        self.push_if(true, item)
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) -> Result<()> {
        let len = self.len;
        let slot = match self.slots.get_mut(len) {
            Some(slot) => slot,
            None => self.grow()?,
        };
        *slot = item;
        self.len = len + usize::from(wanted);
        Ok(())
    }

    #[inline(always)]
    pub fn make_room(&mut self, more: usize) -> Result<()> {
        if self.slots.len() < self.len + more { self.grow_to(self.len + more) } else { Ok(()) }
    }

    /// Lets `fill` push up to `most` items, with no check for room and the top in a register.
    #[inline(always)]
    pub fn fill_with<R>(&mut self, most: usize, fill: impl FnOnce(&mut Room<T>) -> R) -> Result<R> {
        self.make_room(most)?;
        let mut room = Room { slots: &mut self.slots, len: self.len };
        let result = fill(&mut room);
        self.len = room.len;
        Ok(result)
    }

    #[inline(always)]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        self.fill_with(items.len(), |room| {
            let len = items.len();
            for (slot, item) in room.slots[room.len..].iter_mut().zip(items) {
                *slot = item;
            }
            room.len += len;
        })
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    pub fn swap_remove(&mut self, index: usize) -> T {
        self.len -= 1;
        self.slots.swap(index, self.len);
        self.slots[self.len]
    }

    #[inline(always)]
    pub fn retain(&mut self, keeps: impl Fn(T) -> bool) {
        let items = &mut self.slots[..self.len];
        let mut kept = 0;
        for index in 0..items.len() {
            let item = items[index];
            items[kept] = item;
            kept += usize::from(keeps(item));
        }
        self.len = kept;
    }

    pub fn into_vec(mut self) -> Vec<T> {
        self.slots.truncate(self.len);
        self.slots
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<&mut T> {
        self.grow_to(self.len + 1)?;
        Ok(&mut self.slots[self.len])
    }

    /// Capacity doubles, but slots are filled only a little ahead, while they are in the cache.
    #[cold]
    #[inline(never)]
    fn grow_to(&mut self, least: usize) -> Result<()> {
        let len = least + least.clamp(32, 4096) - 1;
        self.slots.try_reserve(len - self.slots.len()).map_err(refused)?;
        self.slots.resize(len, T::default());
        Ok(())
    }
}

/// The top of a pile, with room made above it.
pub(crate) struct Room<'a, T> {
    slots: &'a mut [T],
    len: usize,
}

impl<T: Copy> Room<'_, T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        self.slots[index]
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.push_times(wanted.into(), item);
    }

    /// `times` is 0 or 1.
    #[inline(always)]
    pub fn push_times(&mut self, times: usize, item: T) {
        self.slots[self.len] = item;
        self.len += times;
    }
}

impl<T> Deref for Pile<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T> DerefMut for Pile<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.len]
    }
}
