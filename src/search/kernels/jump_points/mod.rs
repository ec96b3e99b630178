//! Jump point search on the bit planes, four ways or eight.
//!
//! ```text
//! S . . . # # . .      S sweeps to `s` and scans along each row on the way.
//! . s - - - - J .      The wall ends beside J, which is queued.
//! ```
//!
//! Of many equal routes, follow only the one that *sweeps* first (diagonally with eight ways,
//! vertically with four) and then goes straight. It has to turn again only where a wall beside it
//! ends, so only those cells are queued, and bit scans find them. Equal routes are skipped, so this
//! must never feed counts or decisions.
//!
//! The argument for skipping a step looks only at the 3×3 square round a cell. So it fails only at
//! an odd cell: a scan stops there, and every move from it is tried.
//!
//! Until the best route is found, one of its points is queued at its least cost. A bucket holds
//! keys that are only nearly equal. So a point that is reached more cheaply is queued again, and
//! the search ends only when no bucket could beat the best route.

mod scan;
mod search;
mod successors;

pub(crate) use search::JumpPoints;
