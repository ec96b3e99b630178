//! Hexagons, edges that wrap, and turns.

use serde_json::json;

use crate::support::run;

#[test]
fn hexagons_need_their_layout() {
    run("solve - --json --rule hex --hex-layout odd-r", "#G\nS#")
        .has(0, json!({"rule": "hex", "hex_layout": "odd-r", "cost": 1, "moves": "ne"}));
    run("solve - --json --hex-layout odd-r --weights --start 0,0 --goal 2,1", "111\n911\n111")
        .has(0, json!({"cost": 3, "moves": "e se sw"}));
    run("solve - --rule hex", "S.G").refuses("--hex-layout odd-r, even-r, odd-q or even-q");
}

#[test]
fn edges_wrap_under_each_rule() {
    for (rule, cost, moves) in
        [("roll", json!(2), "l"), ("step", json!(2), "ll"), ("step8", json!(2.0), "w w")]
    {
        run(&format!("solve - --json --rule {rule} --wrap left-right"), "S#G.")
            .has(0, json!({"wrap": "left-right", "cost": cost, "moves": moves}));
    }
    run("solve - --json", r#"{"rows": ["S#G."], "rule": "step", "wrap": "top-bottom"}"#)
        .has(1, json!({"cost": null}));
}

#[test]
fn turns_cost_and_runs_are_limited() {
    let turning = "- --json --rule step --turn-cost 1000 --facing right";
    run(&format!("audit {turning}"), "..G\n.#.\nS..").has(
        0,
        json!({"cost": 1004, "turn_cost": 1000, "facing": "right",
               "on_any_optimal_route": [[0, 2], [1, 2], [2, 0], [2, 1], [2, 2]]}),
    );
    assert!(run("solve - --turn-cost 5", "S.\n.G").out.contains("cost: 7 with turns"));
    run("solve - --json", r#"{"rows": ["S...", "...G"], "max_run": 2, "turn_cost": 10}"#)
        .has(0, json!({"cost": 24}));
    run("solve - --json --min-run 2", "S..\n...\n..G").has(0, json!({"cost": 4, "move_count": 4}));
}
