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
    let (fit, grid) = match find(&sheet, options.threshold)?.ok_or_else(no_grid)? {
        Found::Blocks(Blocks { fit, mut grid }) => {
            ends::mark(&sheet, &fit, &mut grid)?;
            (fit, grid)
        }
        Found::Lines(Lines { fit, rooms }) => {
            let mut grid = Grid::new(fit.down.cells, fit.across.cells)?;
            ends::mark(&sheet, &fit, &mut grid)?;
            (fit, rooms.finish(options, grid)?)
        }
    };
    Ok(Parsed::new(grid, Dialect::Picture).with_fit(fit))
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
    let is_crisp = tones.share_of(grey) < 0.002;
    let ink = Ink { sheet, threshold: threshold.unwrap_or(halfway), is_crisp };
    // A thin line that falls between two pixels is paler than halfway.
    let has_pale_ink = threshold.is_none() && tones.share_of(halfway..nearly_paper) > 0.0;
    let pale = has_pale_ink.then_some(Ink { threshold: nearly_paper, ..ink });

    let Some(areas) = Areas::of(ink, ink.whole())? else { return Ok(None) };
    let outer = find_among(ink, pale, &areas)?;
    // A box round the maze fits only smaller cells than the maze's own, if any.
    let may_be_in_a_box = outer.as_ref().is_none_or(|found| found.is_hollow());
    let Some(inside) = areas.boxed.filter(|_| may_be_in_a_box) else { return Ok(outer) };
    let Some(inside) = Areas::of(ink, inside)? else { return Ok(outer) };
    // With no margin inside it, a box as thick as a cell is the maze's own frame.
    let has_margin = inside.inked != inside.whole;
    let thickness =
        if has_margin { 0 } else { inside.whole.across.start - areas.framed.across.start };
    let outer_pitch = outer.as_ref().map_or(0.0, |found| found.fit().least_pitch());
    let least_pitch = (1.2 * outer_pitch).max(2.0 * thickness as f64);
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

fn find_blocks(ink: Ink, areas: &Areas) -> Result<Option<Blocks>> {
    let whole = &areas.whole;
    let pitch = |blocks: &Blocks| blocks.fit.least_pitch();
    let found = blocks::find(ink, &areas.inked)?;

    let thick_sides = found.as_ref().map_or(4, |blocks| {
        Direction::ALL.into_iter().filter(|&side| blocks.wall_share(side, 1) == 1.0).count()
    });
    if areas.inked == *whole && thick_sides > 0 {
        // A dark margin passes for a thick frame, often of smaller blocks than the maze's own.
        let least_pitch =
            found.as_ref().map_or(0.0, pitch) * if thick_sides == 4 { 0.9 } else { 1.2 };
        if let Some(inner) =
            blocks::find(ink, &areas.lit)?.filter(|inner| pitch(inner) > least_pitch)
        {
            return inner.with_frame().map(Some);
        }
    }

    if found.as_ref().is_some_and(Blocks::is_framed) || areas.inked == *whole && found.is_some() {
        return Ok(found);
    }
    if found.is_none() && areas.framed != areas.inked {
        let beside_a_caption = blocks::find(ink, &areas.framed)?.filter(Blocks::is_framed);
        if beside_a_caption.is_some() {
            return Ok(beside_a_caption);
        }
    }

    // A map without a frame has no outside, so what seems a margin is floor if it is whole cells.
    let Some(cropped) = found else { return Ok(None) };
    let holds_every_mark = ink.sheet.patches.iter().all(|patch| patch.lies_in(&areas.inked));
    let is_a_map = holds_every_mark && cropped.grid.rows().min(cropped.grid.cols()) >= 3;
    let is_as_coarse = |all: &Blocks| !is_a_map || pitch(all) > 0.9 * pitch(&cropped);
    let all = blocks::find(ink, whole)?.filter(is_as_coarse);
    Ok(all.or(is_a_map.then_some(cropped)))
}
