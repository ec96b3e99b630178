//! Where the cells of a fitted picture were found.

use std::fmt;

/// Where [`Reader::fit`](super::Reader::fit) found the cells of a picture. It prints as a sentence
/// for the user, such as `9 rows and 11 columns of blocks, each 9.4 by 9.4 pixels, from x 17, y 21`.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub(super) across: Ruler,
    pub(super) down: Ruler,
    pub(super) has_lines: bool,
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
    pub(super) fn least_pitch(&self) -> f64 {
        self.across.pitch.min(self.down.pitch)
    }
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { across, down, has_lines } = self;
        let kind = if *has_lines { "rooms between thin lines" } else { "blocks" };
        write!(f, "{} rows and {} columns of {kind}, ", down.cells, across.cells)?;
        write!(f, "each {:.1} by {:.1} pixels, ", across.pitch, down.pitch)?;
        write!(f, "from x {:.0}, y {:.0}", across.start.max(0.0), down.start.max(0.0))
    }
}
