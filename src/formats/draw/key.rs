//! The line under a picture that says what its marks and shades mean.

use std::fmt;

use super::Drawing;
use super::canvas::{Canvas, LETTER, Point, Rect};
use super::palette::{INK, SHADES, floor_color};
use super::shapes::{cross, diamond};

/// The width of a mark with its name.
const ENTRY: usize = 100;
/// The side of each shade.
const SWATCH: usize = 10;

/// 0 if there is nothing to explain.
pub fn width(drawing: &Drawing) -> usize {
    let marks = usize::from(!drawing.decisions.is_empty()) + usize::from(!drawing.traps.is_empty());
    marks * ENTRY + weight_labels(drawing).map_or(0, |labels| scale_width(&labels))
}

/// `y` is the middle of the line.
pub fn paint(canvas: &mut impl Canvas, drawing: &Drawing, y: f32) -> fmt::Result {
    let mut x = 14.0;
    let label = |x: f32, name: &str| [x + 14.0 + name.len() as f32 * LETTER[0] / 2.0, y];
    if !drawing.decisions.is_empty() {
        diamond(canvas, [x, y], 9.0)?;
        canvas.text(label(x, "decision"), "decision", INK)?;
        x += ENTRY as f32;
    }
    if !drawing.traps.is_empty() {
        cross(canvas, [x, y], 5.0)?;
        canvas.text(label(x, "trap"), "trap", INK)?;
        x += ENTRY as f32;
    }
    match weight_labels(drawing) {
        Some(labels) => paint_scale(canvas, [x - 8.0, y], &labels),
        None => Ok(()),
    }
}

/// What stands before and after the scale of shades, if there is more than one.
fn weight_labels(drawing: &Drawing) -> Option<[String; 2]> {
    let [least, greatest] = drawing.shading.as_ref()?.range()?;
    Some([format!("weight {least}"), greatest.to_string()])
}

fn label_width(label: &str) -> usize {
    (label.len() + 1) * LETTER[0] as usize
}

fn scale_width([before, after]: &[String; 2]) -> usize {
    label_width(before) + (SHADES + 2) * SWATCH + label_width(after)
}

fn paint_scale(
    canvas: &mut impl Canvas,
    [left, y]: Point,
    [before, after]: &[String; 2],
) -> fmt::Result {
    let mut x = left as usize;
    canvas.text([(x + label_width(before) / 2) as f32, y], before, INK)?;
    x += label_width(before);
    for shade in 0..=SHADES {
        let swatch = Rect { x, y: y as usize - SWATCH / 2, width: SWATCH, height: SWATCH };
        canvas.rects([swatch].into_iter(), floor_color(shade))?;
        x += SWATCH;
    }
    canvas.text([(x + label_width(after) / 2) as f32, y], after, INK)
}
