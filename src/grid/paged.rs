//! A plane of bits that takes memory only where some are set.
//!
//! Tiles and thin walls live in these, so that the first one costs a page and not a whole grid.
//! Every page that was never written is the same page of zeros, so a read needs no branch.

use std::hash::{Hash, Hasher};

use super::plane::Plane;
use crate::error::Result;
use crate::memory::{self, refused};

/// Each page ends with a copy of the next one's first bytes, so no word is split between two.
const OVERLAP: usize = 8;

/// Where the page of zeros starts.
const BLANK: u32 = 0;

#[derive(Clone, Debug)]
pub(crate) struct Paged {
    /// Where each page starts in `bytes`.
    pages: Vec<u32>,
    bytes: Vec<u8>,
    /// A page holds `1 << shift` bytes.
    shift: u32,
}

impl Paged {
    /// So many bits, all clear.
    pub fn new(bits: usize) -> Result<Self> {
        // Pages near the square root of the whole keep both them and their index small.
        let len = bits.div_ceil(8);
        let shift = (len.ilog2() / 2 + 1).max(6);
        let pages = memory::filled(BLANK, (len >> shift) + 1)?;
        let bytes = memory::filled(0, (1 << shift) + OVERLAP)?;
        Ok(Self { pages, bytes, shift })
    }

    pub fn try_clone(&self) -> Result<Self> {
        let pages = memory::copied(&self.pages)?;
        Ok(Self { pages, bytes: memory::copied(&self.bytes)?, shift: self.shift })
    }

    /// Makes room to set bits in so many words. An edit asks first, so that it cannot fail half
    /// way.
    #[inline]
    pub fn reserve(&mut self, words: usize) -> Result<()> {
        let page = self.page_len() + OVERLAP;
        let left_to_fill = (self.pages.len() + 1) * page - self.bytes.len();
        // A word may lie on two pages.
        let needed = (2 * words * page).min(left_to_fill);
        if self.bytes.capacity() - self.bytes.len() >= needed {
            return Ok(());
        }
        // Doubling keeps the copying linear, but there is no use for more than every page.
        let doubled = self.bytes.len().clamp(needed, left_to_fill);
        self.bytes.try_reserve_exact(doubled).map_err(refused)
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        if self.get(index) == value {
            return;
        }
        let (page, offset) = self.split(index / 8);
        let bit = 1 << (index % 8);
        self.flip(page, offset, bit);
        if offset < OVERLAP && page > 0 {
            // The page before has a copy of this byte.
            self.flip(page - 1, self.page_len() + offset, bit);
        }
    }

    fn flip(&mut self, page: usize, offset: usize, bit: u8) {
        if self.pages[page] == BLANK {
            self.pages[page] = self.bytes.len() as u32;
            self.bytes.resize(self.bytes.len() + self.page_len() + OVERLAP, 0);
        }
        self.bytes[self.pages[page] as usize + offset] ^= bit;
    }

    #[inline]
    fn page_len(&self) -> usize {
        1 << self.shift
    }

    /// A byte's page, and its offset there.
    #[inline]
    fn split(&self, byte: usize) -> (usize, usize) {
        (byte >> self.shift, byte & (self.page_len() - 1))
    }

    /// The bytes of each page in turn, whatever order they were first written in.
    fn contents(&self) -> impl Iterator<Item = &[u8]> {
        self.pages.iter().map(|&start| &self.bytes[start as usize..][..self.page_len()])
    }
}

impl Plane for &Paged {
    #[inline]
    fn load(self, byte: usize) -> u64 {
        // Every index fits in 32 bits, and saying so shortens the bounds checks.
        let (page, offset) = self.split(byte as u32 as usize);
        let first = self.pages[page] as usize + offset;
        u64::from_le_bytes(self.bytes[first..first + 8].try_into().expect("eight bytes"))
    }
}

impl PartialEq for Paged {
    fn eq(&self, other: &Self) -> bool {
        self.contents().eq(other.contents())
    }
}

impl Eq for Paged {}

impl Hash for Paged {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.contents().for_each(|page| page.hash(state));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_window_sees_a_bit_on_either_side_of_a_page_end() {
        let mut plane = Paged::new(2048).unwrap();
        for index in 400..700 {
            plane.set(index, true);
            for gap in 0..56 {
                assert_eq!(plane.window_up(index - gap), 1 << gap);
                assert_eq!(plane.window_down(index + gap), 1 << 63 >> gap);
            }
            plane.set(index, false);
        }
        assert_eq!(plane, Paged::new(2048).unwrap());
    }
}
