//! Pictures, where dark is wall.

mod areas;
mod axes;
mod blocks;
mod complete;
mod ends;
mod fitting;
mod ink;
mod lines;
mod pixels;
mod rulers;
mod sheet;
mod spread;
mod tint;
mod tiny;

use super::dialect::Dialect;
use super::options::Options;
use super::parsed::Parsed;
use super::picture_format::PictureFormat;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, check_size};
use pixels::{Pixels, brightness};

const USUAL_THRESHOLD: u8 = 128;

pub(super) fn read(options: &Options, format: PictureFormat, bytes: &[u8]) -> Result<Parsed> {
    if options.fits {
        let pixels = Pixels::decode(format, bytes, |width, height| check_size(height, width))?;
        return fitting::read(options, pixels);
    }
    let size = options.cell_size.unwrap_or(1);
    let pixels = Pixels::decode(format, bytes, |width, height| {
        if width % size != 0 || height % size != 0 {
            let cause = format!(
                "a picture {width} by {height} pixels does not divide into cells of {size}"
            );
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        check_size(height / size, width / size)
    })?;
    let threshold = options.threshold.unwrap_or(USUAL_THRESHOLD);
    let grid = Grid::from_fn(pixels.height / size, pixels.width / size, |cell| {
        let middle = pixels.at(cell.col * size + size / 2, cell.row * size + size / 2);
        brightness(middle) < threshold
    })?;
    Ok(Parsed::new(grid, Dialect::Picture))
}
