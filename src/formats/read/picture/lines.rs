//! Fitting a picture whose walls are thin lines between rooms.

use std::ops::Range;

use super::axes::{Area, Axes};
use super::ink::{Ink, dark_share};
use super::rulers::{self, Candidate, Point};
use crate::error::Result;
use crate::formats::read::fit::{Fit, Ruler};
use crate::formats::read::rooms::Rooms;
use crate::grid::{Direction, Pos};
use crate::memory;

/// A line that takes more of the way from one line to the next is a row of blocks.
const THICKEST: f64 = 0.46;

/// This many strokes tell the thickness and the spacing of the lines, however large the picture.
const MOST_STROKES: usize = 1 << 12;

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
        // Such small rooms are seen whole only if they begin and end on pixels.
        let is_split = |ruler: &Ruler| ruler.pitch < 5.0 && ruler.pitch.fract() != 0.0;
        if ink.is_crisp && (is_split(&across) || is_split(&down)) {
            continue;
        }
        let bands = Axes {
            across: Bands::of(ink, &across, thickness.across, &area.across)?,
            down: Bands::of(ink, &down, thickness.down, &area.down)?,
        };
        if let Some(rooms) = sample(ink, &bands)?.filter(|rooms| is_likely(rooms, &across, &down)) {
            return Ok(Some(Lines { fit: Fit { across, down, has_lines: true }, rooms }));
        }
    }
    Ok(None)
}

/// Rooms half as large as the real ones fit too, but leave every other line bare.
fn is_likely(rooms: &Rooms, across: &Ruler, down: &Ruler) -> bool {
    let has_bare_lines = |side: Direction, cells: usize| {
        let lines = rooms.walls().iter().filter(|&&(_, other)| other == side);
        let indices = lines.map(|(pos, _)| if side == Direction::Up { pos.row } else { pos.col });
        let is_bare_between = |step: usize| {
            let between = indices.clone().filter(|index| !index.is_multiple_of(step));
            cells.is_multiple_of(step) && 20 * between.count() <= indices.clone().count()
        };
        [2, 3].into_iter().any(is_bare_between)
    };
    let is_bare_across = has_bare_lines(Direction::Left, across.cells);
    let is_bare_down = has_bare_lines(Direction::Up, down.cells);
    let is_square = (across.pitch / down.pitch).ln().abs() < 0.1;
    let is_too_fine =
        if is_square { is_bare_across && is_bare_down } else { is_bare_across || is_bare_down };
    let perimeter = 2 * (across.cells + down.cells);
    let has_frame = 3 * rooms.gap_count() <= perimeter;
    // A maze has about one wall for each room, and ruled paper two.
    let is_ruled = 2 * rooms.walls().len()
        > 3 * (across.cells - 1) * (down.cells - 1) + across.cells + down.cells;
    across.cells.min(down.cells) > 1 && has_frame && !is_too_fine && !is_ruled
}

/// Most strokes cross a line, and the few that run along one are far longer.
fn thickness(strokes: &[Range<usize>]) -> f64 {
    let mut lengths = Vec::from_iter(strokes.iter().take(MOST_STROKES).map(Range::len));
    lengths.sort_unstable();
    let crossings = &lengths[lengths.len() / 4..(lengths.len() * 3).div_ceil(5)];
    crossings.iter().sum::<usize>() as f64 / crossings.len().max(1) as f64
}

fn rulers_for(
    strokes: &[Range<usize>],
    thickness: f64,
    span: &Range<usize>,
) -> Result<Vec<Candidate>> {
    let crossings = strokes.iter().filter(|stroke| stroke.len() as f64 <= 2.0 * thickness);
    let middle =
        |stroke: &Range<usize>| Point { at: (stroke.start + stroke.end) as f64 / 2.0, weight: 1.0 };
    let points = memory::collect(crossings.take(MOST_STROKES).map(middle))?;
    let between_frames = span.start as f64 + thickness / 2.0..span.end as f64 - thickness / 2.0;
    // Rounding can make every other block half a pixel narrower.
    Ok(rulers::agreeing(&points, between_frames, (thickness + 0.5) / THICKEST))
}

/// An axis cut into the pixels where a line may lie, and those well inside a room, by turns.
struct Bands {
    /// One more than there are rooms.
    lines: Vec<Range<usize>>,
    rooms: Vec<Range<usize>>,
}

impl Bands {
    fn of(ink: Ink, ruler: &Ruler, thickness: f64, span: &Range<usize>) -> Result<Self> {
        let free = ruler.pitch - thickness;
        let is_exact = ink.is_crisp && ruler.pitch.fract() == 0.0 && free <= 6.0;
        let reach = if is_exact { free / 2.0 } else { (0.35 * free).min(free / 2.0 - 1.0) };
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
        let is_clear = drawn_share.min(1.0 - drawn_share) < 1.5 * ink.slack();
        rooms.add_side(pos, side, drawn_share > 0.5).map(|()| is_clear)
    };
    for (row, ys) in bands.down.rooms.iter().enumerate() {
        let counts = ink.in_columns(ys.clone())?;
        let has_ink =
            |xs: &Range<usize>| dark_share(&counts, xs.clone(), ys.len()) > ink.slack() / 5.0;
        if bands.across.rooms.iter().any(has_ink) {
            return Ok(None);
        }
        for (col, xs) in bands.across.lines.iter().enumerate() {
            let longest = counts[xs.clone()].iter().copied().max().unwrap_or(0);
            let drawn_share = f64::from(longest) / ys.len() as f64;
            if !add_side(Pos::new(row, col), Direction::Left, drawn_share)? {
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
