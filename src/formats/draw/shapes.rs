//! The shapes that a picture is made of.

use std::fmt;

use super::canvas::{Canvas, Point};
use super::palette::{DECISION, TRAP};

pub fn square([x, y]: Point, half: f32) -> [Point; 4] {
    [[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]]
}

pub fn arrowhead([x, y]: Point, [right, down]: Point, size: f32) -> [Point; 3] {
    [[1.0, 0.0], [-0.7, 0.9], [-0.7, -0.9]].map(|[ahead, aside]| {
        [x + (right * ahead - down * aside) * size, y + (down * ahead + right * aside) * size]
    })
}

pub fn diamond(canvas: &mut impl Canvas, [x, y]: Point, reach: f32) -> fmt::Result {
    canvas.polygon(&[[x, y - reach], [x + reach, y], [x, y + reach], [x - reach, y]], DECISION)
}

pub fn cross(canvas: &mut impl Canvas, center: Point, half: f32) -> fmt::Result {
    let [a, b, c, d] = square(center, half);
    canvas.strokes([[a, c], [b, d]].into_iter(), (half * 0.45).max(1.0), TRAP)
}
