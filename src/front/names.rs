//! The words that users type for the values of options.

use super::invalid;
use super::setup::{LevelKind, RuleName, Targets};
use crate::error::Result;
use crate::formats::{Dialect, Glyph};
use crate::generate::Layout;
use crate::grid::Direction;
use crate::rules::{CornerCutting, Minimize};

pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    const NAMES: &[(&str, Self)];

    /// Empty for a value that cannot be typed.
    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|&&(_, value)| value == self).map_or("", |&(name, _)| name)
    }

    fn named(wanted: &str) -> Result<Self> {
        let found = Self::NAMES.iter().find(|&&(name, _)| name == wanted);
        found.map(|&(_, value)| value).ok_or_else(|| {
            let known = Vec::from_iter(Self::NAMES.iter().map(|&(name, _)| name));
            invalid(format!("{wanted:?} is not one of {}", known.join(", ")))
        })
    }
}

impl Named for RuleName {
    const NAMES: &[(&str, Self)] = &[
        ("roll", Self::Roll),
        ("step", Self::Step),
        ("step8", Self::Step8),
        ("pieces", Self::Pieces),
    ];
}

impl Named for Minimize {
    const NAMES: &[(&str, Self)] = &[("cells", Self::Cells), ("moves", Self::Moves)];
}

impl Named for Targets {
    const NAMES: &[(&str, Self)] = &[("marks", Self::Marks), ("all", Self::All)];
}

impl Named for LevelKind {
    const NAMES: &[(&str, Self)] =
        &[("maze", Self::Maze), ("ice", Self::Ice), ("pieces", Self::Pieces)];
}

impl Named for Layout {
    const NAMES: &[(&str, Self)] =
        &[("backtracker", Self::Backtracker), ("wilson", Self::Wilson), ("kruskal", Self::Kruskal)];
}

impl Named for CornerCutting {
    const NAMES: &[(&str, Self)] =
        &[("never", Self::Never), ("past-one-wall", Self::PastOneWall), ("always", Self::Always)];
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
        ("picture", Self::Picture),
    ];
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
