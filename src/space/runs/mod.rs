//! Steering, a whole run at a time.
//!
//! `Steer` counts the cells of a run in its state. For a route that is not needed: if one move is a
//! whole run, of any length allowed, the next must turn, and it is enough to know the axis.
//!
//! ```text
//! S > 1 > 2 > 3      With runs of 1 to 3, three moves lead right from S,
//!     |   |   |      and each goes on only up or down.
//! ```
//!
//! A node is the cell's bit in the line along which the run came. So the ends of all the runs one
//! way are neighbours in memory too.
//!
//! With U-turns the node needs the heading as well. So it does where runs have no limit: there the
//! first move of a run is as short as it may be, and others lengthen it by a cell.

mod narrow;
mod space;

pub(crate) use narrow::{NarrowMemory, NarrowRuns};
pub(super) use space::{Run, Runs};
