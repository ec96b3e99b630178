//! `mazeroll draw`.

use crate::args::DrawArgs;
use crate::failure::{Failure, Status};
use crate::input::{self, Input};
use crate::{Outcome, output};

pub fn run(args: &DrawArgs) -> Outcome {
    let DrawArgs { file, picture, title, flags } = args;
    let Input::Level(level) = input::open(file, &flags.0)? else {
        return Err(Failure::about(file, "draw shows one level, but this is a set"));
    };
    let drawing = level.draw().title(title.as_deref().unwrap_or_default());
    if picture.out.is_some() {
        output::write_picture(picture, &drawing, &[file])?;
    } else {
        output::print(drawing.to_text()?.trim_end_matches('\n'))?;
    }
    Ok(Status::Success)
}
