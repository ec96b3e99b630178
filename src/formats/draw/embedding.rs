//! The level as text inside its own picture. It follows a line with a checksum of the picture,
//! which shows whether that has been edited since.

use std::fmt;
use std::panic::RefUnwindSafe;

use super::Drawing;
use crate::error::{ErrorKind, Result};
use crate::formats::{Characters, Reader};
use crate::memory;
use crate::option_name::OptionName;

/// Of the PNG's chunk, and the `id` of the SVG's `metadata`.
pub(in crate::formats) const KEYWORD: &str = "mazeroll";

/// What is drawn, if it is more than a grid.
pub(crate) trait Saved: fmt::Debug + Sync + RefUnwindSafe {
    fn text(&self) -> Result<String>;
}

/// Drawings are equal if they show the same, however their levels are played.
impl PartialEq for dyn Saved + '_ {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// `None` if no text holds it. The picture is then refused when it is read.
pub(super) fn text(drawing: &Drawing) -> Result<Option<String>> {
    match drawing.saved.map_or_else(|| of_grid(drawing), Saved::text) {
        Err(error) if matches!(error.kind(), ErrorKind::Unwritable | ErrorKind::TooLarge) => {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

fn of_grid(Drawing { grid, shading, .. }: &Drawing) -> Result<String> {
    let legend = Characters::of(grid).legend();
    let with_meaning =
        |reader: Reader, (characters, glyph): &(String, _)| reader.legend(characters, *glyph);
    let drawing = grid.to_text_for(&legend.iter().fold(Reader::new(), with_meaning))?;
    memory::text(|out| {
        for (characters, glyph) in &legend {
            writeln!(out, "{}: {characters}={glyph}", OptionName::Legend.name())?;
        }
        if let Some(weights) = shading.as_ref().map(|shading| shading.weights) {
            for row in weights.cells().chunks(weights.cols()) {
                let row = Vec::from_iter(row.iter().map(u32::to_string));
                writeln!(out, "{}: {}", OptionName::Weights.name(), row.join(","))?;
            }
        }
        write!(out, "\n{drawing}")
    })
}

pub(super) fn sealed(text: &str, checksum: u32) -> Result<String> {
    memory::text(|out| write!(out, "{checksum:08x}\n{text}"))
}

#[cfg(feature = "png")]
pub(in crate::formats) fn opened<'a>(sealed: &'a str, checksums: &[u32]) -> Option<&'a str> {
    checksums.iter().find_map(|checksum| sealed.strip_prefix(&format!("{checksum:08x}\n")))
}

/// Of the colours alone, which an optimiser keeps.
#[cfg(feature = "png")]
pub(in crate::formats) fn of_pixels(
    rows: impl Iterator<Item = impl Iterator<Item = [u8; 3]>>,
) -> u32 {
    let (mut crc, mut colours) = (crc32fast::Hasher::new(), Vec::new());
    for row in rows {
        colours.clear();
        colours.extend(row);
        crc.update(colours.as_flattened());
    }
    crc.finalize()
}

/// In base 1 a checksum is a plain sum, which a wall that is moved can leave as it was.
pub(in crate::formats) const BASE: u32 = 65_599;

/// The bytes as the digits of one number, but for white space, which changes with a file's line ends.
pub(in crate::formats) fn of_markup(parts: [&str; 2], base: u32) -> u32 {
    let bytes = parts.into_iter().flat_map(str::bytes).filter(|byte| !byte.is_ascii_whitespace());
    bytes.fold(0, |number, byte| number.wrapping_mul(base).wrapping_add(byte.into()))
}
