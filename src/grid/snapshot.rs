//! A copy of a grid's tiles and thin walls, which can tell what has changed and catch up.

use super::plane::Plane;
use super::{Axis, Direction, Grid, Moment, Pos};
use crate::error::Result;
use crate::memory;

/// The sides of a cell whose thin walls count as its own.
const OWN_SIDES: [Direction; 2] = [Direction::Right, Direction::Down];

#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub grid: Grid,
    taken: Moment,
}

impl Snapshot {
    pub fn of(grid: &Grid) -> Result<Self> {
        Ok(Self { grid: grid.try_clone()?, taken: grid.edits.now().clone() })
    }

    /// The cells that differ in any other grid, in reading order. `None` if it has another size.
    pub fn changes(&self, now: &Grid) -> Result<Option<Vec<Pos>>> {
        let then = &self.grid;
        if (then.rows, then.cols) != (now.rows, now.cols) {
            return Ok(None);
        }
        let differs = |&cell: &Pos| {
            let has_other_wall =
                |side| then.has_thin_wall(cell, side) != now.has_thin_wall(cell, side);
            then.tile(cell) != now.tile(cell) || OWN_SIDES.into_iter().any(has_other_wall)
        };
        let Some(edited) = now.edited_since(&self.taken) else {
            let may_differ = |cell| {
                let [old, new] = [then, now].map(|grid| planes_at(grid, cell));
                // Where both have a pit or a deflector, only the tile itself can tell.
                old.into_iter().zip(new).fold(old[0], |bits, (old, new)| bits | old ^ new)
            };
            return memory::collect(now.cells_where(may_differ).filter(differs)).map(Some);
        };
        let mut cells = memory::collect(edited.filter(differs))?;
        cells.sort_unstable();
        cells.dedup();
        Ok(Some(cells))
    }

    /// Takes over one of the `changes`.
    pub fn copy_cell(&mut self, now: &Grid, cell: Pos) -> Result<()> {
        if self.grid.tile(cell) != now.tile(cell) {
            self.grid.set_tile(cell, now.tile(cell))?;
        }
        let mut sides = OWN_SIDES.into_iter();
        sides
            .try_for_each(|side| self.grid.set_thin_wall(cell, side, now.has_thin_wall(cell, side)))
    }

    /// Comes after all of them have been copied.
    pub fn has_caught_up(&mut self, now: &Grid) {
        self.taken.clone_from(now.edits.now());
    }
}

/// A window of each plane from this cell on, the diversions first.
fn planes_at(grid: &Grid, cell: usize) -> [u64; 5] {
    let (walls, thin) = (grid.walls(Axis::Horizontal), grid.thin_wall_planes());
    [
        grid.diversion_plane().window_up(cell),
        walls.window_up(cell),
        grid.stop_plane().window_up(cell),
        thin.map(|thin| &thin.before).window_up(cell + 1),
        thin.map(|thin| &thin.beside).window_up(cell + walls.stride),
    ]
}
