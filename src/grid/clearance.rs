//! A large unit's [`Footing`], written out as a grid of its own.
//!
//! On that grid the unit is one cell, so every search runs as it does at size 1. It is kept between
//! queries, and after an edit only the positions that cover that cell are worked out again.

use super::edits::Moment;
use super::plane::{Plane, WINDOW};
use super::{Axis, Direction, Footing, Grid, Pos, Tile};
use crate::error::Result;

#[derive(Clone, Default)]
pub(crate) struct Clearance(Option<Box<Kept>>);

#[derive(Clone)]
struct Kept {
    floor: Grid,
    size: usize,
    made_from: Moment,
}

impl Clearance {
    /// The grid on which a unit of size 1 has the moves that this one has.
    #[inline]
    pub fn floor<'a>(&'a mut self, footing: Footing<'a>) -> Result<&'a Grid> {
        if footing.size == 1 { Ok(footing.grid) } else { self.floor_for_large_unit(footing) }
    }

    fn floor_for_large_unit(&mut self, footing: Footing) -> Result<&Grid> {
        footing.check_size()?;
        // It is taken out meanwhile, so that an error leaves nothing half done.
        if let Some(mut kept) = self.0.take()
            && kept.size == footing.size
            && kept.catch_up(footing)?
        {
            return Ok(&self.0.insert(kept).floor);
        }
        let fresh = Box::new(Kept::new(footing)?);
        Ok(&self.0.insert(fresh).floor)
    }
}

impl Kept {
    fn new(footing: Footing) -> Result<Self> {
        let Footing { grid, size } = footing;
        let mut floor = walls_for(footing)?;
        for pos in grid.diversions() {
            if floor.is_open(pos) {
                copy_tile(footing, &mut floor, pos)?;
            }
        }
        for (pos, side) in grid.thin_walls() {
            // The unit touches this wall from so many positions on each side of it.
            let [back, _] = side.axis().crossing().directions();
            let before = pos.ahead(side.opposite(), size - 1);
            let after = pos.ahead(side, 1);
            for cells in 0..size.min(side.axis().orient(pos).row + 1) {
                for (first, facing) in [(before, side), (after, side.opposite())] {
                    let position = first.ahead(back, cells);
                    if floor.is_open(position) {
                        floor.set_thin_wall(position, facing, true)?;
                    }
                }
            }
        }
        Ok(Self { floor, size, made_from: grid.edits.now().clone() })
    }

    /// Follows the grid's latest edits. False if starting again is the only way, or the quicker.
    fn catch_up(&mut self, footing: Footing) -> Result<bool> {
        let Footing { grid, size } = footing;
        let Some(edited) = grid.edited_since(&self.made_from) else { return Ok(false) };
        // For each edit, each of size² positions looks at size lines.
        let lines = size.saturating_pow(3).saturating_mul(edited.len());
        if lines > (grid.cells() / CELLS_PER_LINE).max(MOST_FOR_ANY_GRID) {
            return Ok(false);
        }
        for cell in edited {
            self.refit_around(footing, cell)?;
        }
        self.made_from.clone_from(grid.edits.now());
        Ok(true)
    }

    /// Works out again each position that covers the cell, or a thin wall of it, or touches one.
    fn refit_around(&mut self, footing: Footing, cell: Pos) -> Result<()> {
        let Footing { grid, size } = footing;
        for row in cell.row.saturating_sub(size)..=cell.row {
            for col in cell.col.saturating_sub(size)..=cell.col {
                let pos = Pos::new(row, col);
                copy_tile(footing, &mut self.floor, pos)?;
                if grid.has_thin_walls() || self.floor.has_thin_walls() {
                    for side in [Direction::Right, Direction::Down] {
                        self.floor.set_thin_wall(pos, side, footing.has_thin_wall(pos, side))?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// So many lines are looked at in a few microseconds.
const MOST_FOR_ANY_GRID: usize = 1 << 10;

/// A new floor is made for so many cells in the time that one line is looked at.
const CELLS_PER_LINE: usize = 16;

/// On foot a pit is as good as a wall, and a stop tile as good as floor.
fn copy_tile(footing: Footing, floor: &mut Grid, pos: Pos) -> Result<()> {
    let tile = if footing.is_open(pos) { footing.tile(pos) } else { Tile::Wall };
    let tile = if tile == Tile::Stop { Tile::Open } else { tile };
    if floor.tile(pos) == tile { Ok(()) } else { floor.set_tile(pos, tile) }
}

/// A grid with a wall wherever the unit does not fit, for a size of at least 2.
fn walls_for(Footing { grid, size }: Footing) -> Result<Grid> {
    let mut floor = widened(grid, 1)?;
    let mut reached = 2;
    while reached < size && reached <= grid.rows().min(grid.cols()) {
        // The four squares must overlap, or a thin wall could stand between them.
        let gain = (size - reached).min(reached - 1);
        floor = widened(&floor, gain)?;
        reached += gain;
    }
    Ok(floor)
}

/// A square that is `gain` cells wider is free where four smaller ones are, one in each corner.
/// Only with a gain of 1 may the `smaller` grid have thin walls.
fn widened(smaller: &Grid, gain: usize) -> Result<Grid> {
    let walls = smaller.walls(Axis::Horizontal);
    let before = smaller.thin_wall_planes().map(|thin| &thin.before);
    let beside = smaller.thin_wall_planes().map(|thin| &thin.beside);
    Grid::from_packed(smaller.rows(), smaller.cols(), |row, bytes| {
        if row + gain >= smaller.rows() {
            bytes.fill(0xff);
            return Ok(());
        }
        for (bytes, col) in bytes.chunks_mut(WINDOW / 8).zip((0..).step_by(WINDOW)) {
            let upper = walls.index(Pos::new(row, col));
            let lower = upper + gain * walls.stride;
            let blocked = |first| walls.window_up(first) | walls.window_up(first + gain);
            // A thin wall inside the square: in either of its two rows, or between them.
            let divided = before.window_up(upper + 1)
                | before.window_up(lower + 1)
                | beside.window_up(lower)
                | beside.window_up(lower + 1);
            let window = blocked(upper) | blocked(lower) | divided;
            bytes.copy_from_slice(&window.to_le_bytes()[..bytes.len()]);
        }
        Ok(())
    })
}
