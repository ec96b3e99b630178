//! From the name of a rule to its type.

use super::spelled::Spelled;
use super::{AnyCost, Level, Rule, Targets};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::{
    Collect, InMoves, Minimize, Movement, Pieces, Props, Roll, Step, Step8, Weighted,
};
use crate::search::{Query, QueryOf};

/// What the reports need of a rule.
pub(super) trait Reported: Movement<Move: Spelled, Cost: Into<AnyCost>> {}

impl<M: Movement<Move: Spelled, Cost: Into<AnyCost>>> Reported for M {}

/// Work that can be done under any rule.
pub(super) trait Job {
    type Output;

    fn run<R: Reported>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Self::Output>;
}

impl Level {
    /// Does a job that needs the level's start and its end.
    pub(super) fn play<J: Job>(&self, job: J) -> Result<J::Output> {
        self.options().check_marks(self.grid())?;
        self.dispatch(job)
    }

    pub(super) fn dispatch<J: Job>(&self, job: J) -> Result<J::Output> {
        let size = self.unit_size();
        let corners = self.corner_cutting();
        let step8 = Step8::new().corner_cutting(corners).unit_size(size);
        let counts_moves = self.minimize() == Minimize::Moves;
        // Counted in moves, every open cell weighs the same.
        let weights = self.weights().filter(|_| !counts_moves);
        let weighted = weights.map(|table| Weighted::from_table(table.clone()).unit_size(size));
        let rule = self.options().checked_rule()?;
        if let Some(props) = self.props()? {
            let roll = Roll::new().minimize(self.minimize());
            let rule = if rule == Rule::Roll { roll.with(props) } else { Step::new().with(props) };
            return self.run(job, rule, Query::new());
        }
        match (rule, weighted) {
            (Rule::Pieces, _) => self.with_pieces(job),
            (Rule::Roll, _) => self.perhaps_collecting(job, Roll::new().minimize(self.minimize())),
            (Rule::Step, None) => self.perhaps_collecting(job, Step::new().unit_size(size)),
            (Rule::Step, Some(rule)) => self.run(job, rule, Query::new()),
            (Rule::Step8, None) if counts_moves => self.run(job, InMoves(step8), Query::new()),
            (Rule::Step8, None) => self.run(job, step8, Query::new()),
            (Rule::Step8, Some(rule)) => {
                self.run(job, rule.eight_ways().corner_cutting(corners), Query::new())
            }
        }
    }

    /// `None` for a level that has none.
    fn props(&self) -> Result<Option<Props>> {
        self.options().check_props(self.grid())?;
        let props = Props::new().collect_keys(self.collect() == Some(Targets::Keys));
        Ok(self.grid().has_props().then_some(props))
    }

    fn with_pieces<J: Job>(&self, job: J) -> Result<J::Output> {
        let mut rule = Pieces::marked(self.grid())?.minimize(self.minimize());
        for &(name, goal) in self.options().piece_goals.iter().flatten() {
            rule = rule.goal(name, goal)?;
        }
        self.run(job, rule, Query::new())
    }

    fn perhaps_collecting<J: Job>(
        &self,
        job: J,
        rule: impl Reported<State = Pos>,
    ) -> Result<J::Output> {
        let collect = match self.collect() {
            Some(Targets::Marks) => Collect::marked(rule, self.grid())?,
            Some(Targets::All) => Collect::every_cell(rule, self.grid())?,
            Some(Targets::None | Targets::Keys) | None => return self.run(job, rule, Query::new()),
        };
        self.run(job, collect, Query::new())
    }

    fn run<J: Job, R: Reported>(&self, job: J, rule: R, query: QueryOf<R>) -> Result<J::Output> {
        let options = self.options();
        let query = options.state_limit.into_iter().fold(query, Query::state_limit);
        let query = if options.alphabetical == Some(true) { query.alphabetical() } else { query };
        job.run(rule, self.grid(), query)
    }
}
