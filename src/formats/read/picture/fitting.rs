//! Finding the maze in a picture: which colour is wall, where it lies, and whether it is of lines
//! or of blocks.

use super::areas::Areas;
use super::axes::Area;
use super::colour::{ALIKE, Colour};
use super::doubt::{self, Bounds, Doubt};
use super::evidence::Evidence;
use super::ink::Ink;
use super::marks::Floor;
use super::palette::Palette;
use super::pixels::Pixels;
use super::reading::{Found, Miss, Reading};
use super::roles::Roles;
use super::sheet::Sheet;
use super::surroundings::Surroundings;
use super::{barriers, blocks, lines, shape};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::fit::Fit;
use crate::formats::read::options::Options;
use crate::grid::{Grid, Pos};
use crate::option_name::OptionName;

/// A line that falls between two pixels is paler than halfway.
const PALE_INK: u8 = 191;

/// Two fits of the same cells differ a little in pitch. Past this ratio they are of other cells.
const COARSER: f64 = 1.2;

struct Candidate {
    wall: Colour,
    reading: Reading,
    floor: Floor,
    doubt: f32,
    is_guess: bool,
}

struct Fitter<'a> {
    pixels: &'a Pixels,
    options: &'a Options,
    palette: &'a Palette,
    candidates: Vec<Candidate>,
    misses: Vec<Miss>,
    /// Of those with a frame, the index and the colour of the walls.
    framed_misses: Vec<(usize, Colour)>,
    /// Where the picture differs from its paper, once that is needed.
    figure: Option<Vec<(Area, Bounds)>>,
}

/// The grid with its ends, and the floor's colours. `None` if nothing comes near.
pub(super) fn fit(
    options: &Options,
    pixels: &Pixels,
    palette: &Palette,
) -> Result<Option<(Reading, Floor)>> {
    let mut fitter = Fitter {
        pixels,
        options,
        palette,
        candidates: Vec::new(),
        misses: Vec::new(),
        framed_misses: Vec::new(),
        figure: None,
    };
    let walls = palette.wall_colours();
    if let Some(threshold) = options.threshold {
        // Soft edges stay soft round the threshold.
        let tone = |colour: Colour| {
            (128.0 + 2.0 * (colour.brightness() + 0.5 - f32::from(threshold))) as u8
        };
        let is_light = options.light_walls == Some(true);
        let sheet =
            Sheet::of(pixels, |colour| if is_light { !tone(colour) } else { tone(colour) })?;
        let wall = if is_light { walls.last() } else { walls.first() };
        wall.into_iter().try_for_each(|&wall| fitter.search(wall, &sheet))?;
    } else {
        for roles in walls.into_iter().filter_map(|wall| Roles::new(wall, palette)) {
            fitter.search(roles.wall, &Sheet::of(pixels, |colour| roles.tone(colour))?)?;
            if fitter.is_sure() {
                break;
            }
        }
    }
    fitter.choose()
}

impl Fitter<'_> {
    fn is_sure(&self) -> bool {
        self.candidates.iter().any(|candidate| candidate.doubt <= 0.5)
    }

    /// Tries each place where a maze with walls of this colour may lie.
    fn search(&mut self, wall: Colour, sheet: &Sheet) -> Result<()> {
        let ink = Ink::of(sheet);
        let pale = Ink { threshold: PALE_INK, ..ink };
        let inks =
            if sheet.share_of(ink.threshold..PALE_INK) > 0.0 { &[ink, pale][..] } else { &[ink] };
        let (first, misses_before) = (self.candidates.len(), self.misses.len());
        let is_found =
            |fitter: &Self| fitter.candidates[first..].iter().any(|it| it.doubt < doubt::CLEAR);
        let mut of_blocks = None;
        for &ink in inks {
            let Some(areas) = Areas::of(ink, ink.whole())? else { continue };
            if areas.inked == areas.whole && areas.lit != areas.whole {
                let area = lines::with_frame(ink, &areas.roomy)?;
                self.consider(wall, lines::find(ink, &area)?, Bounds::HiddenFrame)?;
            }
            for area in areas.of_frames(ink)? {
                if is_found(self) {
                    break;
                }
                self.consider(wall, lines::find(ink, &area)?, Bounds::Frame)?;
                if !is_found(self) && ink.threshold != PALE_INK {
                    self.consider(wall, blocks::find(ink, &area)?, Bounds::Frame)?;
                }
            }
            if is_found(self) {
                return Ok(());
            }
            of_blocks.get_or_insert(areas);
        }
        let Some(areas) = of_blocks.filter(|_| self.misses.len() == misses_before) else {
            return Ok(());
        };

        if areas.inked == areas.whole
            && let Found::Reading(inner) = blocks::find(ink, &areas.lit)?
            && let Some(framed) = shape::with_frame(*inner, &areas.whole)?
        {
            self.consider(wall, Found::Reading(framed.into()), Bounds::HiddenFrame)?;
        }
        self.consider(wall, blocks::find(ink, &areas.whole)?, Bounds::Edge)?;
        if ink.sheet.row(0)[0] < ink.threshold {
            return Ok(());
        }
        for (area, bounds) in self.figure()? {
            self.consider(wall, blocks::find(ink, &area)?, bounds)?;
        }
        Ok(())
    }

    /// The places that a map without a frame may fill, other than the whole picture.
    fn figure(&mut self) -> Result<Vec<(Area, Bounds)>> {
        if self.figure.is_none() {
            let paper = Colour::of(self.pixels.rgb(0, 0));
            let tone = |colour: Colour| if colour.distance(paper) > ALIKE { 0 } else { u8::MAX };
            let sheet = Sheet::of(self.pixels, tone)?;
            let ink = Ink::of(&sheet);
            let areas = Areas::of(ink, ink.whole())?;
            self.figure = Some(areas.map_or(Ok(Vec::new()), |areas| areas.of_maps(ink))?);
        }
        Ok(self.figure.clone().unwrap_or_default())
    }

    fn consider(&mut self, wall: Colour, found: Found, bounds: Bounds) -> Result<()> {
        let mut reading = match found {
            Found::Reading(reading) => *reading,
            Found::Miss(miss) => {
                if matches!(bounds, Bounds::Frame) {
                    self.framed_misses.push((self.misses.len(), wall));
                }
                self.misses.push(miss);
                return Ok(());
            }
            Found::Nothing => return Ok(()),
        };
        let floor = Floor::of(self.pixels, wall, &reading)?;
        reading.fit.has_light_walls = wall.brightness() > floor.colour.brightness();
        if self.options.light_walls.is_some_and(|told| told != reading.fit.has_light_walls) {
            return Ok(());
        }
        let around = Surroundings {
            pixels: self.pixels,
            is_crisp: self.palette.is_crisp,
            wall,
            reading: &reading,
        };
        let doubt = match reading.fit.has_lines {
            true => doubt::of_lines(&reading, &floor, &around)?,
            false => Evidence::of(&reading, &floor, &around, bounds).doubt()?,
        };
        let Some(Doubt { weight: doubt, is_guess }) = doubt else { return Ok(()) };

        let has_third_colour = self.palette.swatches.len() > 2 || self.palette.has_stray_colours;
        let mut difference = floor.astray.map(|cell| (cell, "a mark on only a part of the cell"));
        if has_third_colour && self.options.threshold.is_none() {
            let line = barriers::first(self.pixels, wall, &floor, &reading)?;
            let block = barriers::off_colour(self.pixels, wall, &floor, &reading);
            difference = (line.map(|cell| (cell, "a line of another colour than the walls")))
                .or(block.map(|cell| (cell, "a colour that could be a wall or a mark")))
                .or(difference);
        }
        match difference {
            Some((cell, what)) => self.misses.push(Miss { fit: reading.fit, cell, what }),
            None => self.candidates.push(Candidate { wall, reading, floor, doubt, is_guess }),
        }
        Ok(())
    }

    fn choose(mut self) -> Result<Option<(Reading, Floor)>> {
        // Any picture of blocks is also one of smaller blocks, among which its margin may fit too.
        let pitch = |candidate: &Candidate| candidate.reading.fit.least_pitch();
        let framed = self
            .candidates
            .iter()
            .filter(|it| it.reading.grid.cells() >= 25 && !it.reading.fit.has_lines);
        let coarsest = framed.map(pitch).fold(0.0, f64::max);
        for finer in self
            .candidates
            .iter_mut()
            .filter(|it| COARSER * pitch(it) < coarsest && it.doubt > doubt::SLIGHT)
        {
            finer.doubt += 4.0;
        }

        self.candidates.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
        let mut candidates = self.candidates.into_iter();
        let best =
            candidates.next().filter(|best| best.doubt <= doubt::SLIGHT || self.misses.is_empty());
        let Some(Candidate { wall, reading, floor, doubt, is_guess }) = best else {
            return self.misses.first().map_or(Ok(None), |miss| Err(miss.error()));
        };
        let is_untold = self.options.light_walls.is_none() && self.options.threshold.is_none();
        // The margin round a framed maze that only nearly matches can pass for the frame of its negative.
        let mut inside =
            self.framed_misses.iter().filter(|(_, other)| other.distance(wall) > ALIKE);
        let is_just_inside = |Fit { across, down, .. }: &Fit| {
            [across.cells + 2, down.cells + 2] == [reading.grid.cols(), reading.grid.rows()]
        };
        if let Some(&(index, _)) = inside.find(|it| is_just_inside(&self.misses[it.0].fit))
            && is_untold
            && has_corridor_all_round(&reading.grid)
        {
            return Err(self.misses[index].error());
        }
        if is_guess && is_untold {
            let cause = format!(
                "this picture has {}, but nothing in it shows whether the walls are the dark or the light ones",
                Fit { has_light_walls: false, ..reading.fit }
            );
            return Err(Error::new(ErrorKind::Ambiguous, cause).see([OptionName::LightWalls]));
        }
        match candidates
            .find(|other| other.doubt < doubt + doubt::CLEAR && other.reading.grid != reading.grid)
        {
            Some(rival) => {
                let cause =
                    format!("this picture could be {}; or {}", reading.fit, rival.reading.fit);
                Err(Error::new(ErrorKind::Ambiguous, cause)
                    .see([OptionName::LightWalls, OptionName::CellSize]))
            }
            None => Ok(Some((reading, floor))),
        }
    }
}

/// As a frame becomes in a negative, where its way in and its way out are walls.
fn has_corridor_all_round(grid: &Grid) -> bool {
    let (last_row, last_col) = (grid.rows() - 1, grid.cols() - 1);
    let depth =
        |cell: &Pos| cell.row.min(cell.col).min(last_row - cell.row).min(last_col - cell.col);
    grid.positions().filter(|cell| depth(cell) == 1 && !grid.is_open(*cell)).nth(2).is_none()
}
