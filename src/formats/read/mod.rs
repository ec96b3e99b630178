//! Reading mazes and answers.

mod alphabet;
mod answer;
mod blank_floor;
mod brackets;
mod builder;
mod cells;
mod dialect;
mod fit;
mod foreign;
mod glyph_rows;
mod heading;
mod judge;
mod layout;
mod moving_ai;
mod notation;
mod openings;
mod options;
mod parsed;
#[cfg(feature = "png")]
mod picture;
mod picture_format;
mod piece_moves;
mod problem;
mod reader;
mod rooms;
mod separator;
mod source;
mod spaces;
mod stored_json;
mod table;
mod text;
mod thin_walls;
mod tile_ids;
mod underscores;
mod weights;

pub use answer::read_moves;
pub use dialect::Dialect;
pub use fit::Fit;
pub use judge::{LuckCase, read_luck_cases};
pub use moving_ai::{Scenario, read_scenarios};
pub use parsed::Parsed;
pub use piece_moves::read_piece_moves;
pub use reader::Reader;
