//! Walls that stand between cells.

use super::plane::Crossed;
use super::{Direction, Grid, Pos};
use crate::error::Result;

/// A bit says that a wall stands before its cell: to the left in a row, above in a column.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ThinWalls {
    pub before: Crossed,
    count: usize,
}

impl ThinWalls {
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { before: self.before.try_clone()?, count: self.count })
    }
}

impl Grid {
    /// Whether a thin wall stands on that `side` of `pos`. The edge of the grid is not one.
    #[inline]
    pub fn has_thin_wall(&self, pos: impl Into<Pos>, side: Direction) -> bool {
        let Some(walls) = &self.thin_walls else { return false };
        let pos = pos.into();
        let next = self.neighbor(pos, side).filter(|_| self.contains(pos));
        next.is_some_and(|next| walls.before.at(side.is_vertical(), pos.max(next)))
    }

    /// Builds or clears a thin wall on that `side` of `pos`. It blocks both ways.
    ///
    /// ```
    /// use mazeroll::{Direction, Grid};
    ///
    /// let mut grid = Grid::new(1, 2)?;
    /// grid.set_thin_wall((0, 0), Direction::Right, true)?;
    /// assert!(grid.has_thin_wall((0, 1), Direction::Left));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// The edge of the grid always blocks, so setting a thin wall there changes nothing.
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`](crate::ErrorKind::OutOfBounds) if `pos` lies outside the grid.
    pub fn set_thin_wall(
        &mut self,
        pos: impl Into<Pos>,
        side: Direction,
        wall: bool,
    ) -> Result<()> {
        let pos = self.inside("position", pos.into())?;
        let Some(next) = self.neighbor(pos, side) else { return Ok(()) };
        if self.has_thin_wall(pos, side) == wall {
            return Ok(());
        }
        let mut walls = match self.thin_walls.take() {
            Some(walls) => walls,
            None => {
                Box::new(ThinWalls { before: Crossed::new(self.rows, self.cols, false)?, count: 0 })
            }
        };
        walls.before.set_at(side.is_vertical(), pos.max(next), wall);
        walls.count = if wall { walls.count + 1 } else { walls.count - 1 };
        self.thin_walls = (walls.count > 0).then_some(walls);
        Ok(())
    }

    #[inline]
    pub(crate) fn has_thin_walls(&self) -> bool {
        self.thin_walls.is_some()
    }

    /// Each thin wall once, as the right or the lower side of a cell, in reading order.
    pub(crate) fn thin_walls(&self) -> impl Iterator<Item = (Pos, Direction)> {
        let cells = self.has_thin_walls().then(|| self.positions()).into_iter().flatten();
        cells
            .flat_map(|pos| [(pos, Direction::Right), (pos, Direction::Down)])
            .filter(|&(pos, side)| self.has_thin_wall(pos, side))
    }
}
