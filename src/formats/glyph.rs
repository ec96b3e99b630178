//! The project's own glyphs, in both directions.

use super::Joined;
use crate::grid::{Direction, Mirror, Prop, Tile};
use crate::named::Named;

/// What a character stands for, in a legend given to [`Reader::legend`](super::Reader::legend).
///
/// ```
/// use mazeroll::formats::{Glyph, Reader};
///
/// let reader = Reader::new().legend("b", Glyph::Crate).legend("B", "crate+target".parse()?);
/// assert_eq!(reader.read("Sb.B")?.grid().props().count(), 3);
/// # Ok::<(), mazeroll::Error>(())
/// ```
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
    /// A mirror, like `/` and `\`.
    Mirror(Mirror),
    /// An open cell with a [key](Prop::Key), whose letter is the character.
    Key,
    /// With a [door](Prop::Door), likewise.
    Door,
    /// With a [switch](Prop::Switch).
    Switch,
    /// With a [gate](Prop::Gate) that is shut.
    Gate,
    /// With a gate that is open.
    OpenGate,
    /// With a [crack](Prop::Crack).
    Crack,
    /// With a [crate](Prop::Crate).
    Crate,
    /// With a [target](Prop::Target).
    Target,
    /// Several of these on one cell.
    Joined(Joined),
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
        ("slash", Self::Mirror(Mirror::Slash)),
        ("backslash", Self::Mirror(Mirror::Backslash)),
        ("key", Self::Key),
        ("door", Self::Door),
        ("switch", Self::Switch),
        ("gate", Self::Gate),
        ("open-gate", Self::OpenGate),
        ("crack", Self::Crack),
        ("crate", Self::Crate),
        ("target", Self::Target),
    ];
}

/// In the order of `Direction::ALL`.
const ARROWS: [char; 4] = ['v', '<', '>', '^'];

/// In the order of `Prop::kinds`.
const PROPS: [Glyph; 8] = {
    use Glyph::{Crack, Crate, Door, Gate, Key, OpenGate, Switch, Target};
    [Key, Door, Switch, Gate, OpenGate, Crack, Crate, Target]
};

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
            '/' => Self::Mirror(Mirror::Slash),
            '\\' => Self::Mirror(Mirror::Backslash),
            other => Self::Arrow(Direction::ALL[ARROWS.iter().position(|&arrow| arrow == other)?]),
        })
    }

    /// The tile beneath a plain glyph. A portal is open until its twin is known.
    pub(super) fn tile(self) -> Tile {
        match self {
            Self::Wall => Tile::Wall,
            Self::Stop | Self::StopGoal => Tile::Stop,
            Self::Pit => Tile::Pit,
            Self::Arrow(direction) => Tile::Arrow(direction),
            Self::Mirror(mirror) => Tile::Mirror(mirror),
            _ => Tile::Open,
        }
    }

    /// The prop of a plain glyph, which has this letter if it takes one.
    pub(super) fn prop(self, letter: char) -> Option<Prop> {
        PROPS.iter().position(|&it| it == self).map(|index| Prop::kinds(letter)[index])
    }

    pub(crate) fn of_prop(prop: Prop) -> Self {
        PROPS[prop.index()]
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
        Tile::Mirror(Mirror::Slash) => '/',
        Tile::Mirror(Mirror::Backslash) => '\\',
    }
}
