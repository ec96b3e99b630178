//! The figures of an audit, in words and as JSON.

use std::fmt::{self, Display};

use mazeroll::level::{AuditReport, TrapMove};
use mazeroll::{Level, Pos, Wall};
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
    Routes(&'a AuditReport),
    Cells(&'a [Pos]),
    Walls(Vec<Wall>),
    TrapMoves(&'a [TrapMove]),
}

impl<'a> Measures<'a> {
    pub fn of(level: &Level, audit: &'a AuditReport) -> Self {
        use Measure::{Cells, Figure, JsonOnly, Routes, TrapMoves, Walls};

        let mut all = vec![
            ("optimal_routes", Routes(audit)),
            ("optimal_routes_exact", JsonOnly(audit.optimal_routes_exact().into())),
            ("decisions_min", Figure(audit.decisions_min().into())),
            ("decisions_max", Figure(audit.decisions_max().into())),
            ("decisions", Cells(audit.decisions())),
            ("traps", Cells(audit.traps())),
            ("untouched_cell_count", Figure(audit.untouched_cell_count().into())),
            ("on_any_optimal_route", Cells(audit.on_any_optimal_route())),
            ("on_every_optimal_route", Cells(audit.on_every_optimal_route())),
            ("on_every_route", Cells(audit.on_every_route())),
        ];
        if level.is_puzzle() {
            all.push(("state_count", Figure(audit.state_count().into())));
            all.push(("trap_count", Figure(audit.trap_count().into())));
            all.push(("trap_moves", TrapMoves(audit.trap_moves())));
        }
        if let Some(is_perfect) = audit.is_perfect() {
            all.push(("dead_ends", Figure(audit.dead_ends().into())));
            all.push(("junctions", Figure(audit.junctions().into())));
            all.push(("loops", Figure(audit.loops().into())));
            all.push(("perfect", Figure(is_perfect.into())));
        }
        if let Some(walls) = audit.spare_walls() {
            all.push(("spare_walls", Walls(walls.collect())));
        }
        Self(all)
    }
}

pub fn route_count(audit: &AuditReport) -> String {
    let bound = if audit.optimal_routes_exact() { "" } else { "at least " };
    format!("{bound}{}", audit.optimal_routes())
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
                Measure::Routes(audit) => route_count(audit),
                Measure::Cells(cells) => list(cells.len()),
                Measure::Walls(walls) => list(walls.len()),
                Measure::TrapMoves(moves) if (1..=SHORT_LIST).contains(&moves.len()) => {
                    let words =
                        moves.iter().map(|it| format!("{} as move {}", it.name, it.after + 1));
                    format!("{} ({})", moves.len(), Vec::from_iter(words).join(", "))
                }
                Measure::TrapMoves(moves) => moves.len().to_string(),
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
            Self::Routes(audit) => serializer.collect_str(&audit.optimal_routes()),
            Self::Cells(cells) => serializer.collect_seq(cells.iter().copied().map(pair)),
            Self::Walls(walls) => serializer.collect_seq(walls.iter().map(wall_json)),
            Self::TrapMoves(moves) => serializer.collect_seq(
                moves
                    .iter()
                    .map(|it| json!({"after": it.after, "move": it.name, "from": pair(it.from)})),
            ),
        }
    }
}

/// `[row, col]`, with `"r"` or `"d"` after them for the side of a thin wall.
fn wall_json(wall: &Wall) -> Value {
    match wall {
        Wall::Cell(cell) => json!([cell.row, cell.col]),
        Wall::Thin(cell, side) => json!([cell.row, cell.col, side.to_string()]),
        _ => unreachable!("the library has a kind of wall that the command cannot write"),
    }
}
