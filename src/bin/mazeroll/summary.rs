//! What every report on a level begins with.

use std::path::Path as FilePath;

use mazeroll::front::{Game, Named, Path, RuleName};
use mazeroll::{Minimize, Pos};
use serde_json::{Value, json};

pub fn pair(pos: Pos) -> [usize; 2] {
    [pos.row, pos.col]
}

pub fn json(file: &FilePath, game: &Game, best: Option<&Path>) -> Value {
    let setup = game.setup();
    let corner_cutting = setup.corner_cutting.unwrap_or_default();
    let cells_by_name = |pieces: Vec<(char, Pos)>| {
        Value::from_iter(pieces.into_iter().map(|(name, cell)| (name, pair(cell))))
    };
    json!({
        "file": file.to_string_lossy(),
        "rule": game.rule(),
        "minimize": setup.minimize,
        "weights": game.maze().weights.is_some(),
        "corner_cutting": (game.rule() == RuleName::Step8).then_some(corner_cutting),
        "unit_size": setup.unit_size.unwrap_or(1),
        "solvable": best.is_some(),
        "cost": best.map(|path| path.cost),
        "moves": best.map(|path| &path.moves),
        "move_count": best.map(Path::move_count),
        "start": game.start().map(pair),
        "goal": best.map(|path| pair(path.end())),
        "pieces": game.pieces().map(cells_by_name),
        "collect": setup.collect,
    })
}

/// The rule, the cost and the moves, a line each. `adjective` goes before the last two.
pub fn lines(game: &Game, best: Option<&Path>, adjective: &str) -> String {
    let rule = game.rule().name();
    let Some(best) = best else { return format!("rule: {rule}\nno route") };
    format!("rule: {rule}\n{adjective}cost: {}\n{adjective}moves: {}", cost(game, best), best.moves)
}

/// With what it is measured in.
pub fn cost(game: &Game, path: &Path) -> String {
    let minimize = game.setup().minimize;
    let is_by_weight = game.maze().weights.is_some() && minimize == Minimize::Cells;
    format!("{} {}", path.cost, if is_by_weight { "by weight" } else { minimize.name() })
}
