//! Drawings with one line for each row of rooms, in which an underscore is the wall below a room.
//!
//! ```text
//!  _____
//! | |_  |
//! |_____|
//! ```

use super::alphabet::Alphabet;
use super::builder::Builder;
use super::thin_walls::common_divisor;
use crate::error::{ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::rooms::Rooms;
use crate::formats::read::source::{Span, common_indent, filled};
use crate::grid::{Direction, Pos, check_size};
use crate::memory;
use crate::option_name::OptionName;

/// What may stand where two rooms meet without a wall between them.
const FILLERS: [char; 3] = [' ', '_', '.'];

pub(super) fn is_drawing(options: &Options, lines: &[Span]) -> bool {
    let mut lines = filled(lines);
    let is_roof = |line: Span| {
        line.text.contains('_') && line.text.trim().chars().all(|mark| FILLERS.contains(&mark))
    };
    !options.legend_has_any("|")
        && lines.next().is_some_and(is_roof)
        && lines.take(2).any(|row| row.text.contains('|'))
}

pub(super) fn read(options: &Options, lines: &[Span]) -> Result<Parsed> {
    let lines = memory::collect(filled(lines))?;
    let roof = lines[0];
    let rows = &lines[1..];
    let sheet = UnderscoreDrawing::of(rows);
    let pitch = sheet.pitch(options, roof, rows)?;
    let cols = sheet.width / pitch;
    check_size(rows.len(), cols).map_err(|error| roof.blame(error))?;

    let alphabet = Alphabet::of_rooms(options, &lines);
    let mut rooms = Rooms::new(rows.len(), cols);
    let mut builder = Builder::default();
    for (col, piece) in sheet.roof(roof)?.chunks_exact(pitch).enumerate() {
        rooms.add_side(Pos::new(0, col), Direction::Up, has_underscore(piece))?;
    }
    for (row, &line) in rows.iter().enumerate() {
        for (col, piece) in sheet.padded(line, sheet.indent)?.chunks(pitch).enumerate() {
            rooms.add_side(Pos::new(row, col), Direction::Left, has_bar(piece[0])?)?;
            if col < cols {
                rooms.add_side(Pos::new(row + 1, col), Direction::Up, has_underscore(piece))?;
                push_room(&mut builder, &alphabet, &piece[1..])?;
            }
        }
        builder.end_row(line.end())?;
    }
    rooms.finish(builder.finish()?, Dialect::ThinWalls)
}

type Character<'a> = (char, Span<'a>);

/// `piece` is a room with the side to its left.
fn has_underscore(piece: &[Character]) -> bool {
    piece[1..].iter().any(|&(character, _)| character == '_')
}

fn has_bar((character, source): Character) -> Result<bool> {
    if character != '|' && !FILLERS.contains(&character) {
        let cause = format!("expected a wall or a gap between rooms, but found {character:?}");
        return Err(source.error(ErrorKind::Malformed, cause));
    }
    Ok(character == '|')
}

fn push_room<'a>(
    builder: &mut Builder<'a>,
    alphabet: &Alphabet,
    room: &[Character<'a>],
) -> Result<()> {
    let mut written = room.iter().filter(|(character, _)| !FILLERS.contains(character));
    match (written.next(), written.next()) {
        (None, _) => builder.push(Glyph::Open, room[0].1),
        (Some(&(character, source)), None) => {
            builder.push(alphabet.read(character, source)?, source)
        }
        (_, Some((_, second))) => {
            Err(second.error(ErrorKind::Malformed, "a second glyph in one room"))
        }
    }
}

/// Where the drawing stands in its lines, in characters.
struct UnderscoreDrawing {
    indent: usize,
    /// From the left side of the frame to the right one.
    width: usize,
}

impl UnderscoreDrawing {
    fn of(rows: &[Span]) -> Self {
        let indent = common_indent(rows);
        let last_bars =
            rows.iter().filter_map(|row| row.text.rfind('|').map(|at| &row.text[indent..at]));
        Self { indent, width: last_bars.map(|before| before.chars().count()).max().unwrap_or(0) }
    }

    /// The line as wide as the frame, since the spaces before a gap on the right may be gone.
    fn padded<'a>(&self, line: Span<'a>, indent: usize) -> Result<Vec<Character<'a>>> {
        let line = line.part(line.text.trim_end());
        if let Some((_, beyond)) = line.characters().nth(indent + self.width + 1) {
            return Err(
                beyond.error(ErrorKind::Ragged, "this line runs past the right side of the frame")
            );
        }
        let spaces = std::iter::repeat((' ', line.end()));
        memory::collect(line.characters().skip(indent).chain(spaces).take(self.width + 1))
    }

    fn roof<'a>(&self, line: Span<'a>) -> Result<Vec<Character<'a>>> {
        let roof = line.part(line.text.trim_end());
        // Trimming the whole text takes the space at the top left corner.
        let lost_corner = roof.text.starts_with('_') && roof.text.len() + 1 == self.width;
        if !lost_corner {
            return self.padded(roof, self.indent);
        }
        let mut characters = self.padded(roof, 0)?;
        characters.rotate_right(1);
        Ok(characters)
    }

    /// The columns from one room to the next. Every bar stands at a multiple of it, and no room
    /// has half a wall below it.
    fn pitch(&self, options: &Options, roof: Span, rows: &[Span]) -> Result<usize> {
        let mut bars_apart = 0;
        for line in rows {
            let columns = line.characters().skip(self.indent).enumerate();
            for (column, (_, source)) in columns.filter(|(_, (character, _))| *character == '|') {
                bars_apart = common_divisor(bars_apart, column);
                if bars_apart == 1 {
                    let cause = "this wall is out of line with the others";
                    return Err(source.error(ErrorKind::Malformed, cause));
                }
            }
        }
        // Wider rooms than this are not drawn with underscores.
        let pitches = options.cell_size.map_or(2..=5, |size| size..=size);
        let mut fitting = Vec::new();
        for pitch in pitches {
            let meets_every_bar = pitch > 1 && bars_apart > 0 && bars_apart % pitch == 0;
            if meets_every_bar && self.has_whole_rooms(rows, pitch)? {
                fitting.push(pitch);
            }
        }
        match fitting[..] {
            [pitch] => Ok(pitch),
            [] => Err(roof.trim().error(
                ErrorKind::Malformed,
                "this drawing does not divide into rooms of one width",
            )),
            [narrow, .., wide] => {
                let cause = format!(
                    "these rooms could be {narrow} or {wide} characters apart; give the cell size"
                );
                Err(roof.trim().error(ErrorKind::Ambiguous, cause).see([OptionName::CellSize]))
            }
        }
    }

    fn has_whole_rooms(&self, rows: &[Span], pitch: usize) -> Result<bool> {
        let is_whole = |piece: &[Character]| {
            let has_gap = piece[1..].iter().any(|&(character, _)| character == ' ');
            !(has_gap && has_underscore(piece))
        };
        for &row in rows {
            if !self.padded(row, self.indent)?.chunks(pitch).all(is_whole) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
