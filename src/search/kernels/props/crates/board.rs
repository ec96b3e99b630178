//! The ways of the player and of a crate from each cell, on a board without crates.

use std::collections::VecDeque;

use crate::error::Result;
use crate::grid::{Direction, Grid, Pos};
use crate::memory::{self, TryGrow};
use crate::rules::{Gait, travel, walk};

/// An open cell, counted from 1 in reading order.
pub(super) type Cell = u16;

/// The cell that a move leads to if there is none. It counts as taken.
pub(super) const NOWHERE: Cell = 0;

/// A distance to what cannot be reached.
pub(super) const FAR: u16 = u16::MAX;

pub(super) struct Board<'a> {
    grid: &'a Grid,
    pub gait: Gait,
    /// By position, in reading order.
    numbers: Vec<Cell>,
    /// By cell and direction: the first cell that the player enters.
    pub ahead: Vec<[Cell; 4]>,
    /// Likewise, the cell from which the player enters this one.
    pub behind: Vec<[Cell; 4]>,
    /// Likewise, where the cells that a crate enters lie in `entered`. On ice the ball's are the same.
    ways: Vec<[Way; 4]>,
    entered: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
struct Way {
    first: u32,
    len: u16,
    is_endless: bool,
}

impl<'a> Board<'a> {
    pub fn new(grid: &'a Grid, gait: Gait) -> Result<Self> {
        let mut cells = 1;
        let numbers = memory::collect(grid.positions().map(|pos| {
            cells += usize::from(grid.is_open(pos));
            if grid.is_open(pos) { cells as Cell - 1 } else { NOWHERE }
        }))?;
        let mut board = Self {
            grid,
            gait,
            numbers,
            ahead: memory::filled([NOWHERE; 4], cells)?,
            behind: memory::filled([NOWHERE; 4], cells)?,
            ways: memory::filled([Way::default(); 4], cells)?,
            entered: Vec::new(),
        };
        for pos in grid.positions().filter(|&pos| grid.is_open(pos)) {
            Direction::ALL.into_iter().try_for_each(|direction| board.add_way(pos, direction))?;
        }
        Ok(board)
    }

    fn add_way(&mut self, pos: Pos, direction: Direction) -> Result<()> {
        let (grid, first) = (self.grid, self.entered.len());
        let next = self.cell(pos.ahead(direction, 1));
        if next == NOWHERE || grid.has_thin_wall(pos, direction) {
            return Ok(());
        }
        let mut stored = Ok(());
        let mut is_endless = false;
        if self.gait.rolls() {
            let Self { numbers, entered, .. } = self;
            let slide = travel(grid, pos, direction, |it| {
                if stored.is_ok() {
                    stored = entered.try_push(numbers[it.row * grid.cols() + it.col]);
                }
            });
            is_endless = !slide.is_at_rest();
        } else {
            stored = self.entered.try_push(next);
        }
        let (cell, way) = (self.cell(pos), direction as usize);
        // An endless slide is listed for three rounds at most, of four entries a cell.
        let len = (self.entered.len() - first) as u16;
        self.ways[usize::from(cell)][way] = Way { first: first as u32, len, is_endless };
        // An arrow holds a walker, but not a crate.
        if self.gait.rolls() || walk::step(grid.into(), pos, direction).is_ok() {
            self.ahead[usize::from(cell)][way] = next;
            self.behind[usize::from(next)][way] = cell;
        }
        stored
    }

    /// With `NOWHERE` among them.
    pub fn cells(&self) -> usize {
        self.ways.len()
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        if self.grid.contains(pos) {
            self.numbers[pos.row * self.grid.cols() + pos.col]
        } else {
            NOWHERE
        }
    }

    /// The cells that a crate enters if nothing is in its way.
    #[inline(always)]
    pub fn way(&self, from: Cell, way: usize) -> &[Cell] {
        let Way { first, len, .. } = self.ways[usize::from(from)][way];
        &self.entered[first as usize..][..usize::from(len)]
    }

    /// Where it halts, and the cells that it has entered. That is `from` if it never does.
    #[inline(always)]
    pub fn slide(&self, from: Cell, way: usize, is_taken: impl Fn(Cell) -> bool) -> (Cell, u16) {
        let (mut here, mut cells) = (from, 0);
        for &next in self.way(from, way) {
            if is_taken(next) {
                return (here, cells);
            }
            (here, cells) = (next, cells + 1);
        }
        (if self.ways[usize::from(from)][way].is_endless { from } else { here }, cells)
    }

    /// By cell, the cells from which one move could lead to it, if something halted it there.
    /// `cells` gives those that count from each cell and direction.
    pub fn moves_back<'c>(&self, cells: impl Fn(Cell, usize) -> &'c [Cell]) -> Result<MovesBack> {
        let moves = (1..self.cells() as Cell).flat_map(|from| (0..4).map(move |way| (from, way)));
        let moves =
            moves.flat_map(|(from, way)| cells(from, way).iter().map(move |&to| (to, from)));
        // A counting sort.
        let mut firsts = memory::filled(0, self.cells() + 2)?;
        moves.clone().for_each(|(to, _)| firsts[usize::from(to) + 2] += 1);
        (1..firsts.len()).for_each(|cell| firsts[cell] += firsts[cell - 1]);
        let mut sources = memory::filled(NOWHERE, firsts[firsts.len() - 1])?;
        for (to, from) in moves {
            sources[firsts[usize::from(to) + 1]] = from;
            firsts[usize::from(to) + 1] += 1;
        }
        firsts.pop();
        Ok(MovesBack { firsts, sources })
    }
}

pub(super) struct MovesBack {
    /// By cell: where its sources begin. One more entry ends the last.
    firsts: Vec<usize>,
    sources: Vec<Cell>,
}

impl MovesBack {
    /// By cell, the fewest moves to one of the `ends`.
    pub fn distances(&self, ends: impl Iterator<Item = Cell>) -> Result<Vec<u16>> {
        let mut distances = memory::filled(FAR, self.firsts.len() - 1)?;
        let mut queue = VecDeque::from_iter(ends.filter(|&end| end != NOWHERE).map(usize::from));
        queue.iter().for_each(|&end| distances[end] = 0);
        while let Some(cell) = queue.pop_front() {
            for &source in &self.sources[self.firsts[cell]..self.firsts[cell + 1]] {
                if distances[usize::from(source)] == FAR {
                    distances[usize::from(source)] = distances[cell] + 1;
                    queue.push_back(source.into());
                }
            }
        }
        Ok(distances)
    }
}
