//! The shapes that a picture is made of.

use super::canvas::Point;

pub fn square([x, y]: Point, half: f32) -> [Point; 4] {
    [[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]]
}

pub fn arrowhead([x, y]: Point, [right, down]: Point, size: f32) -> [Point; 3] {
    [[1.0, 0.0], [-0.7, 0.9], [-0.7, -0.9]].map(|[ahead, aside]| {
        [x + (right * ahead - down * aside) * size, y + (down * ahead + right * aside) * size]
    })
}

pub fn cross(center: Point, half: f32) -> [[Point; 2]; 2] {
    let [a, b, c, d] = square(center, half);
    [[a, c], [b, d]]
}

pub fn outline([a, b, c, d]: [Point; 4]) -> impl Iterator<Item = [Point; 2]> {
    [[a, b], [b, c], [c, d], [d, a]].into_iter()
}
