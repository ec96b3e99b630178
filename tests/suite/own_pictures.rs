//! Our own pictures hold their level, and other SVG is drawn and fitted.

use image::ImageFormat;
use mazeroll::formats::{Drawing, Reader};
use mazeroll::level::Options;
use mazeroll::{ErrorKind, Grid, Level, Pos, Weights};

use crate::support::pictures::encoded;
use crate::support::{assert_fails, grid};

const LEVELS: [&str; 5] = [
    "rule: step\n\nS#.\n.#G\n",
    "rule: roll\nminimize: moves\n\nS.1#\n#o..\n1.>G\n",
    "rule: pieces\nlegend: AB=mark\n\nA.G.\n...B\n",
    "rule: step\ncollect: marks\nlegend: &=mark\n\n&.SG&\n",
    "rule: step\nweights: 1,5\nweights: 2,1\n\nS.\n.G\n",
];

fn files(drawing: &Drawing) -> [Vec<u8>; 2] {
    [drawing.to_png().unwrap(), drawing.to_svg().unwrap().into_bytes()]
}

#[test]
fn a_level_reads_back_whole() {
    for level in LEVELS.map(|text| text.parse::<Level>().unwrap()) {
        let solution = level.solve().unwrap();
        let solved = solution.as_ref().map(|solution| solution.draw(&level).title("</svg>"));
        for file in [level.draw(), level.draw().cell_pixels(1)]
            .into_iter()
            .chain(solved)
            .flat_map(|it| files(&it))
        {
            assert_eq!(Level::read(&file, &Options::new()).unwrap(), level);
            match level.weights() {
                None => assert_eq!(Reader::new().read(&file).unwrap().grid(), level.grid()),
                Some(_) => assert_fails(
                    Reader::new().read(&file),
                    ErrorKind::InvalidOption,
                    "read a `Level`",
                ),
            }
        }
    }
}

#[test]
fn the_text_is_the_level_alone() {
    let level: Level = LEVELS[4].parse().unwrap();
    let svg = level.solve().unwrap().unwrap().draw(&level).to_svg().unwrap();
    let held = svg.split_once("<metadata").unwrap().1.split_once('\n').unwrap().1;
    assert_eq!(held, level.to_text().unwrap() + "</metadata>\n</svg>\n");
}

#[test]
fn a_bare_drawing_holds_its_grid_and_weights() {
    let (grid, weights) = (grid("S./#G"), Weights::from_rows([[1, 7], [1, 2]]).unwrap());
    for file in files(&Drawing::new(&grid).weights(&weights)) {
        let level = Level::read(file, &Options::new()).unwrap();
        assert_eq!((level.grid(), level.weights()), (&grid, Some(&weights)));
    }
}

#[test]
fn an_edited_or_converted_picture_is_refused() {
    for level in LEVELS.map(|text| text.parse::<Level>().unwrap()) {
        let [png, svg] = files(&level.draw());
        let pixels = image::load_from_memory(&png).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        let edited = svg.replace("</svg>", r#"<rect width="40" height="40"/></svg>"#);
        let stripped = format!("{}</svg>", svg.split_once("<metadata").unwrap().0);
        for file in [encoded(&pixels, ImageFormat::Png), edited.into(), stripped.into()] {
            assert_fails(
                Reader::new().read(file),
                ErrorKind::Malformed,
                "mazeroll drew this picture",
            );
        }
        assert_eq!(Level::read(svg.replace('\n', "\r\n"), &Options::new()).unwrap(), level);
    }
}

#[test]
fn text_that_an_editor_kept_beside_other_pixels_is_not_believed() {
    let [first, second] = ["S#G", "S.G"].map(|rows| Drawing::new(&grid(rows)).to_png().unwrap());
    let pixels_at = |file: &[u8]| file.windows(4).position(|it| it == b"IDAT").unwrap() - 4;
    let mixed = [&first[..pixels_at(&first)], &second[pixels_at(&second)..]].concat();
    assert_fails(Reader::new().read(mixed), ErrorKind::Malformed, "has since been edited");
}

#[test]
fn an_svg_whose_wall_was_moved_is_refused() {
    let with_wall = |wall: Pos| {
        let grid = Grid::from_fn(5, 5, |cell| cell == wall).unwrap();
        let svg = Drawing::new(&grid).to_svg().unwrap();
        let (shapes, text) = svg.split_at(svg.find("<metadata").unwrap());
        (shapes.to_owned(), text.to_owned())
    };
    let pictures = Vec::from_iter(Grid::new(5, 5).unwrap().positions().map(with_wall));
    for (index, (shapes, _)) in pictures.iter().enumerate() {
        for (_, text) in &pictures[..index] {
            let moved = Reader::new().read(format!("{shapes}{text}"));
            assert_fails(moved, ErrorKind::Malformed, "has since been edited");
        }
    }
}

#[test]
fn an_svg_that_could_take_hours_is_refused() {
    let square = r#"<rect width="9" height="9"/>"#;
    let filtered = r#"<filter id="f"><feMorphology radius="8"/></filter><rect filter="url(#f)" width="9" height="9"/>"#;
    for body in [filtered, &square.repeat(1000)] {
        let svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{body}</svg>"#);
        assert_fails(Reader::new().read(svg), ErrorKind::Malformed, "could take hours");
    }
}

#[test]
fn an_svg_loads_no_other_file() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30">
        <image href="tests/data/inputs/scaled-with-ends.png" width="40" height="30"/></svg>"#;
    assert_fails(Reader::new().read(svg), ErrorKind::Malformed, "line 2, column 9");
    assert_fails(
        Reader::new().read("<svg><rect></svg>"),
        ErrorKind::Malformed,
        "this SVG cannot be read",
    );
}

#[test]
fn the_stored_pictures_still_open() {
    let level: Level = LEVELS[1].parse().unwrap();
    for name in ["picture-1.png", "picture-1.svg", "picture-2.svg"] {
        let file = std::fs::read(format!("tests/data/stored/{name}")).unwrap();
        assert_eq!(Level::read(file, &Options::new()).unwrap(), level, "{name}");
    }
}
