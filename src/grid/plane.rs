//! One bit for each cell in padded rows, and again in padded columns, so that both can be scanned a
//! word at a time.
//!
//! Lines start on a byte and are followed by at least one bit of padding. A whole line of padding
//! lies before the first and after the last, and a word of it at both ends. So every cell has eight
//! neighbours, and a 64-bit load from any of them stays inside the buffer. The columns follow the
//! rows in one buffer, so an index, which fits in 32 bits, tells both the cell and the axis.

use super::{Axis, Pos};
use crate::error::Result;
use crate::memory;

/// How many bits of a window are always real. A load is aligned to a byte, so up to seven bits of
/// it are shifted out, and zeros take their place.
pub(crate) const WINDOW: usize = 56;

/// The word of padding at each end, in bits.
const MARGIN: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Crossed {
    bytes: Vec<u8>,
    /// The rows, then the columns.
    layouts: [LinePlacing; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct LinePlacing {
    /// The index of the first cell.
    origin: usize,
    stride: usize,
    /// The index after the last padding.
    end: usize,
}

impl LinePlacing {
    fn new(begin: usize, lines: usize, len: usize) -> Self {
        let stride = (len + 1).next_multiple_of(8);
        let origin = begin + MARGIN + stride;
        Self { origin, stride, end: origin + (lines + 1) * stride + MARGIN }
    }
}

/// The rows or the columns of a [`Crossed`], small enough to live in registers. Only `index` and
/// the neighbours of a cell depend on which: either can load any bit of both.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    bytes: &'a [u8],
    origin: usize,
    pub stride: usize,
}

impl Crossed {
    /// Cells and padding are all set to `value`.
    pub fn new(rows: usize, cols: usize, value: bool) -> Result<Self> {
        let by_row = LinePlacing::new(0, rows, cols);
        let by_col = LinePlacing::new(by_row.end, cols, rows);
        let bytes = memory::filled(if value { 0xff } else { 0 }, by_col.end / 8)?;
        Ok(Self { bytes, layouts: [by_row, by_col] })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { bytes: memory::copied(&self.bytes)?, ..*self })
    }

    #[inline]
    pub fn along(&self, axis: Axis) -> Lines<'_> {
        let LinePlacing { origin, stride, .. } = self.layouts[axis as usize];
        Lines { bytes: &self.bytes, origin, stride }
    }

    /// How many bits there are, in rows, columns and padding.
    #[inline]
    pub fn bits(&self) -> usize {
        self.bytes.len() * 8
    }

    /// The bit that holds a cell in its row, or in its column.
    #[inline]
    pub fn index(&self, axis: Axis, pos: Pos) -> usize {
        self.along(axis).index(axis.orient(pos))
    }

    #[inline]
    pub fn at(&self, axis: Axis, pos: Pos) -> bool {
        bit(&self.bytes, self.index(axis, pos))
    }

    #[inline]
    pub fn set_at(&mut self, axis: Axis, pos: Pos, value: bool) {
        let index = self.index(axis, pos);
        set_bit(&mut self.bytes, index, value);
    }

    pub fn set_both(&mut self, pos: Pos, value: bool) {
        self.set_at(Axis::Horizontal, pos, value);
        self.set_at(Axis::Vertical, pos, value);
    }

    /// Sets the cells from `first` to `last` of a line.
    pub fn set_run(&mut self, axis: Axis, line: usize, first: usize, last: usize) {
        let bytes = &mut self.line_mut(axis, line)[first / 8..=last / 8];
        let from_first = 0xff << (first % 8);
        let to_last = 0xff >> (7 - last % 8);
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
    #[inline]
    pub fn line_mut(&mut self, axis: Axis, line: usize) -> &mut [u8] {
        let LinePlacing { origin, stride, .. } = self.layouts[axis as usize];
        &mut self.bytes[(origin + line * stride) / 8..][..stride / 8]
    }

    /// Makes the columns agree with the rows, where the padding is set.
    pub fn copy_rows_to_columns(&mut self, rows: usize, cols: usize) {
        for first_row in (0..rows).step_by(64) {
            for first_col in (0..cols).step_by(64) {
                // Bits past the end of a row become columns that are not copied.
                let mut block = [u64::MAX; 64];
                let from = self.along(Axis::Horizontal);
                for (word, row) in block.iter_mut().zip(first_row..rows) {
                    *word = from.load(from.index(Pos::new(row, first_col)) / 8);
                }
                transpose_block(&mut block);
                for (word, col) in block.into_iter().zip(first_col..cols) {
                    let bytes = word.to_le_bytes();
                    // A copy of fixed length is one store, and any other a call.
                    match &mut self.line_mut(Axis::Vertical, col)[first_row / 8..] {
                        rest if rest.len() >= 8 => rest[..8].copy_from_slice(&bytes),
                        rest => rest.copy_from_slice(&bytes[..rest.len()]),
                    }
                }
            }
        }
    }
}

#[inline]
fn bit(bytes: &[u8], index: usize) -> bool {
    bytes[index / 8] >> (index % 8) & 1 != 0
}

#[inline]
fn set_bit(bytes: &mut [u8], index: usize, value: bool) {
    let byte = &mut bytes[index / 8];
    let place = index % 8;
    *byte &= !(1 << place);
    *byte |= u8::from(value) << place;
}

/// Transposes 64×64 bits by swapping the off-diagonal quarters of ever smaller squares.
fn transpose_block(block: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(block: &mut [u64; 64]) {
        // `HALF` ones and `HALF` zeros, over and over.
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

/// Bits that can be read a word at a time.
pub(crate) trait Plane: Copy {
    /// The eight bytes from `byte` on, lowest bit first.
    fn load(self, byte: usize) -> u64;

    #[inline]
    fn get(self, index: usize) -> bool {
        self.window_up(index) & 1 != 0
    }

    /// The bits from `index` up, with `index` lowest.
    #[inline]
    fn window_up(self, index: usize) -> u64 {
        self.load(index / 8) >> (index % 8)
    }

    /// The bits from `index` down, with `index` highest.
    #[inline]
    fn window_down(self, index: usize) -> u64 {
        self.load(index / 8 - 7) << (7 - index % 8)
    }
}

/// A plane that the grid does not have reads as clear.
impl<P: Plane> Plane for Option<P> {
    #[inline]
    fn load(self, byte: usize) -> u64 {
        self.map_or(0, |plane| plane.load(byte))
    }
}

impl Plane for Lines<'_> {
    #[inline]
    fn load(self, byte: usize) -> u64 {
        // Every index fits in 32 bits, and saying so halves the bounds check.
        let byte = byte as u32 as usize;
        u64::from_le_bytes(self.bytes[byte..byte + 8].try_into().expect("eight bytes"))
    }

    #[inline]
    fn get(self, index: usize) -> bool {
        bit(self.bytes, index)
    }
}

impl Lines<'_> {
    /// How many bits there are, in rows, columns and padding.
    #[inline]
    pub fn bits(self) -> usize {
        self.bytes.len() * 8
    }

    /// The bit that holds a cell: `pos.row` is the line.
    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        self.origin + pos.row * self.stride + pos.col
    }

    /// The words at `byte` and `step` bytes before and after it, in order.
    #[inline(always)]
    pub fn load_three(self, byte: usize, step: usize) -> [u64; 3] {
        // As in `load`, 32 bits let the compiler do with one bounds check.
        let first = (byte - step) as u32 as usize;
        let step = step as u32 as usize;
        let bytes = &self.bytes[first..first + 2 * step + 8];
        let word = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().expect("a word"));
        [word(0), word(step), word(2 * step)]
    }
}

/// Eight bytes that are 0 or 1, as the bits of one.
#[inline]
pub(crate) fn gather_bits(flags: u64) -> u8 {
    // The product adds eight shifted copies, each of which puts one flag in the top byte.
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The place of each set bit, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(place)
    })
}

/// How many clear bits come before the first set one, reading `window`s up from `index`, but no
/// more than `most`.
#[inline]
pub(crate) fn count_clear_up(index: usize, most: usize, window: impl Fn(usize) -> u64) -> usize {
    let mut passed = 0;
    while passed < most {
        match window(index + passed) {
            0 => passed += WINDOW,
            bits => return most.min(passed + bits.trailing_zeros() as usize),
        }
    }
    most
}

/// The same, reading down.
#[inline]
pub(crate) fn count_clear_down(index: usize, most: usize, window: impl Fn(usize) -> u64) -> usize {
    let mut passed = 0;
    while passed < most {
        match window(index - passed) {
            0 => passed += WINDOW,
            bits => return most.min(passed + bits.leading_zeros() as usize),
        }
    }
    most
}
