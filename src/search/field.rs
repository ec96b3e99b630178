//! A cost for each of some states.

use crate::error::Result;
use crate::grid::Pos;
use crate::memory;
use crate::rules::{Cost, State};
use crate::space::scratch::Table;
use crate::space::{Depths, Measure, Node, Numbering, Scale, StateTable, Unit};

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
    pub unit: Unit,
    pub costs: CellCosts,
    /// A cell whose cost is higher has none.
    pub ceiling: u64,
    /// No fewer than the cells that have a cost.
    pub most_len: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum CellCosts {
    Table(Table<u64>),
    Depths(Depths),
}

impl CellField {
    /// For a cell of the grid.
    #[inline]
    pub fn units(&self, node: Node) -> Option<u64> {
        let units = match &self.costs {
            CellCosts::Table(table) => table.get(node),
            CellCosts::Depths(depths) => depths.get(node)?.into(),
        };
        (units <= self.ceiling).then_some(units)
    }

    /// The same, as a rule's cost.
    #[inline]
    pub fn cost<C: Cost>(&self, node: Node) -> Option<C> {
        self.units(node).map(|units| self.unit.cost(units))
    }

    /// Whether this cost is in range, and less than any that the cell has.
    #[inline]
    pub fn is_lowered_by(&self, node: Node, units: u64) -> bool {
        units <= self.ceiling && self.units(node).is_none_or(|known| units < known)
    }

    #[inline]
    pub fn set(&mut self, node: Node, units: Option<u64>) -> Result<()> {
        self.most_len =
            self.most_len + usize::from(units.is_some()) - usize::from(self.units(node).is_some());
        match &mut self.costs {
            CellCosts::Table(table) => *table.entry(node)? = units.unwrap_or(u64::UNREACHED),
            CellCosts::Depths(depths) => depths.set(node, units.map(|steps| steps as u32)),
        }
        Ok(())
    }

    /// Leaves no cell with a cost.
    pub fn clear(&mut self) {
        (self.costs, self.most_len) = (CellCosts::Table(Table::blank(u64::UNREACHED)), 0);
    }

    /// Adds the cells that have a cost to a list.
    pub fn list(&self, cells: &mut Vec<Pos>) {
        let has_cost = |&node: &Node| self.units(node).is_some();
        let pos = |node| self.cells.pos(node);
        match &self.costs {
            CellCosts::Table(table) => cells.extend(table.indices().filter(has_cost).map(pos)),
            CellCosts::Depths(_) => cells.extend(self.cells.nodes().filter(has_cost).map(pos)),
        }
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
                Some((node, field.cost(node)?))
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
