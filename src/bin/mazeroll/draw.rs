//! `mazeroll draw`.

use mazeroll::Grid;
use mazeroll::formats::Glyph;
use mazeroll::front::Maze;

use crate::args::DrawArgs;
use crate::failure::{Failure, Status};
use crate::{Outcome, input, output};

pub fn run(args: &DrawArgs) -> Outcome {
    let DrawArgs { file, picture, title, board } = args;
    // Marks may be pieces, whose level has no start.
    let has_marks = board.reading.legend.iter().any(|&(_, meaning)| meaning == Glyph::Mark);
    let reader = board.reader().mark_openings(!has_marks);
    let has_start = |grid: &Grid| grid.start().is_some_and(|start| grid.is_open(start));
    let blame = |error| Failure::of(file, &error);
    let setup = board.setup();
    let maze =
        Maze::read_for(&input::bytes(file)?, &reader, &setup, has_start, &mut input::noting(file));
    let mut maze = maze.map_err(blame)?;
    maze.set_ends(&setup).map_err(blame)?;
    let mut ends = board.start.iter().chain(&board.goal);
    if let Some(end) = ends.find(|&&end| !maze.grid.is_open(end)) {
        return Err(Failure::about(file, format_args!("{end} is not an open cell")));
    }

    let drawing = maze.drawing().title(title.as_deref().unwrap_or_default());
    if picture.out.is_some() {
        output::write_picture(picture, &drawing, &[file])?;
    } else {
        output::print(drawing.to_text()?.trim_end_matches('\n'))?;
    }
    Ok(Status::Success)
}
