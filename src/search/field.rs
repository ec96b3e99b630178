//! A cost for each of some states.

use crate::error::Result;
use crate::grid::Pos;
use crate::memory;
use crate::rules::{Cost, State};
use crate::space::scratch::Table;
use crate::space::{Measure, Node, Numbering, Scale, StateTable};

#[derive(Clone, Debug)]
pub(crate) enum Field<S, C> {
    Cells(CellField),
    /// With a cost, or none, for each state in the table.
    States(StateTable<S>, Vec<Option<C>>),
}

/// In units.
#[derive(Clone, Debug)]
pub(crate) struct CellField {
    pub cells: Numbering,
    pub costs: Table<u64>,
    /// No fewer than the cells that have a cost.
    pub most_len: usize,
}

impl CellField {
    #[inline]
    pub fn units(&self, node: Node) -> Option<u64> {
        Some(self.costs.get(node)).filter(|&units| units != u64::UNREACHED)
    }

    /// The cells that have a cost.
    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        let reached = self.costs.iter().filter(|&(_, units)| units != u64::UNREACHED);
        reached.map(|(node, _)| self.cells.pos(node))
    }
}

impl<S: State, C: Cost> Field<S, C> {
    pub fn of_states<K: Scale<C>>(states: StateTable<S>, costs: &Table<K>) -> Result<Self> {
        let cost = |id| Some(costs.get(id)).filter(|&cost| cost != K::UNREACHED).map(K::cost);
        let costs = memory::collect(states.ids().map(cost))?;
        Ok(Self::States(states, costs))
    }

    /// A number that no other state has, and the state's cost.
    #[inline]
    pub fn find(&self, state: &S) -> Option<(Node, C)> {
        match self {
            Self::Cells(field) => {
                let node = field.cells.find(state.pos())?;
                Some((node, field.units(node)?.cost()))
            }
            Self::States(states, costs) => {
                let id = states.find(state)?;
                Some((id, costs[id as usize]?))
            }
        }
    }

    #[inline]
    pub fn get(&self, state: &S) -> Option<C> {
        self.find(state).map(|(_, cost)| cost)
    }
}
