//! What each command prints.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{ROLLING, TRAPPED, UNSOLVABLE, command, finish, folder_of, run, run_in};

#[test]
fn solve() {
    run("solve - --json", ROLLING).has(
        0,
        json!({"file": "-", "rule": "roll", "minimize": "cells", "solvable": true, "cost": 12,
               "moves": "ldldrdr", "move_count": 7, "start": [0, 4], "goal": [4, 4]}),
    );
    run("solve - --json --minimize moves", ROLLING).has(0, json!({"cost": 7}));
    run("solve - --json --rule step", ROLLING).has(0, json!({"cost": 8, "rule": "step"}));
    run("solve - --json --rule step8", "S.\n.G")
        .has(0, json!({"cost": 2_f64.sqrt(), "moves": "se"}));
    run("solve - --json --rule step8 --minimize moves", "S.\n.G").has(0, json!({"cost": 1}));
    run("solve - --json --rule step --alphabetical", "S.\n.G").has(0, json!({"moves": "dr"}));
    run("solve - --json", UNSOLVABLE)
        .has(1, json!({"solvable": false, "cost": null, "moves": null}));
    run("solve - --json --goal-stops", UNSOLVABLE).has(0, json!({"cost": 2}));
    run("solve - --json --start 0,1 --goal 0,3", UNSOLVABLE).has(0, json!({"cost": 2}));
    assert!(
        run("solve -", ROLLING).out.starts_with("rule: roll\ncost: 12 cells\nmoves: ldldrdr\n")
    );
}

#[test]
fn audit() {
    run("audit - --json --spare-walls", TRAPPED).has(
        0,
        json!({"solvable": true, "cost": 1, "moves": "d", "optimal_routes": "1",
               "optimal_routes_exact": true, "decisions_min": 1, "decisions_max": 1,
               "decisions": [[0, 1]], "traps": [[0, 0], [0, 2], [1, 0], [1, 2]],
               "untouched_cell_count": 0, "on_every_optimal_route": [[0, 1], [1, 1]],
               "on_every_route": [[0, 1], [1, 1]], "spare_walls": []}),
    );
    run("audit - --json --rule step", TRAPPED)
        .has(0, json!({"dead_ends": 0, "junctions": 2, "loops": 2, "perfect": false}));
    run("audit - --json", UNSOLVABLE)
        .has(1, json!({"cost": null, "optimal_routes": "0", "decisions_min": null}));
}

#[test]
fn one_bad_file_does_not_stop_a_batch() {
    let folder = folder_of(&[("a", ROLLING), ("b", "S?"), ("c", UNSOLVABLE), ("d", "M.*")]);
    let batch = run_in(&folder, "audit --json a b c d");
    batch.refuses("b: line 1");
    let files = Vec::from_iter(batch.objects().iter().map(|object| object["file"].clone()));
    assert_eq!(files, ["a", "c", "d"]);
    assert_eq!(run_in(&folder, "audit a c d").status, 1);
}

#[test]
fn grade() {
    let grade = |answer| run(&format!("grade - {answer} --json"), ROLLING);
    grade("LDLDRDR")
        .has(0, json!({"verdict": "optimal", "answer_cost": 12, "first_mistake": null}));
    grade("duldldrdr").has(1, json!({"verdict": "longer", "longer_by": 4, "first_mistake": 1}));
    grade("left,up")
        .has(1, json!({"verdict": "illegal", "illegal_move": 2, "reason": "a wall is in the way"}));
    grade("←↓").has(1, json!({"verdict": "short"}));
    grade("left,sideways").refuses("the answer: line 1, column 6");

    let folder = folder_of(&[("level.txt", TRAPPED), ("answer.txt", "Down.\r\n")]);
    assert!(run_in(&folder, "grade level.txt answer.txt").out.starts_with("optimal\n"));
}

#[test]
fn luck() {
    let judged = run("luck", "2\n2 3\n*.M\n.X.\n1\n2 3\n*.M\n.X.\n2\n");
    assert_eq!((judged.status, judged.out.as_str()), (0, "Impressed\nOops!\n"));
    run("luck -", "2\n2 3\n*.M\n.X.\n1\n").refuses("case 2 of 2");
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_answers_match() {
    let corpus = PathBuf::from(std::env::var_os("MAZEROLL_CORPUS").expect("MAZEROLL_CORPUS"));
    let text = |name: &str| fs::read_to_string(corpus.join(name)).unwrap();
    for name in ["judge0", "judge1", "judge2"] {
        let judged = run_in(&corpus, &format!("luck count-luck/{name}.in"));
        assert!(judged.out.lines().eq(text(&format!("count-luck/{name}.out")).lines()), "{name}");
    }

    let answers = text("answers.jsonl");
    assert!(!answers.is_empty());
    for answer in answers.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let [file, rule] = ["file", "rule"].map(|key| answer[key].as_str().unwrap());
        let known = ["cells", "moves"].into_iter().filter(|&key| answer.get(key).is_some());
        let checked = known.map(|measure| {
            let cost = &answer[measure];
            run_in(&corpus, &format!("solve {file} --json --rule {rule} --minimize {measure}"))
                .has(i32::from(cost.is_null()), json!({"cost": cost}));
        });
        assert!(checked.count() > 0, "{answer}");
    }
}

#[test]
fn a_missing_answer_file_is_named() {
    run("grade - answer.txt", ROLLING).refuses("answer.txt: no such answer file");
    run("grade - replies/first", ROLLING).refuses("replies/first: no such answer file");
    run("grade - reply", ROLLING).refuses("nor is there a file of that name");
}

#[test]
fn draw_shows_a_level_without_its_solution() {
    let drawn = run("draw - --title Cellar", "S.#\n..G");
    assert_eq!((drawn.status, drawn.out.as_str()), (0, "Cellar\n S  · ███\n ·  ·  G\n"));
    let unmarked = run("draw -", "...\n...");
    assert_eq!((unmarked.status, unmarked.out), (0, " ·  ·  ·\n".repeat(2)));
    run("draw - --start 0,1", ".#").refuses("start (0, 1) is on a wall");
    run("draw - --cell-pixels 9", "SG").refuses("--picture");

    let folder = folder_of(&[("level.txt", ROLLING)]);
    assert_eq!(run_in(&folder, "draw level.txt --picture out.png --cell-pixels 24").status, 0);
    let size = image::image_dimensions(folder.path().join("out.png")).unwrap();
    assert_eq!(size, (5 * 24 + 4, 5 * 24 + 4));
}

#[test]
fn a_graded_picture_marks_the_first_mistake() {
    let folder = folder_of(&[("level.txt", ROLLING)]);
    for (answer, is_wrong) in [("ldldrdr", false), ("ld", false), ("duldldrdr", true), ("lu", true)]
    {
        let graded = run_in(&folder, &format!("grade level.txt {answer} --picture {answer}.svg"));
        assert_eq!(graded.status, i32::from(answer != "ldldrdr"), "{}", graded.err);
        let svg = fs::read_to_string(folder.path().join(format!("{answer}.svg"))).unwrap();
        assert_eq!(svg.contains(">first mistake<"), is_wrong, "{answer}");
    }
}

#[test]
fn a_mistyped_flag_is_no_reply() {
    for flag in ["--wsad", "-x", "--count_from=1"] {
        run(&format!("grade - {flag} --reply"), ROLLING).refuses("there is no such flag");
    }
    let mut listed = command(Path::new("."), "grade - --reply --rule step");
    assert_eq!(finish(listed.args(["- right\n- right"]), "S.G").status, 0);
}
