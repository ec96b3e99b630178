//! Sets, and replies in free text.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{command, finish, folder_of, run, run_in};

const REPLIES: &str = include_str!("../data/inputs/replies.jsonl");

fn parsed(set: &str) -> Vec<Value> {
    set.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(objects: &[Value], key: &str) -> Value {
    objects.iter().map(|object| object[key].clone()).collect()
}

#[test]
fn each_sample_reply_gets_its_verdict() {
    let graded = run("grade - --json", REPLIES);
    assert_eq!(column(&graded.objects(), "verdict"), column(&parsed(REPLIES), "verdict"));
    let summary = "42 lines: 26 optimal (61.9%), 1 longer, 3 illegal, 6 short, 6 unreadable";
    assert_eq!((graded.status, graded.err), (1, format!("standard input: {summary}\n")));
}

#[test]
fn a_grade_says_where_the_answer_ended() {
    let grade = |reply: Value| {
        run(
            "grade - --json",
            &json!({"id": 7, "rows": ["S..G"], "rule": "step", "reply": reply}).to_string(),
        )
    };
    grade(json!("Answer: right"))
        .has(1, json!({"id": 7, "end": [0, 1], "cost_to_go": 2, "cost": 3}));
    grade(json!(["right", "right", "right"]))
        .has(0, json!({"verdict": "optimal", "cost_to_go": 0}));
    grade(Value::Null).has(1, json!({"verdict": "unreadable", "reason": "the reply is empty"}));
    run("grade - --json --rule step", r#"{"rows": "SG", "reply": "Answer: right\nDone \ud83d"}"#)
        .has(0, json!({"id": null}));
}

#[test]
fn the_keys_of_a_line_count_before_the_flags() {
    let set = r#"{"rows": ["S..G"]}
        {"rows": ["S..G"], "rule": "roll", "minimize": "moves", "version": 2, "start": null}
        {"rows": [[0, 0, 0], [1, 1, 0]], "start": [0, 0], "goal": [1, 2]}
        {"rows": "S..\n..G", "goal": [[0, 2], [0, 1]]}
        {"rows": ["A.G.", "...B"], "rule": "pieces", "minimize": "moves"}"#;
    for command in ["solve", "audit"] {
        let done = run(&format!("{command} - --json --rule step"), set);
        assert_eq!((done.status, column(&done.objects(), "cost")), (0, json!([3, 1, 3, 1, 2])));
    }
}

#[test]
fn a_line_can_hold_every_option() {
    let set = r##"{"rows": ["S.G."], "goal_stops": true, "reply": "r"}
        {"rows": ["S9G", "111"], "weights": true, "reply": "drru"}
        {"rows": ["S.G", "..."], "weights": [[1, 0, 1], [1, 1, 1]], "reply": "drru"}
        {"rows": ["S#", "#G"], "corner-cutting": "always", "reply": "se"}
        {"rows": ["SG.", "..."], "unit_size": 2, "state_limit": 99, "alphabetical": true, "reply": "r"}
        {"rows": ["$@G"], "rule": "step", "collect": "marks", "legend": {"$": "mark", "@": "start"}, "reply": "lrr"}
        {"rows": ["A..", "..B"], "piece_goal": {"B": [1, 0]}, "reply": "Bl"}
        {"rows": [[7, 30], [7, 7]], "solid_ids": [30], "start": [0, 0], "goal": [1, 1], "reply": "dr"}
        {"rows": ["SF", "FG"], "dialect": "frozen-lake", "actions": "LDRU", "reply": "1 2"}
        {"rows": ["S.G"], "rule": "step", "xy": true, "count_from": 1, "reply": "(2,1) (3,1)"}
        {"rows": ["S.G"], "rule": "step", "actions": ["right", "right"], "reply": "right 2"}
        {"rows": "rule: step\n\nS.G.", "rules": "Walk to G.", "reply": "rr"}"##;
    let graded = run("grade - --json", set);
    assert_eq!((graded.status, graded.objects().len()), (0, 12), "{}", graded.out);
    run("solve -", r#"{"rows": ["S.F"], "minimise": "moves"}"#).refuses(r#"is "minimize" meant?"#);
    run("solve -", r#"{"rows": ["S.F"], "goals": [[0, 1]]}"#).refuses(r#"is "goal" meant?"#);
    run("solve -", r#"{"rows": ["SG"], "rule": "step", "rule": "roll"}"#).refuses("given twice");
}

#[test]
fn a_bad_line_gets_an_error_line_and_the_rest_go_on() {
    let set = r#"not JSON
        {"id": "a", "rows": ["S?G"], "reply": ""}

        {"id": "b", "rows": ["SG"], "rule": "fly", "reply": ""}
        {"id": "c", "rows": ["SG"], "start": [-1, 0], "reply": ""}
        {"id": "d", "rows": ["SG"]}
        {"id": "e", "reply": "r"}
        {"id": "f", "rows": ["SG"], "reply": "r"
        {"id": 123456789012345678901234567890, "rows": ["SG"], "reply": "r"}"#;
    let graded = run("grade - --json --rule step", set);
    let objects = graded.objects();
    assert_eq!(column(&objects, "line"), json!([1, 2, 4, 5, 6, 7, 8, null]));
    let causes = [
        "line 1: expected a JSON object",
        "line 2: in \"rows\": line 1, column 2: unknown glyph",
        "--rule must be one of roll, step, step8, hex, pieces, not \"fly\"",
        "--start must be a row and a column",
        "no \"reply\"",
        "no \"rows\"",
        "EOF while parsing",
    ];
    for (object, cause) in objects.iter().zip(causes) {
        assert!(object["error"].as_str().unwrap().contains(cause), "{object}");
    }
    assert_eq!((&objects[1]["id"], &objects[7]["verdict"]), (&json!("a"), &json!("optimal")));
    assert!(graded.out.contains(r#""id":123456789012345678901234567890,"#));
    graded.refuses("line 1: expected");
    graded.refuses("7 bad");
}

#[test]
fn without_json_each_line_is_still_one_line() {
    let set = r#"{"id": "a\n\u001b", "rows": ["S.G"], "reply": "up"}
        {"rows": ["S#G"], "reply": "?"}"#;
    let name = "a\u{fffd}\u{fffd}";
    assert_eq!(
        run("solve - --rule roll", set).out,
        format!("{name}: 2 cells: r\nline 2: no route\n")
    );
    for command in ["audit - --rule roll", "grade - --rule roll"] {
        let done = run(command, set);
        assert_eq!((done.status, done.out.lines().count()), (1, 2));
    }
}

#[test]
fn generated_levels_can_be_piped_straight_in() {
    for order in [
        "maze --decisions 3 --ends random --thin-walls",
        "maze --unsolvable",
        "ice --portals 1 --goal-stops",
        "pieces --pieces 2 --moves 3..4",
    ] {
        let made =
            run(&format!("generate {order} --rows 9 --cols 9 --seed 1 --count 3 --json"), "");
        let levels = made.objects();
        let audits = run("audit - --json", &made.out).objects();
        assert_eq!(audits.len(), 3);
        for key in ["cost", "decisions"] {
            let is_solvable = !order.contains("--unsolvable");
            assert!(
                levels.iter().all(|level| level[key].is_u64() == is_solvable),
                "{order}: {key}"
            );
        }
        for key in ["id", "rule", "minimize", "start", "cost"] {
            assert_eq!(column(&audits, key), column(&levels, key), "{order}: {key}");
        }
        assert_eq!(column(&audits, "decisions_min"), column(&levels, "decisions"), "{order}");

        let answered = levels.into_iter().map(|mut level| {
            level["reply"] = level["moves"].as_str().unwrap_or("No path.").into();
            format!("{level}\n")
        });
        assert_eq!(run("grade -", &String::from_iter(answered)).status, 0, "{order}");
    }
}

/// Past `E` the generator skips the glyphs `F` and `G`. So many pieces are beyond an audit.
#[test]
fn a_generated_level_of_many_pieces_needs_no_legend() {
    let made = run("generate pieces --pieces 6 --moves 3..4 --rows 9 --cols 9 --seed 1 --json", "");
    let solved = run("solve - --json", &made.out).objects();
    assert_eq!(column(&solved, "cost"), column(&made.objects(), "cost"));
    assert!(matches!(solved[0]["cost"].as_u64(), Some(3..=4)));
    assert!(solved[0]["pieces"]["H"].is_array());
}

#[test]
fn a_long_set_keeps_its_order() {
    let set = (0..2000).map(|id| format!("{}\n", json!({"id": id, "rows": ["S.G"]})));
    let folder = folder_of(&[("set.jsonl", &String::from_iter(set)), ("level.txt", "S.G")]);
    let audits =
        run_in(&folder, "audit level.txt set.jsonl level.txt --json --rule roll").objects();
    assert_eq!((audits.len(), column(&audits[1..2001], "id")), (2002, Value::from_iter(0..2000)));
}

#[test]
fn a_line_is_answered_before_the_next_is_written() {
    let mut child = command(Path::new("."), "solve - --rule roll").spawn().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
    for id in 0..3 {
        writeln!(child.stdin.as_mut().unwrap(), "{}", json!({"id": id, "rows": ["S.G"]})).unwrap();
        assert_eq!(results.next().unwrap().unwrap(), format!("{id}: 2 cells: r"));
    }
    drop(child.stdin.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_set_may_be_saved_in_any_usual_way() {
    let utf16 = format!("\u{feff}{REPLIES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{REPLIES}\n \n"),
        REPLIES.replace('\n', "\r\n"),
        REPLIES.replace('\n', "\r"),
    ];
    let folder = folder_of(&[("set", REPLIES)]);
    let clean = run_in(&folder, "grade set").out;
    assert_eq!(clean.lines().count(), 42);
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        fs::write(folder.path().join("set"), bytes).unwrap();
        assert_eq!(run_in(&folder, "grade set").out, clean);
    }
}

#[test]
fn a_json_array_and_joined_files_are_sets() {
    let line = |id| json!({"id": id, "notes": vec![0; 20], "rows": ["S.G"], "rule": "step"});
    let records = json!([line(1), line(2)]);
    let joined = format!("\u{feff}{}\n\u{feff}{}\n", line(1), line(2));
    for set in [format!("{records}"), format!("{records:#}"), joined.replace("[0,", "[NaN,")] {
        assert_eq!(run("solve -", &set).out, "1: 2 cells: rr\n2: 2 cells: rr\n", "{set}");
    }
    run("solve -", r#"[{"rows": "SF"}, {"rows": "S?"}]"#).refuses("line 1, item 2: in \"rows\"");
}

#[test]
fn what_does_not_go_with_a_set_is_refused() {
    run("grade - rr", REPLIES).refuses("one argument too many");
    run("grade -", "S.G").refuses("an ANSWER must follow");
    run("solve - --picture out.svg", REPLIES).refuses("this is a set");
    run_in(folder_of(&[("none.jsonl", "\n")]), "solve none.jsonl").refuses("the set is empty");
}

#[test]
fn one_reply_is_read_by_the_named_conventions() {
    for (flags, reply) in [
        ("--reply", "I think so.\nAnswer: right 2, down"),
        ("--wasd", "dds"),
        ("--xy --count-from 1", "(2,1) (3,1) (3,2)"),
        ("--actions URDL --first-action 1", "2 2 3"),
    ] {
        let mut grade = command(Path::new("."), &format!("grade - --json --rule step {flags}"));
        finish(grade.arg(reply), "S..\n##G").has(0, json!({"verdict": "optimal"}));
    }
    run("grade - hmm --reply --json --rule step", "S.G").has(1, json!({"verdict": "unreadable"}));
    run("grade - reply.txt --reply --rule step", "S.G").refuses("no such answer file");
}
