//! The answer that was found in free text, apart from any rule.

use std::fmt;

use crate::grid::{Direction, Pos};

/// What a free-text reply says: moves, cells, that there is no route, or nothing readable.
///
/// A [`ReplyReader`](crate::formats::ReplyReader) makes one, and
/// [`grade_reply`](crate::grade_reply) grades it. The type parameter is the rule's move.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply<V = Direction>(pub(crate) Answer<V>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer<V> {
    Moves(Vec<Counted<V>>),
    /// Where each move ends, perhaps after the start.
    Cells(Vec<Spot>),
    NoRoute,
    /// With the reason.
    Unreadable(String),
}

/// A move, with the number that was written beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Counted<V> {
    pub via: V,
    pub count: Option<u64>,
}

/// A row and a column from 0, which may lie off any side of the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub row: i64,
    pub col: i64,
}

impl<V> Reply<V> {
    /// Why no answer could be read, if none could.
    pub fn why_unreadable(&self) -> Option<&str> {
        match &self.0 {
            Answer::Unreadable(reason) => Some(reason),
            _ => None,
        }
    }

    /// Whether the answer is that no route exists.
    pub fn claims_no_route(&self) -> bool {
        matches!(self.0, Answer::NoRoute)
    }
}

impl Spot {
    pub fn is(self, pos: Pos) -> bool {
        usize::try_from(self.row) == Ok(pos.row) && usize::try_from(self.col) == Ok(pos.col)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}
