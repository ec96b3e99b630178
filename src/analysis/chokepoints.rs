//! The states that no route can avoid.
//!
//! They all lie on any one route. Walk along it, and keep track of how far ahead on it a detour
//! from anywhere behind can land: a state that no detour jumps over is unavoidable. Each state off
//! the route is explored once, so the time is linear.

use crate::error::Result;
use crate::memory::{self, TryGrow};
use crate::rules::{Cost, State};
use crate::search::graph::{Graph, Id};

#[derive(Clone, Copy)]
enum Place {
    Unexplored,
    Explored,
    OnRoute(u32),
}

/// In the order of play; empty if there is no route.
pub(super) fn chokepoints<S: State, V: Clone, C: Cost>(
    graph: &Graph<S, V, C>,
    optimal_only: bool,
) -> Result<Vec<Id>> {
    let onward = |&id: &Id| graph.best_edge(id).map(|edge| edge.to);
    let route = memory::collect(std::iter::successors(graph.optimal_starts().next(), onward))?;
    let mut places = memory::filled(Place::Unexplored, graph.len())?;
    for (index, &id) in (0..).zip(&route) {
        places[id as usize] = Place::OnRoute(index);
    }

    let mut pending = if optimal_only {
        memory::collect(graph.optimal_starts())
    } else {
        memory::collect(graph.starts())
    }?;
    let push_successors = |pending: &mut Vec<Id>, from: Id| {
        let mut edges =
            graph.edges(from).filter(|&edge| !optimal_only || graph.is_tight(from, edge));
        edges.try_for_each(|edge| pending.try_push(edge.to))
    };
    let (mut unavoidable, mut furthest) = (Vec::new(), 0);
    for (index, &here) in (0..).zip(&route) {
        while let Some(id) = pending.pop() {
            match places[id as usize] {
                Place::OnRoute(landing) => furthest = landing.max(furthest),
                // A detour to another goal avoids all that is left.
                Place::Unexplored if graph.is_goal(id) => return Ok(unavoidable),
                Place::Unexplored => {
                    places[id as usize] = Place::Explored;
                    push_successors(&mut pending, id)?;
                }
                Place::Explored => {}
            }
        }
        if furthest == index {
            unavoidable.try_push(here)?;
        }
        push_successors(&mut pending, here)?;
    }
    Ok(unavoidable)
}
