//! The kinds of answer that a prompt can ask for.

use std::fmt;

use crate::named::Named;

/// The kind of answer that a prompt asks for. A reply is never searched for another kind, since
/// `left` or `4` means something else in each. Each may also be a claim that there is no route.
///
/// Give it to [`ReplyReader::answer_form`](crate::formats::ReplyReader::answer_form), or for a
/// level to [`Options::answer_form`](crate::level::Options::answer_form).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnswerForm {
    /// Moves such as `up, left`. Cells are read too.
    #[default]
    Moves,
    /// The cells where the moves end. Moves are read too.
    Cells,
    /// `forward`, `left`, `right` and `back`, each of which turns and then moves.
    Relative,
    /// The same words, but `left` and `right` only turn on the spot.
    Turns,
    /// The cost of an optimal route, alone.
    Length,
    /// The maze, copied with the route drawn into it.
    Drawing,
}

impl AnswerForm {
    pub(crate) fn has_heading(self) -> bool {
        matches!(self, Self::Relative | Self::Turns)
    }
}

impl Named for AnswerForm {
    const NAMES: &[(&str, Self)] = &[
        ("moves", Self::Moves),
        ("cells", Self::Cells),
        ("relative", Self::Relative),
        ("turns", Self::Turns),
        ("length", Self::Length),
        ("drawing", Self::Drawing),
    ];
}

/// As on the command line.
impl fmt::Display for AnswerForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
