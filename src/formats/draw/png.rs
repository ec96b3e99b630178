//! A picture as PNG.

use std::fmt;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use png::text_metadata::ITXtChunk;
use png::{ColorType, Encoder, EncodingError, Filter};
use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform};

use super::canvas::{Canvas, Color, LETTER, Point, Rect, TextSize};
use super::scene::Scene;
use super::{Drawing, embedding};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_PIXELS;
use crate::memory;

pub(super) fn encode(drawing: &Drawing) -> Result<Vec<u8>> {
    let scene = Scene::new(drawing, drawing.board());
    let Scene { width, height, .. } = scene;
    let too_large = || {
        let cause =
            format!("a picture {width} by {height} is past the limit of {MAX_PIXELS} pixels");
        Error::new(ErrorKind::TooLarge, cause)
    };
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(too_large());
    }
    let mut pixels = memory::filled(0, (width * height).saturating_mul(4))?;
    let pixmap =
        PixmapMut::from_bytes(&mut pixels, width as u32, height as u32).ok_or_else(too_large)?;
    scene.paint(&mut Raster(pixmap)).map_err(memory::refused)?;

    // Every pixel is opaque, so the pixmap's premultiplied colours are the plain ones.
    let rows = pixels.as_chunks().0.chunks(width);
    let colours = rows.map(|row| row.iter().map(|&[red, green, blue, _]| [red, green, blue]));
    let text = embedding::text(drawing)?
        .map(|text| embedding::sealed(&text, embedding::of_pixels(colours)));
    file(&pixels, [width as u32, height as u32], text.transpose()?).map_err(|error| {
        Error::new(ErrorKind::Unwritable, format!("the PNG cannot be written: {error}"))
    })
}

fn file(
    pixels: &[u8],
    [width, height]: [u32; 2],
    text: Option<String>,
) -> Result<Vec<u8>, EncodingError> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_filter(Filter::Up);
    let mut writer = encoder.write_header()?;
    if let Some(text) = text {
        let mut chunk = ITXtChunk::new(embedding::KEYWORD, text);
        chunk.compressed = true;
        writer.write_text_chunk(&chunk)?;
    }
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}

struct Raster<'a>(PixmapMut<'a>);

fn paint([red, green, blue]: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn path_through(points: &[Point]) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for &[x, y] in rest {
        path.line_to(x, y);
    }
    path.finish()
}

impl Raster<'_> {
    /// A shape too small to have a path draws nothing.
    fn fill(&mut self, shape: Option<Path>, color: Color) -> fmt::Result {
        if let Some(path) = shape {
            self.0.fill_path(&path, &paint(color), FillRule::Winding, Transform::identity(), None);
        }
        Ok(())
    }

    fn blend(&mut self, [x, y]: Point, color: Color, cover: u8) {
        let width = self.0.width();
        let height = self.0.height();
        if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
            let pixel = &mut self.0.data_mut()[(y as usize * width as usize + x as usize) * 4..];
            for (old, new) in pixel.iter_mut().zip(color) {
                let kept = u32::from(*old) * u32::from(255 - cover);
                let added = u32::from(new) * u32::from(cover);
                *old = ((kept + added) / 255) as u8;
            }
        }
    }
}

impl Canvas for Raster<'_> {
    fn rects(
        &mut self,
        rects: impl Iterator<Item = Rect>,
        [red, green, blue]: Color,
    ) -> fmt::Result {
        let stride = self.0.width() as usize;
        let (pixels, _) = self.0.data_mut().as_chunks_mut();
        for Rect { x, y, width, height } in rects {
            for row in y..y + height {
                pixels[row * stride + x..][..width].fill([red, green, blue, 255]);
            }
        }
        Ok(())
    }

    fn strokes(
        &mut self,
        ends: impl Iterator<Item = [Point; 2]>,
        width: f32,
        color: Color,
    ) -> fmt::Result {
        let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
        let mut outlines = ends.map(|ends| path_through(&ends)?.stroke(&stroke, 1.0));
        outlines.try_for_each(|outline| self.fill(outline, color))
    }

    fn polygon(&mut self, corners: &[Point], color: Color) -> fmt::Result {
        self.fill(path_through(corners), color)
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, color: Color) -> fmt::Result {
        self.fill(PathBuilder::from_circle(x, y, radius), color)
    }

    fn sized_text(
        &mut self,
        [x, y]: Point,
        text: &str,
        size: TextSize,
        color: Color,
    ) -> fmt::Result {
        let height =
            if size == TextSize::Usual { RasterHeight::Size16 } else { RasterHeight::Size32 };
        let raster = |character| get_raster(character, FontWeight::Bold, height);
        let [letter_width, letter_height] = LETTER.map(|side| side * f32::from(size as u8));
        let mut left = (x - text.chars().count() as f32 * letter_width / 2.0).round();
        let top = (y - letter_height / 2.0).round();
        for letter in text.chars().filter_map(|character| raster(character).or(raster('?'))) {
            for (row, covers) in letter.rows().enumerate() {
                for (col, &cover) in covers.iter().enumerate() {
                    self.blend([left + col as f32, top + row as f32], color, cover);
                }
            }
            left += letter_width;
        }
        Ok(())
    }
}
