//! Measuring the ink in each room of a drawing of lines, and on each of its sides.

use std::ops::Range;

use super::axes::Axes;
use super::ink::{Ink, dark_share};
use crate::error::Result;
use crate::formats::read::fit::Ruler;
use crate::grid::{Direction, Pos};
use crate::memory::{self, TryGrow};

/// A room with a greater share of dark pixels holds something.
const MOST_STRAY_INK: f64 = 0.03;

/// Darker than this, a pixel in a room is no shading.
const ROOM_INK: u8 = 140;

/// An axis cut into the pixels where a line may lie, and those well inside a room, by turns.
pub(super) struct Bands {
    /// One more than there are rooms.
    lines: Vec<Range<usize>>,
    rooms: Vec<Range<usize>>,
    /// So many pixels side by side hold all the ink of a line.
    window: usize,
}

impl Bands {
    pub fn of(ink: Ink, ruler: &Ruler, thickness: f64, span: &Range<usize>) -> Result<Self> {
        let free = ruler.pitch - thickness;
        let is_exact = ink.is_crisp && ruler.pitch.fract() == 0.0 && free <= 6.0;
        let reach = if is_exact { free / 2.0 } else { (0.35 * free).min(free / 2.0 - 1.0) };
        let room = |room: usize| {
            let pixels = ruler.pixels_near(room as f64 + 0.5, reach);
            pixels.start.clamp(span.start, span.end - 1)..pixels.end.clamp(span.start + 1, span.end)
        };
        let rooms = memory::collect((0..ruler.cells).map(room))?;
        let starts = [span.start].into_iter().chain(rooms.iter().map(|room| room.end));
        let ends = rooms.iter().map(|room| room.start).chain([span.end]);
        let lines = memory::collect(starts.zip(ends).map(|(start, end)| start..end.max(start)))?;
        Ok(Self { lines, rooms, window: thickness.ceil() as usize + 1 })
    }
}

/// The upper or the left side of a room, which may lie one past the last.
pub(super) struct Side {
    pub pos: Pos,
    pub way: Direction,
    /// For each third of its length, how many pixels thick a line on it is. The least comes first.
    pub inks: [f32; 3],
}

pub(super) struct Survey {
    pub sides: Vec<Side>,
    /// The rooms that hold something in the colour of the walls.
    pub inked: Vec<Pos>,
}

impl Survey {
    /// `None` if more than so many rooms hold ink.
    pub fn of(ink: Ink, bands: &Axes<Bands>, most_inked: usize) -> Result<Option<Self>> {
        let Axes { across, down } = bands;
        let cols = across.rooms.len();
        let mut survey = Self { sides: Vec::new(), inked: Vec::new() };
        // How dark each room is itself, as by shading. A line must be darker than its two rooms.
        let mut shades = Vec::new();
        for (row, ys) in down.rooms.iter().enumerate() {
            // Where all the rows are alike, one stands for the three thirds.
            let parts = if ink.sheet.runs(ys.clone()).nth(1).is_none() { 1 } else { 3 };
            let thirds = thirds(ys).into_iter().take(parts).map(|ys| ink.darkness_of_columns(ys));
            let thirds = Result::<Vec<_>>::from_iter(thirds)?;
            let counts = Ink { threshold: ROOM_INK, ..ink }.in_columns(ys.clone())?;
            for (col, xs) in across.rooms.iter().enumerate() {
                let shade = thirds.iter().map(|third| mean(&third[xs.clone()])).fold(1.0, f32::min);
                let is_inked = dark_share(&counts, xs.clone(), ys.len()) > MOST_STRAY_INK;
                if is_inked {
                    survey.inked.push(Pos::new(row, col));
                }
                shades.try_push(if is_inked { 0.0 } else { shade })?;
            }
            if survey.inked.len() > most_inked {
                return Ok(None);
            }
            for (col, xs) in across.lines.iter().enumerate() {
                let beside = &shades[row * cols..][col.saturating_sub(1)..cols.min(col + 1)];
                let shade = beside.iter().copied().fold(0.0, f32::max);
                let ink_of =
                    |third: usize| line_ink(&thirds[third][xs.clone()], shade, across.window);
                let inks =
                    if parts == 1 { [ink_of(0); 3] } else { [ink_of(0), ink_of(1), ink_of(2)] };
                survey.add(Pos::new(row, col), Direction::Left, inks)?;
            }
        }

        let mut profile = Vec::new();
        for (row, ys) in down.lines.iter().enumerate() {
            let runs = Vec::from_iter(ink.sheet.runs(ys.clone()));
            for (col, xs) in across.rooms.iter().enumerate() {
                let beside =
                    (row.saturating_sub(1)..=row).filter_map(|row| shades.get(row * cols + col));
                let shade = beside.copied().fold(0.0, f32::max);
                let mut ink_of = |xs: Range<usize>| {
                    profile.clear();
                    for &(tones, repeats) in &runs {
                        profile
                            .extend(std::iter::repeat_n(ink.darkness(&tones[xs.clone()]), repeats));
                    }
                    line_ink(&profile, shade, down.window)
                };
                let is_even = runs
                    .iter()
                    .all(|(tones, _)| tones[xs.start + 1..xs.end] == tones[xs.start..xs.end - 1]);
                let inks = if is_even {
                    [ink_of(xs.start..xs.start + 1); 3]
                } else {
                    thirds(xs).map(ink_of)
                };
                survey.add(Pos::new(row, col), Direction::Up, inks)?;
            }
        }
        Ok(Some(survey))
    }

    fn add(&mut self, pos: Pos, way: Direction, [a, b, c]: [f32; 3]) -> Result<()> {
        let (low, high) = (a.min(b), a.max(b));
        self.sides.try_push(Side { pos, way, inks: [low.min(c), c.clamp(low, high), high.max(c)] })
    }
}

/// They overlap where there are too few pixels.
fn thirds(span: &Range<usize>) -> [Range<usize>; 3] {
    [0, 1, 2].map(|third| {
        let [start, end] = [third, third + 1].map(|at| span.start + at * span.len() / 3);
        start..end.max(start + 1)
    })
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

/// The most ink that a window holds above the `shade`, given the darkness across a line.
fn line_ink(profile: &[f32], shade: f32, window: usize) -> f32 {
    let window = window.min(profile.len()).max(1);
    let mut held: f32 = profile.iter().take(window).sum();
    let mut most = held;
    for (entering, leaving) in profile.iter().skip(window).zip(profile) {
        held += entering - leaving;
        most = if held > most { held } else { most };
    }
    (most - shade * window as f32).max(0.0) / (1.0 - shade).max(0.5)
}
