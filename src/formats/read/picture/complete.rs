//! Whether a file holds the pixels that it claims, told without taking memory for them.

use std::io::Cursor;

use image::ImageDecoder;

use crate::formats::read::picture_format::PictureFormat;

/// Up to this many decoded bytes, the decoder is left to find out.
pub(super) const SMALL_PICTURE_BYTES: u64 = 64 << 20;

pub(super) fn is_complete(format: PictureFormat, bytes: &[u8], header: &impl ImageDecoder) -> bool {
    let (width, height) = header.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    let bits = 8 * bytes.len() as u64;
    match format {
        // The decoder fills in what is missing from a JPEG in silence, so even a small one is
        // checked. Each block of 64 pixels takes at least a bit.
        PictureFormat::Jpeg => pixels / 64 <= bits && jpeg_has_its_end(bytes),
        _ if header.total_bytes() <= SMALL_PICTURE_BYTES => true,
        PictureFormat::Png => png_has_every_row(bytes).is_ok(),
        #[cfg(feature = "pictures")]
        PictureFormat::Gif => gif_has_every_row(bytes, pixels).unwrap_or(false),
        // It cannot be decoded a row at a time, so one that holds next to nothing is refused.
        PictureFormat::WebP => pixels / 64 <= bits,
        PictureFormat::Bmp => bmp_bits(bytes, pixels) <= bits,
        _ => pnm_bits(bytes, pixels, header.total_bytes()) <= bits,
    }
}

/// Decodes a row at a time, and keeps none.
fn png_has_every_row(bytes: &[u8]) -> Result<(), png::DecodingError> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    while reader.next_row()?.is_some() {}
    Ok(())
}

#[cfg(feature = "pictures")]
fn gif_has_every_row(bytes: &[u8], pixels: u64) -> Result<bool, gif::DecodingError> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes)?;
    let Some(&gif::Frame { width, height, .. }) = decoder.next_frame_info()? else {
        return Ok(false);
    };
    let mut row = vec![0; width.into()];
    for _ in 0..height {
        if !decoder.fill_buffer(&mut row)? {
            return Ok(false);
        }
    }
    // A frame may leave a margin bare, but a tiny one cannot vouch for a huge picture.
    Ok(2 * u64::from(width) * u64::from(height) >= pixels)
}

/// Whether the end marker follows the first scan. It cannot stand inside a scan. The segments
/// before that may hold a thumbnail, and whatever follows the end is no part of the picture.
fn jpeg_has_its_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_PICTURE: u8 = 0xd9;
    let mut rest = &bytes[2..];
    loop {
        rest = match *rest {
            [0xff, START_OF_SCAN, ..] => {
                return rest.windows(2).any(|it| it == [0xff, END_OF_PICTURE]);
            }
            [0xff, marker, high, low, ..] if marker != 0xff => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            // Padding.
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}

/// The least that so many pixels take.
fn bmp_bits(bytes: &[u8], pixels: u64) -> u64 {
    let field = |at: usize| bytes.get(at).copied().map_or(0, u64::from);
    let header_size = field(14);
    let is_oldest_header = header_size == 12;
    let compression = field(30);
    let is_run_length = !is_oldest_header && matches!(compression, 1 | 2);
    if is_run_length {
        // Two bytes repeat a pixel up to 255 times.
        pixels / 16
    } else {
        let bits_per_pixel = field(if is_oldest_header { 24 } else { 28 });
        pixels * bits_per_pixel
    }
}

/// Only `P4` packs its pixels; the others take at least a byte for each that they decode to.
fn pnm_bits(bytes: &[u8], pixels: u64, decoded_bytes: u64) -> u64 {
    if bytes.starts_with(b"P4") { pixels } else { 8 * decoded_bytes }
}
