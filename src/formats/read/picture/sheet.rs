//! A picture in grey, with its green and red set apart.

use std::ops::Range;

use super::pixels::{Pixels, brightness};
use super::spread::spread;
use super::tint::{Hue, Patch, Tally};
use crate::error::Result;
use crate::memory::{self, TryGrow};

/// A scaled picture repeats most of its rows, so each run of equal rows is kept and scanned once.
pub(super) struct Sheet {
    pub width: usize,
    pub height: usize,
    grey: Vec<u8>,
    /// For each y, where its row begins in `grey`.
    row_starts: Vec<usize>,
    /// These are as light as paper in `grey`.
    pub patches: Vec<Patch>,
}

impl Sheet {
    pub fn of(pixels: &Pixels) -> Result<Self> {
        let Pixels { width, height, .. } = *pixels;
        let mut sheet =
            Self { width, height, grey: Vec::new(), row_starts: Vec::new(), patches: Vec::new() };
        let mut tallies = [Tally::new(Hue::Green, pixels)?, Tally::new(Hue::Red, pixels)?];
        let mut y = 0;
        while y < height {
            let row = pixels.row(y);
            let end = (y + 1..height).find(|&next| pixels.row(next) != row).unwrap_or(height);
            match pixels.channels {
                1 => sheet.push::<1>(row, y..end, &mut []),
                2 => sheet.push::<2>(row, y..end, &mut []),
                3 => sheet.push::<3>(row, y..end, &mut tallies),
                _ => sheet.push::<4>(row, y..end, &mut tallies),
            }?;
            y = end;
        }

        let tones = sheet.tones();
        let [ink, paper] = tones.ink_and_paper();
        let dark_share = tones.share_of(0..ink.midpoint(paper));
        for patch in tallies.iter().filter_map(Tally::patch) {
            if !patch.is_terrain(pixels, dark_share) {
                sheet.bleach(pixels, &patch, paper);
                sheet.patches.push(patch);
            }
        }
        Ok(sheet)
    }

    fn push<const CHANNELS: usize>(
        &mut self,
        row: &[u8],
        ys: Range<usize>,
        tallies: &mut [Tally],
    ) -> Result<()> {
        let (pixels, _) = row.as_chunks::<CHANNELS>();
        let start = self.grey.len();
        ys.clone().try_for_each(|_| self.row_starts.try_push(start))?;
        self.grey.try_reserve(self.width).map_err(memory::refused)?;
        self.grey.extend(pixels.iter().map(|pixel| brightness(pixel)));
        tallies.iter_mut().for_each(|tally| tally.count(pixels, ys.clone()));
        Ok(())
    }

    /// Takes the patch's colour out of the pixels in and round it, so that a wall beside it stays.
    fn bleach(&mut self, pixels: &Pixels, patch: &Patch, paper: u8) {
        let around = |span: &Range<usize>, end: usize| {
            let reach = 4 + span.len() / 2;
            span.start.saturating_sub(reach)..end.min(span.end + reach)
        };
        for y in around(&patch.ys, self.height) {
            for x in around(&patch.xs, self.width) {
                // The other patch may have bleached it already.
                let tone = &mut self.grey[self.row_starts[y] + x];
                *tone = patch.bleached(pixels.at(x, y), paper).max(*tone);
            }
        }
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.grey[self.row_starts[y]..][..self.width]
    }

    /// Each run of equal rows among `ys`, and how many it stands for.
    pub fn runs(&self, ys: Range<usize>) -> impl Iterator<Item = (&[u8], usize)> {
        let runs = self.row_starts[ys].chunk_by(|a, b| a == b);
        runs.map(|run| (&self.grey[run[0]..][..self.width], run.len()))
    }

    pub fn tones(&self) -> Tones {
        let mut counts = [0; 256];
        for y in spread(0..self.height, 64) {
            for run in self.row(y).chunk_by(|a, b| a == b) {
                counts[usize::from(run[0])] += run.len();
            }
        }
        Tones(counts)
    }
}

/// How many pixels have each brightness, in a sample of rows.
pub(super) struct Tones([usize; 256]);

impl Tones {
    pub fn share_of(&self, tones: Range<u8>) -> f64 {
        let count: usize = tones.map(|tone| self.0[usize::from(tone)]).sum();
        count as f64 / self.0.iter().sum::<usize>() as f64
    }

    /// The darkest and the lightest tone, apart from stray pixels.
    pub fn ink_and_paper(&self) -> [u8; 2] {
        const STRAY: f64 = 0.001;
        let ink = (0..u8::MAX).find(|&tone| self.share_of(0..tone + 1) > STRAY);
        let paper = (1..=u8::MAX).rfind(|&tone| self.share_of(0..tone) < 1.0 - STRAY);
        let ink = ink.unwrap_or(u8::MAX);
        [ink, paper.unwrap_or(0).max(ink)]
    }
}
