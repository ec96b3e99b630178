//! How each prop looks.

use std::fmt;

use super::canvas::{Canvas, Color, Point};
use super::palette::{BRASS, DOOR, INK, LEVER, PAPER, PORTAL, TILE, WOOD};
use super::shapes::{outline, square};
use crate::grid::Prop;

/// From the back to the front, but for crates, which stand on everything.
pub fn depth(prop: Prop) -> usize {
    match prop {
        Prop::Crack => 0,
        Prop::Gate | Prop::OpenGate | Prop::Door(_) => 1,
        Prop::Target => 2,
        _ => 3,
    }
}

/// For a cell that is too small for the shape.
pub fn fill(prop: Prop) -> Color {
    match prop {
        Prop::Key(_) => BRASS,
        Prop::Door(_) => DOOR,
        Prop::Switch => LEVER,
        Prop::Gate => [0x3c, 0x22, 0x78],
        Prop::OpenGate => [0xc9, 0xbc, 0xe8],
        Prop::Crack => [0x56, 0xb4, 0xe9],
        Prop::Crate => WOOD,
        Prop::Target => [0x9c, 0xdc, 0xc6],
    }
}

/// The middle is left clear for a letter or a number of this `radius`.
pub fn paint(
    prop: Prop,
    canvas: &mut impl Canvas,
    center: Point,
    cell: f32,
    radius: f32,
) -> fmt::Result {
    // From here on a point is in cells, from the middle.
    let at = |[x, y]: Point| [center[0] + x * cell, center[1] + y * cell];
    let lines = |canvas: &mut _, ends: &[[Point; 2]], width: f32, color| {
        Canvas::strokes(
            canvas,
            ends.iter().map(|ends| ends.map(at)),
            (width * cell).max(1.0),
            color,
        )
    };
    match prop {
        Prop::Key(_) => {
            let shaft =
                [[[0.0, 0.0], [0.4, 0.4]], [[0.4, 0.4], [0.28, 0.45]], [[0.3, 0.3], [0.18, 0.38]]];
            lines(canvas, &shaft, 0.13, DOOR)?;
            canvas.disc(center, 0.8 * radius, DOOR)?;
            lines(canvas, &shaft, 0.07, BRASS)?;
            canvas.disc(center, 0.8 * radius - 0.03 * cell, BRASS)
        }
        Prop::Door(_) => {
            canvas.disc(at([0.0, -0.08]), 0.36 * cell, DOOR)?;
            canvas.polygon(
                &[[-0.36, -0.08], [0.36, -0.08], [0.36, 0.46], [-0.36, 0.46]].map(at),
                DOOR,
            )?;
            canvas.disc(at([0.24, 0.18]), 0.045 * cell, BRASS)
        }
        Prop::Switch => {
            lines(canvas, &[[[0.0, 0.24], [0.2, -0.22]]], 0.09, INK)?;
            canvas.polygon(
                &[[-0.2, 0.14], [0.2, 0.14], [0.34, 0.36], [-0.34, 0.36]].map(at),
                LEVER,
            )?;
            canvas.disc(at([0.2, -0.22]), 0.13 * cell, LEVER)
        }
        Prop::Gate => {
            let bars = [-0.36, -0.12, 0.12, 0.36].map(|x| [[x, -0.4], [x, 0.4]]);
            lines(canvas, &bars, 0.09, LEVER)?;
            lines(canvas, &[-0.24, 0.24].map(|y| [[-0.42, y], [0.42, y]]), 0.07, LEVER)
        }
        // The bars have sunk into their sockets.
        Prop::OpenGate => [-0.36, -0.12, 0.12, 0.36].into_iter().try_for_each(|x| {
            [-0.36, 0.36].into_iter().try_for_each(|y| canvas.disc(at([x, y]), 0.06 * cell, LEVER))
        }),
        Prop::Crack => {
            let main = [
                [-0.4, -0.36],
                [-0.14, -0.2],
                [-0.16, 0.02],
                [0.12, 0.06],
                [0.16, 0.28],
                [0.4, 0.38],
            ];
            let mut ends = Vec::from_iter(main.windows(2).map(|pair| [pair[0], pair[1]]));
            ends.extend([
                [main[1], [0.1, -0.28]],
                [[0.1, -0.28], [0.2, -0.42]],
                [main[2], [-0.34, 0.2]],
                [[-0.34, 0.2], [-0.3, 0.4]],
                [main[3], [0.38, -0.1]],
            ]);
            lines(canvas, &ends, 0.045, TILE)
        }
        Prop::Crate => {
            canvas.polygon(&square(center, 0.35 * cell), DOOR)?;
            canvas.polygon(&square(center, 0.31 * cell), WOOD)?;
            lines(canvas, &[-0.2, 0.2].map(|y| [[-0.32, y], [0.32, y]]), 0.025, DOOR)
        }
        // Corners, which show round a crate.
        Prop::Target => {
            let corner = |[x, y]: Point| [[[x, y], [x / 2.0, y]], [[x, y], [x, y / 2.0]]];
            lines(canvas, square([0.0; 2], 0.43).map(corner).as_flattened(), 0.07, PORTAL)?;
            canvas.disc(center, 0.07 * cell, PORTAL)
        }
    }
}

/// Where a crate has come to rest.
pub fn paint_ghost(
    canvas: &mut impl Canvas,
    center: Point,
    cell: f32,
    color: Color,
) -> fmt::Result {
    canvas.strokes(outline(square(center, 0.3 * cell)), (0.045 * cell).max(1.0), color)
}

pub fn letter_color(prop: Prop) -> Color {
    if matches!(prop, Prop::Door(_)) { PAPER } else { INK }
}
