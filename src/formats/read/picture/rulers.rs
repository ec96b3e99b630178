//! Finding the sizes of cell that agree with a picture's edges or lines.
//!
//! The span of the maze is known, so each whole number of cells gives one ruler. It agrees if most
//! of the points lie on its ticks:
//!
//! ```text
//! points    x  x     x  x        x
//! 3 cells   |      |      |      |    no
//! 7 cells   |  |  |  |  |  |  |  |    yes
//! ```

use std::ops::Range;

use super::ink::Axes;
use super::sheet::spread;
use crate::formats::read::fit::Ruler;

/// Soft corners put some of the edges off their ticks.
const LEAST_AGREEMENT: f64 = 0.65;

/// A ruler that agrees has multiples that do too, so the first few are enough.
const MOST_RULERS: usize = 6;

/// A place along an axis where something was seen, and how often.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub at: f64,
    pub weight: f64,
}

impl Ruler {
    /// The pixels within `reach` of the place this many cells along: at least one.
    pub(super) fn pixels_near(&self, cells: f64, reach: f64) -> Range<usize> {
        let middle = self.at(cells);
        let start = (middle - reach).round().min(middle.floor());
        let end = (middle + reach).round().max(middle.floor() + 1.0);
        start as usize..end as usize
    }

    fn is_on_tick(&self, point: &Point) -> bool {
        // Rounding to pixels alone moves an edge by up to half of one.
        let tolerance = (self.pitch / 4.0).min(1.0 + self.pitch / 16.0).max(0.51);
        let cells = (point.at - self.start) / self.pitch;
        let nearest = (cells + 0.5) as usize as f64;
        (cells - nearest).abs() * self.pitch <= tolerance
    }

    fn agreement(&self, points: &[Point]) -> f64 {
        let on_ticks = points.iter().filter(|point| self.is_on_tick(point));
        let total: f64 = points.iter().map(|point| point.weight).sum();
        if points.is_empty() {
            1.0
        } else {
            on_ticks.map(|point| point.weight).sum::<f64>() / total
        }
    }

    /// Scalers round their edges down, up or to the nearest, which matters only in small cells.
    fn best_shifted(self, points: &[Point]) -> Self {
        if self.pitch >= 4.0 || self.pitch.fract() == 0.0 {
            return self;
        }
        let shifted = [0.5, -0.5, 0.0].map(|shift| Self { start: self.start + shift, ..self });
        let scored = shifted.map(|ruler| (ruler.agreement(points), ruler));
        scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(self, |(_, ruler)| ruler)
    }
}

/// The rulers over `span` that agree with the points, coarsest first.
pub(super) fn agreeing(points: &[Point], span: Range<f64>, least_pitch: f64) -> Vec<Ruler> {
    let length = span.end - span.start;
    // Thousands of rulers are tried, so each meets a few points first.
    let sample = Vec::from_iter(spread(0..points.len(), 24).map(|index| points[index]));
    let all = (1..=(length / least_pitch) as usize).map(|cells| Ruler {
        start: span.start,
        pitch: length / cells as f64,
        cells,
    });
    let likely = all.filter(|ruler| ruler.best_shifted(&sample).agreement(&sample) >= 0.5);
    // This bounds the work on a picture of noise.
    let likely = likely.take(4096).map(|ruler| ruler.best_shifted(points));
    likely.filter(|ruler| ruler.agreement(points) >= LEAST_AGREEMENT).take(MOST_RULERS).collect()
}

/// Each ruler across with each ruler down, fewest cells first.
pub(super) fn pairs(rulers: &Axes<Vec<Ruler>>) -> Vec<Axes<Ruler>> {
    // Cells may be oblong, but an axis with so few of them is no evidence for it.
    let is_stretched =
        |long: &Ruler, short: &Ruler| long.cells <= 3 && long.pitch > 1.4 * short.pitch;
    let mut pairs = Vec::new();
    for &across in &rulers.across {
        let sound = rulers
            .down
            .iter()
            .filter(|down| !is_stretched(&across, down) && !is_stretched(down, &across));
        pairs.extend(sound.map(|&down| Axes { across, down }));
    }
    pairs.sort_by_key(|pair| pair.across.cells * pair.down.cells);
    pairs
}
