//! Text as people paste and export it.

use mazeroll::formats::{Dialect, Glyph, Reader};
use mazeroll::{ErrorKind, Grid};

use crate::reading::as_saved;
use crate::support::{assert_fails, grid};

#[track_caller]
fn assert_reads(reader: &Reader, text: &str, rows: &str) {
    let read = reader.read(text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    assert_eq!(read.into_grid(), grid(rows), "{text:?}");
}

#[track_caller]
fn assert_reads_however_saved(reader: &Reader, text: &str, expected: &Grid) {
    for bytes in as_saved(text) {
        let shown = String::from_utf8_lossy(&bytes);
        let read = reader.read(&bytes).unwrap_or_else(|error| panic!("{error} in {shown:?}"));
        assert_eq!(read.grid(), expected, "{shown:?}");
    }
}

#[test]
fn a_flipped_tile_keeps_its_id() {
    for flags in 0..16_u32 {
        let [solid, empty] = [7, 2].map(|id| flags << 28 | id);
        let unsigned = format!("{solid},{empty}");
        let signed = format!("{},{}", solid.cast_signed(), empty.cast_signed());
        for text in [unsigned, signed] {
            assert_reads(&Reader::new().solid_ids([7]), &text, "#.");
            assert_reads(&Reader::new().empty_ids([2]), &text, "#.");
        }
    }
    assert_reads(&Reader::new().solid_ids([2_147_483_655, -1]), "2147483655,7,-1", "#.#");
    assert_reads(&Reader::new().solid_ids([7]), "4294967303,7", ".#");
}

#[test]
fn packed_digits_are_a_cell_each_under_tile_ids() {
    for reader in [Reader::new().empty_ids([1]), Reader::new().solid_ids([0])] {
        assert_reads_however_saved(&reader, "110\n101", &grid("..#/.#."));
        assert_reads(&reader, "[\"S10\", \"01G\"]", "S.#/#.G");
        assert_reads(&reader, "111111111111111111110", "....................#");
        assert_fails(reader.read("1101\n101"), ErrorKind::Ragged, "line 2");
    }
    let reader = Reader::new().solid_ids([7]);
    assert_reads(&reader, "1727\n7222", ".#.#/#...");
    assert_fails(reader.read("1727\n72222"), ErrorKind::Ragged, "line 2");
    assert_reads(&reader, "12\n7\n1073741831", "./#/#");
    assert_reads(&reader, "7.0\n2.0", "#/.");
    assert_fails(reader.read("17\n27"), ErrorKind::Ambiguous, "spaced");
    assert_reads(&reader.clone().spaced(false), "17\n27", ".#/.#");
    assert_reads(&reader.spaced(true), "17\n27", "./.");
}

#[test]
fn only_octile_maps_are_read() {
    let map = |kind| format!("type {kind}\nheight 1\nwidth 2\nmap\n.@");
    assert_reads(&Reader::new(), &map("Octile"), ".#");
    assert_fails(map("hex").parse::<Grid>(), ErrorKind::Malformed, "line 1, column 6");
}

#[test]
fn a_row_of_spaces_is_a_row_where_spaces_are_floor() {
    let plain = Reader::new();
    for (text, rows) in
        [("#S###\n     \n###E#", "#S###/...../###G#"), ("XMXXX\n     \nXXX*X", "#S###/...../###G#")]
    {
        assert_reads_however_saved(&plain, text, &grid(rows));
    }
    // With no frame, spaces beside these would be more floor.
    assert_reads(&plain, "#S # \n     \n#  E#", "#S.#./...../#..G#");
    assert_reads(&plain, "     \n#S#E#\n     \n     ", "...../#S#G#/...../.....");
    assert_reads(&plain, r#"["S#G", "   "]"#, "S#G/...");
    assert_reads(&plain, "[['S', '#', 'G'], [' ', ' ', ' ']]", "S#G/...");
    assert_reads(&plain.clone().dialect(Dialect::Ascii), "#S##\n   \n##G#", "#S##/..../##G#");

    assert_reads(&plain, "#S.#\n    \n##G#", "#S.#/##G#");
    assert_reads(&plain, "#S #\n \n##G#", "#S.#/##G#");
    let screen = ["", "#S #", "##G#", ""].map(|line| format!("{line:80}\n")).concat();
    assert_reads(&plain, &screen, "#S.#/##G#");
}

#[test]
fn blank_cells_are_floor_unless_floor_is_written_out() {
    let plain = Reader::new();
    for (text, rows) in [
        ("#,,G,\nS,#,,#", "#.G./S#.#"),
        ("S,#,G\n , , \n#,#,#", "S#G/.../###"),
        (",,\nS,#,G\n,,", ".../S#G/..."),
        ("S,#,\n,#,\nG,#,", "S#./.#./G#."),
        ("1;;1\n;1;", "#.#/.#."),
        ("\"1\",\"\"\n\"\",\"1\"", "#./.#"),
        ("S,.,G,,\n#,#,#,,", "S.G/###"),
        ("S,.,G\n,,\n#,#,#", "S.G/###"),
    ] {
        assert_reads_however_saved(&plain, text, &grid(rows));
    }
    assert_reads(&plain, "\tS\t#\n\t\t\n#\tG\t", ".S#/.../#G.");
    assert_reads(&Reader::new().solid_ids([7]), "7,,7\n,,7", "#.#/..#");
    assert_fails(Reader::new().solid_ids([7]).read("7,,2"), ErrorKind::UnknownGlyph, "empty");
    assert_fails(plain.read("S,,.\n#,#,G"), ErrorKind::UnknownGlyph, "legend");
    assert_reads(&Reader::new().legend(" ", Glyph::Open), "S,,.\n,,\n#,#,G", "S../.../##G");
    assert_reads(&Reader::new().legend(" ", Glyph::Wall), "S,,.\n.,.,G", "S#./..G");
}

#[test]
fn a_legend_leaves_spaces_as_they_were() {
    for meaning in [Glyph::Open, Glyph::Wall, Glyph::Mark] {
        let reader = Reader::new().legend("k", meaning);
        assert_reads(&reader, "#S #\n## #\n#E #", "#S.#/##.#/#G.#");
        assert_reads(&reader, "# # #\n#S  E", "#.#.#/#S..G");
        assert_reads(&reader, "#S#\n#E ", "#S#/#G.");
    }
    let reader = Reader::new().legend("k", Glyph::Open);
    assert_reads(&reader, "#S k\n## E", "#S../##.G");
    assert_reads(&reader, "# S k\nk # E", "#S./.#G");
}

#[test]
fn the_labels_of_a_table_are_left_out() {
    let plain = Reader::new();
    for text in [
        ",0,1,2\n0,0,0,1\n1,1,0,0\n2,0,1,0",
        "\"\";\"0\";\"1\";\"2\"\n0;0.0;0.0;1.0\n1;1.0;0.0;0.0\n2;0.0;1.0;0.0",
        "\t0\t1\t2\n0\t0\t0\t1\n1\t1\t0\t0\n2\t0\t1\t0",
        "   0  1  2\n0  0  0  1\n1  1  0  0\n2  0  1  0",
        "Unnamed: 0,0,1,2\n0,.,.,#\n1,#,.,.\n2,.,#,.",
        ",A,B,C\n1,,,#\n2,#,,\n3,,#,",
    ] {
        assert_reads_however_saved(&plain, text, &grid("..#/#../.#."));
    }
    assert_reads(&plain, ",0,1\n0,1,0\n1,0,0", "#./..");
    assert_reads(&plain, "0,1,2,3\n0,0,1,1", "..##");
    assert_reads(&plain, "0,1\n1,0\n2,0\n3,1", "#/././#");
    assert_fails(plain.read("0,1\n1,0\n2,0"), ErrorKind::UnknownGlyph, "2 is not");
    assert_reads(&plain, "0,1\n1,0", ".#/#.");
    assert_fails(plain.read(",0,1\n0,1,0\n2,0,0"), ErrorKind::UnknownGlyph, "line 1");
    assert_fails(plain.header(false).read("0,1,2,3\n0,0,1,1"), ErrorKind::UnknownGlyph, "2 is not");

    let tiles = Reader::new().solid_ids([2]);
    assert_reads(&tiles, ",0,1,2\n0,2,5,5", "#..");
    assert_reads(&tiles, "0,1,2\n2,5,5", "..#/#..");
    assert_reads(&tiles.clone().header(true), "0,2,5\n1,5,5", "#./..");
    assert_reads(&tiles.header(true), "0,1,2\n2,5,5", "#..");

    let weights = Reader::new().weights(true);
    assert_reads(&weights, ",0,1,2\n0,3,0,5", ".#.");
    assert_fails(weights.read("0,1,2,3\n3,0,5,5"), ErrorKind::Ambiguous, "header");
    assert_reads(&weights.clone().header(true), "0,1,2,3\n3,0,5,5", ".#..");
    assert_reads(&weights.header(false), "0,1,2,3\n3,0,5,5", "#.../.#..");
}

#[test]
fn a_size_line_is_left_out_if_it_agrees() {
    let plain = Reader::new();
    for size in ["2 4", "4 2", "1\n2 4", "2\n4", "2x4", "2,4,,", "Level one\n2 4"] {
        for (maze, rows) in [
            ("S.#.\n..#G", "S.#./..#G"),
            ("M.X.\n..X*", "S.#./..#G"),
            ("S ##\n#  E", "S.##/#..G"),
            ("1010\n0010", "#.#./..#."),
            ("1 0 1 0\n0 0 1 0", "#.#./..#."),
            ("1,0,1,0\n0,0,1,0", "#.#./..#."),
        ] {
            assert_reads_however_saved(&plain, &format!("{size}\n{maze}"), &grid(rows));
        }
    }
    for size in ["2", "2 2", "1\n2"] {
        assert_reads(&plain, &format!("{size}\nS#\n.G"), "S#/.G");
        assert_reads(&plain, &format!("{size}\n0 1\n0 0"), ".#/..");
    }
    assert_reads(&Reader::new().empty_ids([1]), "2 4\n1101\n1110", "..#./...#");
    assert_reads(&plain, "1 1\n0 1", "##/.#");

    assert_fails(
        plain.read("3 4\nS.#.\n..#G"),
        ErrorKind::Malformed,
        "3 by 4, but the maze below it has 2 rows",
    );
    assert_fails(plain.read("2\n1 2\nSG\n1 2\nGS"), ErrorKind::Ambiguous, "2 cases");
    assert_fails(plain.read("2 4\nS.#.\n.?#G"), ErrorKind::UnknownGlyph, "line 3, column 2");

    let weights = Reader::new().weights(true);
    assert_reads(&weights, "1 3\n5 0 5", ".#.");
    assert_fails(weights.read("1 2\n5 0"), ErrorKind::Ambiguous, "header");
    assert_reads(&weights.clone().header(true), "1 2\n5 0", ".#");
    assert_reads(&weights.header(false), "1 2\n5 0", "../.#");
}

#[test]
fn a_row_with_a_mistake_is_never_taken_for_a_title() {
    for text in [
        "#.ab.#\n#S..G#",
        "###oops###\n#S..G#",
        "AB..G\n....",
        "Cellar\n#S..G#",
        "## IN ##\n#S    G#",
        "0,oops,1\n0,0,1",
        "oops 0 1 1\n0 0 1 1",
    ] {
        assert_fails(text.parse::<Grid>(), ErrorKind::UnknownGlyph, "a row or a title");
    }
    let plain = Reader::new();
    assert_reads(&plain, "Level 1\n#S   G#", "#S...G#");
    assert_reads(&plain.clone().header(true), "Cellar\n======\n#S..G#", "#S..G#");
    assert_fails(plain.read("Level 1,,\n,,\nS,#,G"), ErrorKind::Ambiguous, "gap below the title");
    assert_reads(&plain.clone().header(true), "Level 1,,\n,,\nS,#,G", ".../S#G");
    assert_reads(&plain, "Level 1,,\n0,0,1", "..#");
    assert_reads(&plain, "Here is the maze:\n```\nS.G\n```", "S.G");
    assert_reads(&plain.clone().header(true), "Cellar\n#S..G#", "#S..G#");
    assert_fails(
        plain.clone().header(false).read("Level 1\nS.G"),
        ErrorKind::UnknownGlyph,
        "line 1",
    );
    assert_fails(plain.read("Level 1\nS.G\n.?."), ErrorKind::UnknownGlyph, "line 3, column 2");
}

#[test]
fn a_pasted_problem_has_its_ends() {
    const MAZE: &str = "[[0,0,1],[1,0,0]]";
    let plain = Reader::new();
    for text in [
        format!("Input: maze = {MAZE}, start = [0,0], destination = [1,2]"),
        format!(
            "Example 1:\n**Input:** maze = {MAZE}, start = [0,0], destination = [1,2]\nOutput: 3\nExplanation: [2] left"
        ),
        format!("{MAZE}\n[0,0]\n[1,2]"),
        format!("{MAZE}, [0, 0], [1, 2]"),
        format!("maze =\n{MAZE}\nstart =\n[0,0]\ndestination =\n[1,2]"),
        "grid = np.array([[0, 0, 1],\n  [1, 0, 0]])\ngoal = (1, 2)\nstart = (0, 0)".to_owned(),
    ] {
        assert_reads_however_saved(&plain, &text, &grid("S.#/#.G"));
    }
    assert_reads(&plain, &format!("maze = {MAZE}, ball = [0,0], hole = [1,1]"), "S.#/#F.");
    assert_reads(&plain, &format!("{MAZE} // from [0,0]"), "..#/#..");

    let fails =
        |tail, kind, words| assert_fails(plain.read(format!("{MAZE}\n{tail}")), kind, words);
    fails("[0,0] [2,1]", ErrorKind::OutOfBounds, "line 2, column 7");
    fails("[0,2] [1,1]", ErrorKind::Blocked, "line 2, column 1");
    fails("[0,0] [1,1] [1,2]", ErrorKind::Malformed, "one destination");
    fails("[0,0,1] [1,1]", ErrorKind::Malformed, "\"1\"");
    fails("start = [0,0], k = 3", ErrorKind::Malformed, "\"k\"");
    fails("start = [0,0], goal = [1", ErrorKind::Malformed, "cut short");
}

#[test]
fn blocks_and_emoji() {
    let plain = Reader::new();
    assert_reads(&plain, "⬛\u{fe0f}⬜\u{fe0f}\n⬜⬛\u{fe0e}", "#./.#");
    let mouse = Reader::new()
        .legend("🧱", Glyph::Wall)
        .legend("⬜\u{fe0f}", Glyph::Open)
        .legend("🐭", Glyph::Start)
        .legend("❤\u{fe0f}", Glyph::Goal);
    for text in ["🐭⬜\u{fe0f}🧱\n⬜⬜❤\u{fe0f}", "🐭 ⬜\u{fe0f} 🧱\n⬜ ⬜ ❤\u{fe0f}"]
    {
        assert_reads(&mouse, text, "S.#/..G");
    }

    // A second kind of block could be floor, a path or another wall.
    assert_fails(plain.read("█░█\nS░G"), ErrorKind::UnknownGlyph, "'░'");
    assert_fails(plain.read("#█#\nS█G"), ErrorKind::UnknownGlyph, "'█'");
    assert_reads(&Reader::new().legend("░", Glyph::Open), "█░█\nS░G", "#.#/S.G");

    let doubled = "██S ████\n██    ██\n████ E██";
    assert_fails(plain.read(doubled), ErrorKind::Ambiguous, "8 columns, or 4");
    assert_reads(&Reader::new().cell_size(2), doubled, "#S##/#..#/##G#");
    assert_reads(&Reader::new().cell_size(1), doubled, "##S.####/##....##/####.G##");
}

#[test]
fn a_tiny_lake_without_a_hole_must_be_named() {
    assert_reads(&Reader::new(), "SF\nFG", "SF/FG");
    assert_reads(&Reader::new().dialect(Dialect::FrozenLake), "SF\nFG", "S./.G");
    assert_fails("SFH\nFXG".parse::<Grid>(), ErrorKind::UnknownGlyph, "line 2, column 2");
    assert_fails("SFKFH\nFHFG".parse::<Grid>(), ErrorKind::UnknownGlyph, "line 1, column 3");
}

#[test]
fn underscores_are_walls_below_rooms() {
    let ends = Reader::new().mark_openings(true);
    let expected = ends.read("+ +-+-+\n| |   |\n+ +-+ +\n|     |\n+-+-+ +").unwrap().into_grid();
    assert_reads_however_saved(&ends, "   ___\n| |_  |\n|____ |", &expected);

    let expected = ends.read("+-+-+-+\n  |   |\n+ +-+ +\n|      \n+-+-+-+").unwrap().into_grid();
    for text in [" _____\n  |_  |\n|_____", "_____\n  |_  |\n|_____", " _ _ _\n  |_  |\n|_ _ _"] {
        assert_eq!(ends.read(text).unwrap().into_grid(), expected, "{text}");
    }

    let wide = " _______\n|___|   |\n|___|___|";
    assert_fails(wide.parse::<Grid>(), ErrorKind::Ambiguous, "2 or 4 characters");
    assert_eq!(Reader::new().cell_size(4).read(wide).unwrap().grid().cols(), 2);
    assert_fails(
        " _____\n| |_ |\n|_____|".parse::<Grid>(),
        ErrorKind::Malformed,
        "line 2, column 6",
    );
}

#[test]
fn a_format_that_is_not_read_is_named_with_its_way_in() {
    for (text, words) in [
        (
            "<?xml version=\"1.0\"?>\n<map tiledversion=\"1.10\">\n1,2,\n2,1\n</map>",
            "Tiled file; export",
        ),
        (
            r#"{"height": 2, "layers": [], "tilewidth": 16, "version": "1.10"}"#,
            "Tiled file; export",
        ),
        (r#"{"__header__": {"app": "LDtk"}, "jsonVersion": "1.5.3"}"#, "LDtk file"),
        ("image: floor.pgm\nresolution: 0.05\norigin: [0.0, 0.0, 0.0]\nnegate: 0", "ROS map"),
        ("[[0 1 0]\n ...\n [0 0 1]]", "line 2, column 2: \"...\" stands for cells that NumPy"),
        ("array([[0, ..., 1],\n [0, ..., 1]], shape=(2, 900))", "np.savetxt"),
    ] {
        let error = text.parse::<Grid>().unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[cfg(feature = "json")]
#[test]
fn the_serde_form_is_read_as_it_is_pasted() {
    let mut level = grid("S._/#.G");
    level.set_mark((0, 1), Some('\u{a0}')).and(level.set_mark((1, 1), Some('\u{fe0f}'))).unwrap();
    let json = serde_json::to_string(&level).unwrap();
    assert_reads_however_saved(&Reader::new().mark_openings(true), &json, &level);

    let unknown = "```json\n{\"version\": 1,\n \"tile\": []}\n```";
    assert_fails(unknown.parse::<Grid>(), ErrorKind::Malformed, "line 3, column 7: unknown field");
}
