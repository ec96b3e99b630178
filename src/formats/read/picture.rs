//! PNG pictures, where dark is wall.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{ImageDecoder, ImageError};

use super::options::Options;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, check_size};
use crate::limits::MAX_PIXELS;
use crate::memory;

/// Deflate packs at most 1032 bytes into one, and a byte holds at most eight pixels.
const MOST_PIXELS_PER_BYTE: usize = 1032 * 8;

pub(super) fn read(options: &Options, bytes: &[u8]) -> Result<Grid> {
    let broken = |cause: String| {
        Error::new(ErrorKind::Malformed, format!("this PNG cannot be read: {cause}"))
    };
    let undecodable = |error: ImageError| broken(error.to_string());
    let size = options.cell_size.unwrap_or(1);

    // The size stands at a fixed place in the header, so it is checked before a decoder exists.
    let side =
        |at: usize| bytes.get(at..)?.first_chunk().map(|&side| u32::from_be_bytes(side) as usize);
    let (width, height) = side(16).zip(side(20)).ok_or_else(|| broken("it is cut short".into()))?;
    if width % size != 0 || height % size != 0 {
        let cause =
            format!("a picture {width} by {height} pixels does not divide into cells of {size}");
        return Err(Error::new(ErrorKind::InvalidOption, cause));
    }
    check_size(height / size, width / size)?;
    if width.saturating_mul(height) > MAX_PIXELS {
        let cause =
            format!("a picture {width} by {height} is past the limit of {MAX_PIXELS} pixels");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    if width * height / MOST_PIXELS_PER_BYTE > bytes.len() {
        return Err(broken(format!("it is too short for its {width} by {height} pixels")));
    }

    let decoder = PngDecoder::with_limits(Cursor::new(bytes), image::Limits::default())
        .map_err(undecodable)?;
    if decoder.dimensions() != (width as u32, height as u32) {
        return Err(broken("its header is out of place".into()));
    }
    let (channels, pixel_bytes) =
        (decoder.color_type().channel_count(), usize::from(decoder.color_type().bytes_per_pixel()));
    let mut pixels =
        memory::filled(0, usize::try_from(decoder.total_bytes()).map_err(memory::refused)?)?;
    decoder.read_image(&mut pixels).map_err(undecodable)?;

    Grid::from_fn(height / size, width / size, |cell| {
        let middle = (cell.row * size + size / 2) * width + cell.col * size + size / 2;
        brightness(&pixels[middle * pixel_bytes..][..pixel_bytes], channels)
            < u32::from(options.threshold.unwrap_or(128))
    })
}

/// From 0 to 255, as seen on white paper.
fn brightness(pixel: &[u8], channels: u8) -> u32 {
    let sample = |channel: u8| match (usize::from(channel), pixel.len() > usize::from(channels)) {
        (channel, true) => {
            u32::from(u16::from_ne_bytes([pixel[2 * channel], pixel[2 * channel + 1]]) >> 8)
        }
        (channel, false) => u32::from(pixel[channel]),
    };
    let luma = if channels < 3 {
        sample(0)
    } else {
        (2126 * sample(0) + 7152 * sample(1) + 722 * sample(2)) / 10_000
    };
    let alpha = if channels.is_multiple_of(2) { sample(channels - 1) } else { 255 };
    255 - (255 - luma) * alpha / 255
}
