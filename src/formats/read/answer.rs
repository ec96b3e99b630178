//! Moves as people and programs write them.

use super::encoding::decode;
use super::notation::{Notation, Written, drop_joints, refuse_mixtures};
use super::source::{self, Span};
use crate::error::{ErrorKind, Result};
use crate::grid::Bearing;
use crate::grid::Compass::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::memory::{self, TryGrow};

const WORDS: [(Compass, [&str; 2]); 8] = [
    (North, ["north", "up"]),
    (South, ["south", "down"]),
    (East, ["east", "right"]),
    (West, ["west", "left"]),
    (NorthEast, ["northeast", "upright"]),
    (NorthWest, ["northwest", "upleft"]),
    (SouthEast, ["southeast", "downright"]),
    (SouthWest, ["southwest", "downleft"]),
];

const ARROWS: [(Compass, &str); 8] = [
    (North, "^↑⇧⬆▲"),
    (South, "vV↓⇩⬇▼"),
    (East, ">→⇨➡▶"),
    (West, "<←⇦⬅◀"),
    (NorthEast, "↗"),
    (NorthWest, "↖"),
    (SouthEast, "↘"),
    (SouthWest, "↙"),
];

pub(super) const FILLERS: [&str; 7] = ["then", "and", "go", "move", "roll", "slide", "step"];
const SEPARATORS: &str = ",;.:|/-–_+*=()[]{}\"'`“”‘’\u{fe0f}";

/// Reads an answer: `LDRU` or `NSEW` letters in either case, words, or arrows, run together or with
/// any usual separators and list numbers. The words *then*, *and*, *go*, *move*, *roll*, *slide*
/// and *step* are skipped. Cut the answer out of any other prose first. Empty text is no moves.
///
/// Diagonals are `ne`, `north-east`, `up-right` or `↗`. Letters of `LDRU` are always one move each.
/// A right arrow between each two words or letters is a separator.
///
/// ```
/// use mazeroll::formats::read_moves;
/// use mazeroll::{Compass, Direction};
///
/// let moves: Vec<Direction> = read_moves("LD")?;
/// for text in ["left, then down", "[\"W\", \"S\"]", "←↓", "l -> d", "1. Left\n2. Down"] {
///     assert_eq!(read_moves::<Direction>(text)?, moves);
/// }
/// assert_eq!(read_moves::<Compass>("N NE")?, [Compass::North, Compass::NorthEast]);
/// assert_eq!(read_moves::<Direction>("up, sideways").unwrap_err().column(), Some(5));
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// With the line and column, for anything else, and for what could be read in two ways: `LDRU`
/// mixed with `NSEW` (it might be `WASD`), `NE` where it might be one move or two, moves that might
/// be restated as in `Right (R)`, and sideways arrows among words, which might be punctuation.
pub fn read_moves<V: Bearing>(answer: impl AsRef<[u8]>) -> Result<Vec<V>> {
    let text = decode(answer.as_ref())?;
    let pieces = split(&text, &[])?;
    let mut reading = Reading {
        moves: Vec::new(),
        diagonals: V::from_compass(NorthEast).is_some(),
        is_one_piece: pieces.len() == 1,
    };
    for piece in pieces {
        reading.read(piece)?;
    }

    let mut moves = reading.moves;
    drop_joints(&mut moves);
    refuse_mixtures(&moves)?;

    let mut result = Vec::new();
    for Written { point, source, .. } in moves {
        let diagonal = || {
            source.error(
                ErrorKind::UnknownGlyph,
                format!("{} is a diagonal, but this rule moves four ways", source.quoted()),
            )
        };
        result.try_push(V::from_compass(point).ok_or_else(diagonal)?)?;
    }
    Ok(result)
}

/// Cuts the answer into runs of letters, which may hold hyphens, and single arrows. Any of the
/// `names` of pieces counts as an arrow, even if it is a digit or a separator.
pub(super) fn split<'a>(text: &'a str, names: &[char]) -> Result<Vec<Span<'a>>> {
    let mut pieces = Vec::new();
    let mut items = 0_usize;
    for mut rest in source::split_lines(text) {
        if opens_code_block(rest.text) {
            continue;
        }
        while let Some(first) = rest.text.chars().next() {
            let run = |belongs: fn(char) -> bool| {
                rest.text.find(|next| !belongs(next)).unwrap_or(rest.text.len())
            };
            let is_list_number = first.is_ascii_digit()
                && rest.text[run(|next| next.is_ascii_digit())..].starts_with(['.', ')', ':']);
            let len = if names.contains(&first) && !first.is_alphabetic() && !is_list_number {
                pieces.try_push(rest.part(&rest.text[..first.len_utf8()]))?;
                first.len_utf8()
            } else if rest.text.starts_with("->") || rest.text.starts_with("=>") {
                2
            } else if first.is_whitespace() || SEPARATORS.contains(first) {
                first.len_utf8()
            } else if first.is_ascii_digit() {
                let digits = run(|next| next.is_ascii_digit());
                items += 1;
                if rest.text[..digits].parse() != Ok(items) || !is_list_number {
                    let cause = "a number may only count the items of a list, as in `1. up`; write out each move, without counts or coordinates";
                    return Err(rest.error(ErrorKind::Ambiguous, cause));
                }
                digits
            } else {
                let word_len = run(|next| next.is_alphabetic() || next == '-' || next == '_');
                let letters = rest.text[..word_len].trim_end_matches(['-', '_']);
                let len = if letters.is_empty() { first.len_utf8() } else { letters.len() };
                let piece = rest.part(&rest.text[..len]);
                pieces.try_push(piece)?;
                piece.text.len()
            };
            rest = rest.from(len);
        }
    }
    Ok(pieces)
}

/// A Markdown fence, whose label would be read as letters.
fn opens_code_block(line: &str) -> bool {
    let label = line.trim_start().strip_prefix("```");
    label.is_some_and(|label| ["text", "txt", "json"].contains(&label.trim()))
}

struct Reading<'a> {
    moves: Vec<Written<'a>>,
    diagonals: bool,
    is_one_piece: bool,
}

impl<'a> Reading<'a> {
    fn read(&mut self, piece: Span<'a>) -> Result<()> {
        let spelled = memory::text(|out| {
            piece.text.split(['-', '_']).try_for_each(|part| out.write_str(part))
        })?;
        // Four ways, `SE` or `down-right` on its own can only be two moves.
        let is_alone = !self.diagonals && self.is_one_piece;
        let whole_word = if is_alone { None } else { word(&spelled) };
        match whole_word {
            Some((point, notation)) => {
                self.moves.try_push(Written { point, notation, source: piece })
            }
            None if is_alone && diagonal(piece.text).is_some() => self.read_letters(piece),
            None => {
                piece.text.split(['-', '_']).try_for_each(|part| self.read_word(piece.part(part)))
            }
        }
    }

    fn read_word(&mut self, piece: Span<'a>) -> Result<()> {
        let is = |word: &&str| word.eq_ignore_ascii_case(piece.text);
        match word(piece.text).or(diagonal(piece.text).map(|point| (point, Notation::Nsew))) {
            Some((point, notation)) => {
                self.moves.try_push(Written { point, notation, source: piece })
            }
            None if FILLERS.iter().any(is) => Ok(()),
            None => self.read_letters(piece),
        }
    }

    /// A letter or an arrow for each move.
    fn read_letters(&mut self, piece: Span<'a>) -> Result<()> {
        for (character, source) in piece.characters() {
            let Some((point, notation)) = letter_or_arrow(character) else {
                let cause = format!(
                    "{} is not a move: {character:?} is not one of LDRU, NSEW or the arrows",
                    piece.quoted()
                );
                return Err(piece.error(ErrorKind::UnknownGlyph, cause));
            };
            self.moves.try_push(Written { point, notation, source })?;
        }
        if !self.diagonals {
            return Ok(());
        }
        let mut pairs = (0..piece.text.len()).filter_map(|at| piece.text.get(at..at + 2));
        let Some(pair) = pairs.find(|pair| diagonal(pair).is_some()) else { return Ok(()) };
        let pair = piece.part(pair);
        let cause = format!(
            "{} could be one diagonal or two moves; put spaces between the moves",
            pair.quoted()
        );
        Err(pair.error(ErrorKind::Ambiguous, cause))
    }
}

/// A word, a letter or an arrow.
pub(super) fn one_move(source: Span) -> Option<Written> {
    let (point, notation) =
        word(source.text).or_else(|| letter_or_arrow(source.text.parse().ok()?))?;
    Some(Written { point, notation, source })
}

pub(super) fn letter_or_arrow(character: char) -> Option<(Compass, Notation)> {
    Some(match character.to_ascii_lowercase() {
        'u' => (North, Notation::Ldru),
        'd' => (South, Notation::Ldru),
        'r' => (East, Notation::Ldru),
        'l' => (West, Notation::Ldru),
        'n' => (North, Notation::Nsew),
        's' => (South, Notation::Nsew),
        'e' => (East, Notation::Nsew),
        'w' => (West, Notation::Nsew),
        _ => {
            let &(point, _) = ARROWS.iter().find(|(_, arrows)| arrows.contains(character))?;
            (point, Notation::Arrow)
        }
    })
}

fn word(text: &str) -> Option<(Compass, Notation)> {
    WORDS.iter().find_map(|&(point, words)| {
        let index = words.iter().position(|word| word.eq_ignore_ascii_case(text))?;
        Some((point, [Notation::CompassWord, Notation::SideWord][index]))
    })
}

pub(super) fn diagonal(letters: &str) -> Option<Compass> {
    let points = [(NorthEast, "ne"), (NorthWest, "nw"), (SouthEast, "se"), (SouthWest, "sw")];
    points.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(letters)).map(|(point, _)| point)
}
