//! The latest edits of a grid or a table, by which something derived from it can catch up.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::memory::TryGrow;

/// With one edit for so many cells, comparing every cell takes no longer than following the edits.
const CELLS_PER_EDIT: usize = 64;

/// Even a small grid remembers at least half so many.
const LEAST_ROOM: usize = 256;

/// No part of a value: any two are equal, and a copy starts afresh.
#[derive(Default)]
pub(crate) struct Edits {
    now: Moment,
    /// The cells edited, by their numbers in reading order.
    recent: Vec<u32>,
}

/// One grid or table, as it was after so many edits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moment {
    /// No other can get this address while a moment holds it.
    identity: Arc<()>,
    edits: u64,
}

impl Edits {
    /// Of one among so many `cells`.
    #[inline]
    pub(super) fn note(&mut self, cell: usize, cells: usize) {
        self.now.edits += 1;
        if self.recent.len() >= (cells / CELLS_PER_EDIT).max(LEAST_ROOM) {
            self.recent.drain(..self.recent.len() / 2);
        }
        // While nothing holds a moment, nothing will ask.
        let is_watched = Arc::strong_count(&self.now.identity) > 1;
        if !is_watched || self.recent.try_push(cell as u32).is_err() {
            self.recent.clear();
        }
    }

    pub fn now(&self) -> &Moment {
        &self.now
    }

    /// The cells edited since then. `None` if that was another grid, or too long ago.
    #[inline]
    pub fn since(&self, then: &Moment) -> Option<&[u32]> {
        let count =
            Arc::ptr_eq(&then.identity, &self.now.identity).then(|| self.now.edits - then.edits)?;
        let first = self.recent.len().checked_sub(usize::try_from(count).ok()?)?;
        Some(&self.recent[first..])
    }
}

impl Clone for Edits {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Edits {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Edits {}

impl Hash for Edits {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
