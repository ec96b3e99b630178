//! Where floor is blank, no row or column is lost.

use std::cell::Cell;

use mazeroll::formats::{Glyph, Reader};
use mazeroll::{ErrorKind, Grid};
use proptest::prelude::*;

use crate::support::{assert_fails, for_all, grid};

/// Rows of `#`, `.`, an `S` and a `G`. One in four has a column of floor added at each side.
fn grids() -> impl Strategy<Value = Vec<String>> {
    let cells = (1..9_usize, 2..9_usize, 0.0..0.6).prop_flat_map(|(rows, cols, walls)| {
        (prop::collection::vec(prop::bool::weighted(walls), rows * cols), Just(cols))
    });
    let sides = [prop::bool::weighted(0.25); 2];
    (cells, any::<[prop::sample::Index; 2]>(), sides).prop_map(|((walls, cols), ends, sides)| {
        let mut cells = Vec::from_iter(walls.iter().map(|&wall| if wall { '#' } else { '.' }));
        let start = ends[0].index(cells.len());
        let goal = (start + 1 + ends[1].index(cells.len() - 1)) % cells.len();
        (cells[start], cells[goal]) = ('S', 'G');
        let [left, right] = sides.map(|is_open| if is_open { "." } else { "" });
        cells.chunks(cols).map(|row| format!("{left}{}{right}", String::from_iter(row))).collect()
    })
}

/// Whether `read` is the `rows` without floor that lies at their sides, behind a frame or a wall.
fn lacks_only_the_outside(rows: &[String], read: &Grid) -> bool {
    let left = rows.iter().map(|row| row.len() - row.trim_start_matches('.').len()).min().unwrap();
    let end = rows.iter().map(|row| row.trim_end_matches('.').len()).max().unwrap();
    let gaps = |side: &str| side.matches(|cell| cell != '#').count();
    let column = |col: usize| String::from_iter(rows.iter().map(|row| &row[col..=col]));
    let (first, last) = (column(left), column(end - 1));
    let sides = [&rows[0][left..end], &rows[rows.len() - 1][left..end], &first, &last];
    let is_framed =
        sides.iter().all(|side| side.len() > 2 && gaps(side) <= (side.len() / 4).max(1));
    let from = if is_framed || left >= 4 && gaps(&first) == 0 { left } else { 0 };
    let to = if is_framed { end } else { rows[0].len() };
    *read == Grid::from_lines(rows.iter().map(|row| &row[from..to])).unwrap()
}

/// With `--nocapture` it prints the shares.
#[test]
fn random_grids_are_right_or_refused() {
    for (name, separator, blank, least_right) in
        [("spaces", "", " ", 0.55), ("tabs", "\t", "", 1.0), ("commas", ",", "", 0.6)]
    {
        let [right, unframed, refused] = [(); 3].map(|()| Cell::new(0_u32));
        for_all(3000, grids(), |rows| {
            let cell = |glyph: char| if glyph == '.' { blank.into() } else { glyph.to_string() };
            let line = |row: &String| Vec::from_iter(row.chars().map(cell)).join(separator) + "\n";
            let text = String::from_iter(rows.iter().map(line));
            let outcome = match text.parse::<Grid>() {
                Ok(read) if read == Grid::from_lines(&rows).unwrap() => &right,
                Ok(read) => {
                    assert!(lacks_only_the_outside(&rows, &read), "{text:?} gave {read:?}");
                    &unframed
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Ambiguous, "{text:?}: {error}");
                    assert!(error.options().count() > 0, "{text:?}: {error}");
                    &refused
                }
            };
            outcome.set(outcome.get() + 1);
        });
        let counts = [right, unframed, refused].map(|count| f64::from(count.get()));
        let [right, unframed, refused] = counts.map(|count| count / counts.iter().sum::<f64>());
        println!(
            "{name}: {right:.3} exact, {unframed:.3} without the outside, {refused:.3} refused"
        );
        assert!(right >= least_right, "{name}: {right}");
    }
}

#[test]
fn floor_at_the_sides_is_kept() {
    for (text, rows) in [
        ("S  \n # \n  G", "S../.#./..G"),
        ("S  \n   \n G ", "S../.../.G."),
        ("S  G", "S..G"),
        ("       \nGS#    ", "......./GS#...."),
        ("S  \n## \nG  ", "S../##./G.."),
        ("S\t\t\n#\t#\t\nG\t\t", "S../##./G.."),
        ("\t\tS\n\t1\t\nG\t\t", "..S/.#./G.."),
        ("3 3\n  S\n ##\n  G", "..S/.##/..G"),
        ("3 2\n  S\n ##\n  G", ".S/##/.G"),
        ("3 3\nS,,\n#,#,\nG,,", "S../##./G.."),
        ("3 2\nS,,\n#,#,\nG,,", "S./##/G."),
        ("S,F,H,\nF,F,G,", "S.O/..G"),
        ("#,#,#,\nS,,G,\n#,#,#,", "###/S.G/###"),
    ] {
        assert_eq!(text.parse::<Grid>().expect(text), grid(rows), "{text:?}");
    }
    assert_eq!(Reader::new().solid_ids([12]).read("12\t\n\t12").unwrap().grid(), &grid("#./.#"));
}

#[test]
fn blanks_that_may_not_be_floor_are_refused_until_a_legend_says_so() {
    for (text, words, rows) in [
        ("  S\n ##\n  G", "indentation", "..S/.##/..G"),
        ("S     \n##    \nG     ", "padding", "S...../##..../G....."),
        ("S,,\n#,#,\nG,,", "separator", "S../##./G.."),
        ("S,#,G,,\n#,#,#,,", "separator", "S#G../###.."),
        (" AB \n ## ", "indentation", ".SG./.##."),
    ] {
        assert_fails(text.parse::<Grid>(), ErrorKind::Ambiguous, words);
        assert_eq!(Reader::new().legend(" ", Glyph::Open).read(text).unwrap().grid(), &grid(rows));
    }
    assert_fails("S\n#\n\t\tG".parse::<Grid>(), ErrorKind::Ragged, "line 3");
    assert_fails("S# \n## \n#G".parse::<Grid>(), ErrorKind::Ambiguous, "padding");
    assert_fails("S  #\n## #\n\n#  G".parse::<Grid>(), ErrorKind::Ambiguous, "stripped");
}
