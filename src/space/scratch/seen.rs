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
        Ok(claim_in(self.0.entry(number / 64)?, wanted, number))
    }

    /// The bits, once they are an array. A hot loop can keep that in registers.
    #[inline(always)]
    pub fn words(&mut self) -> Option<&mut [u64]> {
        self.0.whole_array()
    }
}

/// A `Seen`, or its words.
pub(crate) trait Claims {
    fn has(&self, number: u32) -> bool;

    fn claim_if(&mut self, wanted: bool, number: u32) -> Result<bool>;

    #[inline(always)]
    fn claim(&mut self, number: u32) -> Result<bool> {
        self.claim_if(true, number)
    }

    /// Whether this is a `Seen` whose words could now take its place.
    fn is_outgrown(&mut self) -> bool;
}

impl Claims for &mut Seen {
    #[inline(always)]
    fn has(&self, number: u32) -> bool {
        Seen::has(self, number)
    }

    #[inline(always)]
    fn claim_if(&mut self, wanted: bool, number: u32) -> Result<bool> {
        Seen::claim_if(self, wanted, number)
    }

    #[inline(always)]
    fn is_outgrown(&mut self) -> bool {
        self.words().is_some()
    }
}

impl Claims for &mut [u64] {
    #[inline(always)]
    fn has(&self, number: u32) -> bool {
        self[number as usize / 64] >> (number % 64) & 1 != 0
    }

    #[inline(always)]
    fn claim_if(&mut self, wanted: bool, number: u32) -> Result<bool> {
        Ok(claim_in(&mut self[number as usize / 64], wanted, number))
    }

    #[inline(always)]
    fn is_outgrown(&mut self) -> bool {
        false
    }
}

#[inline(always)]
fn claim_in(word: &mut u64, wanted: bool, number: u32) -> bool {
    let before = *word;
    *word |= u64::from(wanted) << (number % 64);
    *word != before
}
