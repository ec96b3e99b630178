//! The level that one of our own pictures holds as text.

use std::io::Cursor;

use super::pixels::Pixels;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::draw::embedding;
use crate::formats::read::picture_format::PictureFormat;
use crate::limits::MAX_INPUT_BYTES;

/// `None` for any other picture.
pub(in crate::formats::read) fn text(
    format: PictureFormat,
    bytes: &[u8],
) -> Result<Option<String>> {
    let found = match format {
        PictureFormat::Png => of_png(bytes)?,
        #[cfg(feature = "svg")]
        PictureFormat::Svg => super::svg::embedded(bytes)?,
        _ => None,
    };
    let Some((held, checksums)) = found else { return Ok(None) };
    // Some editors keep a picture's text whatever they do to the picture.
    embedding::opened(&held, &checksums).map(|text| Some(text.to_owned())).ok_or_else(lost)
}

/// Our pictures show tiles, weights and a rule that no fit would find.
pub(super) fn lost() -> Error {
    let cause = "mazeroll drew this picture, but it has since been edited or converted, or is too \
                 large to hold its level as text; use the original or the level's file";
    Error::new(ErrorKind::Malformed, cause)
}

/// A file that is broken is left for the decoder to name.
fn of_png(bytes: &[u8]) -> Result<Option<(String, Vec<u32>)>> {
    let Ok(reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else { return Ok(None) };
    let mut chunks = reader.info().utf8_text.iter();
    let Some(mut chunk) = chunks.find(|chunk| chunk.keyword == embedding::KEYWORD).cloned() else {
        return Ok(None);
    };
    let text = chunk
        .decompress_text_with_limit(MAX_INPUT_BYTES)
        .and_then(|()| chunk.get_text())
        .map_err(|_| lost())?;
    let pixels = Pixels::decode(PictureFormat::Png, bytes, |_, _| Ok(()))?;
    let places = (0..pixels.height).map(|y| (0..pixels.width).map(move |x| (x, y)));
    let checksum = embedding::of_pixels(places.map(|row| row.map(|(x, y)| pixels.rgb(x, y))));
    Ok(Some((text, vec![checksum])))
}
