//! What all orders share: single levels, and batches without duplicates.

use std::collections::{HashSet, VecDeque};
use std::iter::StepBy;
use std::ops::RangeFrom;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::error::{Error, ErrorKind, Result};
use crate::grid::Grid;
use crate::memory::{self, refused};

/// A batch gives up after this many levels in a row have missed the order.
const MOST_MISSES: usize = 4;

/// The most levels that are made before they are asked for.
const MOST_AHEAD: usize = 256;

/// A description of the levels wanted: a [`MazeOrder`](super::MazeOrder), an
/// [`IceOrder`](super::IceOrder) or a [`RuleOrder`](super::RuleOrder). Sealed. Import it to call
/// [`level`](Self::level) or [`levels`](Self::levels) on any of them.
pub trait Order: sealed::Batch + Sync {
    /// Level `index` of `seed`, with its start and goal marked, unless a
    /// [`RuleOrder`](super::RuleOrder) goes without them.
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
    /// Where a span is filled evenly, a later index of the same value takes the place of such a one.
    /// If too many in a row are skipped, the last item is an error. With the feature `parallel` the
    /// work is shared between threads, and the levels are the same.
    fn levels(&self, seed: u64, count: usize) -> Levels<'_>;

    /// A number that tells this order from others, the same on every machine and in every release.
    /// It covers the size and the options, but not a rule that a `RuleOrder` was given.
    fn digest(&self) -> u64;
}

pub(super) mod sealed {
    pub trait Batch {
        /// How many values of a span the indices take turns at, if any.
        fn turns(&self) -> crate::error::Result<usize>;

        /// How many duplicates in a row show that there are no more levels.
        fn most_duplicates(&self) -> usize {
            1000
        }
    }
}

/// One of the [`Levels`]: a grid and its index, with no rule.
/// [`Kind::level`](crate::level::Kind::level) gives the grid of a maze, of ice or of pieces its
/// rule, to solve or save it.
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
    /// Whose turn comes next. It is `None` until the first level is asked for.
    strata: Option<VecDeque<Stratum>>,
    seen: HashSet<Grid>,
    /// Set from another thread, when the caller no longer waits.
    stop: Option<&'a AtomicBool>,
}

/// The indices that share one value of a span, or else all indices.
struct Stratum {
    indices: StepBy<RangeFrom<u64>>,
    /// Levels made ahead, each with its canonical form.
    made: VecDeque<Result<(Level, Grid)>>,
}

impl<'a> Levels<'a> {
    pub(super) fn new(order: &'a dyn Order, seed: u64, count: usize) -> Self {
        Self { order, seed, count, strata: None, seen: HashSet::new(), stop: None }
    }

    /// Begins no further level once another thread sets `stop`. An error then ends the batch.
    pub fn until(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// For one of so many `strata`.
    fn make_more(&self, stratum: &mut Stratum, strata: usize) {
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
        let ahead = missing.div_ceil(strata).min(self.seen.len() / strata + 2).min(MOST_AHEAD);
        let indices = Vec::from_iter(stratum.indices.by_ref().take(ahead));
        #[cfg(feature = "parallel")]
        let made: Vec<_> = indices.into_par_iter().map(make).collect();
        #[cfg(not(feature = "parallel"))]
        let made: Vec<_> = indices.into_iter().map(make).collect();
        stratum.made = made.into();
    }

    fn first_strata(&self) -> Result<VecDeque<Stratum>> {
        let turns = self.order.turns()?.max(1);
        let stratum = |first| Stratum { indices: (first..).step_by(turns), made: VecDeque::new() };
        Ok(memory::collect((0..turns as u64).map(stratum))?.into())
    }

    /// A stratum that has run dry leaves its turns to the others.
    fn next_in_turn(&mut self) -> Result<Level> {
        let mut strata = self.strata.take().map_or_else(|| self.first_strata(), Ok)?;
        let mut cause = String::new();
        while let Some(mut stratum) = strata.pop_front() {
            match self.next_distinct(&mut stratum, strata.len() + 1) {
                Ok(level) => {
                    strata.push_back(stratum);
                    self.strata = Some(strata);
                    return Ok(level);
                }
                Err(error) if error.kind() == ErrorKind::OrderNotMet => cause = error.to_string(),
                Err(error) => return Err(error),
            }
        }
        let cause = format!("made only {} of {} levels: {cause}", self.seen.len(), self.count);
        Err(Error::new(ErrorKind::OrderNotMet, cause))
    }

    fn next_distinct(&mut self, stratum: &mut Stratum, strata: usize) -> Result<Level> {
        let mut misses = 0;
        let mut duplicates = 0;
        loop {
            self.seen.try_reserve(1).map_err(refused)?;
            match stratum.made.pop_front() {
                None => self.make_more(stratum, strata),
                Some(Ok((level, canonical))) => {
                    if self.seen.insert(canonical) {
                        return Ok(level);
                    }
                    duplicates += 1;
                    if duplicates == self.order.most_duplicates() {
                        let cause = format!("the next {duplicates} were all duplicates");
                        return Err(Error::new(ErrorKind::OrderNotMet, cause));
                    }
                }
                Some(Err(error)) => {
                    misses += 1;
                    if error.kind() != ErrorKind::OrderNotMet || misses == MOST_MISSES {
                        return Err(error);
                    }
                }
            }
        }
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.seen.len() >= self.count {
            return None;
        }
        let level = self.next_in_turn();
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
