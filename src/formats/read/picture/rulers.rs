//! Finding the sizes of cell that agree with a picture's edges or lines.
//!
//! The span of the maze is known, so each whole number of cells gives one ruler. Rolled into a
//! circle one cell round, the right ruler brings all the points together, and a wrong one scatters
//! them. Its agreement is the length of their mean: 1 for one spot, and near 0 for a scatter.
//!
//! ```text
//! points    x  x     x  x        x
//! 3 cells   |      |      |      |    no
//! 7 cells   |  |  |  |  |  |  |  |    yes
//! ```

use std::f64::consts::TAU;
use std::ops::Range;

use super::axes::Axes;
use super::spread::spread;
use crate::formats::read::fit::Ruler;

/// Rounding to pixels and soft corners both scatter the points a little.
const LEAST_AGREEMENT: f64 = 0.5;

/// A ruler is kept if its agreement is this share of the best.
const NEAR_BEST: f64 = 0.7;

/// Thousands of rulers are tried, each against this many points at most.
const MOST_POINTS: usize = 200;

/// A ruler that agrees has multiples that do too, so the first few are enough.
const MOST_RULERS: usize = 6;

/// A place along an axis where something was seen, and how often.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub at: f64,
    pub weight: f64,
}

pub(super) struct Candidate {
    ruler: Ruler,
    agreement: f64,
}

impl Ruler {
    /// The pixels within `reach` of the place this many cells along: at least one.
    pub(super) fn pixels_near(&self, cells: f64, reach: f64) -> Range<usize> {
        let middle = self.at(cells);
        let start = (middle - reach).round().min(middle.floor());
        let end = (middle + reach).round().max(middle.floor() + 1.0);
        start as usize..end as usize
    }
}

/// A point on the circle, and how far it turns when the ruler gains a cell.
struct Hand {
    x: f64,
    y: f64,
    turn_sin: f64,
    turn_cos: f64,
}

impl Hand {
    fn turn(&mut self) {
        let x = self.x * self.turn_cos - self.y * self.turn_sin;
        self.y = self.x * self.turn_sin + self.y * self.turn_cos;
        self.x = x;
    }
}

/// The rulers over `span` that agree with the points, coarsest first. The ends of the span may
/// be wrong by the `play`, in pixels.
pub(super) fn agreeing(
    points: &[Point],
    span: Range<f64>,
    least_pitch: f64,
    play: f64,
) -> Vec<Candidate> {
    let length = span.end - span.start;
    let mut sample = sample(points);
    if sample.is_empty() {
        // With nothing inside, the span's own end stands in.
        sample.push(Point { at: span.end, weight: 1.0 });
    }
    let total: f64 = sample.iter().map(|point| point.weight).sum();
    let mut hands = Vec::from_iter(sample.iter().map(|point| {
        let (turn_sin, turn_cos) = (TAU * (point.at - span.start) / length).sin_cos();
        Hand { x: point.weight / total, y: 0.0, turn_sin, turn_cos }
    }));

    let mut scored = Vec::new();
    let mut best = 0.0_f64;
    for cells in 1..=(length / least_pitch) as usize {
        hands.iter_mut().for_each(Hand::turn);
        let (x, y) = hands.iter().fold((0.0, 0.0), |(x, y), hand| (x + hand.x, y + hand.y));
        if x * x + y * y < LEAST_AGREEMENT * LEAST_AGREEMENT {
            continue;
        }
        // Scalers round their edges down, up or to the nearest, and blur moves the span's ends.
        let pitch = length / cells as f64;
        let shift = y.atan2(x) / TAU * pitch;
        if shift.abs() <= (pitch / 8.0).max(play) {
            let agreement = x.hypot(y);
            best = best.max(agreement);
            let ruler = Ruler { start: span.start + shift, pitch, cells };
            scored.push(Candidate { ruler, agreement });
        }
    }
    let good = scored.into_iter().filter(|candidate| candidate.agreement >= NEAR_BEST * best);
    good.take(MOST_RULERS).collect()
}

/// The ruler with as many cells that comes nearest to the points, by least squares.
pub(super) fn refined(ruler: Ruler, points: &[Point]) -> Ruler {
    let ticked =
        points.iter().map(|point| (((point.at - ruler.start) / ruler.pitch).round(), point));
    let near =
        ticked.filter(|&(tick, point)| (point.at - ruler.at(tick)).abs() < ruler.pitch / 4.0);
    let total: f64 = near.clone().map(|(_, point)| point.weight).sum();
    let mean = |value: &dyn Fn(f64, f64) -> f64| {
        near.clone().map(|(tick, point)| point.weight * value(tick, point.at)).sum::<f64>() / total
    };
    let (mean_tick, mean_at) = (mean(&|tick, _| tick), mean(&|_, at| at));
    let variance = mean(&|tick, _| (tick - mean_tick).powi(2));
    let pitch = mean(&|tick, at| (tick - mean_tick) * (at - mean_at)) / variance;
    // False too if there are no points.
    if variance > 0.1 {
        Ruler { start: mean_at - mean_tick * pitch, pitch, ..ruler }
    } else {
        ruler
    }
}

/// The points, or some of them, each as likely as it is heavy.
fn sample(points: &[Point]) -> Vec<Point> {
    if points.len() <= MOST_POINTS {
        return points.to_vec();
    }
    let mut total = 0;
    let totals_so_far = Vec::from_iter(points.iter().map(|point| {
        total += point.weight as usize;
        total
    }));
    let indices = spread(0..total, MOST_POINTS)
        .map(|share| totals_so_far.partition_point(|&sum| sum <= share));
    indices.map(|index| Point { weight: 1.0, ..points[index] }).collect()
}

/// Each ruler across with each ruler down, likeliest first.
pub(super) fn pairs(candidates: &Axes<Vec<Candidate>>) -> Vec<Axes<Ruler>> {
    let mut pairs = Vec::new();
    for across in &candidates.across {
        for down in &candidates.down {
            let pair = Axes { across: across.ruler, down: down.ruler };
            if let Some(doubt) = doubt(&pair) {
                let agreement = across.agreement * down.agreement;
                pairs.push((doubt / agreement, pair));
            }
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    pairs.into_iter().map(|(_, pair)| pair).collect()
}

/// The fewer cells explain a picture the better, and the squarer. `None` if they are too oblong.
fn doubt(Axes { across, down }: &Axes<Ruler>) -> Option<f64> {
    let (long, short) = if across.pitch > down.pitch { (across, down) } else { (down, across) };
    let stretch = long.pitch / short.pitch - 1.0;
    // A few rows or columns are little evidence that the cells are oblong.
    let most_penalty = if long.cells <= 4 { 3.5 } else { 0.6 };
    let penalty = (5.0 * stretch).min(most_penalty);
    let most_stretch = if short.pitch < 4.0 { 0.3 } else { 2.1 };
    (stretch < most_stretch).then_some((across.cells * down.cells) as f64 * (1.0 + penalty))
}
