//! What must hold for any bytes at all. The seeded tests and the fuzz target both run these.

use mazeroll::formats::{
    Dialect, Glyph, Reader, read_luck_cases, read_moves, read_piece_moves, read_scenarios,
};
use mazeroll::{Compass, Direction, Error, ErrorKind, Grid};

const DIALECTS: [Dialect; 7] = [
    Dialect::Native,
    Dialect::Ascii,
    Dialect::Forest,
    Dialect::Westminster,
    Dialect::Matrix,
    Dialect::ThinWalls,
    Dialect::MovingAi,
];

/// `options` picks the reader's options. Returns whether the input was a maze.
pub fn check_readers(options: u8, input: &[u8]) -> bool {
    let reader = match options % 16 {
        dialect @ 0..7 => Reader::new().dialect(DIALECTS[usize::from(dialect)]),
        7 => Reader::new()
            .legend("a█ ", Glyph::Wall)
            .legend("é", Glyph::Portal)
            .legend("k.", Glyph::Mark),
        8 => Reader::new().empty_ids([-1]),
        9 => Reader::new().spaced(options < 128),
        10 => Reader::new().cell_size(usize::from(options / 16)),
        11 => Reader::new().mark_openings(true),
        12 => Reader::new().weights(true),
        _ => Reader::new(),
    };
    let maze = placed(input, reader.read(input));
    if let Some((maze, weights)) = maze.as_ref().and_then(|maze| Some((maze, maze.weights()?))) {
        assert_eq!((weights.rows(), weights.cols()), (maze.grid().rows(), maze.grid().cols()));
        assert!(weights.least() > 0);
    }
    let maze = maze.map(|maze| maze.into_grid());
    if let Some((grid, text)) = maze.as_ref().and_then(|grid| Some((grid, grid.to_text().ok()?))) {
        assert_eq!(&text.parse::<Grid>().unwrap(), grid);
    }

    // Line ends never matter.
    if let Ok(text) = str::from_utf8(input)
        && !text.contains(['\r', '\0'])
    {
        assert_eq!(reader.read(text.replace('\n', "\r\n")).ok().map(|maze| maze.into_grid()), maze);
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

/// An error in text has a place inside it, and its message cannot steer a terminal.
fn placed<T>(input: &[u8], result: Result<T, Error>) -> Option<T> {
    if let Err(error) = &result
        && error.kind() != ErrorKind::InvalidOption
        && !input.starts_with(b"\x89PNG")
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
