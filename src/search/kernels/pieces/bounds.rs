//! What a lone piece would need to reach its goal, if it could stop anywhere on a slide.

use super::board::{Board, Cell};
use crate::error::Result;
use crate::grid::{Direction, Pos, Tile};
use crate::memory::{self, TryGrow};
use crate::rules::Minimize;

/// The bound of a cell from which no help gets a piece to its goal. Eight of them fit in a sum.
pub(super) const HOPELESS: u32 = 1 << 28;

/// By cell. It spreads backwards from the goals, breadth first.
pub(super) fn to_goals(board: &Board, goals: &[Pos]) -> Result<Vec<u32>> {
    let cells = board.grid.cells();
    let mut spread = Spread {
        board,
        bounds: memory::filled(HOPELESS, cells)?,
        is_left: memory::filled([false; 4], cells)?,
        queue: memory::collect(goals.iter().map(|&goal| board.cell(goal)))?,
        arrivals: Vec::new(),
    };
    for &goal in &spread.queue {
        spread.bounds[usize::from(goal)] = 0;
    }
    let mut done = 0;
    while let Some(&cell) = spread.queue.get(done) {
        spread.follow_slides_back_from(cell)?;
        done += 1;
    }
    Ok(spread.bounds)
}

struct Spread<'a> {
    board: &'a Board<'a>,
    bounds: Vec<u32>,
    /// By cell and direction: whether a slide that leaves it that way has been followed back.
    is_left: Vec<[bool; 4]>,
    queue: Vec<Cell>,
    /// Where a slide that is being followed back has come to, and heading which way.
    arrivals: Vec<(Cell, Direction)>,
}

impl Spread<'_> {
    fn follow_slides_back_from(&mut self, end: Cell) -> Result<()> {
        let bound = self.bounds[usize::from(end)] + 1;
        for heading in Direction::ALL {
            self.follow_back(end, heading, bound)?;
        }
        while let Some((cell, heading)) = self.arrivals.pop() {
            self.follow_back(cell, heading, bound)?;
        }
        Ok(())
    }

    /// Goes back as far as the slide can have come straight. At an arrow or a mirror it leaves the
    /// headings before that in `arrivals`.
    #[inline]
    fn follow_back(&mut self, mut cell: Cell, heading: Direction, bound: u32) -> Result<()> {
        while let Some(behind) = self.board.behind(self.entrance(cell), heading) {
            let index = usize::from(behind);
            if std::mem::replace(&mut self.is_left[index][heading as usize], true) {
                break;
            }
            if self.bounds[index] == HOPELESS {
                self.bounds[index] = bound;
                self.queue.try_push(behind)?;
            }
            match self.tile(behind) {
                // Each cell entered then costs 1, as a slide of its own.
                _ if self.board.minimize == Minimize::Cells => break,
                Tile::Open | Tile::Portal(_) => cell = behind,
                Tile::Arrow(turn) if turn == heading => {
                    for before in Direction::ALL {
                        self.arrivals.try_push((behind, before))?;
                    }
                    break;
                }
                Tile::Mirror(mirror) => {
                    // Its own inverse, since a mirror turns two headings into each other.
                    self.arrivals.try_push((behind, mirror.reflect(heading)))?;
                    break;
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// The cell that a piece enters to come to this one.
    #[inline]
    fn entrance(&self, cell: Cell) -> Cell {
        match self.tile(cell) {
            Tile::Portal(twin) => self.board.cell(twin),
            _ => cell,
        }
    }

    /// Of a cell that is open.
    #[inline]
    fn tile(&self, cell: Cell) -> Tile {
        let grid = self.board.grid;
        if grid.has_special_tiles() { grid.tile(self.board.pos(cell)) } else { Tile::Open }
    }
}
