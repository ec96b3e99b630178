//! NumPy's `.npy`: a matrix of numbers, which mean what they do in a table.

use std::io::{self, Cursor};

use npyz::{Deserialize, NpyFile, Order};

use super::binary::NPY_SIGNATURE;
use super::dialect::Dialect;
use super::options::Options;
use super::parsed::Parsed;
use super::source::Span;
use super::text::builder::Builder;
use super::text::{cells, weights};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::formats::glyph::Glyph;
use crate::grid::{Pos, check_size};
use crate::memory::TryGrow;
use crate::option_name::OptionName;

/// NumPy writes about a hundred bytes for a matrix of numbers.
const LONGEST_HEADER: usize = 4096;

/// The names that a legend can have for numbers.
const DIGITS: &str = "0123456789";

type File<'a> = NpyFile<Cursor<&'a [u8]>>;

/// The number at an index of the data.
type Numbers<'a> = Box<dyn FnMut(u64) -> io::Result<f64> + 'a>;

pub(super) fn read(options: &Options, bytes: &[u8]) -> Result<Parsed> {
    if !options.allows(Dialect::Matrix) && !options.allows(Dialect::Tiles) {
        return Err(Error::about(OptionName::Dialect, " of a NumPy array is matrix or tiles"));
    }
    let data = data_after_header(bytes)?;
    let file = File::new(Cursor::new(bytes)).map_err(damaged)?;
    let [rows, cols] = sides(file.shape())?;
    let (order, dtype) = (file.order(), file.dtype());
    let mut number_at = numbers(file, options).ok_or_else(|| not_numbers(&dtype.descr()))?;
    let expected = (rows * cols) as u64 * dtype.num_bytes().unwrap_or(0) as u64;
    if data.len() as u64 != expected {
        let found = data.len();
        return Err(malformed(format!(
            "an array of {rows} by {cols} takes {expected} bytes, but this file has {found}; \
             it is cut short, or holds more than one array"
        )));
    }

    let mut builder = Builder::default();
    let mut table = Vec::new();
    for row in 0..rows {
        let digits = Span::line(DIGITS, row + 1);
        for col in 0..cols {
            let index = if order == Order::C { row * cols + col } else { col * rows + row };
            let number = number_at(index as u64).map_err(damaged)?;
            let pos = Pos::new(row, col);
            let is_digit = (0.0..=9.0).contains(&number) && number.fract() == 0.0;
            let name = if is_digit { digits.from(number as usize) } else { digits.end() };
            let named = name.text.chars().next().and_then(|digit| options.legend.get(&digit));
            let (glyph, weight) = match named {
                Some(&glyph) => weights::of_glyph(glyph),
                None => meaning(options, number, pos)?,
            };
            if options.reads_weights {
                table.try_push(weight)?;
            }
            builder.push(glyph, name).map_err(|error| in_cell(error, pos))?;
        }
        builder.end_row(digits)?;
    }
    let dialect = if options.tile_ids.is_some() { Dialect::Tiles } else { Dialect::Matrix };
    let maze = Parsed::new(builder.finish()?, dialect);
    Ok(if options.reads_weights { maze.with_weights(weights::table(cols, table)) } else { maze })
}

/// The library takes memory for any length of header, follows any nesting and multiplies any
/// sides, so those are checked before it sees them.
fn data_after_header(bytes: &[u8]) -> Result<&[u8]> {
    let (length, rest) = match bytes[NPY_SIGNATURE.len()..] {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [_, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => (u32::MAX, &[][..]),
    };
    let (header, data) = (rest.split_at_checked(length as usize))
        .filter(|(header, _)| header.len() <= LONGEST_HEADER)
        .ok_or_else(|| {
            malformed("this NumPy file's header is cut short, or too long for a matrix")
        })?;
    let header = String::from_utf8_lossy(header);
    // One pair holds the header, and one the shape.
    if header.matches(['{', '(', '[']).count() > 2 {
        return Err(not_numbers(header.trim_start_matches("{'descr': ")));
    }
    let words = header.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
    let mut sides = words.filter(|word| word.starts_with(|first: char| first.is_ascii_digit()));
    let times = |product: u64, side: &str| product.checked_mul(side.parse::<u64>().ok()?.max(2));
    let too_large = || Error::new(ErrorKind::TooLarge, "this array's shape is past every limit");
    sides.try_fold(1, times).map(|_| data).ok_or_else(too_large)
}

/// A batch of one, or a single channel, is still a matrix.
fn sides(shape: &[u64]) -> Result<[usize; 2]> {
    let (&[rows, cols] | &[1, rows, cols] | &[rows, cols, 1]) = shape else {
        let shape = quoted(&format!("{shape:?}"));
        return Err(malformed(format!(
            "a maze has 2 dimensions, but this array's shape is {shape}"
        )));
    };
    let [rows, cols] = [rows, cols].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    check_size(rows, cols).map(|()| [rows, cols])
}

/// `None` for any other type, and so for the objects that only a pickle could give.
fn numbers<'a>(file: File<'a>, options: &Options) -> Option<Numbers<'a>> {
    fn of<'a, T: Deserialize + 'a>(file: &File<'a>, real: fn(T) -> f64) -> Option<Numbers<'a>> {
        let mut data = file.clone().data::<T>().ok()?;
        Some(Box::new(move |index| data.read_at(index).map(real)))
    }
    // True is a wall, but as a weight of 1 it would be floor.
    let flags = of::<bool>(&file, f64::from).filter(|_| !options.reads_weights);
    flags
        .or_else(|| of::<u8>(&file, f64::from))
        .or_else(|| of::<i8>(&file, f64::from))
        .or_else(|| of::<u16>(&file, f64::from))
        .or_else(|| of::<i16>(&file, f64::from))
        .or_else(|| of::<u32>(&file, f64::from))
        .or_else(|| of::<i32>(&file, f64::from))
        .or_else(|| of::<u64>(&file, |number| number as f64))
        .or_else(|| of::<i64>(&file, |number| number as f64))
        .or_else(|| of::<f32>(&file, f64::from))
        .or_else(|| of::<f64>(&file, f64::from))
}

/// A number's glyph, and its weight if weights are read.
fn meaning(options: &Options, number: f64, pos: Pos) -> Result<(Glyph, u32)> {
    let unknown = |fault: &str| {
        Error::new(ErrorKind::UnknownGlyph, format!("cell {pos}: {number:?} {fault}"))
    };
    if options.reads_weights {
        weights::of_number(number).map_err(|fault| unknown(&fault))
    } else if number.fract() != 0.0 {
        Err(unknown("is not a whole number"))
    } else if number.abs() >= (1_u64 << f64::MANTISSA_DIGITS) as f64 {
        Err(unknown("is too large"))
    } else {
        let unnamed = |cause| Error::new(ErrorKind::UnknownGlyph, format!("cell {pos}: {cause}"));
        cells::of_number(options, number as i64, unnamed).map(weights::of_glyph)
    }
}

/// An array has no lines and columns of text to point at.
fn in_cell(error: Error, pos: Pos) -> Error {
    let surplus = match error.kind() {
        ErrorKind::DuplicateStart => "a second start",
        ErrorKind::UnpairedPortal => "a third portal of its name",
        _ => return error,
    };
    Error::new(error.kind(), format!("by the legend, cell {pos} is {surplus}"))
}

fn not_numbers(dtype: &str) -> Error {
    malformed(format!(
        "this array holds {}; save integers, floats of 32 or 64 bits, or for walls booleans, \
         as with `astype(int)`",
        quoted(dtype.trim_matches('\''))
    ))
}

fn damaged(error: io::Error) -> Error {
    malformed(format!("this NumPy file is damaged: {}", quoted(&error.to_string())))
}

fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, cause)
}
