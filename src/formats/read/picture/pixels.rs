//! From a file to pixels.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{
    DynamicImage, GrayAlphaImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, Limits, Pixel,
    Rgb, RgbImage, RgbaImage,
};

use super::colour::Colour;
use super::complete::{self, SMALL_PICTURE_BYTES};
use super::spread::spread;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::picture_format::PictureFormat;
use crate::limits::MAX_PIXELS;
use crate::memory;

/// Colours are counted and looked up by five bits of each channel.
pub(super) const BINS: usize = 1 << 15;

#[inline]
pub(super) fn bin_of(rgb: [u8; 3]) -> usize {
    rgb.into_iter().fold(0, |bin, part| bin << 5 | usize::from(part >> 3))
}

/// A byte for each of grey, grey and alpha, RGB or RGBA.
pub(super) struct Pixels {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    samples: Vec<u8>,
    /// The grey that shows through where a pixel is transparent.
    backdrop: u8,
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
        let pixels = Self::new(width, height, color.channel_count().into(), samples);
        Ok(pixels.upright(orientation.unwrap_or(Orientation::NoTransforms)))
    }

    pub fn new(width: usize, height: usize, channels: usize, samples: Vec<u8>) -> Self {
        let mut pixels = Self { width, height, channels, samples, backdrop: u8::MAX };
        // Light lines on nothing were drawn for a dark page.
        if pixels.has_alpha() {
            let places = spread(0..height, 100).flat_map(|y| (0..width).map(move |x| (x, y)));
            let opaque = places.filter(|&(x, y)| pixels.alpha(x, y) > 128);
            let brightness = opaque.map(|(x, y)| brightness(&pixels.at(x, y)[..channels - 1]));
            let (light, all) = brightness
                .fold((0, 0), |(light, all), it| (light + usize::from(it > 200), all + 1));
            if 10 * light > 8 * all && 3 * all < width * height.min(100) {
                pixels.backdrop = 0;
            }
        }
        pixels
    }

    /// Turns it the way that a viewer shows it.
    fn upright(self, orientation: Orientation) -> Self {
        let (width, height) = (self.width as u32, self.height as u32);
        let picture = match self.channels {
            1 => GrayImage::from_raw(width, height, self.samples).map(DynamicImage::from),
            2 => GrayAlphaImage::from_raw(width, height, self.samples).map(DynamicImage::from),
            3 => RgbImage::from_raw(width, height, self.samples).map(DynamicImage::from),
            _ => RgbaImage::from_raw(width, height, self.samples).map(DynamicImage::from),
        };
        let mut picture = picture.expect("the samples were decoded at this size");
        picture.apply_orientation(orientation);
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        Self { width, height, samples: picture.into_bytes(), ..self }
    }

    pub fn is_grey(&self) -> bool {
        self.channels < 3
    }

    pub fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    pub fn alpha(&self, x: usize, y: usize) -> u8 {
        if self.has_alpha() { self.at(x, y)[self.channels - 1] } else { u8::MAX }
    }

    #[inline]
    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        let blended = |rgb: [u8; 3], alpha: u8| {
            let behind = u16::from(self.backdrop) * u16::from(!alpha);
            rgb.map(|part| ((u16::from(part) * u16::from(alpha) + behind) / 255) as u8)
        };
        match *self.at(x, y) {
            [red, green, blue] | [red, green, blue, u8::MAX] => [red, green, blue],
            [red, green, blue, alpha] => blended([red, green, blue], alpha),
            [grey, alpha] => blended([grey; 3], alpha),
            ref grey => [grey[0]; 3],
        }
    }

    /// Of the pixel that holds this x and y, or else the nearest.
    #[inline]
    pub fn rgb_near(&self, [x, y]: [f64; 2]) -> [u8; 3] {
        self.rgb((x as usize).min(self.width - 1), (y as usize).min(self.height - 1))
    }

    #[inline]
    pub fn colour_near(&self, at: [f64; 2]) -> Colour {
        Colour::of(self.rgb_near(at))
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[u8] {
        let length = self.width * self.channels;
        &self.samples[y * length..][..length]
    }

    #[inline]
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
        PictureFormat::WebP => ImageFormat::WebP,
        PictureFormat::Png | PictureFormat::Svg | PictureFormat::Other(_) => ImageFormat::Png,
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
