//! What an expert would write without this crate: a padded flat array, `u32` nodes, no allocation
//! for successors, and exact heuristics.

mod exits;
mod flat;
mod terrain;

pub use exits::Exits;
pub use flat::{Flat, KNIGHT, fewest_leaps};
pub use terrain::Terrain;
