//! What an expert would write without this crate: a padded flat array, `u32` nodes, no allocation
//! for successors, and exact heuristics.

mod boards;
mod exits;
mod flat;
pub mod props;
mod puzzles;
mod terrain;

pub use boards::{Hexagons, Torus};
pub use exits::Exits;
pub use flat::{Flat, KNIGHT, fewest_leaps};
pub use puzzles::{fewest_moves_of_robots, fewest_moves_to_paint, fewest_steps_to_collect};
pub use terrain::Terrain;
