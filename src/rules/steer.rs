//! Walking with a heading, where turns cost and runs are limited.

use std::fmt;

use super::spec::{Alias, Kind, Private, Shape, Spec};
use super::steering::{Pose, Steering};
use super::{Movement, Refusal, State, walk};
use crate::grid::{Direction, Grid, Pos, Wrap};

impl State for Pose {
    const VARIANTS: usize = 4;
    const SHAPE: Shape<Self> = Shape::Pose(Alias::SAME);

    #[inline]
    fn pos(&self) -> Pos {
        self.pos
    }

    #[inline]
    fn variant(&self) -> usize {
        self.facing.map_or(0, |facing| facing as usize)
    }
}

/// The steps of [`Step`](crate::Step) for something that faces one way. Use it where turns cost
/// something or straight runs are limited, as for a cart or a robot.
///
/// A move that begins a run goes [`min_run`](Self::min_run) cells at once, so every run is long
/// enough, the last one too. A move that continues a run goes one cell.
///
/// ```
/// use mazeroll::{Direction, Grid, Pose, Searcher, Steer};
///
/// let grid: Grid = "..#\n...".parse()?;
/// assert_eq!(Searcher::new(Steer::fewest_turns()).distance(&grid, (0, 0), (1, 2))?, Some(1));
///
/// let mut reindeer = Searcher::new(Steer::new().turn_cost(1000));
/// let start = Pose::new((0, 0), Direction::Right);
/// assert_eq!(reindeer.distance(&grid, start, (1, 2))?, Some(2003));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone)]
pub struct Steer<W = fn(Pos) -> u32> {
    pub(super) weight: W,
    pub(super) steering: Steering,
}

impl Steer {
    /// Each cell costs 1, turns are free, runs have any length, and there are no U-turns.
    pub fn new() -> Self {
        let steering =
            Steering { turn_cost: 0, min_run: 1, max_run: None, u_turns: false, least_weight: 1 };
        Self { weight: |_| 1, steering }
    }

    /// Each turn costs 1 and cells are free.
    pub fn fewest_turns() -> Self {
        let is_free: fn(Pos) -> u32 = |_| 0;
        Self::new().turn_cost(1).weights(is_free)
    }
}

impl Default for Steer {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: Fn(Pos) -> u32> Steer<W> {
    /// The cost of a quarter turn.
    #[must_use]
    pub fn turn_cost(mut self, cost: u32) -> Self {
        self.steering.turn_cost = cost;
        self
    }

    /// The least cells in a straight run. 0 means the same as 1.
    #[must_use]
    pub fn min_run(mut self, cells: u32) -> Self {
        self.steering.min_run = cells.max(1);
        self
    }

    /// The most cells in a straight run. Below [`min_run`](Self::min_run) it leaves no legal move.
    #[must_use]
    pub fn max_run(mut self, cells: u32) -> Self {
        self.steering.max_run = Some(cells);
        self
    }

    /// Allows turning right round, for the cost of two quarter turns.
    #[must_use]
    pub fn u_turns(mut self, allowed: bool) -> Self {
        self.steering.u_turns = allowed;
        self
    }

    /// The cost of entering each cell. It is asked only about open cells of the grid.
    pub fn weights<V: Fn(Pos) -> u32>(self, weight: V) -> Steer<V> {
        Steer { weight, steering: Steering { least_weight: 0, ..self.steering } }
    }

    /// For weights of which none is lower.
    pub(crate) fn least_weight(mut self, weight: u32) -> Self {
        self.steering.least_weight = weight;
        self
    }
}

impl<W: Fn(Pos) -> u32> Movement for Steer<W> {
    type State = Pose;
    type Move = Direction;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, from: &Pose, mut emit: impl FnMut(Direction, Pose, u64)) {
        for way in Direction::ALL {
            if let Ok((to, cost)) = self.steering.drive(grid, from, way, &self.weight) {
                emit(way, to, cost);
            }
        }
    }

    fn trace(
        &self,
        grid: &Grid,
        from: &Pose,
        &way: &Direction,
        _: &Pose,
        mut visit: impl FnMut(Pos),
    ) {
        let mut pos = from.pos;
        for _ in 0..self.steering.cells_of_move(from, way) {
            let Ok(landing) = walk::step(grid.into(), pos, way) else { return };
            walk::trace(grid.into(), landing, &mut visit);
            pos = landing;
        }
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, from: &Pose, goal: Pos) -> u64 {
        let steps = walk::fewest_steps(grid, Wrap::None, from.pos, goal);
        steps.saturating_mul(self.steering.least_weight.into())
    }

    #[inline]
    fn turns_back(&self, left: &Pose, here: &Pose, next: &Pose) -> bool {
        // A U-turn with a longer least run passes through the cell just left without ending on it.
        next.pos == left.pos
            || self.steering.min_run > 1 && next.facing == here.facing.map(Direction::opposite)
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Direction> {
        Spec::new(Kind::Steer(self.steering, &self.weight), &Direction::ALL)
    }

    fn refusal(&self, grid: &Grid, from: &Pose, &way: &Direction) -> Refusal {
        walk::refusal(from, self.steering.drive(grid, from, way, &self.weight).map(|(to, _)| to))
    }

    fn explanation(&self, _: &Grid, from: &Pose, &way: &Direction) -> Option<String> {
        self.steering.objection(from, way)
    }
}

impl<W> fmt::Debug for Steer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steer")
            .field("turn_cost", &self.steering.turn_cost)
            .field("min_run", &self.steering.min_run)
            .field("max_run", &self.steering.max_run)
            .field("u_turns", &self.steering.u_turns)
            .finish_non_exhaustive()
    }
}
