//! The moves of a graph, in flat arrays.

use std::ops::Range;

use crate::space::Node;
use crate::space::scratch::Table;

/// The number of a state. States are numbered breadth first, so the starts come first.
pub(crate) type Id = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub to: Id,
    /// Its place among all the moves, where they are listed.
    pub(super) index: usize,
    /// Under a built-in rule, its place among the rule's steps.
    pub(super) way: u8,
}

/// A goal has no moves: play is over.
#[derive(Clone, Debug)]
pub(super) enum Moves {
    Listed(List),
    /// Steps to neighbours, which need not be listed to be known.
    Steps(Steps),
}

#[derive(Clone, Debug)]
pub(super) struct List {
    /// Where each state's moves begin, and where the last one's end.
    pub first: Vec<usize>,
    pub targets: Vec<Id>,
    /// Empty unless the rule is built in.
    pub ways: Vec<u8>,
}

#[derive(Clone, Debug)]
pub(super) struct Steps {
    /// For each state, a bit for each way that is a move.
    pub exits: Vec<u8>,
    /// What each way adds to a node.
    pub offsets: [Node; 8],
}

impl List {
    pub fn ids(&self) -> Range<Id> {
        0..(self.first.len() - 1) as Id
    }

    #[inline]
    pub fn from(&self, id: Id) -> Edges<'_> {
        Edges::Listed(self, self.first[id as usize]..self.first[id as usize + 1])
    }
}

/// The moves from one state.
#[derive(Clone)]
pub(super) enum Edges<'a> {
    Listed(&'a List, Range<usize>),
    Steps { offsets: &'a [Node; 8], ids: &'a Table<Id>, node: Node, exits: u8 },
}

impl Iterator for Edges<'_> {
    type Item = Edge;

    #[inline(always)]
    fn next(&mut self) -> Option<Edge> {
        match self {
            Self::Listed(list, indices) => indices.next().map(|index| Edge {
                to: list.targets[index],
                index,
                way: list.ways.get(index).copied().unwrap_or(0),
            }),
            Self::Steps { offsets, ids, node, exits } => {
                // With no exit left this is 8, which has no offset.
                let way = exits.trailing_zeros();
                let offset = offsets.get(way as usize)?;
                *exits &= *exits - 1;
                Some(Edge { to: ids.get(node.wrapping_add(*offset)), index: 0, way: way as u8 })
            }
        }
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
    pub fn get(&self, edge: Edge) -> &T {
        match self {
            Self::ByWay(values) => &values[usize::from(edge.way)],
            Self::ByEdge(values) => &values[edge.index],
        }
    }

    pub fn values(&self) -> &[T] {
        let (Self::ByWay(values) | Self::ByEdge(values)) = self;
        values
    }
}
