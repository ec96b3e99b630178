//! The few shapes that a picture is made of, so that SVG and PNG show the same thing.

use std::fmt;

pub(super) type Color = [u8; 3];

/// x, then y, in pixels.
pub(super) type Point = [f32; 2];

/// The width of a character, and the height of a line of text.
pub(super) const LETTER: [f32; 2] = [7.0, 16.0];

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

pub(super) trait Canvas {
    fn rects(&mut self, rects: impl Iterator<Item = Rect>, color: Color) -> fmt::Result;

    /// Straight strokes with round ends.
    fn strokes(
        &mut self,
        ends: impl Iterator<Item = [Point; 2]>,
        width: f32,
        color: Color,
    ) -> fmt::Result;

    fn polygon(&mut self, corners: &[Point], color: Color) -> fmt::Result;

    fn disc(&mut self, center: Point, radius: f32, color: Color) -> fmt::Result;

    fn text(&mut self, center: Point, text: &str, color: Color) -> fmt::Result;
}
