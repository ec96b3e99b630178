//! From the name of a rule to its type.

use std::fmt::Display;

use clap::ValueEnum;
use mazeroll::formats::Bearing;
use mazeroll::{
    Compass, Direction, Grid, Minimize, Movement, Octile, Pos, Query, Roll, Route, Step, Step8,
};
use serde_json::{Value, json};

use crate::args::{Measure, Play, RuleName};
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

pub fn dispatch<J: Job>(name: RuleName, play: &Play, job: J) -> J::Output {
    match (name, play.minimize) {
        (RuleName::Roll, Measure::Cells) => job.run(Roll::new()),
        (RuleName::Roll, Measure::Moves) => job.run(Roll::new().minimize(Minimize::Moves)),
        (RuleName::Step, _) => job.run(Step::new()),
        (RuleName::Step8, Measure::Cells) => job.run(Step8::new()),
        (RuleName::Step8, Measure::Moves) => job.run(EachMoveOne(Step8::new())),
    }
}

#[derive(Clone)]
struct EachMoveOne(Step8);

impl Movement for EachMoveOne {
    type State = Pos;
    type Move = Compass;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut(Compass, Pos, u64)) {
        self.0.moves(grid, from, |via, to, _| emit(via, to, 1));
    }

    fn trace(&self, grid: &Grid, from: &Pos, via: &Compass, to: &Pos, visit: impl FnMut(Pos)) {
        self.0.trace(grid, from, via, to, visit);
    }
}

pub fn query<V: Ord, C>(play: &Play) -> Query<Pos, V, C> {
    if play.alphabetical { Query::new().alphabetical() } else { Query::new() }
}

/// The moves as `grade` reads them.
pub fn spell<V: Spelled, C: mazeroll::Cost>(route: &Route<Pos, V, C>) -> String {
    route.moves().iter().map(V::to_string).collect::<Vec<_>>().join(V::BETWEEN)
}

fn flag_value(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// The keys and the lines that every report on a level begins with.
pub fn summary<V: Spelled, C: mazeroll::Cost + Figure>(
    level: &Level,
    play: &Play,
    route: Option<&Route<Pos, V, C>>,
) -> (Value, String) {
    let (rule, minimize) = (flag_value(level.rule), flag_value(play.minimize));
    let moves = route.map(spell);
    let text = match route.zip(moves.as_ref()) {
        Some((route, moves)) => {
            format!("rule: {rule}\ncost: {} {minimize}\nmoves: {moves}", route.cost())
        }
        None => format!("rule: {rule}\nno route"),
    };
    let json = json!({
        "file": level.path.to_string_lossy(),
        "rule": rule,
        "minimize": minimize,
        "solvable": route.is_some(),
        "cost": route.map(|route| route.cost().json()),
        "moves": moves,
        "move_count": route.map(|route| route.moves().len()),
        "start": level.grid.start().map(|start| [start.row, start.col]),
        "goal": route.map(|route| [route.end().row, route.end().col]),
    });
    (json, text)
}
