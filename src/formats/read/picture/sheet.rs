//! A picture as one tone a pixel, in which the walls are dark whatever their colour.

use std::ops::Range;

use super::colour::Colour;
use super::pixels::{BINS, Pixels, bin_of};
use super::spread::spread;
use crate::error::Result;
use crate::memory::{self, TryGrow};

/// A scaled picture repeats most of its rows, so each run of equal rows is kept and scanned once.
pub(super) struct Sheet {
    pub width: usize,
    pub height: usize,
    tones: Vec<u8>,
    /// For each y, where its row begins in `tones`.
    row_starts: Vec<usize>,
}

impl Sheet {
    pub fn of(pixels: &Pixels, tone: impl Fn(Colour) -> u8) -> Result<Self> {
        let Pixels { width, height, .. } = *pixels;
        let mut sheet = Self { width, height, tones: Vec::new(), row_starts: Vec::new() };
        let greys: [u8; 256] = std::array::from_fn(|grey| tone(Colour::of([grey as u8; 3])));
        // Each is worked out when it is first met.
        let mut known: Vec<Option<u8>> = vec![None; BINS];
        let mut tone_of = |rgb| *known[bin_of(rgb)].get_or_insert_with(|| tone(Colour::of(rgb)));
        let mut y = 0;
        while y < height {
            let row = pixels.row(y);
            let end = (y + 1..height).find(|&next| pixels.row(next) != row).unwrap_or(height);
            let start = sheet.tones.len();
            (y..end).try_for_each(|_| sheet.row_starts.try_push(start))?;
            sheet.tones.try_reserve(width).map_err(memory::refused)?;
            match pixels.channels {
                1 => sheet.tones.extend(row.iter().map(|&grey| greys[usize::from(grey)])),
                3 => sheet.tones.extend(row.as_chunks().0.iter().map(|&rgb| tone_of(rgb))),
                _ => sheet.tones.extend((0..width).map(|x| tone_of(pixels.rgb(x, y)))),
            }
            y = end;
        }
        Ok(sheet)
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.tones[self.row_starts[y]..][..self.width]
    }

    /// Each run of equal rows among `ys`, and how many it stands for.
    pub fn runs(&self, ys: Range<usize>) -> impl Iterator<Item = (&[u8], usize)> {
        let runs = self.row_starts[ys].chunk_by(|a, b| a == b);
        runs.map(|run| (&self.tones[run[0]..][..self.width], run.len()))
    }

    /// The share of pixels with these tones, in a sample of rows.
    pub fn share_of(&self, tones: Range<u8>) -> f64 {
        let rows = spread(0..self.height, 64);
        let in_row = |y| self.row(y).iter().filter(|tone| tones.contains(tone)).count();
        rows.clone().map(in_row).sum::<usize>() as f64 / (rows.count() * self.width) as f64
    }
}
