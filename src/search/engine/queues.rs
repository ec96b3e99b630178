//! The order in which the engine takes nodes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::error::Result;
use crate::memory::{TryGrow, refused};
use crate::space::scratch::Pile;
use crate::space::{Entry, Measure};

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
///
/// Its order among equal keys decides how many states a search expands, and so which budgets are
/// enough. Users rely on those, so this order must not change: the newest of the keys equal to the
/// last one taken, then the highest node of the heap, then the oldest of the keys that came in
/// order.
#[derive(Clone, Default)]
pub(crate) struct Heap<K: Ord> {
    current: K,
    at_current: Vec<Entry<K>>,
    ascending: VecDeque<(K, Entry<K>)>,
    rest: BinaryHeap<(Reverse<K>, Entry<K>)>,
}

impl<K: Measure> Heap<K> {
    fn push(&mut self, key: K, entry: Entry<K>) -> Result<()> {
        if key <= self.current {
            self.at_current.try_push(entry)?;
        } else if self.ascending.back().is_none_or(|&(last, _)| last <= key) {
            self.ascending.try_reserve(1).map_err(refused)?;
            self.ascending.push_back((key, entry));
        } else {
            self.rest.try_reserve(1).map_err(refused)?;
            self.rest.push((Reverse(key), entry));
        }
        Ok(())
    }

    fn pop(&mut self) -> Option<Entry<K>> {
        if let Some(entry) = self.at_current.pop() {
            return Some(entry);
        }
        let (key, entry) = match (self.ascending.front(), self.rest.peek()) {
            (Some(&(first, _)), Some(&(Reverse(least), _))) if first < least => {
                self.ascending.pop_front()
            }
            (_, Some(_)) => self.rest.pop().map(|(Reverse(key), entry)| (key, entry)),
            (_, None) => self.ascending.pop_front(),
        }?;
        self.current = key;
        Some(entry)
    }
}

impl<K: Measure> Queue<K> for Heap<K> {
    fn reset(&mut self, _: Pace<K>) -> Result<()> {
        self.current = K::ZERO;
        self.at_current.clear();
        self.ascending.clear();
        self.rest.clear();
        Ok(())
    }

    #[inline]
    fn add(&mut self, fresh: &mut Pile<Entry<K>>, key: impl Fn(Entry<K>) -> K) -> Result<()> {
        fresh.iter().try_for_each(|&entry| self.push(key(entry), entry))?;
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
        let Some(entry) = self.pop() else { return Ok(None) };
        batch.push_if(is_wanted(entry), entry)?;
        Ok(Some(self.current))
    }
}
