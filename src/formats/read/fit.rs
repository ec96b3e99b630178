//! Where the cells of a fitted picture were found.

use std::fmt;

use crate::grid::Pos;

/// Where a [`Reader`](super::Reader) found the cells of a picture. It prints as a sentence
/// for the user, such as `9 rows and 11 columns of blocks, each 9.4 by 9.4 pixels, from x 17, y 21`.
/// Show that, or draw its [`bounds`](Self::bounds), so that they can check how it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub(super) across: Ruler,
    pub(super) down: Ruler,
    /// The width and the height of the whole picture.
    pub(super) pixels: [usize; 2],
    pub(super) has_lines: bool,
    pub(super) has_light_walls: bool,
    /// Of two marks that are not green and red, with its colour.
    pub(super) taken_for_start: Option<(Pos, [u8; 3])>,
}

/// Cells of one size along an axis, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ruler {
    pub start: f64,
    pub pitch: f64,
    pub cells: usize,
}

#[cfg(feature = "png")]
impl Ruler {
    /// The pixel that lies this many cells along.
    pub fn at(&self, cells: f64) -> f64 {
        self.start + cells * self.pitch
    }
}

#[cfg(feature = "png")]
impl Fit {
    pub(super) fn new(across: Ruler, down: Ruler, has_lines: bool) -> Self {
        Self {
            across,
            down,
            pixels: [0; 2],
            has_lines,
            has_light_walls: false,
            taken_for_start: None,
        }
    }

    pub(super) fn least_pitch(&self) -> f64 {
        self.across.pitch.min(self.down.pitch)
    }
}

impl Fit {
    /// The left, the top, the width and the height of all the cells, as shares of the upright
    /// picture's width and height. They hold at whatever size you show it.
    pub fn bounds(&self) -> [f64; 4] {
        let [width, height] = self.pixels.map(|side| side as f64);
        let length = |ruler: &Ruler| ruler.cells as f64 * ruler.pitch;
        let Self { across, down, .. } = self;
        [across.start / width, down.start / height, length(across) / width, length(down) / height]
    }

    /// False if it is just the picture, a pixel to a cell.
    pub(crate) fn is_news(&self) -> bool {
        let is_plain = |ruler: &Ruler| ruler.start == 0.0 && ruler.pitch == 1.0;
        !is_plain(&self.across)
            || !is_plain(&self.down)
            || self.has_light_walls
            || self.taken_for_start.is_some()
    }

    /// The cell that holds a pixel, whose row is its y.
    pub(crate) fn cell_at(&self, pixel: Pos) -> Option<Pos> {
        let index = |ruler: &Ruler, at: usize| {
            let cells = (at as f64 + 0.5 - ruler.start) / ruler.pitch;
            (0.0..ruler.cells as f64).contains(&cells).then_some(cells as usize)
        };
        Some(Pos::new(index(&self.down, pixel.row)?, index(&self.across, pixel.col)?))
    }
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { across, down, has_lines, has_light_walls, taken_for_start, .. } = self;
        let kind = if *has_lines { "rooms between thin lines" } else { "blocks" };
        write!(f, "{} rows and {} columns of {kind}, ", down.cells, across.cells)?;
        write!(f, "each {:.1} by {:.1} pixels, ", across.pitch, down.pitch)?;
        write!(f, "from x {:.0}, y {:.0}", across.start.max(0.0), down.start.max(0.0))?;
        f.write_str(if *has_light_walls { ", with light walls" } else { "" })?;
        let Some((cell, [red, green, blue])) = taken_for_start else { return Ok(()) };
        write!(
            f,
            "; of its two marks, the #{red:02x}{green:02x}{blue:02x} one at {cell} is taken for the start"
        )
    }
}
