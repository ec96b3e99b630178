//! What a search has found, and the way back from wherever it has been.

use super::route::Route;
use crate::error::Result;
use crate::memory::{self, refused};
use crate::space::Node;
use crate::space::scratch::Pile;

/// What a back end for routes gives, in the rule's own types.
pub(super) enum Answer<S, V, C> {
    /// Only if no route was asked for.
    Cost(C),
    Route(Route<S, V, C>),
    /// The budget has run out. These are the stops on the way to where the search came nearest.
    CutShort(Vec<S>),
}

/// What a search on cells has found, in units.
pub(super) struct Found {
    pub cost: u64,
    /// The stops of the route, the start first, or on foot its corners. Empty unless asked for.
    pub nodes: Vec<Node>,
}

/// The nodes that a search has expanded, in order, each with the index of the one that led to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    steps: Pile<TrailStep>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TrailStep {
    pub node: Node,
    pub parent: u32,
}

impl Trail {
    /// The parent of a start. The top bit of an index is free for other uses.
    pub const START: u32 = i32::MAX as u32;

    #[inline]
    pub fn clear(&mut self) {
        self.steps.clear();
    }

    pub fn steps(&self) -> &[TrailStep] {
        &self.steps
    }

    /// Returns the new step's index.
    #[inline(always)]
    pub fn push(&mut self, node: Node, parent: u32) -> Result<u32> {
        let index = self.steps.len() as u32;
        if index == Self::START {
            // The trail is then 16 GiB, and has no index left to give.
            return Err(refused(()));
        }
        self.steps.push(TrailStep { node, parent })?;
        Ok(index)
    }

    /// The nodes from a start to the step at `last`. None at all if that is `START`.
    pub fn chain(&self, last: u32) -> Result<Vec<Node>> {
        let step = |index: u32| self.steps.get(index as usize);
        let backwards = std::iter::successors(step(last), |later| step(later.parent));
        let mut nodes = memory::collect(backwards.map(|step| step.node))?;
        nodes.reverse();
        // On a stop tile, a ball takes a step to change its axis without moving.
        nodes.dedup();
        Ok(nodes)
    }

    /// Each node but the starts, with the node that led to it. Where a node comes twice, the later
    /// way to it is the cheaper.
    pub fn links(&self) -> impl Iterator<Item = (Node, Node)> {
        let link = |step: &TrailStep| Some((step.node, self.steps.get(step.parent as usize)?.node));
        self.steps.iter().filter_map(link)
    }
}
