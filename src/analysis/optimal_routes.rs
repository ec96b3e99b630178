//! The optimal routes, one by one.

use crate::error::Result;
use crate::grid::Grid;
use crate::memory::TryGrow;
use crate::rules::Movement;
use crate::search::RouteOf;
use crate::search::graph::{GraphOf, Id};

/// An odometer over the tight moves. Each of them leads on to a goal, so there are no dead ends and
/// a route costs only its length.
pub(super) struct OptimalRoutes<'a, M: Movement, I> {
    pub rule: &'a M,
    pub grid: &'a Grid,
    pub graph: &'a GraphOf<M>,
    pub starts: I,
    /// The last route: each state short of the goal, and the index of the move taken from it.
    pub taken: Vec<(Id, usize)>,
}

impl<M: Movement, I: Iterator<Item = Id>> OptimalRoutes<'_, M, I> {
    /// The first tight move from `from` at or after `first`: its index and its end.
    fn tight_move(&self, from: Id, first: usize) -> Option<(usize, Id)> {
        let mut edges = self.graph.edges(from).enumerate().skip(first);
        edges
            .find(|&(_, edge)| self.graph.is_tight(from, edge))
            .map(|(index, edge)| (index, edge.to))
    }

    /// Completes the route from `here` by first moves.
    fn complete(&mut self, mut here: Id) -> Result<RouteOf<M>> {
        while let Some((index, next)) = self.tight_move(here, 0) {
            self.taken.try_push((here, index))?;
            here = next;
        }
        let start = self.taken.first().map_or(here, |&(start, _)| start);
        let edges =
            self.taken.iter().filter_map(|&(from, index)| self.graph.edges(from).nth(index));
        self.graph.route(self.rule, self.grid, start, edges)
    }
}

impl<M: Movement, I: Iterator<Item = Id>> Iterator for OptimalRoutes<'_, M, I> {
    type Item = Result<RouteOf<M>>;

    fn next(&mut self) -> Option<Self::Item> {
        // Go back to the last state that has another tight move, and take that.
        while let Some((from, index)) = self.taken.pop() {
            if let Some((index, next)) = self.tight_move(from, index + 1) {
                self.taken.push((from, index));
                return Some(self.complete(next));
            }
        }
        let start = self.starts.next()?;
        Some(self.complete(start))
    }
}
