//! How a search ends without an answer.

use crate::error::Error;

pub(crate) type Attempt<T> = Result<T, Abort>;

#[derive(Debug)]
pub(crate) enum Abort {
    /// No goal is in reach, and that is certain.
    NoRoute,
    /// A kernel has met what it bet against, such as a loop in a maze. Another back end answers.
    LostBet,
    /// A cost does not fit. In units, that calls for a search with the rule's own costs.
    Overflow,
    OutOfBudget,
    Failed(Error),
}

impl From<Error> for Abort {
    #[inline]
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
