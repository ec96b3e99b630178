//! A picture as SVG.

use std::fmt::{self, Write};

use super::board::Board;
use super::canvas::{Canvas, Color, Point, Rect, TextSize};
use super::film::Cue;
use super::scene::Scene;
use super::{Drawing, embedding};
use crate::error::{Error, ErrorKind, Result};
use crate::memory;

/// XML readers refuse very long attributes, so a path holds only so many pieces.
const PIECES_PER_PATH: usize = 10_000;

/// Browsers draw nothing past this.
const LONGEST_SIDE: usize = 32_767;

const END: &str = "</svg>";

pub(super) fn document(drawing: &Drawing) -> Result<String> {
    let board = drawing.board();
    let board = if drawing.cell_pixels.is_some() { board } else { board.for_browsers() };
    let scene = Scene::new(drawing, board).filmed()?;
    let Scene { width, height, .. } = scene;
    if width.max(height) > LONGEST_SIDE {
        let cause = format!(
            "an SVG {width} by {height} is past the {LONGEST_SIDE} pixels that browsers draw; \
             choose smaller cells"
        );
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    let mut document = memory::text(|out| write(&scene, out))?;
    // A picture that has no room for each cell has none for their text.
    let text = if board.span == 1 { embedding::text(drawing)? } else { None };
    let text = text.filter(|text| text.chars().all(is_xml));
    let checksum = || embedding::of_markup([&document, END], embedding::BASE);
    let text = text.map(|text| embedding::sealed(&text, checksum())).transpose()?;
    let end = memory::text(|out| {
        if let Some(text) = &text {
            write!(out, r#"<metadata id="{}">"#, embedding::KEYWORD)?;
            write_escaped(text, out)?;
            writeln!(out, "</metadata>")?;
        }
        writeln!(out, "{END}")
    })?;
    document.try_reserve(end.len()).map_err(memory::refused)?;
    Ok(document + &end)
}

fn is_xml(character: char) -> bool {
    character == '\n' || !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

fn write_escaped(text: &str, out: &mut dyn Write) -> fmt::Result {
    text.chars().try_for_each(|character| match character {
        '<' => out.write_str("&lt;"),
        '>' => out.write_str("&gt;"),
        '&' => out.write_str("&amp;"),
        _ => out.write_char(character),
    })
}

fn write(scene: &Scene, out: &mut dyn Write) -> fmt::Result {
    let Scene { width, height, .. } = *scene;
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
    )?;
    writeln!(
        out,
        r#"font-family="monospace" font-size="11.5" font-weight="bold" text-anchor="middle">"#
    )?;
    scene.paint(&mut Svg(out))
}

struct Svg<'a>(&'a mut dyn Write);

struct Hex(Color);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Writes a path in steps from the last point, which are far shorter than positions.
struct Pen<'a> {
    out: &'a mut dyn Write,
    at: Option<Point>,
}

impl Pen<'_> {
    /// To tenths of a pixel. Both ends are rounded, so that errors do not add up.
    fn step_to(&mut self, to: Point) -> Point {
        let from = self.at.replace(to).unwrap_or_default();
        [0, 1].map(|axis| ((to[axis] * 10.0).round() - (from[axis] * 10.0).round()) / 10.0)
    }

    fn move_to(&mut self, to: Point) -> fmt::Result {
        let [x, y] = self.step_to(to);
        write!(self.out, "m{x} {y}")
    }

    fn line_to(&mut self, to: Point) -> fmt::Result {
        match self.step_to(to) {
            [x, 0.0] => write!(self.out, "h{x}"),
            [0.0, y] => write!(self.out, "v{y}"),
            [x, y] => write!(self.out, "l{x} {y}"),
        }
    }
}

impl Svg<'_> {
    fn paths<T>(
        &mut self,
        style: fmt::Arguments,
        pieces: impl Iterator<Item = T>,
        write: impl Fn(&mut Pen, T) -> fmt::Result,
    ) -> fmt::Result {
        let mut pieces = pieces.peekable();
        while pieces.peek().is_some() {
            write!(self.0, r#"<path {style} d=""#)?;
            let mut pen = Pen { out: self.0, at: None };
            pieces.by_ref().take(PIECES_PER_PATH).try_for_each(|piece| write(&mut pen, piece))?;
            writeln!(self.0, r#""/>"#)?;
        }
        Ok(())
    }
}

impl Canvas for Svg<'_> {
    fn rects(&mut self, rects: impl Iterator<Item = Rect>, color: Color) -> fmt::Result {
        self.paths(format_args!(r#"fill="{}""#, Hex(color)), rects, |pen, rect| {
            let Rect { x, y, width, height } = rect;
            pen.move_to([x as f32, y as f32])?;
            write!(pen.out, "h{width}v{height}h-{width}z")
        })
    }

    /// As thick strokes, which take half the room of rectangles.
    fn runs(
        &mut self,
        runs: impl Iterator<Item = Rect>,
        height: usize,
        color: Color,
    ) -> fmt::Result {
        let color = Hex(color);
        let style =
            format!(r#"stroke="{color}" stroke-width="{height}" shape-rendering="crispEdges""#);
        self.paths(format_args!(r#"fill="none" {style}"#), runs, |pen, run| {
            let middle = run.y as f32 + height as f32 / 2.0;
            pen.move_to([run.x as f32, middle])?;
            pen.line_to([(run.x + run.width) as f32, middle])
        })
    }

    fn strokes(
        &mut self,
        ends: impl Iterator<Item = [Point; 2]>,
        width: f32,
        color: Color,
    ) -> fmt::Result {
        let color = Hex(color);
        let round = r#"stroke-linecap="round" stroke-linejoin="round""#;
        let style = format!(r#"stroke="{color}" stroke-width="{width:.1}" {round}"#);
        self.paths(format_args!(r#"fill="none" {style}"#), ends, |pen, [from, to]| {
            if pen.at != Some(from) {
                pen.move_to(from)?;
            }
            pen.line_to(to)
        })
    }

    fn polygon(&mut self, corners: &[Point], color: Color) -> fmt::Result {
        write!(self.0, r#"<polygon fill="{}" points=""#, Hex(color))?;
        corners.iter().try_for_each(|[x, y]| write!(self.0, "{x:.1},{y:.1} "))?;
        writeln!(self.0, r#""/>"#)
    }

    fn polygons<const N: usize>(
        &mut self,
        shapes: impl Iterator<Item = [Point; N]>,
        color: Color,
    ) -> fmt::Result {
        // A path is filled as if each of its parts were closed.
        self.paths(format_args!(r#"fill="{}""#, Hex(color)), shapes, |pen, corners| {
            pen.move_to(corners[0])?;
            corners[1..].iter().try_for_each(|&corner| pen.line_to(corner))
        })
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, color: Color) -> fmt::Result {
        writeln!(
            self.0,
            r#"<circle fill="{}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#,
            Hex(color)
        )
    }

    /// In SMIL, which plays even in an `<img>`. A viewer without it shows the level at its start.
    fn animate(
        &mut self,
        cue: &Cue,
        seconds: f64,
        board: Board,
        paint: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        let write_times = |out: &mut dyn Write, times: &mut dyn Iterator<Item = f64>| {
            write!(out, r#"" dur="{seconds:.2}s" repeatCount="indefinite" keyTimes="0"#)?;
            for time in times {
                write!(out, ";{:.7}", time / seconds)?;
            }
            writeln!(out, r#""/>"#)
        };
        let opacity = |blinks: usize| usize::from(cue.is_hidden_at_first == (blinks % 2 == 1));
        writeln!(self.0, r#"<g opacity="{}">"#, opacity(0))?;
        if !cue.blinks.is_empty() {
            let head = r#"<animate attributeName="opacity" calcMode="discrete" values=""#;
            write!(self.0, "{head}{}", opacity(0))?;
            (1..=cue.blinks.len()).try_for_each(|blinks| write!(self.0, ";{}", opacity(blinks)))?;
            write_times(self.0, &mut cue.blinks.iter().copied())?;
        }
        if let Some((&(_, first), &(_, last))) = cue.stops.first().zip(cue.stops.last()) {
            let stops = cue.stops.iter().copied().chain([(seconds, last)]);
            write!(
                self.0,
                r#"<animateTransform attributeName="transform" type="translate" values="0,0"#
            )?;
            for (_, cell) in stops.clone() {
                let ([x, y], [first_x, first_y]) = (board.center(cell), board.center(first));
                write!(self.0, ";{},{}", x - first_x, y - first_y)?;
            }
            write_times(self.0, &mut stops.map(|(time, _)| time))?;
        }
        paint(self)?;
        writeln!(self.0, "</g>")
    }

    fn sized_text(
        &mut self,
        [x, y]: Point,
        text: &str,
        size: TextSize,
        color: Color,
    ) -> fmt::Result {
        let baseline = y + 4.2 * f32::from(size as u8);
        let font = if size == TextSize::Double { r#" font-size="200%""# } else { "" };
        write!(self.0, r#"<text fill="{}" x="{x:.1}" y="{baseline:.1}"{font}>"#, Hex(color))?;
        write_escaped(text, self.0)?;
        writeln!(self.0, "</text>")
    }
}
