//! The JSON keys of each command, as `docs/command-line.md` lists them. A release may add keys, so
//! only ever add to these lists.

use std::collections::BTreeSet;

use crate::support::{Run, TRAPPED, UNSOLVABLE, folder_of, run, run_in};

const PLAY: &str = "file rule minimize start weights unit_size corner_cutting pieces collect \
                    solvable cost moves move_count goal";
const AUDIT: &str = "optimal_routes optimal_routes_exact decisions_min decisions_max decisions \
                     traps on_every_optimal_route on_every_route untouched_cell_count \
                     on_any_optimal_route";
const OF_PUZZLES: &str = "state_count trap_count trap_moves";
const ON_FOOT: &str = "dead_ends junctions loops perfect";
const GRADE: &str = "verdict answer_moves answer_cost longer_by illegal_move reason first_mistake end cost_to_go credit";
const GENERATE: &str =
    "seed index seed_string rows id rule minimize start goal cost moves decisions file";

#[track_caller]
fn assert_keys(done: Run, lists: &[&str]) {
    let [object] = &done.objects()[..] else { panic!("{}{}", done.out, done.err) };
    let keys = BTreeSet::from_iter(object.as_object().unwrap().keys().map(String::as_str));
    assert_eq!(keys, lists.iter().flat_map(|list| list.split_whitespace()).collect());
}

#[test]
fn solve_audit_and_grade_have_their_keys_with_a_route_or_without() {
    for level in [TRAPPED, UNSOLVABLE] {
        assert_keys(run("solve - --json", level), &[PLAY]);
        assert_keys(run("audit - --json", level), &[PLAY, AUDIT]);
        assert_keys(run("grade - d --json", level), &[PLAY, GRADE]);
        assert_keys(run("grade - hmm --reply --json", level), &[PLAY, GRADE]);
    }
}

#[test]
fn an_audit_has_further_keys_where_they_apply() {
    assert_keys(run("audit - --json --rule step", TRAPPED), &[PLAY, AUDIT, ON_FOOT]);
    assert_keys(run("audit - --json --spare-walls", TRAPPED), &[PLAY, AUDIT, "spare_walls"]);
    assert_keys(run("audit - --json --collect all", TRAPPED), &[PLAY, AUDIT, OF_PUZZLES]);
    let pieces = run("audit - --json --rule pieces --legend AB=mark", "A.G.\n...B");
    assert_keys(pieces, &[PLAY, AUDIT, OF_PUZZLES]);
}

#[test]
fn a_line_of_a_set_also_has_an_id() {
    let line = r#"{"rows": ["S.G"], "rule": "roll", "reply": "r"}"#;
    assert_keys(run("solve - --json", line), &[PLAY, "id"]);
    assert_keys(run("audit - --json", line), &[PLAY, AUDIT, "id"]);
    assert_keys(run("grade - --json", line), &[PLAY, GRADE, "id size"]);
    assert_keys(run("solve - --json", r#"{"rows": ["S?G"]}"#), &["id line error"]);
}

#[test]
fn generate_has_its_keys_for_each_kind() {
    for kind in ["maze", "maze --unsolvable", "ice", "pieces --pieces 2 --moves 3..4"] {
        let order = format!("generate {kind} --rows 7 --cols 7 --seed 1 --json");
        assert_keys(run(&order, ""), &[GENERATE]);
        assert_keys(run_in(folder_of(&[]), &format!("{order} --out .")), &[GENERATE]);
    }
}
