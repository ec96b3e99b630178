//! Long and winding rolls, each followed only once.
//!
//! Many rolls may run into one belt of arrows, or along one very long line. Following each to its
//! end would take quadratic time. So a roll goes in legs, from tile to tile, and how it ends is
//! noted at the start of each leg:
//!
//! ```text
//! > > > > > v      The second ball to come along the belt stops looking
//! . . ^ . . v      where it finds the first one's notes.
//! ```

use super::scratch::Hashed;
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos, Wrap};
use crate::memory::TryGrow;
use crate::rules::{Halt, Rolling};

/// Most rolls are over after so many legs, and need no notes.
const UNNOTED_LEGS: usize = 3;

/// Once lines are being rolled along again and again, the first legs of a roll end at multiples of
/// these, so that balls from different cells come to share their notes.
const MILESTONES: [usize; 2] = [1 << 7, 1 << 14];

/// Where a ball comes to rest, and the cells that it entered.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    pub pos: Pos,
    pub cells: u64,
    pub took_portal: bool,
}

#[derive(Clone, Copy, Default)]
enum Ending {
    #[default]
    Unknown,
    /// In a pit, or never. A roll that is still being followed has this too: to meet it is a loop.
    Lost,
    /// A cell's number in reading order. A roll enters a cell at most once each way, so `cells`
    /// fits.
    At { cell: u32, cells: u32, takes_portal: bool },
}

#[derive(Clone, Default)]
pub(crate) struct Rolls {
    endings: Hashed<Ending>,
    /// The legs of the present roll: each one's key, and the cells rolled before it.
    legs: Vec<(u32, u64)>,
    /// In all rolls together.
    cells_rolled: u64,
    wrap: Wrap,
}

impl Rolls {
    /// The grid may have changed.
    #[inline]
    pub fn forget(&mut self) {
        self.forget_for(Wrap::None);
    }

    /// The same, before rolls over these edges.
    #[inline]
    pub fn forget_for(&mut self, wrap: Wrap) {
        self.wrap = wrap;
        self.endings.clear();
        self.cells_rolled = 0;
    }

    /// The end of a roll, if it is a legal move.
    #[inline(never)]
    pub fn follow(&mut self, grid: &Grid, from: Pos, direction: Direction) -> Result<Option<Rest>> {
        self.trace(grid, from, direction, |_, _| {})
    }

    /// The same, and shows `visit` the start and the cells of each leg, up to one seen before.
    pub fn trace(
        &mut self,
        grid: &Grid,
        from: Pos,
        direction: Direction,
        mut visit: impl FnMut(Rolling, usize),
    ) -> Result<Option<Rest>> {
        let mut ball = Rolling { pos: from, direction };
        let mut cells = 0;
        let mut legs = 0;
        // The cells rolled when the last portal was taken.
        let mut to_last_portal = None;
        self.legs.clear();
        let is_repeating = self.cells_rolled > 2 * grid.cells() as u64;
        let unnoted_legs = if is_repeating { 1 } else { UNNOTED_LEGS };
        let rest = loop {
            if legs >= unnoted_legs {
                let key = number(grid, ball.pos) * 4 + ball.direction as u32;
                let ending = self.endings.entry(key, Ending::Unknown)?;
                match *ending {
                    Ending::Unknown => *ending = Ending::Lost,
                    Ending::Lost => break None,
                    Ending::At { cell, cells: more, takes_portal } => {
                        let pos =
                            Pos::new(cell as usize / grid.cols(), cell as usize % grid.cols());
                        if takes_portal {
                            // It lies after every leg of this roll.
                            to_last_portal = Some(u64::MAX);
                        }
                        break Some((pos, cells + u64::from(more)));
                    }
                }
                self.legs.try_push((key, cells))?;
            }

            let before = ball;
            let most_cells = match MILESTONES.get(legs) {
                Some(&step) if is_repeating => to_multiple(ball, step),
                _ => usize::MAX,
            };
            let leg = ball.advance_round(grid, self.wrap, most_cells);
            legs += 1;
            visit(before, leg.cells);
            cells += leg.cells as u64;
            if leg.took_portal {
                to_last_portal = Some(cells);
            }
            match leg.halt {
                None => {}
                Some(Halt::Wall | Halt::Stop | Halt::Piece) => break Some((ball.pos, cells)),
                Some(Halt::Pit | Halt::Endless) => break None,
            }
        };

        self.cells_rolled += cells;
        let Some((pos, cells)) = rest else { return Ok(None) };
        // The legs were noted as lost, but now their end is known.
        for &(key, before) in &self.legs {
            *self.endings.entry(key, Ending::Unknown)? = Ending::At {
                cell: number(grid, pos),
                cells: (cells - before) as u32,
                takes_portal: to_last_portal > Some(before),
            };
        }
        Ok((pos != from).then_some(Rest { pos, cells, took_portal: to_last_portal.is_some() }))
    }
}

fn number(grid: &Grid, pos: Pos) -> u32 {
    (pos.row * grid.cols() + pos.col) as u32
}

/// The cells up to the next offset that is a multiple of `step`.
fn to_multiple(ball: Rolling, step: usize) -> usize {
    let offset = ball.direction.axis().orient(ball.pos).col;
    if ball.direction.is_ascending() {
        step - offset % step
    } else {
        (offset + step - 1) % step + 1
    }
}
