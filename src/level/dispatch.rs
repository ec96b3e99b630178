//! From the name of a rule to its type.

use super::shown::Shown;
use super::spelled::Spelled;
use super::{AnyCost, Level, Rule, Targets};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, Pos};
use crate::rules::{
    Collect, Hex, InMoves, Minimize, Movement, Pieces, Props, Roll, Step, Step8, Weighted,
};
use crate::search::{Query, QueryOf};

/// What the reports need of a rule.
pub(super) trait Reported:
    Movement<State: Shown, Move: Spelled, Cost: Into<AnyCost>>
{
}

impl<M: Movement<State: Shown, Move: Spelled, Cost: Into<AnyCost>>> Reported for M {}

/// Such a rule whose states are cells.
pub(super) trait OnCells: Reported<State = Pos> + Send + Sync + 'static {}

impl<M: Reported<State = Pos> + Send + Sync + 'static> OnCells for M {}

/// Work that can be done under any rule.
pub(super) trait Job {
    type Output;

    fn run<R: Reported>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Self::Output>;
}

/// Work that needs states to be cells.
pub(super) trait CellJob {
    type Output;

    fn run<R: OnCells>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Self::Output>;
}

impl<J: Job> CellJob for J {
    type Output = J::Output;

    fn run<R: OnCells>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<J::Output> {
        Job::run(self, rule, grid, query)
    }
}

impl Level {
    /// Does a job that needs the level's start and its end.
    pub(super) fn play<J: Job>(&self, job: J) -> Result<J::Output> {
        let (grid, options) = (self.grid(), self.options());
        options.check_marks(grid)?;
        let rule = options.checked_rule()?;
        if grid.has_props() {
            let props = Props::new().collect_keys(self.collect() == Some(Targets::Keys));
            let rule = match rule {
                Rule::Roll => self.roll().with(props),
                _ => self.step().with(props),
            };
            return self.run(job, rule, Query::new());
        }
        match (rule, self.collect()) {
            (Rule::Pieces, _) => self.with_pieces(job),
            (Rule::Roll, Some(targets)) => self.collecting(job, self.roll(), targets),
            (_, Some(targets)) => self.collecting(job, self.step(), targets),
            _ if options.turning().is_some() => self.with_turns(job),
            _ => self.on_cells(job),
        }
    }

    /// Does a job that needs neither, and refuses a [puzzle](Self::is_puzzle).
    pub(super) fn on_cells<J: CellJob>(&self, job: J) -> Result<J::Output> {
        if self.is_puzzle() {
            let cause = "a cost field, a table of moves or a prepared map is for one unit with no \
                         props, nothing to collect and no heading";
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        let (size, corners, wrap) = (self.unit_size(), self.corner_cutting(), self.wrap());
        let step8 = Step8::new().corner_cutting(corners).unit_size(size).wrap(wrap);
        let counts_moves = self.minimize() == Minimize::Moves;
        // Counted in moves, every open cell weighs the same.
        let weights = self.weights().filter(|_| !counts_moves).cloned();
        let weighted = |table| Weighted::from_table(table).unit_size(size).wrap(wrap);
        let rule = self.options().checked_rule()?;
        let grid = self.grid();
        macro_rules! run {
            ($rule:expr) => {
                job.run($rule, grid, self.limited(Query::new()))
            };
        }
        match (rule, self.hex_layout(), weights) {
            (_, Some(layout), table) => {
                run!(table.into_iter().fold(Hex::new(layout), Hex::with_weights))
            }
            (Rule::Roll, ..) => run!(self.roll()),
            (Rule::Step8, _, None) if counts_moves => run!(InMoves(step8)),
            (Rule::Step8, _, None) => run!(step8),
            (Rule::Step8, _, Some(table)) => {
                run!(weighted(table).eight_ways().corner_cutting(corners))
            }
            (_, _, None) => run!(self.step()),
            (_, _, Some(table)) => run!(weighted(table)),
        }
    }

    fn roll(&self) -> Roll {
        Roll::new().minimize(self.minimize()).wrap(self.wrap())
    }

    fn step(&self) -> Step {
        Step::new().unit_size(self.unit_size()).wrap(self.wrap())
    }

    fn with_pieces<J: Job>(&self, job: J) -> Result<J::Output> {
        let mut rule = Pieces::marked(self.grid())?.minimize(self.minimize());
        for &(name, goal) in self.options().piece_goals.iter().flatten() {
            rule = rule.goal(name, goal)?;
        }
        self.run(job, rule, Query::new())
    }

    /// Keys are props, so the `targets` are the marks or all cells.
    fn collecting<J: Job>(
        &self,
        job: J,
        rule: impl OnCells,
        targets: Targets,
    ) -> Result<J::Output> {
        let collect = if targets == Targets::All { Collect::every_cell } else { Collect::marked };
        self.run(job, collect(rule, self.grid())?, Query::new())
    }

    pub(super) fn run<J: Job, R: Reported>(
        &self,
        job: J,
        rule: R,
        query: QueryOf<R>,
    ) -> Result<J::Output> {
        Job::run(job, rule, self.grid(), self.limited(query))
    }

    /// With the level's limit and order.
    pub(super) fn limited<S, V: Ord, C>(&self, query: Query<S, V, C>) -> Query<S, V, C> {
        let options = self.options();
        let query = options.state_limit.into_iter().fold(query, Query::state_limit);
        if options.alphabetical == Some(true) { query.alphabetical() } else { query }
    }
}
