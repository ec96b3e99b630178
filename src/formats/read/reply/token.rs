//! The parts of an answer.

use crate::answer::Spot;
use crate::grid::Compass;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    Move(Compass, Style),
    /// `SE` or `down-right`: one diagonal, or two moves.
    Pair(Compass, Compass),
    Piece(char),
    Count(u64, Touch),
    Cell(Spot),
    /// A comma or the like, which keeps a count from a move.
    Break,
}

/// How a move is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    SideWord,
    CompassWord,
    Ldru,
    Nsew,
    Wasd,
    Arrow,
    Action,
}

/// What stands against a count, with no space between.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Touch {
    /// `left 3` or `L3`.
    Nothing,
    /// `3L`.
    NextMove,
    /// `D3L`.
    BothMoves,
    /// `["left", 3]`.
    ClosingBracket,
}

impl Token {
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move(..) | Self::Pair(..))
    }

    pub fn is_cell(&self) -> bool {
        matches!(self, Self::Cell(_))
    }

    pub fn is_count(&self) -> bool {
        matches!(self, Self::Count(..))
    }

    pub fn style(&self) -> Option<Style> {
        match *self {
            Self::Move(_, style) => Some(style),
            _ => None,
        }
    }
}
