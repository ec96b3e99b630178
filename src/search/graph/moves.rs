//! The moves of a graph, in flat arrays.

use std::ops::Range;

/// The number of a state. States are numbered breadth first, so the starts come first.
pub(crate) type Id = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub index: usize,
    pub to: Id,
}

#[derive(Clone, Debug)]
pub(super) struct Moves {
    /// Where each state's moves begin, and where the last one's end. A goal has none: play is over.
    pub first: Vec<usize>,
    pub targets: Vec<Id>,
    /// Under a built-in rule, the way of each move.
    pub ways: Vec<u8>,
    pub starts: Id,
    pub goals: Vec<Id>,
}

impl Moves {
    pub fn ids(&self) -> Range<Id> {
        0..(self.first.len() - 1) as Id
    }

    #[inline]
    pub fn from(&self, id: Id) -> impl DoubleEndedIterator<Item = Edge> + Clone {
        let indices = self.first[id as usize]..self.first[id as usize + 1];
        indices.clone().zip(&self.targets[indices]).map(|(index, &to)| Edge { index, to })
    }
}

/// A value for each move. Where it follows from the move's way, it is stored only once.
#[derive(Clone, Debug)]
pub(super) enum Column<T> {
    ByWay(Vec<T>),
    ByEdge(Vec<T>),
}

impl<T> Column<T> {
    #[inline]
    pub fn get(&self, moves: &Moves, edge: Edge) -> &T {
        match self {
            Self::ByWay(values) => &values[usize::from(moves.ways[edge.index])],
            Self::ByEdge(values) => &values[edge.index],
        }
    }

    pub fn values(&self) -> &[T] {
        let (Self::ByWay(values) | Self::ByEdge(values)) = self;
        values
    }
}
