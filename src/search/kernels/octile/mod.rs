//! A* on the octile grid, for steps eight ways: over weights, past corners, or among a few specks.
//!
//! ```text
//! S - . . . . .      S is 2 diagonal and 4 straight steps from G, so it tries `-` before `\`.
//! . \ . . . . .      Both then stay open for as long as possible, and one of them
//! . . . . . . G      usually gets past a wall or a heavy cell for nothing.
//! ```
//!
//! From any cell, just those two steps lose nothing against the bound. The search takes the newest
//! of equal cells first, and so dives along them.
//!
//! A bucket holds keys that are only nearly equal. So a cell that is reached more cheaply is queued
//! again, and the search ends only when no bucket could beat the best route.

mod search;
mod square;

pub(crate) use search::OctileAStar;
