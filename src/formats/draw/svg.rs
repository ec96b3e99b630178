//! A picture as SVG.

use std::fmt::{self, Write};

use super::Drawing;
use super::canvas::{Canvas, Color, Point, Rect};
use super::scene::Scene;

/// XML readers refuse very long attributes, so a path holds only so many pieces.
const PIECES_PER_PATH: usize = 10_000;

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> fmt::Result {
    let scene = Scene::of(drawing);
    let (width, height) = (scene.width, scene.height);
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
    )?;
    writeln!(
        out,
        r#"font-family="monospace" font-size="11.5" font-weight="bold" text-anchor="middle">"#
    )?;
    scene.paint(&mut Svg(out))?;
    writeln!(out, "</svg>")
}

struct Svg<'a>(&'a mut dyn Write);

struct Hex(Color);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Svg<'_> {
    fn paths<T>(
        &mut self,
        style: fmt::Arguments,
        pieces: impl Iterator<Item = T>,
        write: impl Fn(&mut dyn Write, T) -> fmt::Result,
    ) -> fmt::Result {
        let mut pieces = pieces.peekable();
        while pieces.peek().is_some() {
            write!(self.0, r#"<path {style} d=""#)?;
            pieces.by_ref().take(PIECES_PER_PATH).try_for_each(|piece| write(self.0, piece))?;
            writeln!(self.0, r#""/>"#)?;
        }
        Ok(())
    }
}

impl Canvas for Svg<'_> {
    fn rects(&mut self, rects: impl Iterator<Item = Rect>, color: Color) -> fmt::Result {
        self.paths(
            format_args!(r#"fill="{}""#, Hex(color)),
            rects,
            |out, Rect { x, y, width, height }| write!(out, "M{x} {y}h{width}v{height}h-{width}z"),
        )
    }

    fn strokes(
        &mut self,
        ends: impl Iterator<Item = [Point; 2]>,
        width: f32,
        color: Color,
    ) -> fmt::Result {
        self.paths(
            format_args!(
                r#"fill="none" stroke="{}" stroke-width="{width:.1}" stroke-linecap="round""#,
                Hex(color)
            ),
            ends,
            |out, [[x1, y1], [x2, y2]]| write!(out, "M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}"),
        )
    }

    fn polygon(&mut self, corners: &[Point], color: Color) -> fmt::Result {
        write!(self.0, r#"<polygon fill="{}" points=""#, Hex(color))?;
        corners.iter().try_for_each(|[x, y]| write!(self.0, "{x:.1},{y:.1} "))?;
        writeln!(self.0, r#""/>"#)
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, color: Color) -> fmt::Result {
        writeln!(
            self.0,
            r#"<circle fill="{}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#,
            Hex(color)
        )
    }

    fn text(&mut self, [x, y]: Point, text: &str, color: Color) -> fmt::Result {
        write!(self.0, r#"<text fill="{}" x="{x:.1}" y="{:.1}">"#, Hex(color), y + 4.2)?;
        text.chars().try_for_each(|character| match character {
            '<' => self.0.write_str("&lt;"),
            '>' => self.0.write_str("&gt;"),
            '&' => self.0.write_str("&amp;"),
            _ => self.0.write_char(character),
        })?;
        writeln!(self.0, "</text>")
    }
}
