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
    /// In the order of the moves, and at most one for each.
    pub(crate) pushes: Vec<Push>,
}

/// The way of something that a move has pushed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Push {
    /// Of the move.
    pub index: usize,
    /// Where it stood, and then each cell that it entered.
    pub cells: Vec<Pos>,
}

impl Track {
    /// Refuses stored lists that would make a drawing panic.
    #[cfg(feature = "serde")]
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let Self { cells, move_ends, breaks, pushes } = self;
        let last_cell = move_ends.last().copied().unwrap_or(0);
        let is_whole = |push: &Push| push.index < move_ends.len() && push.cells.len() > 1;
        if !move_ends.is_sorted() || cells.len().checked_sub(1) != Some(last_cell) {
            Err("`move_ends` must rise to the index of the last of the `cells`")
        } else if !breaks.is_sorted() || breaks.last() > Some(&last_cell) {
            Err("`breaks` must be rising indices of `cells`")
        } else if !pushes.iter().all(is_whole) || !pushes.is_sorted_by(|a, b| a.index < b.index) {
            Err("`pushes` must have rising indices of moves, and two `cells` or more each")
        } else {
            Ok(())
        }
    }

    /// The cells of whatever this move has pushed, from where that stood.
    pub(crate) fn pushed(&self, index: usize) -> &[Pos] {
        let found = self.pushes.binary_search_by_key(&index, |push| push.index);
        found.map_or(&[], |at| &self.pushes[at].cells)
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
        Self { move_ends: (1..cells.len()).collect(), cells, ..Self::default() }
    }
}

impl AsRef<Track> for Track {
    fn as_ref(&self) -> &Track {
        self
    }
}
