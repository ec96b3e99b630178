//! The figures of an audit, in words and as JSON.

use std::fmt::{self, Display};

use mazeroll::{Audit, Pos, RouteCount, State, Wall};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::args::AuditArgs;
use crate::failure;
use crate::rule::Rule;

/// People are shown a list's length, and its items only up to this many.
const SHORT_LIST: usize = 8;

/// By their JSON keys.
pub struct Measures(Vec<(&'static str, Measure)>);

/// A list may have millions of items, and as a `Value` each would take a hundred bytes.
enum Measure {
    Figure(Value),
    /// One that the words for another figure already tell.
    JsonOnly(Value),
    Routes(RouteCount),
    Cells(Vec<Pos>),
    Walls(Vec<Wall>),
}

impl Measures {
    pub fn of(
        audit: &Audit<impl Rule>,
        decisions: impl Iterator<Item = Pos>,
        args: &AuditArgs,
    ) -> Result<Self, String> {
        use Measure::{Cells, Figure, JsonOnly, Routes, Walls};

        let mut traps = listed(audit.traps().map(State::pos))?;
        traps.sort_unstable();
        traps.dedup();
        let branches = audit.branches();
        let mut all = vec![
            ("optimal_routes", Routes(audit.route_count())),
            ("optimal_routes_exact", JsonOnly(audit.route_count().exact().is_some().into())),
            ("decisions_min", Figure(branches.map(|branches| branches.decisions_min()).into())),
            ("decisions_max", Figure(branches.map(|branches| branches.decisions_max()).into())),
            ("decisions", Cells(listed(decisions)?)),
            ("traps", Cells(traps)),
            ("untouched_cell_count", Figure(audit.untouched_cells().count().into())),
            (
                "on_every_optimal_route",
                Cells(listed(audit.on_every_optimal_route().map(State::pos))?),
            ),
            ("on_every_route", Cells(listed(audit.on_every_route().map(State::pos))?)),
        ];
        if args.play.is_puzzle() {
            // A cell can then hold many states.
            all.push(("state_count", Figure(audit.states().len().into())));
            all.push(("trap_count", Figure(audit.traps().count().into())));
        }
        if let Some(plan) = audit.floor_plan() {
            all.push(("dead_ends", Figure(plan.dead_ends().into())));
            all.push(("junctions", Figure(plan.junctions().into())));
            all.push(("loops", Figure(plan.loops().into())));
            all.push(("perfect", Figure(plan.is_perfect().into())));
        }
        if args.spare_walls {
            let walls = audit.spare_walls().map_err(|error| failure::for_command_line(&error))?;
            all.push(("spare_walls", Walls(walls)));
        }
        Ok(Self(all))
    }
}

/// `collect`, which would abort where memory runs out.
fn listed(cells: impl Iterator<Item = Pos>) -> Result<Vec<Pos>, &'static str> {
    let mut list = Vec::new();
    for cell in cells {
        list.try_reserve(1).map_err(|_| "out of memory: the system refused an allocation")?;
        list.push(cell);
    }
    Ok(list)
}

/// A line for each figure, with the line end before it.
impl Display for Measures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (key, measure) in &self.0 {
            let list = |length| match length {
                1..=SHORT_LIST => format!("{length} {}", json!(measure)),
                _ => length.to_string(),
            };
            let words = match measure {
                Measure::JsonOnly(_) | Measure::Figure(Value::Null) => continue,
                Measure::Figure(value) => value.to_string(),
                Measure::Routes(count) => count.to_string(),
                Measure::Cells(cells) => list(cells.len()),
                Measure::Walls(walls) => list(walls.len()),
            };
            write!(f, "\n{}: {words}", key.replace('_', " "))?;
        }
        Ok(())
    }
}

impl Serialize for Measures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, measure)| (key, measure)))
    }
}

impl Serialize for Measure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Figure(value) | Self::JsonOnly(value) => value.serialize(serializer),
            Self::Routes(count) => serializer.collect_str(&count.at_least()),
            Self::Cells(cells) => {
                serializer.collect_seq(cells.iter().map(|pos| [pos.row, pos.col]))
            }
            Self::Walls(walls) => serializer.collect_seq(walls.iter().map(wall_json)),
        }
    }
}

/// `[row, col]`, with `"r"` or `"d"` after them for the side of a thin wall.
fn wall_json(wall: &Wall) -> Value {
    match wall {
        Wall::Cell(pos) => json!([pos.row, pos.col]),
        Wall::Thin(pos, side) => json!([pos.row, pos.col, side.to_string()]),
        _ => Value::Null,
    }
}
