//! The name of a move under a rule with several pieces.

use std::fmt;

use crate::grid::{Direction, printable};

/// A piece and the way that it slides. It prints as `Au`, and sorts by piece and then direction.
///
/// It is the move of [`Pieces`](crate::Pieces), and
/// [`read_piece_moves`](crate::formats::read_piece_moves) reads a list of them from text.
///
/// ```
/// use mazeroll::{Direction, PieceMove};
///
/// assert_eq!(PieceMove::new('B', Direction::Right).to_string(), "Br");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PieceMove {
    piece: char,
    direction: Direction,
}

impl PieceMove {
    /// The piece of that name slides that way.
    pub const fn new(piece: char, direction: Direction) -> Self {
        Self { piece, direction }
    }

    /// The name of the piece.
    pub const fn piece(self) -> char {
        self.piece
    }

    /// The way that it sets off.
    pub const fn direction(self) -> Direction {
        self.direction
    }
}

impl fmt::Display for PieceMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", printable(self.piece), self.direction)
    }
}
