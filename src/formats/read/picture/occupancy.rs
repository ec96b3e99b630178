//! A robot's map, in which a pixel is a cell and only free space is floor.

use super::pixels::{Pixels, brightness};
use super::spread::spread;
use crate::error::Result;
use crate::grid::Grid;

/// The greys in which ROS saves free and unknown space. What is occupied is black.
pub(super) const FREE: u8 = 254;
pub(super) const UNKNOWN: u8 = 205;

/// Whether nearly every pixel is one of those three, and some are unknown.
pub(super) fn has_its_greys(pixels: &Pixels) -> bool {
    let (mut unknown, mut free, mut other, mut total) = (0, 0, 0, 0);
    for y in spread(0..pixels.height, 300) {
        for x in 0..pixels.width {
            match pixels.rgb(x, y) {
                [UNKNOWN, UNKNOWN, UNKNOWN] => unknown += 1,
                [FREE, FREE, FREE] => free += 1,
                [0, 0, 0] | [255, 255, 255] => {}
                _ => other += 1,
            }
            total += 1;
        }
        if 20 * other > total + 20 * pixels.width {
            return false;
        }
    }
    // An editor turns the free space white, but the unknown still lies all round.
    let is_marked = free > 0 || pixels.rgb(0, 0) == [UNKNOWN; 3];
    unknown > 0 && is_marked && 20 * other <= total
}

/// Whether some of it is transparent beside opaque white, as where a map is saved with grades.
pub(super) fn has_transparent_unknown(pixels: &Pixels) -> bool {
    let places =
        || spread(0..pixels.height, 300).flat_map(|y| (0..pixels.width).map(move |x| (x, y)));
    pixels.has_alpha()
        && places().any(|(x, y)| pixels.alpha(x, y) == 0)
        && places().any(|(x, y)| pixels.alpha(x, y) == u8::MAX && pixels.rgb(x, y)[0] >= FREE)
}

/// Floor is opaque, and nearer to free space than to the unknown.
pub(super) fn grid(pixels: &Pixels) -> Result<Grid> {
    Grid::from_fn(pixels.height, pixels.width, |cell| {
        pixels.alpha(cell.col, cell.row) < u8::MAX
            || brightness(pixels.at(cell.col, cell.row)) < UNKNOWN.midpoint(FREE)
    })
}
