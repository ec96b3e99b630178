//! A way to a node, on its way through a search.

use std::hint::select_unpredictable;

use super::abort::Attempt;
use super::measure::Measure;
use super::numbering::Node;
use super::scratch::{Pile, Room, Table};
use crate::error::Result;

/// A node, and an index into the search's trail, which whatever it leads to inherits. They share a
/// word because the hot loops are bound by their stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place(u64);

impl Place {
    #[inline(always)]
    pub fn new(node: Node, step: u32) -> Self {
        Self(u64::from(node) << 32 | u64::from(step))
    }

    #[inline(always)]
    pub fn node(self) -> Node {
        (self.0 >> 32) as Node
    }

    #[inline(always)]
    pub fn step(self) -> u32 {
        self.0 as u32
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry<K> {
    pub place: Place,
    pub cost: K,
}

/// A move, or a place where one might have been.
///
/// A space on cells offers every way, legal or not, so that they can be weighed without a branch
/// that random walls would make the processor mispredict. Even then `to` is a node of the space.
#[derive(Clone, Copy)]
pub(crate) struct Link<K> {
    pub is_legal: bool,
    /// An index into the steps of the rule's `Spec`.
    pub way: u8,
    pub to: Node,
    pub cost: K,
}

impl<K: Measure> Entry<K> {
    #[inline(always)]
    pub fn node(self) -> Node {
        self.place.node()
    }

    /// Lowers the `known` cost of the link's end if this way there is cheaper, and says whether it
    /// is.
    #[inline(always)]
    fn follow(self, link: Link<K>, known: &mut K) -> (bool, Self) {
        let cost = select_unpredictable(link.is_legal, self.cost.plus(link.cost), K::UNREACHED);
        let improves = cost < *known;
        *known = select_unpredictable(improves, cost, *known);
        (improves, Self { place: Place::new(link.to, self.place.step()), cost })
    }

    /// As `relax`, once the costs are an array.
    #[inline(always)]
    pub(super) fn relax_in(
        self,
        link: Link<K>,
        costs: &mut [K],
        fresh: &mut Room<Self>,
    ) -> Attempt<()> {
        let (improves, next) = self.follow(link, &mut costs[link.to as usize]);
        fresh.push_if(improves, next);
        Ok(())
    }

    /// If the link from here improves on a cost, records that, and adds an entry to `fresh`.
    #[inline(always)]
    pub(super) fn relax(
        self,
        link: Link<K>,
        costs: &mut Table<K>,
        fresh: &mut Pile<Self>,
    ) -> Result<()> {
        let (improves, next) = self.follow(link, costs.entry(link.to)?);
        fresh.push_if(improves, next)
    }
}
