//! Walking with a heading, where turns cost and runs are limited.

use std::fmt;

use super::internal::Private;
use super::{Movement, Refusal, State, walk};
use crate::grid::{Direction, Grid, Pos};

/// The state of [`Steer`]: a position and the way it faces.
///
/// A plain position converts to a pose that may set off any way for free.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pos: Pos,
    facing: Option<Direction>,
    /// Cells of the present run, counted only as far as the rule needs.
    run: u32,
}

impl Pose {
    /// At rest on `pos`, facing one way: setting off any other way is a turn.
    pub fn new(pos: impl Into<Pos>, facing: Direction) -> Self {
        Self { pos: pos.into(), facing: Some(facing), run: 0 }
    }

    /// The way it faces; `None` at a start that faces any way.
    pub fn facing(&self) -> Option<Direction> {
        self.facing
    }
}

impl From<Pos> for Pose {
    fn from(pos: Pos) -> Self {
        Self { pos, facing: None, run: 0 }
    }
}

impl From<(usize, usize)> for Pose {
    fn from(pos: (usize, usize)) -> Self {
        Pos::from(pos).into()
    }
}

impl State for Pose {
    const VARIANTS: usize = 4;

    #[inline]
    fn pos(&self) -> Pos {
        self.pos
    }

    #[inline]
    fn variant(&self) -> usize {
        self.facing.map_or(0, |facing| facing as usize)
    }
}

/// The steps of [`Step`](crate::Step) for something that faces one way.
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
    weight: W,
    turn_cost: u32,
    min_run: u32,
    max_run: Option<u32>,
    u_turns: bool,
}

impl Steer {
    /// Each cell costs 1, turns are free, runs have any length, and there are no U-turns.
    pub fn new() -> Self {
        Self { weight: |_| 1, turn_cost: 0, min_run: 1, max_run: None, u_turns: false }
    }

    /// Each turn costs 1 and cells are free.
    pub fn fewest_turns() -> Self {
        Self { weight: |_| 0, turn_cost: 1, ..Self::new() }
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
        self.turn_cost = cost;
        self
    }

    /// The least cells in a straight run. 0 means the same as 1.
    #[must_use]
    pub fn min_run(mut self, cells: u32) -> Self {
        self.min_run = cells.max(1);
        self
    }

    /// The most cells in a straight run. Below [`min_run`](Self::min_run) it leaves no legal move.
    #[must_use]
    pub fn max_run(mut self, cells: u32) -> Self {
        self.max_run = Some(cells);
        self
    }

    /// Allows turning right round, for the cost of two quarter turns.
    #[must_use]
    pub fn u_turns(mut self, allowed: bool) -> Self {
        self.u_turns = allowed;
        self
    }

    /// The cost of entering each cell. It is asked only about open cells of the grid.
    pub fn weights<V: Fn(Pos) -> u32>(self, weight: V) -> Steer<V> {
        let Self { turn_cost, min_run, max_run, u_turns, .. } = self;
        Steer { weight, turn_cost, min_run, max_run, u_turns }
    }

    /// The cells already run that way, and the cells that this move adds.
    #[inline]
    fn run(&self, from: &Pose, way: Direction) -> (u32, u32) {
        if from.facing == Some(way) && from.run > 0 { (from.run, 1) } else { (0, self.min_run) }
    }

    #[inline]
    fn drive(&self, grid: &Grid, from: &Pose, way: Direction) -> Result<(Pose, u64), Refusal> {
        let quarter_turns = match from.facing {
            Some(facing) if facing == way.opposite() => 2,
            Some(facing) if facing != way => 1,
            _ => 0,
        };
        let (behind, cells) = self.run(from, way);
        let too_long = self.max_run.is_some_and(|most| cells > most.saturating_sub(behind));
        if too_long || quarter_turns == 2 && !self.u_turns {
            return Err(Refusal::NotOffered);
        }
        // Fewer than 2³² weights and two turn costs, each below 2³², still fit.
        let (mut pos, mut cost) = (from.pos, quarter_turns * u64::from(self.turn_cost));
        for _ in 0..cells {
            let landing = walk::step(grid, pos, way)?;
            cost += u64::from((self.weight)(pos.ahead(way, 1)));
            pos = landing;
        }
        let run = if self.max_run.is_some() { behind + cells } else { 1 };
        Ok((Pose { pos, facing: Some(way), run }, cost))
    }
}

impl<W: Fn(Pos) -> u32> Movement for Steer<W> {
    type State = Pose;
    type Move = Direction;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, from: &Pose, mut emit: impl FnMut(Direction, Pose, u64)) {
        for way in Direction::ALL {
            if let Ok((to, cost)) = self.drive(grid, from, way) {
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
        for _ in 0..self.run(from, way).1 {
            let Ok(landing) = walk::step(grid, pos, way) else { return };
            walk::trace(grid, landing, &mut visit);
            pos = landing;
        }
    }

    #[inline]
    fn turns_back(&self, left: &Pose, here: &Pose, next: &Pose) -> bool {
        // A U-turn with a longer least run passes through the cell just left without ending on it.
        next.pos == left.pos
            || self.min_run > 1 && next.facing == here.facing.map(Direction::opposite)
    }

    fn refusal(&self, grid: &Grid, from: &Pose, &way: &Direction, _: Private) -> Refusal {
        walk::refusal(self.drive(grid, from, way).map(|(to, _)| to.pos))
    }
}

impl<W> fmt::Debug for Steer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steer")
            .field("turn_cost", &self.turn_cost)
            .field("min_run", &self.min_run)
            .field("max_run", &self.max_run)
            .field("u_turns", &self.u_turns)
            .finish_non_exhaustive()
    }
}
