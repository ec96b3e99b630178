//! A set that a release printed. Every later release must open it whole, so only ever add to this
//! file.

use serde_json::{Value, json};

use crate::support::run;

/// From `generate --json`: three kinds of maze, ice with every tile, and pieces.
const SET: &str = include_str!("../data/stored/set-1.jsonl");

fn levels() -> Vec<Value> {
    SET.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_stored_set_solves_as_it_says() {
    let solved = run("solve - --json", SET);
    assert_eq!((solved.status, solved.objects().len()), (1, 5), "{}", solved.err);
    for (found, level) in solved.objects().iter().zip(levels()) {
        for key in ["id", "rule", "minimize", "start", "cost"] {
            assert_eq!(found[key], *level.get(key).unwrap(), "{key} of {level}");
        }
    }
    let costs = solved.objects().into_iter().map(|found| found["cost"].clone());
    assert_eq!(Value::from_iter(costs), json!([13, 16, null, 7, 5]));
}

#[test]
fn the_stored_solutions_are_still_optimal() {
    let answered = levels().into_iter().map(|mut level| {
        level["reply"] = level["moves"].as_str().unwrap_or("No path.").into();
        format!("{level}\n")
    });
    let graded = run("grade - --json", &String::from_iter(answered));
    let verdicts = graded.objects().into_iter().map(|grade| grade["verdict"].clone());
    assert_eq!(Vec::from_iter(verdicts), ["optimal"; 5]);
}
