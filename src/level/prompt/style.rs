//! How a prompt shows its maze.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result, quoted};
use crate::named::Named;

/// A way to show a maze in a prompt. Choose one with [`PromptStyle::form`], as when you compare how
/// a model does with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PromptForm {
    /// A character for each cell, or a `+---+` drawing if there are thin walls.
    #[default]
    Glyphs,
    /// Lists of the cells that are walls, and of the pairs that a thin wall parts. It can also hold
    /// what no drawing can, such as a start on an arrow.
    Walls,
    /// A list of the pairs of cells that are joined.
    Joined,
    /// Only the words that go with the picture of [`Level::draw`](crate::Level::draw).
    Picture,
}

impl Named for PromptForm {
    const NAMES: &[(&str, Self)] = &[
        ("glyphs", Self::Glyphs),
        ("walls", Self::Walls),
        ("joined", Self::Joined),
        ("picture", Self::Picture),
    ];
}

/// As on the command line.
impl fmt::Display for PromptForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// As on the command line.
impl FromStr for PromptForm {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let unknown = |known| format!("{} is not {known}", quoted(word));
        Self::named(word).map_err(|known| Error::new(ErrorKind::InvalidOption, unknown(known)))
    }
}

/// How [`Level::prompt`](crate::Level::prompt) shows the maze. [`new`](Self::new) will do unless
/// you want another form or other glyphs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PromptStyle {
    pub(super) form: PromptForm,
    pub(super) glyphs: Option<String>,
}

impl PromptStyle {
    /// A drawing in the glyphs `#.SG`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows the maze in this form.
    pub fn form(self, form: PromptForm) -> Self {
        Self { form, ..self }
    }

    /// The four characters for a wall, floor, the start and a goal, as in `"10AB"`. Written with
    /// spaces between them, as in `"1 0 A B"`, they stand so in the drawing too.
    pub fn glyphs(self, glyphs: &str) -> Self {
        Self { glyphs: Some(glyphs.into()), ..self }
    }
}
