//! The lines of a route, and the numbers of its moves.

use std::collections::BTreeMap;
use std::fmt;

use super::Drawing;
use super::board::Board;
use super::canvas::{Canvas, LETTER, Point};
use super::movers::{LineStyle, Movers};
use super::palette::{INK, MISTAKE, PAPER, ROUTE};
use super::props::paint_ghost;
use super::shapes::{arrowhead, square};
use crate::grid::Pos;

pub fn paint_lines(
    canvas: &mut impl Canvas,
    drawing: &Drawing,
    movers: &Movers,
    board: Board,
) -> fmt::Result {
    // A large picture is seen shrunk to fit a screen, and the line must survive that.
    let width = board.scaled(0.11).max(board.fitted_side() / 500.0).max(1.0);
    let stroke = |link| strokes_of(drawing, board, link);
    let all = drawing.links(0..drawing.cells().len()).flat_map(stroke);
    if board.span > 1 {
        canvas.strokes(coarsened(all, width), width, ROUTE)?;
    } else if movers.all.len() > 1 {
        // Several lines must fit side by side.
        paint_each_line(canvas, drawing, movers, board, (0.7 * width).max(1.0))?;
    } else {
        canvas.strokes(joined(all), width, ROUTE)?;
    }
    canvas.strokes(joined(drawing.links(drawing.mistaken_cells()).flat_map(stroke)), width, MISTAKE)
}

/// One, or over an edge that wraps a half on each side.
fn strokes_of(drawing: &Drawing, board: Board, link: [Pos; 2]) -> impl Iterator<Item = [Point; 2]> {
    let [from, to] = link.map(|pos| board.center(pos));
    let edge = |near: Point, link| {
        let far = drawing.seen_from(board, link);
        [0, 1].map(|axis| near[axis].midpoint(far[axis]))
    };
    let halves = drawing
        .wrap
        .lies_between(drawing.grid, link)
        .then(|| ([from, edge(from, link)], [edge(to, [link[1], link[0]]), to]));
    let (first, second) = halves.unzip();
    std::iter::once(first.unwrap_or([from, to])).chain(second)
}

fn paint_each_line(
    canvas: &mut impl Canvas,
    drawing: &Drawing,
    movers: &Movers,
    board: Board,
    width: f32,
) -> fmt::Result {
    let Some(track) = drawing.track else { return Ok(()) };
    for (index, mover) in movers.all.iter().enumerate() {
        let style = LineStyle::of(index);
        let point = |cell| board.center(cell).map(|it| it + style.aside * width);
        let steps = movers.legs(track, index).flat_map(|leg| leg.windows(2));
        let links = steps.map(|pair| [pair[0], pair[1]]).filter(|&link| drawing.is_drawn(link));
        self::stroke(canvas, joined(links.map(|link| link.map(point))), width, style)?;
        if mover.crate_number.is_some() && drawing.grid.contains(mover.end) {
            paint_ghost(canvas, board.center(mover.end), board.scaled(1.0), style.color)?;
        }
    }
    Ok(())
}

pub fn stroke(
    canvas: &mut impl Canvas,
    ends: impl Iterator<Item = [Point; 2]>,
    width: f32,
    style: LineStyle,
) -> fmt::Result {
    if style.dashes.is_empty() {
        return canvas.strokes(ends, width, style.color);
    }
    let dashes = ends.flat_map(|[from, to]| {
        let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(1.0);
        let point =
            move |at: f32| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * at / length);
        style.dashes.chunks(2).cycle().scan(0.0, move |at: &mut f32, dash_and_gap| {
            let (begin, end) = (*at, *at + dash_and_gap[0] * width);
            *at = end + dash_and_gap[1] * width;
            // A stroke of no length would not show as a dot.
            (begin < length).then(|| [point(begin), point(end.min(length).max(begin + 0.2))])
        })
    });
    canvas.strokes(dashes, width, style.color)
}

/// A badge just past the start of each move, with a point that shows its way. That of a push is
/// square, and has the colour of the crate's line.
pub fn paint_numbers(
    canvas: &mut impl Canvas,
    drawing: &Drawing,
    movers: &Movers,
    board: Board,
) -> fmt::Result {
    let mut badges_between = BTreeMap::new();
    for numbered in drawing.numbered_moves() {
        let from = board.center(numbered.from);
        let toward = drawing.seen_from(board, [numbered.from, numbered.toward]);
        let length = (toward[0] - from[0]).hypot(toward[1] - from[1]).max(1.0);
        let way = [0, 1].map(|axis| (toward[axis] - from[axis]) / length);
        let label = numbered.number.to_string();
        let radius = (label.len() as f32 * LETTER[0] / 2.0 + 2.5).max(8.5);
        // Where earlier moves set off between the same two cells, it stands beside them. There is
        // room for three, and the next number shows what has been left out.
        let cells = [numbered.from.min(numbered.toward), numbered.from.max(numbered.toward)];
        let earlier = badges_between.entry(cells).or_insert(0);
        *earlier += 1;
        let is_mistake = drawing.mistake == Some(numbered.number - 1);
        let place = [0.0, 1.0, -1.0].get(*earlier - 1).or(is_mistake.then_some(&0.0));
        let Some(aside) = place.map(|place| place * 1.8 * radius) else { continue };
        let across = if numbered.from == cells[0] { [way[1], -way[0]] } else { [-way[1], way[0]] };
        let along =
            |pixels: f32| [0, 1].map(|axis| from[axis] + way[axis] * pixels + across[axis] * aside);
        // On an edge that wraps, it would be cut off.
        let is_on_edge = drawing.wrap.lies_between(drawing.grid, cells);
        let distance = board.scaled(0.5) - if is_on_edge { radius } else { 0.0 };

        let center = along(distance);
        let index = numbered.number - 1;
        let pushed = drawing.track.and_then(|track| movers.pushed_by(track, index));
        let style = LineStyle::of(pushed.unwrap_or(movers.of_move(index)));
        let color = if is_mistake { MISTAKE } else { style.color };
        canvas.polygon(&arrowhead(along(distance + radius + 1.0), way, 8.0), color)?;
        for (radius, color) in [(radius, color), (radius - 1.3, PAPER)] {
            match pushed {
                Some(_) => canvas.polygon(&square(center, radius - 0.5), color)?,
                None => canvas.disc(center, radius, color)?,
            }
        }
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
