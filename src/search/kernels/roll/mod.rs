//! Rolling, one axis at a time.
//!
//! A ball that a wall has halted gains nothing by rolling back: it would end where it could have
//! gone at once. So a state is a cell and the axis of its next roll, and "done" is one bit for
//! each. Two bit scans find the ends of a run, and each end is a state on the other axis.
//!
//! ```text
//! # a . S . . b #      S rolls to a and to b, which next roll up or down.
//! . . . . G . . .      The roll to b goes one cell towards G, then two away from it.
//! ```
//!
//! With the Manhattan bound, a roll raises the key by twice the cells that it goes away from the
//! goal, so a ring of buckets replaces the heap. A state first leaves it at its least cost, which
//! its bucket implies, so no cost is stored.
//!
//! After a stop tile, an arrow or a portal, a ball gets both axes.

mod ball;
mod guides;
mod play;
mod search;

pub(crate) use search::Roller;
