//! The rules and their flags.

use serde_json::json;

use crate::support::{ROLLING, folder_of, run, run_in};

#[test]
fn weights() {
    const MUDDY: &str = "S9G\n121\n";
    run("solve - --json --weights", MUDDY)
        .has(0, json!({"rule": "step", "weights": true, "corner_cutting": null, "cost": 5, "moves": "drru"}));
    run("solve - --json --weights --minimize moves", MUDDY).has(0, json!({"cost": 2}));
    run("solve - --json --weights --rule step8", MUDDY)
        .has(0, json!({"cost": 3.0 * 2_f64.sqrt(), "moves": "se ne"}));
    run("audit - --json --weights", MUDDY).has(0, json!({"cost": 5, "optimal_routes": "1"}));
    run("grade - rr --json --weights", MUDDY).has(1, json!({"verdict": "longer", "longer_by": 5}));
    assert!(run("solve - --weights", "S9G\n191\n111").out.contains('▓'));
    run("solve - --weights", "S,-2,G").refuses("line 1, column 3");
}

#[test]
fn corner_cutting() {
    let solve =
        |when, level| run(&format!("solve - --json --rule step8 --corner-cutting {when}"), level);
    solve("never", "S#\n.G").has(0, json!({"moves": "s e"}));
    solve("past-one-wall", "S#\n.G").has(0, json!({"moves": "se"}));
    solve("past-one-wall", "S#\n#G")
        .has(1, json!({"solvable": false, "corner_cutting": "past-one-wall"}));
    solve("always --weights", "S0\n0G").has(0, json!({"moves": "se"}));
    run("grade - se --json --rule step8 --minimize moves", "S#\n.G")
        .has(1, json!({"reason": "a wall is in the way"}));
}

#[test]
fn unit_size() {
    const GATES: &str = "S.#G.\n.....\n..#..\n.....\n.....";
    run("solve - --json --rule step --unit-size 2", GATES)
        .has(0, json!({"cost": 9, "unit_size": 2}));
    run("audit - --json --rule step8 --unit-size 2", GATES).has(0, json!({"cost": 9.0}));
    run("grade - dr --json --rule step --unit-size 2", GATES)
        .has(1, json!({"verdict": "illegal", "illegal_move": 2}));
    run("solve - --json --weights --unit-size 2", &GATES.replace('.', "2"))
        .has(0, json!({"cost": 17}));
    run("solve - --rule step --unit-size 3", GATES).refuses("start (0, 0) has no room");
    run("solve - --rule step --unit-size 0", GATES).refuses("--unit-size");
}

#[test]
fn a_flag_that_does_not_apply_is_an_error() {
    run("solve - --corner-cutting never", "rule: step\nS.\n.G").refuses("give --rule step8");
    for command in ["solve -", "audit -", "grade - r"] {
        let refused = |flags| run(&format!("{command} {flags}"), "S11G");
        refused("--rule roll --weights").refuses("--weights does not apply to the rule roll");
        refused("--rule step --corner-cutting never").refuses("give --rule step8");
        refused("--rule roll --unit-size 2").refuses("give --rule step or step8");
    }
}

#[test]
fn the_first_that_names_a_rule_decides() {
    const MAP: &str = "type octile\nheight 3\nwidth 3\nmap\n@.@\n@.@\n@.@";
    for (flags, text, rule) in [
        // The call.
        (" --rule step", ROLLING, "step"),
        (" --unit-size 2", "rule: roll\nSG.\n...", "step"),
        (" --weights", "rule: roll\nS9G", "step"),
        (" --weights", "rule: step8\nS9G", "step8"),
        (" --corner-cutting always", "M.*", "step8"),
        (" --weights --corner-cutting never", "S9G", "step8"),
        (" --piece-goal A=0,1", "A.", "pieces"),
        // The header.
        (" --minimize moves", "rule: step\nS.F", "step"),
        ("", "rule: roll\nM.*", "roll"),
        ("", "weights: true\nS9G", "step"),
        // The form.
        ("", "S.0F", "roll"),
        ("", "maze = [[0,0]], start = [0,0], destination = [0,1]", "roll"),
        ("", "maze = [[0,0]], ball = [0,0], hole = [0,1]", "roll"),
        (" --minimize moves", "M.*", "step"),
        ("", "#####\n#S E#\n#####", "step"),
        ("", "+--+--+\n|S  F |\n+--+--+", "step"),
        (" --unit-size 1", MAP, "step8"),
        // A sign of ice.
        ("", "S_G", "roll"),
        ("", "S.F", "roll"),
        (" --goal-stops", "S.G", "roll"),
        (" --minimize moves", "S.G", "roll"),
    ] {
        let solved = run(&format!("solve - --json{flags}"), text);
        assert_eq!(solved.objects()[0]["rule"], rule, "{flags} {text}: {}", solved.err);
    }
}

#[test]
fn a_bare_level_gets_no_guess() {
    let folder = folder_of(&[("level.txt", "S.G.")]);
    run_in(&folder, "solve level.txt --picture out.svg").refuses("give --rule roll");
    for text in [
        "S.G.",
        "S>1G1",
        "1 0 1\n1 0 1",
        "[[0,0]]\n[0,0]\n[0,1]",
        r#"{"version": 1, "tiles": [".."], "start": [0, 0], "goals": [[0, 1]]}"#,
    ] {
        for command in ["solve - --json", "audit -", "grade - r", "grade - r --reply"] {
            run(command, text).refuses("--rule roll for a ball that slides, or step for a cell");
        }
        assert_eq!(run("draw -", text).status, 0);
    }
    run("solve -", r#"{"rows": ["S.G"]}"#).refuses("rolled or walked");

    let both = run("solve -", "S.G.");
    let words = both.out.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let expected = ["rule: roll", "no route", "rule: step", "cost: 2 cells", "moves: rr"];
    assert_eq!((both.status, Vec::from_iter(words)), (0, expected.into()));
    assert_eq!(run("solve -", "S#G").status, 1);
}

#[test]
fn a_flag_can_turn_a_header_off() {
    for (flag, text, costs) in [
        ("--goal-stops=false", "goal-stops: true\nrule: roll\nS.G.", [json!(2), json!(null)]),
        ("--weights=false", "weights: true\nS9G\n101", [json!(10), json!(2)]),
        ("--collect none", "rule: step\ncollect: all\n.SG", [json!(3), json!(1)]),
        ("--minimize cells", "rule: roll\nminimize: moves\nS.G", [json!(1), json!(2)]),
        ("--rule step", "corner-cutting: always\nS#\n#G", [json!(2_f64.sqrt()), json!(null)]),
    ] {
        let cost = |args: &str| run(args, text).objects()[0]["cost"].clone();
        assert_eq!([cost("solve - --json"), cost(&format!("solve - --json {flag}"))], costs);
    }
}

#[test]
fn a_goal_that_stops_erases_no_portal() {
    const PAIR: &str = "S.1\n...\n1..";
    run("solve - --goal 0,2 --goal-stops", PAIR).refuses("(0, 2) is a portal");
    run("solve - --json --goal 0,2 --goal-stops --rule step", "S#1\n.##\n1##")
        .has(0, json!({"cost": 2}));
}

#[test]
fn pieces() {
    const BOARD: &str = "A.G.\n...B\n";
    let play = |args: &str, board| run(&format!("{args} --rule pieces --legend ABCD=mark"), board);
    play("solve - --json --minimize moves", BOARD).has(
        0,
        json!({"rule": "pieces", "cost": 2, "moves": "Bu Ar", "start": [0, 0], "goal": [0, 2],
               "pieces": {"A": [0, 0], "B": [1, 3]}}),
    );
    play("solve - --json", BOARD).has(0, json!({"cost": 3}));
    play("solve - --json", "A.G.\n....").has(1, json!({"solvable": false}));
    play("solve - --json --piece-goal A=0,1 --piece-goal B=0,0", "AB\n..")
        .has(0, json!({"cost": 4}));
    play("audit - --json", BOARD)
        .has(0, json!({"cost": 3, "optimal_routes": "1", "trap_count": 0}));
    play("grade - Bu,Ar --json", BOARD).has(0, json!({"verdict": "optimal"}));
    play("grade - Cu --json", BOARD).has(1, json!({"reason": "there is no piece C, only AB"}));

    play("solve - --state-limit 2", BOARD).refuses("limit of 2 states; --state-limit raises it");
    play("solve - --start 0,0", BOARD).refuses("--start does not apply");
    play("solve - --piece-goal B=0,1 --piece-goal B=1,1", BOARD).refuses("no other goal");
    play("solve - --piece-goal A=0,1 --goal 1,1", BOARD).refuses("no other goal");
    run("solve - --rule pieces", "R.G.\n...Y").refuses("as in --legend ABCD=mark");
    run("solve - --rule pieces --json", "A.G.\n...B").has(0, json!({"moves": "Bu Ar"}));
    play("solve -", "..G.").refuses("no pieces");
    play("solve -", "AS.G").refuses("(0, 1) is no piece");
    play("solve -", "AA.G").refuses("both named A");
    play("solve -", "#.#\n#A#\n#.#").refuses("no goal is marked");
    run("solve - --rule roll --piece-goal A=0,0", ROLLING).refuses("give --rule pieces");

    // Each file has its own pieces, and a bad one does not stop the rest.
    let folder = folder_of(&[("a", BOARD), ("b", "AA.G"), ("c", "C..G")]);
    let audits = run_in(&folder, "audit a b c --json --rule pieces --legend ABC=mark");
    let moves = Vec::from_iter(audits.objects().into_iter().map(|audit| audit["moves"].clone()));
    assert_eq!((audits.status, moves), (2, vec![json!("Bu Ar"), json!("Cr")]));
}

#[test]
fn collecting() {
    const RING: &str = "rule: roll\nS..\n.#.\n...\n";
    run("solve - --json --collect all --minimize moves --alphabetical", RING)
        .has(0, json!({"collect": "all", "cost": 4, "moves": "drul"}));
    run("audit - --json --collect all", RING).has(0, json!({"cost": 8, "optimal_routes": "2"}));
    run("grade - rdl --json --collect all", RING).has(1, json!({"verdict": "short"}));
    run("solve - --json --collect marks --legend $=mark --rule step", "$SG")
        .has(0, json!({"cost": 3}));
    run("solve - --collect marks", RING).refuses("no marks to collect");
    run("solve - --collect all --rule step8", RING).refuses("give --rule roll or step");
}
