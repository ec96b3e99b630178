//! The parts of a level that play changes, as they stand before the first move.

use std::fmt;

use super::{Grid, Pos, printable};
use crate::error::{Error, ErrorKind, Result};

/// A part of a level that play changes. Props lie on top of tiles, and a cell may hold several.
/// [`Grid::set_prop`] places them, and the mechanic [`Props`](crate::Props) plays them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Prop {
    /// Is picked up on entering, for good. It opens every door of its letter in the other case.
    Key(char),
    /// Is a wall until then.
    Door(char),
    /// Opens every shut gate and shuts every open one, each time the player enters it.
    Switch,
    /// Is a wall while it is shut, as it is at first.
    Gate,
    /// A gate that is open at first.
    OpenGate,
    /// Is floor until the player leaves it, and then a pit.
    Crack,
    /// Is a wall to the player and to other crates, but can be pushed.
    Crate,
    /// Must end with a crate on it.
    Target,
}

impl Prop {
    /// The letter of a key or a door.
    pub fn letter(self) -> Option<char> {
        if let Self::Key(letter) | Self::Door(letter) = self { Some(letter) } else { None }
    }

    /// As in a legend: `key`, `open-gate`.
    pub fn name(self) -> &'static str {
        ["key", "door", "switch", "gate", "open-gate", "crack", "crate", "target"][self.index()]
    }

    pub(crate) fn check(self) -> Result<()> {
        if matches!(self, Self::Door(letter) if key_for(letter).is_none()) {
            let cause = format!(
                "no key could open {self}: a door is a letter, and its key is that letter in the \
                 other case"
            );
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        Ok(())
    }

    /// One of each kind.
    pub(crate) fn kinds(letter: char) -> [Self; 8] {
        use Prop::{Crack, Crate, Door, Gate, Key, OpenGate, Switch, Target};
        [Key(letter), Door(letter), Switch, Gate, OpenGate, Crack, Crate, Target]
    }

    /// Among the [`kinds`](Self::kinds).
    #[inline]
    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Key(_) => 0,
            Self::Door(_) => 1,
            Self::Switch => 2,
            Self::Gate => 3,
            Self::OpenGate => 4,
            Self::Crack => 5,
            Self::Crate => 6,
            Self::Target => 7,
        }
    }

    /// The kind that cannot share a cell with it.
    fn rival(self) -> Option<Self> {
        Some(match self {
            Self::Key(letter) => Self::Door(letter),
            Self::Door(letter) => Self::Key(letter),
            Self::Gate => Self::OpenGate,
            Self::OpenGate => Self::Gate,
            _ => return None,
        })
    }
}

/// Its name, and its letter if it has one: `door A`.
impl fmt::Display for Prop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.letter().map_or(Ok(()), |letter| write!(f, " {}", printable(letter)))
    }
}

/// The letter of the keys that open this door.
#[inline]
pub(crate) fn key_for(door: char) -> Option<char> {
    if door.is_ascii_alphabetic() {
        return Some(char::from(door as u8 ^ (b'a' ^ b'A')));
    }
    let one = |letters: String| letters.parse().ok().filter(|&other| other != door);
    one(door.to_lowercase().collect()).or_else(|| one(door.to_uppercase().collect()))
}

/// The props on one cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PropSet {
    /// A bit for each kind.
    kinds: u8,
    /// Of its key or its door, and otherwise `'\0'`.
    letter: char,
}

impl PropSet {
    #[inline]
    fn has_kind(self, prop: Prop) -> bool {
        self.kinds >> prop.index() & 1 != 0
    }

    #[inline]
    pub fn has(self, prop: Prop) -> bool {
        self.has_kind(prop) && prop.letter().is_none_or(|letter| letter == self.letter)
    }

    #[inline]
    pub fn key(self) -> Option<char> {
        self.has_kind(Prop::Key(self.letter)).then_some(self.letter)
    }

    #[inline]
    pub fn door(self) -> Option<char> {
        self.has_kind(Prop::Door(self.letter)).then_some(self.letter)
    }

    pub fn iter(self) -> impl Iterator<Item = Prop> + Clone {
        Prop::kinds(self.letter).into_iter().filter(move |&prop| self.has_kind(prop))
    }

    fn set(&mut self, prop: Prop, is_there: bool) {
        if is_there {
            self.kinds &= !prop.rival().map_or(0, |rival| 1 << rival.index());
            self.kinds |= 1 << prop.index();
            self.letter = prop.letter().unwrap_or(self.letter);
        } else if self.has(prop) {
            self.kinds &= !(1 << prop.index());
            self.letter = self.key().or(self.door()).unwrap_or_default();
        }
    }
}

impl Grid {
    /// Every prop with its cell, in reading order.
    pub fn props(&self) -> impl Iterator<Item = (Pos, Prop)> + Clone {
        self.prop_sets().flat_map(|(pos, set)| set.iter().map(move |prop| (pos, prop)))
    }

    /// The props on one cell.
    pub fn props_at(&self, pos: impl Into<Pos>) -> impl Iterator<Item = Prop> + Clone {
        self.prop_set(pos.into()).iter()
    }

    /// Whether there is any prop. Mirrors are tiles, and do not count. Ask it to learn whether a
    /// rule needs [`Props`](crate::Props).
    #[inline]
    pub fn has_props(&self) -> bool {
        !self.marks.props.is_empty()
    }

    /// Puts a prop on `pos`, or takes it away. A cell has room for one key or door, and for one
    /// gate, so another of those is replaced.
    ///
    /// ```
    /// use mazeroll::{Grid, Prop};
    ///
    /// let mut grid: Grid = "S...".parse()?;
    /// grid.set_prop((0, 1), Prop::Crate, true)?;
    /// grid.set_prop((0, 3), Prop::Target, true)?;
    /// assert_eq!(grid.to_string(), "S$.x");
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`](ErrorKind::OutOfBounds) if `pos` lies outside the grid;
    /// [`InvalidOption`](ErrorKind::InvalidOption) for a door whose name has no other case.
    pub fn set_prop(&mut self, pos: impl Into<Pos>, prop: Prop, is_there: bool) -> Result<()> {
        let pos = self.inside(prop.name(), pos.into())?;
        if is_there {
            prop.check()?;
        }
        self.note_edit(pos);
        let set = self.marks.props.entry(pos).or_default();
        set.set(prop, is_there);
        if set.kinds == 0 {
            self.marks.props.remove(&pos);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn prop_set(&self, pos: Pos) -> PropSet {
        self.marks.props.get(&pos).copied().unwrap_or_default()
    }

    /// Each cell that has props, in reading order.
    pub(crate) fn prop_sets(&self) -> impl Iterator<Item = (Pos, PropSet)> + Clone {
        self.marks.props.iter().map(|(&pos, &set)| (pos, set))
    }

    /// The cells that hold this prop, in reading order.
    pub(crate) fn cells_with(&self, prop: Prop) -> impl Iterator<Item = Pos> + Clone {
        self.prop_sets().filter(move |(_, set)| set.has(prop)).map(|(pos, _)| pos)
    }
}
