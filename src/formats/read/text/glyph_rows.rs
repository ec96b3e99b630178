//! Rows with one character for each cell and nothing between them.

use super::alphabet::Alphabet;
use super::builder::Builder;
use crate::error::Result;
use crate::formats::read::source::Span;
use crate::grid::Grid;
use crate::grid::plane::gather_bits;

pub(super) fn read<'a>(alphabet: &Alphabet, rows: impl Iterator<Item = Span<'a>>) -> Result<Grid> {
    let mut builder = Builder::default();
    let plain_pair = alphabet.plain_pair();
    for row in rows.map(Span::trim) {
        let mut at = 0;
        while at < row.text.len() {
            if let Some(pair) = plain_pair {
                at += push_plain_cells(&mut builder, &row.text.as_bytes()[at..], pair)?;
            }
            if let Some((character, source)) = row.from(at).characters().next() {
                builder.push(alphabet.read(character, source)?, source)?;
                at += source.text.len();
            }
        }
        builder.end_row(row.end())?;
    }
    builder.finish()
}

/// Takes the walls and open cells that `text` begins with, eight at a time. Returns how many.
#[inline]
fn push_plain_cells(builder: &mut Builder, text: &[u8], pair: [u8; 2]) -> Result<usize> {
    let (eights, rest) = text.as_chunks();
    let pushed = builder.push_eights(eights.iter().map_while(|&eight| plain_walls(eight, pair)))?;
    if pushed + rest.len() < text.len() {
        return Ok(pushed);
    }
    // In a small maze the last few cells are much of each row, so they are filled up to eight.
    let [open, _] = pair;
    let last_eight = std::array::from_fn(|cell| rest.get(cell).copied().unwrap_or(open));
    match plain_walls(last_eight, pair) {
        Some(walls) => Ok(pushed + builder.push_few(walls, rest.len())?),
        None => Ok(pushed),
    }
}

/// A bit for each wall, if all eight bytes are the open or the wall character.
#[inline]
fn plain_walls(eight: [u8; 8], [open, wall]: [u8; 2]) -> Option<u8> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // Open cells become 0 and walls `difference`, any one bit of which tells them apart.
    let difference = open ^ wall;
    let cells = u64::from_le_bytes(eight) ^ (EACH_BYTE * u64::from(open));
    let walls = cells >> difference.trailing_zeros() & EACH_BYTE;
    (walls * u64::from(difference) == cells).then_some(gather_bits(walls))
}
