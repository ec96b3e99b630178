//! Mazes as people save them.

use mazeroll::formats::{Dialect, Glyph, Reader, read_luck_cases, read_scenarios};
use mazeroll::{Direction, ErrorKind, Grid, Pos};

use crate::support::{assert_fails, grid};

const MARKED: &str = "S.#/..G";
const WALLS: &str = "..#/#..";

/// A text, its dialect, and the same grid in the project's glyphs.
pub const SAMPLES: &[(&str, Dialect, &str)] = &[
    ("S.#\n..G", Dialect::Native, MARKED),
    ("s.#\n..g", Dialect::Native, MARKED),
    ("S . #\n. . G", Dialect::Native, MARKED),
    ("S,.,#\n.,.,G", Dialect::Native, MARKED),
    ("[\"S.#\", \"..G\"]", Dialect::Native, MARKED),
    ("[['S', '.', '#'],\n ['.', '.', 'G']]", Dialect::Native, MARKED),
    ("S_o1\n1V<f", Dialect::Native, "S_O1/1v<F"),
    ("S.#\n..E", Dialect::Ascii, MARKED),
    ("####\n#S #\n# E#\n####", Dialect::Ascii, "####/#S.#/#.G#/####"),
    ("## ##\n#   #\n# ###", Dialect::Ascii, "##.##/#...#/#.###"),
    ("#####\n    #\n# #\n#####", Dialect::Ascii, "#####/....#/#.#../#####"),
    ("#####\n#A B#\n#####", Dialect::Ascii, "#####/#S.G#/#####"),
    ("** **\n*   *\n* ***", Dialect::Ascii, "##.##/#...#/#.###"),
    ("S - #\n- - G", Dialect::Ascii, MARKED),
    ("SFF\nFFG", Dialect::FrozenLake, "S../..G"),
    ("M.X\n..*", Dialect::Forest, MARKED),
    ("m . x\n. . *", Dialect::Forest, MARKED),
    ("S.X\n..E", Dialect::Forest, MARKED),
    ("1\n2 3\nM.X\n..*\n0", Dialect::Forest, MARKED),
    ("S.0\n..F", Dialect::Westminster, "S.#/..F"),
    ("S . 0\n. . F", Dialect::Westminster, "S.#/..F"),
    ("001\n100", Dialect::Matrix, WALLS),
    ("0 0 1\n1 0 0", Dialect::Matrix, WALLS),
    ("1 1\n1 1", Dialect::Matrix, "##/##"),
    ("S 0 1\n0 0 G", Dialect::Matrix, MARKED),
    ("0,0,1\n1,0,0", Dialect::Matrix, WALLS),
    ("0, 0, 1,\n1, 0, 0,\n,,,", Dialect::Matrix, WALLS),
    ("0;0;1\n1;0;0", Dialect::Matrix, WALLS),
    ("0\t0\t1\t\n1\t0\t0\t", Dialect::Matrix, WALLS),
    ("sep=;\n\"0\";\"0\";\"1\";\"\"\n\"1\";\"0\";\"0\";\"\"", Dialect::Matrix, WALLS),
    ("FALSE,FALSE,TRUE\nTRUE,FALSE,FALSE", Dialect::Matrix, WALLS),
    ("0.000e+00 0.000e+00 1.000e+00\n1.000e+00 0.000e+00 0.000e+00", Dialect::Matrix, WALLS),
    ("0.000e+00\n1.000e+00", Dialect::Matrix, "./#"),
    ("[[0,0,1],[1,0,0]]", Dialect::Matrix, WALLS),
    ("[\n  [\n    0,\n    0,\n    1\n  ],\n  [true, false, false]\n]", Dialect::Matrix, WALLS),
    ("[0, 0, 1],\n[1, 0, 0]", Dialect::Matrix, WALLS),
    ("[[0 0 1]\n [1 0 0]]", Dialect::Matrix, WALLS),
    ("[[0. 0.\n  1.]\n [1. 0. 0.]]", Dialect::Matrix, WALLS),
    ("array([[0, 0, 1],\n       [1, 0, 0]], dtype=uint8)", Dialect::Matrix, WALLS),
    ("maze = np.array([[0, 0, 1], [1, 0, 0]])", Dialect::Matrix, WALLS),
    (
        "// level 1\nint maze[2][3] =\n{ {0, 0, 1}, /* top */\n  {1, 0, 0}, };",
        Dialect::Matrix,
        WALLS,
    ),
    ("let maze = vec![vec![0, 0, 1], vec![1, 0, 0]];", Dialect::Matrix, WALLS),
    ("[0 0 1; 1 0 0]", Dialect::Matrix, WALLS),
    ("((0, 0, 1), (1, 0, 0))", Dialect::Matrix, WALLS),
    ("████\n█S █\n█ E█\n████", Dialect::Ascii, "####/#S.#/#.G#/####"),
    ("S.▓\n..G", Dialect::Native, MARKED),
    ("S,■,□\n□,□,G", Dialect::Native, "S#./..G"),
    ("[[b'S' b'F' b'H']\n [b'F' b'F' b'G']]", Dialect::FrozenLake, "S.O/..G"),
    ("SFH\nFFG", Dialect::FrozenLake, "S.O/..G"),
    ("desc = [\"HSF\", \"FFG\"]", Dialect::FrozenLake, "OS./..G"),
    ("type octile\nheight 2\nwidth 3\nmap\n.GT\nWS.", Dialect::MovingAi, WALLS),
];

pub const DRAWINGS: &[&str] = &[
    "+--+--+--+\n|S |     |\n+  +--+  +\n|       G|\n+--+--+--+",
    "+-+-+-+\n|S|   |\n+ +-+ +\n|    *|\n+-+-+-+",
    "o---o---o---o\n| S |       |\no   o---o   o\n|         G |\no---o---o---o",
    "┌─┬───┐\n⇨ │   │\n│ └── │\n│     ⇨\n└─────┘",
    "+ S +---+---+\n|   |       |\n+   +---+   +\n|           E\n+---+---+---+",
    " ________\n|S |__   |\n|______G_|",
    "._._._.\n|S|_. |\n|_._.G|",
    "╔═══╦═══════╗\n║ s ║       ║\n║   ╚════   ║\n║         g ║\n╚═══════════╝",
];

fn drawn() -> Grid {
    let mut expected = grid("S../..G");
    expected.set_thin_wall((0, 0), Direction::Right, true).unwrap();
    expected.set_thin_wall((0, 1), Direction::Down, true).unwrap();
    expected
}

pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}\r\n").encode_utf16().flat_map(bytes).collect()
    };
    let each_line = |before: &str, after: &str| {
        text.lines().map(|line| format!("{before}{line}{after}")).collect::<String>()
    };
    let texts = [
        text.to_owned(),
        format!("\u{feff}{text}"),
        format!("\n  \n{text}\n\n \n"),
        format!("```text\n{text}\n```\n"),
        text.replace(' ', "\u{a0}"),
        each_line("", "\r\n"),
        each_line("", "\r"),
        each_line("", "\n\n"),
        each_line("", " \n"),
        each_line("    ", "\n"),
        each_line("\t", "\n"),
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes].into_iter().filter(|_| cfg!(feature = "files"));
    texts.into_iter().map(String::into_bytes).chain(wide.map(utf16)).collect()
}

#[test]
fn every_dialect_reads_the_same_however_it_is_saved() {
    let samples = SAMPLES.iter().map(|&(text, dialect, rows)| (text, dialect, grid(rows)));
    for (text, dialect, expected) in
        samples.chain(DRAWINGS.iter().map(|&text| (text, Dialect::ThinWalls, drawn())))
    {
        for bytes in as_saved(text) {
            for reader in [Reader::new(), Reader::new().dialect(dialect)] {
                let shown = String::from_utf8_lossy(&bytes);
                let maze =
                    reader.read(&bytes).unwrap_or_else(|error| panic!("{error} in {shown:?}"));
                assert_eq!(
                    (maze.dialect(), maze.into_grid()),
                    (dialect, expected.clone()),
                    "{shown:?}"
                );
            }
        }
    }
}

#[test]
fn a_title_is_left_out_or_named_in_the_error() {
    for text in SAMPLES.iter().map(|sample| sample.0).chain(DRAWINGS.iter().copied()) {
        let expected = text.parse::<Grid>().unwrap();
        for title in
            ["Level one", "# my maze, v2", "Maze 12: the cellar\n=====", "迷路です、どうぞ"]
        {
            assert_eq!(format!("{title}\n\n{text}").parse::<Grid>().expect(text), expected);
        }
        let titled = format!("Maze\n{text}");
        assert_eq!(Reader::new().header(true).read(&titled).unwrap().into_grid(), expected);
        match titled.parse::<Grid>() {
            Ok(read) => assert_eq!(read, expected),
            Err(error) => assert!(error.to_string().contains("\"Maze\""), "{error} in {text:?}"),
        }
    }
}

#[test]
fn errors_have_a_line_a_column_and_a_cause() {
    use ErrorKind::*;
    let cases = [
        ("", Empty, 1, 1, "empty"),
        (" \n\n```\n```", Empty, 1, 1, "empty"),
        ("[[]]", Empty, 1, 3, "empty"),
        (",,\n,,", Empty, 1, 1, "empty"),
        ("S..\n.G", Ragged, 2, 3, "2 cells"),
        ("\n  S.\n  ..G", Ragged, 3, 5, "line 2"),
        ("........\n................", Ragged, 2, 9, "16 cells"),
        ("0,1\n0,1,0", Ragged, 2, 5, "3 cells"),
        ("[[0,1],[0]]", Ragged, 1, 10, "1 cells"),
        ("#####\n#S G#\n# #\n#####", Ragged, 3, 4, "3 cells"),
        ("S.\r\n.?", UnknownGlyph, 2, 2, "'?'"),
        ("S.k.G", UnknownGlyph, 1, 3, "'k'"),
        ("é.\n..", UnknownGlyph, 1, 1, "'é'"),
        ("#.X\n...", UnknownGlyph, 1, 3, "'X'"),
        ("**#\nS.G", UnknownGlyph, 1, 1, "'*'"),
        ("S..\n.. G", UnknownGlyph, 2, 3, "' '"),
        ("010\n020", UnknownGlyph, 2, 2, "'2'"),
        ("0,1\n0,2", UnknownGlyph, 2, 3, "ids"),
        ("2 1\n1 2", UnknownGlyph, 1, 1, "ids"),
        ("0,,1\n0,1,1", UnknownGlyph, 1, 3, "empty"),
        ("0,0.5", UnknownGlyph, 1, 3, "0.5"),
        ("0,1\nnan,1", UnknownGlyph, 2, 1, "nan"),
        ("[[0 ... 1]\n [0 ... 1]]", UnknownGlyph, 1, 5, "left out"),
        ("S.\n.s", DuplicateStart, 2, 2, "line 1, column 1"),
        ("S.1G", UnpairedPortal, 1, 3, "no twin"),
        ("S111", UnpairedPortal, 1, 4, "third"),
        ("# # #\n# S #", Ambiguous, 1, 1, "5 columns with spaces for floor, or 3"),
        ("#S #\n   \n#  G", Ambiguous, 2, 1, "row of floor"),
        ("0.0\n0.0", Ambiguous, 1, 1, "Westminster"),
        ("{0, 1,\n 1, 0}", Ambiguous, 2, 2, "one long row"),
        ("2\n1 2\nM*\n0\n1 2\nM*\n0", Ambiguous, 1, 1, "2 forests"),
        ("[[0,1],[1,0]", Malformed, 1, 1, "never closed"),
        ("[[0,1},[1,0]]", Malformed, 1, 6, "closes nothing"),
        ("[[0,1]] [[1,0]]", Malformed, 1, 9, "second matrix"),
        ("[[0,1],1]", Malformed, 1, 8, "outside every row"),
        ("[0,[1]]", Malformed, 1, 4, "among the cells"),
        ("[[0,,1]]", Malformed, 1, 5, "missing"),
        ("{\"maze\": [[0]]}", Malformed, 1, 8, "object"),
        ("[[[0]]]", TooLarge, 1, 3, "limit of 2"),
        ("+--+--+\n|S  G |", Malformed, 2, 1, "alternate"),
        ("+--+--+\n|S|  G|\n+--+--+", Malformed, 2, 3, "out of line"),
        ("+--+--+\n|S   G|\n+- +--+", Malformed, 3, 2, "whole wall"),
        ("+-----+\n|S   G|\n+-----+", Malformed, 2, 6, "second glyph"),
        ("+--+--+\n|S   G|\n+--+", Ragged, 3, 5, "4 characters"),
        ("type octile\nheight 2\nwidth 2\nmap\n..", Malformed, 4, 1, "only 1 follow"),
        ("type octile\nheight 1\nwidth 2\nmap\n..\n..", Malformed, 6, 1, "more follow"),
        ("type octile\nheight 1\nwidth 2\nmap\n...", Ragged, 5, 4, "header gives 2"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n.", TooLarge, 4, 1, "limit of 1073741824"),
        ("type octile\nheight -1\nwidth 2\nmap\n..", Malformed, 2, 8, "height"),
        ("version 1\n0 a.map 2 2 0 0 1 1 1.4", UnknownGlyph, 1, 1, "scenario"),
    ];
    for (text, kind, line, column, words) in cases {
        let error = text.parse::<Grid>().expect_err(text);
        assert_eq!(
            (error.kind(), error.line(), error.column()),
            (kind, Some(line), Some(column)),
            "{error} in {text:?}"
        );
        assert!(error.to_string().contains(words), "{error} in {text:?}");
    }
    assert_fails(
        Reader::new().read(b"S.\n.\xff"),
        ErrorKind::Malformed,
        "line 2, column 2: this is not UTF-8",
    );
    #[cfg(feature = "files")]
    assert_fails(Reader::new().read(b"\xff\xfeS\0.\0G"), ErrorKind::Malformed, "line 1, column 3");
}

#[test]
fn options_settle_what_is_ambiguous() {
    let read = |reader: Reader, text| reader.read(text).unwrap().into_grid();
    assert_eq!(read(Reader::new().spaced(true), "# # #\n#   S"), grid("###/#.S"));
    assert_eq!(read(Reader::new().spaced(false), "# # #\n#   S"), grid("#.#.#/#...S"));
    assert_eq!(
        read(Reader::new().dialect(Dialect::Ascii), "#S #\n    \n# G"),
        grid("#S.#/..../#.G.")
    );
    assert_eq!(read(Reader::new().dialect(Dialect::Westminster), "0.0\n0.0"), grid("#.#/#.#"));
    assert_eq!(read(Reader::new().dialect(Dialect::Matrix), "0.0\n0.0"), grid("./."));
    assert_eq!(read(Reader::new().cell_size(2), "+-----+\n|S   G|\n+-----+"), grid("S.G"));
    assert_eq!(read(Reader::new().empty_ids([-1]), "-1,395\n0,-1"), grid(".#/#."));
    assert_eq!(read(Reader::new().solid_ids([7, 12]), "12\n1\n7"), grid("#/./#"));
    assert_fails(
        Reader::new().dialect(Dialect::Tiles).read("0,1"),
        ErrorKind::InvalidOption,
        "ids",
    );
    assert_fails(Reader::new().cell_size(0).read("."), ErrorKind::InvalidOption, "cell size");
}

#[test]
fn a_legend_is_case_sensitive_and_overrides_the_dialect() {
    let reader = Reader::new()
        .legend("aAG", Glyph::Mark)
        .legend("█*", Glyph::Wall)
        .legend("@", Glyph::Start)
        .legend("p", Glyph::Portal);
    let level = reader.read("@a█Gp\n*A.gp").unwrap().into_grid();
    let mut expected = grid("S.#.1/#..G1");
    for (at, name) in [((0, 1), 'a'), ((1, 1), 'A'), ((0, 3), 'G')] {
        expected.set_mark(at, Some(name)).unwrap();
    }
    assert_eq!(level, expected);
    assert_eq!(expected.to_text_for(&reader).unwrap_err().kind(), ErrorKind::Unwritable);
    assert_fails(reader.read("@P"), ErrorKind::UnknownGlyph, "'P'");

    let swapped =
        Reader::new().legend("1", Glyph::Open).legend("0", Glyph::Wall).legend("9", Glyph::Goal);
    for text in ["111111110\n011111119", "1,1,1,1,1,1,1,1,0\n0,1,1,1,1,1,1,1,9"] {
        assert_eq!(swapped.read(text).unwrap().into_grid(), grid("........#/#.......G"));
    }
    assert_eq!(
        Reader::new().legend("█", Glyph::Wall).read("████\n█S G\n████").unwrap().into_grid(),
        grid("####/#S.G/####")
    );
}

#[test]
fn openings_become_the_ends_only_when_asked_and_clear() {
    let ends = |text: &str| {
        let level =
            Reader::new().mark_openings(true).read(text.replace('/', "\n")).unwrap().into_grid();
        level
            .start()
            .zip(level.goals().next())
            .map(|(start, goal)| [start.row, start.col, goal.row, goal.col])
    };
    assert_eq!(ends("##.#/...#/#.##"), Some([0, 2, 2, 1]));
    assert_eq!(ends("####/#.../..##/####"), Some([1, 3, 2, 0]));
    assert_eq!(ends("###/.../###"), Some([1, 0, 1, 2]));
    assert_eq!(ends("#.#/.../###"), None);
    assert_eq!(ends("#.#/#S#/#.#"), None);
    assert_eq!(ends("+-+ +/|   |/+ +-+"), Some([0, 1, 0, 0]));
    assert_eq!(ends("+-+-+/|/+ + +/    |/+-+-+"), Some([0, 1, 1, 0]));
    assert_eq!(grid("#.#/#.#").start(), None);
}

#[test]
fn the_judges_input_is_held_to_its_numbers() {
    for bytes in as_saved("2\n1 3\n*.M\n0\n2 2\nMX\n.*\n7") {
        let cases = Vec::from_iter(
            read_luck_cases(bytes).unwrap().into_iter().map(|case| (case.grid, case.guess)),
        );
        assert_eq!(cases, [(grid("G.S"), 0), (grid("S#/.G"), 7)]);
    }
    assert_fails(
        read_luck_cases("2\n1 2\nM*\n0"),
        ErrorKind::Malformed,
        "before the size of case 2",
    );
    assert_fails(read_luck_cases("1\n1 2\nM*"), ErrorKind::Malformed, "before the guess");
    assert_fails(read_luck_cases("1\n1 2\nM*\n0\n1 2"), ErrorKind::Malformed, "line 5");
    assert_fails(read_luck_cases("1\n1 2\nM*\n-1"), ErrorKind::Malformed, "line 4");
    assert_fails(read_luck_cases("1\n1 2 3\nM*\n0"), ErrorKind::Malformed, "line 2");
    assert_fails(read_luck_cases("1\n1 2\nM.\n0"), ErrorKind::MissingGoal, "line 2");
    assert_fails(
        read_luck_cases("1\n1 99999999999999999999999\nM*\n0"),
        ErrorKind::TooLarge,
        "line 2, column 3",
    );
}

#[test]
fn scenarios_put_x_before_y() {
    for bytes in as_saved("version 1.0\n3\tmy map.map\t9\t5\t8\t1\t2\t4\t7.24") {
        let [scenario] = &read_scenarios(bytes).unwrap()[..] else { panic!() };
        assert_eq!(
            (scenario.bucket, &*scenario.map, scenario.rows, scenario.cols),
            (3, "my map.map", 5, 9)
        );
        assert_eq!(
            (scenario.start, scenario.goal, scenario.length),
            (Pos::new(1, 8), Pos::new(4, 2), 7.24)
        );
    }
    assert_fails(read_scenarios("version 2"), ErrorKind::Malformed, "version 1");
    assert_fails(read_scenarios("version 1\n0 a 2 2 0 0 1 1"), ErrorKind::Malformed, "nine fields");
    assert_fails(
        read_scenarios("version 1\n0 a 2 2 0 0 2 1 1"),
        ErrorKind::OutOfBounds,
        "line 2, column 13",
    );
    assert_fails(read_scenarios("version 1\n0 a 2 2 0 0 1 1 NaN"), ErrorKind::Malformed, "length");
}

#[test]
fn a_stray_separator_is_shown_where_it_stands() {
    for text in ["S..#\n.,..\n#..G", "S..#\n.;..\n#..G"] {
        assert_fails(text.parse::<Grid>(), ErrorKind::UnknownGlyph, "line 2, column 2");
    }
}
