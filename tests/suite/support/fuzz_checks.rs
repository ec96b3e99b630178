//! What must hold for any bytes at all. The seeded tests and the fuzz target both run these.

use mazeroll::formats::{
    Dialect, Glyph, Reader, read_luck_cases, read_moves, read_piece_moves, read_scenarios,
};
use mazeroll::level::Options;
use mazeroll::{Compass, Direction, Error, ErrorKind, Grid, Level, Tile};

const DIALECTS: [Dialect; 8] = [
    Dialect::Native,
    Dialect::Ascii,
    Dialect::Forest,
    Dialect::Westminster,
    Dialect::Matrix,
    Dialect::ThinWalls,
    Dialect::MovingAi,
    Dialect::FrozenLake,
];

/// `options` picks the reader's options. Returns whether the input was a maze.
pub fn check_readers(options: u8, input: &[u8]) -> bool {
    let reader = match options % 20 {
        dialect @ 0..8 => Reader::new().dialect(DIALECTS[usize::from(dialect)]),
        13 => Reader::new()
            .legend("a█ ", Glyph::Wall)
            .legend("é", Glyph::Portal)
            .legend("k.", Glyph::Mark),
        8 => Reader::new().empty_ids([-1]),
        9 => Reader::new().spaced(options < 128),
        10 => Reader::new().cell_size(usize::from(options / 16)),
        11 => Reader::new().mark_openings(true),
        12 => Reader::new().weights(true),
        14 => Reader::new().header(options < 128),
        15 => Reader::new().solid_ids([0]),
        16 => Reader::new().fit(true).mark_openings(true),
        _ => Reader::new(),
    };
    let maze = placed(input, reader.read(input));
    if let Some((maze, weights)) = maze.as_ref().and_then(|maze| Some((maze, maze.weights()?))) {
        assert_eq!((weights.rows(), weights.cols()), (maze.grid().rows(), maze.grid().cols()));
        assert!(weights.least() > 0);
    }
    let maze = maze.map(|maze| maze.into_grid());
    maze.iter().filter(|grid| has_a_glyph_for_each_cell(grid)).for_each(check_other_forms);

    // Line ends never matter.
    if let Ok(text) = str::from_utf8(input)
        && !text.contains(['\r', '\0'])
        && !may_be_picture(input)
    {
        assert_eq!(reader.read(text.replace('\n', "\r\n")).ok().map(|maze| maze.into_grid()), maze);
    }

    // A level may also fail for its options, which have no place.
    if let Ok(level) = Level::read(input, &Options::new())
        && let Ok(text) = level.to_text()
    {
        assert_eq!(text.parse::<Level>().unwrap().weights(), level.weights());
    }

    placed(input, read_luck_cases(input));
    placed(input, read_scenarios(input));
    placed(input, read_moves::<Compass>(input));
    placed(input, read_piece_moves(input, &['A', 'D', '1', '█']));
    if let Some(moves) = placed(input, read_moves::<Direction>(input)) {
        assert_eq!(
            read_moves::<Direction>(String::from_iter(moves.iter().map(Direction::to_string)))
                .unwrap(),
            moves
        );
    }
    #[cfg(feature = "serde")]
    if let Ok(grid) = serde_json::from_slice::<Grid>(input) {
        assert_eq!(
            serde_json::from_str::<Grid>(&serde_json::to_string(&grid).unwrap()).unwrap(),
            grid
        );
    }
    maze.is_some()
}

fn may_be_picture(input: &[u8]) -> bool {
    let signatures: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"BM"];
    signatures.iter().any(|signature| input.starts_with(signature))
        || matches!(input, [b'P', b'1'..=b'6', ..])
}

/// Told from the grid alone, so that a reader which loses something cannot excuse itself.
fn has_a_glyph_for_each_cell(grid: &Grid) -> bool {
    let is_small = grid.rows() * grid.cols() <= 4096;
    let portals = || grid.positions().filter(|&pos| matches!(grid.tile(pos), Tile::Portal(_)));
    is_small
        && grid.marked().len() == 0
        && grid.start().is_none_or(|start| grid.tile(start) == Tile::Open && !grid.is_goal(start))
        && grid.goals().all(|goal| matches!(grid.tile(goal), Tile::Open | Tile::Stop))
        && portals().count() <= 18
}

/// The printed grid reads back, alone and in the settings where people put it.
fn check_other_forms(grid: &Grid) {
    let printed = grid.to_string();
    let titled = format!("A title, and quite a long one at that\n\n```\n{printed}\n```");
    for text in [&printed, &titled] {
        assert_eq!(text.parse::<Grid>().as_ref().ok(), Some(grid), "{text}");
    }
    let is_plain = printed.chars().all(|glyph| ".#SG\n".contains(glyph));
    if is_plain && grid.cols() > 2 {
        let table = |floor| {
            let cell =
                |glyph: char| if glyph == '.' { String::from(floor) } else { glyph.to_string() };
            let rows = printed.lines().map(|row| Vec::from_iter(row.chars().map(cell)).join(","));
            Vec::from_iter(rows).join("\n")
        };
        let mut texts = vec![format!("{} {}\n{}", grid.rows(), grid.cols(), table("."))];
        // A blank last column could be a separator at the end of each line.
        if printed.lines().any(|row| !row.ends_with('.')) {
            texts.push(table(""));
        }
        for text in texts {
            assert_eq!(text.parse::<Grid>().as_ref().ok(), Some(grid), "{text}");
        }
    }
}

/// An error in text has a place inside it, and its message cannot steer a terminal.
fn placed<T>(input: &[u8], result: Result<T, Error>) -> Option<T> {
    if let Err(error) = &result
        && error.kind() != ErrorKind::InvalidOption
        && !may_be_picture(input)
    {
        let places = 1..=input.len() + 1;
        assert!(
            places.contains(&error.line().unwrap()) && places.contains(&error.column().unwrap()),
            "{error}"
        );
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
    result.ok()
}
