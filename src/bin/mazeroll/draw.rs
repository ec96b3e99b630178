//! `mazeroll draw`.

use mazeroll::Grid;
use mazeroll::formats::{Drawing, Glyph};

use crate::args::DrawArgs;
use crate::failure::{Failure, Status};
use crate::maze::Maze;
use crate::{Outcome, input, output};

pub fn run(args: &DrawArgs) -> Outcome {
    let DrawArgs { file, picture, title, board } = args;
    // Marks may be pieces, whose level has no start.
    let has_marks = board.reading.legend.iter().any(|&(_, meaning)| meaning == Glyph::Mark);
    let reader = board.reader().mark_openings(!has_marks);
    let has_start = |grid: &Grid| grid.start().is_some_and(|start| grid.is_open(start));
    let maze = Maze::read(&input::bytes(file)?, file, &reader, board, has_start);
    let maze = maze.map_err(|error| Failure::of(file, &error))?;
    let mut ends = board.start.iter().chain(&board.goal);
    if let Some(end) = ends.find(|&&end| !maze.grid.is_open(end)) {
        return Err(Failure::about(file, format_args!("{end} is not an open cell")));
    }

    let drawing = maze.weights.iter().fold(Drawing::new(&maze.grid), Drawing::weights);
    let drawing = drawing.title(title.as_deref().unwrap_or_default());
    if picture.out.is_some() {
        output::write_picture(picture, &drawing, &[file])?;
    } else {
        output::print(drawing.to_text()?.trim_end_matches('\n'))?;
    }
    Ok(Status::Success)
}
