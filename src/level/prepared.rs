//! A level that is prepared for many starts and goals.

use std::fmt;
use std::sync::Arc;

use super::dispatch::{CellJob, OnCells};
use super::{AnyCost, Level, Rule, Solution};
use crate::error::{Error, Result};
use crate::grid::{Grid, Pos};
use crate::option_name::OptionName;
use crate::search::{Prepared, QueryOf, prepare};

/// As [`Prepared`], under the rule of a [`Level`]. [`Level::prepare`] makes one, for a map that is
/// asked about many times. A clone copies nothing.
#[derive(Clone)]
pub struct PreparedLevel(Arc<dyn AnyPrepared>);

trait AnyPrepared: Send + Sync {
    fn cost(&self, start: Pos, goal: Pos) -> Result<Option<AnyCost>>;
    fn solution(&self, start: Pos, goal: Pos) -> Result<Option<Solution>>;
}

impl<R: OnCells> AnyPrepared for Prepared<R> {
    fn cost(&self, start: Pos, goal: Pos) -> Result<Option<AnyCost>> {
        Ok(self.distance(start, goal)?.map(Into::into))
    }

    fn solution(&self, start: Pos, goal: Pos) -> Result<Option<Solution>> {
        self.route(start, goal)?.map(Solution::of).transpose()
    }
}

impl PreparedLevel {
    /// The least cost from `start` to `goal`, or `None` if there is no route.
    pub fn distance(&self, start: impl Into<Pos>, goal: impl Into<Pos>) -> Result<Option<AnyCost>> {
        self.0.cost(start.into(), goal.into())
    }

    /// A route that has it.
    pub fn route(&self, start: impl Into<Pos>, goal: impl Into<Pos>) -> Result<Option<Solution>> {
        self.0.solution(start.into(), goal.into())
    }
}

impl fmt::Debug for PreparedLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedLevel").finish_non_exhaustive()
    }
}

impl Level {
    /// As [`prepare`], for many starts and goals other than its own, which it need not have.
    ///
    /// # Errors
    ///
    /// For a [puzzle](Self::is_puzzle), and for `alphabetical` or a ball's `goal_stops`, which
    /// would each need another map for each goal.
    pub fn prepare(&self) -> Result<PreparedLevel> {
        let is_refused = |&option: &OptionName| match option {
            OptionName::GoalStops => self.rule() == Some(Rule::Roll),
            option => option == OptionName::Alphabetical,
        };
        match self.options().names().find(is_refused) {
            Some(option) => Err(Error::about(option, " does not go with a prepared map")),
            None => self.on_cells(Prepare),
        }
    }
}

struct Prepare;

impl CellJob for Prepare {
    type Output = PreparedLevel;

    fn run<R: OnCells>(self, rule: R, grid: &Grid, _: QueryOf<R>) -> Result<PreparedLevel> {
        Ok(PreparedLevel(Arc::new(prepare(rule, grid)?)))
    }
}
