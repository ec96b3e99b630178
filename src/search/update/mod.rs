//! Bringing a field up to date after edits.
//!
//! A field keeps its `Basis`: what it was made from. That tells which cells have changed since, and
//! `repair` mends the costs from there.

mod basis;
mod repair;

pub(super) use basis::Basis;
pub(super) use repair::{Spread, repair};
