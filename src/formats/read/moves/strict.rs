//! Text that is an answer and nothing else.

use super::assemble::{Written, assemble};
use super::conventions::{Conventions, Grammar};
use super::fault::Fault;
use super::lexer;
use super::token::Tokens;
use crate::answer::PieceMove;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::encoding::decode;
use crate::formats::read::source::split_lines;
use crate::grid::Bearing;
use crate::memory;

/// Reads an answer: `LDRU` or `NSEW` letters in either case, words, or arrows, run together or with
/// any usual separators and list numbers. The words *then*, *and*, *go*, *move*, *roll*, *slide*
/// and *step* are skipped. For an answer among other prose, use a
/// [`ReplyReader`](crate::formats::ReplyReader). Empty text is no moves.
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
    let conventions = &Conventions::default();
    let Written { steps, .. } = read(answer.as_ref(), Grammar::of::<V>(conventions))?;
    memory::collect(steps.moves().iter().map(|named| named.of_bearing()))
}

/// Reads an answer such as `Au Br`: a piece and then a direction, for each move. Directions,
/// separators and list numbers are those of [`read_moves`]. Use it to grade an answer under
/// [`Pieces`](crate::Pieces).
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
    let conventions = &Conventions::default();
    let Written { steps, names } = read(answer.as_ref(), Grammar::of_pieces(conventions, names))?;
    memory::collect(steps.moves().iter().map(|named| named.of_piece(&names)))
}

fn read(answer: &[u8], grammar: Grammar) -> Result<Written> {
    let text = decode(answer)?;
    let grammar = Grammar { is_strict: true, ..grammar };
    let mut tokens = Tokens::default();
    let line = lexer::read(&text, grammar, false, &mut tokens);
    if let Some(fault) = line.fault {
        return Err(placed(&fault, &text[..line.len]));
    }
    assemble(tokens, grammar).map_err(|fault| {
        let mut again = Tokens { refused: fault.token(), ..Tokens::default() };
        placed(&fault, &text[..lexer::read(&text, grammar, false, &mut again).len])
    })
}

fn placed(fault: &Fault, before: &str) -> Error {
    if fault.kind() == ErrorKind::OutOfMemory {
        return memory::refused(());
    }
    let line = split_lines(before).last().expect("even empty text has a line");
    line.end().error(fault.kind(), fault.to_string())
}
