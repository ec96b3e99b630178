//! Floor that walls and pits cut off from the start. A player would take it for part of the puzzle.

use super::draft::Draft;
use super::referee::Jury;
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos, Tile};
use crate::memory::{self, TryGrow};

/// The level with walls on that floor, if it then still meets the order in so many `moves`. Where
/// the walls are counted, as many others come down.
pub(super) fn mended(
    jury: &Jury,
    draft: &Draft,
    mut grid: Grid,
    moves: usize,
) -> Result<Option<Grid>> {
    let sealed = sealed_floor(&grid)?;
    if sealed.is_empty() {
        return Ok(Some(grid));
    }
    for &cell in &sealed {
        if grid.tile(cell) != Tile::Open
            || grid.is_goal(cell)
            || grid.props_at(cell).next().is_some()
        {
            return Ok(None);
        }
        grid.set_wall(cell, true)?;
    }

    let mut surplus = if jury.terms.walls.is_some() { sealed.len() } else { 0 };
    for wall in draft.wall_cells() {
        if surplus == 0 {
            break;
        } else if beside(&grid, wall).any(|cell| grid.is_open(cell)) {
            grid.set_wall(wall, false)?;
            let is_spare = jury.fewest_moves(&grid, moves)? == Some(Some(moves));
            grid.set_wall(wall, !is_spare)?;
            surplus -= usize::from(is_spare);
        }
    }
    Ok((surplus == 0 && jury.passes(draft, &grid, moves)?).then_some(grid))
}

fn beside(grid: &Grid, cell: Pos) -> impl Iterator<Item = Pos> {
    Direction::ALL.into_iter().filter_map(move |side| grid.neighbor(cell, side))
}

fn sealed_floor(grid: &Grid) -> Result<Vec<Pos>> {
    let number = |cell: Pos| cell.row * grid.cols() + cell.col;
    let mut is_reached = memory::filled(false, grid.cells())?;
    let mut pending = Vec::from_iter(grid.start());
    while let Some(cell) = pending.pop() {
        if grid.is_open(cell) && !std::mem::replace(&mut is_reached[number(cell)], true) {
            beside(grid, cell).try_for_each(|next| pending.try_push(next))?;
        }
    }
    memory::collect(
        grid.positions().filter(|&cell| grid.is_open(cell) && !is_reached[number(cell)]),
    )
}
