//! Collects the walls between the rooms of a drawing, and the gaps in its frame.

use super::dialect::Dialect;
use super::openings::{self, Opening};
use super::parsed::Parsed;
use crate::error::Result;
use crate::grid::{Axis, Direction, Grid, Pos};
use crate::memory::TryGrow;

pub(super) struct Rooms {
    rows: usize,
    cols: usize,
    walls: Vec<(Pos, Direction)>,
    gaps: Vec<Opening>,
}

impl Rooms {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, walls: Vec::new(), gaps: Vec::new() }
    }

    /// The way out through this side, if it is part of the frame. Here and below, `side` is up or
    /// left, and `pos` may be one past the last row or column.
    pub fn frame_at(&self, pos: Pos, side: Direction) -> Option<Opening> {
        let (index, count) =
            if side.is_vertical() { (pos.row, self.rows) } else { (pos.col, self.cols) };
        if index == 0 {
            Some(Opening { cell: pos, side })
        } else if index == count {
            Some(Opening { cell: pos.ahead(side, 1), side: side.opposite() })
        } else {
            None
        }
    }

    pub fn add_side(&mut self, pos: Pos, side: Direction, is_wall: bool) -> Result<()> {
        match self.frame_at(pos, side) {
            None if is_wall => self.walls.try_push((pos, side)),
            Some(gap) if !is_wall => self.gaps.try_push(gap),
            _ => Ok(()),
        }
    }

    #[cfg(feature = "png")]
    pub fn walls(&self) -> &[(Pos, Direction)] {
        &self.walls
    }

    #[cfg(feature = "png")]
    pub fn gap_count(&self) -> usize {
        self.gaps.len()
    }

    /// Puts the walls into a grid of these rooms.
    pub fn finish(self, mut grid: Grid, dialect: Dialect) -> Result<Parsed> {
        for (pos, side) in self.walls {
            grid.set_thin_wall(pos, side, true)?;
        }
        let mut parsed = Parsed::new(grid, dialect);
        for (axis, lines) in [(Axis::Horizontal, self.rows), (Axis::Vertical, self.cols)] {
            let gaps = self.gaps.iter().filter(|gap| gap.side.axis() == axis).count();
            parsed.has_tunnels[axis as usize] = 0 < gaps && gaps < 2 * lines;
        }
        Ok(parsed.with_gaps(openings::choose_ends(self.gaps.into_iter())))
    }
}
