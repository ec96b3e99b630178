//! What a grid's own shape says about whether it is the maze that was drawn.

use super::axes::{Area, Axes};
use super::reading::Reading;
use crate::error::Result;
use crate::formats::read::fit::{Fit, Ruler};
use crate::grid::{Direction, Grid, Pos};
use crate::memory::{self, TryGrow};

/// A side with this share of walls is a frame. The rest allows for openings.
const FRAME_SHARE: f64 = 0.65;

pub(super) fn along(grid: &Grid, side: Direction) -> impl ExactSizeIterator<Item = Pos> + Clone {
    let (last_row, last_col) = (grid.rows() - 1, grid.cols() - 1);
    (0..if side.is_vertical() { grid.cols() } else { grid.rows() }).map(move |along| match side {
        Direction::Up => Pos::new(0, along),
        Direction::Down => Pos::new(last_row, along),
        Direction::Left => Pos::new(along, 0),
        Direction::Right => Pos::new(along, last_col),
    })
}

pub(super) fn gaps_on(grid: &Grid, side: Direction) -> usize {
    along(grid, side).filter(|&cell| grid.is_open(cell)).count()
}

pub(super) fn is_framed(grid: &Grid) -> bool {
    let is_frame =
        |side| gaps_on(grid, side) as f64 <= (1.0 - FRAME_SHARE) * along(grid, side).len() as f64;
    grid.rows().min(grid.cols()) >= 3 && Direction::ALL.into_iter().all(is_frame)
}

/// The cells that lie so many in from the border.
pub(super) fn ring(grid: &Grid, depth: usize) -> impl Iterator<Item = Pos> + Clone {
    let inset = move |side: Direction| {
        let cells = along(grid, side);
        let length = cells.len().saturating_sub(2 * depth);
        cells.skip(depth).take(length).map(move |cell| cell.ahead(side.opposite(), depth))
    };
    Direction::ALL.into_iter().flat_map(inset)
}

/// Whether a second row of walls lines one side of the frame.
pub(super) fn has_double_side(grid: &Grid) -> bool {
    Direction::ALL
        .into_iter()
        .any(|side| along(grid, side).all(|cell| !grid.is_open(cell.ahead(side.opposite(), 1))))
}

/// How nearly it is a maze of corridors, from 0 to 1: where two rows and two columns meet, such a
/// maze has one room that is always floor and across from it one post that is always wall.
pub(super) fn regularity(grid: &Grid, is_post: impl Fn(Pos) -> bool) -> f64 {
    let every_other = |count: usize, first: usize| (first..count - 1).step_by(2);
    let cells = |[row, col]: [usize; 2]| {
        every_other(grid.rows(), row)
            .flat_map(move |row| every_other(grid.cols(), col).map(move |col| Pos::new(row, col)))
    };
    let mut best = 0.0;
    for [row, col] in [[1, 1], [2, 2], [1, 2], [2, 1]] {
        if best < 1.0 && grid.rows().min(grid.cols()) >= 5 {
            let fits = cells([row, col])
                .map(|room| grid.is_open(room))
                .chain(cells([3 - row, 3 - col]).map(&is_post));
            let (right, all) =
                fits.fold((0, 0), |(right, all), fits| (right + u32::from(fits), all + 1));
            best = f64::max(best, f64::from(right) / f64::from(all));
        }
    }
    best
}

/// For the rows and for the columns, whether half of them only repeat the one before, as when thin
/// lines or larger cells are cut into blocks.
pub(super) fn is_drawn_finer(grid: &Grid) -> [bool; 2] {
    let repeats = |lines: usize, length: usize, cell: fn(usize, usize) -> Pos| {
        let is_repeat = |&line: &usize| {
            (0..length).all(|at| grid.is_open(cell(line, at)) == grid.is_open(cell(line - 1, at)))
        };
        lines >= 12 && 20 * (1..lines).filter(is_repeat).count() >= 9 * lines
    };
    [
        repeats(grid.rows(), grid.cols(), Pos::new),
        repeats(grid.cols(), grid.rows(), |col, row| Pos::new(row, col)),
    ]
}

/// The parts that walls cut the floor into.
pub(super) struct Parts {
    /// For each open cell, the index of the first cell of its part.
    firsts: Vec<usize>,
    cols: usize,
    /// The share of the floor that lies in the largest.
    pub largest_share: f64,
}

impl Parts {
    pub fn of(grid: &Grid) -> Result<Self> {
        let cols = grid.cols();
        let mut firsts = memory::filled(usize::MAX, grid.cells())?;
        let (mut largest, mut total, mut stack) = (0, 0, Vec::new());
        for (index, first) in grid.positions().enumerate() {
            let mut size = 0;
            stack.try_push(first)?;
            while let Some(cell) = stack.pop() {
                if grid.is_open(cell) && firsts[cell.row * cols + cell.col] == usize::MAX {
                    firsts[cell.row * cols + cell.col] = index;
                    size += 1;
                    Direction::ALL
                        .into_iter()
                        .try_for_each(|way| stack.try_push(cell.ahead(way, 1)))?;
                }
            }
            (largest, total) = (largest.max(size), total + size);
        }
        Ok(Self { firsts, cols, largest_share: f64::from(largest) / f64::from(total.max(1)) })
    }

    pub fn join(&self, cells: [Pos; 2]) -> bool {
        let [a, b] = cells.map(|cell| self.firsts[cell.row * self.cols + cell.col]);
        a == b
    }
}

/// False for ruled paper, and for rooms that are only parts of the real ones.
pub(super) fn are_maze_walls(walls: &[(Pos, Direction)], fit: &Fit) -> bool {
    let Fit { across, down, .. } = fit;
    let on = |side| {
        walls.iter().filter(move |wall| wall.1 == side).map(move |&(pos, _)| {
            if side == Direction::Up { (pos.row, pos.col) } else { (pos.col, pos.row) }
        })
    };
    // The finer rooms leave the lines between bare, unless a route in the walls' colour runs there.
    let is_coarser = |side: Direction, cells: usize| {
        let mut counts = vec![0; cells + 1];
        on(side).for_each(|(line, _)| counts[line] += 1);
        let all: usize = counts.iter().sum();
        [2, 3, 5, 7].into_iter().any(|step| {
            let between = |phase| all - counts.iter().skip(phase).step_by(step).sum::<usize>();
            // A title may have been taken for some more rows.
            cells.is_multiple_of(step) && 20 * between(0) <= all
                || all >= 16 && (0..step).any(|phase| 8 * between(phase) <= all)
        })
    };
    let comes_in_pairs = |side: Direction, cells: usize| {
        let mut halves = Vec::from_iter(
            on(side).filter(|it| it.0 % 2 == 0 && it.0 < 32).map(|(line, at)| (line, at / 2)),
        );

        halves.sort_unstable();
        cells.is_multiple_of(2)
            && halves.len() >= 8
            && halves.chunk_by(|a, b| a == b).all(|pair| pair.len() == 2)
    };
    let [is_bare_across, is_bare_down] =
        [(Direction::Left, across.cells), (Direction::Up, down.cells)]
            .map(|(side, cells)| is_coarser(side, cells) || comes_in_pairs(side, cells));

    let is_too_fine = if !fit.is_oblong() {
        is_bare_across && is_bare_down
    } else {
        is_bare_across || is_bare_down
    };
    // A maze has about one wall for each room, and ruled paper two.
    let is_ruled =
        2 * walls.len() > 3 * (across.cells - 1) * (down.cells - 1) + across.cells + down.cells;
    !is_too_fine && !is_ruled
}

/// With a wall along each side that has more than one gap: a margin in its colour hides the frame.
/// `None` if there is no margin on such a side.
pub(super) fn with_frame(inner: Reading, whole: &Area) -> Result<Option<Reading>> {
    let added = |side| usize::from(gaps_on(&inner.grid, side) > 1);
    let grown = |ruler: Ruler, before: usize, after: usize| Ruler {
        start: ruler.at(-(before as f64)),
        cells: before + ruler.cells + after,
        ..ruler
    };
    let (top, left) = (added(Direction::Up), added(Direction::Left));
    let across = grown(inner.fit.across, left, added(Direction::Right));
    let down = grown(inner.fit.down, top, added(Direction::Down));
    let is_shown = |ruler: &Ruler, end: usize| {
        ruler.at(1.0) >= 1.0 && ruler.at(ruler.cells as f64 - 1.0) <= end as f64 - 1.0
    };
    if !is_shown(&across, whole.across.end) || !is_shown(&down, whole.down.end) {
        return Ok(None);
    }
    let grid = Grid::from_fn(down.cells, across.cells, |cell| {
        cell.row < top || cell.col < left || !inner.grid.is_open((cell.row - top, cell.col - left))
    })?;
    let inked = inner.inked.iter().map(|cell| Pos::new(cell.row + top, cell.col + left)).collect();
    Ok(Some(Reading { inked, ..Reading::of_blocks(Axes { across, down }, grid) }))
}
