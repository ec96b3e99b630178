//! What is written reads back.

use mazeroll::formats::{Glyph, Reader};
use mazeroll::{ErrorKind, Grid, Pos, Tile};
use proptest::prelude::*;

use crate::support::{assert_fails, for_all, for_all_covering, grid, maps};

#[test]
fn text_reads_back_exactly_when_glyphs_can_hold_the_grid() {
    let maps = prop_oneof![4 => maps::small_terrain(3), 4 => maps::small_terrain(8), 1 => maps::wide_terrain()];
    for_all_covering(1500, (maps, any::<bool>()), &[true, false], |(map, is_marked)| {
        let mut level = map.grid();
        if !is_marked {
            level.clear_start();
            map.goals.iter().for_each(|&goal| level.set_goal(goal, false).unwrap());
        }
        let marks_fit = map.tile(map.start) == '.'
            && map.goals.iter().all(|&goal| goal != map.start && "._".contains(map.tile(goal)));
        let fits = marks_fit || !is_marked;
        if fits {
            assert_eq!(level.to_text().unwrap().parse::<Grid>().unwrap(), level);
        } else {
            assert_fails(level.to_text(), ErrorKind::Unwritable, "cannot hold");
        }
        fits
    });
}

/// The smallest grids are the ones most easily taken for another dialect.
#[test]
fn every_tiny_grid_reads_back() {
    for_all(
        3000,
        (
            1..3_usize,
            prop::collection::vec(prop::sample::select(Vec::from_iter(".#_O^>v<GF".chars())), 1..4),
            0..6_usize,
        ),
        |(rows, glyphs, portal)| {
            let native = Reader::new().dialect(mazeroll::formats::Dialect::Native);
            let mut level = native
                .read(format!("{}\n", String::from_iter(glyphs)).repeat(rows))
                .unwrap()
                .into_grid();
            if let Some(twin) = level
                .positions()
                .nth(portal)
                .filter(|&twin| portal > 0 && !level.is_goal(twin) && !level.is_goal((0, 0)))
            {
                level.set_tile((0, 0), Tile::Portal(twin)).unwrap();
            }
            assert_eq!(level.to_text().unwrap().parse::<Grid>().unwrap(), level);
        },
    );
}

#[test]
fn named_marks_need_their_legend() {
    let mut level = grid("S..");
    level.set_mark((0, 1), Some('f')).unwrap();
    assert_fails(level.to_text(), ErrorKind::Unwritable, "cell (0, 1)");
    assert_eq!(level.to_text_for(&Reader::new().legend("f", Glyph::Mark)).unwrap(), "Sf.\n");
}

#[test]
fn a_tenth_pair_of_portals_has_no_glyph() {
    let mut level = Grid::new(2, 10).unwrap();
    for col in 0..10 {
        assert_eq!(level.to_text().unwrap().parse::<Grid>().unwrap(), level);
        level.set_tile((0, col), Tile::Portal(Pos::new(1, col))).unwrap();
    }
    assert_fails(level.to_text(), ErrorKind::Unwritable, "cannot hold");
}

#[cfg(feature = "serde")]
#[test]
fn the_serde_form_holds_everything() {
    for_all(300, (maps::small_terrain(8), any::<char>()), |(mut map, name)| {
        let mut level = map.grid();
        level.set_mark(map.any_cell(), Some(name)).unwrap();
        level.set_wall(map.any_cell(), true).unwrap();
        assert_eq!(
            serde_json::from_str::<Grid>(&serde_json::to_string(&level).unwrap()).unwrap(),
            level
        );
    });
}

#[cfg(feature = "serde")]
#[test]
fn the_serde_form_is_validated() {
    let faults = [
        (r#""version": 3, "layers": []"#, "version 3"),
        (r#""tiles": [".."]"#, "version"),
        (r#""version": 1, "tiles": []"#, "empty"),
        (r#""version": 1, "tiles": ["..", "."]"#, "row 1"),
        (r#""version": 1, "tiles": [".S"]"#, "'S' at (0, 1)"),
        (r#""version": 1, "tiles": [".."], "keys": []"#, "keys"),
        (r#""version": 1, "tiles": [".."], "start": [1, 0]"#, "start (1, 0)"),
        (r#""version": 1, "tiles": [".."], "goals": [[0, 2]]"#, "goal (0, 2)"),
        (r#""version": 1, "tiles": [".#"], "portals": [[[0, 0], [0, 1]]]"#, "another tile"),
        (
            r#""version": 1, "tiles": ["..."], "portals": [[[0, 0], [0, 1]], [[0, 2], [0, 1]]]"#,
            "another tile",
        ),
        (r#""version": 1, "tiles": ["..."], "thin_walls": [[[0, 0], [0, 2]]]"#, "neighbouring"),
        (
            r#""version": 1, "tiles": ["."], "marks": [[[0, 0], "a"], [[0, 0], "b"]]"#,
            "two named marks",
        ),
    ];
    for (fields, words) in faults {
        let error = serde_json::from_str::<Grid>(&format!("{{{fields}}}")).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
