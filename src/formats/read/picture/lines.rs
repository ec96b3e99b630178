//! Fitting a picture whose walls are thin lines between rooms.

use std::ops::Range;

use super::ink::{Area, Axes, Ink, dark_share};
use super::rulers::{self, Point};
use crate::error::Result;
use crate::formats::read::fit::{Fit, Ruler};
use crate::formats::read::rooms::Rooms;
use crate::grid::{Direction, Pos};
use crate::memory;

/// A line that takes more of the way from one line to the next is a row of blocks.
const THICKEST: f64 = 0.4;

pub(super) struct Lines {
    pub fit: Fit,
    pub rooms: Rooms,
}

/// The coarsest rooms that fill the area.
pub(super) fn find(ink: Ink, area: &Area) -> Result<Option<Lines>> {
    let strokes = ink.strokes(area)?;
    let thickness = strokes.map(|strokes| thickness(strokes));
    let rulers = Axes {
        across: rulers_for(&strokes.across, thickness.across, &area.across)?,
        down: rulers_for(&strokes.down, thickness.down, &area.down)?,
    };
    for Axes { across, down } in rulers::pairs(&rulers) {
        let bands = Axes {
            across: Bands::of(&across, thickness.across, &area.across)?,
            down: Bands::of(&down, thickness.down, &area.down)?,
        };
        if let Some(rooms) = sample(ink, &bands)?.filter(Rooms::looks_like_a_maze) {
            return Ok(Some(Lines { fit: Fit { across, down, has_lines: true }, rooms }));
        }
    }
    Ok(None)
}

/// Most strokes cross a line, and the few that run along one are far longer.
fn thickness(strokes: &[Range<usize>]) -> f64 {
    let mut lengths = Vec::from_iter(strokes.iter().take(1 << 12).map(Range::len));
    lengths.sort_unstable();
    let typical = lengths.get(lengths.len() / 2).copied().unwrap_or(1);
    let crossings = &lengths[..lengths.partition_point(|&length| length <= typical + 1)];
    crossings.iter().sum::<usize>() as f64 / crossings.len().max(1) as f64
}

fn rulers_for(strokes: &[Range<usize>], thickness: f64, span: &Range<usize>) -> Result<Vec<Ruler>> {
    let crossings = strokes.iter().filter(|stroke| stroke.len() as f64 <= 2.0 * thickness);
    let middle =
        |stroke: &Range<usize>| Point { at: (stroke.start + stroke.end) as f64 / 2.0, weight: 1.0 };
    let points = memory::collect(crossings.take(1 << 12).map(middle))?;
    let between_frames = span.start as f64 + thickness / 2.0..span.end as f64 - thickness / 2.0;
    Ok(rulers::agreeing(&points, between_frames, (thickness / THICKEST).max(3.0)))
}

/// An axis cut into the pixels where a line may lie, and those well inside a room, by turns.
struct Bands {
    /// One more than there are rooms.
    lines: Vec<Range<usize>>,
    rooms: Vec<Range<usize>>,
}

impl Bands {
    fn of(ruler: &Ruler, thickness: f64, span: &Range<usize>) -> Result<Self> {
        let free = ruler.pitch - thickness;
        let reach = (0.35 * free).min(free / 2.0 - 1.0);
        let rooms = memory::collect(
            (0..ruler.cells).map(|room| ruler.pixels_near(room as f64 + 0.5, reach)),
        )?;
        let starts = [span.start].into_iter().chain(rooms.iter().map(|room| room.end));
        let ends = rooms.iter().map(|room| room.start).chain([span.end]);
        let lines = memory::collect(starts.zip(ends).map(|(start, end)| start..end.max(start)))?;
        Ok(Self { lines, rooms })
    }
}

/// The walls, unless a room holds ink or a side is only partly drawn.
fn sample(ink: Ink, bands: &Axes<Bands>) -> Result<Option<Rooms>> {
    let mut rooms = Rooms::new(bands.down.rooms.len(), bands.across.rooms.len());
    let mut add_side = |pos, side, drawn_share: f64| {
        let is_clear = !(0.15..0.85).contains(&drawn_share);
        rooms.add_side(pos, side, drawn_share > 0.5).map(|()| is_clear)
    };
    for (row, ys) in bands.down.rooms.iter().enumerate() {
        let counts = ink.in_columns(ys.clone())?;
        if bands.across.rooms.iter().any(|xs| dark_share(&counts, xs.clone(), ys.len()) > 0.02) {
            return Ok(None);
        }
        for (col, xs) in bands.across.lines.iter().enumerate() {
            let longest = counts[xs.clone()].iter().copied().max().unwrap_or(0);
            if !add_side(Pos::new(row, col), Direction::Left, f64::from(longest) / ys.len() as f64)?
            {
                return Ok(None);
            }
        }
    }
    for (row, ys) in bands.down.lines.iter().enumerate() {
        let counts = ink.in_columns(ys.clone())?;
        for (col, xs) in bands.across.rooms.iter().enumerate() {
            let drawn = counts[xs.clone()].iter().filter(|&&count| count > 0).count();
            if !add_side(Pos::new(row, col), Direction::Up, drawn as f64 / xs.len() as f64)? {
                return Ok(None);
            }
        }
    }
    Ok(Some(rooms))
}
