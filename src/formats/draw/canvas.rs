//! The few shapes that a picture is made of, so that SVG and PNG show the same thing.

use std::fmt;

use super::board::Board;
use super::film::Cue;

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

impl Rect {
    pub fn grown(self, before: usize, after: usize) -> Self {
        let Self { x, y, width, height } = self;
        let both = before + after;
        Self { x: x - before, y: y - before, width: width + both, height: height + both }
    }
}

/// In multiples of [`LETTER`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextSize {
    Usual = 1,
    Double = 2,
}

pub(super) trait Canvas {
    fn rects(&mut self, rects: impl Iterator<Item = Rect>, color: Color) -> fmt::Result;

    /// Rectangles that all have this height.
    fn runs(
        &mut self,
        runs: impl Iterator<Item = Rect>,
        _height: usize,
        color: Color,
    ) -> fmt::Result {
        self.rects(runs, color)
    }

    /// Straight strokes with round ends.
    fn strokes(
        &mut self,
        ends: impl Iterator<Item = [Point; 2]>,
        width: f32,
        color: Color,
    ) -> fmt::Result;

    fn polygon(&mut self, corners: &[Point], color: Color) -> fmt::Result;

    /// Many of one colour.
    fn polygons<const N: usize>(
        &mut self,
        mut shapes: impl Iterator<Item = [Point; N]>,
        color: Color,
    ) -> fmt::Result {
        shapes.try_for_each(|corners| self.polygon(&corners, color))
    }

    fn disc(&mut self, center: Point, radius: f32, color: Color) -> fmt::Result;

    /// What `paint` draws follows the cue, in a film of so many seconds. A still picture has none.
    fn animate(
        &mut self,
        _cue: &Cue,
        _seconds: f64,
        _board: Board,
        paint: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        paint(self)
    }

    fn text(&mut self, center: Point, text: &str, color: Color) -> fmt::Result {
        self.sized_text(center, text, TextSize::Usual, color)
    }

    fn sized_text(
        &mut self,
        center: Point,
        text: &str,
        size: TextSize,
        color: Color,
    ) -> fmt::Result;
}
