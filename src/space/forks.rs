//! Walking where steps count first and decisions break ties.

use super::abort::Attempt;
use super::entry::Link;
use super::floor::{Floor, STRAIGHT_WAYS};
use super::numbering::Node;
use super::traits::Space;
use crate::grid::Pos;

/// A move pays for the decision at the cell where it ends. Past a portal, whether that is a
/// decision depends on where the move came from.
pub(crate) struct Forks<'a> {
    pub floor: Floor<'a>,
    /// Sorted. Play ends there, so they are never decisions.
    pub goals: &'a [Pos],
}

impl Forks<'_> {
    /// A step costs `1 << STEP_BITS`, which is more than any route has decisions.
    pub const STEP_BITS: u32 = 31;

    pub fn is_decision(&self, left: Option<Node>, here: Node) -> bool {
        let exits = self.floor.exits(here);
        let goes_on =
            |&way: &_| exits.has(way) && Some(self.floor.landing(here, exits, way)) != left;
        let ways_on = STRAIGHT_WAYS.into_iter().filter(goes_on).count();
        ways_on > 1 && self.goals.binary_search(&self.pos(here)).is_err()
    }
}

impl Space for Forks<'_> {
    type Cost = u64;

    fn most_links(&self) -> usize {
        STRAIGHT_WAYS.len()
    }

    fn node_limit(&self) -> Option<usize> {
        Some(self.floor.cells.node_limit())
    }

    fn pos(&self, node: Node) -> Pos {
        self.floor.cells.pos(node)
    }

    fn moves(
        &mut self,
        from: Node,
        mut offer: impl FnMut(Link<u64>) -> Attempt<()>,
    ) -> Attempt<()> {
        let exits = self.floor.exits(from);
        for (way, point) in (0..).zip(STRAIGHT_WAYS).filter(|&(_, point)| exits.has(point)) {
            let to = self.floor.landing(from, exits, point);
            let cost = (1 << Self::STEP_BITS) + u64::from(self.is_decision(Some(from), to));
            offer(Link { is_legal: true, way, to, cost })?;
        }
        Ok(())
    }
}
