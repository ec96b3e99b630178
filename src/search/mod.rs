//! Questions about routes, and the engine and kernels that answer them.
//!
//! A [`Query`] is checked into a `Plan`. For each question, `choose` lists the back ends that might
//! answer, and the `Workspace` asks them in turn.

mod alphabetical;
mod built_in;
pub(crate) mod choose;
mod cost_field;
pub(crate) mod decisions;
pub(crate) mod ends;
mod engine;
mod field;
mod flood;
mod flow_field;
mod general;
pub(crate) mod graph;
mod kernels;
mod meter;
mod nearest;
pub(crate) mod plan;
mod pocket;
mod query;
mod regions;
mod route;
mod searcher;
mod solve;
pub(crate) mod stage;
#[cfg(test)]
pub(crate) mod switch;
mod task;
mod trail;
mod waypoints;
pub(crate) mod workspace;

pub use cost_field::CostField;
pub use flow_field::FlowField;
pub use query::{Query, QueryOf};
pub use regions::{Region, Regions, regions};
pub use route::{Route, RouteOf};
pub use searcher::{Searcher, roll_distance};
