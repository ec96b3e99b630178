//! The last few edits of a grid, by which something derived from it can catch up.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

const REMEMBERED: usize = 16;

/// No part of a grid's value: any two are equal, and a copy starts afresh.
#[derive(Default)]
pub(super) struct Edits {
    now: Moment,
    /// A ring of the cells edited, by their numbers in reading order.
    recent: [u32; REMEMBERED],
}

/// One grid, as it was after so many edits.
#[derive(Clone, Default)]
pub(super) struct Moment {
    /// No other grid can get this address while a moment holds it.
    identity: Arc<()>,
    edits: u64,
}

impl Edits {
    #[inline]
    pub fn note(&mut self, cell: usize) {
        self.recent[self.now.edits as usize % REMEMBERED] = cell as u32;
        self.now.edits += 1;
    }

    pub fn now(&self) -> &Moment {
        &self.now
    }

    /// The cells edited since then. `None` if that was another grid, or too long ago.
    #[inline]
    pub fn since(&self, then: &Moment) -> Option<impl Iterator<Item = usize> + use<'_>> {
        let is_known = Arc::ptr_eq(&then.identity, &self.now.identity)
            && self.now.edits - then.edits <= REMEMBERED as u64;
        let cell = |edit: u64| self.recent[edit as usize % REMEMBERED] as usize;
        is_known.then(|| (then.edits..self.now.edits).map(cell))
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
