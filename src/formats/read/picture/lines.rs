//! Fitting a picture whose walls are thin lines between rooms.

use std::ops::Range;

use super::axes::{Area, Axes};
use super::ink::Ink;
use super::reading::{Differences, Found, Reading};
use super::rulers::{self, Candidate, Point};
use super::shape;
use super::sides::{Bands, Side, Survey};
use crate::error::Result;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::fit::{Fit, Ruler};
use crate::formats::read::rooms::Rooms;
use crate::grid::{Direction, Grid, Pos};
use crate::memory;

/// A line that takes more of the way from one line to the next is a row of blocks.
const THICKEST: f64 = 0.46;

/// From this share of the way, it may be a row of tiles with grid lines between them.
const TILE_THICKNESS: f64 = 0.33;

/// This many strokes tell the thickness and the spacing of the lines, however large the picture.
const MOST_STROKES: usize = 1 << 12;

/// Beside the usual wall, a side with this much ink is one too, and one with this little is open.
const LEAST_WALL: f32 = 0.38;
const MOST_OPEN: f32 = 0.22;

/// So many rooms may hold a letter or a word, among at least so many more that hold none.
const MOST_INKED: usize = 4;
const ROOMS_FOR_EACH_INKED: usize = 8;

/// The coarsest rooms that fill the area.
pub(super) fn find(ink: Ink, area: &Area) -> Result<Found> {
    let strokes = ink.strokes(area)?;
    let thickness = strokes.map(|strokes| thickness(strokes));
    let points = Axes {
        across: crossings(&strokes.across, thickness.across)?,
        down: crossings(&strokes.down, thickness.down)?,
    };
    let rulers = Axes {
        across: rulers_for(&points.across, thickness.across, &area.across),
        down: rulers_for(&points.down, thickness.down, &area.down),
    };
    let mut found = Found::Nothing;
    for pair in rulers::pairs(&rulers) {
        // Such small rooms are seen whole only if they begin and end on pixels.
        let is_small = |ruler: &Ruler| ruler.pitch < 5.0;
        let is_split =
            |ruler: &Ruler| is_small(ruler) && (ruler.pitch.fract() != 0.0 || !ink.is_crisp);
        if is_split(&pair.across)
            || is_split(&pair.down)
            || pair.across.cells.min(pair.down.cells) < 2
        {
            continue;
        }
        let refined = |ruler: Ruler, points| {
            if is_small(&ruler) { ruler } else { rulers::refined(ruler, points) }
        };
        let fit =
            Fit::new(refined(pair.across, &points.across), refined(pair.down, &points.down), true);
        let bands = Axes {
            across: Bands::of(ink, &fit.across, thickness.across, &area.across)?,
            down: Bands::of(ink, &fit.down, thickness.down, &area.down)?,
        };
        let is_thick = thickness.across > TILE_THICKNESS * fit.across.pitch;
        match (compare(ink, fit, &bands, is_thick)?, &found) {
            (Found::Reading(reading), _) if reading.inked.is_empty() => {
                return Ok(Found::Reading(reading));
            }
            // What looks like a letter may be a wall of a finer grid.
            (other, Found::Nothing) | (other @ Found::Reading(_), Found::Miss(_)) => found = other,
            _ => {}
        }
    }
    Ok(found)
}

/// The rooms with a line's thickness round them, where a margin in its colour hides the frame.
pub(super) fn with_frame(ink: Ink, rooms: &Area) -> Result<Area> {
    let thickness = ink.strokes(rooms)?.map(|strokes| thickness(strokes).round() as usize);
    let grown = |span: &Range<usize>, by: usize, end: usize| {
        span.start.saturating_sub(by)..end.min(span.end + by)
    };
    Ok(Axes {
        across: grown(&rooms.across, thickness.across, ink.sheet.width),
        down: grown(&rooms.down, thickness.down, ink.sheet.height),
    })
}

/// Most strokes cross a line, and the few that run along one are far longer.
fn thickness(strokes: &[Range<usize>]) -> f64 {
    let mut lengths = Vec::from_iter(strokes.iter().take(MOST_STROKES).map(Range::len));
    lengths.sort_unstable();
    let crossings = &lengths[lengths.len() / 4..(lengths.len() * 3).div_ceil(5)];
    crossings.iter().sum::<usize>() as f64 / crossings.len().max(1) as f64
}

fn crossings(strokes: &[Range<usize>], thickness: f64) -> Result<Vec<Point>> {
    let short = strokes.iter().filter(|stroke| stroke.len() as f64 <= 2.0 * thickness);
    let middle =
        |stroke: &Range<usize>| Point { at: (stroke.start + stroke.end) as f64 / 2.0, weight: 1.0 };
    memory::collect(short.take(MOST_STROKES).map(middle))
}

fn rulers_for(points: &[Point], thickness: f64, span: &Range<usize>) -> Vec<Candidate> {
    let between_frames = span.start as f64 + thickness / 2.0..span.end as f64 - thickness / 2.0;
    // Rounding can make every other block half a pixel narrower. A frame may be thicker than the
    // other lines, or lie partly off the canvas.
    rulers::agreeing(points, between_frames, (thickness + 0.5) / THICKEST, 0.55 + thickness / 2.0)
}

/// Takes each side for a wall or a gap, and then holds the picture against that grid.
fn compare(ink: Ink, fit: Fit, bands: &Axes<Bands>, is_thick: bool) -> Result<Found> {
    let (rows, cols) = (fit.down.cells, fit.across.cells);
    let Some(Survey { sides, inked }) = Survey::of(ink, bands, rows * cols / 3)? else {
        return Ok(Found::Nothing);
    };
    let mut rooms = Rooms::new(rows, cols);
    let Some([bare, drawn]) = levels(&sides, &rooms)? else { return Ok(Found::Nothing) };
    let has_no_line = |side: &Side| side.inks[1] - bare < MOST_OPEN * (drawn - bare);
    let off_canvas = Direction::ALL.map(|way| {
        let mut along = sides
            .iter()
            .filter(|it| rooms.frame_at(it.pos, it.way).is_some_and(|it| it.side == way));
        is_at_edge(ink, &fit, way) && along.all(has_no_line)
    });

    let mut differences = Differences::default();
    if inked.len() > MOST_INKED.min(rows * cols / ROOMS_FOR_EACH_INKED) {
        inked
            .iter()
            .for_each(|&room| differences.add(room, "something in the colour of the walls"));
    }
    // A word that names a way in may be written across any side of its room.
    let gaps = sides.iter().filter(|side| side.inks[0] - bare <= MOST_OPEN * (drawn - bare));
    let ways_in = Vec::from_iter(
        gaps.filter_map(|side| rooms.frame_at(side.pos, side.way))
            .filter(|it| !off_canvas[it.side as usize])
            .map(|it| it.cell)
            .take(MOST_INKED),
    );
    let mut frame_walls = [0; 4];
    for &Side { pos, way, inks } in &sides {
        let [least, middle, most] = inks.map(|ink| (ink - bare) / (drawn - bare));
        let frame = rooms.frame_at(pos, way);
        let room = frame.map_or(pos, |frame| frame.cell);
        // Letters stray over the sides of their room, and ticks stand on the axes of a plot.
        let is_by_letters =
            frame.is_some() || [pos, pos.ahead(way, 1)].iter().any(|it| inked.contains(it));
        let is_labelled = [pos, pos.ahead(way, 1)].iter().any(|it| ways_in.contains(it));
        let is_written_over = is_labelled && is_broken(ink, &fit, pos, way);
        let is_wall = least >= LEAST_WALL && !is_written_over
            || frame.is_some_and(|it| off_canvas[it.side as usize]);

        let is_open =
            middle <= MOST_OPEN && (most < LEAST_WALL || is_by_letters) || is_written_over;
        // A gap in the frame is only a hint at the ends, so one that is not clear is none.
        let is_frame_line = frame.is_some() && !is_open;
        if !is_wall && !is_open && !is_frame_line {
            differences.add(room, "a wall that is only partly drawn");
        }
        if let Some(frame) = frame.filter(|_| is_wall) {
            frame_walls[frame.side as usize] += 1;
        }
        rooms.add_side(pos, way, is_wall || is_frame_line)?;
    }

    let has_frame = 3 * rooms.gap_count() <= 2 * (rows + cols)
        && Direction::ALL.iter().all(|&way| {
            2 * frame_walls[way as usize] >= if way.is_vertical() { cols } else { rows }
        });
    if differences.count > rows * cols / 3
        || !has_frame
        || !shape::are_maze_walls(rooms.walls(), &fit)
    {
        return Ok(Found::Nothing);
    }
    let is_of_tiles = is_thick
        && (fit.is_oblong() || bare > 0.06 * drawn || is_cracked(ink, &fit, rooms.walls()));
    if is_of_tiles || goes_on_outside(ink, &fit) {
        return Ok(Found::Nothing);
    }
    let maze = rooms.finish(Grid::new(rows, cols)?, Dialect::ThinWalls)?;
    let gaps = maze.openings();
    Ok(differences.or(Reading {
        fit,
        grid: maze.into_grid(),
        gaps,
        inked,
        has_thick_lines: is_thick,
    }))
}

/// The ink on a side that is open, where there may be a grid line, and on the usual wall.
fn levels(sides: &[Side], rooms: &Rooms) -> Result<Option<[f32; 2]>> {
    let inner = sides.iter().filter(|side| rooms.frame_at(side.pos, side.way).is_none());
    let mut inks = memory::collect(inner.map(|side| side.inks[1]))?;
    // None is negative, so their bits are in the same order.
    inks.sort_unstable_by_key(|ink| ink.abs().to_bits());
    let (bare, most) = (inks[inks.len() / 10], inks[inks.len() - 1 - inks.len() / 50]);
    let walls = &inks[inks.partition_point(|&ink| ink < bare + LEAST_WALL * (most - bare))..];
    let drawn = walls.get(walls.len() / 2).filter(|&&drawn| drawn > 1.8 * bare + 0.2);
    Ok(drawn.map(|&drawn| [bare, drawn]))
}

/// Whether the line of the frame on this side would lie at the edge of the picture, or beyond it.
fn is_at_edge(ink: Ink, fit: &Fit, side: Direction) -> bool {
    let [right, bottom] = fit.pixel(Pos::new(fit.down.cells, fit.across.cells), [0.0; 2]);
    let room_for_it = match side {
        Direction::Up => fit.down.start,
        Direction::Left => fit.across.start,
        Direction::Down => ink.sheet.height as f64 - bottom,
        Direction::Right => ink.sheet.width as f64 - right,
    };
    room_for_it < 1.5
}

/// Whether a wall runs outwards from the frame, which is then only a part of a larger maze.
fn goes_on_outside(ink: Ink, fit: &Fit) -> bool {
    let (rows, cols) = (fit.down.cells as f64, fit.across.cells as f64);
    Direction::ALL.into_iter().any(|side| {
        let tone = |along: f64, out: f64| {
            let place = match side {
                Direction::Up => [along, -out],
                Direction::Down => [along, rows + out],
                Direction::Left => [-out, along],
                Direction::Right => [cols + out, along],
            };
            ink.tone_near(fit.pixel(Pos::default(), place))
        };
        let is_dark = |along, out| tone(along, out).is_some_and(|tone| tone < ink.threshold);
        let posts = 0..=if side.is_vertical() { fit.across.cells } else { fit.down.cells };
        posts.map(|post| post as f64).any(|post| {
            (1..10).all(|out| is_dark(post, f64::from(out) / 10.0))
                && [-0.5, 0.5]
                    .iter()
                    .any(|aside| tone(post + aside, 0.5).is_some_and(|tone| tone >= ink.threshold))
        })
    })
}

/// Whether many walls are parted from their posts.
fn is_cracked(ink: Ink, fit: &Fit, walls: &[(Pos, Direction)]) -> bool {
    let steps = fit.least_pitch() as u32;
    let is_cracked = |&&(pos, way): &&(Pos, Direction)| {
        let mut shares = (0..steps / 2).map(|step| f64::from(step) / f64::from(steps));
        let at =
            |share| fit.pixel(pos, if way == Direction::Up { [share, 0.0] } else { [0.0, share] });
        shares.any(|share| ink.tone_near(at(share)).is_some_and(|tone| tone > 100))
    };
    4 * walls.iter().filter(is_cracked).count() > walls.len()
}

/// Whether bare floor crosses the upper or the left side of a room at some place.
fn is_broken(ink: Ink, fit: &Fit, room: Pos, way: Direction) -> bool {
    let pixel = 1.0 / fit.least_pitch();
    (3..18).map(|step| f64::from(step) / 20.0).any(|along| {
        let at =
            |off| fit.pixel(room, if way == Direction::Up { [along, off] } else { [off, along] });
        (-2..=2).all(|off| ink.tone_near(at(f64::from(off) * pixel)).is_none_or(|tone| tone > 235))
    })
}
