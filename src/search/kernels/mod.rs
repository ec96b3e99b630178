//! Faster ways to the engine's answers, for one start and one goal.
//!
//! This file only chooses. A kernel may decline, before or after it has started; the next one is
//! then tried, and the generic engine comes last. Starts and goals are open cells.

mod buckets;
mod corridors;
mod forks;
mod jump;
mod jump_scan;
mod least_costs;
mod roll;
mod roll_probe;
mod uniform;

use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::internal::{Arithmetic, Kind, Private};
use crate::rules::{Cost, Movement};

use corridors::Corridors;
use jump::Jumper;
use roll::Roller;
use uniform::Uniform;

pub(crate) enum Outcome<T> {
    /// The answer, or `None` for no route.
    Solved(Option<T>),
    Declined,
}

impl<T> Outcome<T> {
    fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(answer) => Outcome::Solved(answer.map(convert)),
            Self::Declined => Outcome::Declined,
        }
    }
}

/// The working memory of each kernel. Each resets its own before use.
#[derive(Clone, Default)]
pub(crate) struct Kernels {
    roller: Roller,
    corridors: Corridors,
    jumper: Jumper,
    uniform: Uniform,
}

impl Kernels {
    #[inline]
    pub fn distance<M: Movement>(
        &mut self,
        rule: &M,
        grid: &Grid,
        start: Pos,
        goal: Pos,
    ) -> Result<Outcome<M::Cost>> {
        if start == goal {
            return Ok(Outcome::Solved(Some(M::Cost::ZERO)));
        }
        let straight = |steps| M::Cost::of_steps(steps, 0);
        match rule.kind(Private) {
            Kind::Roll(minimize) => {
                Ok(self.roller.distance(grid, start, goal, minimize)?.map(straight))
            }
            kind @ (Kind::Step | Kind::Step8) if is_plain_on_foot(grid) => {
                // Without an open square there is no legal diagonal.
                let diagonals = kind == Kind::Step8 && grid.open_squares() > 0;
                if !diagonals
                    && is_mostly_corridors(grid)
                    && let Outcome::Solved(walk) =
                        self.corridors.walk::<false>(grid, start, goal)?
                {
                    return Ok(Outcome::Solved(walk.map(|walk| straight(walk.steps.into()))));
                }
                let steps = self.jumper.distance(grid, start, goal, diagonals)?;
                Ok(Outcome::Solved(
                    steps.map(|steps| M::Cost::of_steps(steps.straight, steps.diagonal)),
                ))
            }
            _ => self.uniform.distance(rule, grid, start, goal),
        }
    }

    /// The cells where an optimal route stops, the start first.
    pub fn stops(
        &mut self,
        kind: Kind,
        grid: &Grid,
        start: Pos,
        goal: Pos,
    ) -> Result<Outcome<Vec<Pos>>> {
        Ok(match kind {
            _ if start == goal => Outcome::Declined,
            Kind::Step | Kind::Step8 if is_plain_on_foot(grid) => {
                Outcome::Solved(self.jumper.cells(grid, start, goal, kind == Kind::Step8)?)
            }
            Kind::Roll(_) if roll::is_out_of_reach(grid, start, goal) => Outcome::Solved(None),
            _ => Outcome::Declined,
        })
    }
}

/// The fewest decisions on a shortest route on foot.
pub(crate) fn decisions(grid: &Grid, start: Pos, goal: Pos) -> Result<Outcome<u32>> {
    if start == goal {
        return Ok(Outcome::Solved(Some(0)));
    }
    if !is_plain_on_foot(grid) {
        return Ok(Outcome::Declined);
    }
    if is_mostly_corridors(grid)
        && let Outcome::Solved(walk) = Corridors::default().walk::<true>(grid, start, goal)?
    {
        return Ok(Outcome::Solved(walk.map(|walk| walk.decisions)));
    }
    forks::fewest(grid, start, goal).map(Outcome::Solved)
}

/// On foot a stop tile is floor, and a pit is already among the blocked cells.
fn is_plain_on_foot(grid: &Grid) -> bool {
    !grid.has_arrows_or_portals() && !grid.has_thin_walls()
}

/// An open square is a loop, and the corridor kernel gives up at the first that it meets.
fn is_mostly_corridors(grid: &Grid) -> bool {
    grid.open_squares() <= grid.cells() / 1024
}
