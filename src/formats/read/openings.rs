//! Finding the ends of a maze that has no marks.

use crate::grid::{Direction, Grid, Pos};

/// A way through the border, on that `side` of a cell.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub cell: Pos,
    pub side: Direction,
}

/// The ends that the open cells of the border show, in a grid that marks none.
pub(crate) fn border_openings(grid: &Grid) -> Option<[Pos; 2]> {
    if has_an_end(grid) { None } else { choose_ends(of_cells(grid)) }
}

/// The open cells of the border, in reading order. A corner belongs to its row.
pub(super) fn of_cells(grid: &Grid) -> impl Iterator<Item = Opening> + Clone {
    let last_row = grid.rows() - 1;
    let last_col = grid.cols() - 1;
    let border = (0..=last_row).flat_map(move |row| {
        // A row in between has only its first and its last cell on the border.
        let step = if row == 0 || row == last_row { 1 } else { last_col.max(1) };
        (0..=last_col).step_by(step).map(move |col| Pos::new(row, col))
    });
    border.filter(|&cell| grid.is_open(cell)).map(move |cell| {
        let side = match cell {
            Pos { row: 0, .. } => Direction::Up,
            Pos { row, .. } if row == last_row => Direction::Down,
            Pos { col: 0, .. } => Direction::Left,
            _ => Direction::Right,
        };
        Opening { cell, side }
    })
}

/// The only opening at the top and the only one at the bottom; failing that, the only two.
pub(super) fn choose_ends(openings: impl Iterator<Item = Opening> + Clone) -> Option<[Pos; 2]> {
    let only_on = |side| exactly(openings.clone().filter(move |opening| opening.side == side));
    match (only_on(Direction::Up), only_on(Direction::Down)) {
        (Some([top]), Some([bottom])) => Some([top, bottom]),
        _ => exactly(openings).map(|[a, b]| [a.min(b), a.max(b)]),
    }
}

fn exactly<const N: usize>(openings: impl Iterator<Item = Opening>) -> Option<[Pos; N]> {
    openings.take(N + 1).map(|opening| opening.cell).collect::<Vec<_>>().try_into().ok()
}

pub(super) fn has_an_end(grid: &Grid) -> bool {
    grid.start().is_some() || grid.goals().len() > 0
}
