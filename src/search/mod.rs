//! Questions about routes, and the searches that answer them.
//!
//! A [`Query`] is checked into a `Request`. Each file of `questions` picks a back end for it, and
//! calls that: a kernel, or best-first search `on_cells` or `on_states`.

mod best_first;
mod call;
mod check;
mod cost_field;
mod field;
mod flood;
mod flow_field;
mod gaps;
pub(crate) mod graph;
mod kernels;
mod links;
mod meter;
mod on_cells;
mod on_states;
mod places;
mod prepared;
mod query;
mod questions;
mod regions;
mod request;
mod resume;
mod route;
mod searcher;
mod strong;
pub(crate) mod switch;
mod trail;
mod update;
mod walled_in;
mod waypoints;

pub(crate) use call::{Call, Workspace};
pub(crate) use check::{Purpose, RequestMemory, check_state};
pub use cost_field::CostField;
pub(crate) use field::Field;
pub use flow_field::FlowField;
pub(crate) use flow_field::Flows;
pub use prepared::{Prepared, prepare};
pub use query::{Query, QueryOf};
pub(crate) use questions::decisions::fewest_decisions;
pub use regions::{Region, Regions, regions};
pub(crate) use request::Request;
pub use resume::{Progress, RouteSearch, RouteSearchOf};
pub use route::{Route, RouteOf};
pub use searcher::{Searcher, roll_distance};
