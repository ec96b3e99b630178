//! Rolling until something stops the ball.

use super::slide::{Rolling, travel_round};
use super::spec::{Kind, Private, Spec};
use super::{Gait, Mechanic, Movement, Refusal, WithMechanic, walk};
use crate::grid::{Direction, Grid, Pos, Wrap};

/// What a [`Roll`] costs, or the slide of a piece. The two objectives can choose different routes.
/// Give `Moves` to [`Roll::minimize`] or [`Pieces::minimize`](crate::Pieces::minimize) for a game
/// that scores by moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Minimize {
    /// A roll costs the cells that it enters.
    #[default]
    Cells,
    /// A roll costs 1.
    Moves,
}

impl Minimize {
    /// The cost of a roll that enters so many cells.
    #[inline]
    pub(crate) fn cost_of(self, cells: u64) -> u64 {
        match self {
            Self::Cells => cells,
            Self::Moves => 1,
        }
    }
}

/// A ball rolls until a wall, the edge or a stop tile halts it, and only then may turn. It must
/// come to rest on the goal: passing over it is not arriving. [`Slide`](crate::Slide) plays out a
/// single roll.
///
/// This is the rule for ice puzzles and tilting mazes. For several balls that block each other, use
/// [`Pieces`](crate::Pieces).
///
/// ```
/// use mazeroll::{Grid, Minimize, Roll, Searcher};
///
/// let grid: Grid = ".#..\n....\n.#.#\n....".parse()?;
/// let least_cells = Searcher::new(Roll::new()).distance(&grid, (0, 2), (0, 0))?;
/// let by_moves = Roll::new().minimize(Minimize::Moves);
/// let fewest_moves = Searcher::new(by_moves).distance(&grid, (0, 2), (0, 0))?;
/// assert_eq!((least_cells, fewest_moves), (Some(6), Some(3)));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Roll {
    minimize: Minimize,
    wrap: Wrap,
}

impl Roll {
    /// Rolling by the least cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses between least cells and fewest moves.
    #[must_use]
    pub fn minimize(mut self, minimize: Minimize) -> Self {
        self.minimize = minimize;
        self
    }

    /// Joins opposite edges of the grid. Along a line with nothing to halt the ball, there is then
    /// no move.
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// The same ball among [`Props`](crate::Props), or with a [`Mechanic`] of your own. A search
    /// refuses that with edges that wrap.
    pub fn with<H: Mechanic>(self, mechanic: H) -> WithMechanic<H> {
        WithMechanic::new(Gait::Roll(self.minimize).round(self.wrap), mechanic)
    }
}

impl Movement for Roll {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, &from: &Pos, mut emit: impl FnMut(Direction, Pos, u64)) {
        if !grid.contains(from) {
            return;
        }
        for direction in Direction::ALL {
            let roll = travel_round(grid, self.wrap, Rolling { pos: from, direction }, |_| {});
            if let Some(end) = roll.destination(from) {
                emit(direction, end, self.minimize.cost_of(roll.cells));
            }
        }
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, &from: &Pos, goal: Pos) -> u64 {
        match self.minimize {
            Minimize::Cells => walk::fewest_steps(grid, self.wrap, from, goal),
            Minimize::Moves => 0,
        }
    }

    #[inline]
    fn trace(&self, grid: &Grid, &from: &Pos, &via: &Direction, _: &Pos, visit: impl FnMut(Pos)) {
        if grid.contains(from) {
            travel_round(grid, self.wrap, Rolling { pos: from, direction: via }, visit);
        }
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Direction> {
        Spec::new(Kind::Roll(self.minimize).wrapping(self.wrap), &Direction::ALL)
    }

    fn slides(&self) -> bool {
        true
    }

    fn refusal(&self, grid: &Grid, &from: &Pos, &via: &Direction) -> Refusal {
        travel_round(grid, self.wrap, Rolling { pos: from, direction: via }, |_| {}).refusal(from)
    }
}
