//! Pictures.

use mazeroll::formats::Drawing;
use mazeroll::{
    Direction, ErrorKind, Grid, Leap, Pos, Query, Roll, Searcher, Step, Track, Weights, audit,
};

use crate::support::{assert_fails, for_all, grid, maps};

#[test]
fn the_terminal_shows_moves_decisions_and_traps() {
    let level = grid("S..#./...../#.G../O#...");
    let report = audit(Roll::new(), &level, &Query::new()).unwrap();
    let drawing = Drawing::new(&level)
        .title("Demo")
        .decisions([Pos::new(0, 0)])
        .traps([Pos::new(1, 4), Pos::new(9, 9)]);
    let route = report.route_to((3, 4)).unwrap().unwrap();
    assert_eq!(route.to_string(), "drd");
    let expected = "Demo\n(S) ·  · ███ ·\n 2──────────×3\n███ ·  G  ·  │\n O ███ ·  ·  ╵\n";
    assert_eq!(drawing.route(&route).to_text().unwrap(), expected);
}

#[test]
fn the_terminal_shows_thin_walls_and_no_line_through_a_portal() {
    let mut level = grid("S1./1.G");
    level.set_thin_wall((0, 0), Direction::Down, true).unwrap();
    let route = Searcher::new(Roll::new()).solve(&level, &Query::new()).unwrap().unwrap();
    let expected = "+---+---+---+\n| S──@1     |\n+---+   +   +\n|@1───────G |\n+---+---+---+\n";
    assert_eq!(Drawing::new(&level).route(&route).to_text().unwrap(), expected);
}

#[test]
fn svg_numbers_each_move_that_turns() {
    let level = grid("S../##./..G");
    let route = Searcher::new(Step::new()).solve(&level, &Query::new()).unwrap().unwrap();
    let svg = Drawing::new(&level).route(&route).to_svg().unwrap();
    let labels =
        svg.split("</text>").filter_map(|piece| piece.rsplit_once('>')).map(|(_, label)| label);
    assert_eq!(Vec::from_iter(labels), ["G", "S", "1", "3", "\n"]);
}

#[test]
fn a_roll_onward_from_a_stop_has_its_own_number() {
    let level = grid("S._.G");
    let route = Searcher::new(Roll::new()).solve(&level, &Query::new()).unwrap().unwrap();
    assert!(Drawing::new(&level).route(&route).to_svg().unwrap().contains(">2</text>"));
}

#[test]
fn users_text_stays_text() {
    let mut level = grid("...");
    for (col, name) in ['<', '&', '\u{1b}'].into_iter().enumerate() {
        level.set_mark((0, col), Some(name)).unwrap();
    }
    let drawing = Drawing::new(&level).title("</text><script>\u{1b}[2J\n\u{202e}&");
    let svg = drawing.to_svg().unwrap();
    assert!(
        svg.contains(">&lt;/text&gt;&lt;script&gt;�[2J��&amp;</text>")
            && svg.contains(">&lt;</text>")
            && svg.contains(">&amp;</text>")
    );
    assert_eq!(drawing.to_text().unwrap(), "</text><script>�[2J��&\n <  &  �\n");
    assert_eq!(level.to_string(), "<&�");
}

#[test]
fn any_level_and_any_line_can_be_drawn() {
    for_all(60, maps::small_terrain(6), |mut map| {
        let (level, far) = (map.grid(), Pos::new(usize::MAX, 3));
        let leaps =
            Searcher::new(Leap::knight()).solve(&level, &Query::new().nearest()).unwrap().unwrap();
        let scribble = Track::from_iter([
            map.any_cell().into(),
            far,
            map.start.into(),
            map.start.into(),
            map.any_cell().into(),
        ]);
        for track in [leaps.as_ref(), &scribble, &Track::default()] {
            let drawing = Drawing::new(&level)
                .route(track)
                .traps([map.any_cell().into(), far])
                .decisions([map.any_cell().into()]);
            let lines = drawing.to_text().unwrap().lines().count();
            assert_eq!(lines, if map.thin_walls.is_empty() { map.rows } else { 2 * map.rows + 1 });
            let svg = drawing.to_svg().unwrap();
            assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("inf"));
            #[cfg(feature = "png")]
            {
                let picture = image::load_from_memory(&drawing.to_png().unwrap()).unwrap();
                assert!(svg.contains(&format!(
                    "width=\"{}\" height=\"{}\"",
                    picture.width(),
                    picture.height()
                )));
            }
        }
    });
}

#[cfg(feature = "png")]
#[test]
fn the_png_shows_walls_and_the_route_even_in_grey() {
    let level = grid("S.../.#../...G");
    let route =
        Searcher::new(Roll::new()).solve(&level, &Query::new().alphabetical()).unwrap().unwrap();
    let picture = image::load_from_memory(&Drawing::new(&level).route(&route).to_png().unwrap())
        .unwrap()
        .into_luma8();
    let is_dark =
        |pos: Pos| picture.get_pixel(26 + 44 * pos.col as u32, 26 + 44 * pos.row as u32).0[0] < 128;
    for pos in level.positions().filter(|&pos| Some(pos) != level.start() && !level.is_goal(pos)) {
        assert_eq!(is_dark(pos), !level.is_open(pos) || route.cells().contains(&pos), "{pos}");
    }
}

#[test]
fn heavier_floor_is_darker() {
    let level = grid("....#");
    let weights = Weights::from_rows([[2, 3, 9, 1_000_000, 7]]).unwrap();
    let drawing = Drawing::new(&level).weights(&weights);
    assert_eq!(drawing.to_text().unwrap(), " ·  ░  ▒  ▓ ███\n");
    let svg = drawing.to_svg().unwrap();
    assert!(svg.contains(">weight 2</text>") && svg.contains(">1000000</text>"));

    #[cfg(feature = "png")]
    {
        let picture = image::load_from_memory(&drawing.to_png().unwrap()).unwrap().into_luma8();
        let first_centre = picture.width() / 2 - 2 * 44;
        let brightness = (0..5).map(|col| picture.get_pixel(first_centre + 44 * col, 26).0[0]);
        assert!(brightness.is_sorted_by(|left, right| left > right));
    }

    let short = grid("...");
    let misfit = Drawing::new(&short).weights(&weights);
    assert_fails(misfit.to_svg(), ErrorKind::InvalidOption, "5 columns");
    assert_fails(misfit.to_text(), ErrorKind::InvalidOption, "5 columns");
}

fn labels(svg: &str) -> Vec<&str> {
    let pieces = svg.split("</text>").filter_map(|piece| piece.rsplit_once('>'));
    pieces.map(|(_, label)| label).filter(|label| label.len() > 1).collect()
}

/// The width and the height that an SVG asks for.
fn size_of(svg: &str) -> [usize; 2] {
    ["width=\"", "height=\""].map(|key| {
        let (_, value) = svg.split_once(key).unwrap();
        value.split('"').next().unwrap().parse().unwrap()
    })
}

#[test]
fn the_key_names_what_the_picture_holds() {
    let key_of = |rows| labels(&Drawing::new(&grid(rows)).to_svg().unwrap()).join(" ");
    assert_eq!(key_of("S#G"), "");
    assert_eq!(key_of("SO^G"), "pit arrow");
    assert_eq!(key_of("1_<1O"), "stop pit arrow portal");
    assert_eq!(key_of(&format!("S_G{}", ".".repeat(500))), "start goal stop");
}

#[test]
fn the_first_mistake_is_marked_where_it_is_made() {
    let level = grid("S...G");
    let track = Track::from_iter((0..4).map(|col| Pos::new(0, col)));
    let marked = |index| Drawing::new(&level).route(&track).mistake(index);
    assert_eq!(marked(2).to_text().unwrap(), " S────!3──╴  G\n");
    assert_eq!(marked(3).to_text().unwrap(), " S───────!╴  G\n");
    assert_eq!(labels(&marked(0).to_svg().unwrap()), ["first mistake"]);
    assert!(labels(&Drawing::new(&level).mistake(0).to_svg().unwrap()).is_empty());
}

#[test]
fn cells_have_the_size_that_is_chosen() {
    let level = grid("S.#/..G");
    let sized = |pixels| Drawing::new(&level).cell_pixels(pixels).to_svg();
    assert_eq!(size_of(&sized(12).unwrap()), [3 * 12 + 2, 2 * 12 + 2]);
    assert_eq!(size_of(&sized(120).unwrap()), [3 * 120 + 20, 2 * 120 + 20]);
    assert_fails(sized(0), ErrorKind::InvalidOption, "1 to 1024");
    assert_fails(sized(usize::MAX), ErrorKind::InvalidOption, "1 to 1024");
    let strip = Grid::new(1, 4000).unwrap();
    assert_fails(Drawing::new(&strip).cell_pixels(10).to_svg(), ErrorKind::TooLarge, "browsers");
}

#[test]
fn an_svg_stays_small_enough_for_a_browser() {
    for (rows, cols) in [(3, 200_000), (1000, 1000), (2100, 2100)] {
        let level =
            Grid::from_fn(rows, cols, |pos| (pos.row * pos.row + pos.col) % 7 == 0).unwrap();
        let traps = level.positions().filter(|&pos| level.is_open(pos) && pos.col % 3 > 0);
        let svg = Drawing::new(&level).traps(traps).to_svg().unwrap();
        assert!(size_of(&svg).iter().all(|&side| side < 2200), "{:?}", size_of(&svg));
        assert!(svg.len() < 5 << 20 && svg.matches("<path").count() < 100, "{} bytes", svg.len());
    }
}

#[cfg(feature = "png")]
#[test]
fn a_route_on_a_large_grid_shows_in_a_shrunken_picture() {
    let is_wall = |pos: Pos| pos.row != 256 && (pos.row * pos.row + 3 * pos.col).is_multiple_of(2);
    let level = Grid::from_fn(512, 512, is_wall).unwrap();
    let track = Track::from_iter((0..512).map(|col| Pos::new(256, col)));
    let picture = image::load_from_memory(&Drawing::new(&level).route(&track).to_png().unwrap());
    let small = picture.unwrap().thumbnail(700, 700).into_luma8();
    let dark_rows = Vec::from_iter((50..650).filter(|&y| small.get_pixel(200, y).0[0] < 160));
    assert!(matches!(dark_rows[..], [340..=350] | [340..=350, 340..=350]), "{dark_rows:?}");
}
