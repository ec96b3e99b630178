//! Finding the maze in a picture: where it lies, and whether it is of lines or of blocks.

use std::ops::Range;

use super::blocks::{self, Blocks};
use super::ends;
use super::ink::{Area, Axes, Ink};
use super::lines::{self, Lines};
use super::pixels::Pixels;
use super::sheet::Sheet;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::dialect::Dialect;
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
    let is_crisp = tones.share_of(darkest + contrast / 16 + 1..lightest - contrast / 16) < 0.002;
    let ink = Ink { sheet, threshold: threshold.unwrap_or(halfway), is_crisp };
    let Some(areas) = Areas::of(ink)? else { return Ok(None) };

    // A thin line that falls between two pixels is paler than halfway.
    let has_pale_ink = threshold.is_none() && tones.share_of(halfway..nearly_paper) > 0.0;
    if has_pale_ink {
        let pale = Ink { threshold: nearly_paper, ..ink };
        if let Some(areas) = Areas::of(pale)?
            && let Some(lines) = find_lines(pale, &areas)?
        {
            return Ok(Some(Found::Lines(lines)));
        }
    }
    if let Some(lines) = find_lines(ink, &areas)? {
        return Ok(Some(Found::Lines(lines)));
    }
    Ok(find_blocks(ink, &areas)?.map(Found::Blocks))
}

/// Where the maze may lie.
struct Areas {
    /// Round every dark pixel.
    inked: Area,
    /// Round the long straight sides, which leaves out a caption or an arrow beside them.
    framed: Area,
    /// Round every light pixel.
    lit: Area,
}

impl Areas {
    fn of(ink: Ink) -> Result<Option<Self>> {
        let totals = ink.totals()?;
        let size = ink.whole().map(|span| span.len() as u32);
        let inked = totals.map(|counts| span_of(counts, |count| count > 0));
        let framed = totals.map(|counts| {
            let most = counts.iter().copied().max().unwrap_or(0);
            span_of(counts, |count| count > most / 2)
        });
        let lit = Axes {
            across: span_of(&totals.across, |count| count < size.down),
            down: span_of(&totals.down, |count| count < size.across),
        };
        let is_all_one_tone = inked.across.is_empty() || lit.across.is_empty();
        Ok((!is_all_one_tone).then_some(Self { inked, framed, lit }))
    }
}

/// From the first count that passes the test to the last.
fn span_of(counts: &[u32], test: impl Fn(u32) -> bool) -> Range<usize> {
    let start = counts.iter().position(|&count| test(count)).unwrap_or(0);
    start..counts.iter().rposition(|&count| test(count)).map_or(0, |last| last + 1)
}

fn find_lines(ink: Ink, areas: &Areas) -> Result<Option<Lines>> {
    match lines::find(ink, &areas.inked)? {
        None if areas.framed != areas.inked => lines::find(ink, &areas.framed),
        found => Ok(found),
    }
}

fn find_blocks(ink: Ink, areas: &Areas) -> Result<Option<Blocks>> {
    let whole = ink.whole();
    let pitch = |blocks: &Blocks| blocks.fit.across.pitch.min(blocks.fit.down.pitch);
    let found = blocks::find(ink, &areas.inked)?;

    let thick_sides = found.as_ref().map_or(4, |blocks| {
        Direction::ALL.into_iter().filter(|&side| blocks.wall_share(side, 1) == 1.0).count()
    });
    if areas.inked == whole && thick_sides > 0 {
        // A dark margin passes for a thick frame, often of smaller blocks than the maze's own.
        let least_pitch =
            found.as_ref().map_or(0.0, pitch) * if thick_sides == 4 { 0.9 } else { 1.2 };
        if let Some(inner) =
            blocks::find(ink, &areas.lit)?.filter(|inner| pitch(inner) > least_pitch)
        {
            return inner.with_frame().map(Some);
        }
    }

    let Some(found) = found else {
        let framed = (areas.framed != areas.inked).then(|| blocks::find(ink, &areas.framed));
        return Ok(framed.transpose()?.flatten().filter(Blocks::is_framed));
    };
    let Axes { across, down } = &areas.inked;
    let touches_a_side = across.start == 0
        || down.start == 0
        || across.end == whole.across.end
        || down.end == whole.down.end;
    if areas.inked != whole && touches_a_side && !found.is_framed() {
        // A map without a frame has no outside, and what seems a margin is floor.
        let is_as_coarse = |all: &Blocks| pitch(all) > 0.9 * pitch(&found);
        return Ok(blocks::find(ink, &whole)?.filter(is_as_coarse).or(Some(found)));
    }
    Ok(Some(found))
}
