//! Crates, by A* from push to push.
//!
//! Between two pushes the crates stand still, and the player's moves are a small maze of their own.
//! So only a push is hashed and queued. Each *layout* of crates has an array of the least cost of
//! each cell, which a flood fills in from wherever a push has left the player.
//!
//! ```text
//! # # # # # #
//! # 0 1 $ . #      The flood finds two pushes: right from 1, and up from 3.
//! # 1 2 3 4 #      Up would leave the crate where no target can be reached, and is pruned.
//! # . . . x #
//! ```
//!
//! The bound is the fewest pushes that could bring a crate of its own to each target.

mod board;
mod bound;
mod search;

use super::{PropRequest, Solved};
use crate::grid::{Grid, Prop, Tile};
use crate::search::switch;
use crate::space::Attempt;

/// Each layout that is expanded takes two bytes for each open cell, and a flood of them all.
const MOST_OPEN_CELLS: usize = 1024;

/// So that it takes little time to count those.
const MOST_CELLS: usize = 8 * MOST_OPEN_CELLS;

/// Whether the board is small, and nothing but crates changes on it. A pit would be filled, and a
/// crate on one end of a portal shuts the other.
pub(in crate::search) fn has_only_crates(grid: &Grid) -> bool {
    grid.cells() <= MOST_CELLS
        && grid.cells_with(Prop::Crate).next().is_some()
        && grid.props().all(|(_, prop)| matches!(prop, Prop::Crate | Prop::Target))
        && grid.diversions().all(|pos| matches!(grid.tile(pos), Tile::Arrow(_) | Tile::Mirror(_)))
        && grid.positions().filter(|&pos| grid.is_open(pos)).count() <= MOST_OPEN_CELLS
}

pub(in crate::search) fn push(request: &PropRequest) -> Attempt<Solved> {
    switch::running("Crates");
    search::PushSearch::new(&board::Board::new(request.ends.grid, request.gait)?, request)?.run()
}
