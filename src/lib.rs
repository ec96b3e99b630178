//! Exact, fast answers about mazes on a grid.
//!
//! A [`Grid`] and a [`Movement`] rule feed every search and analysis.
//!
//! ```
//! use mazeroll::{Grid, Luck, Searcher, Step, count_luck, roll_distance};
//!
//! let grid: Grid = "S..#\n....\n#..G".parse()?;
//! assert_eq!(roll_distance(&grid, (0, 0), (2, 3))?, Some(5)); // positions are (row, col)
//! assert_eq!(count_luck(&grid, 3)?, Luck::Impressed);
//!
//! let route = Searcher::new(Step::new()).route(&grid, (0, 0), (0, 2))?.unwrap();
//! assert_eq!(route.to_string(), "rr");
//! # Ok::<(), mazeroll::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | answer the two classic problems | [`roll_distance`], [`count_luck`], [`decision_count`] |
//! | open, solve, grade and save a level that names its own rule | [`Level`] |
//! | let someone play such a level, a move at a time | [`level::Game`] |
//! | choose how to move | [`Roll`], [`Step`], [`Step8`], [`Hex`], [`Weighted`], [`Leap`], [`Steer`], or your own [`Movement`] |
//! | slide several pieces, or pass over many cells | [`Pieces`], [`Collect`] |
//! | play crates, keys, gates and cracks, or a mechanic of your own | [`Props`], [`Mechanic`] |
//! | find a distance, a route or a field | [`Searcher`], with a [`Query`] for options |
//! | add terrain costs, or choose a rule at run time | [`Weights`], [`AnyRule`] |
//! | follow a map that changes, or ask many questions of one that does not | [`Searcher::update_flow_field`], [`RouteSearch`]; [`prepare`] |
//! | know what can be reached or seen | [`regions`], [`Grid::has_line_of_sight`] |
//! | count routes and decisions | [`branches`] |
//! | find traps, give hints, grade answers | [`audit`]; [`grade`] for a level too large for one |
//! | grade free text, such as a language model's | [`formats::ReplyReader`], [`grade_reply`] |
//! | read, write and draw | [`formats`]; the features `files`, `npy`, `png`, `pictures`, `svg`, `ros`, `serde` and `json` add to it |
//! | make levels | `generate`, with the feature of that name |
//! | use threads | `batch`, with the feature `parallel` |
//!
#![doc = include_str!("../docs/semantics.md")]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod analysis;
mod answer;
#[cfg(feature = "parallel")]
pub mod batch;
mod error;
pub mod formats;
#[cfg(feature = "generate")]
pub mod generate;
mod grid;
pub mod level;
pub mod limits;
mod memory;
mod named;
mod option_name;
mod rules;
mod search;
mod space;
mod union_find;
#[cfg(feature = "serde")]
mod versioned;

pub use analysis::{
    Audit, Branches, Choice, Decision, FloorPlan, Grade, Hint, Luck, Outlook, RouteCount, Verdict,
    Wall, audit, branches, count_luck, decision_count, floor_plan, grade, grade_reply,
};
pub use answer::{PieceMove, Reply};
pub use error::{Error, ErrorKind};
pub use grid::{
    Compass, Direction, Grid, HexLayout, Mirror, Offset, Pos, Prop, Tile, Track, WallFlag, Weights,
    Wrap,
};
pub use level::Level;
pub use option_name::{OptionGroup, OptionName};
pub use rules::{
    AnyRule, Changes, Collect, Contact, CornerCutting, Cost, Effect, Halt, Haul, Hex, InMoves,
    Leap, Lineup, Mechanic, Minimize, Movement, Octile, Pieces, Pose, Props, Refusal, Roll,
    Situation, Slide, State, Steer, Step, Step8, Weighted, Weighted8, WithMechanic,
};
pub use search::{
    CostField, FlowField, Prepared, Progress, Query, QueryOf, Region, Regions, Route, RouteOf,
    RouteSearch, RouteSearchOf, Searcher, prepare, regions, roll_distance,
};

// These tests force one back end at a time, by a switch that only a unit test can reach. They share
// the suite's support code, which calls the crate by its name.
#[cfg(test)]
extern crate self as mazeroll;
#[cfg(test)]
#[path = "../tests/backends/mod.rs"]
mod backends;

/// Runs the Rust in the manual as doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/searching.md")]
#[doc = include_str!("../docs/puzzles.md")]
#[doc = include_str!("../docs/props.md")]
#[doc = include_str!("../docs/rules.md")]
#[doc = include_str!("../docs/formats.md")]
#[doc = include_str!("../docs/limits.md")]
#[cfg_attr(feature = "generate", doc = include_str!("../docs/levels.md"))]
struct Manual;
