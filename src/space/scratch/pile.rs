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
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    pub fn swap_remove(&mut self, index: usize) -> T {
        self.len -= 1;
        self.slots.swap(index, self.len);
        self.slots[self.len]
    }

    pub fn retain(&mut self, keeps: impl Fn(T) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let item = self.slots[index];
            self.slots[kept] = item;
            kept += usize::from(keeps(item));
        }
        self.len = kept;
    }

    pub fn into_vec(mut self) -> Vec<T> {
        self.slots.truncate(self.len);
        self.slots
    }

    /// Capacity doubles, but slots are filled only a little ahead, while they are in the cache.
    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<&mut T> {
        let more = self.len.clamp(32, 4096);
        self.slots.try_reserve(more).map_err(refused)?;
        self.slots.resize(self.len + more, T::default());
        Ok(&mut self.slots[self.len])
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
