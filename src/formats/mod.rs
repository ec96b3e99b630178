//! Text and pictures in; text and pictures out.
//!
//! | To | Use |
//! |---|---|
//! | read a maze in any [`Dialect`] | [`str::parse`], or a [`Reader`] for bytes and options |
//! | read an answer such as `"up, left"` or `"Au Br"` | [`read_moves`], [`read_piece_moves`] |
//! | find the answer in free text, such as a language model's | [`ReplyReader`] |
//! | read a Moving AI `.scen` file | [`read_scenarios`] |
//! | read the Count Luck judge's input | [`read_luck_cases`] |
//! | write text that reads back | [`Grid::to_text`](crate::Grid::to_text) |
//! | store everything in a grid | `serde`, with the feature of that name |
//! | draw a grid and a route | [`Drawing`] |

mod characters;
mod draw;
mod glyph;
mod joined;
pub(crate) mod lists;
mod read;
#[cfg(feature = "serde")]
mod stored;
mod write;

pub use crate::grid::Bearing;
pub(crate) use characters::Characters;
pub use draw::Drawing;
pub(crate) use draw::embedding::Saved;
pub use glyph::Glyph;
pub use joined::Joined;
pub(crate) use read::PROMPT_END;
#[cfg(feature = "json")]
pub(crate) use read::StoredJson;
pub use read::{
    AnswerForm, Dialect, Fit, LuckCase, Parsed, Reader, ReplyReader, Scenario, read_luck_cases,
    read_moves, read_piece_moves, read_scenarios, split_levels,
};
#[cfg(feature = "ros")]
pub(crate) use read::{RosPicture, read_ros_map};
pub(crate) use read::{border_openings, decode_exactly, header, numbered_lines, unstagger};
