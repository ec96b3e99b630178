//! The cells of a maze that could be its goal.

use crate::error::Result;
use crate::grid::{Direction, Grid, Pos};
use crate::memory;
use crate::rules::Step;
use crate::search::{Query, Searcher};

#[derive(Clone, Copy)]
pub(super) struct End {
    pub pos: Pos,
    pub moves: usize,
    /// The fewest on a shortest route.
    pub decisions: usize,
}

/// The sides on which a step leads out of an open cell.
pub(super) fn exits(grid: &Grid, pos: Pos) -> impl Iterator<Item = Direction> {
    let is_exit =
        move |&side: &Direction| grid.is_open(pos.ahead(side, 1)) && !grid.has_thin_wall(pos, side);
    Direction::ALL.into_iter().filter(is_exit)
}

/// Every other cell in reach, the nearest first.
pub(super) fn ends_from(grid: &Grid, start: Pos) -> Result<Vec<End>> {
    let field = Searcher::new(Step::new()).cost_field(grid, &Query::from_start(start))?;
    let reached = field
        .states()
        .filter_map(|&pos| Some(End { pos, moves: field.cost(pos)? as usize, decisions: 0 }));
    let mut ends = memory::collect(reached.filter(|end| end.pos != start))?;
    ends.sort_unstable_by_key(|end| (end.moves, end.pos));

    let number = |pos: Pos| pos.row * grid.cols() + pos.col;
    // The decisions up to and including each cell.
    let mut through = memory::filled(0, grid.cells())?;
    // A decision is more than one way on. Anywhere but at the start, one exit is the way back.
    through[number(start)] = u32::from(exits(grid, start).count() > 1);
    for end in &mut ends {
        let neighbors = exits(grid, end.pos).map(|side| end.pos.ahead(side, 1));
        let before = neighbors.filter(|&next| field.cost(next) == Some(end.moves as u64 - 1));
        let decisions = before.map(|next| through[number(next)]).min().unwrap_or(0);
        through[number(end.pos)] = decisions + u32::from(exits(grid, end.pos).count() > 2);
        end.decisions = decisions as usize;
    }
    Ok(ends)
}
