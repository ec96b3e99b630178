//! Public mazes with published answers. They are not part of the project, so these tests are
//! ignored unless asked for, and then need `MAZEROLL_CORPUS`.

use std::path::PathBuf;

use mazeroll::formats::{Glyph, Reader, read_luck_cases, read_scenarios};
use mazeroll::{
    Direction, Grid, Minimize, Movement, Pieces, Pos, Query, Roll, Searcher, State, Step8, Tile,
};
use mazeroll::{count_luck, decision_count, roll_distance};
use serde_json::Value;

fn path(name: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("MAZEROLL_CORPUS").expect("MAZEROLL_CORPUS must name the corpus folder"),
    )
    .join(name)
}

fn text(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

fn cases(name: &str) -> Vec<Value> {
    let cases = Vec::from_iter(text(name).lines().map(|line| serde_json::from_str(line).unwrap()));
    assert!(!cases.is_empty());
    cases
}

/// A matrix or a list of rows, through the reader.
fn grid(value: &Value) -> Grid {
    value.to_string().parse().unwrap()
}

fn pos(value: &Value) -> (usize, usize) {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn count_luck_judge_and_decisions() {
    for name in ["judge0", "judge1", "judge2"] {
        let forests = read_luck_cases(text(&format!("count-luck/{name}.in"))).unwrap();
        let verdicts = Vec::from_iter(
            forests.iter().map(|case| count_luck(&case.grid, case.guess).unwrap().to_string()),
        );
        assert_eq!(verdicts, Vec::from_iter(text(&format!("count-luck/{name}.out")).lines()));
    }
    for case in cases("count-luck/decisions.jsonl") {
        let grid = grid(&case["maze"]);
        let decisions =
            decision_count(&grid, grid.start().unwrap(), grid.goals().next().unwrap()).unwrap();
        assert_eq!(decisions.map(|count| count as u64), case["decisions"].as_u64(), "{case}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn rolling() {
    let distance = |case: &Value| {
        roll_distance(&grid(&case["maze"]), pos(&case["start"]), pos(&case["destination"])).unwrap()
    };
    for case in cases("rolling/can-stop.jsonl") {
        assert_eq!(distance(&case).is_some(), case["expected"], "{case}");
    }
    for case in cases("rolling/distance.jsonl") {
        assert_eq!(distance(&case), case["expected"].as_u64(), "{case}");
    }
    for case in cases("rolling/hole.jsonl") {
        let (mut grid, hole) = (grid(&case["maze"]), pos(&case["hole"]));
        grid.set_tile(hole, Tile::Stop).unwrap();
        let route = Searcher::new(Roll::new())
            .solve(&grid, &Query::from_start(pos(&case["ball"])).goal(hole).alphabetical());
        assert_eq!(
            route.unwrap().map_or("impossible".into(), |route| route.to_string()),
            case["expected"],
            "{case}"
        );
    }
    let mut searcher = Searcher::new(Roll::new().minimize(Minimize::Moves));
    for case in cases("ice/mixed-tiles.jsonl") {
        let moves = searcher
            .distance(&grid(&case["rows"]), pos(&case["start"]), pos(&case["goal"]))
            .unwrap();
        assert_eq!(moves, case["fewest_moves"].as_u64(), "{case}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_moving_ai_scenario() {
    let files = std::fs::read_dir(path("moving-ai")).unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(files.filter(|file| file.extension().unwrap() == "scen"));
    assert!(!files.is_empty());
    let mut searcher = Searcher::new(Step8::new());
    for file in files {
        let grid: Grid = std::fs::read_to_string(file.with_extension("")).unwrap().parse().unwrap();
        let scenarios = read_scenarios(std::fs::read(&file).unwrap()).unwrap();
        assert!(!scenarios.is_empty(), "{file:?}");
        for scenario in scenarios {
            let length =
                searcher.distance(&grid, scenario.start, scenario.goal).unwrap().unwrap().to_f64();
            assert!((length - scenario.length).abs() <= 0.011, "{length} for {scenario:?}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn breaking_walls_with_a_rule_of_ones_own() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Miner(Pos, u64);

    impl State for Miner {
        fn pos(&self) -> Pos {
            self.0
        }
    }

    struct BreakWalls;

    impl Movement for BreakWalls {
        type State = Miner;
        type Move = Direction;
        type Cost = u64;

        fn moves(
            &self,
            grid: &Grid,
            &Miner(pos, charges): &Miner,
            mut emit: impl FnMut(Direction, Miner, u64),
        ) {
            for way in Direction::ALL {
                let Some(next) = grid.neighbor(pos, way) else { continue };
                if let Some(left) = charges.checked_sub(u64::from(!grid.is_open(next))) {
                    emit(way, Miner(next, left), 1);
                }
            }
        }
    }

    let mut searcher = Searcher::new(BreakWalls);
    for case in cases("custom-rule/break-walls.jsonl") {
        let (grid, start) =
            (grid(&case["grid"]), Miner(Pos::new(0, 0), case["k"].as_u64().unwrap()));
        let steps = searcher.distance(&grid, start, (grid.rows() - 1, grid.cols() - 1)).unwrap();
        assert_eq!(steps, case["expected"].as_u64(), "{case}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn files_without_answers_open() {
    let read = |reader: Reader, name| reader.read(text(name)).unwrap().into_grid();
    let drawing = read(Reader::new(), "thin-walls/box-drawing.txt");
    assert_eq!((drawing.rows(), drawing.cols(), drawing.start()), (5, 5, Some(Pos::new(2, 0))));
    assert!(drawing.is_goal((1, 4)));

    let robots = read(Reader::new().legend("RGBV", Glyph::Mark), "thin-walls/robots.txt");
    assert_eq!(
        (robots.rows(), robots.cols(), robots.find_mark('G')),
        (16, 16, Some(Pos::new(5, 5)))
    );
    assert_eq!(
        (robots.marked().len(), Vec::from_iter(robots.goals())),
        (4, vec![Pos::new(11, 11)])
    );

    let tiles = read(Reader::new().empty_ids([-1]), "tiled/floor-blocks.csv");
    assert_eq!(
        tiles.positions().filter(|&pos| tiles.is_open(pos)).count(),
        text("tiled/floor-blocks.csv").matches("-1").count()
    );
}

#[test]
#[ignore = "needs the corpus"]
fn robot_boards_need_no_option() {
    for case in cases("robots/boards.jsonl") {
        let drawing = case["drawing"].as_str().unwrap();
        let grid = Reader::new().legend("ABCD", Glyph::Mark).read(drawing).unwrap().into_grid();
        let pieces = Pieces::marked(&grid).unwrap().minimize(Minimize::Moves);
        let route = Searcher::new(&pieces).solve(&grid, &Query::from_start(pieces.start()));
        let route = route.unwrap().unwrap();
        assert!(grid.is_goal(route.end().pos()) && case["moves"] == route.cost(), "{drawing}");
    }
}
