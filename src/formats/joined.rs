//! Several meanings on one glyph, as in `crate+target`, and meanings as text.

use std::fmt;
use std::str::FromStr;

use super::Glyph;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::grid::Tile;
use crate::named::Named;

/// What a [`Glyph::Joined`] stands for. Parse a [`Glyph`] to get one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Joined {
    /// A bit for each of `Glyph::NAMES`.
    parts: u32,
    /// Of the mark, of the key or door, and of the pair of portals. Each is the character unless it
    /// is given.
    names: [Option<char>; 3],
}

/// A plain glyph, and its name if that is not the character.
pub(crate) type Part = (Glyph, Option<char>);

impl Glyph {
    fn name_slot(self) -> Option<usize> {
        match self {
            Self::Mark => Some(0),
            Self::Key | Self::Door => Some(1),
            Self::Portal => Some(2),
            _ => None,
        }
    }

    /// Parts of one group exclude each other.
    fn group(self) -> Option<u8> {
        match self {
            Self::Key | Self::Door => Some(0),
            Self::Gate | Self::OpenGate => Some(1),
            Self::Open | Self::Portal => Some(2),
            _ => (self.tile() != Tile::Open).then_some(2),
        }
    }

    fn excludes(self, other: Self) -> bool {
        use Glyph::{Crate, Goal, Mark, Pit, Start, Wall};
        self == other
            || self.group().is_some_and(|group| Some(group) == other.group())
            || matches!(
                (self, other),
                (Wall, _) | (Pit, Start | Goal | Mark | Crate) | (Start, Crate)
            )
    }

    /// It takes them as they are, whether or not they go together.
    pub(crate) fn of_parts(parts: &[Part]) -> Self {
        if let [(glyph, None)] = parts {
            return *glyph;
        }
        let mut joined = Joined::default();
        for &(glyph, name) in parts {
            let index = Self::NAMES.iter().position(|&(_, it)| it == glyph);
            joined.parts |= 1 << index.expect("a part is plain");
            glyph.name_slot().into_iter().for_each(|slot| joined.names[slot] = name);
        }
        Self::Joined(joined)
    }

    pub(crate) fn parts(self) -> impl Iterator<Item = Part> {
        let (plain, Joined { mut parts, names }) = match self {
            Self::Joined(joined) => (None, joined),
            plain => (Some((plain, None)), Joined::default()),
        };
        plain.into_iter().chain(std::iter::from_fn(move || {
            let &(_, glyph) = Self::NAMES.get(parts.trailing_zeros() as usize)?;
            parts &= parts - 1;
            Some((glyph, glyph.name_slot().and_then(|slot| names[slot])))
        }))
    }

    /// It fails with the words for what was expected.
    pub(super) fn read(text: &str) -> std::result::Result<Self, String> {
        let mut parts: Vec<Part> = Vec::new();
        let mut rest = text;
        loop {
            let (word, after) = rest.split_at(rest.find([':', '+']).unwrap_or(rest.len()));
            let glyph =
                Self::named(word).map_err(|known| format!("{known}, or several joined by +"))?;
            let mut after = after.chars();
            let name = after.as_str().starts_with(':').then(|| after.nth(1));
            let after = after.as_str().trim();
            let is_last = after.is_empty();
            if name.is_some_and(|name| name.and(glyph.name_slot()).is_none())
                || !is_last && !after.starts_with('+')
            {
                return Err("a colon only before the one character that names a mark, a key, a \
                            door or a portal, as in key:a"
                    .into());
            }
            if let Some((other, _)) =
                parts.iter().find(|&&(other, _)| other.excludes(glyph) || glyph.excludes(other))
            {
                return Err(format!("meanings that can share a cell, unlike {other} and {glyph}"));
            }
            parts.push((glyph, name.flatten()));
            if is_last {
                return Ok(Self::of_parts(&parts));
            }
            rest = &after[1..];
        }
    }
}

/// A meaning as it is typed in a legend: `wall`, `crate+target`, or `key:a+stop` for a key that has
/// another letter than its glyph.
impl FromStr for Glyph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text).map_err(|expected| {
            Error::new(
                ErrorKind::InvalidOption,
                format!("expected {expected}, not {}", quoted(text)),
            )
        })
    }
}

/// As it is typed in a legend.
impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (glyph, name)) in self.parts().enumerate() {
            write!(f, "{}{}", if index > 0 { "+" } else { "" }, glyph.name())?;
            name.into_iter().try_for_each(|name| write!(f, ":{name}"))?;
        }
        Ok(())
    }
}
