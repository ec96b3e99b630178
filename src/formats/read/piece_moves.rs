//! Answers that name a piece for each move.

use super::answer::{self, one_move};
use super::encoding::decode;
use super::notation::{Written, refuse_mixed_letters};
use super::source::Span;
use crate::answer::PieceMove;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Direction, Point};
use crate::memory::TryGrow;

const NOUNS: [&str; 2] = ["piece", "robot"];

/// Reads an answer such as `Au Br`: a piece and then a direction, for each move. Directions,
/// separators and list numbers are those of [`read_moves`](super::read_moves).
///
/// A letter in the other case stands for one of the [`names`](crate::Pieces::names). A piece that
/// is none of them is read all the same, for a grade to refuse. A direction that is spelled out
/// may follow another, and then moves the same piece again.
///
/// ```
/// use mazeroll::formats::read_piece_moves;
/// use mazeroll::{Direction, PieceMove};
///
/// let moves = [PieceMove::new('B', Direction::Up), PieceMove::new('A', Direction::Right)];
/// for text in ["Bu Ar", "BUAR", "b up, then a right", "1. B↑\n2. A→"] {
///     assert_eq!(read_piece_moves(text, &['A', 'B'])?, moves);
/// }
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// With the line and column, for a piece without a direction, a direction without a piece, and
/// anything else.
pub fn read_piece_moves(answer: impl AsRef<[u8]>, names: &[char]) -> Result<Vec<PieceMove>> {
    let text = decode(answer.as_ref())?;
    let mut reading = Reading { names, waiting: None, moves: Vec::new(), written: Vec::new() };
    for run in answer::split(&text, names)? {
        // A piece may be named `-` or `_`.
        if run.text.chars().count() == 1 {
            reading.read(run)?;
        } else {
            run.text.split(['-', '_']).try_for_each(|word| reading.read(run.part(word)))?;
        }
    }
    if let Some((_, piece)) = reading.waiting {
        let cause = format!("piece {} has no direction; write each move as in Au", piece.quoted());
        return Err(piece.error(ErrorKind::Malformed, cause));
    }
    refuse_mixed_letters(&reading.written)?;
    Ok(reading.moves)
}

struct Reading<'a> {
    names: &'a [char],
    /// A piece whose direction is still to come.
    waiting: Option<(char, Span<'a>)>,
    moves: Vec<PieceMove>,
    written: Vec<Written<'a>>,
}

impl<'a> Reading<'a> {
    fn read(&mut self, word: Span<'a>) -> Result<()> {
        let is_word = |known: &&str| known.eq_ignore_ascii_case(word.text);
        if answer::FILLERS.iter().chain(&NOUNS).any(is_word) {
            return Ok(());
        }
        if word.text.chars().count() < 2 || one_move(word).is_some() {
            return self.read_letters(word);
        }
        // A longer word must be whole moves, or `red up` would pass for `Re Du`.
        let is_moves = self.waiting.is_none() && self.read_letters(word).is_ok();
        if !is_moves || self.waiting.is_some() {
            let cause =
                format!("{} is no move; write a piece and a direction, as in Au", word.quoted());
            return Err(word.error(ErrorKind::UnknownGlyph, cause));
        }
        Ok(())
    }

    fn read_letters(&mut self, word: Span<'a>) -> Result<()> {
        let mut rest = word;
        while let Some((character, first)) = rest.characters().next() {
            // A direction that is spelled out ends its word.
            let is_spelled_out = first.text != rest.text && one_move(rest).is_some();
            let taken = if is_spelled_out { rest } else { first };
            match self.waiting.take() {
                Some((piece, _)) => self.add(piece, taken)?,
                None if is_spelled_out => self.add(self.last_piece(rest)?, rest)?,
                // Between two moves it only joins them.
                None if character == '→' && !self.names.contains(&character) => {}
                None => self.waiting = Some((self.piece_at(character, first)?, first)),
            }
            rest = rest.from(taken.text.len());
        }
        Ok(())
    }

    fn piece_at(&self, letter: char, source: Span) -> Result<char> {
        let is_alike = |name: &char| name.to_lowercase().eq(letter.to_lowercase());
        match self.names.iter().copied().find(is_alike) {
            Some(alike) if !self.names.contains(&letter) => Ok(alike),
            // This is more likely an answer for one ball than the name of a missing piece.
            None if one_move(source).is_some() => Err(without_piece(source)),
            _ => Ok(letter),
        }
    }

    fn last_piece(&self, direction: Span) -> Result<char> {
        self.moves.last().map(|last| last.piece()).ok_or_else(|| without_piece(direction))
    }

    fn add(&mut self, piece: char, direction: Span<'a>) -> Result<()> {
        let written = one_move(direction);
        let way = written.and_then(|written| Direction::from_compass(written.point));
        let Some((written, way)) = written.zip(way) else {
            let cause = format!(
                "expected a direction for piece {piece:?}, as in Au, but found {}",
                direction.quoted()
            );
            return Err(direction.error(ErrorKind::UnknownGlyph, cause));
        };
        self.written.try_push(written)?;
        self.moves.try_push(PieceMove::new(piece, way))
    }
}

fn without_piece(direction: Span) -> Error {
    let cause = format!("{} names no piece; write each move as in Au", direction.quoted());
    direction.error(ErrorKind::Malformed, cause)
}
