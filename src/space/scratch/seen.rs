//! A set of numbers, at a bit each.

use super::table::Table;
use crate::error::Result;

#[derive(Clone, Debug, Default)]
pub(crate) struct Seen(Table<u64>);

impl Seen {
    /// Empties the set, for numbers below `len` of which at least `expected` will be added.
    #[inline]
    pub fn reset(&mut self, len: usize, expected: usize) -> Result<()> {
        self.0.reset(Some(len.div_ceil(64)), 0, expected)
    }

    #[inline(always)]
    pub fn has(&self, number: u32) -> bool {
        self.0.get(number / 64) >> (number % 64) & 1 != 0
    }

    /// Adds the number, and says whether it is new.
    #[inline(always)]
    pub fn claim(&mut self, number: u32) -> Result<bool> {
        self.claim_if(true, number)
    }

    /// The same if it is `wanted`, without a branch.
    #[inline(always)]
    pub fn claim_if(&mut self, wanted: bool, number: u32) -> Result<bool> {
        let word = self.0.entry(number / 64)?;
        let fresh = u64::from(wanted) << (number % 64) & !*word;
        *word |= fresh;
        Ok(fresh != 0)
    }
}
