//! The figures of an audit, in words and as JSON.

use std::fmt::{self, Display};

use mazeroll::Pos;
use mazeroll::front::{Game, SpareWall, Survey};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::summary::pair;

/// People are shown a list's length, and its items only up to this many.
const SHORT_LIST: usize = 8;

/// By their JSON keys.
pub struct Measures<'a>(Vec<(&'static str, Measure<'a>)>);

/// A list may have millions of items, and as a `Value` each would take a hundred bytes.
enum Measure<'a> {
    Figure(Value),
    /// One that the words for another figure already tell.
    JsonOnly(Value),
    Routes(&'a Survey),
    Cells(&'a [Pos]),
    Walls(&'a [SpareWall]),
}

impl<'a> Measures<'a> {
    pub fn of(game: &Game, survey: &'a Survey) -> Self {
        use Measure::{Cells, Figure, JsonOnly, Routes, Walls};

        let mut all = vec![
            ("optimal_routes", Routes(survey)),
            ("optimal_routes_exact", JsonOnly(survey.optimal_routes_exact.into())),
            ("decisions_min", Figure(survey.decisions_min.into())),
            ("decisions_max", Figure(survey.decisions_max.into())),
            ("decisions", Cells(&survey.decisions)),
            ("traps", Cells(&survey.traps)),
            ("untouched_cell_count", Figure(survey.untouched_cell_count.into())),
            ("on_every_optimal_route", Cells(&survey.on_every_optimal_route)),
            ("on_every_route", Cells(&survey.on_every_route)),
        ];
        if game.setup().is_puzzle() {
            all.push(("state_count", Figure(survey.state_count.into())));
            all.push(("trap_count", Figure(survey.trap_count.into())));
        }
        if let Some(floor) = survey.floor {
            all.push(("dead_ends", Figure(floor.dead_ends.into())));
            all.push(("junctions", Figure(floor.junctions.into())));
            all.push(("loops", Figure(floor.loops.into())));
            all.push(("perfect", Figure(floor.perfect.into())));
        }
        if let Some(walls) = &survey.spare_walls {
            all.push(("spare_walls", Walls(walls)));
        }
        Self(all)
    }
}

pub fn route_count(survey: &Survey) -> String {
    let bound = if survey.optimal_routes_exact { "" } else { "at least " };
    format!("{bound}{}", survey.optimal_routes)
}

/// A line for each figure, with the line end before it.
impl Display for Measures<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (key, measure) in &self.0 {
            let list = |length| match length {
                1..=SHORT_LIST => format!("{length} {}", json!(measure)),
                _ => length.to_string(),
            };
            let words = match measure {
                Measure::JsonOnly(_) | Measure::Figure(Value::Null) => continue,
                Measure::Figure(value) => value.to_string(),
                Measure::Routes(survey) => route_count(survey),
                Measure::Cells(cells) => list(cells.len()),
                Measure::Walls(walls) => list(walls.len()),
            };
            write!(f, "\n{}: {words}", key.replace('_', " "))?;
        }
        Ok(())
    }
}

impl Serialize for Measures<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, measure)| (key, measure)))
    }
}

impl Serialize for Measure<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Figure(value) | Self::JsonOnly(value) => value.serialize(serializer),
            Self::Routes(survey) => serializer.collect_str(&survey.optimal_routes),
            Self::Cells(cells) => serializer.collect_seq(cells.iter().copied().map(pair)),
            Self::Walls(walls) => serializer.collect_seq(walls.iter().map(wall_json)),
        }
    }
}

/// `[row, col]`, with `"r"` or `"d"` after them for the side of a thin wall.
fn wall_json(&SpareWall { cell, side }: &SpareWall) -> Value {
    match side {
        None => json!([cell.row, cell.col]),
        Some(side) => json!([cell.row, cell.col, side.to_string()]),
    }
}
