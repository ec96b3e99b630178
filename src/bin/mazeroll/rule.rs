//! From the name of a rule to its type.

use std::fmt::Display;

use mazeroll::formats::{read_moves, read_piece_moves};
use mazeroll::{
    Collect, Compass, Direction, Error, Grid, InMoves, Minimize, Movement, Octile, PieceMove,
    Pieces, Pos, Query, QueryOf, Roll, Route, State, Step, Step8, Weighted,
};
use serde_json::{Value, json};

use crate::Outcome;
use crate::args::{Measure, Play, RuleName, Targets, flag_value};
use crate::failure::Failure;
use crate::input::Level;

/// What the commands need of a rule.
pub trait Rule:
    Movement<State: Send + Sync, Move: Spelled, Cost: Figure> + Clone + Send + Sync
{
}

impl<M> Rule for M where
    M: Movement<State: Send + Sync, Move: Spelled, Cost: Figure> + Clone + Send + Sync
{
}

pub trait Spelled: Display + Ord + Send + Sized {
    const BETWEEN: &str;

    fn read(answer: &[u8], grid: &Grid) -> Result<Vec<Self>, Error>;
}

impl Spelled for Direction {
    const BETWEEN: &str = "";

    fn read(answer: &[u8], _: &Grid) -> Result<Vec<Self>, Error> {
        read_moves(answer)
    }
}

impl Spelled for Compass {
    const BETWEEN: &str = " ";

    fn read(answer: &[u8], _: &Grid) -> Result<Vec<Self>, Error> {
        read_moves(answer)
    }
}

impl Spelled for PieceMove {
    const BETWEEN: &str = " ";

    fn read(answer: &[u8], grid: &Grid) -> Result<Vec<Self>, Error> {
        read_piece_moves(answer, Pieces::marked(grid)?.names())
    }
}

pub trait Figure {
    fn json(self) -> Value;
}

impl Figure for u64 {
    fn json(self) -> Value {
        self.into()
    }
}

impl Figure for Octile {
    fn json(self) -> Value {
        self.to_f64().into()
    }
}

/// Work that can be done under any rule.
pub trait Job {
    fn run<R: Rule>(self, rule: R, query: &QueryOf<R>) -> Outcome;
}

pub fn dispatch(level: &Level, play: &Play, job: impl Job) -> Outcome {
    let start = Start { level, play, job };
    let minimize = match play.minimize {
        Measure::Cells => Minimize::Cells,
        Measure::Moves => Minimize::Moves,
    };
    let size = play.unit_size.unwrap_or(1);
    let corners = play.corner_cutting.unwrap_or_default();
    let step8 = Step8::new().corner_cutting(corners).unit_size(size);
    // Counted in moves, every open cell weighs the same.
    let weights = level.weights.clone().filter(|_| play.minimize == Measure::Cells);
    let weighted = weights.map(|weights| Weighted::from_table(weights).unit_size(size));
    match (level.rule, weighted) {
        (RuleName::Pieces, _) => start.pieces(minimize),
        (RuleName::Roll, _) => start.perhaps_collecting(Roll::new().minimize(minimize)),
        (RuleName::Step, None) => start.perhaps_collecting(Step::new().unit_size(size)),
        (RuleName::Step, Some(rule)) => start.at_mark(rule),
        (RuleName::Step8, None) if minimize == Minimize::Moves => start.at_mark(InMoves(step8)),
        (RuleName::Step8, None) => start.at_mark(step8),
        (RuleName::Step8, Some(rule)) => start.at_mark(rule.eight_ways().corner_cutting(corners)),
    }
}

/// A job that still needs its rule and its query.
struct Start<'a, J> {
    level: &'a Level<'a>,
    play: &'a Play,
    job: J,
}

impl<J: Job> Start<'_, J> {
    fn pieces(self, minimize: Minimize) -> Outcome {
        let with_goals = |rule| {
            let mut goals = self.play.piece_goal.iter();
            goals.try_fold(rule, |rule: Pieces, &(name, goal)| rule.goal(name, goal))
        };
        let rule = Pieces::marked(&self.level.grid).and_then(with_goals);
        let rule = rule.map_err(|error| self.level.blame(error))?.minimize(minimize);
        for &name in rule.names() {
            let own_goals = self.play.piece_goal.iter().filter(|&&(piece, _)| piece == name);
            let has_goal_flag = name == rule.names()[0] && !self.play.board.goal.is_empty();
            if own_goals.count() + usize::from(has_goal_flag) > 1 {
                let cause =
                    format!("piece {name:?} has a --piece-goal, so it can have no other goal");
                return Err(Failure::about(self.level.path, cause));
            }
        }
        let query = Query::from_start(rule.start());
        self.run(rule, query)
    }

    fn perhaps_collecting(self, rule: impl Rule<State = Pos>) -> Outcome {
        let collect = match self.play.collect {
            Some(Targets::Marks) => Collect::marked(rule, &self.level.grid),
            Some(Targets::All) => Collect::every_cell(rule, &self.level.grid),
            None => return self.at_mark(rule),
        };
        let collect = collect.map_err(|error| self.level.blame(error))?;
        self.at_mark(collect)
    }

    fn at_mark(self, rule: impl Rule<State: From<Pos>>) -> Outcome {
        self.run(rule, Query::new())
    }

    fn run<R: Rule>(self, rule: R, query: QueryOf<R>) -> Outcome {
        let query = if self.play.alphabetical { query.alphabetical() } else { query };
        self.job.run(rule, &self.play.state_limit.into_iter().fold(query, Query::state_limit))
    }
}

/// The moves as `grade` reads them.
pub fn spell<S: State, V: Spelled, C: mazeroll::Cost>(route: &Route<S, V, C>) -> String {
    let mut text = String::new();
    for (index, step) in route.moves().iter().enumerate() {
        text += if index > 0 { V::BETWEEN } else { "" };
        text += &step.to_string();
    }
    text
}

/// The keys and the lines that every report on a level begins with.
pub fn summary<S: State, V: Spelled, C: mazeroll::Cost + Figure>(
    level: &Level,
    play: &Play,
    route: Option<&Route<S, V, C>>,
) -> (Value, String) {
    let (rule, minimize) = (flag_value(level.rule), flag_value(play.minimize));
    let is_by_weight = play.board.weights && play.minimize == Measure::Cells;
    let measure = if is_by_weight { "by weight" } else { &minimize };
    let moves = route.map(spell);
    let text = match route.zip(moves.as_ref()) {
        Some((route, moves)) => {
            format!("rule: {rule}\ncost: {} {measure}\nmoves: {moves}", route.cost())
        }
        None => format!("rule: {rule}\nno route"),
    };
    let pieces = Pieces::marked(&level.grid).ok().filter(|_| level.rule == RuleName::Pieces);
    let start = pieces.as_ref().map(|pieces| pieces.start().pos()).or(level.grid.start());
    let pair = |pos: Pos| [pos.row, pos.col];
    let cells_by_name = |pieces: Pieces| {
        let start = pieces.start();
        Value::from_iter(pieces.names().iter().map(char::to_string).zip(start.cells().map(pair)))
    };
    let json = json!({
        "file": level.path.to_string_lossy(),
        "rule": rule,
        "minimize": minimize,
        "weights": play.board.weights,
        "corner_cutting": (level.rule == RuleName::Step8).then(|| play.corners_name()),
        "unit_size": play.unit_size.unwrap_or(1),
        "solvable": route.is_some(),
        "cost": route.map(|route| route.cost().json()),
        "moves": moves,
        "move_count": route.map(|route| route.moves().len()),
        "start": start.map(pair),
        "goal": route.map(|route| pair(route.end().pos())),
        "pieces": pieces.map(cells_by_name),
        "collect": play.collect.map(flag_value),
    });
    (json, text)
}
