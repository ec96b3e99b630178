//! Why some text is no answer.

use std::fmt;

use crate::formats::read::source::Span;

/// One more than a message shows, so that it can tell that the word goes on.
const KEPT_CHARACTERS: usize = 41;

pub(super) struct Fault {
    /// The word at fault, or nothing.
    word: String,
    cause: &'static str,
    /// The text was surely meant as an answer, so an earlier one must not stand in for it.
    pub is_botched_answer: bool,
}

impl Fault {
    /// The text holds no attempt at an answer.
    pub fn absent(cause: &'static str) -> Self {
        Self { word: String::new(), cause, is_botched_answer: false }
    }

    pub fn botched(cause: &'static str) -> Self {
        Self { is_botched_answer: true, ..Self::absent(cause) }
    }

    /// The cause completes a sentence that begins with the word.
    pub fn at_word(word: &str, cause: &'static str) -> Self {
        Self { word: word.chars().take(KEPT_CHARACTERS).collect(), ..Self::absent(cause) }
    }

    pub fn stray(word: &str) -> Self {
        Self::at_word(word, "is not a move or a cell")
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.word.is_empty() {
            write!(f, "{} ", Span::line(&self.word, 1).quoted())?;
        }
        f.write_str(self.cause)
    }
}
