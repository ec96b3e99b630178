//! The levels of `tests/data/cases.jsonl`, with answers from a brute-force solver.

use mazeroll::{
    Direction, Grid, Minimize, Movement, Pos, Query, Roll, Searcher, Step, audit, decision_count,
    roll_distance,
};
use serde_json::{Value, json};

fn answers(rule: impl Movement<State = Pos, Move = Direction, Cost = u64>, grid: &Grid) -> Value {
    let level = audit(&rule, grid, &Query::new()).unwrap();
    let mut searcher = Searcher::new(&rule);
    let distances = grid
        .goals()
        .filter_map(|goal| searcher.distance(grid, grid.start().unwrap(), goal).unwrap());
    assert_eq!(distances.min(), level.cost());
    let Some(found) = level.branches() else { return json!({ "cost": null }) };
    json!({
        "cost": level.cost(),
        "optimal_routes": level.route_count().to_string(),
        "decisions_min": found.decisions_min(),
        "decisions_max": found.decisions_max(),
        "traps": level.traps().count(),
        "alphabetical": searcher.solve(grid, &Query::new().alphabetical()).unwrap().unwrap().to_string(),
    })
}

#[test]
fn every_case_has_its_answers() {
    let cases = include_str!("../data/cases.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!(cases.clone().count(), 30);
    for case in cases {
        let grid = Grid::from_lines(
            case["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()),
        )
        .unwrap();
        let (start, goal) = (grid.start().unwrap(), grid.goals().last().unwrap());
        let found = match (case["rule"].as_str().unwrap(), case["minimize"].as_str().unwrap()) {
            ("roll", "moves") => answers(Roll::new().minimize(Minimize::Moves), &grid),
            ("roll", _) => {
                assert_eq!(
                    roll_distance(&grid, start, goal).unwrap(),
                    case["cost"].as_u64(),
                    "{case}"
                );
                answers(Roll::new(), &grid)
            }
            _ => {
                assert_eq!(
                    json!(decision_count(&grid, start, goal).unwrap()),
                    case["decisions_min"],
                    "{case}"
                );
                answers(Step::new(), &grid)
            }
        };
        for (key, value) in found.as_object().unwrap() {
            assert_eq!(*value, case[key], "{key} of {case}");
        }
    }
}
