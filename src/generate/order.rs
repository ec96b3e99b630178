//! What all orders share: single levels, and batches without duplicates.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::error::{Error, ErrorKind, Result};
use crate::grid::Grid;
use crate::memory::refused;

/// A batch gives up after this many levels in a row have missed the order.
const MOST_MISSES: usize = 4;

/// The most levels that are made before they are asked for.
const MOST_AHEAD: usize = 256;

/// A description of the levels wanted: a [`MazeOrder`](super::MazeOrder), an
/// [`IceOrder`](super::IceOrder) or a [`RuleOrder`](super::RuleOrder). Sealed.
pub trait Order: sealed::Patience + Sync {
    /// Level `index` of `seed`, with its start and goal marked.
    ///
    /// # Errors
    ///
    /// [`OrderNotMet`](ErrorKind::OrderNotMet) when the attempts are used up, with how near they
    /// came; [`InvalidOption`](ErrorKind::InvalidOption) for an order that contradicts itself; and
    /// those of [`Grid::new`].
    fn level(&self, seed: u64, index: u64) -> Result<Grid>;

    /// The first `count` levels of `seed` that differ even when turned or mirrored.
    ///
    /// Duplicates, and the odd index that misses the order, are skipped, so indices may have gaps.
    /// If too many in a row are skipped, the last item is an error. With the feature `parallel` the
    /// work is shared between threads, and the levels are the same.
    fn levels(&self, seed: u64, count: usize) -> Levels<'_>;
}

pub(super) mod sealed {
    pub trait Patience {
        /// How many duplicates in a row show that there are no more levels.
        fn most_duplicates(&self) -> usize {
            1000
        }
    }
}

/// One of the [`Levels`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The index for which [`Order::level`] makes it again.
    pub index: u64,
    /// The level.
    pub grid: Grid,
}

/// The iterator of [`Order::levels`].
#[must_use]
pub struct Levels<'a> {
    order: &'a dyn Order,
    seed: u64,
    count: usize,
    next_index: u64,
    /// Levels made ahead, each with its canonical form.
    made: VecDeque<Result<(Level, Grid)>>,
    seen: HashSet<Grid>,
    /// Set from another thread, when the caller no longer waits.
    stop: Option<&'a AtomicBool>,
}

impl<'a> Levels<'a> {
    pub(super) fn new(order: &'a dyn Order, seed: u64, count: usize) -> Self {
        Self {
            order,
            seed,
            count,
            next_index: 0,
            made: VecDeque::new(),
            seen: HashSet::new(),
            stop: None,
        }
    }

    /// Begins no further level once another thread sets `stop`. An error then ends the batch.
    pub fn until(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    fn make_more(&mut self) {
        let Self { order, seed, stop, .. } = *self;
        let make = |index| {
            if stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
                return Err(Error::new(ErrorKind::BudgetExhausted, "the batch was stopped"));
            }
            let grid = order.level(seed, index)?;
            grid.canonical().map(|canonical| (Level { index, grid }, canonical))
        };
        let missing = self.count - self.seen.len();
        // Few at first, so that an impossible order fails soon.
        let ahead = missing.min(self.seen.len() + 2).min(MOST_AHEAD);
        let indices = self.next_index..self.next_index + ahead as u64;
        self.next_index = indices.end;
        #[cfg(feature = "parallel")]
        let made: Vec<_> = indices.into_par_iter().map(make).collect();
        #[cfg(not(feature = "parallel"))]
        let made: Vec<_> = indices.map(make).collect();
        self.made = made.into();
    }

    fn next_distinct(&mut self) -> Result<Level> {
        let mut misses = 0;
        let mut duplicates = 0;
        let cause = loop {
            self.seen.try_reserve(1).map_err(refused)?;
            match self.made.pop_front() {
                None => self.make_more(),
                Some(Ok((level, canonical))) => {
                    if self.seen.insert(canonical) {
                        return Ok(level);
                    }
                    duplicates += 1;
                    if duplicates == self.order.most_duplicates() {
                        break format!("the next {duplicates} were all duplicates");
                    }
                }
                Some(Err(error)) if error.kind() != ErrorKind::OrderNotMet => return Err(error),
                Some(Err(error)) => {
                    misses += 1;
                    if misses == MOST_MISSES {
                        break error.to_string();
                    }
                }
            }
        };
        let cause = format!("made only {} of {} levels: {cause}", self.seen.len(), self.count);
        Err(Error::new(ErrorKind::OrderNotMet, cause))
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.seen.len() >= self.count {
            return None;
        }
        let level = self.next_distinct();
        if level.is_err() {
            // An error is the last item.
            self.count = 0;
        }
        Some(level)
    }
}

impl std::fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Levels")
            .field("seed", &self.seed)
            .field("made", &self.seen.len())
            .finish_non_exhaustive()
    }
}

pub(super) fn invalid(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOption, cause)
}

pub(super) fn not_met(attempts: u64, nearest: Option<String>) -> Error {
    let nearest = nearest
        .map_or("none had a route".to_owned(), |nearest| format!("the nearest had {nearest}"));
    Error::new(
        ErrorKind::OrderNotMet,
        format!("no level met the order in {attempts} attempts; {nearest}"),
    )
}
