//! A file for each question. It picks the back end, and calls it.

mod alphabetical;
pub(super) mod decisions;
mod field;
mod nearest;
pub(super) mod partial;
mod route;
mod walk;
