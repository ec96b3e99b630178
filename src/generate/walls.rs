//! The walls of a maze, before it has a start and a goal.

use super::carve::Lattice;
use super::dice::Dice;
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos};

/// How a maze's walls are laid out. All but `RandomWalls` make perfect mazes. Give it to
/// [`MazeOrder::layout`](crate::generate::MazeOrder::layout).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Long, winding corridors with few dead ends.
    #[default]
    Backtracker,
    /// Every perfect maze is equally likely. On a long, narrow grid it takes time in proportion to
    /// the square of the longer side.
    Wilson,
    /// Bushy, with many short dead ends.
    Kruskal,
    /// Each cell is a wall with this chance in 100. The goal is the farthest cell from the start.
    RandomWalls(u8),
}

/// How to lay them out.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub rows: usize,
    pub cols: usize,
    pub layout: Layout,
    pub braid: u8,
    pub is_thin: bool,
}

pub(super) struct Walls {
    pub grid: Grid,
    /// The first room and the last, if there are rooms.
    pub corners: Option<[Pos; 2]>,
    pub is_thin: bool,
}

impl Pattern {
    pub fn build(&self, dice: &mut Dice) -> Result<Walls> {
        let carve = match self.layout {
            Layout::Backtracker => Lattice::backtracker,
            Layout::Wilson => Lattice::wilson,
            Layout::Kruskal => Lattice::kruskal,
            Layout::RandomWalls(percent) => return self.scatter(percent, dice),
        };
        let mut lattice = if self.is_thin {
            Lattice::of_rooms(self.rows, self.cols)?
        } else {
            Lattice::solid(self.rows, self.cols)?
        };
        carve(&mut lattice, dice)?;
        if self.braid > 0 {
            lattice.braid(dice, self.braid)?;
        }

        if !self.is_thin {
            let corners = Some([lattice.cell(0), lattice.cell(lattice.rooms() - 1)]);
            return Ok(Walls { grid: lattice.grid, corners, is_thin: false });
        }
        let grid = self.fenced(|pos, side| {
            let room = lattice.cell(pos.row * self.cols + pos.col);
            !lattice.grid.is_open(room.ahead(side, 1))
        })?;
        let corners = Some([Pos::new(0, 0), Pos::new(self.rows - 1, self.cols - 1)]);
        Ok(Walls { grid, corners, is_thin: true })
    }

    fn scatter(&self, percent: u8, dice: &mut Dice) -> Result<Walls> {
        let grid = if self.is_thin {
            self.fenced(|_, _| dice.percent(percent))?
        } else {
            Grid::from_fn(self.rows, self.cols, |_| dice.percent(percent))?
        };
        Ok(Walls { grid, corners: None, is_thin: self.is_thin })
    }

    fn fenced(&self, mut is_walled: impl FnMut(Pos, Direction) -> bool) -> Result<Grid> {
        let mut grid = Grid::new(self.rows, self.cols)?;
        for pos in grid.positions() {
            for side in [Direction::Right, Direction::Down] {
                grid.set_thin_wall(pos, side, is_walled(pos, side))?;
            }
        }
        Ok(grid)
    }
}
