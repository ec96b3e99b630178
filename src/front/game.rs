//! A maze with its rule, and the questions that can be put to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::maze::Maze;
use super::report::{Path, Score};
use super::rule::{Dispatcher, Job, Rule};
use super::setup::{RuleName, Setup};
use super::spelled::Spelled;
use super::survey::{Survey, TakeSurvey};
use crate::analysis::{branches, grade, grade_reply};
use crate::answer::PieceMove;
use crate::error::{ErrorKind, Result};
use crate::formats::ReplyReader;
use crate::grid::{Compass, Direction, Grid, Pos};
use crate::rules::{Pieces, Step};
use crate::search::{Query, QueryOf, Searcher};

/// A generated level's decisions are only a remark on it, and not worth a long search.
const MOST_STATES_FOR_DECISIONS: usize = 1 << 18;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// Shared, since many replies may be to one maze.
    maze: Arc<Maze>,
    setup: Setup,
}

/// What is to be graded.
#[derive(Clone, Copy, Debug)]
pub enum Response<'a> {
    /// Moves and nothing else, or it is an error.
    Moves(&'a [u8]),
    Reply(&'a [u8], &'a ReplyReader),
}

impl Game {
    pub fn new(maze: Arc<Maze>, setup: Setup) -> Result<Self> {
        let game = Self::with_any_ends(maze, setup)?;
        game.setup.check_marks(game.grid())?;
        Ok(game)
    }

    /// For a question that may need no start, or no goal.
    pub(super) fn with_any_ends(mut maze: Arc<Maze>, setup: Setup) -> Result<Self> {
        if setup.edits_ends() {
            Arc::make_mut(&mut maze).set_ends(&setup)?;
        }
        setup.check_options_apply(maze.rule_under(&setup), maze.weights.is_some())?;
        Ok(Self { maze, setup })
    }

    pub fn maze(&self) -> &Arc<Maze> {
        &self.maze
    }

    pub fn grid(&self) -> &Grid {
        &self.maze.grid
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn rule(&self) -> RuleName {
        self.maze.rule_under(&self.setup)
    }

    /// Each piece with its cell, the lead first, under the rule that has them.
    pub fn pieces(&self) -> Option<Vec<(char, Pos)>> {
        if !self.setup.has_pieces() {
            return None;
        }
        let rule = Pieces::marked(self.grid()).ok()?;
        Some(rule.names().iter().copied().zip(rule.start().cells()).collect())
    }

    /// The marked start, or the cell of the lead piece.
    pub fn start(&self) -> Option<Pos> {
        self.pieces().map_or(self.grid().start(), |pieces| Some(pieces[0].1))
    }

    /// The maze to draw: with the pieces' own goals marked too, if they have any.
    pub fn shown(&self) -> Result<Arc<Maze>> {
        let mut shown = Arc::clone(&self.maze);
        for &(_, goal) in &self.setup.piece_goals {
            // A piece that starts there matters more.
            if self.grid().mark(goal).is_none() {
                Arc::make_mut(&mut shown).grid.set_goal(goal, true)?;
            }
        }
        Ok(shown)
    }

    /// For a level without a route. A maze in the project's glyphs is rolled by default, though it
    /// may be meant for walking.
    pub fn is_rolled_but_walkable(&self) -> bool {
        let walk = || Searcher::new(Step::new()).solve(self.grid(), &Query::new());
        self.rule() == RuleName::Roll
            && !self.setup.is_puzzle()
            && walk().is_ok_and(|route| route.is_some())
    }

    pub(super) fn dispatch<J: Job>(&self, job: J) -> Result<J::Output> {
        Dispatcher { maze: &self.maze, setup: &self.setup }.dispatch(job)
    }

    pub fn solve(&self) -> Result<Option<Path>> {
        self.dispatch(Solve)
    }

    pub fn audit(&self, spare_walls: bool) -> Result<Survey> {
        self.dispatch(TakeSurvey { spare_walls, alphabetical: self.setup.alphabetical })
    }

    pub fn grade(&self, response: Response) -> Result<Score> {
        self.dispatch(response)
    }

    /// Whether these are moves of this rule, and nothing else.
    pub fn check_moves(&self, moves: &[u8]) -> Result<()> {
        match self.rule() {
            RuleName::Roll | RuleName::Step => Direction::read(moves, self.grid()).map(drop),
            RuleName::Step8 => Compass::read(moves, self.grid()).map(drop),
            RuleName::Pieces => PieceMove::read(moves, self.grid()).map(drop),
        }
    }

    /// The fewest decisions on an optimal route, unless there is none or pieces make it long to count.
    pub fn fewest_decisions(&self) -> Result<Option<usize>> {
        let state_limit = self.setup.has_pieces().then_some(MOST_STATES_FOR_DECISIONS);
        match self.dispatch(FewestDecisions { state_limit }) {
            Err(error) if error.kind() == ErrorKind::StateLimit => Ok(None),
            decisions => decisions,
        }
    }
}

struct Solve;

impl Job for Solve {
    type Output = Option<Path>;

    fn run<R: Rule>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Option<Path>> {
        Searcher::new(rule).solve(grid, &query)?.map(Path::of).transpose()
    }
}

impl Job for Response<'_> {
    type Output = Score;

    fn run<R: Rule>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Score> {
        Score::of(match self {
            Self::Moves(moves) => grade(rule, grid, &query, &R::Move::read(moves, grid)?)?,
            Self::Reply(reply, reader) => {
                grade_reply(rule, grid, &query, &R::Move::read_reply(reader, reply, grid)?)?
            }
        })
    }
}

struct FewestDecisions {
    state_limit: Option<usize>,
}

impl Job for FewestDecisions {
    type Output = Option<usize>;

    fn run<R: Rule>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Option<usize>> {
        let query = match self.state_limit {
            Some(states) => query.state_limit(states),
            None => query,
        };
        Ok(branches(rule, grid, &query)?.map(|branches| branches.decisions_min()))
    }
}
