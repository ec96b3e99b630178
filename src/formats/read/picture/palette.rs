//! The colours that a picture was drawn in, without those that soft edges and noise add.

use std::cmp::Reverse;

use super::colour::{ALIKE, Colour};
use super::pixels::{BINS, Pixels, bin_of};
use super::spread::spread;

/// About so many pixels are looked at.
const SAMPLES: usize = 50_000;

/// A colour that fills no patch must have this share of the pixels, and so must that of the walls.
const LEAST_SHARE: f32 = 0.003;

/// Past so many, colours are a photograph's.
const MOST_COLOURS: usize = 48;
const MOST_WALL_COLOURS: usize = 5;

const MOST_CRISP_BINS: usize = 12;

/// How far ringing carries a pixel past its colour.
const OVERSHOOT: f32 = 45.0;

#[derive(Clone, Copy)]
pub(super) struct Swatch {
    pub colour: Colour,
    /// Of the picture's pixels.
    pub share: f32,
    /// Whether it fills patches, as a mix on an edge never does.
    is_flat: bool,
}

pub(super) struct Palette {
    /// The commonest first.
    pub swatches: Vec<Swatch>,
    /// Whether a few pixels are no mix of the two commonest.
    pub has_stray_colours: bool,
    /// Whether nothing has been blurred or compressed.
    pub is_crisp: bool,
}

/// The pixels that are nearly one colour.
#[derive(Clone, Copy, Default)]
struct Count {
    all: u32,
    flat: u32,
    /// One of them, and a flat one if there is any.
    rgb: [u8; 3],
}

impl Palette {
    pub fn of(pixels: &Pixels) -> Self {
        let mut bins = count(pixels);
        let total = bins.iter().map(|bin| bin.all).sum::<u32>() as f32;
        let is_crisp = bins.len() <= MOST_CRISP_BINS;
        bins.sort_by_key(|bin| Reverse((bin.flat, bin.all)));
        let mut groups: Vec<(Colour, Count)> = Vec::new();
        for bin in bins {
            let colour = Colour::of(bin.rgb);
            let has_room = groups.len() < MOST_COLOURS;
            match groups.iter_mut().find(|(known, _)| known.distance(colour) < ALIKE) {
                Some((_, group)) => {
                    (group.all, group.flat) = (group.all + bin.all, group.flat + bin.flat)
                }
                None if has_room => groups.push((colour, bin)),
                None => {}
            }
        }

        let swatch = |&(colour, Count { all, flat, .. })| Swatch {
            colour,
            share: all as f32 / total,
            is_flat: flat >= 2 && 12 * flat >= all,
        };
        let is_seen = |it: &Swatch| it.is_flat || is_crisp || it.share >= LEAST_SHARE;
        let seen = Vec::from_iter(groups.iter().map(swatch).filter(is_seen));
        let mut swatches = seen.clone();
        swatches.retain(|it| it.is_flat || !is_side_effect(it.colour, &seen));
        swatches.sort_by(|a, b| b.share.total_cmp(&a.share));
        let is_stray = |colour: Colour| match swatches[..] {
            [a, b, ..] => colour.between(a.colour, b.colour).miss > ALIKE,
            _ => false,
        };
        Self {
            has_stray_colours: groups.iter().any(|&(colour, _)| is_stray(colour)),
            swatches,
            is_crisp,
        }
    }

    /// The brightness of a grey that fills much of the picture beside a darker and a lighter colour.
    pub fn third_grey(&self) -> Option<u8> {
        let colours = self.wall_colours();
        let [darkest, .., lightest] = colours[..] else { return None };
        let is_between = |it: &&Colour| it.between(darkest, lightest).miss < ALIKE / 2.0;
        colours[1..colours.len() - 1]
            .iter()
            .find(is_between)
            .map(|grey| grey.brightness().round() as u8)
    }

    /// The colours that walls may have, the darkest first.
    pub fn wall_colours(&self) -> Vec<Colour> {
        let common = self.swatches.iter().filter(|swatch| swatch.share >= LEAST_SHARE);
        let mut colours = Vec::from_iter(common.take(MOST_WALL_COLOURS).map(|it| it.colour));
        colours.sort_by(|a, b| a.brightness().total_cmp(&b.brightness()));
        colours
    }
}

/// Whether the colour is a mix of two others, or the ringing beside a flat one.
fn is_side_effect(colour: Colour, seen: &[Swatch]) -> bool {
    let others = || seen.iter().filter(|other| other.colour != colour);
    let mixes =
        |a: &Swatch| others().any(|b| colour.between(a.colour, b.colour).miss < 0.6 * ALIKE);
    others().any(|other| other.is_flat && other.colour.distance(colour) < OVERSHOOT)
        || others().any(mixes)
}

fn count(pixels: &Pixels) -> Vec<Count> {
    let Pixels { width, height, .. } = *pixels;
    let step = (width * height / SAMPLES).isqrt().max(1);
    let mut bins = vec![Count::default(); BINS];
    for y in spread(0..height, height.div_ceil(step)) {
        // The columns differ from row to row, so as not to fall into step with the maze.
        for x in (y % step.min(width)..width).step_by(step) {
            let rgb = pixels.rgb(x, y);
            let is_same = |x: usize, y: usize| {
                x < width
                    && y < height
                    && pixels.rgb(x, y).iter().zip(rgb).all(|(a, b)| a.abs_diff(b) < 16)
            };
            let is_flat = is_same(x.wrapping_sub(2), y)
                && is_same(x + 2, y)
                && is_same(x, y.wrapping_sub(2))
                && is_same(x, y + 2);
            let bin = &mut bins[bin_of(rgb)];
            if is_flat || bin.flat == 0 {
                bin.rgb = rgb;
            }
            bin.all += 1;
            bin.flat += u32::from(is_flat);
        }
    }
    bins.retain(|bin| bin.all > 0);
    bins
}
