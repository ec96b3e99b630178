//! Levels with props, and hints.

use serde_json::json;

use crate::support::{folder_of, run, run_in};

const SOKOBAN: &str = "; 1\n######\n#    #\n#@$ .#\n######\n";

#[test]
fn props_come_from_the_legend() {
    let vault = "solve - --json --rule step --legend ab=key --legend A=door";
    run(vault, "aS.AG.b").has(0, json!({"cost": 5, "moves": "lrrrr"}));
    run(&format!("{vault} --collect keys"), "aS.AG.b")
        .has(0, json!({"cost": 9, "collect": "keys"}));
    run("solve - --rule pieces --legend A=mark --legend $=crate", "A$.G")
        .refuses("--rule pieces does not go with props");
    run("grade - rr --json --rule step --legend A=door", "S.AG")
        .has(1, json!({"illegal_move": 2, "reason": "door A at (0, 2) is locked, and the level has no key for it"}));
}

#[test]
fn a_sokoban_collection_is_a_set() {
    run("solve - --json", SOKOBAN).has(0, json!({"rule": "step", "moves": "rr"}));
    let both = run("solve -", &format!("{SOKOBAN}\n; 2\n#####\n#@.$#\n#####\n"));
    assert_eq!((both.out.as_str(), both.status), ("line 2: 2 cells: rr\nline 8: no route\n", 1));
}

#[test]
fn an_audit_names_the_moves_into_traps() {
    let level = "#######\n#     #\n#  $ .#\n#  @  #\n#######";
    run("audit - --json", level)
        .has(0, json!({"trap_moves": [{"after": 0, "move": "u", "from": [3, 3]}]}));
    assert!(run("audit -", level).out.contains("trap moves: 1 (u as move 1)"));
}

#[test]
fn a_hint_follows_the_moves_so_far() {
    assert_eq!(run("hint -", SOKOBAN).out, "best: r\n");
    run("hint - u --json", SOKOBAN).has(0, json!({"hint": "moves", "best_moves": ["d"]}));
    run("hint - rr --json", SOKOBAN).has(0, json!({"hint": "arrived"}));
    run("hint - urrdl --json", SOKOBAN).has(1, json!({"hint": "stuck"}));
    run("hint - urd", SOKOBAN)
        .refuses("move 3 is illegal: the crate at (2, 2) cannot move: a wall");
    assert_eq!(
        run("hint - --rule step", "{\"rows\": [\"S.\", \".G\"]}").out,
        "line 1: best: d or r\n"
    );
}

#[test]
fn a_film_is_an_svg() {
    let folder = folder_of(&[("level.sok", SOKOBAN)]);
    assert_eq!(run_in(&folder, "solve level.sok --picture film.svg --animate").status, 0);
    assert!(
        std::fs::read_to_string(folder.path().join("film.svg"))
            .unwrap()
            .contains("<animateTransform")
    );
    run_in(&folder, "solve film.svg --json").has(0, json!({"cost": 2}));
    run_in(&folder, "solve level.sok --picture film.png --animate").refuses("name an .svg");
}

#[test]
fn generated_props_are_played_from_their_own_lines() {
    let made = run(
        "generate ice --rows 7 --cols 7 --seed 1 --count 2 --crates 1 --keys 1 --mirrors 1 --json",
        "",
    );
    let solved = run("solve - --json", &made.out).objects();
    for (made, solved) in made.objects().iter().zip(&solved) {
        assert_eq!(made["legend"], json!({"$": "crate", "A": "door", "a": "key"}));
        assert_eq!(made["cost"], solved["cost"]);
    }
    assert_eq!(solved.len(), 2);
    run("generate ice --rows 7 --cols 7 --seed 1 --targets 1", "").refuses("need as many crates");
}
