//! Whether a rule needs goals on the grid.

/// What the grid's marked goals mean to a query that gives none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarkedGoals {
    Required,
    /// Without any, play ends wherever the puzzle is done.
    Optional,
    Replaced,
}
