//! How a command ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

/// Of several, the highest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// No route, or a wrong answer.
    Negative = 1,
    BadInput = 2,
    /// The output was closed before every level was judged. Shells give this for a broken pipe.
    CutShort = 141,
}

impl Status {
    pub fn success_if(success: bool) -> Self {
        if success { Self::Success } else { Self::Negative }
    }

    /// For a command that stops with work left: what has failed stays failed.
    pub fn cut_short(self) -> Self {
        if self == Self::Success { Self::CutShort } else { self }
    }
}

/// The message for bad input.
pub struct Failure(pub String);

impl Failure {
    pub fn about(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", name(path)))
    }

    pub fn of(path: &Path, error: &mazeroll::Error) -> Self {
        Self::about(path, with_flags(error))
    }

    pub fn report(self) -> Status {
        note(format_args!("mazeroll: {}", self.0));
        Status::BadInput
    }
}

impl From<mazeroll::Error> for Failure {
    fn from(error: mazeroll::Error) -> Self {
        Self(with_flags(&error))
    }
}

pub fn with_flags(error: &mazeroll::Error) -> String {
    error.spelled(|option| format!("--{}", option.name()))
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file's name, unable to steer a terminal.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

/// Without control characters, line separators, or the marks that reverse the order of text.
pub fn printable(text: &str) -> String {
    let reorders =
        |character| matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|character: char| character.is_control() || reorders(character), "\u{fffd}")
}

/// A line on standard error. If that is closed, nobody is left to tell.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
