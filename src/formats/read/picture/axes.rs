//! Pairs of things, one across a picture and one down it.

use std::ops::Range;

/// One value for each axis.
#[derive(Clone, PartialEq)]
pub(super) struct Axes<T> {
    pub across: T,
    pub down: T,
}

/// A rectangle of pixels.
pub(super) type Area = Axes<Range<usize>>;

impl<T> Axes<T> {
    pub fn map<U>(&self, mut each: impl FnMut(&T) -> U) -> Axes<U> {
        Axes { across: each(&self.across), down: each(&self.down) }
    }
}
