//! The four directions and the eight compass points.

use std::fmt;

use super::{Axis, Offset};

/// One of the four ways to move. Directions print as `d`, `l`, `r`, `u`, and sort in that order.
///
/// It is the move of [`Roll`](crate::Roll) and [`Step`](crate::Step). For diagonals there is
/// [`Compass`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// To the next row.
    Down,
    /// To the previous column.
    Left,
    /// To the next column.
    Right,
    /// To the previous row.
    Up,
}

impl Direction {
    /// All four, in alphabetical order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The direction that leads back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        // In alphabetical order, opposites happen to mirror each other.
        Self::ALL[3 - self as usize]
    }

    /// The change in row and in column.
    #[inline]
    pub(crate) const fn delta(self) -> (isize, isize) {
        // By reference, or the table would be built again at each call.
        const DELTAS: &[(isize, isize); 4] = &[(1, 0), (0, -1), (0, 1), (-1, 0)];
        DELTAS[self as usize]
    }

    #[inline]
    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Down | Self::Up)
    }

    #[inline]
    pub(crate) const fn axis(self) -> Axis {
        if self.is_vertical() { Axis::Vertical } else { Axis::Horizontal }
    }

    /// In ASCII.
    #[inline]
    pub(crate) const fn letter(self) -> u8 {
        b"dlru"[self as usize]
    }

    /// Whether the row or column number grows this way.
    #[inline]
    pub(crate) const fn is_ascending(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.letter()).fmt(f)
    }
}

/// One of the eight ways to move; north is up. Points print as `e`, `n`, `ne` and so on, and sort
/// alphabetically.
///
/// It is the move of [`Step8`](crate::Step8), [`Hex`](crate::Hex) and [`AnyRule`](crate::AnyRule).
/// A [`Direction`] converts to one with `into`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Compass {
    /// Right.
    East,
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Up and left.
    NorthWest,
    /// Down.
    South,
    /// Down and right.
    SouthEast,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
}

impl Compass {
    /// All eight, in alphabetical order.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::North,
        Self::NorthEast,
        Self::NorthWest,
        Self::South,
        Self::SouthEast,
        Self::SouthWest,
        Self::West,
    ];

    /// How far one step this way goes. For a [`Direction`], ask `Compass::from(direction)`.
    ///
    /// ```
    /// use mazeroll::{Compass, Offset, Pos};
    ///
    /// let Offset { rows, cols } = Compass::NorthEast.offset();
    /// assert_eq!(Pos::new(4, 4).offset(rows, cols), Some(Pos::new(3, 5)));
    /// ```
    #[inline]
    pub const fn offset(self) -> Offset {
        let (rows, cols) = self.delta();
        Offset { rows, cols }
    }

    /// The change in row and in column.
    #[inline]
    pub(crate) const fn delta(self) -> (isize, isize) {
        const DELTAS: &[(isize, isize); 8] =
            &[(0, 1), (-1, 0), (-1, 1), (-1, -1), (1, 0), (1, 1), (1, -1), (0, -1)];
        DELTAS[self as usize]
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
            Self::NorthEast => Self::SouthWest,
            Self::SouthWest => Self::NorthEast,
            Self::NorthWest => Self::SouthEast,
            Self::SouthEast => Self::NorthWest,
        }
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self.parts().1.is_some()
    }

    /// A straight point's direction, or a diagonal's vertical and horizontal parts.
    #[inline]
    pub(crate) const fn parts(self) -> (Direction, Option<Direction>) {
        use Direction::{Down, Left, Right, Up};
        match self {
            Self::East => (Right, None),
            Self::North => (Up, None),
            Self::NorthEast => (Up, Some(Right)),
            Self::NorthWest => (Up, Some(Left)),
            Self::South => (Down, None),
            Self::SouthEast => (Down, Some(Right)),
            Self::SouthWest => (Down, Some(Left)),
            Self::West => (Left, None),
        }
    }
}

impl From<Direction> for Compass {
    #[inline]
    fn from(direction: Direction) -> Self {
        [Self::South, Self::West, Self::East, Self::North][direction as usize]
    }
}

impl fmt::Display for Compass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["e", "n", "ne", "nw", "s", "se", "sw", "w"][*self as usize])
    }
}
