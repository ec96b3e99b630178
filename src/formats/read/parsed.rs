//! What a reader returns.

use super::dialect::Dialect;
use super::fit::Fit;
use super::openings;
use crate::grid::{Grid, Pos, Weights};

/// A grid, and the dialect that it was read from.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub(super) grid: Grid,
    dialect: Dialect,
    weights: Option<Weights>,
    fit: Option<Fit>,
    /// Where the walls stand between cells: the ends that the gaps in the frame show.
    gaps: Option<[Pos; 2]>,
    /// Whether it was pasted with the `destination` or the `hole` of the problems about a ball.
    pub(crate) is_rolling_problem: bool,
}

impl Parsed {
    pub(super) fn new(grid: Grid, dialect: Dialect) -> Self {
        Self { grid, dialect, weights: None, fit: None, gaps: None, is_rolling_problem: false }
    }

    pub(super) fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Some(weights), ..self }
    }

    #[cfg(feature = "png")]
    pub(super) fn with_fit(self, fit: Fit) -> Self {
        Self { fit: Some(fit), ..self }
    }

    pub(super) fn with_gaps(self, gaps: Option<[Pos; 2]>) -> Self {
        Self { gaps, ..self }
    }

    /// The start and the goal that the ways in show, if neither is marked.
    pub(crate) fn openings(&self) -> Option<[Pos; 2]> {
        let has_lines = self.fit.as_ref().is_some_and(|fit| fit.has_lines);
        if self.dialect == Dialect::ThinWalls || has_lines {
            self.gaps.filter(|_| !openings::has_an_end(&self.grid))
        } else if self.dialect == Dialect::Stored {
            // It is already whole.
            None
        } else {
            openings::border_openings(&self.grid)
        }
    }

    /// The dialect that was named or detected.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The weights, if the reader was [asked for them](super::Reader::weights).
    pub fn weights(&self) -> Option<&Weights> {
        self.weights.as_ref()
    }

    /// Where the cells were found, if this is a picture that was [fitted](super::Reader::fit).
    pub fn fit(&self) -> Option<&Fit> {
        self.fit.as_ref()
    }

    /// The grid, to keep.
    pub fn into_grid(self) -> Grid {
        self.grid
    }
}
