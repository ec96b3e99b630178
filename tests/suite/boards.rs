//! Hexagons, edges that wrap and turns, as levels; and prepared maps from outside.

use std::collections::BTreeSet;

use mazeroll::formats::Drawing;
use mazeroll::level::{Options, PromptForm, PromptStyle, Rule};
use mazeroll::{
    AnyRule, Direction, ErrorKind, Grid, Hex, HexLayout, Hint, Level, Movement, Pos, Pose, Props,
    Query, Roll, Searcher, Steer, Step, Verdict, Weighted, Weights, Wrap, audit, prepare,
};

use crate::support::naive::{self, Rule as Plain};
use crate::support::{Wrapped, assert_fails, cell, for_all, for_all_covering, grid, maps};

fn level(header: &str, rows: &str) -> Level {
    format!("{}\n\n{}", header.replace(", ", "\n"), rows.replace('/', "\n")).parse().unwrap()
}

fn answer(level: &Level) -> (f64, String) {
    let best = level.solve().unwrap().unwrap();
    (best.cost().to_f64(), best.moves().into())
}

#[test]
fn the_layout_decides_which_cells_are_neighbours() {
    for (layout, moves) in [("odd-r", "ne"), ("even-r", ""), ("odd-q", "ne"), ("even-q", "")] {
        let best = level(&format!("hex-layout: {layout}"), "#G/S#").solve().unwrap();
        assert_eq!(best.as_ref().map_or("", |best| best.moves()), moves, "{layout}");
    }
    let error = level("rule: hex", "S.G").solve();
    assert_fails(error, ErrorKind::Ambiguous, "`hex_layout` odd-r, even-r, odd-q or even-q");
    let walked =
        level("hex-layout: odd-r", "S./.G").with(&Options::new().rule(Rule::Step)).unwrap();
    assert_eq!((answer(&walked).0, walked.hex_layout()), (2.0, None));
}

#[test]
fn the_distance_between_hexagons_is_that_of_a_walk() {
    let open = Grid::new(7, 8).unwrap();
    for layout in [HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ] {
        let mut searcher = Searcher::new(AnyRule::new(Hex::new(layout)));
        for from in open.positions() {
            let field = Searcher::new(Wrapped(Hex::new(layout)))
                .cost_field(&open, &Query::from_start(from))
                .unwrap();
            assert!(
                open.positions().all(|to| field.cost(to) == Some(layout.distance(from, to) as u64))
            );
            let route = searcher.route(&open, from, (3, 3)).unwrap().unwrap();
            let end = route.moves().iter().try_fold(from, |at, &way| layout.neighbor(at, way));
            assert_eq!(end, Some(Pos::new(3, 3)));
        }
    }
}

#[test]
fn replies_on_hexagons_are_graded_by_compass_or_by_cell() {
    let board = level("hex-layout: odd-r", "S../.../.G.");
    for reply in
        ["se se", "Answer: southeast, southeast", "down-right 2", "(0,0) -> (1,0) -> (2,1)"]
    {
        assert_eq!(board.grade(reply).unwrap().verdict(), Verdict::Optimal, "{reply}");
    }
    let reason = board.grade("down").unwrap().reason().unwrap();
    assert_eq!(reason, "these hexagons have no side to the s; the ways are e, ne, nw, se, sw, w");
}

#[test]
fn a_roll_round_the_board_must_end() {
    assert_eq!(answer(&level("rule: roll, wrap: left-right", ".S#G.")), (3.0, "l".into()));
    let endless = level("rule: roll, wrap: both", "S.G/.#.").grade("r").unwrap();
    assert_eq!(endless.reason().unwrap(), "the roll never ends");
    // A gap in the border is a tunnel, and no end.
    assert_fails(
        level("rule: step, wrap: both", "###/.../###").solve(),
        ErrorKind::MissingStart,
        "start",
    );
}

#[test]
fn options_that_no_rule_has_together_are_refused() {
    for (header, words) in [
        ("rule: step, wrap: both, unit-size: 2", "`wrap` does not go with `unit_size`"),
        ("hex-layout: odd-r, wrap: both", "`wrap` does not apply to the rule hex"),
        (
            "rule: hex, hex-layout: odd-r, unit-size: 2",
            "`unit_size` does not apply to the rule hex",
        ),
        ("rule: roll, turn-cost: 1", "`turn_cost` does not apply to the rule roll"),
        ("max-run: 2, wrap: both", "`max_run` does not go with `wrap`"),
        ("min-run: 2, minimize: moves", "`min_run` does not go with `minimize`"),
        ("rule: step, wrap: both, legend: .=crack", "`wrap` does not go with props"),
        ("min-run: 2, legend: .=crack", "`min_run` does not go with props"),
    ] {
        assert_fails(level(header, "S.G./....").solve(), ErrorKind::InvalidOption, words);
    }
    let invalid = ErrorKind::InvalidOption;
    assert_fails("min-run: 3\nmax-run: 2\n\nS.G".parse::<Level>(), invalid, "at least `min_run`");
    let (board, wrapping) = (grid("S.G./...."), || Step::new().wrap(Wrap::Both));
    assert_fails(audit(wrapping().unit_size(2), &board, &Query::new()), invalid, "`unit_size`");
    assert_fails(
        audit(Wrapped(wrapping().unit_size(2)), &board, &Query::new()),
        invalid,
        "`unit_size`",
    );
    assert_fails(
        audit(wrapping().with(Props::new()), &board, &Query::new()),
        invalid,
        "a mechanic",
    );
}

#[test]
fn turning_right_round_costs_two_turns_unless_runs_are_limited() {
    assert_eq!(answer(&level("turn-cost: 1000, facing: right", "G.S")), (2002.0, "ll".into()));
    assert_eq!(answer(&level("turn-cost: 1000", "G.S")), (2.0, "ll".into()));
    let limited = level("facing: right, max-run: 5", "G.S");
    assert_eq!(limited.solve().unwrap(), None);
    assert_eq!(limited.grade("l").unwrap().reason().unwrap(), "it may not turn right round");
    assert_eq!(answer(&limited.with(&Options::new().max_run(None)).unwrap()).0, 2.0);
}

#[test]
fn with_a_least_run_each_move_is_still_one_cell() {
    let board = level("min-run: 3, max-run: 4", "S...../.####./.####./...G..");
    assert_eq!(answer(&board), (6.0, "dddrrr".into()));
    assert_eq!(board.hint("d").unwrap(), Hint::Moves(vec!["d".into()]));
    assert_eq!(board.grade("down 3, right 3").unwrap().verdict(), Verdict::Optimal);
    for (reply, reason) in
        [("rl", "go 3 cells straight on before"), ("rrrrr", "no more than 4 cells")]
    {
        assert!(board.grade(reply).unwrap().reason().unwrap().contains(reason));
    }
    assert_eq!(level("min-run: 3", "S.G..").solve().unwrap(), None);
}

#[test]
fn a_level_with_turns_costs_what_steer_does() {
    for_all_covering(400, maps::small_terrain(7), &[true, false], |mut map| {
        let (least, most) =
            map.dice.pick(&[(1, None), (1, Some(2)), (2, None), (2, Some(3)), (3, Some(3))]);
        let (turn, facing) =
            (map.dice.pick(&[1, 1000]), map.dice.pick(&[None, Some(Direction::Up)]));
        let weights = crate::support::table(&map, naive::weight);
        let options = Options::new().turn_cost(turn).facing(facing).min_run(least).max_run(most);
        let board = Level::new(map.grid(), &options.weights(weights)).unwrap();

        let rule =
            Steer::new().turn_cost(turn).min_run(least).u_turns(least == 1 && most.is_none());
        let rule =
            most.into_iter().fold(rule, Steer::max_run).weights(|pos| naive::weight(cell(pos)));
        let start = facing.map_or(map.start.into(), |facing| Pose::new(map.start, facing));
        let plain =
            Searcher::new(Wrapped(rule)).solve(&map.grid(), &Query::from_start(start)).unwrap();

        let (best, report) = (board.solve().unwrap(), board.audit().unwrap());
        let costs = [best.as_ref(), report.solution()].map(|it| it.map(|it| it.cost().to_f64()));
        assert_eq!(costs, [plain.map(|route| route.cost() as f64); 2]);
        let Some(best) = best.filter(|best| best.move_count() > 0) else { return false };
        assert_eq!(board.grade(best.moves()).unwrap().verdict(), Verdict::Optimal);
        true
    });
}

#[test]
fn the_cells_on_any_optimal_route_are_those_of_them_all() {
    for_all(300, maps::small_terrain(6), |map| {
        let found = [
            audit(Roll::new(), &map.grid(), &Query::new()).unwrap().on_any_optimal_route(),
            audit(Step::new(), &map.grid(), &Query::new()).unwrap().on_any_optimal_route(),
        ];
        for (found, plain) in found.into_iter().zip([Plain::RollCells, Plain::Step]) {
            let routes = naive::optimal_routes(&map, plain, &[map.start]).into_iter();
            let cells = routes.flat_map(|(start, moves)| {
                moves.into_iter().flat_map(|it| it.cells).chain([start])
            });
            assert!(found.unwrap().into_iter().map(cell).eq(BTreeSet::from_iter(cells)));
        }
    });
}

#[test]
fn each_board_is_saved_and_prompted_whole() {
    for header in [
        "hex-layout: odd-r",
        "hex-layout: even-q, weights: 1,2,3, weights: 4,5,6",
        "rule: roll, wrap: left-right",
        "rule: step8, wrap: both",
        "rule: step, wrap: top-bottom",
        "turn-cost: 7, facing: down, min-run: 2, max-run: 9",
    ] {
        let board = level(header, "S.>/#.G");
        assert_eq!(board.to_text().unwrap().parse::<Level>().unwrap(), board);
        for form in [PromptForm::Glyphs, PromptForm::Walls] {
            let prompt = board.prompt(&PromptStyle::new().form(form)).unwrap();
            assert_eq!(prompt.parse::<Level>().unwrap(), board, "{prompt}");
        }
        #[cfg(feature = "json")]
        {
            let line = board.to_set_line().unwrap();
            let line = mazeroll::level::SetLine::read(line.as_bytes()).unwrap();
            assert_eq!(line.level(&Options::new()).unwrap(), board);
        }
        #[cfg(feature = "svg")]
        for picture in [board.draw().to_png().unwrap(), board.draw().to_svg().unwrap().into()] {
            assert_eq!(Level::read(picture, &Options::new()).unwrap(), board);
        }
    }
    let as_picture =
        level("hex-layout: odd-r", "S.G").prompt(&PromptStyle::new().form(PromptForm::Picture));
    assert_fails(as_picture, ErrorKind::Unwritable, "hexagons");
}

#[test]
fn the_terminal_shifts_hexagons_and_lets_a_route_out_at_an_edge() {
    let drawn = |header, rows| {
        let board = level(header, rows);
        board.solve().unwrap().unwrap().draw(&board).to_text().unwrap()
    };
    assert_eq!(drawn("hex-layout: odd-r", "S#/../.G"), " S  ███\n   o   ·\n ·   G\n");
    assert_eq!(drawn("hex-layout: odd-q", "S.#/..G"), " S      ███\n     o\n ·       G\n     ·\n");
    assert_eq!(drawn("rule: step, wrap: left-right", "S#G."), "─S ███ G────\n");
}

/// On a board of any shape, each picture has room for all that is drawn on it.
#[cfg(feature = "png")]
#[test]
fn any_board_can_be_drawn_at_any_size() {
    for_all(150, maps::small_terrain(6), |mut map| {
        let board = map.grid();
        let route =
            Searcher::new(Step::new().wrap(Wrap::Both)).solve(&board, &Query::new()).unwrap();
        let drawing =
            route.iter().fold(Drawing::new(&board), |drawing, route| drawing.route(route));
        let drawing = match map.dice.pick(&[None, Some(HexLayout::EvenR), Some(HexLayout::OddQ)]) {
            Some(layout) => drawing.hexagons(layout),
            None => drawing.wrap(Wrap::Both),
        };
        let drawing = drawing.cell_pixels(map.dice.pick(&[1, 3, 7, 8, 21, 44])).key(false);
        let (png, svg) = (drawing.to_png().unwrap(), drawing.to_svg().unwrap());
        let width = u32::from_be_bytes(png[16..20].try_into().unwrap());
        assert!(
            svg.contains(&format!(r#"width="{width}""#)) && !drawing.to_text().unwrap().is_empty()
        );
    });
}

#[test]
fn a_route_over_an_edge_is_not_drawn_across_the_board() {
    let board = grid("S#####G");
    let route = Searcher::new(Step::new().wrap(Wrap::LeftRight))
        .solve(&board, &Query::new())
        .unwrap()
        .unwrap();
    let svg = Drawing::new(&board).route(&route).wrap(Wrap::LeftRight).to_svg().unwrap();
    assert!(svg.contains("h-22m308 0h-22"), "{svg}");
}

#[test]
fn waypoints_keep_both_sides_of_an_edge() {
    let (board, mut searcher) =
        (Grid::new(3, 12).unwrap(), Searcher::new(Step::new().wrap(Wrap::Both)));
    let route = searcher.route(&board, (1, 2), (1, 9)).unwrap().unwrap();
    assert_eq!(
        searcher.waypoints(&board, &route).unwrap(),
        [2, 0, 11, 9].map(|col| Pos::new(1, col))
    );
}

/// It digs through walls for 5, so it stands on cells that are not open.
struct Digger;

impl Movement for Digger {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, &from: &Pos, mut emit: impl FnMut(Direction, Pos, u64)) {
        for way in Direction::ALL {
            grid.neighbor(from, way)
                .into_iter()
                .for_each(|to| emit(way, to, if grid.is_open(to) { 1 } else { 5 }));
        }
    }
}

#[test]
fn a_prepared_map_keeps_its_grid_and_is_shared_between_threads() {
    let mut board =
        Grid::from_fn(30, 30, |pos| (pos.row * 7 + pos.col * pos.col) % 5 == 1).unwrap();
    let (map, before) = (prepare(Digger, &board).unwrap(), board.clone());
    board.set_wall((0, 0), true).unwrap();
    let field = Searcher::new(Digger).cost_field(&before, &Query::from_start((0, 0))).unwrap();
    std::thread::scope(|threads| {
        for map in [map.clone(), map.clone(), map.clone()] {
            let (before, field) = (&before, &field);
            threads.spawn(move || {
                for goal in before.positions().filter(|&pos| before.is_open(pos)) {
                    assert_eq!(
                        map.route((0, 0), goal).unwrap().map(|it| it.cost()),
                        field.cost(goal)
                    );
                }
            });
        }
    });
    assert_fails(map.distance((0, 1), (0, 0)), ErrorKind::Blocked, "start (0, 1) is on a wall");
    assert_fails(map.distance((0, 0), (0, 30)), ErrorKind::OutOfBounds, "goal (0, 30)");
}

#[test]
fn a_prepared_map_has_costs_too_high_for_its_hierarchy() {
    let (board, heavy) = (
        Grid::new(40, 40).unwrap(),
        Weights::from_fn(40, 40, |pos| u32::MAX - (pos.row * pos.col % 7) as u32).unwrap(),
    );
    let rule = Weighted::from_table(heavy).eight_ways();
    let expected = Searcher::new(&rule).distance(&board, (0, 0), (39, 20)).unwrap();
    assert_eq!(
        prepare(Wrapped(&rule), &board).unwrap().distance((0, 0), (39, 20)).unwrap(),
        expected
    );
}

#[test]
fn a_level_is_prepared_without_ends() {
    let map = level("rule: step8, wrap: both", "..../.#../..../....").prepare().unwrap();
    assert_eq!(map.route((0, 0), (3, 3)).unwrap().unwrap().moves(), "nw");
    assert_eq!(map.distance((0, 0), (0, 2)).unwrap().unwrap(), 2);
    for (header, words) in
        [("goal-stops: true", "`goal_stops` does not go"), ("turn-cost: 1", "no heading")]
    {
        assert_fails(level(header, "S.G").prepare(), ErrorKind::InvalidOption, words);
    }
}

#[test]
fn staggered_text_is_read_as_it_is_drawn() {
    let read = |layout: &str, text: &str| {
        format!("hex-layout: {layout}\n\n{}", text.replace('/', "\n")).parse::<Level>()
    };
    for (layout, drawn, packed) in [
        ("odd-r", "S . #/ . . G", "S.#/..G"),
        ("even-r", "    S   ./  #   G/    .   .", "S./#G/.."),
        (
            "odd-r",
            "# # # # #/ # S   # #/# #     # / # #   G #/# # # # #",
            "#####/#S.##/##..#/##.G#/#####",
        ),
        ("odd-q", "S   #/  .   ./.   ./  #   G", "S.#./.#.G"),
        ("even-q", " ./S #/ #/. G", "S.#/.#G"),
    ] {
        assert_eq!(read(layout, drawn).unwrap().grid(), &grid(packed), "{drawn}");
    }
    assert_fails(read("odd-r", " S # ./# . ./ . . G"), ErrorKind::Ambiguous, "as in even-r");
    assert_fails(read("odd-r", "S . ./ . . ./  . . G"), ErrorKind::Malformed, "line 5, column 3");
    assert_fails(read("odd-q", "S ./ . ./. G"), ErrorKind::Malformed, "has no second");
}

#[test]
fn a_thin_frame_with_tunnels_does_not_wrap_whole() {
    let drawn = "+--+--+\n|S | G|\n+  +  +\n   |   \n+--+--+";
    let read = |wrap: &str| format!("wrap: {wrap}\n\n{drawn}").parse::<Level>();
    assert_fails(read("left-right"), ErrorKind::InvalidOption, "open only in places");
    assert_eq!(read("top-bottom").unwrap().solve().unwrap(), None);
    let later = drawn.parse::<Level>().unwrap().with(&Options::new().wrap(Wrap::LeftRight));
    assert_fails(later, ErrorKind::InvalidOption, "open only in places");
}

#[test]
fn commas_show_that_two_words_are_one_diagonal() {
    let slope = level("hex-layout: odd-r", "S../.../..G");
    for reply in ["south east, south east, east", "<answer>east, down right, down right</answer>"] {
        assert_eq!(slope.grade(reply).unwrap().verdict(), Verdict::Optimal, "{reply}");
    }
    let room = level("rule: step8", "S./.G");
    assert!(matches!(room.grade("down right").unwrap().verdict(), Verdict::Longer { .. }));
}

#[test]
fn facing_is_the_first_heading_of_a_reply() {
    let corner = level("turn-cost: 9, facing: right, answer-form: turns", "S./#G");
    assert_eq!(corner.grade("forward, right, forward").unwrap().verdict(), Verdict::Optimal);
    let torn = level("facing: right, answer-form: turns, first-heading: up", "S./#G");
    assert_fails(torn.grade("forward"), ErrorKind::InvalidOption, "the same as `facing`");
    assert_eq!(answer(&level("turn-cost: 0", "S.G")).0, 2.0);
}

#[test]
fn with_turns_a_cell_is_unavoidable_if_a_wall_there_would_matter() {
    for_all(300, (2..7_usize, 2..7_usize, 0..u64::MAX, 0..3_usize), |(rows, cols, walls, play)| {
        let ends = [Pos::new(0, 0), Pos::new(rows - 1, cols - 1)];
        let is_wall = |pos: Pos| walls.rotate_left(2 * (pos.row * cols + pos.col) as u32) % 4 == 0;
        let header = ["turn-cost: 1", "turn-cost: 5, facing: up", "max-run: 2"][play];
        let options = level(header, "SG").options().clone().start(ends[0]).goal(ends[1]);
        let with_wall = |extra: Option<Pos>| {
            let is_wall = |pos| Some(pos) == extra || is_wall(pos) && !ends.contains(&pos);
            Level::new(Grid::from_fn(rows, cols, is_wall).unwrap(), &options).unwrap()
        };
        let cost = |extra| with_wall(extra).solve().unwrap().map(|best| best.cost());
        let (whole, least) = (with_wall(None), cost(None));
        let report = whole.audit().unwrap();
        for cell in whole.grid().positions().filter(|_| least.is_some()) {
            let without = if ends.contains(&cell) { None } else { cost(Some(cell)) };
            let count = |cells: &[Pos]| cells.iter().filter(|&&it| it == cell).count();
            assert_eq!(count(report.on_every_optimal_route()), usize::from(without != least));
            assert_eq!(count(report.on_every_route()), usize::from(without.is_none()));
        }
    });
}
