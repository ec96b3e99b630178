//! Steering with a least run, a cell at a time.

use super::{Movement, Pose, Refusal, Steer, Steering, walk};
use crate::grid::{Direction, Grid, Pos};

/// The routes of a [`Steer`], but with a move for each cell, as people write them. So a run can be
/// unfinished, and play may then neither turn nor end.
pub(crate) struct Stepwise<W>(pub Steer<W>);

impl<W: Fn(Pos) -> u32> Stepwise<W> {
    /// How many of these moves one of the `Steer`'s is.
    pub fn steps_of_move(&self, from: &Pose, way: Direction) -> u32 {
        self.0.steering.cells_of_move(from, way)
    }

    pub fn step(&self, grid: &Grid, from: &Pose, way: Direction) -> Result<(Pose, u64), Refusal> {
        if self.cuts_run_short(from, way) {
            return Err(Refusal::NotOffered);
        }
        let Steering { min_run, max_run, .. } = self.0.steering;
        let (mut to, cost) = self.counting().drive(grid, from, way, &self.0.weight)?;
        // With no most, all runs that are long enough are alike.
        to.run = to.run.min(max_run.unwrap_or(min_run));
        Ok((to, cost))
    }

    /// It goes one cell at a time, and counts them.
    fn counting(&self) -> Steering {
        let max_run = self.0.steering.max_run.or(Some(u32::MAX));
        Steering { min_run: 1, max_run, ..self.0.steering }
    }

    fn is_unfinished(&self, pose: &Pose) -> bool {
        (1..self.0.steering.min_run).contains(&pose.run)
    }

    fn cuts_run_short(&self, from: &Pose, way: Direction) -> bool {
        self.is_unfinished(from) && from.facing != Some(way)
    }
}

impl<W: Fn(Pos) -> u32> Movement for Stepwise<W> {
    type State = Pose;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pose, mut emit: impl FnMut(Direction, Pose, u64)) {
        for way in Direction::ALL {
            if let Ok((to, cost)) = self.step(grid, from, way) {
                emit(way, to, cost);
            }
        }
    }

    fn is_done(&self, _: &Grid, pose: &Pose) -> Option<bool> {
        Some(!self.is_unfinished(pose))
    }

    fn lower_bound(&self, grid: &Grid, from: &Pose, goal: Pos) -> u64 {
        self.0.lower_bound(grid, from, goal)
    }

    fn trace(&self, grid: &Grid, _: &Pose, _: &Direction, to: &Pose, visit: impl FnMut(Pos)) {
        walk::trace(grid.into(), to.pos, visit);
    }

    fn refusal(&self, grid: &Grid, from: &Pose, &way: &Direction) -> Refusal {
        walk::refusal(from, self.step(grid, from, way).map(|(to, _)| to))
    }

    fn explanation(&self, _: &Grid, from: &Pose, &way: &Direction) -> Option<String> {
        if self.cuts_run_short(from, way) {
            let least = self.0.steering.min_run;
            return Some(format!("it must go {least} cells straight on before it turns"));
        }
        self.counting().objection(from, way)
    }
}
