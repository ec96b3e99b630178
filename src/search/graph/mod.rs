//! The reachable moves, with each state's cost to the goal.
//!
//! A move is *tight* if its cost is exactly what it takes off the cost to the goal. The optimal
//! routes are the chains of tight moves from the cheapest starts. Flow fields, counts, decisions,
//! traps, hints and grades all read from this one structure.

mod backward;
mod build;
mod by_rule;
mod moves;
mod on_cells;
mod optimal;
mod states;
mod whole;

pub(crate) use moves::{Edge, Id};
pub(crate) use optimal::{Optimal, Rank};
pub(crate) use states::States;
pub(crate) use whole::{Graph, GraphOf};
