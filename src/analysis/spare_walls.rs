//! Walls that make no difference to the optimal cost.

use super::Audit;
use crate::error::Result;
use crate::grid::{Clearance, Direction, Grid, Pos, Tile};
use crate::memory::TryGrow;
use crate::rules::Movement;
use crate::search::stage::Stage;
use crate::search::workspace::Workspace;

/// A wall of either kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wall {
    /// A wall that fills a cell.
    Cell(Pos),
    /// A thin wall on the right or the lower side of a cell.
    Thin(Pos, Direction),
}

impl Wall {
    fn set(self, grid: &mut Grid, stands: bool) -> Result<()> {
        match self {
            Self::Cell(pos) => grid.set_wall(pos, stands),
            Self::Thin(pos, side) => grid.set_thin_wall(pos, side, stands),
        }
    }
}

impl<M: Movement> Audit<M> {
    /// The walls whose removal, one at a time, leaves the optimal cost as it is, or the level
    /// unsolvable if it was. Cells come first, each kind in reading order.
    ///
    /// This costs one search for each wall, and has the errors of a search.
    pub fn spare_walls(&self) -> Result<Vec<Wall>> {
        let cells =
            self.grid.positions().filter(|&pos| self.grid.tile(pos) == Tile::Wall).map(Wall::Cell);
        let thin = self.grid.thin_walls().map(|(pos, side)| Wall::Thin(pos, side));
        let mut trial = self.grid.try_clone()?;
        let mut workspace = Workspace::new();
        let mut clearance = Clearance::default();
        let mut spare = Vec::new();
        for wall in cells.chain(thin) {
            wall.set(&mut trial, false)?;
            let stage = Stage::new(&self.rule, &trial, &mut clearance)?;
            if workspace.distance(&self.ends.plan(stage, &self.query))? == self.cost() {
                spare.try_push(wall)?;
            }
            wall.set(&mut trial, true)?;
        }
        Ok(spare)
    }
}
