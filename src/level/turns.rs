//! A level whose walker has a heading.

use super::dispatch::Job;
use super::{Level, Solution};
use crate::error::Result;
use crate::grid::Pos;
use crate::rules::{Pose, Steer, Stepwise};
use crate::search::{Query, Route, Searcher};

impl Level {
    pub(super) fn with_turns<J: Job>(&self, job: J) -> Result<J::Output> {
        match self.options().min_run {
            Some(_) => self.run(job, Stepwise(self.steer()), self.set_off()),
            None => self.run(job, self.steer(), self.set_off()),
        }
    }

    /// With a least run, `Steer` itself is far quicker than going cell by cell, and has the same
    /// routes.
    pub(super) fn solve_by_runs(&self) -> Result<Option<Solution>> {
        let (grid, rule) = (self.grid(), Stepwise(self.steer()));
        self.options().check_marks(grid)?;
        self.options().checked_rule()?;
        let query = self.limited(self.set_off());
        let Some(runs) = Searcher::new(&rule.0).solve(grid, &query)? else { return Ok(None) };
        let mut route = Route::starting_at(runs.stops()[0].clone(), 0);
        for (from, &way) in runs.stops().iter().zip(runs.moves()) {
            for _ in 0..rule.steps_of_move(from, way) {
                let (to, cost) = rule.step(grid, route.end(), way).expect("a run is made of steps");
                route.extend(&rule, grid, way, to, cost)?;
            }
        }
        Solution::of(route).map(Some)
    }

    fn steer(&self) -> Steer<impl Fn(Pos) -> u32> {
        let (options, weights) = (self.options(), self.weights());
        let most = options.max_run.flatten();
        let rule = Steer::new()
            .turn_cost(options.turn_cost.unwrap_or(0))
            .min_run(options.min_run.unwrap_or(1))
            .u_turns(options.min_run.is_none() && most.is_none())
            .weights(move |cell| weights.and_then(|table| table.get(cell)).unwrap_or(1))
            .least_weight(weights.map_or(1, |table| table.least()));
        most.into_iter().fold(rule, Steer::max_run)
    }

    fn set_off(&self) -> Query<Pose> {
        let start = self.grid().start().zip(self.options().facing.flatten());
        start.map_or_else(Query::new, |(start, facing)| Query::from_start(Pose::new(start, facing)))
    }
}
