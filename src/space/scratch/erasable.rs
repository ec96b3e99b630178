//! A table that is kept from one search to the next.

use super::table::Table;
use crate::error::Result;

/// Past one node in so many, filling the whole array is quicker than going through a list.
const NODES_PER_NOTE: usize = 16;

/// Once a table has an array, a list of the nodes written lets a short search leave it blank again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Erasable<K> {
    pub table: Table<K>,
    written: Vec<u32>,
    /// How many nodes the list may hold. 0 once it has missed some.
    most_written: usize,
    are_all_noted: bool,
}

impl<K: Copy + Default> Erasable<K> {
    /// As [`Table::reset`].
    pub fn reset(&mut self, len: Option<usize>, blank: K, expected: usize) -> Result<()> {
        let is_list_complete = self.are_all_noted && self.most_written > 0;
        let is_erased = is_list_complete && self.table.erase(len, &self.written);
        self.written.clear();
        // If the reset below is refused memory, the list must not be trusted next time.
        self.most_written = 0;
        self.are_all_noted = true;
        if !is_erased {
            self.table.reset(len, blank, expected)?;
        }
        self.most_written = len.unwrap_or(0) / NODES_PER_NOTE;
        Ok(())
    }

    /// Set this to false round work that writes values first and notes them afterwards.
    #[inline]
    pub fn set_all_noted(&mut self, are_all_noted: bool) {
        self.are_all_noted = are_all_noted;
    }

    /// Must be told of every node that is given a value, before the next `reset`.
    #[inline]
    pub fn note(&mut self, nodes: impl ExactSizeIterator<Item = u32>) {
        let has_room = self.written.len() + nodes.len() <= self.most_written;
        if has_room && self.written.try_reserve(nodes.len()).is_ok() {
            self.written.extend(nodes);
        } else {
            self.most_written = 0;
        }
    }
}
