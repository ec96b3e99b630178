//! The way from every cell to the nearest goal.
//!
//! A search spreads from the goals over the reversed floor. Mostly no move is stored: a best one is
//! the first that takes its cost off the way to go.

use super::field::CellField;
use super::update::Basis;
use crate::grid::Pos;
use crate::space::scratch::Table;
use crate::space::{BuiltIn, Floor, Link, Node, Space, SpaceMemory};

#[derive(Clone, Debug)]
pub(crate) struct Flood {
    pub basis: Basis,
    pub field: CellField,
    /// Where the basis lacks the weights: the cell that each leads to.
    pub next: Option<Table<Node>>,
}

impl Flood {
    /// In `next`, for a cell that leads nowhere.
    pub const NOWHERE: Node = Node::MAX;

    /// The way of a best move, and where it ends.
    pub fn onward(&self, pos: Pos) -> Option<(u8, Pos)> {
        let from = self.field.cells.find(pos)?;
        let to_go = self.field.units(from)?;
        let memory = &mut SpaceMemory::default();
        let mut space =
            BuiltIn::new(self.basis.kind(), Floor::new(&self.basis.floor.grid), &[], memory);
        let mut best: Option<Link<u64>> = None;
        let offered = space.moves(from, |link| {
            let is_better = || match &self.next {
                // Round a very small board, two steps may lead to one cell.
                Some(next) => {
                    next.get(from) == link.to && best.is_none_or(|it| link.cost < it.cost)
                }
                None => {
                    best.is_none()
                        && self.field.units(link.to).is_some_and(|rest| rest + link.cost == to_go)
                }
            };
            if link.is_legal && is_better() {
                best = Some(link);
            }
            Ok(())
        });
        offered.ok().and(best).map(|link| (link.way, self.field.cells.pos(link.to)))
    }
}
