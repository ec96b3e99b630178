//! Where in a picture the maze may lie.

use std::ops::Range;

use super::axes::{Area, Axes};
use super::ink::Ink;
use crate::error::Result;

pub(super) struct Areas {
    /// All that was looked at.
    pub whole: Area,
    /// Round every dark pixel.
    pub inked: Area,
    /// Round the long straight sides, which leaves out a caption or an arrow beside them.
    pub framed: Area,
    /// Round every light pixel.
    pub lit: Area,
    /// Inside those sides, if they make an unbroken box, as the axes of a plot or a window do.
    pub boxed: Option<Area>,
}

impl Areas {
    /// `None` if it is all one tone.
    pub fn of(ink: Ink, whole: Area) -> Result<Option<Self>> {
        let totals = ink.totals(&whole)?;
        let size = whole.map(|span| span.len() as u32);
        let most = totals.map(|counts| counts.iter().copied().max().unwrap_or(0));
        let round = |across: &dyn Fn(u32) -> bool, down: &dyn Fn(u32) -> bool| Axes {
            across: span_of(&totals.across, whole.across.start, across),
            down: span_of(&totals.down, whole.down.start, down),
        };
        let inked = round(&|count| count > 0, &|count| count > 0);
        let framed = round(&|count| count > most.across / 2, &|count| count > most.down / 2);
        let lit = round(&|count| count < size.down, &|count| count < size.across);
        if inked.across.is_empty() || lit.across.is_empty() {
            return Ok(None);
        }
        let inside = Axes {
            across: inside_of(
                &totals.across,
                whole.across.start,
                &framed.across,
                framed.down.len(),
            ),
            down: inside_of(&totals.down, whole.down.start, &framed.down, framed.across.len()),
        };
        let boxed = inside.across.zip(inside.down).map(|(across, down)| Axes { across, down });
        Ok(Some(Self { whole, inked, framed, lit, boxed }))
    }
}

/// From the first count that passes the test to the last. The counts begin at the pixel `first`.
fn span_of(counts: &[u32], first: usize, test: impl Fn(u32) -> bool) -> Range<usize> {
    let start = counts.iter().position(|&count| test(count)).unwrap_or(0);
    let end = counts.iter().rposition(|&count| test(count)).map_or(0, |last| last + 1);
    first + start..first + end
}

/// The `span` without the unbroken sides at both its ends, each `length` long.
fn inside_of(
    counts: &[u32],
    first: usize,
    span: &Range<usize>,
    length: usize,
) -> Option<Range<usize>> {
    let counts = &counts[span.start - first..span.end - first];
    // Its corners may be rounded off.
    let inside = span_of(counts, span.start, |count| count as usize + 2 < length);
    (inside.start > span.start && inside.end < span.end && !inside.is_empty()).then_some(inside)
}
