//! Which cells can be reached from which.
//!
//! Open cells are first gathered into *parts*, within which every move can plainly be undone. On
//! foot those are whole rooms; under any other rule each cell is one. The moves between parts form
//! a graph, and its strongly connected sets are the regions.

mod links;
mod merge;
mod parts;
mod snapshot;
mod strong;

pub use snapshot::{Region, Regions, regions};
