//! Which cells can be reached from which.
//!
//! Open cells are first gathered into *parts*, within which every move can plainly be undone. On
//! foot those are whole rooms; under any other rule each cell is one. The moves between parts form
//! a graph, and its strongly connected sets are the regions.
//!
//! After an edit on foot, `mend` moves the cells that change region, and `patches` keeps them apart
//! from the rest.

mod map;
mod mend;
mod merge;
mod parts;
mod patches;
mod update;

pub use map::{Region, Regions, regions};
