//! What a best-first search asks of a space, and of its goals.

use super::abort::Attempt;
use super::entry::{Entry, Link};
use super::measure::Measure;
use super::numbering::Node;
use super::scratch::{Pile, Room, Table};
use crate::grid::Pos;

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

    /// Whether `expand` itself sees to it that no node is expanded at more than its least cost. The
    /// search's costs may then be incomplete.
    #[inline]
    fn keeps_own_costs(&self) -> bool {
        false
    }

    /// Whether a link that is not legal leads back to its own node. It then cannot improve on a
    /// cost, and needs no test.
    const ILLEGAL_LINKS_STAY: bool = false;

    /// The most links that one node offers.
    fn most_links(&self) -> usize;

    /// Adds to `fresh` an entry for each move from the batch that improves on a cost. This is the
    /// search's hot loop, and is kept apart from it so that each space's has the registers to
    /// itself.
    #[inline(never)]
    fn expand(
        &mut self,
        batch: &[Entry<Self::Cost>],
        costs: &mut Table<Self::Cost>,
        fresh: &mut Pile<Entry<Self::Cost>>,
    ) -> Attempt<()> {
        let most_links = self.most_links();
        for chunk in batch.chunks((LINKS_AT_ONCE / most_links).max(1)) {
            // Either way, so that a warm search needs no more room than it did while cold.
            let most = chunk.len() * most_links;
            fresh.make_room(most)?;
            let Some(array) = costs.whole_array() else {
                self.expand_slowly(chunk, costs, fresh)?;
                continue;
            };
            fresh.fill_with(most, |room| self.relax_all(chunk, array, room))??;
        }
        Ok(())
    }

    /// The same for a few entries, with room made for all their links.
    #[inline(always)]
    fn relax_all(
        &mut self,
        batch: &[Entry<Self::Cost>],
        costs: &mut [Self::Cost],
        fresh: &mut Room<Entry<Self::Cost>>,
    ) -> Attempt<()> {
        for &entry in batch {
            self.moves(
                entry.node(),
                #[inline(always)]
                |link| {
                    let is_legal = link.is_legal | Self::ILLEGAL_LINKS_STAY;
                    entry.relax_in(Link { is_legal, ..link }, costs, fresh)
                },
            )?;
        }
        Ok(())
    }

    /// The same, while the costs are not yet an array.
    #[inline(never)]
    fn expand_slowly(
        &mut self,
        batch: &[Entry<Self::Cost>],
        costs: &mut Table<Self::Cost>,
        fresh: &mut Pile<Entry<Self::Cost>>,
    ) -> Attempt<()> {
        for &entry in batch {
            self.moves(entry.node(), |link| {
                if link.is_legal {
                    entry.relax(link, costs, fresh)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Room is made for so many links at a time.
const LINKS_AT_ONCE: usize = 1024;

pub(crate) trait Goal<S: Space> {
    /// False if no node meets it.
    const CAN_BE_MET: bool = true;

    fn is_met(&self, space: &S, node: Node) -> bool;

    /// False if the bound is always zero.
    fn has_bound(&self) -> bool;

    /// A cost that no route from the node to a goal can beat.
    fn bound(&self, space: &S, node: Node) -> S::Cost;

    /// Of two nodes that the bound rates alike, a dive takes the one for which this is less.
    #[inline(always)]
    fn tie_break(&self, _: &S, _: Node) -> u64 {
        0
    }
}

/// The goal of a field: nothing ends the search, and nothing guides it.
pub(crate) struct Everywhere;

impl<S: Space> Goal<S> for Everywhere {
    const CAN_BE_MET: bool = false;

    #[inline(always)]
    fn is_met(&self, _: &S, _: Node) -> bool {
        false
    }

    #[inline(always)]
    fn has_bound(&self) -> bool {
        false
    }

    #[inline(always)]
    fn bound(&self, _: &S, _: Node) -> S::Cost {
        S::Cost::ZERO
    }
}
