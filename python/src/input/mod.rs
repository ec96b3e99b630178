//! From Python's values to the library's.

mod keywords;
mod matrix;
pub mod options;
pub mod reply;
mod source;
pub mod values;

pub use keywords::{Keywords, argument};
pub use source::Source;
