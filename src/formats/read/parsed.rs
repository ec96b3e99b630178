//! What a reader returns.

use super::dialect::Dialect;
use crate::grid::{Grid, Weights};

/// A grid, and the dialect that it was read from.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub(super) grid: Grid,
    dialect: Dialect,
    weights: Option<Weights>,
}

impl Parsed {
    pub(super) fn new(grid: Grid, dialect: Dialect) -> Self {
        Self { grid, dialect, weights: None }
    }

    pub(super) fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Some(weights), ..self }
    }

    /// The dialect that was named or detected.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The weights, if the reader was [asked for them](Reader::weights).
    pub fn weights(&self) -> Option<&Weights> {
        self.weights.as_ref()
    }

    /// The grid, to keep.
    pub fn into_grid(self) -> Grid {
        self.grid
    }
}
