//! Reading mazes and answers.

mod alphabet;
mod answer;
mod brackets;
mod builder;
mod cells;
mod glyph_rows;
mod judge;
mod moving_ai;
mod notation;
mod openings;
#[cfg(feature = "png")]
mod picture;
mod piece_moves;
mod reader;
mod source;
mod spaces;
mod thin_walls;
mod weights;

pub use answer::read_moves;
pub use judge::{LuckCase, read_luck_cases};
pub use moving_ai::{Scenario, read_scenarios};
pub use piece_moves::read_piece_moves;
pub use reader::{Dialect, Parsed, Reader};
