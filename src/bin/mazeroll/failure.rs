//! How a command ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::hints::for_command_line;

/// Of several, the highest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// No route, or a wrong answer.
    Negative = 1,
    BadInput = 2,
}

impl Status {
    pub fn success_if(success: bool) -> Self {
        if success { Self::Success } else { Self::Negative }
    }
}

pub enum Failure {
    Message(String),
    /// Whoever reads the output has had enough.
    ClosedPipe,
}

impl Failure {
    pub fn about(path: &Path, cause: impl Display) -> Self {
        Self::Message(format!("{}: {cause}", name(path)))
    }

    pub fn of(path: &Path, error: &mazeroll::Error) -> Self {
        Self::about(path, for_command_line(error))
    }

    pub fn report(self) -> Status {
        match self {
            Self::Message(message) => {
                note(format_args!("mazeroll: {message}"));
                Status::BadInput
            }
            Self::ClosedPipe => Status::Success,
        }
    }
}

impl From<mazeroll::Error> for Failure {
    fn from(error: mazeroll::Error) -> Self {
        Self::Message(for_command_line(&error))
    }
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
