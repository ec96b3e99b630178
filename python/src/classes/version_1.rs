//! Version 1 of a pickle, which held a maze and a setup where version 2 holds a level.

use std::collections::BTreeMap;

use mazeroll::Pos;
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Result, Value, json};

#[derive(Deserialize)]
struct Game {
    maze: Maze,
    setup: Setup,
}

#[derive(Deserialize)]
struct Maze {
    grid: Value,
    weights: Option<Vec<Vec<u32>>>,
    usual_rule: String,
}

/// Its `start`, `goals` and `goal_stops` are already in the grid.
#[derive(Default, Deserialize)]
struct Setup {
    rule: Option<String>,
    minimize: Option<String>,
    corner_cutting: Option<String>,
    unit_size: Option<usize>,
    collect: Option<String>,
    piece_goals: Vec<(char, Pos)>,
    state_limit: Option<usize>,
    alphabetical: bool,
}

pub fn to_version_2(json: &str) -> Result<String> {
    // The other fields stay as text, since a count of routes can be too large for a `Value`.
    let mut fields: BTreeMap<&str, Box<RawValue>> = serde_json::from_str(json)?;
    let game = match (fields.remove("game").or(fields.remove("opened")), fields.remove("maze")) {
        (Some(game), _) => serde_json::from_str(game.get())?,
        // A picture had no setup.
        (_, Some(maze)) => {
            Game { maze: serde_json::from_str(maze.get())?, setup: Setup::default() }
        }
        _ => return Ok(json.into()),
    };
    fields.insert("level", to_raw_value(&level(game))?);
    serde_json::to_string(&fields)
}

fn level(Game { maze, setup }: Game) -> Value {
    let rows = maze.weights.unwrap_or_default();
    let usual_rule = if rows.is_empty() { maze.usual_rule } else { "step".into() };
    let row_text = |row: &Vec<u32>| Vec::from_iter(row.iter().map(u32::to_string)).join(",");
    let piece_goal = |(name, goal): &(char, Pos)| format!("{name}={},{}", goal.row, goal.col);
    let mut options = BTreeMap::from([
        ("rule", vec![setup.rule.unwrap_or(usual_rule)]),
        ("minimize", Vec::from_iter(setup.minimize)),
        ("weights", rows.iter().map(row_text).collect()),
        ("corner-cutting", Vec::from_iter(setup.corner_cutting)),
        ("unit-size", Vec::from_iter(setup.unit_size.map(|size| size.to_string()))),
        ("collect", Vec::from_iter(setup.collect)),
        ("piece-goal", setup.piece_goals.iter().map(piece_goal).collect()),
        ("state-limit", Vec::from_iter(setup.state_limit.map(|states| states.to_string()))),
        ("alphabetical", vec![setup.alphabetical.to_string()]),
    ]);
    options.retain(|_, texts| !texts.is_empty());
    let zero_is_free = rows.iter().any(|row| row.contains(&0));
    json!({"version": 1, "grid": maze.grid, "options": options, "zero_is_free": zero_is_free})
}
