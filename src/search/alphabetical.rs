//! The first optimal route in the order of its moves.

use std::cmp::Ordering;

use super::RouteOf;
use super::graph::{Edge, GraphOf};
use super::optimal::optimal_order;
use super::table::Id;
use crate::error::Result;
use crate::grid::Grid;
use crate::memory::{self, TryGrow};
use crate::rules::Movement;

/// A state that the least moves so far can lead to, and how.
struct Reached<'a, V, C> {
    id: Id,
    /// The index of the state before, and the move from it.
    by: Option<(usize, &'a Edge<V, C>)>,
}

/// Several starts, or one move emitted twice, can spell the same word, so this follows every state
/// that the least word so far reaches. The graph must have a route.
pub(super) fn first_route<M: Movement>(
    rule: &M,
    grid: &Grid,
    graph: &GraphOf<M>,
    order: fn(&M::Move, &M::Move) -> Ordering,
) -> Result<RouteOf<M>> {
    // Round a free cycle there may be no first word.
    optimal_order(graph)?;

    let mut reached = memory::collect(graph.optimal_starts().map(|id| Reached { id, by: None }))?;
    let mut layer = 0..reached.len();
    let mut end = loop {
        if let Some(end) = layer.clone().find(|&index| graph.is_goal(reached[index].id)) {
            break end;
        }
        let onward =
            |index: usize| graph.tight_edges(reached[index].id).map(move |edge| (index, edge));
        let mut moves = memory::collect(layer.clone().flat_map(onward))?;
        let least = moves.iter().map(|&(_, edge)| &edge.via).min_by(|a, b| order(a, b));
        let least = least.expect("short of the goal, an optimal route goes on");
        moves.retain(|(_, edge)| order(&edge.via, least).is_le());
        moves.sort_by_key(|(_, edge)| edge.to);
        moves.dedup_by_key(|(_, edge)| edge.to);
        for (index, edge) in moves {
            reached.try_push(Reached { id: edge.to, by: Some((index, edge)) })?;
        }
        layer = layer.end..reached.len();
    };

    let mut edges = Vec::new();
    while let Some((before, edge)) = reached[end].by {
        edges.try_push(edge)?;
        end = before;
    }
    graph.route(rule, grid, reached[end].id, edges.into_iter().rev())
}
