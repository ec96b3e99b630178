//! Measuring the dark pixels of a sheet.

use std::ops::Range;

use super::axes::{Area, Axes};
use super::sheet::Sheet;
use super::spread::spread;
use crate::error::Result;
use crate::memory::{self, TryGrow};

#[derive(Clone, Copy)]
pub(super) struct Ink<'a> {
    pub sheet: &'a Sheet,
    /// Pixels below this are dark.
    pub threshold: u8,
    /// Whether nearly every pixel is plain ink or plain paper.
    pub is_crisp: bool,
}

/// A picture with a greater share of pixels between wall and floor has soft edges.
const CRISP_GREY_SHARE: f64 = 0.002;

impl<'a> Ink<'a> {
    pub fn of(sheet: &'a Sheet) -> Self {
        Self { sheet, threshold: 128, is_crisp: sheet.share_of(20..236) < CRISP_GREY_SHARE }
    }

    /// From 0 for no wall to 1 for all wall.
    pub fn darkness(self, tones: &[u8]) -> f32 {
        1.0 - tones.iter().map(|&tone| u32::from(tone)).sum::<u32>() as f32
            / (255 * tones.len()) as f32
    }

    /// The same for each column of the picture, among these rows.
    pub fn darkness_of_columns(self, ys: Range<usize>) -> Result<Vec<f32>> {
        let mut darkness = memory::filled(1.0, self.sheet.width)?;
        for (row, repeats) in self.sheet.runs(ys.clone()) {
            let weight = repeats as f32 / (255 * ys.len()) as f32;
            darkness
                .iter_mut()
                .zip(row)
                .for_each(|(left, &tone)| *left -= weight * f32::from(tone));
        }
        Ok(darkness)
    }

    /// By what share a measure may miss what a grid would give, as soft edges round its corners.
    pub fn slack(self) -> f64 {
        if self.is_crisp { 0.1 } else { 0.22 }
    }

    /// `None` outside the picture.
    pub fn tone_near(self, [x, y]: [f64; 2]) -> Option<u8> {
        let is_inside = x >= 0.0 && y >= 0.0 && (y as usize) < self.sheet.height;
        is_inside.then(|| self.sheet.row(y as usize).get(x as usize).copied())?
    }

    pub fn whole(self) -> Area {
        Axes { across: 0..self.sheet.width, down: 0..self.sheet.height }
    }

    /// The dark pixels in each column of the picture, among these rows.
    pub fn in_columns(self, ys: Range<usize>) -> Result<Vec<u32>> {
        let mut counts = memory::filled(0, self.sheet.width)?;
        for (row, repeats) in self.sheet.runs(ys) {
            for (count, &tone) in counts.iter_mut().zip(row) {
                *count += if tone < self.threshold { repeats as u32 } else { 0 };
            }
        }
        Ok(counts)
    }

    /// The dark pixels in each column of the area, and in each row.
    pub fn totals(self, area: &Area) -> Result<Axes<Vec<u32>>> {
        let rows = self.sheet.runs(area.down.clone()).flat_map(|(row, repeats)| {
            let count =
                row[area.across.clone()].iter().map(|&tone| u32::from(tone < self.threshold));
            std::iter::repeat_n(count.sum(), repeats)
        });
        let columns = self.in_columns(area.down.clone())?;
        Ok(Axes {
            across: memory::copied(&columns[area.across.clone()])?,
            down: memory::collect(rows)?,
        })
    }

    /// For each column and each row of the area, how many of its pixels are dark where the one
    /// before is light, or the other way round.
    pub fn edges(self, area: &Area) -> Result<Axes<Vec<u32>>> {
        let differ = |a: u8, b: u8| (a < self.threshold) != (b < self.threshold);
        let mut across = memory::filled(0, area.across.len())?;
        let mut down = Vec::new();
        let mut above = &self.sheet.row(area.down.start)[area.across.clone()];
        for (row, repeats) in self.sheet.runs(area.down.clone()) {
            let row = &row[area.across.clone()];
            for ((count, &left), &right) in across[1..].iter_mut().zip(row).zip(&row[1..]) {
                *count += if differ(left, right) { repeats as u32 } else { 0 };
            }
            down.try_push(above.iter().zip(row).map(|(&a, &b)| u32::from(differ(a, b))).sum())?;
            (1..repeats).try_for_each(|_| down.try_push(0))?;
            above = row;
        }
        Ok(Axes { across, down })
    }

    /// The stretches of dark pixels along a sample of the area's rows, and of its columns.
    pub fn strokes(self, area: &Area) -> Result<Axes<Vec<Range<usize>>>> {
        const SAMPLES: usize = 24;
        let mut strokes = Axes { across: Vec::new(), down: Vec::new() };
        for y in spread(area.down.clone(), SAMPLES) {
            let row = self.sheet.row(y);
            self.add_strokes(area.across.clone(), |x| row[x], &mut strokes.across)?;
        }
        for x in spread(area.across.clone(), SAMPLES) {
            self.add_strokes(area.down.clone(), |y| self.sheet.row(y)[x], &mut strokes.down)?;
        }
        Ok(strokes)
    }

    fn add_strokes(
        self,
        mut line: Range<usize>,
        tone_at: impl Fn(usize) -> u8,
        strokes: &mut Vec<Range<usize>>,
    ) -> Result<()> {
        let end_of_line = line.end;
        while let Some(start) = line.find(|&at| tone_at(at) < self.threshold) {
            let end = line.find(|&at| tone_at(at) >= self.threshold).unwrap_or(end_of_line);
            strokes.try_push(start..end)?;
        }
        Ok(())
    }
}

/// The share of dark pixels among `xs`, from the column counts of `height` rows.
pub(super) fn dark_share(counts: &[u32], xs: Range<usize>, height: usize) -> f64 {
    let pixels = xs.len() * height;
    counts[xs].iter().map(|&count| u64::from(count)).sum::<u64>() as f64 / pixels as f64
}
