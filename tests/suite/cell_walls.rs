//! Mazes that give the walls of each cell.

use mazeroll::formats::{Dialect, Reader};
use mazeroll::{ErrorKind, Grid};

use crate::reading::as_saved;
use crate::support::assert_fails;

const DRAWN: &str = "+-+-+-+\n|   | |\n+ + + +\n| |   |\n+-+-+-+";
pub const HEX: &str = "93B\nEC6";
pub const NUM: &str =
    "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1";
pub const PYAMAZE: &str = "  cell  ,E,W,N,S\n\"(1, 1)\",1,0,0,1\n\"(2, 1)\",0,0,1,0\n\
                           \"(1, 2)\",0,1,0,1\n\"(2, 2)\",1,0,1,0\n\"(1, 3)\",0,0,0,1\n\"(2, 3)\",0,1,1,0";

#[test]
fn three_formats_give_one_maze() {
    let expected = DRAWN.parse::<Grid>().unwrap();
    let others = [
        "93b\nec6",
        "9 3 B\nE C 6",
        "Level one\n2 3\n93B\nEC6",
        &PYAMAZE.replace(",0", ";0"),
        &format!("Saved maze,,,,\n,,,,\n{PYAMAZE}"),
    ];
    for bytes in [HEX, NUM, PYAMAZE].into_iter().chain(others).flat_map(as_saved) {
        let shown = String::from_utf8_lossy(&bytes);
        let maze = Reader::new().read(&bytes).expect(&shown);
        assert_eq!((maze.dialect(), maze.grid()), (Dialect::ThinWalls, &expected), "{shown}");
    }
}

#[test]
fn masks_have_their_ends_below_them_or_in_their_frame() {
    let expected = "+-+-+-+\n|   |G|\n+ + + +\n|S|   |\n+-+-+-+".parse::<Grid>().unwrap();
    for ends in ["0,1\n2,0", "0,1\n2,0\nNESEN", "1,0\n0,2\nNESEN"] {
        assert_eq!(format!("{HEX}\n\n{ends}").parse::<Grid>().expect(ends), expected);
    }
    let open = Reader::new().mark_openings(true).read("93A\nAC6").unwrap().into_grid();
    assert_eq!((open.start(), open.goals().next()), (Some((0, 2).into()), Some((1, 0).into())));
}

#[test]
fn faults_have_their_places() {
    use ErrorKind::*;
    let without_last = |text: &str| text.rsplit_once('\n').unwrap().0.to_owned();
    for (text, kind, words) in [
        (
            "93B\nEC6".replace('C', "4"),
            Malformed,
            "line 2, column 1: cell (1, 0) has a wall to the E",
        ),
        (NUM.replace("2 1 1 1 0 1", "2 1 1 1 1 1"), Malformed, "at line 5, column 1, has none"),
        (PYAMAZE.replace("1)\",1", "1)\",0"), Malformed, "line 2, column 1: cell (0, 0)"),
        (without_last(PYAMAZE), Malformed, "only 5 have a line"),
        (PYAMAZE.replace("(2, 3)", "(1, 3)"), Malformed, "line 7, column 1: an earlier line"),
        (PYAMAZE.replace("(2, 3)", "(0, 3)"), Malformed, "line 7, column 1: expected a row"),
        (format!("{NUM}\n30000 30000 1 1 1 1"), Malformed, "only 7 have a line"),
        (format!("{NUM}\n9999999 0 1 1 1 1"), TooLarge, "line 7"),
        ("6C4\n139".into(), Ambiguous, "the other way round"),
        ("93B\nAAA\nAAAA".into(), Ragged, "line 3"),
        ("93B\nAAA\nEC?".into(), Malformed, "line 3, column 1: expected a row of hex"),
        (format!("{HEX}\n0,1\n3,0"), OutOfBounds, "line 3"),
        (format!("{HEX}\n0,1\n2,0\nNEE"), Malformed, "line 5, column 1: \"NEE\" is no path"),
        ("0 0 0 0 1 1\n0 1 1 0 0 1\n1 0 0 1 1 0\n1 1 1 1 0 0".into(), Ambiguous, "a matrix, or"),
    ] {
        assert_fails(text.parse::<Grid>(), kind, words);
    }
}
