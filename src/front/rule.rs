//! From the name of a rule to its type.

use super::figure::Figure;
use super::invalid;
use super::maze::Maze;
use super::setup::{RuleName, Setup, Targets};
use super::spelled::Spelled;
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::{Collect, InMoves, Minimize, Movement, Pieces, Roll, Step, Step8, Weighted};
use crate::search::{Query, QueryOf};

/// What the reports need of a rule.
pub(super) trait Rule: Movement<Move: Spelled, Cost: Into<Figure>> + Clone {}

impl<M: Movement<Move: Spelled, Cost: Into<Figure>> + Clone> Rule for M {}

/// Work that can be done under any rule.
pub(super) trait Job {
    type Output;

    fn run<R: Rule>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Self::Output>;
}

/// Does a job under the rule that a setup names.
pub(super) struct Dispatcher<'a> {
    pub maze: &'a Maze,
    pub setup: &'a Setup,
}

impl Dispatcher<'_> {
    pub fn dispatch<J: Job>(&self, job: J) -> Result<J::Output> {
        let setup = self.setup;
        let size = setup.unit_size.unwrap_or(1);
        let corners = setup.corner_cutting.unwrap_or_default();
        let step8 = Step8::new().corner_cutting(corners).unit_size(size);
        let counts_moves = setup.minimize == Minimize::Moves;
        // Counted in moves, every open cell weighs the same.
        let weights = self.maze.weights.as_ref().filter(|_| !counts_moves);
        let weighted = weights.map(|table| Weighted::from_table(table.clone()).unit_size(size));
        match (self.maze.rule_under(setup), weighted) {
            (RuleName::Pieces, _) => self.with_pieces(job),
            (RuleName::Roll, _) => {
                self.perhaps_collecting(job, Roll::new().minimize(setup.minimize))
            }
            (RuleName::Step, None) => self.perhaps_collecting(job, Step::new().unit_size(size)),
            (RuleName::Step, Some(rule)) => self.run(job, rule, Query::new()),
            (RuleName::Step8, None) if counts_moves => self.run(job, InMoves(step8), Query::new()),
            (RuleName::Step8, None) => self.run(job, step8, Query::new()),
            (RuleName::Step8, Some(rule)) => {
                self.run(job, rule.eight_ways().corner_cutting(corners), Query::new())
            }
        }
    }

    fn with_pieces<J: Job>(&self, job: J) -> Result<J::Output> {
        let setup = self.setup;
        let mut rule = Pieces::marked(&self.maze.grid)?.minimize(setup.minimize);
        let mut with_goal = Vec::new();
        if !setup.goals.is_empty() {
            // Those are the lead's.
            with_goal.push(rule.names()[0]);
        }
        for &(name, goal) in &setup.piece_goals {
            rule = rule.goal(name, goal)?;
            if with_goal.contains(&name) {
                return Err(invalid(format!(
                    "`piece_goals` names {name:?}, so it can have no other goal"
                )));
            }
            with_goal.push(name);
        }
        let query = Query::from_start(rule.start());
        self.run(job, rule, query)
    }

    fn perhaps_collecting<J: Job>(
        &self,
        job: J,
        rule: impl Rule<State = Pos>,
    ) -> Result<J::Output> {
        let collect = match self.setup.collect {
            Some(Targets::Marks) => Collect::marked(rule, &self.maze.grid)?,
            Some(Targets::All) => Collect::every_cell(rule, &self.maze.grid)?,
            None => return self.run(job, rule, Query::new()),
        };
        self.run(job, collect, Query::new())
    }

    fn run<J: Job, R: Rule>(&self, job: J, rule: R, mut query: QueryOf<R>) -> Result<J::Output> {
        if self.setup.alphabetical {
            query = query.alphabetical();
        }
        if let Some(states) = self.setup.state_limit {
            query = query.state_limit(states);
        }
        job.run(rule, &self.maze.grid, query)
    }
}
