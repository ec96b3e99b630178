//! From the name of a rule to its type.

use std::fmt::Display;

use mazeroll::formats::Bearing;
use mazeroll::{
    Compass, Direction, InMoves, Minimize, Movement, Octile, Pos, Query, Roll, Route, Step, Step8,
    Weighted,
};
use serde_json::{Value, json};

use crate::args::{Measure, Play, RuleName, flag_value};
use crate::input::Level;

/// What the commands need of a rule.
pub trait Rule: Movement<State = Pos, Move: Spelled, Cost: Figure> + Clone + Send + Sync {}

impl<M: Movement<State = Pos, Move: Spelled, Cost: Figure> + Clone + Send + Sync> Rule for M {}

pub trait Spelled: Bearing + Display + Ord + Send {
    const BETWEEN: &str;
}

impl Spelled for Direction {
    const BETWEEN: &str = "";
}

impl Spelled for Compass {
    const BETWEEN: &str = " ";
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
    type Output;

    fn run(self, rule: impl Rule) -> Self::Output;
}

pub fn dispatch<J: Job>(level: &Level, play: &Play, job: J) -> J::Output {
    let size = play.unit_size.unwrap_or(1);
    let corners = play.corner_cutting.unwrap_or_default();
    let step8 = Step8::new().corner_cutting(corners).unit_size(size);
    // Counted in moves, every open cell weighs the same.
    let weights = level.weights.clone().filter(|_| play.minimize == Measure::Cells);
    let weighted = weights.map(|weights| Weighted::from_table(weights).unit_size(size));
    match (level.rule, play.minimize, weighted) {
        (RuleName::Roll, Measure::Cells, _) => job.run(Roll::new()),
        (RuleName::Roll, Measure::Moves, _) => job.run(Roll::new().minimize(Minimize::Moves)),
        (RuleName::Step, _, None) => job.run(Step::new().unit_size(size)),
        (RuleName::Step, _, Some(rule)) => job.run(rule),
        (RuleName::Step8, Measure::Cells, None) => job.run(step8),
        (RuleName::Step8, Measure::Moves, None) => job.run(InMoves(step8)),
        (RuleName::Step8, _, Some(rule)) => job.run(rule.eight_ways().corner_cutting(corners)),
    }
}

pub fn query<V: Ord, C>(play: &Play) -> Query<Pos, V, C> {
    if play.alphabetical { Query::new().alphabetical() } else { Query::new() }
}

/// The moves as `grade` reads them.
pub fn spell<V: Spelled, C: mazeroll::Cost>(route: &Route<Pos, V, C>) -> String {
    route.moves().iter().map(V::to_string).collect::<Vec<_>>().join(V::BETWEEN)
}

/// The keys and the lines that every report on a level begins with.
pub fn summary<V: Spelled, C: mazeroll::Cost + Figure>(
    level: &Level,
    play: &Play,
    route: Option<&Route<Pos, V, C>>,
) -> (Value, String) {
    let (rule, minimize) = (flag_value(level.rule), flag_value(play.minimize));
    let is_by_weight = play.weights && play.minimize == Measure::Cells;
    let measure = if is_by_weight { "by weight" } else { &minimize };
    let moves = route.map(spell);
    let text = match route.zip(moves.as_ref()) {
        Some((route, moves)) => {
            format!("rule: {rule}\ncost: {} {measure}\nmoves: {moves}", route.cost())
        }
        None => format!("rule: {rule}\nno route"),
    };
    let json = json!({
        "file": level.path.to_string_lossy(),
        "rule": rule,
        "minimize": minimize,
        "weights": play.weights,
        "corner_cutting": (level.rule == RuleName::Step8).then(|| play.corners_name()),
        "unit_size": play.unit_size.unwrap_or(1),
        "solvable": route.is_some(),
        "cost": route.map(|route| route.cost().json()),
        "moves": moves,
        "move_count": route.map(|route| route.moves().len()),
        "start": level.grid.start().map(|start| [start.row, start.col]),
        "goal": route.map(|route| [route.end().row, route.end().col]),
    });
    (json, text)
}
