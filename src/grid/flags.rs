//! One bit for each cell, where nothing is scanned.

use super::Pos;
use crate::error::Result;
use crate::memory;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Flags {
    bytes: Vec<u8>,
    cols: usize,
}

impl Flags {
    pub fn clear(rows: usize, cols: usize) -> Result<Self> {
        Ok(Self { bytes: memory::filled(0, (rows * cols).div_ceil(8))?, cols })
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> bool {
        bit(&self.bytes, pos.row * self.cols + pos.col)
    }

    #[inline]
    pub fn set_at(&mut self, pos: Pos, value: bool) {
        set_bit(&mut self.bytes, pos.row * self.cols + pos.col, value);
    }
}

#[inline]
pub(super) fn bit(bytes: &[u8], index: usize) -> bool {
    bytes[index / 8] >> (index % 8) & 1 != 0
}

#[inline]
pub(super) fn set_bit(bytes: &mut [u8], index: usize, value: bool) {
    let byte = &mut bytes[index / 8];
    *byte = *byte & !(1 << (index % 8)) | u8::from(value) << (index % 8);
}
