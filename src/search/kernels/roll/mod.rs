//! Rolling, one axis at a time.
//!
//! A ball that a wall has halted gains nothing by rolling back: it would end where it could have
//! gone at once. So a state is a cell and the axis that the ball came along, and the closed set is
//! one bit for each. Two bit scans find the ends of the crossing run, which are the next states.
//!
//! ```text
//! # a . S . . b #      S rolls to a and to b, which next roll up or down.
//! . . . . G . . .      The roll to b goes one cell towards G, then two away from it.
//! ```
//!
//! Under A* with the Manhattan bound, a roll raises the key by twice the cells that it goes away
//! from the goal, so a ring of buckets replaces the heap. A state first leaves it at its least
//! cost, which its bucket, or *level*, implies. So no cost is stored.
//!
//! `one_way` is that search, and answers everything. `two_way` adds one backwards from the goal,
//! and gives the distance between two cells sooner where walls are few.

mod ball;
mod course;
mod guides;
mod one_way;
mod roller;
mod two_way;

pub(crate) use roller::Roller;
