//! The cells of a route, apart from any rule.

use super::Pos;

/// The line that a route leaves on the grid: what a drawing needs of it.
///
/// Every [`Route`](crate::Route) has one, through `AsRef<Track>`. Collect positions into one to
/// draw a line of your own; each position then ends a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// Every cell crossed, the start first. A portal is followed by its twin.
    pub(crate) cells: Vec<Pos>,
    /// For each move, the index in `cells` at which it ends.
    pub(crate) move_ends: Vec<usize>,
}

impl FromIterator<Pos> for Track {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let cells = Vec::from_iter(cells);
        Self { move_ends: (1..cells.len()).collect(), cells }
    }
}

impl AsRef<Track> for Track {
    fn as_ref(&self) -> &Track {
        self
    }
}
