//! A sliding level being edited, with a survey that serves every possible goal at once.
//!
//! The search for levels tries millions of layouts, so this is a plain padded array that allocates
//! nothing after it is made. The level that it settles on is confirmed by an audit.

use super::dice::Dice;
use crate::error::Result;
use crate::grid::{Grid, Pos, Tile};
use crate::memory;

/// The fewest moves to a cell, and whether several routes take that many.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrival {
    pub moves: u32,
    pub is_tied: bool,
}

const UNREACHED: Arrival = Arrival { moves: u32::MAX, is_tied: false };

impl Arrival {
    /// Adds a route, and says whether it is the first.
    #[inline]
    fn add(&mut self, route: Self) -> bool {
        let is_first = self.moves == u32::MAX;
        self.is_tied =
            if is_first { route.is_tied } else { self.is_tied | (self.moves == route.moves) };
        self.moves = self.moves.min(route.moves);
        is_first
    }
}

/// An edit, with what it takes to undo it.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    /// Two indices into `order`.
    swapped: [usize; 2],
    walls: usize,
}

pub(super) struct Rink {
    rows: usize,
    cols: usize,
    goal_stops: bool,
    is_wall: Vec<bool>,
    /// Every cell: the start, then the walls, then the rest.
    order: Vec<u32>,
    /// Where each cell is in `order`.
    rank: Vec<u32>,
    walls: usize,
    rests: Vec<Arrival>,
    crossings: Vec<Arrival>,
    /// The cells where the ball can rest, in the order found, and where it rolls from each.
    found: Vec<(u32, [u32; 4])>,
    is_safe: Vec<bool>,
}

impl Rink {
    pub fn new(rows: usize, cols: usize, goal_stops: bool) -> Result<Self> {
        let padded = (rows + 2) * (cols + 1);
        let order = memory::collect(
            (0..rows * cols).map(|cell| ((cell / cols + 1) * (cols + 1) + cell % cols) as u32),
        )?;
        Ok(Self {
            rows,
            cols,
            goal_stops,
            is_wall: memory::filled(true, padded)?,
            rank: memory::filled(0, padded)?,
            walls: 0,
            rests: memory::filled(UNREACHED, padded)?,
            crossings: memory::filled(UNREACHED, padded)?,
            found: memory::filled((0, [0; 4]), order.len())?,
            is_safe: memory::filled(false, padded)?,
            order,
        })
    }

    pub fn scatter(&mut self, dice: &mut Dice, walls: usize) {
        dice.shuffle(&mut self.order);
        self.walls = walls;
        (0..self.order.len()).for_each(|index| self.settle(index));
    }

    fn settle(&mut self, index: usize) {
        let cell = self.order[index] as usize;
        (self.rank[cell], self.is_wall[cell]) = (index as u32, (1..=self.walls).contains(&index));
    }

    /// Moves the start or a wall, or, if `resizes`, may add or remove a wall.
    pub fn edit(&mut self, dice: &mut Dice, resizes: bool) -> Edit {
        let (cells, walls) = (self.order.len(), self.walls);
        let (piece, floor) = (dice.below(walls + 1), walls + 1 + dice.below(cells - walls - 1));
        let edit = match dice.below(8) {
            0 if resizes && walls + 2 < cells => {
                Edit { swapped: [walls + 1, floor], walls: walls + 1 }
            }
            1 if resizes && piece > 0 => Edit { swapped: [piece, walls], walls: walls - 1 },
            0..4 => Edit { swapped: [piece, floor], walls },
            // A nudge keeps more of the level than a jump does.
            _ => {
                let (cell, stride) = (self.order[piece] as usize, self.cols + 1);
                let nearby =
                    (cell + dice.below(3) * stride + dice.below(3)).saturating_sub(stride + 1);
                let index = self
                    .rank
                    .get(nearby)
                    .map(|&rank| rank as usize)
                    .filter(|&rank| self.order[rank] as usize == nearby);
                Edit {
                    swapped: [piece, index.filter(|&index| index != piece).unwrap_or(floor)],
                    walls,
                }
            }
        };
        self.apply(edit)
    }

    /// Makes an edit, and returns the one that undoes it.
    pub fn apply(&mut self, edit: Edit) -> Edit {
        let walls = std::mem::replace(&mut self.walls, edit.walls);
        self.order.swap(edit.swapped[0], edit.swapped[1]);
        edit.swapped.into_iter().for_each(|index| self.settle(index));
        Edit { walls, ..edit }
    }

    /// Rolls everywhere from the start, breadth first, and returns how many resting places there
    /// are. Play ends on `goal`.
    fn explore(&mut self, goal: Option<usize>) -> usize {
        let (start, stride) = (self.order[0], self.cols as isize + 1);
        let hole = goal.filter(|_| self.goal_stops);
        self.rests.fill(UNREACHED);
        self.crossings.fill(UNREACHED);
        let outset = Arrival { moves: 0, is_tied: false };
        (self.rests[start as usize], self.crossings[start as usize], self.found[0].0) =
            (outset, outset, start);
        let (mut done, mut len) = (0, 1);
        while done < len {
            let from = self.found[done].0 as usize;
            let route = Arrival { moves: self.rests[from].moves + 1, ..self.rests[from] };
            for (way, step) in [stride, -1, 1, -stride].into_iter().enumerate() {
                let mut end = from;
                while goal != Some(from)
                    && hole != Some(end)
                    && !self.is_wall[end.wrapping_add_signed(step)]
                {
                    end = end.wrapping_add_signed(step);
                    self.crossings[end].add(route);
                }
                self.found[done].1[way] = end as u32;
                if self.rests[end].add(route) {
                    self.found[len].0 = end as u32;
                    len += 1;
                }
            }
            done += 1;
        }
        len
    }

    /// Every cell that could be the goal. A goal changes nothing on the way to it.
    pub fn goals(&mut self) -> impl Iterator<Item = (usize, Arrival)> {
        self.explore(None);
        let arrivals = if self.goal_stops { &self.crossings } else { &self.rests };
        arrivals
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, arrival)| (1..u32::MAX).contains(&arrival.moves))
    }

    pub fn traps(&mut self, goal: usize) -> usize {
        let len = self.explore(Some(goal));
        self.is_safe.fill(false);
        self.is_safe[goal] = true;
        let mut traps = len - 1;
        loop {
            let before = traps;
            for &(cell, ends) in self.found[..len].iter().rev() {
                if !self.is_safe[cell as usize]
                    && ends.iter().any(|&end| self.is_safe[end as usize])
                {
                    self.is_safe[cell as usize] = true;
                    traps -= 1;
                }
            }
            if traps == before {
                return traps;
            }
        }
    }

    pub fn to_grid(&self, goal: usize) -> Result<Grid> {
        let stride = self.cols + 1;
        let pos = |cell: usize| Pos::new(cell / stride - 1, cell % stride);
        let mut grid = Grid::from_fn(self.rows, self.cols, |pos| {
            self.is_wall[(pos.row + 1) * stride + pos.col]
        })?;
        grid.set_start(pos(self.order[0] as usize))?;
        grid.set_goal(pos(goal), true)?;
        if self.goal_stops {
            grid.set_tile(pos(goal), Tile::Stop)?;
        }
        Ok(grid)
    }
}
