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
        let (from_step, to_step) = (self.stride / 8, result.stride / 8);
        let from = &self.bytes[MARGIN / 8 + from_step..];
        let to = &mut result.bytes[MARGIN / 8 + to_step..];
        for line in (0..lines).step_by(8) {
            for offset in (0..len).step_by(8) {
                let mut block = [0xff; 8];
                for (i, byte) in block.iter_mut().enumerate().take(lines - line) {
                    *byte = from[(line + i) * from_step + offset / 8];
                }
                let block = transpose_block(u64::from_le_bytes(block)).to_le_bytes();
                for (i, &byte) in block.iter().enumerate().take(len - offset) {
                    to[(offset + i) * to_step + line / 8] = byte;
                }
            }
        }
        Ok(result)
    }
}

/// Transposes 8×8 bits by swapping the off-diagonal quarters of ever larger squares.
fn transpose_block(mut block: u64) -> u64 {
    for (shift, quarters) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
    {
        let differing = (block ^ block >> shift) & quarters;
        block ^= differing | differing << shift;
    }
    block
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
