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

/// How the library's messages name an option, and the flag for it.
const FLAGS: [(&str, &str); 9] = [
    ("a legend", "--legend"),
    ("name the dialect", "--dialect"),
    ("it is spaced", "--spaced"),
    ("there is a header", "--header"),
    ("cell size", "--cell-size"),
    ("a threshold", "--threshold"),
    ("the solid or", "--solid-ids"),
    ("its solid or", "--solid-ids"),
    ("empty ids", "--empty-ids"),
];

/// The options that messages name in backquotes, as they are typed here. The longer go first.
const SPELLINGS: [(&str, &str); 13] = [
    ("give `start`", "give --start R,C"),
    ("give `goal`", "give --goal R,C"),
    (" in `legend`", ", as in --legend ABCD=mark"),
    ("`Query::state_limit`", "--state-limit"),
    ("`collect`", "--collect"),
    ("`corner_cutting`", "--corner-cutting"),
    ("`fit`", "--fit"),
    ("`goal`", "--goal"),
    ("`piece_goals`", "--piece-goal"),
    ("`rule`", "--rule"),
    ("`start`", "--start"),
    ("`unit_size`", "--unit-size"),
    ("`weights`", "--weights"),
];

pub fn with_flags(message: String) -> String {
    SPELLINGS.iter().fold(message, |message, (option, flag)| message.replace(option, flag))
}

/// The message, with the flags for the options that it names.
pub fn for_command_line(error: &mazeroll::Error) -> String {
    let message = with_flags(error.to_string());
    let named = FLAGS.iter().filter(|(words, _)| message.contains(words));
    let flags = Vec::from_iter(named.map(|&(_, flag)| flag)).join(", ");
    if flags.is_empty() { message } else { format!("{message} (see {flags})") }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file's name, unable to steer a terminal.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

pub fn printable(text: &str) -> String {
    let reorders =
        |character| matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|character: char| character.is_control() || reorders(character), "\u{fffd}")
}

/// A line on standard error. If that is closed, nobody is left to tell.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
