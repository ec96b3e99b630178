//! What a direction and a compass point have in common.

use super::{Compass, Direction};

/// A move that is a compass point: a [`Direction`] or a [`Compass`]. Sealed.
///
/// [`read_moves`](crate::formats::read_moves) reads these, and an [`AnyRule`](crate::AnyRule) can
/// hold a rule that makes them.
pub trait Bearing: Point {}

/// Other crates cannot name it.
pub trait Point: Sized {
    /// The steps of a built-in rule, as points. A user's rule names none.
    fn as_points(steps: &[Self]) -> &[Compass];

    fn from_compass(point: Compass) -> Option<Self>;

    fn to_compass(&self) -> Compass;
}

impl Bearing for Direction {}

impl Point for Direction {
    fn as_points(steps: &[Self]) -> &[Compass] {
        &[Compass::South, Compass::West, Compass::East, Compass::North][..steps.len()]
    }

    fn from_compass(point: Compass) -> Option<Self> {
        Self::ALL.into_iter().find(|&direction| Compass::from(direction) == point)
    }

    #[inline]
    fn to_compass(&self) -> Compass {
        Compass::from(*self)
    }
}

impl Bearing for Compass {}

impl Point for Compass {
    fn as_points(steps: &[Self]) -> &[Compass] {
        steps
    }

    fn from_compass(point: Compass) -> Option<Self> {
        Some(point)
    }

    #[inline]
    fn to_compass(&self) -> Compass {
        *self
    }
}
