//! Rows with one character for each cell and nothing between them.

use super::alphabet::Alphabet;
use super::builder::Builder;
use crate::error::Result;
use crate::formats::read::source::Span;
use crate::grid::Grid;
use crate::grid::plane::gather_bits;

pub(super) fn read<'a>(alphabet: &Alphabet, rows: impl Iterator<Item = Span<'a>>) -> Result<Grid> {
    let (mut builder, plain_pair) = (Builder::default(), alphabet.plain_pair());
    for row in rows.map(Span::trim) {
        let mut at = 0;
        while at < row.text.len() {
            if let Some(pair) = plain_pair {
                let (eights, _) = row.text.as_bytes()[at..].as_chunks();
                at += builder
                    .push_eights(eights.iter().map_while(|&eight| plain_walls(eight, pair)))?;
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
