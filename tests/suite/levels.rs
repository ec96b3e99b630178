//! A level is played as its options say, and comes back from every way of saving it.

use mazeroll::level::{AnyCost, Options, Rule, Targets};
use mazeroll::{CornerCutting, Error, ErrorKind, Level, Minimize, Verdict, Weights};

use crate::support::maps::{self, Map};
use crate::support::{assert_fails, for_all_covering, grid};

fn cost(level: &Level) -> Result<Option<AnyCost>, ErrorKind> {
    let best = level.solve().map_err(|error| error.kind())?;
    if let Some(best) = &best {
        assert_eq!(
            level.solve_and_grade_moves(best.moves()).unwrap().1.verdict(),
            Verdict::Optimal
        );
    }
    Ok(best.map(|best| best.cost()))
}

/// Checks each way of saving, and tells whether text could hold the level.
fn comes_back(level: &Level) -> bool {
    let expected = cost(level);
    let is_same = |back: Result<Level, Error>| {
        let back = back.unwrap();
        assert_eq!((&back, cost(&back)), (level, expected));
    };
    #[cfg(feature = "json")]
    {
        use mazeroll::level::SetLine;

        let json = serde_json::to_string(level).unwrap();
        is_same(Ok(serde_json::from_str(&json).unwrap()));
        is_same(json.parse());
        match level.to_set_line() {
            Ok(line) => {
                let solved = level.to_solved_line(&[("cost", "null")]);
                assert!(solved.is_ok() || level.fewest_decisions().is_err(), "{solved:?}");
                for line in [line].into_iter().chain(solved) {
                    is_same(SetLine::read(line.as_bytes()).unwrap().level(&Options::new()));
                }
            }
            Err(_) => assert!(level.to_text().is_err(), "{level:?}"),
        }
    }
    let saved = level.to_text().map(|text| is_same(text.parse()));
    saved.map_err(|error| assert_eq!(error.kind(), ErrorKind::Unwritable)).is_ok()
}

#[cfg(feature = "generate")]
#[test]
fn generated_levels_of_every_kind_come_back() {
    use mazeroll::generate::{IceOrder, Layout, MazeOrder, Order, RuleOrder};
    use mazeroll::level::Kind;

    let cases = (0..8_usize, 5..10_usize, 5..10_usize, 0..1000_u64);
    for_all_covering(200, cases, &[0, 1, 2, 3, 4, 5, 6, 7], |(which, rows, cols, seed)| {
        let maze = MazeOrder::new(rows, cols).random_ends(true);
        let ice = IceOrder::new(rows, cols).moves(2..);
        let (kind, made) = match which {
            0 => (Kind::Maze, maze.braid(30).level(seed, 0)),
            1 => (Kind::Maze, maze.thin_walls(true).level(seed, 0)),
            2 => (Kind::Maze, maze.layout(Layout::RandomWalls(25)).level(seed, 0)),
            3 => (Kind::Maze, MazeOrder::new(9, 9).unsolvable(true).level(seed, 0)),
            4 => (Kind::Ice, ice.level(seed, 0)),
            5 => (Kind::Ice, ice.goal_stops(true).level(seed, 0)),
            6 => (Kind::Ice, ice.stops(1).pits(1).arrows(2).portals(2).level(seed, 0)),
            _ => (Kind::Pieces, RuleOrder::pieces(rows, cols, 2).moves(2..=4).level(seed, 0)),
        };
        let level = kind.level(made.unwrap()).unwrap();
        assert!(comes_back(&level), "{level:?}");
        assert_eq!(cost(&level).unwrap().is_none(), which == 3);
        which
    });
}

/// Any options that a file could hold, whether or not they go together.
pub fn any_level(mut map: Map) -> Result<Level, Error> {
    let mut drawn = map.grid();
    let rule = map.dice.pick(&[Rule::Roll, Rule::Step, Rule::Step8, Rule::Pieces]);
    let mut options = Options::new().rule(rule).state_limit(20_000);
    if rule == Rule::Pieces {
        drawn.clear_start();
        drawn.set_mark(map.start, Some('A'))?;
    }
    for _ in 0..map.dice.below(4) {
        options = match map.dice.below(9) {
            0 => options.minimize(Minimize::Moves),
            1 => options.goal_stops(true),
            2 => options.goal(map.open_cell()),
            3 => options.alphabetical(true),
            4 if rule == Rule::Step8 => options.corner_cutting(CornerCutting::Always),
            4 => options.unit_size(2),
            5 => options
                .weights(Weights::from_fn(map.rows, map.cols, |_| map.dice.below(12) as u32)?),
            6 => options.piece_goal('A', map.open_cell()),
            _ => {
                drawn.set_mark(map.open_cell(), Some(map.dice.pick(&['B', '$', 'G', '=', 'é'])))?;
                if rule == Rule::Pieces { options } else { options.collect(Targets::Marks) }
            }
        };
    }
    Level::new(drawn, &options)
}

#[test]
fn any_level_comes_back_or_is_refused() {
    for_all_covering(1500, maps::small_terrain(6), &[Some(true), Some(false)], |map| {
        any_level(map).ok().as_ref().map(comes_back)
    });
}

#[test]
fn what_no_glyph_shows_goes_into_the_header() {
    let on_arrow =
        Level::new(grid("S>.G"), &Options::new().rule(Rule::Step).start((0, 1))).unwrap();
    assert_eq!(on_arrow.to_text().unwrap(), "rule: step\nlegend: S=right+start\n\n.S.G\n");

    let mud = Weights::from_rows([[1, 0], [7, 2]]).unwrap();
    let muddy = Level::new(grid("S./.G"), &Options::new().weights(mud)).unwrap();
    assert_eq!(muddy.to_text().unwrap(), "rule: step\nweights: 1,0\nweights: 7,2\n\nS.\n.G\n");

    let marked = |rows| {
        let mut drawn = grid(rows);
        drawn.set_mark((0, 1), Some('k')).unwrap();
        Level::new(drawn, &Options::new()).unwrap()
    };
    assert_eq!(marked("S_G").to_text().unwrap().parse::<Level>().unwrap(), marked("S_G"));
    assert_fails(marked("S#G").to_text(), ErrorKind::Unwritable, "cell (0, 1)");
}

#[test]
fn an_option_that_is_replaced_leaves_no_trace() {
    let read = |text, options: &Options| Level::read(text, options).unwrap();
    let roll = || Options::new().rule(Rule::Roll);
    let step = || Options::new().rule(Rule::Step);
    let table = |weights| Weights::from_rows([weights]).unwrap();
    for (text, first, second) in [
        ("S.G..", roll().goal_stops(true), roll().goal_stops(false)),
        ("S.G..", roll().goal_stops(true), roll().goal_stops(true).goal((0, 3))),
        ("S.G", step().weights(table([1, 0, 1])), step().weights(None)),
        ("S.G", step().weights(table([1, 0, 1])), step().weights(table([1, 5, 1]))),
        ("S.G", step().collect(Targets::All), step().collect(Targets::None)),
        ("S.G", step().unit_size(2), roll().unit_size(1)),
        // Openings are no ends of a puzzle.
        ("#.#\n#.#\n#.#", step(), step().collect(Targets::All).start((1, 1))),
    ] {
        assert_eq!(read(text, &first).with(&second).unwrap(), read(text, &second), "{second:?}");
    }
}

#[test]
fn a_weight_of_0_is_a_wall() {
    let table = Weights::from_rows([[1, 0, 1], [1, 1, 1]]).unwrap();
    let beside = Level::new(grid("S.G/..."), &Options::new().weights(table.clone())).unwrap();
    assert_eq!(beside, "weights: true\nS0G\n111".parse().unwrap());
    assert_eq!(cost(&beside), Ok(Some(AnyCost::Whole(4))));
    let erasing = Level::new(grid("S1G/..1"), &Options::new().weights(table));
    assert_fails(erasing, ErrorKind::InvalidOption, "on the portal at (0, 1)");
}

#[cfg(feature = "json")]
#[test]
fn text_that_would_gain_ends_is_not_written() {
    let stored = r##"{"version": 1, "grid": {"version": 1, "tiles": ["#.#", "#.#", "#.#"]}}"##;
    let level: Level = stored.parse().unwrap();
    assert_eq!(level.start(), None);
    assert_fails(level.to_text(), ErrorKind::Unwritable, "read back as another");
}
