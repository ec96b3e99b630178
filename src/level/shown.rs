//! The states that can be shown on their grid.

use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::{Changes, Haul, Lineup, Pieces, Pose, Situation, State};

pub(super) trait Shown: State {
    /// A copy of the grid, with whatever moves where it now is.
    fn shown_on(&self, grid: &Grid) -> Result<Grid> {
        let mut now = grid.try_clone()?;
        now.set_start(self.pos())?;
        Ok(now)
    }
}

impl Shown for Pos {}

impl Shown for Pose {}

impl Shown for Haul {}

impl Shown for Situation<Changes> {
    fn shown_on(&self, grid: &Grid) -> Result<Grid> {
        self.to_grid(grid)
    }
}

impl Shown for Lineup {
    fn shown_on(&self, grid: &Grid) -> Result<Grid> {
        let (pieces, mut now) = (Pieces::marked(grid)?, grid.try_clone()?);
        pieces.start().cells().try_for_each(|cell| now.set_mark(cell, None))?;
        let mut places = pieces.names().iter().zip(self.cells());
        places.try_for_each(|(&name, cell)| now.set_mark(cell, Some(name)))?;
        Ok(now)
    }
}
