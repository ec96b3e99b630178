//! One bit for each cell, in padded lines.
//!
//! Lines start on a byte and are followed by at least one bit of padding. A whole line of padding
//! lies above the first and below the last, and a word of it at both ends. So every cell has eight
//! neighbours, and a 64-bit load from any of them stays inside the buffer.

use super::Pos;
use crate::error::Result;
use crate::memory;

/// How many bits of a window are always real. A load is aligned to a byte, so up to seven bits of
/// it are shifted out, and zeros take their place.
pub(crate) const WINDOW: usize = 56;

const MARGIN: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Plane {
    bytes: Vec<u8>,
    stride: usize,
}

/// A borrowed [`Plane`], small enough to live in registers.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    bytes: &'a [u8],
    pub stride: usize,
}

impl Plane {
    /// A plane of `lines` lines of `len` cells, with cells and padding all set to `value`.
    pub fn new(lines: usize, len: usize, value: bool) -> Result<Self> {
        let stride = (len + 1).next_multiple_of(8);
        let size = ((lines + 2) * stride + 2 * MARGIN) / 8;
        Ok(Self { bytes: memory::filled(if value { 0xff } else { 0 }, size)?, stride })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { bytes: memory::copied(&self.bytes)?, stride: self.stride })
    }

    #[inline]
    pub fn lines(&self) -> Lines<'_> {
        Lines { bytes: &self.bytes, stride: self.stride }
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> bool {
        self.lines().get(self.lines().index(pos))
    }

    #[inline]
    pub fn set_at(&mut self, pos: Pos, value: bool) {
        let index = self.lines().index(pos);
        let byte = &mut self.bytes[index / 8];
        *byte = *byte & !(1 << (index % 8)) | u8::from(value) << (index % 8);
    }

    /// Sets the cells from `first` to `last` of a line.
    pub fn set_run(&mut self, line: usize, first: usize, last: usize) {
        let bytes = &mut self.line_mut(line)[first / 8..=last / 8];
        let (from_first, to_last) = (0xff << (first % 8), 0xff >> (7 - last % 8));
        match bytes {
            [head, middle @ .., tail] => {
                *head |= from_first;
                middle.fill(0xff);
                *tail |= to_last;
            }
            _ => bytes[0] |= from_first & to_last,
        }
    }

    /// The bytes of one line, lowest bit first, with its padding.
    pub fn line_mut(&mut self, line: usize) -> &mut [u8] {
        let first = self.lines().index(Pos::new(line, 0)) / 8;
        &mut self.bytes[first..first + self.stride / 8]
    }

    /// The mirror image along the diagonal of a plane whose padding is set.
    pub fn transposed(&self, lines: usize, len: usize) -> Result<Self> {
        let mut result = Self::new(len, lines, true)?;
        let from = self.lines();
        for first_line in (0..lines).step_by(64) {
            for first_offset in (0..len).step_by(64) {
                // Bits past the end of a line become lines that are not copied.
                let mut block = [u64::MAX; 64];
                for (word, line) in block.iter_mut().zip(first_line..lines) {
                    *word = from.load(from.index(Pos::new(line, first_offset)) / 8);
                }
                transpose_block(&mut block);
                for (word, offset) in block.into_iter().zip(first_offset..len) {
                    let bytes = word.to_le_bytes();
                    match &mut result.line_mut(offset)[first_line / 8..] {
                        rest if rest.len() >= 8 => rest[..8].copy_from_slice(&bytes),
                        rest => rest.copy_from_slice(&bytes[..rest.len()]),
                    }
                }
            }
        }
        Ok(result)
    }
}

/// Transposes 64×64 bits by swapping the off-diagonal quarters of ever smaller squares.
fn transpose_block(block: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(block: &mut [u64; 64]) {
        let left_halves = u64::MAX / ((1 << HALF) + 1);
        for square in block.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = square.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> HALF ^ *lower) & left_halves;
                *upper ^= differing << HALF;
                *lower ^= differing;
            }
        }
    }
    swap_quarters::<32>(block);
    swap_quarters::<16>(block);
    swap_quarters::<8>(block);
    swap_quarters::<4>(block);
    swap_quarters::<2>(block);
    swap_quarters::<1>(block);
}

impl<'a> Lines<'a> {
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// How many bits there are, padding included.
    #[inline]
    pub fn bits(self) -> usize {
        self.bytes.len() * 8
    }

    /// How many of a cell's four neighbours are clear.
    #[inline]
    pub fn clear_neighbors(self, index: usize) -> u32 {
        let neighbors = [index - self.stride, index - 1, index + 1, index + self.stride];
        neighbors.into_iter().map(|neighbor| u32::from(!self.get(neighbor))).sum()
    }

    /// The bit that holds a cell: `pos.row` is the line.
    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        MARGIN + (pos.row + 1) * self.stride + pos.col
    }

    #[inline]
    pub fn get(self, index: usize) -> bool {
        self.bytes[index / 8] >> (index % 8) & 1 != 0
    }

    #[inline]
    pub fn load(self, byte: usize) -> u64 {
        // Every index fits in 32 bits, and saying so halves the bounds check.
        let byte = byte as u32 as usize;
        u64::from_le_bytes(self.bytes[byte..byte + 8].try_into().expect("eight bytes"))
    }

    /// The bits from `index` up, with `index` lowest.
    #[inline]
    pub fn window_up(self, index: usize) -> u64 {
        self.load(index / 8) >> (index % 8)
    }

    /// The bits from `index` down, with `index` highest.
    #[inline]
    pub fn window_down(self, index: usize) -> u64 {
        self.load(index / 8 - 7) << (7 - index % 8)
    }
}

/// Eight bytes that are 0 or 1, as the bits of one.
#[inline]
pub(crate) fn gather_bits(flags: u64) -> u8 {
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// How many clear bits come before the first set one, reading `window`s up from `index`.
#[inline]
pub(crate) fn clear_up(index: usize, window: impl Fn(usize) -> u64) -> usize {
    let mut passed = 0;
    loop {
        match window(index + passed) {
            0 => passed += WINDOW,
            bits => return passed + bits.trailing_zeros() as usize,
        }
    }
}

/// How many clear bits come before the first set one, reading `window`s down from `index`.
#[inline]
pub(crate) fn clear_down(index: usize, window: impl Fn(usize) -> u64) -> usize {
    let mut passed = 0;
    loop {
        match window(index - passed) {
            0 => passed += WINDOW,
            bits => return passed + bits.leading_zeros() as usize,
        }
    }
}

/// A plane and its transpose, so that rows and columns can both be scanned a word at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Crossed {
    pub by_row: Plane,
    pub by_col: Plane,
}

impl Crossed {
    pub fn clear(rows: usize, cols: usize) -> Result<Self> {
        Ok(Self { by_row: Plane::new(rows, cols, false)?, by_col: Plane::new(cols, rows, false)? })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { by_row: self.by_row.try_clone()?, by_col: self.by_col.try_clone()? })
    }

    pub fn set_at(&mut self, pos: Pos, value: bool) {
        self.by_row.set_at(pos, value);
        self.by_col.set_at(pos.transposed(), value);
    }

    #[inline]
    pub fn along(&self, vertical: bool) -> Lines<'_> {
        if vertical { self.by_col.lines() } else { self.by_row.lines() }
    }
}
