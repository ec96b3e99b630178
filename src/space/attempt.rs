//! How a back end ends without an answer.

use crate::error::Error;

pub(crate) type Attempt<T> = Result<T, Abort>;

#[derive(Debug)]
pub(crate) enum Abort {
    /// No goal is in reach, and that is certain.
    NoRoute,
    /// This back end cannot tell, so the next one is asked.
    Declined,
    Failed(Error),
}

impl From<Error> for Abort {
    #[inline]
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
