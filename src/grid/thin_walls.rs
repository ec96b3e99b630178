//! Walls that stand between cells.

use super::paged::Paged;
use super::plane::Plane;
use super::{Axis, Direction, Grid, Pos};
use crate::error::Result;

/// Each wall is stored with the later of its two cells, once for the line that it cuts and once for
/// the line that it runs beside. Both planes are indexed like the walls.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ThinWalls {
    /// Between a cell and the one before it in its line.
    pub before: Paged,
    /// Between a cell and its neighbour in the line before.
    pub beside: Paged,
    count: usize,
}

impl ThinWalls {
    fn new(bits: usize) -> Result<Self> {
        Ok(Self { before: Paged::new(bits)?, beside: Paged::new(bits)?, count: 0 })
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self { before: self.before.try_clone()?, beside: self.beside.try_clone()?, ..*self })
    }

    /// Whether one stands inside the 2×2 square whose first cell is at `corner`.
    pub(super) fn divide_square(&self, corner: usize, stride: usize) -> bool {
        self.before.get(corner + 1)
            || self.before.get(corner + stride + 1)
            || self.beside.window_up(corner + stride) & 0b11 != 0
    }
}

impl Grid {
    /// Whether a thin wall stands on that `side` of `pos`. The edge of the grid is not one.
    #[inline]
    pub fn has_thin_wall(&self, pos: impl Into<Pos>, side: Direction) -> bool {
        let Some(walls) = &self.thin_walls else { return false };
        let pos = pos.into();
        let Some(next) = self.neighbor(pos, side) else { return false };
        let later = pos.max(next);
        self.contains(pos) && walls.before.get(self.blocked.index(side.axis(), later))
    }

    /// Builds or clears a thin wall on that `side` of `pos`. It blocks both ways. Use it where
    /// walls run between cells, as in a maze on paper.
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
        let reserved = if wall { self.reserve_thin_wall() } else { Ok(()) };
        if reserved.is_ok() {
            self.put_thin_wall(pos.min(next), pos.max(next), side, wall);
        }
        self.drop_unused_planes();
        reserved
    }

    fn reserve_thin_wall(&mut self) -> Result<()> {
        let walls = match &mut self.thin_walls {
            Some(walls) => walls,
            none => none.insert(Box::new(ThinWalls::new(self.blocked.bits())?)),
        };
        walls.before.reserve(1)?;
        walls.beside.reserve(1)?;
        self.reserve_odd_cells()
    }

    fn put_thin_wall(&mut self, first: Pos, last: Pos, side: Direction, wall: bool) {
        self.note_edit(first);
        let axis = side.axis();
        let stride = self.walls(axis).stride;
        let corner = self.blocked.index(axis, first);
        // The wall lies inside two squares, one on each side of its line.
        let squares = [corner, corner - stride];

        self.open_squares -= self.count_open(axis, squares);
        let walls = self.thin_walls.as_mut().expect("they were reserved, or one stands");
        walls.before.set(self.blocked.index(axis, last), wall);
        walls.beside.set(self.blocked.index(axis.crossing(), last), wall);
        walls.count = if wall { walls.count + 1 } else { walls.count - 1 };
        self.open_squares += self.count_open(axis, squares);
        self.update_odd_cells(first, last, wall);
    }

    #[inline]
    pub(crate) fn has_thin_walls(&self) -> bool {
        self.thin_walls.is_some()
    }

    #[inline]
    pub(super) fn thin_wall_count(&self) -> usize {
        self.thin_walls.as_ref().map_or(0, |walls| walls.count)
    }

    #[inline]
    pub(crate) fn thin_wall_planes(&self) -> Option<&ThinWalls> {
        self.thin_walls.as_deref()
    }

    /// Each thin wall once, as the right or the lower side of a cell, in reading order.
    pub(crate) fn thin_walls(&self) -> impl Iterator<Item = (Pos, Direction)> {
        let stride = self.walls(Axis::Horizontal).stride;
        let cells = self.thin_wall_planes().into_iter().flat_map(move |thin| {
            self.cells_where(move |cell| {
                thin.before.window_up(cell + 1) | thin.beside.window_up(cell + stride)
            })
        });
        cells
            .flat_map(|pos| [(pos, Direction::Right), (pos, Direction::Down)])
            .filter(|&(pos, side)| self.has_thin_wall(pos, side))
    }
}
