//! A directed graph, in two flat arrays.

use crate::error::Result;
use crate::memory;

/// A link from one number to another.
pub(super) type Pair = (u32, u32);

#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    /// Where each number's links begin, and where the last one's end. Empty if there are no links.
    first: Vec<usize>,
    targets: Vec<u32>,
}

impl Links {
    /// For numbers below `len`. Each one's links keep their order.
    pub fn of(len: u32, pairs: &[Pair]) -> Result<Self> {
        let mut first = memory::filled(0, len as usize + 1)?;
        for &(from, _) in pairs {
            first[from as usize] += 1;
        }
        for from in 1..first.len() {
            first[from] += first[from - 1];
        }
        // Each count now marks the end of its number's links, and falls to their start.
        let mut targets = memory::filled(0, pairs.len())?;
        for &(from, to) in pairs.iter().rev() {
            first[from as usize] -= 1;
            targets[first[from as usize]] = to;
        }
        Ok(Self { first, targets })
    }

    #[inline]
    pub fn from(&self, number: u32) -> &[u32] {
        match self.first.get(number as usize..number as usize + 2) {
            Some(&[first, end]) => &self.targets[first..end],
            _ => &[],
        }
    }
}
