//! The grid as a unit of some size meets it.
//!
//! A unit of size n covers an n×n square, and its position is the top left cell. To the unit, every
//! position where it does not fit is a wall:
//!
//! ```text
//! . . . . .        . . . . #
//! . . . . .        . # # . #      The same grid at size 1 and at size 2.
//! . . # . .        . # # . #
//! . . . . .        # # # # #
//! ```

use super::plane::{Plane, count_clear_up};
use super::{Axis, Direction, Grid, Pos, Tile};
use crate::error::{Error, ErrorKind, Result};
use crate::option_name::OptionName;

/// The plain definition. A search reads the same from a [`Clearance`](super::Clearance).
#[derive(Clone, Copy)]
pub(crate) struct Footing<'a> {
    pub grid: &'a Grid,
    /// A unit of size 0 fits nowhere, and is an error in a search.
    pub size: usize,
}

impl<'a> From<&'a Grid> for Footing<'a> {
    #[inline]
    fn from(grid: &'a Grid) -> Self {
        Self { grid, size: 1 }
    }
}

impl Footing<'_> {
    pub fn check_size(self) -> Result<()> {
        if self.size == 0 {
            return Err(Error::about(OptionName::UnitSize, " must be at least 1"));
        }
        Ok(())
    }

    /// `pos` if the unit can stand there, or an error that calls it the `role`.
    pub fn standable(self, role: &str, pos: Pos) -> Result<Pos> {
        self.check_size()?;
        self.grid.standable(role, pos)?;
        if self.is_open(pos) {
            return Ok(pos);
        }
        let cause = format!(
            "{role} {pos} has no room for a unit of size {}, \
             which covers the square below and to the right of it",
            self.size
        );
        Err(Error::new(ErrorKind::Blocked, cause))
    }

    /// Whether the whole square is open, with no thin wall inside.
    #[inline]
    pub fn is_open(self, pos: Pos) -> bool {
        self.grid.is_open(pos) && (self.size == 1 || self.fits(pos))
    }

    /// Only the tile under the top left corner acts on the unit.
    #[inline]
    pub fn tile(self, pos: Pos) -> Tile {
        if self.size == 1 { self.grid.tile(pos) } else { self.tile_for_large_unit(pos) }
    }

    /// Whether some part of the unit would cross a thin wall in a step to that `side`, from or to a
    /// position where it fits.
    #[inline]
    pub fn has_thin_wall(self, pos: Pos, side: Direction) -> bool {
        if self.size <= 1 || !self.grid.has_thin_walls() {
            return self.grid.has_thin_wall(pos, side);
        }
        self.is_fenced(pos, side) || self.is_fenced(pos.ahead(side, 1), side.opposite())
    }

    /// For a position inside the grid.
    fn fits(self, pos: Pos) -> bool {
        let Self { grid, size } = self;
        if size == 0 || size > grid.rows() - pos.row {
            return false;
        }
        let walls = grid.walls(Axis::Horizontal);
        let before = grid.thin_wall_planes().map(|thin| &thin.before);
        let beside = grid.thin_wall_planes().map(|thin| &thin.beside);
        (0..size).all(|line| {
            let first = walls.index(Pos::new(pos.row + line, pos.col));
            // Thin walls on the left and upper sides of the square are not inside it.
            let above = if line > 0 { beside } else { None };
            count_clear_up(first, size, |at| walls.window_up(at) | above.window_up(at)) == size
                && count_clear_up(first + 1, size - 1, |at| before.window_up(at)) == size - 1
        })
    }

    fn tile_for_large_unit(self, pos: Pos) -> Tile {
        if !self.is_open(pos) {
            return if self.covers_pit(pos) { Tile::Pit } else { Tile::Wall };
        }
        match self.grid.tile(pos) {
            // A portal with no room at its other end is only floor.
            Tile::Portal(twin) if !self.is_open(twin) => Tile::Open,
            tile => tile,
        }
    }

    fn covers_pit(self, pos: Pos) -> bool {
        let Self { grid, size } = self;
        if grid.diversion_plane().is_none() || !grid.contains(pos) {
            return false;
        }
        let cols = pos.col..grid.cols().min(pos.col.saturating_add(size));
        let mut rows = pos.row..grid.rows().min(pos.row.saturating_add(size));
        rows.any(|row| cols.clone().any(|col| grid.tile((row, col)) == Tile::Pit))
    }

    /// Whether the unit fits here, with a thin wall somewhere along that side.
    fn is_fenced(self, pos: Pos, side: Direction) -> bool {
        if !self.is_open(pos) {
            return false;
        }
        let first = if side.is_ascending() { pos.ahead(side, self.size - 1) } else { pos };
        let [_, along] = side.axis().crossing().directions();
        (0..self.size).any(|cells| self.grid.has_thin_wall(first.ahead(along, cells), side))
    }
}
