//! The line of a route, and the numbers of its moves.

use std::collections::BTreeMap;
use std::fmt;

use super::Drawing;
use super::board::Board;
use super::canvas::{Canvas, LETTER, Point};
use super::palette::{INK, MISTAKE, PAPER, ROUTE};
use super::shapes::arrowhead;
use crate::grid::Pos;

pub fn paint_line(canvas: &mut impl Canvas, drawing: &Drawing, board: Board) -> fmt::Result {
    // A large picture is seen shrunk to fit a screen, and the line must survive that.
    let width = board.scaled(0.11).max(board.fitted_side() / 500.0).max(1.0);
    let stroke = |link: [Pos; 2]| link.map(|pos| board.center(pos));
    let all = drawing.links(0..drawing.cells().len()).map(stroke);
    if board.span > 1 {
        canvas.strokes(coarsened(all, width), width, ROUTE)?;
    } else {
        canvas.strokes(joined(all), width, ROUTE)?;
    }
    canvas.strokes(joined(drawing.links(drawing.mistaken_cells()).map(stroke)), width, MISTAKE)
}

/// A badge just past the start of each move, with a point that shows its way.
pub fn paint_numbers(canvas: &mut impl Canvas, drawing: &Drawing, board: Board) -> fmt::Result {
    let mut badges_between = BTreeMap::new();
    for numbered in drawing.numbered_moves() {
        let from = board.center(numbered.from);
        let toward = board.center(numbered.toward);
        let length = (toward[0] - from[0]).hypot(toward[1] - from[1]).max(1.0);
        let way = [0, 1].map(|axis| (toward[axis] - from[axis]) / length);
        let along = |pixels: f32| [0, 1].map(|axis| from[axis] + way[axis] * pixels);
        let label = numbered.number.to_string();
        let radius = (label.len() as f32 * LETTER[0] / 2.0 + 2.5).max(8.5);
        // Where earlier moves set off between the same two cells, it stands further on.
        let cells = [numbered.from.min(numbered.toward), numbered.from.max(numbered.toward)];
        let earlier = badges_between.entry(cells).or_insert(0.0);
        let distance = board.scaled(0.5) + *earlier * 2.0 * radius;
        *earlier += 1.0;

        let center = along(distance);
        let color = if drawing.mistake == Some(numbered.number - 1) { MISTAKE } else { ROUTE };
        canvas.polygon(&arrowhead(along(distance + radius + 1.0), way, 8.0), color)?;
        canvas.disc(center, radius, color)?;
        canvas.disc(center, radius - 1.3, PAPER)?;
        canvas.text(center, &label, INK)?;
    }
    Ok(())
}

/// Joins strokes that go straight on into one.
fn joined(strokes: impl Iterator<Item = [Point; 2]>) -> impl Iterator<Item = [Point; 2]> {
    let change = |[from, to]: [Point; 2]| [to[0] - from[0], to[1] - from[1]];
    let mut strokes = strokes.peekable();
    std::iter::from_fn(move || {
        let first = strokes.next()?;
        let mut end = first[1];
        while let Some([_, further]) =
            strokes.next_if(|&next| next[0] == end && change(next) == change(first))
        {
            end = further;
        }
        Some([first[0], end])
    })
}

/// Joins strokes until they lead further than the line is wide, since it would hide any less.
fn coarsened(
    strokes: impl Iterator<Item = [Point; 2]>,
    width: f32,
) -> impl Iterator<Item = [Point; 2]> {
    let mut strokes = strokes.peekable();
    std::iter::from_fn(move || {
        let [start, mut end] = strokes.next()?;
        let is_near = |[x, y]: Point| (x - start[0]).hypot(y - start[1]) < width;
        while let Some([_, further]) = strokes.next_if(|next| next[0] == end && is_near(end)) {
            end = further;
        }
        Some([start, end])
    })
}
