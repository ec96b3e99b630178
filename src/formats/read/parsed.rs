//! What a reader returns.

use super::dialect::Dialect;
use super::fit::Fit;
use super::openings;
use crate::grid::{Grid, Pos, Weights};

/// A grid, and the dialect that it was read from. [`Reader::read`](super::Reader::read) returns it,
/// and most callers go straight on to [`into_grid`](Self::into_grid).
#[derive(Clone, Debug)]
pub struct Parsed {
    pub(super) grid: Grid,
    dialect: Dialect,
    weights: Option<Weights>,
    fit: Option<Fit>,
    /// The ends that the gaps in the frame show, if any, where the open cells of the border do not.
    gaps: Option<Option<[Pos; 2]>>,
    /// Whether it is a robot's map, in which a pixel is a cell.
    pub(crate) is_occupancy_map: bool,
    /// Whether it was pasted with the `destination` or the `hole` of the problems about a ball.
    pub(crate) is_rolling_problem: bool,
    /// Whether it lists cells without saying how they are counted.
    pub(crate) assumes_coordinates: bool,
    /// By `Axis`: whether the two sides of a thin frame that it meets have both walls and gaps.
    pub(crate) has_tunnels: [bool; 2],
}

impl Parsed {
    pub(super) fn new(grid: Grid, dialect: Dialect) -> Self {
        Self {
            grid,
            dialect,
            weights: None,
            fit: None,
            gaps: None,
            is_occupancy_map: false,
            is_rolling_problem: false,
            assumes_coordinates: false,
            has_tunnels: [false; 2],
        }
    }

    pub(super) fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Some(weights), ..self }
    }

    #[cfg(feature = "png")]
    pub(super) fn with_fit(self, fit: Fit) -> Self {
        Self { fit: Some(fit), ..self }
    }

    pub(super) fn of_picture(self) -> Self {
        Self { dialect: Dialect::Picture, ..self }
    }

    pub(super) fn with_gaps(self, gaps: Option<[Pos; 2]>) -> Self {
        Self { gaps: Some(gaps), ..self }
    }

    #[cfg(feature = "png")]
    pub(super) fn of_occupancy(self) -> Self {
        Self { is_occupancy_map: true, ..self }
    }

    /// The start and the goal that the ways in show, if neither is marked.
    pub(crate) fn openings(&self) -> Option<[Pos; 2]> {
        if let Some(gaps) = self.gaps {
            gaps.filter(|_| !openings::has_an_end(&self.grid))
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
