//! The order in which the engine takes nodes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::error::Result;
use crate::memory::{TryGrow, refused};
use crate::space::scratch::{Buckets, Pile};
use crate::space::{Measure, Node};

/// A way to a node, waiting its turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry<K> {
    pub node: Node,
    /// An index into the trail.
    pub parent: u32,
    pub cost: K,
}

/// How a search takes its entries.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// Keys that differ only in so many low bits may come in any order.
    pub grain: u32,
    /// One entry at a time and the newest first, so that a good bound leads straight to the goal.
    pub dives: bool,
}

pub(crate) trait Queue<K> {
    fn reset(&mut self, pace: Pace) -> Result<()>;

    /// Takes in what is `fresh`, and refills the `batch` with what is to be expanded next. Returns a
    /// key that no entry is below, or `None` if none is left.
    ///
    /// A key below the last one taken is raised to it. That is sound for lower bounds: what bounds
    /// every route through a state bounds those through its successor.
    fn exchange(
        &mut self,
        fresh: &mut Pile<Entry<K>>,
        batch: &mut Pile<Entry<K>>,
        key: impl Fn(Entry<K>) -> K,
    ) -> Result<Option<K>>;
}

/// For equal costs and no bound: what one batch reaches is the next.
pub(crate) struct Fifo;

impl<K: Measure> Queue<K> for Fifo {
    fn reset(&mut self, _: Pace) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn exchange(
        &mut self,
        fresh: &mut Pile<Entry<K>>,
        batch: &mut Pile<Entry<K>>,
        _: impl Fn(Entry<K>) -> K,
    ) -> Result<Option<K>> {
        std::mem::swap(fresh, batch);
        fresh.clear();
        Ok(batch.first().map(|entry| entry.cost))
    }
}

/// For costs in units: a bucket for each of the next few keys.
#[derive(Clone, Default)]
pub(crate) struct Ring {
    buckets: Buckets<Entry<u64>>,
    grain: u32,
    dives: bool,
}

impl Ring {
    /// A longer ring would spare larger steps the heap, but take longer to step through when few of
    /// its buckets are in use.
    const MOST_RISE: usize = 255;
}

impl Queue<u64> for Ring {
    fn reset(&mut self, pace: Pace) -> Result<()> {
        self.grain = pace.grain;
        self.dives = pace.dives;
        self.buckets.reset(Self::MOST_RISE)
    }

    #[inline(always)]
    fn exchange(
        &mut self,
        fresh: &mut Pile<Entry<u64>>,
        batch: &mut Pile<Entry<u64>>,
        key: impl Fn(Entry<u64>) -> u64,
    ) -> Result<Option<u64>> {
        for &entry in fresh.iter() {
            self.buckets.push(key(entry) >> self.grain, entry)?;
        }
        fresh.clear();
        batch.clear();

        let first = if self.dives { self.buckets.pop_newest() } else { self.buckets.pop() };
        let Some(first) = first? else { return Ok(None) };
        batch.push(first)?;
        while let Some(entry) = self.buckets.pop_from_list() {
            batch.push(entry)?;
        }
        Ok(Some(self.buckets.level() << self.grain))
    }
}

/// For any costs, one entry at a time.
///
/// Its order among equal keys decides how many states a search expands, and so which budgets are
/// enough. Users rely on those, so this order must not change: the newest of the keys equal to the
/// last one taken, then the highest node of the heap, then the oldest of the keys that came in order.
#[derive(Clone, Default)]
pub(crate) struct Heap<K> {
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
    fn reset(&mut self, _: Pace) -> Result<()> {
        self.current = K::ZERO;
        self.at_current.clear();
        self.ascending.clear();
        self.rest.clear();
        Ok(())
    }

    #[inline]
    fn exchange(
        &mut self,
        fresh: &mut Pile<Entry<K>>,
        batch: &mut Pile<Entry<K>>,
        key: impl Fn(Entry<K>) -> K,
    ) -> Result<Option<K>> {
        for &entry in fresh.iter() {
            self.push(key(entry), entry)?;
        }
        fresh.clear();
        batch.clear();
        let Some(entry) = self.pop() else { return Ok(None) };
        batch.push(entry)?;
        Ok(Some(self.current))
    }
}
