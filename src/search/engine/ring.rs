//! A queue for costs in units: a bucket for each of the next few keys.
//!
//! The ring starts short, and grows to the largest step that it meets. What lies beyond even the
//! longest ring waits in a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::queues::{Pace, Queue};
use crate::error::Result;
use crate::memory::{TryGrow, refused};
use crate::space::Entry;
use crate::space::scratch::Pile;

const SHORTEST: usize = 4;

/// A longer ring would spare larger steps the heap, but take longer to step through when few of its
/// buckets are in use.
const LONGEST: usize = 256;

/// Starts that have costs of their own may lie far apart, and can keep this many buckets in use.
const LONGEST_FOR_STARTS: usize = 1 << 13;

#[derive(Clone, Default)]
pub(crate) struct Ring {
    /// The first `len` are in use, and hold the levels from `level` up. `len` is a power of two, so
    /// a mask turns a level into its bucket.
    buckets: Vec<Vec<Entry<u64>>>,
    len: usize,
    level: u64,
    /// How many entries they hold.
    held: usize,
    far: BinaryHeap<Reverse<(u64, Entry<u64>)>>,
    pace: Pace<u64>,
}

impl Ring {
    #[inline(always)]
    pub fn push_one(&mut self, key: u64, entry: Entry<u64>) -> Result<()> {
        let level = key >> self.pace.grain;
        self.push_all(&[entry], |_| level)
    }

    /// The entry of the lowest bucket that came last.
    #[inline(always)]
    pub fn pop_newest(&mut self) -> Result<Option<Entry<u64>>> {
        let newest = self.lowest_bucket()?.and_then(Vec::pop);
        self.held -= usize::from(newest.is_some());
        Ok(newest)
    }

    /// A key that no entry is below.
    #[inline(always)]
    pub fn least_key(&self) -> u64 {
        self.level << self.pace.grain
    }

    /// Moves on to the first bucket that holds anything.
    #[inline(always)]
    fn lowest_bucket(&mut self) -> Result<Option<&mut Vec<Entry<u64>>>> {
        if !self.far.is_empty() {
            self.bring_near()?;
        }
        if self.held == 0 {
            return Ok(None);
        }
        while self.buckets[self.level as usize & (self.len - 1)].is_empty() {
            self.level += 1;
        }
        Ok(Some(&mut self.buckets[self.level as usize & (self.len - 1)]))
    }

    /// For a level within the ring.
    fn push(&mut self, level: u64, entry: Entry<u64>) -> Result<()> {
        self.held += 1;
        self.buckets[level as usize & (self.len - 1)].try_push(entry)
    }

    /// Adds entries of any level, with the ring's own fields in registers while they all fit.
    #[inline(always)]
    fn push_all(
        &mut self,
        entries: &[Entry<u64>],
        level_of: impl Fn(Entry<u64>) -> u64,
    ) -> Result<()> {
        let lowest = self.level;
        let mut buckets = &mut self.buckets[..self.len];
        self.held += entries.len();
        for &entry in entries {
            let level = level_of(entry).max(lowest);
            if level - lowest < buckets.len() as u64 {
                buckets[level as usize & (buckets.len() - 1)].try_push(entry)?;
            } else {
                self.held -= 1;
                self.push_beyond(level, entry)?;
                buckets = &mut self.buckets[..self.len];
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn push_beyond(&mut self, level: u64, entry: Entry<u64>) -> Result<()> {
        let rise = level - self.level;
        let longest = self.pace.starts.clamp(LONGEST, LONGEST_FOR_STARTS);
        if rise >= longest as u64 {
            self.far.try_reserve(1).map_err(refused)?;
            self.far.push(Reverse((level, entry)));
            return Ok(());
        }
        self.lengthen((rise as usize + 1).next_power_of_two())?;
        self.push(level, entry)
    }

    fn lengthen(&mut self, len: usize) -> Result<()> {
        if self.buckets.len() < len {
            self.buckets.try_resize(len, Vec::new())?;
        }
        // The entries move and the buckets stay, so that the same search needs the same room again.
        for level in (self.level..).take(self.len).map(|level| level as usize) {
            let indices = [level & (self.len - 1), level & (len - 1)];
            // This fails where the two are one bucket, and then nothing has to move.
            if let Ok([old, new]) = self.buckets.get_disjoint_mut(indices) {
                new.try_reserve(old.len()).map_err(refused)?;
                new.append(old);
            }
        }
        self.len = len;
        Ok(())
    }

    /// Moves what the ring can now reach out of the heap.
    #[inline(never)]
    fn bring_near(&mut self) -> Result<()> {
        while let Some(&Reverse((level, entry))) = self.far.peek() {
            if self.held == 0 {
                self.level = level;
            }
            if level - self.level >= self.len as u64 {
                break;
            }
            self.far.pop();
            self.push(level, entry)?;
        }
        Ok(())
    }
}

impl Queue<u64> for Ring {
    fn reset(&mut self, pace: Pace<u64>) -> Result<()> {
        self.buckets[..self.len].iter_mut().for_each(Vec::clear);
        self.far.clear();
        self.len = 0;
        self.level = pace.least_key >> pace.grain;
        self.held = 0;
        self.pace = pace;
        self.lengthen(SHORTEST)
    }

    #[inline(always)]
    fn add(&mut self, fresh: &mut Pile<Entry<u64>>, key: impl Fn(Entry<u64>) -> u64) -> Result<()> {
        let grain = self.pace.grain;
        self.push_all(fresh, |entry| key(entry) >> grain)?;
        fresh.clear();
        Ok(())
    }

    #[inline(always)]
    fn take(
        &mut self,
        batch: &mut Pile<Entry<u64>>,
        is_wanted: impl Fn(Entry<u64>) -> bool,
    ) -> Result<Option<u64>> {
        batch.clear();
        let dives = self.pace.dives;
        let Some(bucket) = self.lowest_bucket()? else { return Ok(None) };
        // A dive takes only the newest entry, and any other search the whole bucket.
        let first = if dives { bucket.len() - 1 } else { 0 };
        let taken = &bucket[first..];
        batch.fill_with(taken.len(), |batch| {
            taken.iter().for_each(|&entry| batch.push_if(is_wanted(entry), entry));
        })?;
        let count = taken.len();
        bucket.truncate(first);
        self.held -= count;
        Ok(Some(self.least_key()))
    }
}
