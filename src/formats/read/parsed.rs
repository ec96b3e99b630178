//! What a reader returns.

use super::dialect::Dialect;
use super::fit::Fit;
use crate::grid::{Grid, Weights};

/// A grid, and the dialect that it was read from.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub(super) grid: Grid,
    dialect: Dialect,
    weights: Option<Weights>,
    fit: Option<Fit>,
}

impl Parsed {
    pub(super) fn new(grid: Grid, dialect: Dialect) -> Self {
        Self { grid, dialect, weights: None, fit: None }
    }

    pub(super) fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Some(weights), ..self }
    }

    #[cfg(feature = "png")]
    pub(super) fn with_fit(self, fit: Fit) -> Self {
        Self { fit: Some(fit), ..self }
    }

    /// Whether the walls stand between cells, so that the ways in are gaps in the frame.
    pub(super) fn has_rooms(&self) -> bool {
        self.dialect == Dialect::ThinWalls || self.fit.as_ref().is_some_and(|fit| fit.has_lines)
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
