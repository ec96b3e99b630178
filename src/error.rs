//! The one error type.

use std::fmt;

use crate::option_name::OptionName;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. "No route" is an answer, `Ok(None)`, and never an error.
///
/// The message names the place and the cause. Programs match on [`kind`](Self::kind); the wording
/// may change between releases. Where an option would settle it, [`options`](Self::options) says
/// which.
///
/// ```
/// use mazeroll::{ErrorKind, Grid};
///
/// let error = "S..\n.?G".parse::<Grid>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::UnknownGlyph);
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// ```
#[derive(Clone, thiserror::Error)]
#[error("{}", self.spelled(in_rust))]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    cause: String,
    /// Each with the byte of the `cause` before which it is named.
    options: Vec<(usize, OptionName)>,
    line: Option<usize>,
    column: Option<usize>,
}

/// The kinds of [`Error`] that a program can tell apart. Match on [`Error::kind`], and not on the
/// message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input holds no cells, or a side is zero.
    Empty,
    /// Rows differ in length.
    Ragged,
    /// A glyph, number or word has no meaning where it stands.
    UnknownGlyph,
    /// More than one start is marked.
    DuplicateStart,
    /// A portal does not have exactly one twin.
    UnpairedPortal,
    /// The input could mean two things; the message says how to choose.
    Ambiguous,
    /// The input breaks its format in some other way.
    Malformed,
    /// The output format cannot hold this grid.
    Unwritable,
    /// A position lies outside the grid.
    OutOfBounds,
    /// A start or a goal lies on a wall or a pit.
    Blocked,
    /// No start was given and none is marked.
    MissingStart,
    /// No goal was given and none is marked.
    MissingGoal,
    /// An option is out of range, contradicts another or does not apply to the call.
    InvalidOption,
    /// A size is past one of the [`limits`](crate::limits).
    TooLarge,
    /// The system refused memory.
    OutOfMemory,
    /// The work budget ran out before the answer was known.
    BudgetExhausted,
    /// The search met more states than its limit allows.
    StateLimit,
    /// The answer needs a cost that the cost type cannot hold.
    CostOverflow,
    /// Optimal routes can circle for free, so they cannot be counted or ordered.
    ZeroCostCycle,
    /// A generator used up its attempts without meeting the order.
    OrderNotMet,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        let cause = escaped(cause.into());
        Self(Box::new(Details { kind, cause, options: Vec::new(), line: None, column: None }))
    }

    /// A message that begins with the name of an option.
    pub(crate) fn about(option: OptionName, rest: &str) -> Self {
        Self::new(ErrorKind::InvalidOption, "").naming(option).then(rest)
    }

    pub(crate) fn bad_value(option: OptionName, expected: &str, given: &str) -> Self {
        Self::about(option, &format!(" must be {expected}, not {}", quoted(given)))
    }

    /// Goes on with the name of an option.
    pub(crate) fn naming(mut self, option: OptionName) -> Self {
        self.0.options.push((self.0.cause.len(), option));
        self
    }

    /// Goes on with more words.
    pub(crate) fn then(mut self, words: &str) -> Self {
        self.0.cause += &escaped(words.into());
        self
    }

    /// Ends with the options that the message has advised in prose.
    pub(crate) fn see<const N: usize>(mut self, options: [OptionName; N]) -> Self {
        for (index, option) in options.into_iter().enumerate() {
            self = self.then(if index == 0 { " (see " } else { ", " }).naming(option);
        }
        self.then(")")
    }

    /// Says in which part of the input the error's own place is counted.
    #[cfg(feature = "json")]
    pub(crate) fn within(self, part: &str) -> Self {
        let before = format!("in {part}: {}", self.place());
        let mut error = Self::new(self.kind(), format!("{before}{}", self.0.cause));
        let shifted = self.0.options.iter().map(|&(at, option)| (before.len() + at, option));
        error.0.options = shifted.collect();
        error
    }

    /// Places the error in the input. Both numbers count from 1.
    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.line = Some(line);
        self.0.column = Some(column);
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the input at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column of the input at fault, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The options that the message names: those at fault, and those that would settle it.
    pub fn options(&self) -> impl Iterator<Item = OptionName> + Clone {
        self.0.options.iter().map(|&(_, option)| option)
    }

    /// The message, with each of its [`options`](Self::options) written as your users give it.
    ///
    /// ```
    /// let error = "Cellar\n#S..G#".parse::<mazeroll::Grid>().unwrap_err();
    /// let message = error.spelled(|option| format!("--{}", option.name()));
    /// assert!(message.ends_with("(see --legend, --header)"));
    /// ```
    pub fn spelled(&self, spell: impl Fn(OptionName) -> String) -> String {
        let mut message = self.place();
        let mut written = 0;
        for &(at, option) in &self.0.options {
            message += &self.0.cause[written..at];
            message += &spell(option);
            written = at;
        }
        message + &self.0.cause[written..]
    }

    fn place(&self) -> String {
        let place = self.0.line.zip(self.0.column);
        place.map(|(line, column)| format!("line {line}, column {column}: ")).unwrap_or_default()
    }
}

/// As the method that sets it. Most searches that meet the limit on states have no level.
fn in_rust(option: OptionName) -> String {
    let owner = if option == OptionName::StateLimit { "Query::" } else { "" };
    format!("`{owner}{option}`")
}

/// This is what `unwrap` and a `main` that fails show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

/// Users' text for a message: quoted, escaped and cut short.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

/// A cause may quote a file or another library, and must not be able to steer a terminal.
fn escaped(cause: String) -> String {
    if !cause.contains(steers_text) {
        return cause;
    }
    let mut escaped = String::new();
    for character in cause.chars() {
        if steers_text(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Whether the character moves the cursor, reorders the line or is not allowed in XML.
pub(crate) fn steers_text(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}
