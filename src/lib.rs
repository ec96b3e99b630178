//! Exact, fast maze solving.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod analysis;
#[cfg(feature = "parallel")]
pub mod batch;
mod error;
pub mod formats;
#[cfg(feature = "generate")]
pub mod generate;
mod grid;
pub mod limits;
mod memory;
mod rules;
mod search;

pub use analysis::{
    Audit, Branches, Choice, Decision, FloorPlan, Grade, Hint, Luck, Outlook, RouteCount, Verdict,
    Wall, audit, branches, count_luck, decision_count, floor_plan,
};
pub use error::{Error, ErrorKind};
pub use grid::{Compass, Direction, Grid, Pos, Tile, Track, WallFlag};
pub use rules::{
    CornerCutting, Cost, Halt, Heading, Leap, Minimize, Movement, Octile, Offset, Refusal, Roll,
    Slide, State, Steer, Step, Step8, Weighted,
};
pub use search::{CostField, FlowField, Query, Route, Searcher, roll_distance};
