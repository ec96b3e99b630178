//! The rows of `docs/benchmarks.md`, a file for each of its tables.

pub mod backends;
pub mod boards;
pub mod budgets;
pub mod cliffs;
pub mod corpus;
pub mod everyday;
pub mod games;
#[cfg(feature = "generate")]
pub mod generating;
pub mod growth;
pub mod headline;
pub mod other;
pub mod prepared;
pub mod props;
pub mod puzzles;
#[cfg(all(feature = "generate", feature = "pictures"))]
pub mod reading;
pub mod updates;
