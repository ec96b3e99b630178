//! Walking a maze without loops, from both ends, a straight run at a time.
//!
//! Where there is one route, the order of the search does not matter. So there is no priority queue
//! and no step from cell to cell: a few loads show a whole run with its side exits, and each exit
//! enters a crossing run.
//!
//! ```text
//! # # # . # # #
//! # x . x . E #      Entering the row at E finds both exits `x` at once.
//! # . # # # . #
//! ```
//!
//! Entering a run twice is either the two ends meeting, once, or a loop, and then the kernel
//! has lost its bet. So it has at an arrow or a portal.
//!
//! The runs entered form one tree from each end. After the ends meet, they go on until every open
//! exit is further from its own end than the meeting cell is. Any other route must leave one tree
//! by such an exit and enter the other by one, so it is longer.

mod entry;
mod runs;
mod search;

pub(crate) use search::Corridors;
