//! The project's own glyphs, in both directions.

use crate::grid::{Direction, Tile};
use crate::named::Named;

/// What a character stands for, in a legend given to [`Reader::legend`](super::Reader::legend).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Glyph {
    /// An open cell, like `.`.
    Open,
    /// A wall, like `#`.
    Wall,
    /// A stop tile, like `_`.
    Stop,
    /// A pit, like `O`.
    Pit,
    /// An arrow, like `^`, `>`, `v` and `<`.
    Arrow(Direction),
    /// A portal, whose twin is the other cell with the same character, like `1` to `9`.
    Portal,
    /// The start, on an open cell, like `S`.
    Start,
    /// A goal on an open cell, like `G`.
    Goal,
    /// A goal on a stop tile, like `F`.
    StopGoal,
    /// An open cell with a [named mark](crate::Grid::mark), whose name is the character.
    Mark,
}

impl Named for Glyph {
    const NAMES: &[(&str, Self)] = &[
        ("open", Self::Open),
        ("wall", Self::Wall),
        ("stop", Self::Stop),
        ("pit", Self::Pit),
        ("up", Self::Arrow(Direction::Up)),
        ("down", Self::Arrow(Direction::Down)),
        ("left", Self::Arrow(Direction::Left)),
        ("right", Self::Arrow(Direction::Right)),
        ("portal", Self::Portal),
        ("start", Self::Start),
        ("goal", Self::Goal),
        ("stop-goal", Self::StopGoal),
        ("mark", Self::Mark),
    ];
}

/// In the order of `Direction::ALL`.
const ARROWS: [char; 4] = ['v', '<', '>', '^'];

impl Glyph {
    /// The meaning of one of the project's own characters, in either case.
    pub(super) fn native(character: char) -> Option<Self> {
        Some(match character.to_ascii_lowercase() {
            '.' => Self::Open,
            '#' => Self::Wall,
            '_' => Self::Stop,
            'o' => Self::Pit,
            '1'..='9' => Self::Portal,
            's' => Self::Start,
            'g' | 'e' => Self::Goal,
            'f' => Self::StopGoal,
            other => Self::Arrow(Direction::ALL[ARROWS.iter().position(|&arrow| arrow == other)?]),
        })
    }

    /// The tile beneath. A portal is open until its twin is known.
    pub(super) fn tile(self) -> Tile {
        match self {
            Self::Wall => Tile::Wall,
            Self::Stop | Self::StopGoal => Tile::Stop,
            Self::Pit => Tile::Pit,
            Self::Arrow(direction) => Tile::Arrow(direction),
            Self::Open | Self::Portal | Self::Start | Self::Goal | Self::Mark => Tile::Open,
        }
    }
}

/// A tile's character. Portals need their pair's number, which only the whole grid knows.
pub(super) fn character_of(tile: Tile) -> char {
    match tile {
        Tile::Open | Tile::Portal(_) => '.',
        Tile::Wall => '#',
        Tile::Stop => '_',
        Tile::Pit => 'O',
        Tile::Arrow(direction) => ARROWS[direction as usize],
    }
}
