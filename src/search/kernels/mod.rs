//! Faster ways to the engine's answers.
//!
//! This file only chooses. A kernel may decline, before or after it has started; the next one is
//! then tried, and the generic engine comes last. Starts and goals are open cells.

mod buckets;
mod corridors;
mod detours;
mod entries;
mod flood;
mod forks;
mod jump;
mod jump_scan;
mod least_costs;
mod length;
mod roll;
mod roll_probe;
mod terrain;
#[cfg(test)]
mod tests;
mod uniform;

use super::Backend;
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::internal::{Arithmetic, Kind, Private};
use crate::rules::{Cost, Movement};

use corridors::Corridors;
use detours::Detours;
pub(crate) use flood::Flood;
use jump::Jumper;
use roll::Roller;
use terrain::{is_cluttered, is_mostly_corridors, is_plain_on_foot};
use uniform::Uniform;

pub(crate) enum Outcome<T> {
    /// The answer, or `None` for no route.
    Solved(Option<T>),
    Declined,
}

impl<T> Outcome<T> {
    fn by(self, backend: Backend) -> Self {
        if matches!(self, Self::Solved(_)) { backend.answers(self) } else { self }
    }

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
    detours: Detours,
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
            Kind::Roll(minimize) if Backend::Roll.is_chosen(true) => Ok(self
                .roller
                .distance(grid, start, goal, minimize)?
                .map(straight)
                .by(Backend::Roll)),
            kind @ (Kind::Step | Kind::Step8) if is_plain_on_foot(grid) => {
                // Without an open square there is no legal diagonal.
                let diagonals = kind == Kind::Step8 && grid.open_squares() > 0;
                if !diagonals
                    && Backend::Corridors.is_chosen(is_mostly_corridors(grid))
                    && let Outcome::Solved(walk) =
                        self.corridors.walk::<false>(grid, start, goal)?.by(Backend::Corridors)
                {
                    return Ok(Outcome::Solved(walk.map(|walk| straight(walk.steps.into()))));
                }
                if !diagonals && Backend::Detours.is_chosen(is_cluttered(grid)) {
                    let steps = self.detours.distance(grid, start, goal)?;
                    return Ok(Outcome::Solved(steps.map(straight)).by(Backend::Detours));
                }
                if !Backend::Jump.is_chosen(true) {
                    return Ok(Outcome::Declined);
                }
                let steps = self.jumper.distance(grid, start, goal, diagonals)?;
                let cost = steps.map(|steps| M::Cost::of_steps(steps.straight, steps.diagonal));
                Ok(Outcome::Solved(cost).by(Backend::Jump))
            }
            _ if Backend::Patches.is_chosen(true) => {
                Ok(self.uniform.distance(rule, grid, start, goal)?.by(Backend::Patches))
            }
            _ => Ok(Outcome::Declined),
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
        let is_plain = is_plain_on_foot(grid);
        Ok(match kind {
            _ if start == goal => Outcome::Declined,
            Kind::Step if is_plain && Backend::Detours.is_chosen(is_cluttered(grid)) => {
                Outcome::Solved(self.detours.cells(grid, start, goal)?).by(Backend::Detours)
            }
            Kind::Step | Kind::Step8 if is_plain && Backend::Jump.is_chosen(true) => {
                let cells = self.jumper.cells(grid, start, goal, kind == Kind::Step8)?;
                Outcome::Solved(cells).by(Backend::Jump)
            }
            Kind::Roll(_)
                if Backend::Roll.is_chosen(true) && roll::is_out_of_reach(grid, start, goal) =>
            {
                Outcome::Solved(None)
            }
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
    if Backend::Corridors.is_chosen(is_mostly_corridors(grid))
        && let Outcome::Solved(walk) =
            Corridors::default().walk::<true>(grid, start, goal)?.by(Backend::Corridors)
    {
        return Ok(Outcome::Solved(walk.map(|walk| walk.decisions)));
    }
    if !Backend::Forks.is_chosen(true) {
        return Ok(Outcome::Declined);
    }
    Ok(Outcome::Solved(forks::fewest(grid, start, goal)?).by(Backend::Forks))
}

/// The way from every open cell to the nearest goal, if a kernel knows the rule and the terrain.
pub(crate) fn flood(kind: Kind, grid: &Grid, goals: &[Pos]) -> Result<Option<Flood>> {
    if !is_plain_on_foot(grid) || !Backend::Flood.is_chosen(true) {
        return Ok(None);
    }
    match kind {
        Kind::Step => Backend::Flood.answers(Flood::spread::<4>(grid, goals).map(Some)),
        Kind::Step8 => Backend::Flood.answers(Flood::spread::<8>(grid, goals).map(Some)),
        _ => Ok(None),
    }
}
