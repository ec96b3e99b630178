//! Carving passages between a lattice of rooms. The order in which dice are thrown is part of the
//! promise that these mazes never change.

use super::dice::Dice;
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos};
use crate::memory::{self, TryGrow};
use crate::union_find::UnionFind;

/// Where the rooms lie along one side.
#[derive(Clone, Copy)]
struct Spacing {
    border: usize,
    rooms: usize,
    last: usize,
}

impl Spacing {
    fn of(side: usize) -> Self {
        let border = usize::from(side >= 5);
        let inner = side - 2 * border;
        Self { border, rooms: inner.div_ceil(2), last: side - 1 - border }
    }

    /// On an even side the last passage is a cell longer, so the border stays thin.
    fn cell(self, room: usize) -> usize {
        if room + 1 == self.rooms && room > 0 { self.last } else { self.border + 2 * room }
    }
}

pub(super) struct Lattice {
    pub grid: Grid,
    down: Spacing,
    across: Spacing,
}

impl Lattice {
    pub fn solid(rows: usize, cols: usize) -> Result<Self> {
        let grid = Grid::from_fn(rows, cols, |_| true)?;
        Ok(Self { grid, down: Spacing::of(rows), across: Spacing::of(cols) })
    }

    /// With so many rooms each way.
    pub fn of_rooms(rows: usize, cols: usize) -> Result<Self> {
        // A side of three cells has no border, and so two rooms.
        let side = |rooms: usize| if rooms == 1 { 1 } else { 2 * rooms + 1 };
        Self::solid(side(rows), side(cols))
    }

    pub fn rooms(&self) -> usize {
        self.down.rooms * self.across.rooms
    }

    pub fn cell(&self, room: usize) -> Pos {
        Pos::new(
            self.down.cell(room / self.across.rooms),
            self.across.cell(room % self.across.rooms),
        )
    }

    fn neighbors(&self, room: usize) -> impl Iterator<Item = (Direction, usize)> + Clone + use<> {
        let rows = self.down.rooms;
        let cols = self.across.rooms;
        Direction::ALL.into_iter().filter_map(move |side| {
            let next = Pos::new(room / cols, room % cols).ahead(side, 1);
            (next.row < rows && next.col < cols).then(|| (side, next.row * cols + next.col))
        })
    }

    fn join(&mut self, a: usize, b: usize) -> Result<()> {
        let first = self.cell(a.min(b));
        let last = self.cell(a.max(b));
        let side = if first.row == last.row { Direction::Right } else { Direction::Down };
        (0..=first.manhattan(last))
            .try_for_each(|cells| self.grid.set_wall(first.ahead(side, cells), false))
    }

    /// Goes on at random while it can, and backs up when it cannot.
    pub fn backtracker(&mut self, dice: &mut Dice) -> Result<()> {
        let mut trail = vec![dice.below(self.rooms())];
        while let Some(&room) = trail.last() {
            let solid =
                self.neighbors(room).filter(|&(_, next)| !self.grid.is_open(self.cell(next)));
            if let Some((_, next)) = dice.pick(solid) {
                self.join(room, next)?;
                trail.try_push(next)?;
            } else {
                trail.pop();
            }
        }
        Ok(())
    }

    /// Walks at random from each room until it meets the maze, and keeps only the last way out of
    /// each room, which erases the loops.
    pub fn wilson(&mut self, dice: &mut Dice) -> Result<()> {
        let mut way_out = memory::filled(0, self.rooms())?;
        let mut in_maze = memory::filled(false, self.rooms())?;
        in_maze[dice.below(self.rooms())] = true;
        // A single line of rooms has one maze, and a walk along it would take quadratic time.
        if self.down.rooms.min(self.across.rooms) == 1 {
            return self.join(0, self.rooms() - 1);
        }
        for first in 0..self.rooms() {
            let mut room = first;
            while !in_maze[room] {
                let (_, next) =
                    dice.pick(self.neighbors(room)).expect("there are two rooms or more");
                way_out[room] = next as u32;
                room = next;
            }
            room = first;
            while !in_maze[room] {
                in_maze[room] = true;
                self.join(room, way_out[room] as usize)?;
                room = way_out[room] as usize;
            }
        }
        Ok(())
    }

    /// Opens walls in random order, wherever they part two regions.
    pub fn kruskal(&mut self, dice: &mut Dice) -> Result<()> {
        let later = |room| {
            self.neighbors(room)
                .filter(move |&(_, next)| next > room)
                .map(move |(_, next)| [room as u32, next as u32])
        };
        let mut walls = memory::collect((0..self.rooms()).flat_map(later))?;
        dice.shuffle(&mut walls);
        let mut regions = UnionFind::default();
        regions.grow_to(self.rooms() as u32)?;
        for wall in walls {
            if regions.join(wall[0], wall[1]) {
                self.join(wall[0] as usize, wall[1] as usize)?;
            }
        }
        Ok(())
    }

    /// Gives each dead end, with that chance, a second way out.
    pub fn braid(&mut self, dice: &mut Dice, percent: u8) -> Result<()> {
        for room in 0..self.rooms() {
            let is_walled = |&(side, _): &(Direction, usize)| {
                !self.grid.is_open(self.cell(room).ahead(side, 1))
            };
            let is_dead_end = self.neighbors(room).filter(|way| !is_walled(way)).count() == 1;
            if is_dead_end
                && dice.percent(percent)
                && let Some((_, next)) = dice.pick(self.neighbors(room).filter(is_walled))
            {
                self.join(room, next)?;
            }
        }
        Ok(())
    }
}
