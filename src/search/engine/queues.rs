//! The order in which the engine takes nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::error::Result;
use crate::memory::refused;
use crate::space::scratch::Pile;
use crate::space::{Entry, Measure, Place};

/// How a search takes its entries.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace<K> {
    /// The key of the best start.
    pub least_key: K,
    /// Keys that differ only in so many low bits may come in any order.
    pub grain: u32,
    /// One entry at a time and the newest first, so that a good bound leads straight to the goal.
    pub dives: bool,
    /// How many entries come first.
    pub starts: usize,
}

pub(crate) trait Queue<K> {
    fn reset(&mut self, pace: Pace<K>) -> Result<()>;

    /// Takes in what is `fresh`, and leaves that empty.
    ///
    /// A key below the last one taken is raised to it. That is sound for lower bounds: what bounds
    /// every route through a state bounds those through its successor.
    fn add(&mut self, fresh: &mut Pile<Entry<K>>, key: impl Fn(Entry<K>) -> K) -> Result<()>;

    /// Refills the `batch` with those of the next entries that are still wanted. Returns a key that
    /// no entry is below, or `None` if none is left.
    fn take(
        &mut self,
        batch: &mut Pile<Entry<K>>,
        is_wanted: impl Fn(Entry<K>) -> bool,
    ) -> Result<Option<K>>;
}

/// For equal costs and no bound: what one batch reaches is the next, and is never improved on.
#[derive(Clone, Default)]
pub(crate) struct Fifo<K> {
    next: Pile<Entry<K>>,
}

impl<K: Measure> Queue<K> for Fifo<K> {
    fn reset(&mut self, _: Pace<K>) -> Result<()> {
        self.next.clear();
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, fresh: &mut Pile<Entry<K>>, _: impl Fn(Entry<K>) -> K) -> Result<()> {
        std::mem::swap(fresh, &mut self.next);
        fresh.clear();
        Ok(())
    }

    #[inline(always)]
    fn take(
        &mut self,
        batch: &mut Pile<Entry<K>>,
        _: impl Fn(Entry<K>) -> bool,
    ) -> Result<Option<K>> {
        std::mem::swap(batch, &mut self.next);
        Ok(batch.first().map(|entry| entry.cost))
    }
}

/// For any costs, one entry at a time.
#[derive(Clone, Default)]
pub(crate) struct Heap<K: Ord> {
    /// The last key that was taken.
    current: K,
    /// Of equal keys the costliest comes first, since its bound says that it is nearest to a goal.
    entries: BinaryHeap<(Reverse<K>, K, Place)>,
}

impl<K: Measure> Queue<K> for Heap<K> {
    fn reset(&mut self, _: Pace<K>) -> Result<()> {
        self.current = K::ZERO;
        self.entries.clear();
        Ok(())
    }

    #[inline]
    fn add(&mut self, fresh: &mut Pile<Entry<K>>, key: impl Fn(Entry<K>) -> K) -> Result<()> {
        self.entries.try_reserve(fresh.len()).map_err(refused)?;
        let ranked =
            |&entry: &Entry<K>| (Reverse(key(entry).max(self.current)), entry.cost, entry.place);
        self.entries.extend(fresh.iter().map(ranked));
        fresh.clear();
        Ok(())
    }

    #[inline]
    fn take(
        &mut self,
        batch: &mut Pile<Entry<K>>,
        is_wanted: impl Fn(Entry<K>) -> bool,
    ) -> Result<Option<K>> {
        batch.clear();
        let Some((Reverse(key), cost, place)) = self.entries.pop() else { return Ok(None) };
        let entry = Entry { place, cost };
        self.current = key;
        batch.push_if(is_wanted(entry), entry)?;
        Ok(Some(self.current))
    }
}
