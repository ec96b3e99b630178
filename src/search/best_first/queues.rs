//! The order in which a best-first search takes nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::error::Result;
use crate::memory::refused;
use crate::space::scratch::{Buckets, Pile};
use crate::space::{Entry, Measure, Place};

/// A longer ring would spare larger steps the heap, but take longer to clear.
const BUCKETS: usize = 256;

/// Starts that have costs of their own may lie far apart, and can keep this many buckets in use.
const MOST_BUCKETS: usize = 1 << 13;

pub(crate) trait Queue<K>: Default {
    /// For so many `starts`, with no key below the `least`. Keys that differ only in their low
    /// `grain` bits may come in any order.
    fn reset(&mut self, least: K, grain: u32, starts: usize) -> Result<()>;

    /// A key below the last one taken is raised to it. That is sound for lower bounds: what bounds
    /// every route through a state bounds those through its successor.
    fn push(&mut self, key: K, entry: Entry<K>) -> Result<()>;

    /// Adds to the `batch` the next entries, or in a `dive` only so many of the newest, if they are
    /// still wanted. Returns a key that no entry is below, or `None` if none is left.
    fn take(
        &mut self,
        batch: &mut Pile<Entry<K>>,
        dive: Option<usize>,
        is_wanted: impl Fn(Entry<K>) -> bool,
    ) -> Result<Option<K>>;
}

/// For costs in units.
#[derive(Clone, Default)]
pub(crate) struct BucketQueue {
    buckets: Buckets<Entry<u64>>,
    /// The key at the bottom of the first bucket.
    least: u64,
    grain: u32,
}

impl Queue<u64> for BucketQueue {
    fn reset(&mut self, least: u64, grain: u32, starts: usize) -> Result<()> {
        self.least = least;
        self.grain = grain;
        self.buckets.reset(starts.clamp(BUCKETS, MOST_BUCKETS) - 1)
    }

    #[inline(always)]
    fn push(&mut self, key: u64, entry: Entry<u64>) -> Result<()> {
        self.buckets.push(key.saturating_sub(self.least) >> self.grain, entry)
    }

    #[inline(always)]
    fn take(
        &mut self,
        batch: &mut Pile<Entry<u64>>,
        dive: Option<usize>,
        is_wanted: impl Fn(Entry<u64>) -> bool,
    ) -> Result<Option<u64>> {
        let has_any = match dive {
            Some(width) => self.buckets.pop_newest_few(width, batch, is_wanted)?,
            None => self.buckets.pop_level(batch, is_wanted)?,
        };
        Ok(has_any.then(|| self.least + (self.buckets.level() << self.grain)))
    }
}

/// For any costs, one entry at a time.
#[derive(Clone, Default)]
pub(crate) struct HeapQueue<K: Ord> {
    /// The last key that was taken.
    current: K,
    /// Of equal keys the costliest comes first, since its bound says that it is nearest to a goal.
    entries: BinaryHeap<(Reverse<K>, K, Place)>,
}

impl<K: Measure> Queue<K> for HeapQueue<K> {
    fn reset(&mut self, least: K, _: u32, _: usize) -> Result<()> {
        self.current = least;
        self.entries.clear();
        Ok(())
    }

    fn push(&mut self, key: K, entry: Entry<K>) -> Result<()> {
        self.entries.try_reserve(1).map_err(refused)?;
        self.entries.push((Reverse(key.max(self.current)), entry.cost, entry.place));
        Ok(())
    }

    fn take(
        &mut self,
        batch: &mut Pile<Entry<K>>,
        _: Option<usize>,
        is_wanted: impl Fn(Entry<K>) -> bool,
    ) -> Result<Option<K>> {
        let Some((Reverse(key), cost, place)) = self.entries.pop() else { return Ok(None) };
        let entry = Entry { place, cost };
        self.current = key;
        batch.push_if(is_wanted(entry), entry)?;
        Ok(Some(key))
    }
}
