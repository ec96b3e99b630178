//! The way on foot from every cell to the nearest goal.
//!
//! A search spreads from the goals over the reversed floor. Where a step has a fixed cost no move
//! is stored: a best one is any that takes its cost off the way to go.

use super::field::CellField;
use crate::grid::{Grid, Pos};
use crate::rules::CornerCutting;
use crate::space::scratch::Table;
use crate::space::{Floor, Node, Space, Steps};

#[derive(Clone, Debug)]
pub(super) struct Flood {
    /// A copy, since a field describes the grid as it was.
    pub grid: Grid,
    pub corners: Option<CornerCutting>,
    pub field: CellField,
    /// For weighted steps, whose weights are not kept: the cell that each leads to.
    pub next: Option<Table<Node>>,
}

impl Flood {
    /// In `next`, for a cell that leads nowhere.
    pub const NOWHERE: Node = Node::MAX;

    /// The way of a best step, and where it lands.
    pub fn onward(&self, pos: Pos) -> Option<(u8, Pos)> {
        let from = self.field.cells.find(pos)?;
        let to_go = self.field.units(from)?;
        let mut steps = Steps::new(Floor::new(&self.grid), self.corners, self.field.unit);
        let mut best = None;
        let offered = steps.moves(from, |link| {
            let is_best = || match &self.next {
                Some(next) => next.get(from) == link.to,
                None => self.field.units(link.to).is_some_and(|rest| rest + link.cost == to_go),
            };
            if link.is_legal && best.is_none() && is_best() {
                best = Some((link.way, self.field.cells.pos(link.to)));
            }
            Ok(())
        });
        offered.ok().and(best)
    }
}
