//! Standard output, pictures and progress.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;
use mazeroll::Grid;
use mazeroll::formats::Drawing;
use same_file::Handle;
use serde::Serialize;

use crate::args::{OutputArgs, Picture, PictureArgs};
use crate::failure::{Failure, is_stdin};
use crate::save;

/// The largest grid that is sketched unasked.
const MOST_SKETCHED_ROWS: usize = 64;
const MOST_SKETCHED_COLS: usize = 48;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether whoever reads the output has had enough. That is no failure, and changes no verdict.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

pub fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").or_else(unprintable)
}

/// Written as it is made, since the line may be very long.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    serde_json::to_writer(io::stdout().lock(), value).or_else(|error| unprintable(error.into()))?;
    print("")
}

fn unprintable(error: io::Error) -> Result<(), Failure> {
    if error.kind() != io::ErrorKind::BrokenPipe {
        return Err(Failure(format!("standard output: {error}")));
    }
    IS_CLOSED.store(true, Ordering::Relaxed);
    Ok(())
}

/// Shown only on a terminal, and only for a batch.
pub fn progress(items: usize) -> ProgressBar {
    if items > 1 { ProgressBar::new(items as u64) } else { ProgressBar::hidden() }
}

/// The drawing on lines of its own, or nothing if it would flood a terminal.
pub fn sketch(grid: &Grid, drawing: &Drawing) -> Result<String, mazeroll::Error> {
    if grid.rows() > MOST_SKETCHED_ROWS || grid.cols() > MOST_SKETCHED_COLS {
        return Ok(String::new());
    }
    Ok(format!("\n\n{}", drawing.to_text()?.trim_end()))
}

/// Whether the file is one of the `inputs`, under whatever name.
fn is_among(path: &Path, inputs: &[&Path]) -> bool {
    // Opening anything but a plain file could block.
    let open = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    let Some(output) = open(path) else { return false };
    inputs.iter().any(|&input| {
        let input = if is_stdin(input) { Handle::stdin().ok() } else { open(input) };
        input.as_ref() == Some(&output)
    })
}

/// The picture of an answer, which may be a film.
pub fn write_answer(
    flags: &OutputArgs,
    drawing: &Drawing,
    inputs: &[&Path],
) -> Result<(), Failure> {
    match &flags.picture.out {
        Some(Picture::Png(path)) if flags.animate => {
            Err(Failure::about(path, "a PNG stands still; for --animate, name an .svg"))
        }
        _ if flags.animate => {
            write_picture(&flags.picture, &drawing.clone().animated(true), inputs)
        }
        _ => write_picture(&flags.picture, drawing, inputs),
    }
}

pub fn write_picture(
    flags: &PictureArgs,
    drawing: &Drawing,
    inputs: &[&Path],
) -> Result<(), Failure> {
    let sized = |pixels: u16| drawing.clone().cell_pixels(pixels.into());
    let sized = flags.cell_pixels.map(sized);
    let drawing = sized.as_ref().unwrap_or(drawing);
    let (path, bytes) = match &flags.out {
        Some(Picture::Svg(path)) => (path, drawing.to_svg().map(String::into_bytes)),
        Some(Picture::Png(path)) => (path, drawing.to_png()),
        None => return Ok(()),
    };
    if is_among(path, inputs) {
        return Err(Failure::about(path, "this is an input; choose another name for the picture"));
    }
    save::write_whole(path, &bytes.map_err(|error| Failure::about(path, error))?)
}
