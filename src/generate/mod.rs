//! Mazes, sliding levels and levels for any rule, made to order.
//!
//! An [`Order`] makes level `index` of `seed`. That level depends on nothing else, so a batch can
//! be split between threads or machines. An order that cannot be met is an error that says how near
//! it came, and never a level that misses it.
//!
//! ```
//! use mazeroll::generate::{IceOrder, Order};
//! use mazeroll::{Query, audit};
//!
//! let order = IceOrder::new(12, 12).moves(10..=14).unique(true).no_traps(true);
//! for level in order.levels(7, 3) {
//!     let report = audit(order.rule(), &level?.grid, &Query::new())?;
//!     assert!(matches!(report.cost(), Some(10..=14)));
//!     assert_eq!((report.route_count().exact(), report.traps().count()), (Some(1), 0));
//! }
//! # Ok::<(), mazeroll::Error>(())
//! ```

mod anneal;
mod annealed;
mod any_rule;
mod blocks;
mod by_search;
mod carve;
mod census;
mod cut;
mod dice;
mod digest;
mod draft;
mod ends;
mod even;
mod ice;
mod maze;
mod mend;
mod order;
mod prop_counts;
mod ranges;
mod referee;
mod rink;
mod sealed_floor;
mod splits;
mod terms;
mod walls;

pub use any_rule::RuleOrder;
pub use ice::IceOrder;
pub use maze::MazeOrder;
pub use order::{Level, Levels, Order};
pub use splits::Splits;
pub use walls::Layout;
