//! Pictures of the kinds that are met in public, robots' maps, and our own pictures.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{command, finish, folder_of, run_in};

const INPUTS: &str = "tests/data/inputs";

fn assert_costs(folder: &Path, list: &str, count: usize) {
    let cases = fs::read_to_string(folder.join(list)).unwrap();
    assert_eq!(cases.lines().count(), count);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let options = case["options"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let mut solve = command(folder, "solve --json");
        finish(solve.arg(case["file"].as_str().unwrap()).args(options), "")
            .has(0, json!({"cost": case["cost"]}));
    }
}

#[test]
fn each_kind_has_its_cost() {
    assert_costs(Path::new(INPUTS), "picture-cases.jsonl", 15);
}

#[test]
#[ignore = "needs MAZEROLL_CORPUS"]
fn each_found_file_has_its_cost() {
    let corpus = std::env::var_os("MAZEROLL_CORPUS").expect("MAZEROLL_CORPUS");
    assert_costs(&Path::new(&corpus).join("found"), "cases.jsonl", 9);
}

#[test]
fn ends_are_cells_unless_they_can_only_be_pixels() {
    let solve = |ends: &str| run_in(INPUTS, &format!("solve scaled-with-ends.png --json {ends}"));
    let pixels = solve("--start 5,5 --goal 5,35");
    pixels.has(0, json!({"cost": 30}));
    assert!(
        pixels.err.contains("read a pixel to a cell, since the ends lie outside"),
        "{}",
        pixels.err
    );
    solve("--start 0,0 --goal 0,3 --cell-size 1").has(0, json!({"cost": 3}));
    // Counted from 1.
    solve("--start 1,1 --goal 3,4").refuses("the picture has 3 rows and 4 columns");
}

/// The top row is free, unknown and free again, and the way round is by the bottom.
fn ros_map(greys: [u8; 3], lines: &str) -> crate::support::Run {
    let [free, unknown, occupied] = greys;
    let picture = format!(
        "P2 3 3 255\n{free} {unknown} {free}\n{free} {occupied} {free}\n{free} {free} {free}\n"
    );
    let description =
        format!("image: floor.pgm\nresolution: 0.05\norigin: [0.0, 0.0, 0.0]\n{lines}");
    let folder = folder_of(&[("floor.pgm", &picture), ("floor.yaml", &description)]);
    let file = folder.path().join("floor.yaml");
    finish(command(Path::new("."), "solve --json --start 0,0 --goal 0,2").arg(file), "")
}

#[test]
fn a_ros_map_is_read_by_its_description() {
    for (greys, lines, cost) in [
        ([254, 205, 0], "negate: 0\nfree_thresh: 0.196", 6),
        ([254, 205, 0], "mode: trinary\nfree_thresh: 0.25", 6),
        ([1, 50, 255], "negate: 1\nfree_thresh: 0.196", 6),
        ([250, 180, 0], "free_thresh: 0.3", 2),
        ([0, 255, 100], "mode: raw\nfree_thresh: 0.196", 6),
    ] {
        ros_map(greys, lines).has(0, json!({"cost": cost}));
    }
    for (lines, words) in [
        ("negate: 0", "no `free_thresh`"),
        ("free_thresh: 25", "not a number from 0 to 1"),
        ("free_thresh: 0.2\nmode: fancy", "line 5"),
        ("free_thresh: [0.2", "YAML"),
    ] {
        ros_map([254, 205, 0], lines).refuses(words);
    }
    let lost = folder_of(&[("a.yaml", "image: gone.pgm\nresolution: 1\nfree_thresh: 0.2")]);
    run_in(lost.path(), "solve a.yaml").refuses("gone.pgm");
}

#[test]
fn a_drawn_level_is_solved_from_its_picture() {
    let folder = folder_of(&[("level.txt", "rule: roll\nminimize: moves\n\nS..#\n#...\n..#G\n")]);
    for picture in ["a.png", "a.svg"] {
        run_in(folder.path(), &format!("solve level.txt --json --picture {picture}"))
            .has(0, json!({"cost": 4}));
        run_in(folder.path(), &format!("solve {picture} --json"))
            .has(0, json!({"cost": 4, "rule": "roll"}));
    }
}
