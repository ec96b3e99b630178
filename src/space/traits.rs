//! What the engine asks of a space, and of its goals.

use super::attempt::Attempt;
use super::measure::Measure;
use super::numbering::Node;
use crate::grid::Pos;

/// A move, or a place where one might have been.
///
/// A space on cells offers every way, legal or not, so that the engine can weigh them without a
/// branch that random walls would make it mispredict. Even then `to` is a node of the space.
#[derive(Clone, Copy)]
pub(crate) struct Link<K> {
    pub is_legal: bool,
    /// An index into the steps of the rule's `Spec`.
    pub way: u8,
    pub to: Node,
    pub cost: K,
}

pub(crate) trait Space {
    type Cost: Measure;

    /// Every node lies below this. `None` if nodes are numbered as they are met.
    fn node_limit(&self) -> Option<usize>;

    fn pos(&self, node: Node) -> Pos;

    /// Offers the moves from a node, in the rule's own order.
    fn moves(
        &mut self,
        from: Node,
        offer: impl FnMut(Link<Self::Cost>) -> Attempt<()>,
    ) -> Attempt<()>;

    /// The same, for a search that has `spent` so much. A space that stores the states that it meets
    /// leaves out those that are out of range.
    #[inline(always)]
    fn moves_after(
        &mut self,
        from: Node,
        _spent: Self::Cost,
        offer: impl FnMut(Link<Self::Cost>) -> Attempt<()>,
    ) -> Attempt<()> {
        self.moves(from, offer)
    }
}

pub(crate) trait Goal<S: Space> {
    fn is_met(&self, space: &S, node: Node) -> bool;

    /// A cost that no route from the node to a goal can beat.
    fn bound(&self, space: &S, node: Node) -> S::Cost;
}

/// The goal of a field: nothing ends the search, and nothing guides it.
pub(crate) struct Everywhere;

impl<S: Space> Goal<S> for Everywhere {
    #[inline(always)]
    fn is_met(&self, _: &S, _: Node) -> bool {
        false
    }

    #[inline(always)]
    fn bound(&self, _: &S, _: Node) -> S::Cost {
        S::Cost::ZERO
    }
}
