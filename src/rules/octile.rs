//! The exact cost of 8-way movement.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::fmt;

use super::Cost;
use super::internal::Arithmetic;

/// A length of `straight + diagonal × √2`, compared exactly. It prints as a decimal number.
///
/// ```
/// use mazeroll::Octile;
///
/// assert!(Octile::new(0, 70) < Octile::new(99, 0)); // 98.995
/// assert_eq!(format!("{:.2}", Octile::new(1, 1)), "2.41");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Octile {
    straight: i64,
    diagonal: i64,
}

/// Sums stay below this, so that differences fit in `i64` and their squares in `u128`.
const PART_LIMIT: u64 = 1 << 60;

impl Octile {
    /// The length of so many straight and diagonal steps.
    #[inline]
    pub const fn new(straight: u32, diagonal: u32) -> Self {
        Self { straight: straight as i64, diagonal: diagonal as i64 }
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
        let (a, b) = (self.straight - other.straight, other.diagonal - self.diagonal);
        signed_square(a).cmp(&(2 * signed_square(b)))
    }
}

impl PartialOrd for Octile {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Cost for Octile {
    const ZERO: Self = Self::new(0, 0);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        let (straight, diagonal) = (self.straight + other.straight, self.diagonal + other.diagonal);
        let fits = straight.unsigned_abs().max(diagonal.unsigned_abs()) < PART_LIMIT;
        fits.then_some(Self { straight, diagonal })
    }
}

impl Arithmetic for Octile {
    #[inline]
    fn excess_over(self, less: Self) -> Self {
        Self { straight: self.straight - less.straight, diagonal: self.diagonal - less.diagonal }
    }

    #[inline]
    fn of_steps(straight: u64, diagonal: u64) -> Self {
        Self { straight: straight as i64, diagonal: diagonal as i64 }
    }
}

impl fmt::Display for Octile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}
