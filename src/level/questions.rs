//! The questions that can be put to a level.

use super::audit_report::Audit;
use super::dispatch::{Job, Reported};
use super::spelled::Spelled;
use super::{AuditReport, GradeReport, Level, Options, Rule, Solution};
use crate::analysis::{Given, branches, grade_knowing};
use crate::answer::PieceMove;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::{AnswerForm, ReplyReader};
use crate::grid::{Compass, Direction, Grid};
use crate::option_name::OptionName;
use crate::search::{QueryOf, Route, Searcher};

/// Each question fails if the level has no rule, lacks an end, or has an option that its rule has
/// no use for; and for the reasons that a [`Searcher`] does.
impl Level {
    /// An optimal route, or `None` if there is no route. For many starts and goals on one map,
    /// [`prepare`](Self::prepare) it.
    pub fn solve(&self) -> Result<Option<Solution>> {
        let has_long_runs =
            self.options().min_run.is_some() && self.options().alphabetical.is_none();
        if has_long_runs { self.solve_by_runs() } else { self.play(Solve) }
    }

    /// Counts the optimal routes, the decisions and the traps. It explores all that play can reach,
    /// so where [`solve`](Self::solve) or [`fewest_decisions`](Self::fewest_decisions) says enough,
    /// prefer those.
    pub fn audit(&self) -> Result<AuditReport> {
        self.audited(false)
    }

    /// The same, with the [`spare_walls`](AuditReport::spare_walls), at a search for each wall.
    pub fn audit_with_spare_walls(&self) -> Result<AuditReport> {
        self.audited(true)
    }

    fn audited(&self, spare_walls: bool) -> Result<AuditReport> {
        let alphabetical = self.options().alphabetical.is_some();
        self.play(Audit { spare_walls, alphabetical, is_puzzle: self.is_puzzle() })
    }

    /// Finds the answer in [free text](crate#replies), and compares it with every optimal route. A
    /// wrong or unreadable reply is no error. Conventions such as `xy` are options of the level.
    pub fn grade(&self, reply: impl AsRef<[u8]>) -> Result<GradeReport> {
        let reader = Some(self.reply_reader()?);
        Ok(self.grade_text(Grade { text: reply.as_ref(), reader, solves: false })?.1)
    }

    /// [`solve`](Self::solve) and [`grade`](Self::grade), with one search for the optimum. Use it
    /// to show an optimal route beside the answer.
    pub fn solve_and_grade(
        &self,
        reply: impl AsRef<[u8]>,
    ) -> Result<(Option<Solution>, GradeReport)> {
        let reader = Some(self.reply_reader()?);
        self.grade_text(Grade { text: reply.as_ref(), reader, solves: true })
    }

    /// The same for text that is moves and nothing else, or else is an error that says where.
    pub fn solve_and_grade_moves(
        &self,
        moves: impl AsRef<[u8]>,
    ) -> Result<(Option<Solution>, GradeReport)> {
        self.grade_text(Grade { text: moves.as_ref(), reader: None, solves: true })
    }

    pub(super) fn reply_reader(&self) -> Result<ReplyReader> {
        if self.grid().has_props() && self.options().answer_form == Some(AnswerForm::Drawing) {
            return Err(Error::about(
                OptionName::AnswerForm,
                " drawing cannot show a route among props",
            ));
        }
        self.options().reply_reader()
    }

    /// Not generic, so that the searches of every rule are compiled once, and not by each caller.
    fn grade_text(&self, job: Grade) -> Result<(Option<Solution>, GradeReport)> {
        self.play(job)
    }

    /// Refuses text that is not just moves, without a search. Use it to catch a typing mistake
    /// before a long search begins.
    pub fn check_moves(&self, moves: impl AsRef<[u8]>) -> Result<()> {
        let moves = moves.as_ref();
        match self.options().checked_rule()? {
            Rule::Roll | Rule::Step => Direction::read(moves, self.grid()).map(drop),
            Rule::Step8 | Rule::Hex => Compass::read(moves, self.grid()).map(drop),
            Rule::Pieces => PieceMove::read(moves, self.grid()).map(drop),
        }
    }

    /// The fewest decisions on an optimal route, if there is one. It is cheaper than an audit.
    pub fn fewest_decisions(&self) -> Result<Option<usize>> {
        self.play(FewestDecisions)
    }

    /// The same as a remark on a level in a set, which is not worth a long search: it is `None` too
    /// for a puzzle that needs over 2¹⁸ states.
    pub fn decisions_if_cheap(&self) -> Result<Option<usize>> {
        let limited = || self.with(&Options::new().state_limit(1 << 18));
        let level = if self.is_puzzle() { limited()? } else { self.clone() };
        match level.fewest_decisions() {
            Err(error) if error.kind() == ErrorKind::StateLimit => Ok(None),
            decisions => decisions,
        }
    }
}

struct Solve;

impl Job for Solve {
    type Output = Option<Solution>;

    fn run<R: Reported>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Self::Output> {
        Searcher::new(rule).solve(grid, &query)?.map(Solution::of).transpose()
    }
}

struct Grade<'a> {
    text: &'a [u8],
    /// For free text.
    reader: Option<ReplyReader>,
    /// An optimal route is wanted too, where its cost alone would be quicker to find.
    solves: bool,
}

impl Job for Grade<'_> {
    type Output = (Option<Solution>, GradeReport);

    fn run<R: Reported>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Self::Output> {
        let mut searcher = Searcher::new(rule);
        let best = self.solves.then(|| searcher.solve(grid, &query)).transpose()?;
        let known = best.as_ref().map(|best| best.as_ref().map(Route::cost));
        let grade = |given| grade_knowing(searcher.rule(), grid, &query, known, given);
        let report = GradeReport::of(match &self.reader {
            None => grade(Given::Moves(&R::Move::read(self.text, grid)?))?,
            Some(reader) => grade(Given::Reply(&R::Move::read_reply(reader, self.text, grid)?))?,
        })?;
        Ok((best.flatten().map(Solution::of).transpose()?, report))
    }
}

struct FewestDecisions;

impl Job for FewestDecisions {
    type Output = Option<usize>;

    fn run<R: Reported>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Option<usize>> {
        Ok(branches(rule, grid, &query)?.map(|branches| branches.decisions_min()))
    }
}
