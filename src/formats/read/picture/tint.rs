//! The green and the red in a picture.

use std::ops::Range;

use super::axes::Area;
use super::pixels::{Pixels, brightness};
use crate::error::Result;
use crate::memory;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hue {
    Green,
    Red,
}

impl Hue {
    /// The hue's own channel, and the two others.
    #[inline]
    fn split(self, pixel: &[u8]) -> (u8, [u8; 2]) {
        match self {
            Self::Green => (pixel[1], [pixel[0], pixel[2]]),
            Self::Red => (pixel[0], [pixel[1], pixel[2]]),
        }
    }

    /// Without branches, so that a row of these becomes vector code.
    #[inline]
    fn tints(self, pixel: &[u8]) -> bool {
        let (own, [a, b]) = self.split(pixel);
        let lead = own.saturating_sub(a.max(b));
        let is_opaque = pixel.get(3).is_none_or(|&alpha| alpha >= 128);
        let is_orange_or_purple = a.abs_diff(b) >= 70;
        let has_hue = match self {
            Self::Green => lead >= 45,
            Self::Red => (lead >= 70) & !is_orange_or_purple,
        };
        is_opaque & has_hue
    }

    /// How much of the hue a pixel has. It mixes as colours do, and is 0 for any grey.
    fn strength(self, pixel: &[u8]) -> f32 {
        let (own, [a, b]) = self.split(pixel);
        f32::from(own) - f32::midpoint(a.into(), b.into())
    }
}

/// Counts the pixels of one hue in each column and each row.
pub(super) struct Tally {
    hue: Hue,
    in_columns: Vec<usize>,
    in_rows: Vec<usize>,
    /// The strength and the brightness of the purest.
    purest: (f32, u8),
}

impl Tally {
    pub fn new(hue: Hue, pixels: &Pixels) -> Result<Self> {
        let in_columns = memory::filled(0, pixels.width)?;
        let in_rows = memory::filled(0, pixels.height)?;
        Ok(Self { hue, in_columns, in_rows, purest: (0.0, 0) })
    }

    /// `row` stands at each of `ys`.
    pub fn count<const CHANNELS: usize>(&mut self, row: &[[u8; CHANNELS]], ys: Range<usize>) {
        let hue = self.hue;
        // Most rows have none. `any` would stop early, and so could not become vector code.
        if !row.iter().fold(false, |any, pixel| any | hue.tints(pixel)) {
            return;
        }
        let mut in_row = 0;
        for (x, pixel) in row.iter().enumerate().filter(|(_, pixel)| hue.tints(*pixel)) {
            self.in_columns[x] += ys.len();
            in_row += 1;
            if hue.strength(pixel) > self.purest.0 {
                self.purest = (hue.strength(pixel), brightness(pixel));
            }
        }
        self.in_rows[ys].fill(in_row);
    }

    pub fn patch(&self) -> Option<Patch> {
        // Compression strews specks of colour round a mark.
        let span = |counts: &[usize]| {
            let least = counts.iter().max()? / 4;
            let start = counts.iter().position(|&count| count > least)?;
            Some(start..counts.iter().rposition(|&count| count > least)? + 1)
        };
        Some(Patch {
            hue: self.hue,
            pixels: self.in_rows.iter().sum(),
            xs: span(&self.in_columns)?,
            ys: span(&self.in_rows)?,
            strength: self.purest.0,
            brightness: self.purest.1,
        })
    }
}

/// All the pixels of one hue.
pub(super) struct Patch {
    pub hue: Hue,
    pub pixels: usize,
    pub xs: Range<usize>,
    pub ys: Range<usize>,
    strength: f32,
    brightness: u8,
}

impl Patch {
    /// Whether this is the colour of the walls or the floor: hedges, bricks or a lawn.
    pub fn is_terrain(&self, picture: &Pixels, dark_share: f64) -> bool {
        let is_everywhere = 3 * self.xs.len() > picture.width && 3 * self.ys.len() > picture.height;
        let share = self.pixels as f64 / (picture.width * picture.height) as f64;
        is_everywhere && share > 0.7 * dark_share.min(1.0 - dark_share)
    }

    pub fn lies_in(&self, area: &Area) -> bool {
        let middle = |span: &Range<usize>| span.start.midpoint(span.end);
        area.across.contains(&middle(&self.xs)) && area.down.contains(&middle(&self.ys))
    }

    /// The pixel's brightness, had the patch been paper.
    pub fn bleached(&self, pixel: &[u8], paper: u8) -> u8 {
        // JPEG blurs colour more than brightness, so a patch's rim has too little of it.
        const RIM: f32 = 1.4;
        let share = (RIM * self.hue.strength(pixel) / self.strength).clamp(0.0, 1.0);
        let plain = brightness(pixel);
        let gain = share * f32::from(paper.saturating_sub(self.brightness));
        plain.saturating_add(gain as u8).min(paper.max(plain))
    }
}
