//! The corridor kernel's lists of runs to enter.

use crate::error::Result;
use crate::memory::TryGrow;

/// A cell at which a run is entered.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// The cell's bit in that run, and in the crossing one.
    pub cell: u32,
    pub twin: u32,
    pub steps: u32,
    pub tally: Tally,
}

/// Which end of the route an entry comes from, and the forks strictly between the two.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally(u32);

impl Tally {
    pub const OF_START: Self = Self(0);
    pub const OF_GOAL: Self = Self(1 << 31);

    /// 0 for the start and 1 for the goal.
    pub fn end(self) -> usize {
        (self.0 / Self::OF_GOAL.0) as usize
    }

    pub fn forks(self) -> u32 {
        self.0 % Self::OF_GOAL.0
    }

    #[inline(always)]
    pub fn counting(self, is_fork: bool) -> Self {
        Self(self.0 + u32::from(is_fork))
    }
}

impl Entry {
    /// The entry into the run that crosses this one `offset` cells on, whose lines are `stride`
    /// apart.
    #[inline(always)]
    pub fn exit(self, offset: i32, stride: u32, tally: Tally) -> Self {
        Self {
            cell: self.twin.wrapping_add_signed(offset * stride as i32),
            twin: self.cell.wrapping_add_signed(offset),
            steps: self.steps + offset.unsigned_abs(),
            tally,
        }
    }
}

/// Unlike in a `Vec`, an entry can be written before deciding whether to keep it.
#[derive(Clone, Default)]
pub(super) struct Entries {
    slots: Vec<Entry>,
    len: usize,
}

impl Entries {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn as_slice(&self) -> &[Entry] {
        &self.slots[..self.len]
    }

    pub fn has_both_ends(&self) -> bool {
        self.as_slice().windows(2).any(|pair| pair[0].tally.end() != pair[1].tally.end())
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) -> Result<()> {
        self.push_if(true, entry)
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, entry: Entry) -> Result<()> {
        let len = self.len;
        let slot = match self.slots.get_mut(len) {
            Some(slot) => slot,
            None => self.grow()?,
        };
        *slot = entry;
        self.len = len + usize::from(wanted);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<&mut Entry> {
        self.slots.try_resize(2 * self.len + 16, Entry::default())?;
        Ok(&mut self.slots[self.len])
    }

    pub fn retain(&mut self, keeps: impl Fn(Entry) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            let entry = self.slots[index];
            self.slots[self.len] = entry;
            self.len += usize::from(keeps(entry));
        }
    }

    /// Removes the entry at this bit.
    pub fn take(&mut self, cell: u32) -> Option<Entry> {
        let index = self.as_slice().iter().position(|entry| entry.cell == cell)?;
        self.len -= 1;
        self.slots.swap(index, self.len);
        Some(self.slots[self.len])
    }
}
