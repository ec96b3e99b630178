//! What can stand on a cell, and how each thing looks. The picture and its key share these.

use std::fmt;

use super::canvas::{Canvas, Color, Point};
use super::palette::{DECISION, INK, MISTAKE, PAPER, PORTAL, ROUTE, SAND, TILE, TRAP};
use super::shapes::{arrowhead, cross, outline, square};
use crate::grid::{Direction, Tile};

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Start,
    Goal,
    Mark,
    Stop,
    Pit,
    Arrow(Direction),
    Portal,
    Decision,
    Trap,
    Mistake,
}

impl Symbol {
    /// One of each kind of tile.
    pub const TILES: [Self; 4] =
        [Self::Stop, Self::Pit, Self::Arrow(Direction::Right), Self::Portal];

    pub fn of(tile: Tile) -> Option<Self> {
        match tile {
            Tile::Open | Tile::Wall => None,
            Tile::Stop => Some(Self::Stop),
            Tile::Pit => Some(Self::Pit),
            Tile::Arrow(direction) => Some(Self::Arrow(direction)),
            Tile::Portal(_) => Some(Self::Portal),
        }
    }

    /// Whether the tile has this symbol, whichever way it points.
    pub fn shows(self, tile: Tile) -> bool {
        Self::of(tile)
            .is_some_and(|other| std::mem::discriminant(&other) == std::mem::discriminant(&self))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Mark => "mark",
            Self::Stop => "stop",
            Self::Pit => "pit",
            Self::Arrow(_) => "arrow",
            Self::Portal => "portal",
            Self::Decision => "decision",
            Self::Trap => "trap",
            Self::Mistake => "first mistake",
        }
    }

    /// What fills a cell that is too small for the shape. The rest are drawn larger than a cell.
    pub fn fill(self) -> Option<Color> {
        match self {
            Self::Stop => Some(SAND),
            Self::Pit => Some([0; 3]),
            Self::Arrow(_) => Some(TILE),
            Self::Portal => Some(PORTAL),
            Self::Decision => Some(DECISION),
            Self::Trap => Some(TRAP),
            Self::Start | Self::Goal | Self::Mark | Self::Mistake => None,
        }
    }

    /// `cell` is the side of the cell that it is sized for.
    pub fn paint(self, canvas: &mut impl Canvas, center: Point, cell: f32) -> fmt::Result {
        let [x, y] = center;
        // A letter must fit inside a mark.
        let radius = (0.26 * cell).max((0.45 * cell).min(9.0));
        match self {
            Self::Start => canvas.disc(center, radius, ROUTE),
            Self::Goal => {
                canvas.polygon(&square(center, radius), ROUTE)?;
                canvas.polygon(&square(center, 0.72 * radius), PAPER)
            }
            Self::Mark => {
                canvas.polygon(&square(center, radius), TILE)?;
                canvas.polygon(&square(center, 0.9 * radius), PAPER)
            }
            Self::Stop => {
                canvas.polygon(&square(center, 0.42 * cell), TILE)?;
                canvas.polygon(&square(center, 0.39 * cell), SAND)
            }
            Self::Pit => canvas.disc(center, 0.4 * cell, INK),
            Self::Arrow(direction) => {
                let (down, right) = direction.delta();
                canvas.polygon(&arrowhead(center, [right as f32, down as f32], 0.36 * cell), TILE)
            }
            Self::Portal => {
                let rings = [(0.44, TILE), (0.39, PAPER), (0.34, TILE), (0.3, PAPER)];
                rings
                    .into_iter()
                    .try_for_each(|(radius, color)| canvas.disc(center, radius * cell, color))
            }
            Self::Decision => {
                let reach = 0.46 * cell;
                canvas.polygon(
                    &[[x, y - reach], [x + reach, y], [x, y + reach], [x - reach, y]],
                    DECISION,
                )
            }
            Self::Trap => paint_traps(canvas, [center].into_iter(), cell),
            Self::Mistake => {
                canvas.strokes(outline(square(center, 0.45 * cell)), 0.1 * cell, MISTAKE)
            }
        }
    }
}

/// All in one go, since there may be very many.
pub fn paint_traps(
    canvas: &mut impl Canvas,
    centers: impl Iterator<Item = Point>,
    cell: f32,
) -> fmt::Result {
    canvas.strokes(
        centers.flat_map(|center| cross(center, 0.2 * cell)),
        (0.09 * cell).max(1.0),
        TRAP,
    )
}
