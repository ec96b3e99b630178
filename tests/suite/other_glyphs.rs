//! Mazes in other people's glyphs, and texts that could be two mazes.

use mazeroll::formats::{Dialect, Glyph, Reader};
use mazeroll::{ErrorKind, Grid, Level};

use crate::support::{assert_fails, grid};

#[test]
fn stars_dashes_and_letters_stand_in_only_for_what_is_missing() {
    for (text, rows) in [
        ("A..\n..B", "S../..G"),
        ("*****\n*A B*\n*****", "#####/#S.G#/#####"),
        ("XAX\nX.B", "#S#/#.G"),
        ("S-*\n*-G", "S.#/#.G"),
        ("S,-,#\n#,-,G", "S.#/#.G"),
        ("+-+-+\n|A B|\n+-+-+", "SG"),
    ] {
        assert_eq!(text.parse::<Grid>().expect(text), grid(rows), "{text:?}");
    }
    for (text, glyph) in [
        ("A.G\n..B", "'A'"),
        ("A.B\n..B", "'A'"),
        ("S*#\n**G", "'*'"),
        ("S.-\n#.G", "'-'"),
        ("#S -#\n## G#", "'-'"),
    ] {
        assert_fails(text.parse::<Grid>(), ErrorKind::UnknownGlyph, glyph);
    }
    assert_fails(
        Reader::new().legend("C", Glyph::Mark).read("A.BC"),
        ErrorKind::UnknownGlyph,
        "'A'",
    );
    // The dashes below this title are a row.
    assert_eq!("Level 1\n----\nS#-G".parse::<Grid>().unwrap(), grid("..../S#.G"));
}

#[test]
fn a_lake_without_holes_is_told_from_a_level_with_several_goals() {
    for (text, rows) in [("SFF\nFFG", "S../..G"), ("[\"FFF\", \"GFS\"]", ".../G.S")] {
        let lake = Reader::new().read(text).unwrap();
        assert_eq!((lake.dialect(), lake.grid()), (Dialect::FrozenLake, &grid(rows)));
    }
    let native = Reader::new().dialect(Dialect::Native);
    for text in
        ["SFG\n", "SFFFFG\n", "SOO\n", "SOOO\n###O\nGOOO\n", "SFF\nFFF\n", "####GG\nS.####\n"]
    {
        assert_eq!(native.read(text).unwrap().grid().to_text().unwrap(), text);
    }
    let pieces = Reader::new().legend("AB", Glyph::Mark);
    assert_eq!(pieces.read("A12\nB21").unwrap().grid().to_text_for(&pieces).unwrap(), "A12\nB21\n");
    let goals = native.read("SFF\nFFG").unwrap().into_grid();
    assert_eq!(goals.to_text().unwrap().parse::<Grid>().unwrap(), goals);
    let level = "dialect: native\nSFF\nFFG".parse::<Level>().unwrap();
    assert_eq!(level.to_text().unwrap().parse::<Level>().unwrap().grid(), &goals);
}

#[test]
fn ends_beside_the_size_are_taken_if_only_one_reading_fits() {
    const MAZE: &str = "11111\n10001\n11111";
    for numbers in ["3 5 1 1 1 3", "5 3 1 1 3 1", "3 5 2 2 2 4", "3 5\n1 1\n1 3", "3,5\n2,2,4,2"] {
        let text = format!("{numbers}\n{MAZE}");
        assert_eq!(text.parse::<Grid>().expect(&text), grid("#####/#S.G#/#####"));
    }
    let fails = |text: &str, kind, words| assert_fails(text.parse::<Grid>(), kind, words);
    fails("3 3 1 1 2 2\n...\n...\n...", ErrorKind::Ambiguous, "(1, 1) and (2, 2), or (0, 0)");
    fails("2 2 0 0 0 1\n..\n..", ErrorKind::Ambiguous, "(0, 1), or (0, 0) and (1, 0)");
    fails(&format!("3 5 0 0 1 3\n{MAZE}"), ErrorKind::Malformed, "miss the open cells");
    fails(&format!("4 5 1 1 1 3\n{MAZE}"), ErrorKind::Malformed, "4 by 5");
    let told = Reader::new().header(true).read("2 2 0 0 0 1\n..\n..").unwrap();
    assert_eq!(told.grid(), &grid("../.."));
}

#[test]
fn a_row_of_tile_names_is_never_dropped() {
    let tiles = Reader::new().solid_ids([1]);
    for text in [
        "wall,wall,wall\n1,2,1",
        "grass,water,wall\n1,2,1\n2,2,2",
        "tile1,tile2,tile3\n1,2,1",
        "wall,wall,wall,\n1,2,1,",
        "wall,,wall\n1,,1",
        "wall,grass,rock\n0,2,1",
        "wall\n12\n7",
        "wall wall wall\n1 2 1",
    ] {
        assert_fails(tiles.read(text), ErrorKind::Ambiguous, "Tiled");
    }
    assert_fails("wall,wall\n0,1".parse::<Grid>(), ErrorKind::Ambiguous, "Tiled");
    assert_eq!(tiles.header(true).read("left,right\n1,2").unwrap().grid(), &grid("#."));
    assert_eq!("col1,col2,col3\n0,0,1".parse::<Grid>().unwrap(), grid("..#"));
}

#[test]
fn two_framed_mazes_are_not_joined() {
    for maze in ["111\n101\n111", "1,1,1\n1,0,1\n1,1,1", "# ##\n#  #\n## #"] {
        for count in [2, 3] {
            let text = vec![maze; count].join("\n\n");
            assert_fails(text.parse::<Grid>(), ErrorKind::Ambiguous, "line 5, column 1: a second");
        }
    }
    assert_eq!("###\n#S#\n\n#G#\n###".parse::<Grid>().unwrap(), grid("###/#S#/#G#/###"));
}

#[test]
fn a_separator_in_quotes_parts_nothing() {
    let read = Reader::new().legend(",", Glyph::Wall).read("S,\",\",.\n., \",\",G");
    if cfg!(feature = "files") {
        assert_eq!(read.unwrap().grid(), &grid("S#./.#G"));
        let quote = Reader::new().legend("\"", Glyph::Goal).read("S,.,\"\"\"\"");
        assert_eq!(quote.unwrap().grid(), &grid("S.G"));
        assert_fails("0,\"0,1\"\n0,0,1".parse::<Grid>(), ErrorKind::UnknownGlyph, "\"0,1\" is not");
    } else {
        assert_fails(read, ErrorKind::Malformed, "feature `files`");
    }
}

#[test]
fn a_value_in_a_message_is_cut_short() {
    let long = "k".repeat(5000);
    for text in [format!("0,1\n0,{long}"), format!("{{\"version\": 1, \"{long}\": 0}}")] {
        let message = text.parse::<Grid>().unwrap_err().to_string();
        assert!(message.len() < 300, "{message}");
    }
}
