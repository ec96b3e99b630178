//! The shapes that a picture is made of.

use super::canvas::Point;

pub fn square([x, y]: Point, half: f32) -> [Point; 4] {
    [[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]]
}

pub fn arrowhead(center: Point, way: Point, size: f32) -> [Point; 3] {
    pointing([[1.0, 0.0], [-0.7, 0.9], [-0.7, -0.9]], center, way, size)
}

/// With a shaft, since a bare head looks the same when it is turned by a third.
pub fn arrow(center: Point, way: Point, size: f32) -> [Point; 7] {
    let corners = [
        [1.0, 0.0],
        [0.0, 0.75],
        [0.0, 0.25],
        [-1.0, 0.25],
        [-1.0, -0.25],
        [0.0, -0.25],
        [0.0, -0.75],
    ];
    pointing(corners, center, way, size)
}

fn pointing<const N: usize>(
    corners: [Point; N],
    [x, y]: Point,
    [right, down]: Point,
    size: f32,
) -> [Point; N] {
    corners.map(|[ahead, aside]| {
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
