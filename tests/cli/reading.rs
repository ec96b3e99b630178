//! Files as people bring them, and the errors for bad ones.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{ROLLING, UNSOLVABLE, command, finish, folder_of, run, run_in};

#[test]
fn reading_flags() {
    for (flags, text) in [
        ("--legend @=start --legend $=goal", "@.$"),
        ("--empty-ids -1 --start 0,0 --goal 0,2", "-1,-1,-1,7"),
        ("--solid-ids 7,8 --start 0,0 --goal 0,2", "1,2,3,7"),
        ("--dialect matrix --start 0,0 --goal 0,2", "0001"),
        ("--spaced true", "S   G #"),
    ] {
        run(&format!("solve - --json --rule roll {flags}"), text).has(0, json!({"cost": 2}));
    }
}

#[test]
fn bad_input_names_the_file_the_line_and_the_cause() {
    let folder = folder_of(&[("bad.txt", "S..\n.?G\n")]);
    run_in(&folder, "solve bad.txt").refuses("bad.txt: line 2, column 2: unknown glyph '?'");
    run_in(&folder, "solve absent.txt").refuses("absent.txt: ");
    run("solve -", "").refuses("standard input: line 1, column 1: the input is empty");
    run("solve -", "...\n...\n...").refuses("--start");
    run("solve - --goal 3,0", UNSOLVABLE).refuses("look swapped");
    run("solve - --start 0,2", ROLLING).refuses("start (0, 2) is on a wall");
    run("solve - --start 1", ROLLING).refuses("a row and a column");
    run("solve - --picture out.gif", ROLLING).refuses(".svg or .png");
}

const INPUTS: &str = "tests/data/inputs";

#[test]
fn each_kind_of_found_file_has_its_cost() {
    let cases = fs::read_to_string(format!("{INPUTS}/cases.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 26);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let options = case["options"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let mut solve = command(Path::new(INPUTS), "solve --json");
        let solve = solve.arg(case["file"].as_str().unwrap()).args(options);
        finish(solve, "").has(0, json!({"cost": case["cost"]}));
    }
}

#[test]
fn a_scaled_picture_is_fitted_unless_the_ends_are_in_pixels() {
    let fitted = run_in(INPUTS, "solve margin.png --json");
    fitted.has(0, json!({"cost": 10}));
    assert!(
        fitted.err.contains("margin.png: fitted 9 rows and 11 columns of blocks"),
        "{}",
        fitted.err
    );
    run_in(INPUTS, "solve scaled.png --json --start 0,1 --goal 1,1").has(0, json!({"cost": 1}));
    // In pixels, these would lie in the margin and lead round the maze.
    let in_cells = run_in(INPUTS, "solve margin.png --json --start 0,1 --goal 1,1 --fit").objects();
    assert_eq!(
        run_in(INPUTS, "solve margin.png --json --start 0,1 --goal 1,1").objects(),
        in_cells
    );
    run_in(INPUTS, "solve margin.png --start 0,0").refuses("on a wall; the picture has 9 rows");

    let by_pixel = run_in(INPUTS, "solve scaled.png --json --start 0,10 --goal 30,10");
    by_pixel.has(0, json!({"cost": 30}));
    assert!(
        by_pixel.err.contains("a pixel to a cell, since the ends lie outside"),
        "{}",
        by_pixel.err
    );
    assert_eq!(run_in(INPUTS, "solve pixels.gif").err, "");
    run_in(INPUTS, "solve scaled.png --cell-size 3").refuses("no start is marked");
}

#[test]
fn an_error_names_the_flag_that_settles_it() {
    run("solve -", "Cellar\n#S..G#").refuses("(see --legend, --header)");
    run("solve - --json --rule roll --header true", "Cellar\n#S..G#").has(0, json!({"cost": 3}));
    run("solve -", "0,7").refuses("(see --solid-ids, --empty-ids)");
    run("solve -", "# # #\n# S #").refuses("(see --spaced)");
    run("solve -", "0.0\n0.0").refuses("(see --dialect)");
    run("solve -", " _______\n|___|   |\n|___|___|").refuses("(see --cell-size)");
    run("solve - --json --dialect frozen-lake", "SF\nFG")
        .has(0, json!({"cost": 2, "rule": "step"}));
}

#[test]
fn the_words_of_a_file_are_never_taken_for_flags() {
    run("solve -", "[[0,0]], start = [0,0], finish = [0,1]").refuses("expected `start` or `dest");
    let titled = run("solve -", r#"{"version": 1, "start`, a legend, cell size": 0}"#);
    assert!(titled.status == 2 && !titled.err.contains("--"), "{}", titled.err);
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    for level in [
        r#"{"version": 1, "\u001b[2J\u202e": 0}"#,
        r#"{"version": "\u001b[2J\u202e"}"#,
        "type \u{1b}[2J\u{202e}\nheight 1",
        "[[0]] [0,0] \u{1b}J\u{202e}",
        "P5 1 1 \u{1b}[2J\u{202e}",
    ] {
        let refusal = run("solve -", level);
        assert_eq!(refusal.status, 2);
        assert!(!refusal.err.contains(['\u{1b}', '\u{202e}']), "{:?}", refusal.err);
    }
    run("solve -", r#"{"version": 1, "\u001b": 0}"#).refuses(r"unknown field `\u{1b}`");
}
