//! From bytes to text.

use std::borrow::Cow;

use super::{binary, source};
use crate::error::{Error, ErrorKind, Result};

/// UTF-8, or UTF-16 if its byte-order mark says so. The mark is left out.
pub(crate) fn decode_exactly(bytes: &[u8]) -> Result<Cow<'_, str>> {
    source::check_length(bytes.len())?;
    if binary::is_utf16(bytes) {
        return decode_utf16(bytes).map(Cow::Owned);
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|_| {
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        binary::refusal(bytes).unwrap_or_else(|| not_text_after(valid))
    })
}

/// The text, with plain spaces.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    source::as_seen(decode_exactly(bytes)?, &[])
}

#[cfg(feature = "files")]
fn decode_utf16(bytes: &[u8]) -> Result<String> {
    // This decoder follows the mark, and writes only into memory that was granted beforehand.
    let mut decoder = encoding_rs::UTF_16LE.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::new();
    text.try_reserve_exact(room.unwrap_or(usize::MAX)).map_err(crate::memory::refused)?;
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
        (encoding_rs::DecoderResult::InputEmpty, _) => Ok(text),
        _ => Err(not_text_after(&text)),
    }
}

#[cfg(not(feature = "files"))]
fn decode_utf16(_: &[u8]) -> Result<String> {
    let cause = "reading UTF-16 needs mazeroll's feature `files`; or save the file as UTF-8";
    Err(Error::new(ErrorKind::InvalidOption, cause).at(1, 1))
}

fn not_text_after(valid: &str) -> Error {
    let last = source::split_lines(valid).last().expect("even empty text has a line");
    last.end()
        .error(ErrorKind::Malformed, "this is not UTF-8 or UTF-16 text; save the file as UTF-8")
}
