//! The classes. All are immutable, and turn their contents into Python's values only when asked.

mod audit;
mod grade;
mod maze;
mod output;
mod pickle;
mod picture;
mod prepared;
mod solution;
mod version_1;

pub use audit::Audit;
pub use grade::{Grade, accuracy, register_as_mapping};
pub use maze::{Labels, Maze};
pub use output::array;
pub use pickle::restore;
pub use picture::Picture;
pub use prepared::{Prepared, prepare};
pub use solution::Solution;
