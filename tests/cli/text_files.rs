//! Text files and arrays of the kinds that are met in public, each right or refused with its cause.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Run, command, finish, run};

const INPUTS: &str = "tests/data/inputs";

/// For each ambiguous file: words for its two readings, the flag that settles it, a value for that,
/// and the cost then.
const SETTLED: [(&str, [&str; 2], &str, &str, Option<u64>); 7] = [
    ("open-left-column.txt", ["open first column", "indentation"], "--legend", " =open", Some(6)),
    ("trailing-separator.csv", ["separator", "open last column"], "--legend", " =open", Some(8)),
    ("double-hash.txt", ["10 columns", "5 that are two"], "--cell-size", "2", Some(4)),
    ("zero-for-pit.txt", ["rock", "pit"], "--legend", "0=wall", Some(3)),
    ("letter-o-floor.txt", ["floor", "pit"], "--legend", "o=open", Some(8)),
    ("weights-one-column.txt", ["one column", "2 columns"], "--spaced", "true", Some(50)),
    ("two-mazes.txt", ["second maze", "one maze"], "--dialect", "native", None),
];

fn solve(case: &Value, more: &[&str]) -> Run {
    let options = case["options"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    let mut solve = command(Path::new(INPUTS), "solve --json");
    finish(solve.arg(case["file"].as_str().unwrap()).args(options).args(more), "")
}

#[test]
fn each_kind_has_its_cost_or_names_both_readings() {
    let cases = fs::read_to_string(format!("{INPUTS}/text-cases.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 19);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let plain = solve(&case, &[]);
        if case["cost"] != "error" {
            plain.has(0, json!({"cost": case["cost"]}));
            continue;
        }
        let (_, readings, flag, value, cost) =
            SETTLED.into_iter().find(|settled| case["file"] == settled.0).unwrap();
        readings.into_iter().chain([flag]).for_each(|words| plain.refuses(words));
        solve(&case, &[flag, value]).has(cost.is_none().into(), json!({"cost": cost}));
    }
}

#[test]
fn a_and_b_are_ends_unless_they_are_pieces() {
    run("solve - --json", "A.#\n..B").has(0, json!({"cost": 3, "rule": "step"}));
    run("solve - --json --rule pieces --goal 1,0", "A.#\n..B")
        .has(0, json!({"cost": 1, "rule": "pieces"}));
    run("solve - --rule step --legend AB=mark", "A.#\n..B").refuses("no start");
}
