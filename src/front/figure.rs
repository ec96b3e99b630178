//! A cost, in one type for every rule.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::Octile;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Figure {
    Whole(u64),
    /// Under a rule with diagonals, even where it has no fraction.
    Real(f64),
}

impl Figure {
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }
}

impl From<u64> for Figure {
    fn from(cost: u64) -> Self {
        Self::Whole(cost)
    }
}

impl From<Octile> for Figure {
    fn from(cost: Octile) -> Self {
        Self::Real(cost.to_f64())
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => real.fmt(f),
        }
    }
}
