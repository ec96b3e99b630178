//! Where in a picture the maze may lie.

use std::ops::Range;

use super::axes::{Area, Axes};
use super::doubt::Bounds;
use super::ink::Ink;
use crate::error::Result;

pub(super) struct Areas {
    /// All that was looked at.
    pub whole: Area,
    /// Round every dark pixel.
    pub inked: Area,
    /// Round the long straight sides, which leaves out a caption or an arrow beside them.
    framed: Area,
    /// Round every light pixel.
    pub lit: Area,
    /// Round the rows and columns that are largely light, which leaves out a gap in a frame.
    pub roomy: Area,
    /// Inside those sides, if they make an unbroken box, as the axes of a plot or a window do.
    boxed: Option<Area>,
    /// Round most of the ink, if empty rows or columns part it from the rest, such as a key.
    island: Option<Area>,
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
        let least = totals.map(|counts| counts.iter().copied().min().unwrap_or(0));
        let is_roomy = |count: u32, least: u32, size: u32| 5 * (size - count) > 2 * (size - least);
        let roomy = round(&|count| is_roomy(count, least.across, size.down), &|count| {
            is_roomy(count, least.down, size.across)
        });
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
        let island = island_of(&totals.across, whole.across.start)
            .zip(island_of(&totals.down, whole.down.start));
        let island = island.map(|(across, down)| Axes { across, down }).filter(|it| *it != inked);
        Ok(Some(Self { whole, inked, framed, lit, roomy, boxed, island }))
    }

    /// Where a maze with a frame may lie, the likeliest first.
    pub fn of_frames(&self, ink: Ink) -> Result<Vec<Area>> {
        let mut areas = vec![self.inked.clone(), self.framed.clone()];
        let island = self.island.clone().map(|island| Self::of(ink, island)).transpose()?.flatten();
        areas.extend(island.as_ref().map(|island| island.framed.clone()));
        if let Some(inside) = island.as_ref().unwrap_or(self).boxed.clone() {
            let inside = Self::of(ink, inside)?;
            // With no margin inside it, the box is the maze's own frame.
            let inner = inside.filter(|inside| inside.inked != inside.whole);
            areas.extend(inner.into_iter().flat_map(|inner| [inner.inked, inner.framed]));
        }
        areas.dedup();
        Ok(areas)
    }

    /// Where a map without a frame may lie, if the ink is all that differs from the paper.
    pub fn of_maps(&self, ink: Ink) -> Result<Vec<(Area, Bounds)>> {
        let mut maps = Vec::new();
        for area in self.of_frames(ink)?.into_iter().filter(|area| *area != self.whole) {
            let totals = ink.totals(&area)?;
            let is_filled = |counts: &[u32], length: usize| {
                [counts[0], counts[counts.len() - 1]]
                    .iter()
                    .all(|&count| 10 * count as usize >= 9 * length)
            };
            // A side of the map that has no wall would make the margin there wider.
            let is_centred = |span: &Range<usize>, whole: &Range<usize>| {
                span.start.abs_diff(whole.end - span.end) <= 2
            };
            if is_filled(&totals.across, area.down.len())
                && is_filled(&totals.down, area.across.len())
            {
                maps.push((area, Bounds::Edge));
            } else if area == self.inked
                && is_centred(&area.across, &self.whole.across)
                && is_centred(&area.down, &self.whole.down)
            {
                maps.push((area, Bounds::Crop));
            }
        }
        Ok(maps)
    }
}

/// The stretch without an empty line that holds most of the ink.
fn island_of(counts: &[u32], first: usize) -> Option<Range<usize>> {
    let ink = |stretch: &[u32]| stretch.iter().map(|&count| u64::from(count)).sum::<u64>();
    let mut start = first;
    let mut stretches = counts.split(|&count| count == 0).map(|stretch| {
        start += stretch.len() + 1;
        (start - stretch.len() - 1..start - 1, ink(stretch))
    });
    stretches.find(|&(_, held)| 10 * held > 7 * ink(counts)).map(|(stretch, _)| stretch)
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
