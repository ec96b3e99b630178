//! A maze with its rule, and the questions that can be put to it.

use std::borrow::Cow;
use std::sync::Arc;

use super::invalid;
use super::maze::Maze;
use super::report::{Figure, Path, Score};
use super::rule::{Job, Rule, Spelled};
use super::setup::{RuleName, Setup};
use super::survey::{Survey, TakeSurvey};
use crate::analysis::{branches, grade, grade_reply};
use crate::error::{ErrorKind, Result};
use crate::formats::ReplyReader;
use crate::grid::{Compass, Direction, Grid, PieceMove, Pos};
use crate::memory;
use crate::rules::{Pieces, State, Step};
use crate::search::{Query, QueryOf, Searcher};

/// A generated level's decisions are only a remark on it, and not worth a long search.
const MOST_STATES_FOR_DECISIONS: usize = 1 << 18;

#[derive(Clone, Debug)]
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
    pub fn new(mut maze: Arc<Maze>, setup: Setup) -> Result<Self> {
        if setup.edits_ends() {
            Arc::make_mut(&mut maze).set_ends(&setup)?;
        }
        setup.check_options_apply(maze.rule_under(&setup), maze.weights.is_some())?;
        setup.check_marks(&maze.grid)?;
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
        let rule = self.setup.has_pieces().then(|| Pieces::marked(self.grid()).ok())??;
        Some(rule.names().iter().copied().zip(rule.start().cells()).collect())
    }

    /// The marked start, or the cell of the lead piece.
    pub fn start(&self) -> Option<Pos> {
        self.pieces().map_or(self.grid().start(), |pieces| Some(pieces[0].1))
    }

    /// The maze to draw: with the pieces' own goals marked too, if they have any.
    pub fn shown(&self) -> Result<Cow<'_, Maze>> {
        let mut shown = Cow::Borrowed(&*self.maze);
        for &(_, goal) in &self.setup.piece_goals {
            // A piece that starts there matters more.
            if self.grid().mark(goal).is_none() {
                shown.to_mut().grid.set_goal(goal, true)?;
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

    /// For each cell in reading order, the least cost from the start, or else to a goal. It is
    /// infinite where there is no route. This alone needs only one of the two ends.
    pub fn cost_field(mut maze: Arc<Maze>, setup: Setup, to_goal: bool) -> Result<Vec<f64>> {
        if setup.is_puzzle() {
            return Err(invalid("a cost field is for one unit, with nothing to collect"));
        }
        if setup.edits_ends() {
            Arc::make_mut(&mut maze).set_ends(&setup)?;
        }
        setup.check_options_apply(maze.rule_under(&setup), maze.weights.is_some())?;
        let game = Self { maze, setup: Setup { alphabetical: false, ..setup } };
        game.dispatch(Field { to_goal })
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
        let query = self.state_limit.into_iter().fold(query, Query::state_limit);
        Ok(branches(rule, grid, &query)?.map(|branches| branches.decisions_min()))
    }
}

struct Field {
    to_goal: bool,
}

impl Job for Field {
    type Output = Vec<f64>;

    fn run<R: Rule>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Vec<f64>> {
        let figure =
            |cost: Option<R::Cost>| cost.map_or(f64::INFINITY, |cost| Figure::to_f64(cost.into()));
        let mut searcher = Searcher::new(rule);
        if !self.to_goal {
            let field = searcher.cost_field(grid, &query)?;
            return memory::collect(grid.positions().map(|cell| figure(field.cell_cost(cell))));
        }
        let as_state = R::State::SHAPE.cell().to_state;
        let field = searcher.flow_field(grid, &query.starting_anywhere(as_state))?;
        memory::collect(grid.positions().map(|cell| figure(field.cost(as_state(cell)))))
    }
}
