//! Questions about routes, and the engine and kernels that answer them.

mod alphabetical;
mod cost_field;
mod engine;
mod flow_field;
mod frontier;
pub(crate) mod graph;
pub(crate) mod kernels;
pub(crate) mod optimal;
pub(crate) mod plan;
mod query;
mod route;
mod searcher;
pub(crate) mod table;

pub use cost_field::CostField;
pub use flow_field::FlowField;
pub use query::Query;
pub use route::Route;
pub use searcher::{Searcher, roll_distance};

use crate::rules::Movement;

pub(crate) type QueryOf<M> =
    Query<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;
pub(crate) type RouteOf<M> =
    Route<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;
