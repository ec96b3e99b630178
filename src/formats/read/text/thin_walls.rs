//! Drawings whose walls stand between cells: `+--+`, `+-+`, `o---o` and box drawing.
//!
//! Lines of posts and lines of cells alternate, and posts stand a fixed number of columns apart.

use super::alphabet::Alphabet;
use super::builder::Builder;
use crate::error::{ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::openings::Opening;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::rooms::Rooms;
use crate::formats::read::source::{Span, common_indent, filled};
use crate::grid::{Direction, Pos, check_size};
use crate::memory;
use crate::option_name::OptionName;

const HORIZONTAL: [char; 4] = ['-', '─', '━', '═'];
const VERTICAL: [char; 4] = ['|', '│', '┃', '║'];

fn is_post(character: char) -> bool {
    matches!(character, '+' | 'o' | 'O' | '|' | '\u{2500}'..='\u{257f}')
        && !HORIZONTAL.contains(&character)
}

pub(super) fn is_drawing(first_line: Span) -> bool {
    let text = first_line.text.trim();
    let is_box = |character| matches!(character, '\u{2500}'..='\u{257f}');
    text.starts_with(is_box)
        || text.starts_with('+') && text.ends_with('+')
        || text.starts_with(['o', 'O']) && text.contains('-')
}

pub(super) fn read(options: &Options, lines: &[Span]) -> Result<Parsed> {
    let indent = common_indent(lines);
    let lines =
        memory::collect(filled(lines).map(|line| line.part(line.text[indent..].trim_end())))?;
    let last = lines[lines.len() - 1];
    if lines.len() % 2 == 0 || lines.len() == 1 {
        let cause = "lines of posts and lines of cells must alternate, from posts to posts; one is missing or extra";
        return Err(last.error(ErrorKind::Malformed, cause));
    }
    let pitch = match options.cell_size {
        Some(size) => size,
        None => pitch(&lines)?,
    };
    let width = lines[0].text.chars().count() - 1;
    if pitch < 2 || width == 0 || width % pitch != 0 {
        let cause =
            format!("this line does not hold a whole number of cells {pitch} characters wide");
        return Err(lines[0].error(ErrorKind::Malformed, cause));
    }
    let rows = lines.len() / 2;
    let cols = width / pitch;
    check_size(rows, cols).map_err(|error| lines[0].blame(error))?;

    let alphabet = Alphabet::of_rooms(options, &lines);
    let mut sheet =
        LineDrawing { alphabet, cols, builder: Builder::default(), rooms: Rooms::new(rows, cols) };
    for (index, &line) in lines.iter().enumerate() {
        let is_posts = index % 2 == 0;
        // The spaces before an opening on the right may have been stripped.
        let len = line.text.chars().count();
        if len > width + 1 || len <= width && is_posts {
            let cause = format!(
                "this line has {len} characters, but the first (line {}) has {}",
                lines[0].line,
                width + 1
            );
            return Err(line.end().error(ErrorKind::Ragged, cause));
        }
        let padded = line.characters().chain(std::iter::repeat((' ', line.end()))).take(width + 1);
        let characters = memory::collect(padded)?;
        for (col, piece) in characters.chunks(pitch).enumerate() {
            let pos = Pos::new(index / 2, col);
            if is_posts {
                sheet.read_posts(pos, piece)?;
            } else {
                sheet.read_cell(pos, piece)?;
            }
        }
        sheet.builder.end_row(line.end())?;
    }

    sheet.rooms.finish(sheet.builder.finish()?, Dialect::ThinWalls)
}

/// The greatest distance that divides the column of every post.
fn pitch(lines: &[Span]) -> Result<usize> {
    let mut pitch = 0;
    for line in lines.iter().step_by(2) {
        let posts = line.characters().enumerate().filter(|(_, (character, _))| is_post(*character));
        for (column, (_, source)) in posts {
            pitch = common_divisor(pitch, column);
            if pitch == 1 {
                let cause = "this post is out of line with the others";
                return Err(source.error(ErrorKind::Malformed, cause));
            }
        }
    }
    Ok(pitch)
}

/// The greatest, by Euclid's algorithm.
pub(super) fn common_divisor(mut a: usize, mut b: usize) -> usize {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

type Piece<'p, 'a> = &'p [(char, Span<'a>)];

struct LineDrawing<'r, 'a> {
    alphabet: Alphabet<'r>,
    cols: usize,
    builder: Builder<'a>,
    rooms: Rooms,
}

impl<'a> LineDrawing<'_, 'a> {
    /// The post at the top left of `pos`, and the wall to its right.
    fn read_posts(&mut self, pos: Pos, piece: Piece<'_, 'a>) -> Result<()> {
        let (post, source) = piece[0];
        if !(is_post(post) || post == ' ' || HORIZONTAL.contains(&post)) {
            return Err(
                source.error(ErrorKind::Malformed, format!("expected a post, but found {post:?}"))
            );
        }
        if pos.col == self.cols { Ok(()) } else { self.read_wall(pos, Direction::Up, &piece[1..]) }
    }

    /// The wall to the left of `pos`, and the cell itself.
    fn read_cell(&mut self, pos: Pos, piece: Piece<'_, 'a>) -> Result<()> {
        self.read_wall(pos, Direction::Left, &piece[..1])?;
        let Some(&(_, blank)) = piece.get(1) else { return Ok(()) };
        let is_stroke = |character| VERTICAL.contains(character) || HORIZONTAL.contains(character);
        if let Some((_, stroke)) = piece[1..].iter().find(|(character, _)| is_stroke(character)) {
            return Err(
                stroke.error(ErrorKind::Malformed, "this wall is out of line with the posts")
            );
        }
        let mut written = piece[1..].iter().filter(|(character, _)| *character != ' ');
        let Some(&(character, source)) = written.next() else {
            return self.builder.push(Glyph::Open, blank);
        };
        let glyph = self.alphabet.read(character, source)?;
        // A solid cell may be filled with its character.
        if let Some((_, second)) =
            written.find(|&&(other, _)| other != character || glyph != Glyph::Wall)
        {
            let cause = "a second glyph in one cell; if the cells are narrower, give the cell size";
            return Err(second.error(ErrorKind::Malformed, cause).see([OptionName::CellSize]));
        }
        self.builder.push(glyph, source)
    }

    /// The wall on the upper or left side of `pos`, which may be one past the last row or column.
    fn read_wall(&mut self, pos: Pos, side: Direction, piece: Piece<'_, 'a>) -> Result<()> {
        let strokes = if side == Direction::Up { HORIZONTAL } else { VERTICAL };
        if piece.iter().all(|(character, _)| strokes.contains(character)) {
            return self.rooms.add_side(pos, side, true);
        }
        let border = self.rooms.frame_at(pos, side);
        for &(character, source) in piece.iter().filter(|(character, _)| *character != ' ') {
            let end = border.and_then(|opening| self.end_marked_by(character, opening));
            let Some((opening, end)) = border.zip(end) else {
                let cause = format!("expected a whole wall or a gap, but found {character:?}");
                return Err(source.error(ErrorKind::Malformed, cause));
            };
            self.builder.place(opening.cell, end, source)?;
        }
        self.rooms.add_side(pos, side, false)
    }

    /// In a gap of the border, a letter or an arrow marks the way in or the way out.
    fn end_marked_by(&self, character: char, opening: Opening) -> Option<Glyph> {
        let points =
            |way: Direction| ["v↓⇩", "<←⇦", ">→⇨", "^↑⇧"][way as usize].contains(character);
        match self.alphabet.get(character) {
            Some(end @ (Glyph::Start | Glyph::Goal | Glyph::StopGoal)) => Some(end),
            _ if points(opening.side) => Some(Glyph::Goal),
            _ => points(opening.side.opposite()).then_some(Glyph::Start),
        }
    }
}
