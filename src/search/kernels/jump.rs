//! Jump point search on the bit planes, four ways or eight.
//!
//! Idea: of many equal routes, follow only the one that *sweeps* first (diagonally with eight ways,
//! vertically with four) and then goes straight. It has to turn again only where a wall beside it
//! ends, so only those cells are queued, and bit scans find them. Equal routes are skipped, so this
//! must never feed counts or decisions.
//!
//! Invariant: until the best route is found, one of its jump points is queued at its least cost.
//! Buckets are only roughly in order, so a point reached more cheaply is queued again, and the
//! search ends only when no bucket could beat the best route.

use super::buckets::{Buckets, Offer};
use super::jump_scan::scan;
use super::least_costs::LeastCosts;
use super::length::{DIAGONAL, STRAIGHT, Steps};
use crate::error::Result;
use crate::grid::plane::{Lines, Plane};
use crate::grid::{Axis, Direction, Grid, Pos};
use crate::memory::{self, TryGrow};

#[derive(Clone, Copy)]
struct Point {
    row: u32,
    col: u32,
    length: u64,
    /// An index into the trail.
    parent: u32,
    heading: Direction,
}

impl Default for Point {
    fn default() -> Self {
        Self { row: 0, col: 0, length: 0, parent: 0, heading: Direction::Down }
    }
}

#[derive(Clone, Default)]
pub(super) struct Jumper {
    lengths: LeastCosts,
    queue: Buckets<Point>,
    /// The points expanded, kept only for a route.
    trail: Vec<Point>,
}

impl Jumper {
    pub fn distance(
        &mut self,
        grid: &Grid,
        start: Pos,
        goal: Pos,
        diagonals: bool,
    ) -> Result<Option<Steps>> {
        Ok(self
            .search(grid, start, goal, diagonals, false)?
            .map(|end| Steps::of_length(end.length)))
    }

    /// Every cell of an optimal route.
    pub fn cells(
        &mut self,
        grid: &Grid,
        start: Pos,
        goal: Pos,
        diagonals: bool,
    ) -> Result<Option<Vec<Pos>>> {
        let Some(end) = self.search(grid, start, goal, diagonals, true)? else { return Ok(None) };
        let parent = |point: &Point| (point.length > 0).then(|| self.trail[point.parent as usize]);
        let points = memory::collect(std::iter::successors(Some(end), parent))?;

        let toward = |from: usize, to: u32| {
            from + usize::from(from < to as usize) - usize::from(from > to as usize)
        };
        let (mut cells, mut cell) = (vec![start], start);
        for point in points.iter().rev() {
            while (cell.row, cell.col) != (point.row as usize, point.col as usize) {
                if diagonals || cell.row == point.row as usize {
                    cell.col = toward(cell.col, point.col);
                }
                cell.row = toward(cell.row, point.row);
                cells.try_push(cell)?;
            }
        }
        Ok(Some(cells))
    }

    fn search(
        &mut self,
        grid: &Grid,
        start: Pos,
        goal: Pos,
        diagonals: bool,
        keeps_trail: bool,
    ) -> Result<Option<Point>> {
        self.lengths.reset(grid.cells());
        // A jump covers at most the rows plus the columns, and raises the key by twice its length.
        self.queue.reset(3 * (grid.rows() + grid.cols()))?;
        self.trail.clear();
        if diagonals {
            Search::<true>::new(self, grid, start, goal).run(start, keeps_trail)
        } else {
            Search::<false>::new(self, grid, start, goal).run(start, keeps_trail)
        }
    }
}

struct Search<'a, const DIAGONALS: bool> {
    memory: &'a mut Jumper,
    by_row: Lines<'a>,
    by_col: Lines<'a>,
    cols: usize,
    goal: Pos,
    /// The key of the start, at the bottom of bucket 0.
    least_key: u64,
    /// The trail's index of the point being expanded.
    parent: u32,
    /// The goal, by the best route so far.
    best: Point,
}

impl<'a, const DIAGONALS: bool> Search<'a, DIAGONALS> {
    /// With four ways, keys rise in steps of two cells, and buckets are exact.
    const BUCKET: u64 = if DIAGONALS { 1 << 30 } else { 2 * STRAIGHT };

    fn new(memory: &'a mut Jumper, grid: &'a Grid, start: Pos, goal: Pos) -> Self {
        let (by_row, by_col) = (grid.walls(Axis::Horizontal), grid.walls(Axis::Vertical));
        let best = Point { length: u64::MAX, ..Point::default() };
        Self {
            memory,
            by_row,
            by_col,
            cols: grid.cols(),
            goal,
            least_key: Self::bound(start, goal),
            parent: 0,
            best,
        }
    }

    #[inline]
    fn bound(from: Pos, goal: Pos) -> u64 {
        let (rows, cols) = (from.row.abs_diff(goal.row) as u64, from.col.abs_diff(goal.col) as u64);
        let saving = if DIAGONALS { rows.min(cols) * (2 * STRAIGHT - DIAGONAL) } else { 0 };
        (rows + cols) * STRAIGHT - saving
    }

    fn run(mut self, start: Pos, keeps_trail: bool) -> Result<Option<Point>> {
        self.memory.lengths.improve(self.number(start), 0)?;
        self.memory.trail.try_push(Point {
            row: start.row as u32,
            col: start.col as u32,
            ..Point::default()
        })?;
        self.leave_start(start)?;
        while let Some(point) = self.memory.queue.pop() {
            if self.least_key + self.memory.queue.level() as u64 * Self::BUCKET >= self.best.length
            {
                break;
            }
            let pos = Pos::new(point.row as usize, point.col as usize);
            if self.memory.lengths.get(self.number(pos)) != point.length {
                continue;
            }
            if keeps_trail {
                self.parent = self.memory.trail.len() as u32;
                self.memory.trail.try_push(point)?;
            }
            match point.heading {
                Direction::Down if DIAGONALS => self.expand_vertical::<true>(pos, point.length),
                Direction::Up if DIAGONALS => self.expand_vertical::<false>(pos, point.length),
                Direction::Right => self.expand_horizontal::<true>(pos, point.length),
                _ => self.expand_horizontal::<false>(pos, point.length),
            }?;
        }
        Ok(Some(self.best).filter(|best| best.length != u64::MAX))
    }

    fn leave_start(&mut self, start: Pos) -> Result<()> {
        self.straight::<false, true>(start, 0)?;
        self.straight::<false, false>(start, 0)?;
        if DIAGONALS {
            self.straight::<true, true>(start, 0)?;
            self.straight::<true, false>(start, 0)?;
            self.sweep::<true, false>(start, 0)?;
            self.sweep::<false, false>(start, 0)?;
        }
        self.sweep::<true, true>(start, 0)?;
        self.sweep::<false, true>(start, 0)
    }

    #[inline]
    fn expand_horizontal<const RIGHT: bool>(&mut self, pos: Pos, length: u64) -> Result<()> {
        let [above, below] = walls_ended::<RIGHT>(self.by_row, pos);
        self.straight::<false, RIGHT>(pos, length)?;
        if above {
            if DIAGONALS {
                self.straight::<true, false>(pos, length)?;
            }
            self.sweep::<false, RIGHT>(pos, length)?;
        }
        if below {
            if DIAGONALS {
                self.straight::<true, true>(pos, length)?;
            }
            self.sweep::<true, RIGHT>(pos, length)?;
        }
        Ok(())
    }

    #[inline]
    fn expand_vertical<const DOWN: bool>(&mut self, pos: Pos, length: u64) -> Result<()> {
        let [left, right] = walls_ended::<DOWN>(self.by_col, pos.transposed());
        self.straight::<true, DOWN>(pos, length)?;
        if left {
            self.straight::<false, false>(pos, length)?;
            self.sweep::<DOWN, false>(pos, length)?;
        }
        if right {
            self.straight::<false, true>(pos, length)?;
            self.sweep::<DOWN, true>(pos, length)?;
        }
        Ok(())
    }

    /// Sweeps as far as it can, and goes straight from each cell on the way.
    #[inline]
    fn sweep<const DOWN: bool, const RIGHT: bool>(
        &mut self,
        mut pos: Pos,
        mut length: u64,
    ) -> Result<()> {
        let walls = self.by_row;
        let mut index = walls.index(pos);
        loop {
            let onward = shifted::<DOWN>(index, walls.stride);
            if DIAGONALS {
                let next = shifted::<RIGHT>(onward, 1);
                if walls.get(shifted::<RIGHT>(index, 1)) | walls.get(onward) | walls.get(next) {
                    return Ok(());
                }
                (index, pos.col, length) = (next, shifted::<RIGHT>(pos.col, 1), length + DIAGONAL);
            } else if walls.get(onward) {
                return Ok(());
            } else {
                (index, length) = (onward, length + STRAIGHT);
            }
            pos.row = shifted::<DOWN>(pos.row, 1);
            self.straight::<false, RIGHT>(pos, length)?;
            match (DIAGONALS, RIGHT) {
                (true, _) => self.straight::<true, DOWN>(pos, length),
                (false, true) => self.straight::<false, false>(pos, length),
                (false, false) => self.straight::<false, true>(pos, length),
            }?;
        }
    }

    /// Goes straight to the goal or the next jump point, if either comes before a wall.
    #[inline(always)]
    fn straight<const VERTICAL: bool, const UP: bool>(
        &mut self,
        from: Pos,
        length: u64,
    ) -> Result<()> {
        let oriented = |pos: Pos| if VERTICAL { pos.transposed() } else { pos };
        let (walls, cell, goal) =
            (if VERTICAL { self.by_col } else { self.by_row }, oriented(from), oriented(self.goal));
        let stop = scan::<UP>(walls, walls.index(cell));
        if cell.row == goal.row {
            let cells =
                if UP { goal.col.wrapping_sub(cell.col) } else { cell.col.wrapping_sub(goal.col) };
            if cells <= stop.cells {
                self.arrive(length + cells as u64 * STRAIGHT);
                return Ok(());
            }
        }
        if stop.is_wall {
            return Ok(());
        }
        let heading = [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];
        let to = oriented(Pos::new(cell.row, shifted::<UP>(cell.col, stop.cells)));
        self.reach(
            to,
            length + stop.cells as u64 * STRAIGHT,
            heading[usize::from(VERTICAL)][usize::from(UP)],
        )
    }

    #[cold]
    fn arrive(&mut self, length: u64) {
        if length < self.best.length {
            let (row, col) = (self.goal.row as u32, self.goal.col as u32);
            self.best = Point { row, col, length, parent: self.parent, ..self.best };
        }
    }

    #[inline]
    fn reach(&mut self, pos: Pos, length: u64, heading: Direction) -> Result<()> {
        let improves = self.memory.lengths.improve(self.number(pos), length)?;
        let bucket = (length + Self::bound(pos, self.goal) - self.least_key) / Self::BUCKET;
        let point = Point {
            row: pos.row as u32,
            col: pos.col as u32,
            length,
            parent: self.parent,
            heading,
        };
        let queue = &mut self.memory.queue;
        queue.offer([Offer {
            is_wanted: improves,
            rise: bucket as usize - queue.level(),
            item: point,
        }])
    }

    #[inline]
    fn number(&self, pos: Pos) -> u32 {
        (pos.row * self.cols + pos.col) as u32
    }
}

#[inline(always)]
fn shifted<const UP: bool>(value: usize, by: usize) -> usize {
    if UP { value + by } else { value - by }
}

/// For the line before and the line after: whether a wall there ends at `cell`, coming along it.
#[inline]
fn walls_ended<const UP: bool>(walls: Lines, cell: Pos) -> [bool; 2] {
    let index = walls.index(cell);
    [index - walls.stride, index + walls.stride]
        .map(|side| !walls.get(side) & walls.get(if UP { side - 1 } else { side + 1 }))
}
