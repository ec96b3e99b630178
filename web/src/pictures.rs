//! A level as SVG or PNG.

use mazeroll::formats::Drawing;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Outcome};
use crate::level::Level;
use crate::values::Arguments;

#[wasm_bindgen]
impl Level {
    pub fn svg(&self, look: &str) -> Outcome<String> {
        draw(&self.inner, look, |drawing| drawing.to_svg())
    }

    pub fn png(&self, look: &str) -> Outcome<Vec<u8>> {
        draw(&self.inner, look, |drawing| drawing.to_png())
    }
}

fn draw<T>(
    level: &mazeroll::Level,
    look: &str,
    write: fn(&Drawing) -> Result<T, mazeroll::Error>,
) -> Outcome<T> {
    let mut look = Arguments::read(look)?;
    let (show, reply) = (look.take::<String>("show")?, look.take::<String>("reply")?);
    let is_animated = look.take("animate")? == Some(true);
    let (solution, audit, grade);
    let drawing = match (show.as_deref(), reply) {
        (None, Some(reply)) => {
            grade = level.grade(reply)?;
            grade.draw(level)
        }
        (Some(_), Some(_)) => {
            return Err(Failure::about("show", "does not go with `reply`"));
        }
        (None | Some("level"), _) if !is_animated => level.draw(),
        (Some("level"), _) => return Err(Failure::about("animate", "needs a route to show")),
        (None | Some("solution"), _) => {
            solution = level.solve()?;
            solution.as_ref().map_or_else(|| level.draw(), |best| best.draw(level))
        }
        (Some("audit"), _) => {
            audit = level.audit()?;
            audit.draw(level)
        }
        _ => return Err(Failure::about("show", "must be level, solution or audit")),
    };
    let drawing = look.apply(drawing, "title", |it, text: String| it.title(&text))?;
    let drawing = look.apply(drawing, "cellPixels", Drawing::cell_pixels)?;
    let drawing = look.apply(drawing, "key", Drawing::key)?;
    Ok(write(&drawing.animated(is_animated))?)
}
