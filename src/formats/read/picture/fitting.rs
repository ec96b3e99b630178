//! Finding the maze in a picture: where it lies, and whether it is of lines or of blocks.

use super::areas::Areas;
use super::blocks::{self, Blocks};
use super::ends;
use super::ink::Ink;
use super::lines::{self, Lines};
use super::pixels::Pixels;
use super::sheet::Sheet;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::dialect::Dialect;
use crate::formats::read::fit::Fit;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::grid::{Direction, Grid};

/// Below this difference between ink and paper, a picture is blank.
const LEAST_CONTRAST: u8 = 40;

/// Two fits of the same cells differ a little in pitch. Past these ratios they are of other cells.
const AS_COARSE: f64 = 0.9;
const COARSER: f64 = 1.2;

/// A picture with a greater share of grey pixels has soft edges.
const CRISP_GREY_SHARE: f64 = 0.002;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Found {
    Lines(Lines),
    Blocks(Blocks),
}

impl Found {
    fn fit(&self) -> &Fit {
        match self {
            Self::Lines(Lines { fit, .. }) | Self::Blocks(Blocks { fit, .. }) => fit,
        }
    }

    /// Whether the walls are so few that much of this may be a margin.
    fn is_hollow(&self) -> bool {
        match self {
            Self::Lines(Lines { fit, rooms }) => {
                3 * rooms.walls().len() < 2 * fit.across.cells * fit.down.cells
            }
            Self::Blocks(blocks) => blocks.is_plain_inside_frame(),
        }
    }
}

pub(super) fn read(options: &Options, pixels: Pixels) -> Result<Parsed> {
    let sheet = Sheet::of(&pixels)?;
    drop(pixels);
    let no_grid = || {
        let cause = "this picture fits no grid: its walls must be dark, upright, evenly spaced \
                     blocks or lines, with nothing else drawn among them";
        Error::new(ErrorKind::Malformed, cause)
    };
    let (fit, maze) = match find(&sheet, options.threshold)?.ok_or_else(no_grid)? {
        Found::Blocks(Blocks { fit, mut grid }) => {
            ends::mark(&sheet, &fit, &mut grid)?;
            (fit, Parsed::new(grid, Dialect::Picture))
        }
        Found::Lines(Lines { fit, rooms }) => {
            let mut grid = Grid::new(fit.down.cells, fit.across.cells)?;
            ends::mark(&sheet, &fit, &mut grid)?;
            (fit, rooms.finish(grid, Dialect::Picture)?)
        }
    };
    Ok(maze.with_fit(fit))
}

fn find(sheet: &Sheet, threshold: Option<u8>) -> Result<Option<Found>> {
    let tones = sheet.tones();
    let [darkest, lightest] = tones.ink_and_paper();
    let contrast = lightest.saturating_sub(darkest);
    if contrast < LEAST_CONTRAST && threshold.is_none() {
        return Ok(None);
    }
    let halfway = darkest + contrast.div_ceil(2);
    let nearly_paper = lightest - contrast / 4;
    let grey = (darkest + contrast / 16).saturating_add(1)..lightest - contrast / 16;
    let is_crisp = tones.share_of(grey) < CRISP_GREY_SHARE;
    let ink = Ink { sheet, threshold: threshold.unwrap_or(halfway), is_crisp };
    // A thin line that falls between two pixels is paler than halfway.
    let has_pale_ink = threshold.is_none() && tones.share_of(halfway..nearly_paper) > 0.0;
    let pale = has_pale_ink.then_some(Ink { threshold: nearly_paper, ..ink });

    let Some(areas) = Areas::of(ink, ink.whole())? else { return Ok(None) };
    let outer = find_among(ink, pale, &areas)?;
    // A box round the maze fits only smaller cells than the maze's own, if any.
    let may_be_in_a_box = outer.as_ref().is_none_or(|found| found.is_hollow());
    if !may_be_in_a_box {
        return Ok(outer);
    }
    let Some(inside) = areas.boxed else { return Ok(outer) };
    let Some(inside) = Areas::of(ink, inside)? else { return Ok(outer) };
    // With no margin inside it, a box as thick as a cell is the maze's own frame.
    let has_margin = inside.inked != inside.whole;
    let thickness =
        if has_margin { 0 } else { inside.whole.across.start - areas.framed.across.start };
    let outer_pitch = outer.as_ref().map_or(0.0, |found| found.fit().least_pitch());
    let least_pitch = (COARSER * outer_pitch).max(2.0 * thickness as f64);
    let inner = find_among(ink, pale, &inside)?;
    Ok(inner.filter(|found| found.fit().least_pitch() > least_pitch).or(outer))
}

fn find_among(ink: Ink, pale: Option<Ink>, areas: &Areas) -> Result<Option<Found>> {
    if let Some(pale) = pale
        && let Some(areas) = Areas::of(pale, areas.whole.clone())?
        && let Some(lines) = find_lines(pale, &areas)?
    {
        return Ok(Some(Found::Lines(lines)));
    }
    if let Some(lines) = find_lines(ink, areas)? {
        return Ok(Some(Found::Lines(lines)));
    }
    let blocks = find_blocks(ink, areas)?.filter(|blocks| blocks.grid.cells() > 1);
    Ok(blocks.map(Found::Blocks))
}

fn find_lines(ink: Ink, areas: &Areas) -> Result<Option<Lines>> {
    match lines::find(ink, &areas.inked)? {
        None if areas.framed != areas.inked => lines::find(ink, &areas.framed),
        found => Ok(found),
    }
}

/// The ink's own bounds are tried first. They mislead where the margin is dark, where a caption
/// stands beside the maze, and where the maze has no frame.
fn find_blocks(ink: Ink, areas: &Areas) -> Result<Option<Blocks>> {
    let found = blocks::find(ink, &areas.inked)?;
    let has_light_margin = areas.inked != areas.whole;
    if !has_light_margin && let Some(inner) = inside_dark_margin(ink, areas, found.as_ref())? {
        return inner.with_frame().map(Some);
    }
    match found {
        Some(blocks) if has_light_margin && !blocks.is_framed() => {
            without_frame(ink, areas, blocks)
        }
        Some(blocks) => Ok(Some(blocks)),
        None => beside_caption(ink, areas),
    }
}

/// A dark margin passes for a thick frame, often of smaller blocks than the maze's own. `outer` is
/// what fits the whole picture.
fn inside_dark_margin(ink: Ink, areas: &Areas, outer: Option<&Blocks>) -> Result<Option<Blocks>> {
    let least_pitch = match outer {
        None => 0.0,
        Some(outer) => {
            let is_thick = |&side: &Direction| outer.wall_share(side, 1) == 1.0;
            let thick_sides = Direction::ALL.into_iter().filter(is_thick).count();
            match thick_sides {
                0 => return Ok(None),
                4 => AS_COARSE * outer.fit.least_pitch(),
                // These may be the maze's own walls, so the inner fit must be clearly better.
                _ => COARSER * outer.fit.least_pitch(),
            }
        }
    };
    let inner = blocks::find(ink, &areas.lit)?;
    Ok(inner.filter(|inner| inner.fit.least_pitch() > least_pitch))
}

fn beside_caption(ink: Ink, areas: &Areas) -> Result<Option<Blocks>> {
    if areas.framed == areas.inked {
        return Ok(None);
    }
    Ok(blocks::find(ink, &areas.framed)?.filter(Blocks::is_framed))
}

/// A map without a frame has no outside, so what seems a margin is floor if it is whole cells.
/// `cropped` is what fits the ink alone.
fn without_frame(ink: Ink, areas: &Areas, cropped: Blocks) -> Result<Option<Blocks>> {
    let with_margin = blocks::find(ink, &areas.whole)?;
    let holds_every_mark = ink.sheet.patches.iter().all(|patch| patch.lies_in(&areas.inked));
    let could_be_the_map = holds_every_mark && cropped.grid.rows().min(cropped.grid.cols()) >= 3;
    if !could_be_the_map {
        return Ok(with_margin);
    }
    let least_pitch = AS_COARSE * cropped.fit.least_pitch();
    match with_margin {
        Some(all) if all.fit.least_pitch() > least_pitch => Ok(Some(all)),
        _ => Ok(Some(cropped)),
    }
}
