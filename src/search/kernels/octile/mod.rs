//! Stepping eight ways where no jump is possible: over weights, or past corners.
//!
//! It is a best-first search that takes the newest of equal cells first. From any cell, just two
//! steps lose nothing against the bound: the diagonal towards the goal, and the straight step along
//! the wider gap.
//!
//! ```text
//! S - . . . . .      S is 2 diagonal and 4 straight steps from G, so it tries `-` before `\`.
//! . \ . . . . .      Both then stay open for as long as possible, and one of them
//! . . . . . . G      usually gets past a wall or a heavy cell for nothing.
//! ```
//!
//! Buckets are only roughly in order, so a cell that is reached more cheaply is queued again, and
//! the search ends only when no bucket could beat the best route.
//!
//! For a group of goals it heads for their middle. It never steps on a portal, and declines once a
//! route through one might be shorter.

mod search;
mod square;

pub(crate) use search::OctileAStar;
