//! What every report on a level begins with.

use std::path::Path;

use mazeroll::OptionName::{Facing, HexLayout, MaxRun, MinRun, TurnCost, Wrap};
use mazeroll::level::{Rule, Solution};
use mazeroll::{Level, Minimize, Pos};
use serde_json::{Value, json};

pub fn pair(pos: Pos) -> [usize; 2] {
    [pos.row, pos.col]
}

pub fn json(file: &Path, level: &Level, best: Option<&Solution>) -> Value {
    let cells_by_name = |pieces: Vec<(char, Pos)>| {
        Value::from_iter(pieces.into_iter().map(|(name, cell)| (name, pair(cell))))
    };
    let mut report = json!({
        "file": file.to_string_lossy(),
        "rule": rule(level),
        "minimize": level.minimize(),
        "weights": level.weights().is_some(),
        "corner_cutting": (level.rule() == Some(Rule::Step8)).then_some(level.corner_cutting()),
        "unit_size": level.unit_size(),
        "solvable": best.is_some(),
        "cost": best.map(Solution::cost),
        "moves": best.map(Solution::moves),
        "move_count": best.map(Solution::move_count),
        "start": level.start().map(pair),
        "goal": best.map(|best| pair(best.end())),
        "pieces": level.pieces().map(cells_by_name),
        "collect": level.collect().map(|targets| targets.to_string()),
    });
    for option in [HexLayout, Wrap, TurnCost, Facing, MinRun, MaxRun] {
        if let Some(text) = level.options().get(option).map(|texts| texts.concat()) {
            report[option.to_string()] = text.parse::<u32>().map_or(text.into(), Value::from);
        }
    }
    report
}

/// Rows and columns, as in `11x21`.
pub fn size(level: &Level) -> String {
    format!("{}x{}", level.grid().rows(), level.grid().cols())
}

fn rule(level: &Level) -> String {
    level.rule().expect("a level that has answered has a rule").to_string()
}

/// The rule, the cost and the moves, a line each. `adjective` goes before the last two.
pub fn lines(level: &Level, best: Option<&Solution>, adjective: &str) -> String {
    let rule = rule(level);
    let Some(best) = best else { return format!("rule: {rule}\nno route") };
    format!(
        "rule: {rule}\n{adjective}cost: {}\n{adjective}moves: {}",
        cost(level, best),
        best.moves()
    )
}

/// With what it is measured in.
pub fn cost(level: &Level, route: &Solution) -> String {
    match level.minimize() {
        _ if level.options().has(TurnCost) => format!("{} with turns", route.cost()),
        Minimize::Cells if level.weights().is_some() => format!("{} by weight", route.cost()),
        measure => format!("{} {measure}", route.cost()),
    }
}
