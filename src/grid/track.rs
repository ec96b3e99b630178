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
    /// Each index in `cells` at which another piece sets off, and so a new line begins. Sorted.
    pub(crate) breaks: Vec<usize>,
}

impl Track {
    /// Refuses stored lists that would make a drawing panic.
    #[cfg(feature = "serde")]
    pub(crate) fn check_parts(
        cells: usize,
        move_ends: &[usize],
        breaks: &[usize],
    ) -> Result<(), &'static str> {
        let last_cell = move_ends.last().copied().unwrap_or(0);
        if !move_ends.is_sorted() || cells.checked_sub(1) != Some(last_cell) {
            Err("`move_ends` must rise to the index of the last of the `cells`")
        } else if !breaks.is_sorted() || breaks.last() > Some(&last_cell) {
            Err("`breaks` must be rising indices of `cells`")
        } else {
            Ok(())
        }
    }

    /// Whether a line runs on to the cell at this index from the one before.
    pub(crate) fn leads_to(&self, index: usize) -> bool {
        self.breaks.binary_search(&index).is_err()
    }

    /// The index in `cells` at which a move begins.
    pub(crate) fn move_start(&self, index: usize) -> usize {
        let last_end = index.checked_sub(1).map_or(0, |before| self.move_ends[before]);
        let is_broken_off = last_end < self.move_ends[index] && !self.leads_to(last_end + 1);
        last_end + usize::from(is_broken_off)
    }
}

impl FromIterator<Pos> for Track {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let cells = Vec::from_iter(cells);
        Self { move_ends: (1..cells.len()).collect(), cells, breaks: Vec::new() }
    }
}

impl AsRef<Track> for Track {
    fn as_ref(&self) -> &Track {
        self
    }
}
