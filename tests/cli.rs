//! The built binary: its output, its JSON keys, its files and its exit status.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const ROLLING: &str = "..#.S\n.....\n...#.\n##.##\n....G\n";
const TRAPPED: &str = ".S.\n.G.\n";
const UNSOLVABLE: &str = "S.G.\n";

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks the status, and these keys of the only object.
    #[track_caller]
    fn has(&self, status: i32, expected: Value) {
        let [object] = &self.objects()[..] else { panic!("{}{}", self.out, self.err) };
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(object.get(key), Some(value), "{key} in {object}");
        }
        assert_eq!(self.status, status);
    }

    #[track_caller]
    fn refuses(&self, words: &str) {
        assert!(self.status == 2 && self.err.contains(words), "{}: {}", self.status, self.err);
    }
}

fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazeroll"));
    command.current_dir(folder).args(args.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments ends without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn run_in(folder: impl AsRef<Path>, args: &str) -> Run {
    finish(&mut command(folder.as_ref(), args), "")
}

fn run(args: &str, input: &str) -> Run {
    finish(&mut command(Path::new("."), args), input)
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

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
    for command in ["solve -", "audit -", "grade - r"] {
        let refused = |flags| run(&format!("{command} {flags}"), "S1G");
        refused("--rule roll --weights").refuses("--weights does not apply to the rule roll");
        refused("--weights --corner-cutting never").refuses("give --rule step8");
        run(&format!("{command} --unit-size 1"), "S.G")
            .refuses("roll, the usual one for this file");
    }
}

#[test]
fn each_dialect_has_its_usual_rule() {
    for (text, rule) in [
        ("S.0F", "roll"),
        ("1 0 1\n1 0 1", "roll"),
        ("M.*", "step"),
        ("#####\n#S E#\n#####", "step"),
        ("+--+--+\n|S  G |\n+--+--+", "step"),
        ("type octile\nheight 2\nwidth 3\nmap\n@.@\n@.@", "step8"),
        (r#"{"version": 1, "tiles": [".."], "start": [0, 0], "goals": [[0, 1]]}"#, "roll"),
    ] {
        assert_eq!(run("solve - --json", text).objects()[0]["rule"], rule, "{text}");
    }
}

#[test]
fn reading_flags() {
    for (flags, text) in [
        ("--legend @=start --legend $=goal", "@.$"),
        ("--empty-ids -1 --start 0,0 --goal 0,2", "-1,-1,-1,7"),
        ("--solid-ids 7,8 --start 0,0 --goal 0,2", "1,2,3,7"),
        ("--dialect matrix --start 0,0 --goal 0,2", "0001"),
        ("--spaced true", "S   G #"),
    ] {
        run(&format!("solve - --json {flags}"), text).has(0, json!({"cost": 2}));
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

fn level_of(object: &Value) -> String {
    serde_json::from_value::<Vec<String>>(object["rows"].clone()).unwrap().join("\n")
}

#[test]
fn generated_levels_meet_their_order_on_any_number_of_threads() {
    let order = "generate ice --rows 8 --cols 9 --seed 3 --count 5 --moves 7..7 --walls 10 \
                 --unique --no-traps --goal-stops --json";
    let on = |threads| finish(command(Path::new("."), order).env("RAYON_NUM_THREADS", threads), "");
    let levels = on("1").objects();
    assert_eq!((levels.len(), &levels), (5, &on("3").objects()));
    for level in &levels {
        assert!(level["index"].is_u64() && level["seed"] == 3 && level_of(level).contains('F'));
        run("audit - --json --minimize moves", &level_of(level)).has(
            0,
            json!({"cost": 7, "optimal_routes": "1", "traps": [], "moves": level["moves"]}),
        );
    }

    let maze = run("generate maze --rows 11 --cols 15 --seed 1 --decisions 4 --json", "");
    run("audit - --json --rule step", &level_of(&maze.objects()[0]))
        .has(0, json!({"decisions_min": 4, "perfect": true}));
}

#[test]
fn a_picked_seed_is_printed_and_gives_the_same_levels() {
    let picked = run("generate maze --rows 15 --cols 15 --layout wilson", "");
    let seed = picked.err.trim().strip_prefix("seed: ").unwrap();
    let again =
        run(&format!("generate maze --rows 15 --cols 15 --layout wilson --seed {seed}"), "");
    assert_eq!((picked.out.lines().count(), &picked.out), (15, &again.out));
}

#[test]
fn an_order_that_cannot_be_met_is_an_error() {
    run("generate maze --rows 5 --cols 5 --count 9", "").refuses("only 2 of 9");
    run("generate ice --rows 3 --cols 3 --moves 50..60", "").refuses("the nearest had");
    run("generate ice --rows 3 --cols 3 --moves 6..5", "").refuses("from low to high");
}

#[test]
fn files_are_written_whole_and_never_over_an_input() {
    let folder = folder_of(&[("level.svg", ROLLING)]);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    run_in(&folder, "solve level.svg --picture ./level.svg").refuses("this is an input");
    run_in(&folder, "solve level.svg --picture absent/out.svg").refuses("absent/out.svg");
    assert_eq!(read("level.svg"), ROLLING.as_bytes());

    assert_eq!(run_in(&folder, "solve level.svg --picture out.svg").status, 0);
    assert_eq!(run_in(&folder, "audit level.svg --picture out.png").status, 0);
    assert!(read("out.svg").ends_with(b"</svg>\n") && read("out.png").starts_with(b"\x89PNG"));

    let made = run_in(&folder, "generate maze --rows 9 --cols 9 --seed 1 --count 3 --out pack");
    assert_eq!(made.out.lines().count(), 3);
    made.out.lines().for_each(|file| {
        assert_eq!(run_in(&folder, &format!("solve {file} --rule step")).status, 0)
    });
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4, "no temporary file is left");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let endless = "generate maze --rows 51 --cols 51 --seed 1 --count 100000000";
    let mut child = command(Path::new("."), endless).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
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
    run("solve - --rule pieces", BOARD).refuses("as in --legend ABCD=mark");
    play("solve -", "..G.").refuses("no pieces");
    play("solve -", "AS.G").refuses("(0, 1) is no piece");
    play("solve -", "AA.G").refuses("both named A");
    play("solve -", "#.#\n#A#\n#.#").refuses("no goal is marked");
    run("solve - --piece-goal A=0,0", ROLLING).refuses("give --rule pieces");

    // Each file has its own pieces, and a bad one does not stop the rest.
    let folder = folder_of(&[("a", BOARD), ("b", "AA.G"), ("c", "C..G")]);
    let audits = run_in(&folder, "audit a b c --json --rule pieces --legend ABC=mark");
    let moves = Vec::from_iter(audits.objects().into_iter().map(|audit| audit["moves"].clone()));
    assert_eq!((audits.status, moves), (2, vec![json!("Bu Ar"), json!("Cr")]));
}

#[test]
fn collecting() {
    const RING: &str = "S..\n.#.\n...\n";
    run("solve - --json --collect all --minimize moves --alphabetical", RING)
        .has(0, json!({"collect": "all", "cost": 4, "moves": "drul"}));
    run("audit - --json --collect all", RING).has(0, json!({"cost": 8, "optimal_routes": "2"}));
    run("grade - rdl --json --collect all", RING).has(1, json!({"verdict": "short"}));
    run("solve - --json --collect marks --legend $=mark --rule step", "$SG")
        .has(0, json!({"cost": 3}));
    run("solve - --collect marks", RING).refuses("no marks to collect");
    run("solve - --collect all --rule step8", RING).refuses("give --rule roll or step");
}

#[test]
fn generated_levels_of_each_kind_solve_as_they_say() {
    let kinds = [
        ("ice --stops 2 --pits 1 --arrows 2 --portals 1 --every-tile-matters", "--minimize moves"),
        ("pieces --pieces 8 --moves 3..4", "--minimize moves --rule pieces --legend ABCDEHIJ=mark"),
        ("maze --decisions 2..4 --ends random --thin-walls", "--rule step"),
        ("maze --unsolvable", "--rule step"),
    ];
    for (order, play) in kinds {
        let made = run(&format!("generate {order} --rows 9 --cols 9 --seed 1 --json"), "");
        let [level] = &made.objects()[..] else { panic!("{}", made.err) };
        let rows = level["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
        let is_unsolvable = order.contains("--unsolvable");
        run(&format!("solve - --json {play}"), &Vec::from_iter(rows).join("\n"))
            .has(is_unsolvable.into(), json!({"cost": level["cost"]}));
    }
    run("generate maze --rows 9 --cols 9 --unsolvable --moves 3", "")
        .refuses("cannot be used with");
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
fn a_picture_is_fitted_only_where_it_would_be_refused() {
    let fitted = run_in(INPUTS, "solve margin.png --json");
    fitted.has(0, json!({"cost": 10}));
    assert!(
        fitted.err.contains("margin.png: fitted 9 rows and 11 columns of blocks"),
        "{}",
        fitted.err
    );
    run_in(INPUTS, "solve scaled.png --json --start 0,1 --goal 1,1").has(0, json!({"cost": 1}));

    let by_pixel = run_in(INPUTS, "solve scaled.png --json --start 0,10 --goal 30,10");
    by_pixel.has(0, json!({"cost": 30}));
    assert!(by_pixel.err.contains("a pixel to a cell; --fit finds 9 rows"), "{}", by_pixel.err);
    assert_eq!(run_in(INPUTS, "solve pixels.gif").err, "");
    run_in(INPUTS, "solve scaled.png --cell-size 3").refuses("no start is marked");
}

#[test]
fn an_error_names_the_flag_that_settles_it() {
    run("solve -", "Cellar\n#S..G#").refuses("(see --legend, --header)");
    run("solve - --json --header true", "Cellar\n#S..G#").has(0, json!({"cost": 3}));
    run("solve -", "0,7").refuses("(see --solid-ids, --empty-ids)");
    run("solve -", "# # #\n# S #").refuses("(see --spaced)");
    run("solve -", "0.0\n0.0").refuses("(see --dialect)");
    run("solve -", " _______\n|___|   |\n|___|___|").refuses("(see --cell-size)");
    run("solve - --json --dialect frozen-lake", "SF\nFG")
        .has(0, json!({"cost": 2, "rule": "step"}));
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

#[cfg(unix)]
#[test]
fn writing_over_a_file_keeps_its_links_and_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder_of(&[("level.txt", ROLLING), ("real.svg", "old")]);
    let at = |name| folder.path().join(name);
    fs::set_permissions(at("real.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, target) in
        [("link.svg", "real.svg"), ("early.svg", "new.svg"), ("loop.svg", "loop.svg")]
    {
        symlink(target, at(link)).unwrap();
    }
    for (link, target) in [("link.svg", "real.svg"), ("early.svg", "new.svg")] {
        assert_eq!(run_in(&folder, &format!("solve level.txt --picture {link}")).status, 0);
        assert!(at(link).is_symlink() && fs::read(at(target)).unwrap().starts_with(b"<svg"));
    }
    assert_eq!(fs::metadata(at("real.svg")).unwrap().permissions().mode() & 0o777, 0o640);
    run_in(&folder, "solve level.txt --picture loop.svg").refuses("too many symbolic links");
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    // Such small mazes spend most of their time being written.
    let endless = "generate maze --rows 15 --cols 15 --seed 1 --count 100000000 --out .";
    for _ in 0..20 {
        let folder = folder_of(&[]);
        let mut child = command(folder.path(), endless).spawn().unwrap();
        let mut names = BufReader::new(child.stdout.take().unwrap()).lines();
        names.next().unwrap().unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        names.for_each(drop);
        assert_eq!(child.wait().unwrap().signal(), Some(2));
        for entry in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
            assert!(entry.file_name().to_string_lossy().starts_with("maze-"), "{entry:?}");
        }
    }
}

#[test]
fn replacing_a_different_level_is_said() {
    let folder = folder_of(&[]);
    let made =
        |side| run_in(&folder, &format!("generate maze --rows {side} --cols 9 --seed 1 --out ."));
    assert_eq!((made(9).err, made(9).err), (String::new(), String::new()));
    assert!(made(11).err.contains("maze-1-00000.txt: replacing a different level"));
}

#[test]
fn a_seed_is_also_a_string() {
    run("generate maze --rows 5 --cols 5 --seed 18446744073709551615 --json", "")
        .has(0, json!({"seed": u64::MAX, "seed_string": "18446744073709551615"}));
}

#[test]
fn walking_is_suggested_where_only_rolling_fails() {
    for command in ["solve -", "audit -", "grade - r"] {
        let rolled = run(command, UNSOLVABLE);
        assert!(rolled.status == 1 && rolled.err.contains("--rule step"), "{}", rolled.err);
        assert_eq!(run(command, "S.#G").err, "");
        assert_eq!(run(command, "S.G").err, "");
    }
}

#[test]
fn a_missing_answer_file_is_named() {
    run("grade - answer.txt", ROLLING).refuses("answer.txt: no such answer file");
    run("grade - replies/first", ROLLING).refuses("replies/first: no such answer file");
    run("grade - reply", ROLLING).refuses("nor is there a file of that name");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_an_error() {
    // One corridor through every other row, so that each list of cells is long.
    let side = 601;
    let cell = |row: usize, col: usize| match (row % 4, col) {
        _ if (row, col) == (0, 0) => 'S',
        _ if (row, col) == (side - 1, side - 1) => 'G',
        (0 | 2, _) | (3, 0) => '.',
        (1, col) if col == side - 1 => '.',
        _ => '#',
    };
    let rows = (0..side).map(|row| String::from_iter((0..side).map(|col| cell(row, col))));
    let corridor = Vec::from_iter(rows).join("\n");
    // Goals are kept in a set that cannot report a refusal.
    let goals = corridor.replace('.', "G");
    let folder = folder_of(&[("corridor.txt", &corridor), ("goals.txt", &goals)]);

    for file in ["corridor.txt", "goals.txt"] {
        let mut statuses = std::collections::BTreeSet::new();
        for megabytes in [30, 40, 50, 60, 80, 100, 130, 160, 200, 400] {
            let script =
                format!("ulimit -v {megabytes}000 && exec \"$0\" audit {file} --rule step --json");
            let mut capped = Command::new("sh");
            capped.current_dir(&folder).env("RAYON_NUM_THREADS", "2").env("RUST_BACKTRACE", "0");
            let output =
                capped.args(["-c", &script, env!("CARGO_BIN_EXE_mazeroll")]).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            let is_refused = output.status.code() == Some(2) && message.contains("memory");
            assert!(output.status.success() || is_refused, "{file} in {megabytes} MB: {message}");
            statuses.insert(output.status.code());
        }
        assert_eq!(statuses.len(), 2, "{file}");
    }
}

#[test]
fn draw_shows_a_level_without_its_solution() {
    let drawn = run("draw - --title Cellar", "S.#\n..G");
    assert_eq!((drawn.status, drawn.out.as_str()), (0, "Cellar\n S  · ███\n ·  ·  G\n"));
    assert_eq!(run("draw -", "...\n...").status, 0);
    run("draw - --start 0,1", ".#").refuses("(0, 1) is not an open cell");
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
        run_in(&folder, &format!("grade level.txt {answer} --picture out.svg"));
        let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
        assert_eq!(svg.contains(">first mistake<"), is_wrong, "{answer}");
    }
}
