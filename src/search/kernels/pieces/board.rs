//! Where a piece halts among others.
//!
//! A table holds how far a lone piece slides from each cell. Cells are numbered by rows, and again
//! by columns, so the gap to another piece is one subtraction. For a piece that lies behind, or in
//! another line, it comes out longer than the slide.
//!
//! ```text
//! 0  A  2  3  B  5 | 6      A slides 4 cells alone. The gap to B is 4 - 1 - 1 = 2,
//! 7  C  9 10 11 12  13      and the gap to C is 8 - 1 - 1 = 6.
//! ```

use crate::error::Result;
use crate::grid::{Direction, Grid, Pos};
use crate::memory;
use crate::rules::{Halt, Minimize, Rolling, travel_among};

/// In reading order. The chooser sends no board here that has more.
pub(super) type Cell = u16;

pub(super) struct Board<'a> {
    pub grid: &'a Grid,
    pub minimize: Minimize,
    spots: Vec<Spot>,
    /// What a step adds to a cell, by direction. It wraps.
    steps: [Cell; 4],
}

#[derive(Clone, Copy, Default)]
struct Spot {
    /// By direction: the cells that a lone piece enters, up to a wall or on to the first tile.
    runs: [u16; 4],
    /// By direction: whether that tile is a pit or a deflector.
    is_diverted: [bool; 4],
    /// The cell's number by columns.
    by_columns: Cell,
}

/// The end of a slide. It is where the piece stood if that is no legal move.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub cell: Cell,
    pub cost: u32,
}

impl<'a> Board<'a> {
    pub fn new(grid: &'a Grid, minimize: Minimize) -> Result<Self> {
        let mut spots = memory::filled(Spot::default(), grid.cells())?;
        for (spot, pos) in spots.iter_mut().zip(grid.positions()) {
            spot.by_columns = (pos.col * grid.rows() + pos.row) as Cell;
        }
        let steps = Direction::ALL.map(|direction| {
            let (rows, cols) = direction.delta();
            (rows * grid.cols() as isize + cols) as Cell
        });
        let mut board = Self { grid, minimize, spots, steps };
        for direction in Direction::ALL {
            board.measure_runs(direction);
        }
        Ok(board)
    }

    /// One look at the grid serves every cell that a slide passes.
    fn measure_runs(&mut self, direction: Direction) {
        let grid = self.grid;
        let way = direction as usize;
        let size = Pos::new(grid.rows(), grid.cols());
        let Pos { row: lines, col: length } = direction.axis().orient(size);
        let first_place = if direction.is_ascending() { 0 } else { length - 1 };
        for line in 0..lines {
            let mut pos = direction.axis().orient(Pos::new(line, first_place));
            while grid.contains(pos) {
                let leg = Rolling { pos, direction }.advance(grid, usize::MAX);
                let run = if grid.is_open(pos) { leg.cells } else { 0 };
                let mut cell = self.cell(pos);
                for cells_left in (1..run + 1).rev() {
                    let spot = &mut self.spots[usize::from(cell)];
                    spot.runs[way] = cells_left as u16;
                    spot.is_diverted[way] = !matches!(leg.halt, Some(Halt::Wall | Halt::Stop));
                    cell = self.ahead(cell, direction, 1);
                }
                pos = pos.ahead(direction, run.max(1));
            }
        }
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        (pos.row * self.grid.cols() + pos.col) as Cell
    }

    pub fn pos(&self, cell: Cell) -> Pos {
        let cell = usize::from(cell);
        Pos::new(cell / self.grid.cols(), cell % self.grid.cols())
    }

    #[inline(always)]
    fn ahead(&self, cell: Cell, direction: Direction, cells: u16) -> Cell {
        cell.wrapping_add(self.steps[direction as usize].wrapping_mul(cells))
    }

    /// The cell from which a piece that moves this way enters `cell`, if one can.
    #[inline]
    pub fn behind(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let behind = self.ahead(cell, direction.opposite(), 1);
        // Past the edge the number wraps to a cell at the other edge, which has no run this way.
        let spot = self.spots.get(usize::from(behind))?;
        (spot.runs[direction as usize] > 0).then_some(behind)
    }

    #[inline(always)]
    pub fn by_columns<const N: usize>(&self, cells: &[Cell; N]) -> [Cell; N] {
        std::array::from_fn(|piece| self.spots[usize::from(cells[piece])].by_columns)
    }

    #[inline(always)]
    pub fn slide<const N: usize>(
        &self,
        cells: &[Cell; N],
        by_columns: &[Cell; N],
        piece: usize,
        direction: Direction,
    ) -> Rest {
        let from = cells[piece];
        let spot = &self.spots[usize::from(from)];
        let numbers = if direction.is_vertical() { by_columns } else { cells };
        let own = numbers[piece];
        let alone = spot.runs[direction as usize];
        let mut run = alone;
        for &other in numbers {
            let apart = if direction.is_ascending() {
                other.wrapping_sub(own)
            } else {
                own.wrapping_sub(other)
            };
            // The gap from a piece to itself wraps too, and so never counts.
            run = run.min(apart.wrapping_sub(1));
        }
        if spot.is_diverted[direction as usize] && run == alone {
            return self.slide_by_definition(cells, from, direction);
        }
        Rest {
            cell: self.ahead(from, direction, run),
            cost: self.minimize.cost_of(run.into()) as u32,
        }
    }

    #[inline(never)]
    fn slide_by_definition<const N: usize>(
        &self,
        cells: &[Cell; N],
        from: Cell,
        direction: Direction,
    ) -> Rest {
        let from = self.pos(from);
        let pieces = cells.map(|cell| self.pos(cell));
        let roll = travel_among(self.grid, from, direction, &pieces, |_| {});
        let cell = self.cell(roll.destination(from).unwrap_or(from));
        Rest { cell, cost: self.minimize.cost_of(roll.cells) as u32 }
    }
}
