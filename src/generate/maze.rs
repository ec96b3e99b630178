//! Mazes to walk through.

use std::cmp::Reverse;
use std::ops::{RangeBounds, RangeInclusive};

use super::carve::Lattice;
use super::dice::Dice;
use super::order::{Levels, Order, gap, inclusive, invalid, not_met, sealed};
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos, check_size};
use crate::memory;
use crate::rules::Step;
use crate::search::{Query, Searcher};

/// How a maze's walls are laid out. All but `RandomWalls` make perfect mazes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Long, winding corridors with few dead ends.
    #[default]
    Backtracker,
    /// Every perfect maze is equally likely. On a long, narrow grid it takes time in proportion to
    /// the square of the longer side.
    Wilson,
    /// Bushy, with many short dead ends.
    Kruskal,
    /// Each cell is a wall with this chance in 100. The goal is the farthest cell from the start.
    RandomWalls(u8),
}

/// An [`Order`] for solvable mazes under [`Step`].
///
/// Rows and columns count grid cells, walls included; a side of five or more has a border. The
/// start and the goal lie in opposite corners, unless decisions or a length are ordered. Without
/// those two, a seed gives the same maze in every release.
///
/// ```
/// use mazeroll::generate::{Layout, MazeOrder, Order};
/// use mazeroll::{Luck, count_luck, floor_plan};
///
/// let maze = MazeOrder::new(21, 21).layout(Layout::Wilson).decisions(5).level(7, 0)?;
/// assert!(floor_plan(&maze)?.is_perfect());
/// assert_eq!(count_luck(&maze, 5)?, Luck::Impressed);
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MazeOrder {
    rows: usize,
    cols: usize,
    layout: Layout,
    braid: u8,
    decisions: Option<usize>,
    moves: Option<RangeInclusive<usize>>,
    attempts: Option<u64>,
}

/// A cell that could be the goal.
#[derive(Clone, Copy)]
struct End {
    pos: Pos,
    moves: usize,
    decisions: usize,
}

impl MazeOrder {
    /// Perfect mazes from the backtracker.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            layout: Layout::default(),
            braid: 0,
            decisions: None,
            moves: None,
            attempts: None,
        }
    }

    /// Chooses how walls are laid out.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = layout;
        self
    }

    /// Opens each dead end into a loop with this chance in 100. Not for random walls.
    pub fn braid(mut self, percent: u8) -> Self {
        self.braid = percent;
        self
    }

    /// Exactly this many decisions, as [`decision_count`](crate::decision_count) counts them.
    pub fn decisions(mut self, decisions: usize) -> Self {
        self.decisions = Some(decisions);
        self
    }

    /// The length of the shortest route, in steps.
    pub fn moves(mut self, range: impl RangeBounds<usize>) -> Self {
        self.moves = Some(inclusive(range));
        self
    }

    /// How many mazes to try for one level. By default 1000, and fewer on a large grid.
    pub fn attempts(mut self, attempts: u64) -> Self {
        self.attempts = Some(attempts);
        self
    }

    fn check(&self) -> Result<()> {
        check_size(self.rows, self.cols)?;
        match self.layout {
            _ if self.braid > 100 => {
                Err(invalid(format!("a chance of {} in 100 is too high", self.braid)))
            }
            _ if self.moves.as_ref().is_some_and(RangeInclusive::is_empty) => {
                Err(invalid("the range of moves is empty, or holds only 0"))
            }
            Layout::RandomWalls(percent @ 100..) => {
                Err(invalid(format!("{percent} walls in 100 cells leave no floor")))
            }
            Layout::RandomWalls(_) if self.braid > 0 => {
                Err(invalid("random walls cannot be braided"))
            }
            _ if self.rows.max(self.cols) < 3 => {
                Err(invalid("a maze needs three cells along one side"))
            }
            _ => Ok(()),
        }
    }

    /// The walls, and the corner rooms if there are rooms.
    fn walls(&self, dice: &mut Dice) -> Result<(Grid, Option<[Pos; 2]>)> {
        let carve = match self.layout {
            Layout::Backtracker => Lattice::backtracker,
            Layout::Wilson => Lattice::wilson,
            Layout::Kruskal => Lattice::kruskal,
            Layout::RandomWalls(percent) => {
                return Ok((Grid::from_fn(self.rows, self.cols, |_| dice.percent(percent))?, None));
            }
        };
        let mut lattice = Lattice::solid(self.rows, self.cols)?;
        carve(&mut lattice, dice)?;
        if self.braid > 0 {
            lattice.braid(dice, self.braid)?;
        }
        let corners = [lattice.cell(0), lattice.cell(lattice.rooms() - 1)];
        Ok((lattice.grid, Some(corners)))
    }

    /// Any start but a dead end is itself a decision.
    fn could_start(&self, grid: &Grid, pos: Pos) -> bool {
        grid.is_open(pos) && (self.decisions != Some(0) || neighbors(grid, pos).count() == 1)
    }

    fn miss(&self, end: &End) -> usize {
        let decisions = self.decisions.map_or(0, |wanted| wanted.abs_diff(end.decisions));
        decisions.saturating_add(self.moves.as_ref().map_or(0, |range| gap(range, end.moves)))
    }
}

impl sealed::Patience for MazeOrder {}

impl Order for MazeOrder {
    fn levels(&self, seed: u64, count: usize) -> Levels<'_> {
        Levels::new(self, seed, count)
    }

    fn level(&self, seed: u64, index: u64) -> Result<Grid> {
        self.check()?;
        let attempts =
            self.attempts.unwrap_or((4_000_000 / (self.rows * self.cols) as u64).clamp(4, 1000));
        let (mut dice, mut nearest) = (Dice::for_level(seed, index), None::<End>);
        for attempt in 0..attempts {
            let (grid, corners) = self.walls(&mut dice)?;
            let start = match corners {
                Some([start, goal]) if self.decisions.is_none() && self.moves.is_none() => {
                    return marked(grid, start, goal);
                }
                Some([start, _]) if attempt == 0 => Some(start),
                _ => dice.pick(grid.positions().filter(|&pos| self.could_start(&grid, pos))),
            };
            let Some(start) = start else { continue };

            let ends = ends_from(&grid, start)?;
            let fitting = ends.iter().filter(|end| self.miss(end) == 0);
            let goal = if self.moves.is_some() {
                dice.pick(fitting)
            } else {
                fitting.max_by_key(|end| (end.moves, Reverse(end.pos)))
            };
            if let Some(goal) = goal {
                return marked(grid, start, goal.pos);
            }
            nearest = nearest.into_iter().chain(ends).min_by_key(|end| self.miss(end));
        }
        Err(not_met(
            attempts,
            nearest.map(|end| format!("{} decisions and {} moves", end.decisions, end.moves)),
        ))
    }
}

fn marked(mut grid: Grid, start: Pos, goal: Pos) -> Result<Grid> {
    grid.set_start(start)?;
    grid.set_goal(goal, true)?;
    Ok(grid)
}

fn neighbors(grid: &Grid, pos: Pos) -> impl Iterator<Item = Pos> {
    Direction::ALL
        .into_iter()
        .map(move |side| pos.ahead(side, 1))
        .filter(|&next| grid.is_open(next))
}

/// Every other cell in reach, with the fewest decisions on a shortest route to it.
fn ends_from(grid: &Grid, start: Pos) -> Result<Vec<End>> {
    let field = Searcher::new(Step::new()).cost_field(grid, &Query::from_start(start))?;
    let reached = field
        .states()
        .filter_map(|&pos| Some(End { pos, moves: field.cost(pos)? as usize, decisions: 0 }));
    let mut ends = memory::collect(reached.filter(|end| end.pos != start))?;
    ends.sort_unstable_by_key(|end| (end.moves, end.pos));

    let number = |pos: Pos| pos.row * grid.cols() + pos.col;
    // The decisions up to and including each cell.
    let mut through = memory::filled(0, grid.cells())?;
    through[number(start)] = u32::from(neighbors(grid, start).count() > 1);
    for end in &mut ends {
        let before =
            neighbors(grid, end.pos).filter(|&next| field.cost(next) == Some(end.moves as u64 - 1));
        let decisions = before.map(|next| through[number(next)]).min().unwrap_or(0);
        through[number(end.pos)] = decisions + u32::from(neighbors(grid, end.pos).count() > 2);
        end.decisions = decisions as usize;
    }
    Ok(ends)
}
