//! Boards on which a cell has other neighbours than on plain squares.

use super::{CornerCutting, Refusal, Step8, walk};
use crate::grid::{Compass, Direction, Footing, Grid, HexLayout, Point, Pos, Wrap};

/// A walk on such a board, without its weights. A *way* is an index into its [`ways`](Self::ways).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lattice {
    Hexagons(HexLayout),
    /// With `corners` it has diagonals, which cost √2 if it `is_octile`.
    Wrapping {
        wrap: Wrap,
        corners: Option<CornerCutting>,
        is_octile: bool,
    },
}

impl Lattice {
    pub(crate) fn ways(self) -> &'static [Compass] {
        match self {
            Self::Hexagons(layout) => layout.ways(),
            Self::Wrapping { corners: None, .. } => Direction::as_points(&Direction::ALL),
            Self::Wrapping { .. } => &Compass::ALL,
        }
    }

    #[inline]
    pub(crate) fn is_octile(self) -> bool {
        matches!(self, Self::Wrapping { is_octile: true, .. })
    }

    /// The cell that a step sets foot on. It may lie outside the grid.
    #[inline]
    pub(crate) fn neighbor(self, grid: &Grid, from: Pos, way: usize) -> Pos {
        match self {
            Self::Hexagons(layout) => from.toward(layout.on_squares(from)[way]),
            Self::Wrapping { wrap, .. } => wrap.fold(grid, from.toward(self.ways()[way])),
        }
    }

    /// Where it lands.
    #[inline]
    pub(crate) fn step(self, grid: &Grid, from: Pos, way: usize) -> Result<Pos, Refusal> {
        let footing = Footing::from(grid);
        match self {
            Self::Hexagons(layout) => match layout.on_squares(from)[way] {
                point if !point.is_diagonal() => walk::step(footing, from, point.parts().0),
                _ if walk::arrow(footing, from).is_some() => Err(Refusal::Arrow),
                point => walk::land(footing, from.toward(point)),
            },
            Self::Wrapping { wrap, corners, .. } => {
                let rule = Step8::new().corner_cutting(corners.unwrap_or_default()).wrap(wrap);
                rule.step(grid, from, self.ways()[way])
            }
        }
    }
}
