//! What can stand on a cell, and how each thing looks. The picture and its key share these.

use std::fmt;

use super::canvas::{Canvas, Color, Point};
use super::palette::{DECISION, INK, MIRROR, MISTAKE, PAPER, PORTAL, ROUTE, SAND, TILE, TRAP};
use super::props;
use super::shapes::{arrowhead, cross, outline, square};
use crate::grid::{Direction, Mirror, Prop, Tile};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Start,
    Goal,
    Mark,
    Stop,
    Pit,
    Arrow(Direction),
    Portal,
    Mirror(Mirror),
    Prop(Prop),
    Decision,
    Trap,
    TrapMove(Direction),
    Mistake,
}

impl Symbol {
    /// One of each kind of tile.
    pub const TILES: [Self; 5] = [
        Self::Stop,
        Self::Pit,
        Self::Arrow(Direction::Right),
        Self::Portal,
        Self::Mirror(Mirror::Slash),
    ];

    pub fn of(tile: Tile) -> Option<Self> {
        match tile {
            Tile::Open | Tile::Wall => None,
            Tile::Mirror(mirror) => Some(Self::Mirror(mirror)),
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
            Self::Mirror(_) => "mirror",
            Self::Prop(Prop::OpenGate) => "open gate",
            Self::Prop(prop) => prop.name(),
            Self::TrapMove(_) => "move into a trap",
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
            Self::Mirror(_) => Some(MIRROR),
            Self::Prop(prop) => Some(props::fill(prop)),
            Self::Decision => Some(DECISION),
            Self::Trap | Self::TrapMove(_) => Some(TRAP),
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
            Self::Mirror(mirror) => {
                let ends = cross(center, 0.36 * cell)[usize::from(mirror == Mirror::Slash)];
                canvas.strokes([ends].into_iter(), 0.17 * cell, INK)?;
                canvas.strokes([ends].into_iter(), 0.09 * cell, MIRROR)
            }
            Self::Prop(prop) => props::paint(prop, canvas, center, cell, radius),
            // A stub that ends in a bar, as on the sign for a road with no way through.
            Self::TrapMove(direction) => {
                let (down, right) = direction.delta();
                let (down, right) = (down as f32 * cell, right as f32 * cell);
                let at = |ahead: f32, aside: f32| {
                    [x + right * ahead - down * aside, y + down * ahead + right * aside]
                };
                let lines = [[at(0.2, 0.0), at(0.42, 0.0)], [at(0.42, -0.14), at(0.42, 0.14)]];
                canvas.strokes(lines.into_iter(), (0.08 * cell).max(1.5), TRAP)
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
