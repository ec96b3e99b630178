//! From a file to pixels.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, Limits, Pixel, Rgb, RgbImage,
};

use super::complete::{self, SMALL_PICTURE_BYTES};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::picture_format::PictureFormat;
use crate::limits::MAX_PIXELS;
use crate::memory;

/// A byte for each of grey, grey and alpha, RGB or RGBA.
pub(super) struct Pixels {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    samples: Vec<u8>,
}

impl Pixels {
    /// `check` sees the width and the height before memory is taken for them.
    pub fn decode(
        format: PictureFormat,
        bytes: &[u8],
        check: impl Fn(usize, usize) -> Result<()>,
    ) -> Result<Self> {
        let broken = |cause: String| {
            Error::new(
                ErrorKind::Malformed,
                format!("this {} cannot be read: {cause}", format.name()),
            )
        };
        let mut decoder = decoder(format, bytes).map_err(|error| broken(error.to_string()))?;
        let (width, height) = decoder.dimensions();
        let width = width as usize;
        let height = height as usize;
        if width == 0 || height == 0 {
            return Err(Error::new(ErrorKind::Empty, "this picture has no pixels"));
        }
        check(width, height)?;
        if width.saturating_mul(height) > MAX_PIXELS {
            let cause =
                format!("a picture {width} by {height} is past the limit of {MAX_PIXELS} pixels");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        if !complete::is_complete(format, bytes, &decoder) {
            return Err(broken(format!("it is too short for its {width} by {height} pixels")));
        }

        let color = decoder.color_type();
        let orientation = decoder.orientation();
        let length = usize::try_from(decoder.total_bytes()).map_err(memory::refused)?;
        let mut samples = memory::filled(0, length)?;
        decoder.read_image(&mut samples).map_err(|error| broken(error.to_string()))?;
        if color.bytes_per_pixel() > color.channel_count() {
            keep_high_bytes(&mut samples);
        }
        let pixels = Self { width, height, channels: color.channel_count().into(), samples };
        match orientation {
            Ok(orientation) if format == PictureFormat::Jpeg => Ok(pixels.upright(orientation)),
            _ => Ok(pixels),
        }
    }

    /// Turns a JPEG, which is grey or RGB, the way that a viewer shows it.
    fn upright(self, orientation: Orientation) -> Self {
        let width = self.width as u32;
        let height = self.height as u32;
        let picture = match self.channels {
            1 => GrayImage::from_raw(width, height, self.samples).map(DynamicImage::from),
            3 => RgbImage::from_raw(width, height, self.samples).map(DynamicImage::from),
            _ => return self,
        };
        let mut picture = picture.expect("the samples were decoded at this size");
        picture.apply_orientation(orientation);
        let width = picture.width() as usize;
        let height = picture.height() as usize;
        Self { width, height, channels: self.channels, samples: picture.into_bytes() }
    }

    pub fn row(&self, y: usize) -> &[u8] {
        let length = self.width * self.channels;
        &self.samples[y * length..][..length]
    }

    pub fn at(&self, x: usize, y: usize) -> &[u8] {
        &self.row(y)[x * self.channels..][..self.channels]
    }
}

fn decoder(format: PictureFormat, bytes: &[u8]) -> image::ImageResult<impl ImageDecoder> {
    let mut limits = Limits::default();
    let format = match format {
        PictureFormat::Jpeg => ImageFormat::Jpeg,
        PictureFormat::Bmp => ImageFormat::Bmp,
        PictureFormat::Pnm => ImageFormat::Pnm,
        PictureFormat::Gif => {
            // A frame that does not span the picture gets a buffer of whatever size it claims.
            limits.max_alloc = Some(SMALL_PICTURE_BYTES);
            ImageFormat::Gif
        }
        PictureFormat::Png | PictureFormat::Other(_) => ImageFormat::Png,
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    reader.into_decoder()
}

/// From 16 bits a sample to 8.
fn keep_high_bytes(samples: &mut Vec<u8>) {
    let count = samples.len() / 2;
    for index in 0..count {
        let sample = u16::from_ne_bytes([samples[2 * index], samples[2 * index + 1]]);
        samples[index] = (sample >> 8) as u8;
    }
    samples.truncate(count);
}

/// From 0 to 255, as seen on white paper.
#[inline]
pub(super) fn brightness(pixel: &[u8]) -> u8 {
    let grey = |red, green, blue| Rgb([red, green, blue]).to_luma().0[0];
    let on_paper =
        |grey: u8, alpha: u8| 255 - (u16::from(255 - grey) * u16::from(alpha) / 255) as u8;
    match *pixel {
        [red, green, blue, alpha] => on_paper(grey(red, green, blue), alpha),
        [red, green, blue] => grey(red, green, blue),
        [grey, alpha] => on_paper(grey, alpha),
        _ => pixel[0],
    }
}
