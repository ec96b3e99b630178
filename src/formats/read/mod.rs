//! Reading mazes and answers.

mod binary;
mod dialect;
mod encoding;
mod fit;
pub(crate) mod header;
mod moves;
#[cfg(feature = "npy")]
mod npy;
mod openings;
mod options;
mod parsed;
#[cfg(feature = "png")]
mod picture;
mod picture_format;
mod reader;
mod reply;
mod rooms;
mod source;
mod staggered;
mod text;
mod tile_ids;

pub use dialect::Dialect;
pub(crate) use encoding::decode_exactly;
pub use fit::Fit;
pub use header::split_levels;
pub use moves::{AnswerForm, read_moves, read_piece_moves};
pub(crate) use openings::border_openings;
pub use parsed::Parsed;
#[cfg(feature = "ros")]
pub(crate) use picture::ros::{RosPicture, read_ros_map};
pub use reader::Reader;
pub(crate) use reply::PROMPT_END;
pub use reply::ReplyReader;
pub(crate) use source::numbered_lines;
pub(crate) use staggered::unstagger;
#[cfg(feature = "json")]
pub(crate) use text::StoredJson;
pub(super) use text::is_like_a_lake;
pub use text::{LuckCase, Scenario, read_luck_cases, read_scenarios};
