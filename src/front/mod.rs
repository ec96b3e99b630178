//! What the command line and the Python package share: a rule chosen at run time, reports that are
//! the same under every rule, and the lines of a set.
//!
//! Both are built from this very source, so nothing here is part of the crate's API.
//!
//! A message names an option in backquotes, as Python spells it. The command line turns those into
//! flags.

mod figure;
mod game;
mod maze;
mod names;
mod report;
mod rule;
mod set;
mod setup;
mod spelled;
mod survey;
mod tables;

pub use figure::Figure;
pub use game::{Game, Response};
pub use maze::Maze;
pub use names::Named;
pub use report::{Path, Score};
pub use set::Entry;
pub use setup::{LevelKind, RuleName, Setup, Targets};
pub use survey::{Floor, SpareWall, Survey};
pub use tables::{cost_field, destinations};

use std::sync::atomic::AtomicBool;

use crate::error::{Error, ErrorKind};
use crate::generate::Levels;

/// Once `stop` is set, no further level is begun, and an error ends the batch.
pub fn levels_until<'a>(levels: Levels<'a>, stop: &'a AtomicBool) -> Levels<'a> {
    levels.until(stop)
}

fn invalid(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOption, cause)
}
