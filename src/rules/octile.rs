//! The exact cost of 8-way movement.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::fmt;
use std::ops::{Add, AddAssign, Mul};

use super::Cost;
use super::internal::Arithmetic;

/// A length of `straight + diagonal × √2`, compared exactly. It prints as a decimal number.
///
/// It is the cost under [`Step8`](crate::Step8), [`Weighted8`](crate::Weighted8) and
/// [`AnyRule`](crate::AnyRule). Make one with [`new`](Self::new) for a
/// [`Query::max_cost`](crate::Query::max_cost), and call [`to_f64`](Self::to_f64) for a plain
/// number.
///
/// ```
/// use mazeroll::Octile;
///
/// assert!(Octile::new(0, 70) < Octile::new(99, 0)); // 98.995
/// assert_eq!(format!("{:.2}", Octile::new(1, 1)), "2.41");
/// assert_eq!(Octile::new(1, 1) * 3 + Octile::new(2, 0), Octile::new(5, 3));
/// ```
///
/// `+` and `*` panic if a part reaches 2⁶⁰. [`Cost::checked_add`] does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Parts"))]
pub struct Octile {
    straight: i64,
    diagonal: i64,
}

/// Sums stay below this, so that differences fit in `i64` and their squares in `u128`.
const PART_LIMIT: u64 = 1 << 60;

/// The most steps that a built-in search can give. Differences and squares still fit.
const MOST_WHOLE: u64 = 1 << 61;

impl Octile {
    /// The two steps in units. Their ratio is a convergent of √2, so two lengths compare rightly as
    /// long as each has fewer diagonals than `STRAIGHT_UNITS`, which is more than a grid has cells.
    pub(crate) const STRAIGHT_UNITS: u64 = 1_311_738_121;
    pub(crate) const DIAGONAL_UNITS: u64 = 1_855_077_841;

    /// Leaving out so many low bits makes buckets just narrower than a step.
    pub(crate) const STEP_GRAIN: u32 = Self::STRAIGHT_UNITS.ilog2();

    /// With a bound, keys rise by much less than a step, and want finer buckets.
    pub(crate) const FINE_GRAIN: u32 = Self::STEP_GRAIN - 5;

    /// The length of so many straight and diagonal steps.
    #[inline]
    pub const fn new(straight: u32, diagonal: u32) -> Self {
        Self { straight: straight as i64, diagonal: diagonal as i64 }
    }

    #[inline]
    fn within_limit(straight: i64, diagonal: i64) -> Option<Self> {
        let fits = straight.unsigned_abs().max(diagonal.unsigned_abs()) < PART_LIMIT;
        fits.then_some(Self { straight, diagonal })
    }

    /// The number of straight steps. It can be negative only in a difference between two lengths,
    /// such as the extra cost of a choice.
    pub const fn straight(self) -> i64 {
        self.straight
    }

    /// The number of diagonal steps. Like [`straight`](Self::straight), it can be negative only in
    /// a difference.
    pub const fn diagonal(self) -> i64 {
        self.diagonal
    }

    /// The length, rounded.
    pub fn to_f64(self) -> f64 {
        self.straight as f64 + self.diagonal as f64 * SQRT_2
    }
}

impl Ord for Octile {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // a ⋚ b√2 exactly when a|a| ⋚ 2b|b|.
        let signed_square = |n: i64| i128::from(n) * i128::from(n.abs());
        let a = self.straight - other.straight;
        let b = other.diagonal - self.diagonal;
        signed_square(a).cmp(&(2 * signed_square(b)))
    }
}

impl PartialOrd for Octile {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Octile {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.checked_add(other).expect("overflow when adding lengths")
    }
}

impl AddAssign for Octile {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<u32> for Octile {
    type Output = Self;

    #[inline]
    fn mul(self, factor: u32) -> Self {
        let scaled = |part: i64| part.saturating_mul(factor.into());
        Self::within_limit(scaled(self.straight), scaled(self.diagonal))
            .expect("overflow when scaling a length")
    }
}

impl Cost for Octile {
    const ZERO: Self = Self::new(0, 0);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Self::within_limit(self.straight + other.straight, self.diagonal + other.diagonal)
    }
}

impl Arithmetic for Octile {
    const GRAIN: u32 = Self::FINE_GRAIN;

    #[inline]
    fn excess_over(self, less: Self) -> Self {
        Self { straight: self.straight - less.straight, diagonal: self.diagonal - less.diagonal }
    }

    #[inline]
    fn of_steps(steps: u64) -> Self {
        // What is too large stays too large to be added to.
        Self { straight: steps.min(MOST_WHOLE) as i64, diagonal: 0 }
    }

    fn whole_steps(self) -> u64 {
        // d√2 is √(2d²), which is no whole number unless d is 0.
        let root = (2 * i128::from(self.diagonal).pow(2)).isqrt() as i64;
        let diagonals = if self.diagonal < 0 { -root - 1 } else { root };
        (self.straight + diagonals) as u64
    }

    #[inline]
    fn to_octile(self) -> Octile {
        self
    }

    /// A difference with a negative part could not be told from a sum again.
    #[inline]
    fn to_units(self) -> Option<u64> {
        let straight = u64::try_from(self.straight).ok()?.saturating_mul(Self::STRAIGHT_UNITS);
        let diagonal = u64::try_from(self.diagonal).ok()?.saturating_mul(Self::DIAGONAL_UNITS);
        Some(straight.saturating_add(diagonal))
    }

    #[inline]
    fn of_units(units: u64) -> Self {
        const STRAIGHT: u64 = Octile::STRAIGHT_UNITS;
        const DIAGONAL: u64 = Octile::DIAGONAL_UNITS;
        // DIAGONAL² is −1 modulo STRAIGHT, so multiplying by −DIAGONAL divides by it.
        let diagonal = units % STRAIGHT * (2 * STRAIGHT - DIAGONAL) % STRAIGHT;
        let straight = (units - diagonal * DIAGONAL) / STRAIGHT;
        Self { straight: straight as i64, diagonal: diagonal as i64 }
    }
}

impl fmt::Display for Octile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

/// What a stored length is read as, before it is checked.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Octile")]
struct Parts {
    straight: i64,
    diagonal: i64,
}

#[cfg(feature = "serde")]
impl TryFrom<Parts> for Octile {
    type Error = String;

    fn try_from(Parts { straight, diagonal }: Parts) -> Result<Self, String> {
        let length = Self::within_limit(straight, diagonal).filter(|&length| length >= Self::ZERO);
        length.ok_or_else(|| {
            format!("{straight} + {diagonal}√2 is negative or too large for a length")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::{MAX_CELLS, MAX_SIDE};

    #[test]
    fn the_longest_lengths_split_back_into_their_steps() {
        assert_eq!(Octile::DIAGONAL_UNITS.pow(2) + 1, 2 * Octile::STRAIGHT_UNITS.pow(2));
        let most = (MAX_CELLS + 2 * MAX_SIDE) as u32;
        for (straight, diagonal) in [(0, 0), (most, 0), (0, most), (most, most), (7, most - 1)] {
            let length = Octile::new(straight, diagonal);
            assert_eq!(length.to_units().map(Octile::of_units), Some(length));
        }
    }
}
