//! The two mirrors.

use super::Direction;

/// Which way a [mirror](crate::Tile::Mirror) leans. To place one, give `Tile::Mirror` to
/// [`Grid::set_tile`](crate::Grid::set_tile).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Mirror {
    /// `/`, which sends a ball that rolls right upwards.
    Slash,
    /// `\`, which sends it downwards.
    Backslash,
}

impl Mirror {
    pub(crate) const BOTH: [Self; 2] = [Self::Slash, Self::Backslash];

    /// The way that something goes on, if it came in with this heading.
    #[inline]
    pub fn reflect(self, heading: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let off_backslash = match heading {
            Down => Right,
            Right => Down,
            Left => Up,
            Up => Left,
        };
        if self == Self::Backslash { off_backslash } else { off_backslash.opposite() }
    }

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}
