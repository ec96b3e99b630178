//! The ways of writing mazes down.

use crate::named::Named;

/// A way of writing mazes down. Letters may be in either case, and glyphs may stand apart.
///
/// A reader detects it, so name one with [`Reader::dialect`](super::Reader::dialect) only where the
/// input could be read in two ways, or to refuse all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The project's own glyphs: `. # _ O ^ > v < / \ 1`–`9 S G F`.
    Native,
    /// `#`, `*` or a block such as `█` for walls, and spaces, `.` or `-` for floor. The ends are `S`
    /// and `E` or `G`, or else `A` and `B`.
    Ascii,
    /// Count Luck's `X . M *`, alone or as the judge's input with one case.
    Forest,
    /// The University of Westminster's `0 . S F`, where `0` is a rock.
    Westminster,
    /// 0 for open and 1 for wall: packed, separated, in brackets, or as `.npy` with the feature `npy`.
    Matrix,
    /// A matrix of tile ids, with the solid or the empty ones named by the caller.
    Tiles,
    /// `+--+`, `+-+`, `o---o`, box drawing, or `_` and `|`; or the walls of each cell, as
    /// hexadecimal masks, pyamaze's CSV or micromouse `.num`.
    ThinWalls,
    /// A Moving AI `.map`.
    MovingAi,
    /// A PNG, with the feature `png`; a JPEG, WebP, GIF, BMP or PGM, with the feature `pictures`;
    /// or an SVG, with the feature `svg`.
    Picture,
    /// FrozenLake's `S F H G`, where `F` is floor and `H` a pit.
    FrozenLake,
    /// The serde form of a grid, as JSON. It needs the feature `json`, and is always detected.
    Stored,
    /// A size and labelled lists of cells, such as `Walls: (0,1), (1,1)` or `Joined: (0,0)-(1,0)`.
    Lists,
    /// The tokens of the Python package maze-dataset, or its text with a route of `X`.
    MazeDataset,
    /// Sokoban's `# @ + $ * .` and spaces, with titles and comments. Floor that the player cannot
    /// get to is wall.
    Sokoban,
}

impl Named for Dialect {
    const NAMES: &[(&str, Self)] = &[
        ("native", Self::Native),
        ("ascii", Self::Ascii),
        ("forest", Self::Forest),
        ("westminster", Self::Westminster),
        ("matrix", Self::Matrix),
        ("tiles", Self::Tiles),
        ("thin-walls", Self::ThinWalls),
        ("moving-ai", Self::MovingAi),
        ("frozen-lake", Self::FrozenLake),
        ("lists", Self::Lists),
        ("maze-dataset", Self::MazeDataset),
        ("sokoban", Self::Sokoban),
        ("picture", Self::Picture),
    ];
}
