//! The states on optimal routes, in an order that every such route follows.

use super::moves::Id;
use super::whole::Graph;
use crate::error::Result;
use crate::memory::{self, TryGrow};
use crate::rules::{Cost, State};
use crate::search::engine::zero_cost_cycle;

/// Each state comes after all that lead to it by a tight move.
pub(crate) fn optimal_order<S: State, V: Clone, C: Cost>(
    graph: &Graph<S, V, C>,
) -> Result<Vec<Id>> {
    // For each state: 0 if it is on no optimal route, else 1 + the tight moves into it that are
    // still to be passed.
    let mut waiting = memory::filled(0_usize, graph.len())?;
    let mut states = memory::collect(graph.optimal_starts())?;
    for &start in &states {
        waiting[start as usize] = 1;
    }
    let mut done = 0;
    while let Some(&from) = states.get(done) {
        for edge in graph.tight_edges(from) {
            let count = &mut waiting[edge.to as usize];
            if *count == 0 {
                states.try_push(edge.to)?;
            }
            *count = (*count).max(1) + 1;
        }
        done += 1;
    }

    let mut order =
        memory::collect(graph.optimal_starts().filter(|&start| waiting[start as usize] == 1))?;
    let mut done = 0;
    while let Some(&from) = order.get(done) {
        for edge in graph.tight_edges(from) {
            waiting[edge.to as usize] -= 1;
            if waiting[edge.to as usize] == 1 {
                order.try_push(edge.to)?;
            }
        }
        done += 1;
    }

    match states.iter().find(|&&id| waiting[id as usize] > 1) {
        None => Ok(order),
        Some(&id) => Err(zero_cost_cycle(graph.state(id).pos())),
    }
}
