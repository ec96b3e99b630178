//! What routes are measured in.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::Octile;
use super::internal::Arithmetic;

/// An exact cost that is never negative: `u64` or [`Octile`]. Sealed. You need it only in code that
/// is generic over rules, to start from [`ZERO`](Self::ZERO) and add costs up.
pub trait Cost: Arithmetic + Copy + Ord + Hash + Debug + Display + Send + Sync + 'static {
    /// The cost of no moves.
    const ZERO: Self;

    /// The sum, unless the type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;
}

impl Cost for u64 {
    const ZERO: Self = 0;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        u64::checked_add(self, other)
    }
}

impl Arithmetic for u64 {
    const GRAIN: u32 = 0;

    #[inline]
    fn excess_over(self, less: Self) -> Self {
        self - less
    }

    #[inline]
    fn of_steps(steps: u64) -> Self {
        steps
    }

    #[inline]
    fn whole_steps(self) -> u64 {
        self
    }

    #[inline]
    fn to_octile(self) -> Octile {
        Octile::of_steps(self)
    }

    #[inline]
    fn to_units(self) -> Option<u64> {
        Some(self)
    }

    #[inline]
    fn of_units(units: u64) -> Self {
        units
    }
}
