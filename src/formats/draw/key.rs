//! The lines under a picture that say what its symbols and shades mean.

use std::fmt;

use super::Drawing;
use super::board::Board;
use super::canvas::{Canvas, Color, LETTER, Point, Rect};
use super::movers::{LineStyle, Movers};
use super::palette::{INK, SHADES, floor_color};
use super::route;
use super::symbol::Symbol;
use crate::grid::{Direction, Prop};

/// The height of a line.
pub const BAND: usize = 28;
/// A narrow board widens its picture to this before the key takes a second line.
const LEAST_LINE: usize = 330;
const SYMBOL: usize = 20;
/// The side of each shade.
const SWATCH: usize = 10;
/// The length of a sample of a line.
const SAMPLE: usize = 30;
/// More names than this would crowd the key, and crates have their numbers on them.
const MOST_LINES: usize = 12;
const GAP: usize = 8;

enum KeyEntry {
    Shape(Symbol),
    Fill(Symbol, Color),
    Line(LineStyle, String),
    /// What stands before and after the scale of shades.
    Weights([String; 2]),
}

pub struct Key {
    /// Each entry, with its x and its line.
    entries: Vec<(KeyEntry, usize, usize)>,
    pub width: usize,
    pub height: usize,
}

impl Key {
    pub fn new(drawing: &Drawing, movers: &Movers, board: Board) -> Self {
        let line_width = board.floor().width.max(LEAST_LINE);
        let mut key = Self { entries: Vec::new(), width: 0, height: 0 };
        let mut x = 0;
        let mut line = 0;
        for entry in entries(drawing, movers, board).filter(|_| drawing.has_key) {
            let width = entry.width();
            if x > 0 && x + width > line_width {
                x = 0;
                line += 1;
            }
            key.entries.push((entry, x, line));
            x += width;
            key.width = key.width.max(x);
            key.height = (line + 1) * BAND;
        }
        key
    }

    pub fn paint(&self, canvas: &mut impl Canvas, top: usize) -> fmt::Result {
        let mut entries = self.entries.iter();
        entries.try_for_each(|(entry, x, line)| {
            entry.paint(canvas, x + GAP / 2, top + line * BAND + BAND / 2)
        })
    }
}

/// Only what the picture holds.
fn entries(drawing: &Drawing, movers: &Movers, board: Board) -> impl Iterator<Item = KeyEntry> {
    let grid = drawing.grid;
    // Elsewhere their letters say what they are.
    let names_marks = !board.has_letters() && !drawing.is_sized_puzzle();
    let mut symbols = Vec::new();
    let mut add_if = |is_shown: bool, symbol| symbols.extend(is_shown.then_some(symbol));
    add_if(names_marks && grid.start().is_some(), Symbol::Start);
    add_if(names_marks && grid.goals().len() > 0, Symbol::Goal);
    add_if(names_marks && grid.marked().len() > 0, Symbol::Mark);
    if grid.special_tiles() > 0 {
        for symbol in Symbol::TILES {
            add_if(grid.positions().any(|pos| symbol.shows(grid.tile(pos))), symbol);
        }
    }
    for kind in Prop::kinds('a') {
        add_if(grid.props().any(|(_, prop)| prop.index() == kind.index()), Symbol::Prop(kind));
    }
    let is_still = !drawing.is_animated;
    add_if(is_still && !drawing.decisions.is_empty(), Symbol::Decision);
    add_if(is_still && !drawing.traps.is_empty(), Symbol::Trap);
    add_if(is_still && !drawing.shown_trap_moves().is_empty(), Symbol::TrapMove(Direction::Right));
    add_if(drawing.mistaken_cell().is_some(), Symbol::Mistake);
    let lines = Some(movers.all.len()).filter(|&lines| is_still && lines > 1).unwrap_or(0);
    let line = |mover| KeyEntry::Line(LineStyle::of(mover), movers.name(grid, mover));
    let lines = Vec::from_iter((0..lines.min(MOST_LINES)).map(line));

    let entry = move |symbol: Symbol| match symbol.fill() {
        Some(color) if !board.has_shapes() => KeyEntry::Fill(symbol, color),
        _ => KeyEntry::Shape(symbol),
    };
    let range = drawing.shading.as_ref().and_then(|shading| shading.range());
    let weights =
        range.map(|[least, most]| KeyEntry::Weights([format!("weight {least}"), most.to_string()]));
    symbols.into_iter().map(entry).chain(lines).chain(weights)
}

impl KeyEntry {
    fn width(&self) -> usize {
        GAP + match self {
            Self::Shape(symbol) | Self::Fill(symbol, _) => SYMBOL + label_width(symbol.name()),
            Self::Line(_, name) => SAMPLE + label_width(name),
            Self::Weights([before, after]) => {
                label_width(before) + (SHADES + 1) * SWATCH + label_width(after)
            }
        }
    }

    /// `y` is the middle of the line.
    fn paint(&self, canvas: &mut impl Canvas, x: usize, y: usize) -> fmt::Result {
        let swatch = |x| [Rect { x, y: y - SWATCH / 2, width: SWATCH, height: SWATCH }].into_iter();
        let label_at =
            |x: usize, label: &str| -> Point { [(x + label_width(label) / 2) as f32, y as f32] };
        let (label, label_x) = match self {
            Self::Shape(symbol) => {
                // This one stands off its centre, and is small.
                let is_stub = matches!(symbol, Symbol::TrapMove(_));
                let (x_offset, size) =
                    if is_stub { (-2.0, 2 * SYMBOL) } else { (SYMBOL as f32 / 2.0, SYMBOL) };
                symbol.paint(canvas, [x as f32 + x_offset, y as f32], size as f32)?;
                (symbol.name(), x + SYMBOL)
            }
            Self::Fill(symbol, color) => {
                canvas.rects(swatch(x + (SYMBOL - SWATCH) / 2), *color)?;
                (symbol.name(), x + SYMBOL)
            }
            Self::Line(style, name) => {
                let sample = [x + 2, x + SAMPLE - 2].map(|x| [x as f32, y as f32]);
                route::stroke(canvas, [sample].into_iter(), 3.0, *style)?;
                (name.as_str(), x + SAMPLE)
            }
            Self::Weights([before, after]) => {
                canvas.text(label_at(x, before), before, INK)?;
                let shade_x = |shade| x + label_width(before) + shade * SWATCH;
                for shade in 0..=SHADES {
                    canvas.rects(swatch(shade_x(shade)), floor_color(shade))?;
                }
                (after.as_str(), shade_x(SHADES + 1))
            }
        };
        canvas.text(label_at(label_x, label), label, INK)
    }
}

fn label_width(label: &str) -> usize {
    (label.chars().count() + 1) * LETTER[0] as usize
}
