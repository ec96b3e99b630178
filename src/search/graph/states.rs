//! The states of a graph, and the number of each.

use super::moves::Id;
use crate::rules::State;
use crate::space::scratch::Table;
use crate::space::{Numbering, StateTable};

#[derive(Clone, Debug)]
pub(crate) enum States<S> {
    Cells { list: Vec<S>, cells: Numbering, ids: Table<Id> },
    Interned(StateTable<S>),
}

/// In `ids`, for a cell that is no state.
pub(super) const NO_ID: Id = Id::MAX;

impl<S: State> States<S> {
    /// In the order of their numbers.
    #[inline]
    pub fn list(&self) -> &[S] {
        match self {
            Self::Cells { list, .. } => list,
            Self::Interned(table) => table.states(),
        }
    }

    pub fn find(&self, state: &S) -> Option<Id> {
        match self {
            Self::Cells { cells, ids, .. } => {
                Some(ids.get(cells.find(state.pos())?)).filter(|&id| id != NO_ID)
            }
            Self::Interned(table) => table.find(state),
        }
    }
}
