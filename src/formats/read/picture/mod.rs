//! Pictures. `docs/architecture.md` tells how one is fitted.

mod areas;
mod axes;
mod barriers;
mod blocks;
mod colour;
mod complete;
mod doubt;
pub(super) mod embedded;
mod evidence;
mod fitting;
mod ink;
mod lines;
mod marks;
mod occupancy;
mod palette;
mod pixels;
mod reading;
mod roles;
#[cfg(feature = "ros")]
pub(super) mod ros;
mod rulers;
mod shape;
mod sheet;
mod sides;
mod spread;
mod surroundings;
#[cfg(feature = "svg")]
mod svg;
mod tiny;

use super::dialect::Dialect;
use super::fit::{Fit, Ruler};
use super::openings::border_openings;
use super::options::Options;
use super::parsed::Parsed;
use super::picture_format::PictureFormat;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::draw::palette::{FLOOR, INK};
use crate::grid::{Grid, Pos, check_size};
use crate::option_name::OptionName;
use axes::Axes;
use colour::Colour;
use marks::Floor;
use palette::Palette;
use pixels::{Pixels, brightness};
use reading::Reading;
use roles::Roles;
use sheet::Sheet;

const USUAL_THRESHOLD: u8 = 128;

pub(super) fn read(options: &Options, format: PictureFormat, bytes: &[u8]) -> Result<Parsed> {
    let size = options.cell_size.unwrap_or(1);
    let pixels = decode(format, bytes, |width, height| {
        if width % size != 0 || height % size != 0 {
            let cause = format!(
                "a picture {width} by {height} pixels does not divide into cells of {size}"
            );
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        check_size(height / size, width / size)
    })?;
    let is_told_its_walls = options.threshold.is_some() || options.light_walls.is_some();
    if size == 1
        && !is_told_its_walls
        && options.fits != Some(true)
        && occupancy::has_its_greys(&pixels)
    {
        return as_occupancy_map(&pixels);
    }
    if options.cell_size.is_some() {
        return by_brightness(options, &pixels, size);
    }

    let palette = Palette::of(&pixels);
    if !is_told_its_walls && is_our_own(&palette) {
        return Err(embedded::lost());
    }
    if options.fits != Some(false) {
        if let Some((reading, floor)) = fitting::fit(options, &pixels, &palette)? {
            let (maze, fit) = with_ends(reading, &floor)?;
            return Ok(maze.with_fit(Fit { pixels: [pixels.width, pixels.height], ..fit }));
        }
        if options.fits == Some(true) || format == PictureFormat::Svg {
            let cause = "this picture fits no grid: its walls must be upright, evenly spaced \
                         blocks or lines of one colour";
            return Err(Error::new(ErrorKind::Malformed, cause));
        }
    }
    if is_told_its_walls {
        by_brightness(options, &pixels, 1)
    } else if occupancy::has_transparent_unknown(&pixels) {
        as_occupancy_map(&pixels)
    } else {
        by_pixel(options, &pixels, &palette)
    }
}

fn decode(
    format: PictureFormat,
    bytes: &[u8],
    check: impl Fn(usize, usize) -> Result<()>,
) -> Result<Pixels> {
    #[cfg(feature = "svg")]
    if format == PictureFormat::Svg {
        return svg::render(bytes);
    }
    Pixels::decode(format, bytes, check)
}

fn as_occupancy_map(pixels: &Pixels) -> Result<Parsed> {
    Ok(Parsed::new(occupancy::grid(pixels)?, Dialect::Picture).of_occupancy())
}

/// The middle pixel of each cell counts.
fn by_brightness(options: &Options, pixels: &Pixels, size: usize) -> Result<Parsed> {
    let threshold = options.threshold.unwrap_or(USUAL_THRESHOLD);
    let grid = Grid::from_fn(pixels.height / size, pixels.width / size, |cell| {
        let middle = pixels.at(cell.col * size + size / 2, cell.row * size + size / 2);
        (brightness(middle) < threshold) != (options.light_walls == Some(true))
    })?;
    Ok(Parsed::new(grid, Dialect::Picture))
}

/// A pixel to a cell, where the darker of the two commonest colours is wall.
fn by_pixel(options: &Options, pixels: &Pixels, palette: &Palette) -> Result<Parsed> {
    let roles = match &palette.swatches[..] {
        [a, b, ..] => Roles::new(
            std::cmp::min_by(a.colour, b.colour, |a, b| a.brightness().total_cmp(&b.brightness())),
            palette,
        ),
        _ => None,
    };
    let Some(roles) = roles else { return by_brightness(options, pixels, 1) };
    if let Some(grey) = palette.third_grey() {
        let cause = format!(
            "this picture fits no grid, and a pixel to a cell its grey of {grey} could be wall or \
             floor; give a threshold"
        );
        return Err(Error::new(ErrorKind::Ambiguous, cause).see([OptionName::Threshold]));
    }
    let sheet = Sheet::of(pixels, |colour| roles.tone(colour))?;
    let grid = Grid::from_fn(pixels.height, pixels.width, |cell| {
        sheet.row(cell.row)[cell.col] < USUAL_THRESHOLD
    })?;
    if !palette.is_crisp {
        // Among so many shades, one pixel's own is no mark.
        return Ok(Parsed::new(grid, Dialect::Picture));
    }
    let ruler = |cells| Ruler { start: 0.0, pitch: 1.0, cells };
    let reading =
        Reading::of_blocks(Axes { across: ruler(pixels.width), down: ruler(pixels.height) }, grid);
    let floor = Floor::of(pixels, roles.wall, &reading)?;
    with_ends(reading, &floor).map(|(maze, _)| maze)
}

fn with_ends(mut reading: Reading, floor: &Floor) -> Result<(Parsed, Fit)> {
    floor.mark_ends(&mut reading)?;
    let gaps = if reading.fit.has_lines { reading.gaps } else { border_openings(&reading.grid) };
    // A mark that is not understood may be an end, unless it only points out a way in.
    let mut unknown = floor.marks.iter().map(|mark| mark.cell).chain(reading.inked.iter().copied());
    let gaps = gaps
        .filter(|gaps| unknown.all(|cell: Pos| gaps.iter().any(|gap| gap.manhattan(cell) <= 1)));
    Ok((Parsed::new(reading.grid, Dialect::Picture).with_gaps(gaps), reading.fit))
}

/// Nobody else draws in just these colours.
fn is_our_own(palette: &Palette) -> bool {
    let miss = |rgb| {
        palette
            .swatches
            .iter()
            .map(|it| it.colour.distance(Colour::of(rgb)))
            .fold(f32::MAX, f32::min)
    };
    let in_grey = |rgb| miss([Colour::of(rgb).brightness().round() as u8; 3]);
    miss(INK) < 3.5
        || miss(FLOOR) < 1.0
        || miss(INK).max(miss(FLOOR)) < 7.0
        || in_grey(INK).max(in_grey(FLOOR)) < 1.5
}
