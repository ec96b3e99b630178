//! A picture in grey, with its green and red set apart.

use std::ops::Range;

use super::pixels::{Pixels, brightness};
use crate::error::Result;
use crate::memory::{self, TryGrow};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hue {
    Green,
    Red,
}

impl Hue {
    pub const BOTH: [Self; 2] = [Self::Green, Self::Red];

    /// Dim pixels do not count: JPEG bleeds a mark's colour into the wall beside it.
    #[inline]
    fn tints(self, pixel: &[u8]) -> bool {
        let [red, green, blue] = [pixel[0], pixel[1], pixel[2]];
        let is_opaque = pixel.get(3).is_none_or(|&alpha| alpha >= 128);
        // Without branches, a row of these becomes vector code.
        is_opaque
            & match self {
                Self::Green => (green >= 90) & (green.saturating_sub(red.max(blue)) >= 40),
                Self::Red => {
                    let is_orange_or_purple = green.abs_diff(blue) >= 70;
                    (red >= 135)
                        & (red.saturating_sub(green.max(blue)) >= 70)
                        & !is_orange_or_purple
                }
            }
    }
}

/// All the pixels of one hue.
#[derive(Clone)]
pub(super) struct Patch {
    pub pixels: usize,
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

impl Patch {
    fn joined(self, other: Self) -> Self {
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self {
            pixels: self.pixels + other.pixels,
            xs: span(self.xs, other.xs),
            ys: span(self.ys, other.ys),
        }
    }
}

/// A scaled picture repeats most of its rows, so each run of equal rows is kept and scanned once.
pub(super) struct Sheet {
    pub width: usize,
    pub height: usize,
    grey: Vec<u8>,
    /// For each y, where its row begins in `grey`.
    row_starts: Vec<usize>,
    /// By hue. Their pixels are white in `grey`.
    pub patches: [Option<Patch>; 2],
}

impl Sheet {
    pub fn of(pixels: &Pixels) -> Result<Self> {
        let sheet = Self::setting_apart(pixels, &Hue::BOTH)?;
        let tones = sheet.tones();
        let is_mark = |hue: &Hue| {
            !sheet.patches[*hue as usize]
                .as_ref()
                .is_some_and(|patch| sheet.is_terrain(patch, &tones))
        };
        let marks = Vec::from_iter(Hue::BOTH.into_iter().filter(is_mark));
        if marks == Hue::BOTH { Ok(sheet) } else { Self::setting_apart(pixels, &marks) }
    }

    /// Whether the hue is that of the walls or the floor: hedges, bricks or a lawn.
    fn is_terrain(&self, patch: &Patch, tones: &Tones) -> bool {
        let is_everywhere = 3 * patch.xs.len() > self.width && 3 * patch.ys.len() > self.height;
        let share = patch.pixels as f64 / (self.width * self.height) as f64;
        let dark_share = tones.share_of(0..128);
        let light_share = 1.0 - dark_share - share;
        is_everywhere && share > dark_share.min(2.0 * light_share)
    }

    fn setting_apart(pixels: &Pixels, hues: &[Hue]) -> Result<Self> {
        let (width, height) = (pixels.width, pixels.height);
        let mut sheet =
            Self { width, height, grey: Vec::new(), row_starts: Vec::new(), patches: [None, None] };
        let mut y = 0;
        while y < height {
            let row = pixels.row(y);
            let end = (y + 1..height).find(|&next| pixels.row(next) != row).unwrap_or(height);
            match pixels.channels {
                1 => sheet.push::<1>(row, y..end, &[]),
                2 => sheet.push::<2>(row, y..end, &[]),
                3 => sheet.push::<3>(row, y..end, hues),
                _ => sheet.push::<4>(row, y..end, hues),
            }?;
            y = end;
        }
        Ok(sheet)
    }

    fn push<const CHANNELS: usize>(
        &mut self,
        row: &[u8],
        ys: Range<usize>,
        hues: &[Hue],
    ) -> Result<()> {
        let (pixels, _) = row.as_chunks::<CHANNELS>();
        let start = self.grey.len();
        ys.clone().try_for_each(|_| self.row_starts.try_push(start))?;
        self.grey.try_reserve(self.width).map_err(memory::refused)?;
        self.grey.extend(pixels.iter().map(|pixel| brightness(pixel)));
        for &hue in hues {
            if !pixels.iter().fold(false, |any, pixel| any | hue.tints(pixel)) {
                continue;
            }
            for x in (0..self.width).filter(|&x| hue.tints(&pixels[x])) {
                self.grey[start + x] = u8::MAX;
                let more = Patch { pixels: ys.len(), xs: x..x + 1, ys: ys.clone() };
                let patch = &mut self.patches[hue as usize];
                *patch = Some(patch.take().into_iter().fold(more, Patch::joined));
            }
        }
        Ok(())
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
        let count: usize = self.0[tones.start.into()..tones.end.into()].iter().sum();
        count as f64 / self.0.iter().sum::<usize>() as f64
    }

    /// The darkest and the lightest tone, apart from stray pixels.
    pub fn ink_and_paper(&self) -> [u8; 2] {
        const STRAY: f64 = 0.001;
        let ink = (0..u8::MAX).find(|&tone| self.share_of(0..tone + 1) > STRAY);
        let paper = (1..=u8::MAX).rfind(|&tone| self.share_of(0..tone) < 1.0 - STRAY);
        [ink.unwrap_or(u8::MAX), paper.unwrap_or(0)]
    }
}

/// Up to `count` numbers from all over the range. Even steps could fall in with a maze's own, so
/// these go by the golden ratio.
pub(super) fn spread(range: Range<usize>, count: usize) -> impl Iterator<Item = usize> {
    let length = range.len();
    (0..count.min(length)).map(move |index| {
        let share = ((index as f64 + 0.5) * 0.618_033_988_749_895).fract();
        range.start + if length <= count { index } else { (share * length as f64) as usize }
    })
}
