//! A cost, in one type for every rule.

use std::fmt;

use crate::rules::Octile;

/// A cost under a rule that is chosen at run time. It prints as a number, and can be compared with
/// a `u64`. A [`Level`](crate::Level) gives the costs of its solutions and grades in this type;
/// call [`to_f64`](Self::to_f64) to add or sort them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(untagged))]
#[non_exhaustive]
pub enum AnyCost {
    /// Cells, weights or moves.
    Whole(u64),
    /// Under a rule whose diagonals count as √2, even where it has no fraction.
    Real(f64),
}

impl AnyCost {
    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }
}

impl PartialEq<u64> for AnyCost {
    fn eq(&self, &other: &u64) -> bool {
        *self == Self::Whole(other) || *self == Self::Real(other as f64)
    }
}

impl From<u64> for AnyCost {
    fn from(cost: u64) -> Self {
        Self::Whole(cost)
    }
}

impl From<Octile> for AnyCost {
    fn from(cost: Octile) -> Self {
        Self::Real(cost.to_f64())
    }
}

impl fmt::Display for AnyCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => real.fmt(f),
        }
    }
}
