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
#[cfg(test)]
pub(crate) mod switch;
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

/// A way to an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Backend {
    Roll,
    Corridors,
    Forks,
    Detours,
    Jump,
    Flood,
    Patches,
    Engine,
}

impl Backend {
    /// Whether to try a back end that can serve, given whether it `suits` the terrain.
    fn is_chosen(self, suits: bool) -> bool {
        #[cfg(test)]
        if let Some(forced) = switch::forced() {
            return forced == self;
        }
        suits
    }

    fn answers<T>(self, answer: T) -> T {
        #[cfg(test)]
        switch::note_answer(self);
        answer
    }
}
