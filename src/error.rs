//! The one error type.

use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. "No route" is an answer, `Ok(None)`, and never an error.
///
/// The message names the place and the cause. Programs match on [`kind`](Self::kind); the wording
/// may change between releases.
///
/// ```
/// use mazeroll::{ErrorKind, Grid};
///
/// let error = "S..\n.?G".parse::<Grid>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::UnknownGlyph);
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    line: Option<usize>,
    column: Option<usize>,
}

/// The kinds of [`Error`] that a program can tell apart.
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
        Self(Box::new(Details { kind, cause: escaped(cause.into()), line: None, column: None }))
    }

    /// Places the error in the input. Both numbers count from 1.
    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.line = Some(line);
        self.0.column = Some(column);
        self
    }

    #[cfg(feature = "front")]
    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.0.cause = format!("{}; {hint}", self.0.cause);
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

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(line), Some(column)) = (self.line, self.column) {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}
