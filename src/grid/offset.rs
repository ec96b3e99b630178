//! The difference between two positions.

/// How far a [`Leap`](crate::Leap) or a step goes. A tuple is `(rows, cols)`. List them in
/// [`Leap::new`](crate::Leap::new) to make a jumping piece of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offset {
    /// Rows down; negative is up.
    pub rows: isize,
    /// Columns to the right; negative is left.
    pub cols: isize,
}

impl From<(isize, isize)> for Offset {
    fn from((rows, cols): (isize, isize)) -> Self {
        Self { rows, cols }
    }
}
