//! A pose, and how far and at what cost it may go each way.

use super::{Refusal, walk};
use crate::grid::{Direction, Grid, Pos};

/// The state of [`Steer`](crate::Steer): a position and the way it faces.
///
/// A plain position converts to a pose that may set off any way for free. Start from
/// [`new`](Self::new) where the first turn should count too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    pub(super) pos: Pos,
    pub(super) facing: Option<Direction>,
    /// Cells of the present run, counted only as far as the rule needs.
    pub(super) run: u32,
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

/// Everything about a [`Steer`](crate::Steer) but its weights.
#[derive(Clone, Copy, Debug)]
pub struct Steering {
    pub(super) turn_cost: u32,
    pub(crate) min_run: u32,
    pub(crate) max_run: Option<u32>,
    pub(crate) u_turns: bool,
    /// No cell is known to weigh less.
    pub(crate) least_weight: u32,
}

/// The fewest and the most cells of a run, and the cost of the turn into it.
#[derive(Clone, Copy)]
pub(crate) struct RunLimits {
    pub least: u32,
    pub most: u32,
    pub turn_cost: u64,
}

impl Steering {
    /// The cells of its present run that a pose has behind it, if a move that way goes on with it.
    #[inline]
    fn run_so_far(from: &Pose, way: Direction) -> u32 {
        if from.facing == Some(way) { from.run } else { 0 }
    }

    #[inline]
    pub(crate) fn cells_of_move(self, from: &Pose, way: Direction) -> u32 {
        if Self::run_so_far(from, way) > 0 { 1 } else { self.min_run }
    }

    /// How far a pose may go that way: from one move up to the limit of its run. Where runs have no
    /// limit, only the one move counts.
    #[inline]
    pub(crate) fn run_limits(self, from: &Pose, way: Direction) -> Option<RunLimits> {
        let quarter_turns = match from.facing {
            Some(facing) if facing == way.opposite() => 2,
            Some(facing) if facing != way => 1,
            _ => 0,
        };
        let least = self.cells_of_move(from, way);
        let most =
            self.max_run.map_or(least, |most| most.saturating_sub(Self::run_so_far(from, way)));
        let is_allowed = least <= most && (quarter_turns < 2 || self.u_turns);
        let turn_cost = quarter_turns * u64::from(self.turn_cost);
        is_allowed.then_some(RunLimits { least, most, turn_cost })
    }

    /// The pose at the end of the longest run that `run_limits` allows.
    #[inline]
    pub(crate) fn after_whole_run(self, pos: Pos, facing: Direction) -> Pose {
        Pose { pos, facing: Some(facing), run: self.max_run.unwrap_or(1) }
    }

    /// A heading and a length of run, and the start's.
    pub(crate) fn states_per_cell(self) -> usize {
        let lengths = self.max_run.map_or(0, |most| most.saturating_sub(self.min_run));
        let per_heading = (lengths as usize).saturating_add(1);
        per_heading.saturating_mul(Direction::ALL.len()).saturating_add(1)
    }

    /// Why a pose may not go that way, whatever lies there.
    pub(super) fn objection(self, from: &Pose, way: Direction) -> Option<String> {
        if self.run_limits(from, way).is_some() {
            None
        } else if from.facing == Some(way.opposite()) && !self.u_turns {
            Some("it may not turn right round".into())
        } else {
            Some(format!("it may go no more than {} cells straight on", self.max_run?))
        }
    }

    /// One move, and its cost.
    #[inline]
    pub(crate) fn drive(
        self,
        grid: &Grid,
        from: &Pose,
        way: Direction,
        weight: impl Fn(Pos) -> u32,
    ) -> Result<(Pose, u64), Refusal> {
        let limits = self.run_limits(from, way).ok_or(Refusal::NotOffered)?;
        let cells = limits.least;
        let mut cost = limits.turn_cost;
        let mut pos = from.pos;
        for _ in 0..cells {
            let landing = walk::step(grid.into(), pos, way)?;
            // Fewer than 2³² weights and two turn costs, each below 2³², still fit.
            cost += u64::from(weight(pos.ahead(way, 1)));
            pos = landing;
        }
        // Without a limit, all runs that have begun are alike, and so share one state.
        let run = if self.max_run.is_some() { Self::run_so_far(from, way) + cells } else { 1 };
        Ok((Pose { pos, facing: Some(way), run }, cost))
    }
}
