//! The colours on the floor of a fitted grid: a route, shading, and the marks of the ends.

use std::collections::BTreeMap;

use super::colour::{ALIKE, Colour};
use super::pixels::{Pixels, bin_of};
use super::reading::Reading;
use super::spread::spread;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::fit::Fit;
use crate::grid::Pos;
use crate::memory::TryGrow;

/// With more, the floor is shaded in many colours and none of them is a mark.
const MOST_MARKS: usize = 6;

/// In smaller cells, a shade between wall and floor is only blur.
const LEAST_SHARP_PITCH: f64 = 8.0;

/// In a larger maze, a mark is looked for only in the middle of each cell.
const MOST_SEARCHED_CELLS: usize = 10_000;

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub cell: Pos,
    colour: Colour,
}

pub(super) struct Floor {
    pub colour: Colour,
    /// Each in a colour that no other cell has.
    pub marks: Vec<Mark>,
    /// The two cells of each colour that just two have.
    twins: Vec<[Mark; 2]>,
    /// The cells whose middle has a third colour, in reading order.
    pub coloured: Vec<Pos>,
    /// A mark that lies off the middle of its cell, as if the cells were smaller.
    pub astray: Option<Pos>,
}

/// Where one shade was seen.
struct Sighting {
    colour: Colour,
    /// The first few.
    cells: Vec<Pos>,
    /// Whether it fills a patch, unlike an edge or a thin line.
    is_solid: bool,
}

impl Floor {
    pub fn of(pixels: &Pixels, wall: Colour, reading: &Reading) -> Result<Self> {
        let Reading { fit, grid, .. } = reading;
        let colour = commonest_colour(pixels, reading).unwrap_or(wall);
        let mut floor = Self {
            colour,
            marks: Vec::new(),
            twins: Vec::new(),
            coloured: Vec::new(),
            astray: None,
        };
        let is_sharp = fit.least_pitch() >= LEAST_SHARP_PITCH;
        if pixels.is_grey() && !is_sharp {
            return Ok(floor);
        }

        let mut sightings = BTreeMap::<usize, Sighting>::new();
        let (plain, paper) = (bin_of(colour.rgb()), Colour::of(pixels.rgb(0, 0)));
        let places = places(fit);
        for cell in grid.positions().filter(|&cell| grid.is_open(cell)) {
            for &place in &places {
                let at = fit.pixel(cell, place);
                let rgb = pixels.rgb_near(at);
                if bin_of(rgb) == plain {
                    continue;
                }
                let seen = Colour::of(rgb);
                let is_solid = || is_solid(pixels, fit, at, seen);
                let mix = seen.between(wall, colour);
                let is_shade = || {
                    is_sharp && seen.distance(colour) > 1.5 * ALIKE && mix.share > 0.3 && is_solid()
                };
                if mix.miss <= ALIKE && !is_shade() {
                    continue;
                }
                if place == [0.5; 2] {
                    floor.coloured.try_push(cell)?;
                }
                // Where most of the floor is shaded, the bare rest is no mark.
                let is_near = seen.distance(colour) < 3.0 * ALIKE
                    && seen.chroma() < colour.chroma() + ALIKE
                    || seen.distance(paper) < ALIKE;
                if is_near && seen.distance(wall) > colour.distance(wall) {
                    continue;
                }
                let new = || Sighting { colour: seen, cells: Vec::new(), is_solid: false };
                let sighting = sightings.entry(bin_of(rgb)).or_insert_with(new);
                sighting.is_solid = sighting.is_solid || is_solid();
                if sighting.cells.len() < 3 && sighting.cells.last() != Some(&cell) {
                    sighting.cells.push(cell);
                }
            }
        }
        floor.find_marks(&Vec::from_iter(sightings.into_values()));
        let is_astray =
            |mark: &&Mark| !fit.has_lines && is_sharp && is_astray(pixels, fit, mark, colour);
        floor.astray = floor.marks.iter().find(is_astray).map(|mark| mark.cell);
        Ok(floor)
    }

    fn find_marks(&mut self, sightings: &[Sighting]) {
        let cells_of = |is_meant: &dyn Fn(Colour) -> bool| {
            let mut cells = Vec::new();
            for &cell in sightings.iter().filter(|it| is_meant(it.colour)).flat_map(|it| &it.cells)
            {
                if cells.len() == 3 {
                    break;
                } else if !cells.contains(&cell) {
                    cells.push(cell);
                }
            }
            cells
        };
        // The strongest shade of a mark is its own, and the others are its rim.
        let mut solid = Vec::from_iter(
            sightings.iter().filter(|it| it.is_solid && it.cells.len() < 3).map(|it| it.colour),
        );
        solid.sort_by(|a, b| b.distance(self.colour).total_cmp(&a.distance(self.colour)));
        for colour in solid {
            let mark = |cell| Mark { cell, colour };
            match cells_of(&|other| other.distance(colour) < 1.2 * ALIKE)[..] {
                [cell] if !self.has_mark_on(cell) => self.marks.push(mark(cell)),
                [a, b] if !self.has_mark_on(a) && !self.has_mark_on(b) => {
                    self.twins.push([a.min(b), a.max(b)].map(mark))
                }
                _ => {}
            }
        }
        // A letter, a ring or a cross fills no patch, so only a known hue tells that it is a mark.
        if let ([start], [goal]) =
            (&cells_of(&Colour::is_green)[..], &cells_of(&Colour::is_red)[..])
            && start != goal
        {
            self.marks.retain(|mark| mark.cell != *start && mark.cell != *goal);
            self.marks.push(Mark { cell: *start, colour: Colour::of([0, 255, 0]) });
            self.marks.push(Mark { cell: *goal, colour: Colour::of([255, 0, 0]) });
        }
        self.marks.sort_by_key(|mark| mark.cell);
        if self.marks.len() + self.twins.len() > MOST_MARKS {
            self.marks.clear();
            self.twins.clear();
        }
    }

    pub fn has_mark_on(&self, cell: Pos) -> bool {
        self.marks.iter().chain(self.twins.iter().flatten()).any(|mark| mark.cell == cell)
    }

    /// Marks the start and the goal, as far as the colours show them.
    pub fn mark_ends(&self, reading: &mut Reading) -> Result<()> {
        let only = |has_hue: fn(Colour) -> bool| {
            let mut marks = self.marks.iter().filter(|mark| has_hue(mark.colour));
            marks.next().filter(|_| marks.next().is_none()).copied()
        };
        let (green, red) = (only(Colour::is_green), only(Colour::is_red));
        let (start, goal) = match (&self.marks[..], &self.twins[..]) {
            _ if green.is_some() && red.is_some() => (green, red),
            (&[first, second], _) | (&[], &[[first, second]]) => {
                let is_swapped = green.is_some_and(|it| it.cell == second.cell)
                    || red.is_some_and(|it| it.cell == first.cell);
                let [start, goal] = if is_swapped { [second, first] } else { [first, second] };
                // Of two cells side by side, one may be a stretch of route or of shading.
                let is_plain = first.colour != second.colour
                    && self.coloured.len() <= 2
                    && reading.fit.least_pitch() >= LEAST_SHARP_PITCH;
                if first.cell.manhattan(second.cell) == 1 && !is_plain {
                    return Ok(());
                }
                reading.fit.taken_for_start = Some((start.cell, start.colour.rgb()));
                (Some(start), Some(goal))
            }
            ([_], &[twins]) if green.is_some() && twins[0].colour.is_red() => {
                return Err(two_goals(&reading.fit, twins));
            }
            ([_], _) => (green, red),
            _ => (None, None),
        };
        start.iter().try_for_each(|start| reading.grid.set_start(start.cell))?;
        goal.iter().try_for_each(|goal| reading.grid.set_goal(goal.cell, true))
    }
}

fn two_goals(fit: &Fit, [first, second]: [Mark; 2]) -> Error {
    let ([left, top], [right, bottom]) =
        (fit.pixel(first.cell, [0.0; 2]), fit.pixel(second.cell, [1.0; 2]));
    let cause = format!(
        "red marks the goal, but the red from x {left:.0}, y {top:.0} to x {:.0}, y {:.0} is on two cells",
        right - 1.0,
        bottom - 1.0
    );
    Error::new(ErrorKind::Ambiguous, cause)
}

/// Where each cell is looked at, as shares of its sides. The middle is one of them.
fn places(fit: &Fit) -> Vec<[f64; 2]> {
    let shares: &[f64] = match fit.least_pitch() {
        _ if fit.across.cells * fit.down.cells > MOST_SEARCHED_CELLS => &[0.5],
        ..LEAST_SHARP_PITCH => &[0.5],
        ..24.0 => &[0.32, 0.5, 0.68],
        _ => &[0.26, 0.38, 0.5, 0.62, 0.74],
    };
    shares.iter().flat_map(|&down| shares.iter().map(move |&across| [across, down])).collect()
}

fn is_solid(pixels: &Pixels, fit: &Fit, [x, y]: [f64; 2], colour: Colour) -> bool {
    let reach = (0.05 * fit.least_pitch()).max(1.0);
    let corners = [[-reach, -reach], [reach, -reach], [-reach, reach], [reach, reach]];
    let is_same = |[right, down]: [f64; 2]| {
        pixels.colour_near([x + right, y + down]).distance(colour) < ALIKE
    };
    fit.least_pitch() < LEAST_SHARP_PITCH || corners.into_iter().all(is_same)
}

/// Whether the mark fills one corner or one half of its cell, and none of the opposite one.
fn is_astray(pixels: &Pixels, fit: &Fit, mark: &Mark, floor: Colour) -> bool {
    let is_marked = |place| {
        let seen = pixels.colour_near(fit.pixel(mark.cell, place));
        seen.distance(mark.colour) < seen.distance(floor)
    };
    let is_lopsided = |[a, b]: [f64; 2]| {
        let reaches_corner = is_marked([a, b]) && is_marked([(a + 0.5) / 2.0, (b + 0.5) / 2.0]);
        reaches_corner
            && !is_marked([1.0 - a, 1.0 - b])
            && !is_marked([(1.5 - a) / 2.0, (1.5 - b) / 2.0])
    };
    [[0.15, 0.15], [0.15, 0.85], [0.85, 0.15], [0.85, 0.85]].into_iter().any(is_lopsided)
}

/// Among some of the open cells, off their middle, where a route would run.
fn commonest_colour(pixels: &Pixels, Reading { fit, grid, .. }: &Reading) -> Option<Colour> {
    let share = if fit.least_pitch() < LEAST_SHARP_PITCH { 0.5 } else { 0.3 };
    let cells = spread(0..grid.cells(), 200)
        .map(|index| Pos::new(index / grid.cols(), index % grid.cols()));
    let open = cells.filter(|&cell| grid.is_open(cell));
    let colours = Vec::from_iter(open.map(|cell| pixels.colour_near(fit.pixel(cell, [share; 2]))));
    let count =
        |colour: &Colour| colours.iter().filter(|it| it.distance(*colour) < ALIKE / 2.0).count();
    colours.iter().copied().max_by_key(count)
}
