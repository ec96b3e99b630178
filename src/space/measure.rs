//! Costs as a search adds them up.
//!
//! Nearly every search counts in *units*, a plain `u64`. One whose costs are too large for that
//! overflows, and is done again with [`Checked`] costs.

use super::abort::{Abort, Attempt};
use crate::error::{Error, ErrorKind};
use crate::rules::Cost;
use crate::rules::spec::Kind;

/// No settled cost and no bound is above this, and no step is four times as much, so their sum
/// cannot wrap. It also keeps the diagonals of an `Octile` few enough for its units to be exact.
pub(crate) const MOST_UNITS: u64 = 1 << 61;

pub(crate) trait Measure: Copy + Ord + Default {
    const ZERO: Self;

    /// The ceiling of a search that has none.
    const UNLIMITED: Self;

    /// Above every cost.
    const UNREACHED: Self;

    fn plus(self, other: Self) -> Self;

    /// `less` is at most `self`.
    fn minus(self, less: Self) -> Self;

    /// Ends a search that has come to a cost which it cannot hold exactly.
    fn check(self) -> Attempt<()>;
}

/// A measure that stands for a rule's costs.
pub(crate) trait Scale<C>: Measure {
    /// Whether it holds whatever `C` does.
    const IS_WIDE: bool = false;

    fn of(cost: C) -> Attempt<Self>;

    /// For a measure that has passed its `check`.
    fn cost(self) -> C;

    /// One that cannot be held exactly counts as none. A search then fails its `check` before it
    /// could pass the real one, and does not mistake what lies between for out of range.
    #[inline]
    fn ceiling(max_cost: Option<C>) -> Attempt<Self> {
        let Some(max_cost) = max_cost else { return Ok(Self::UNLIMITED) };
        let ceiling = Self::of(max_cost)?;
        Ok(if ceiling.check().is_ok() { ceiling } else { Self::UNLIMITED })
    }
}

impl Measure for u64 {
    const ZERO: Self = 0;
    const UNLIMITED: Self = u64::MAX - 1;
    const UNREACHED: Self = u64::MAX;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline]
    fn minus(self, less: Self) -> Self {
        self - less
    }

    #[inline(always)]
    fn check(self) -> Attempt<()> {
        if self <= MOST_UNITS { Ok(()) } else { Err(Abort::Overflow) }
    }
}

impl<C: Cost> Scale<C> for u64 {
    /// Whatever is too large becomes just too large, so that only a search which needs it fails.
    #[inline(always)]
    fn of(cost: C) -> Attempt<Self> {
        cost.to_units().map(|units| units.min(MOST_UNITS + 1)).ok_or(Abort::Overflow)
    }

    #[inline]
    fn cost(self) -> C {
        C::of_units(self)
    }
}

/// What a unit stands for in a built-in space. That follows from the kind of rule, whatever type of
/// cost the rule has been given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    /// A cost of 1.
    Whole,
    /// A small part of a step, as an `Octile` is counted.
    Fraction,
}

impl Unit {
    #[inline]
    pub fn of(kind: Kind) -> Self {
        if kind.is_octile() { Self::Fraction } else { Self::Whole }
    }

    #[inline]
    pub fn cost<C: Cost>(self, units: u64) -> C {
        if self == Self::Whole { C::of_steps(units) } else { C::of_units(units) }
    }

    /// The most units that cost no more than this.
    #[inline]
    pub fn at_most<C: Cost>(self, cost: C) -> Attempt<u64> {
        if self == Self::Whole { u64::of(cost.whole_steps()) } else { u64::of(cost) }
    }

    pub fn exactly<C: Cost>(self, cost: C) -> Attempt<u64> {
        let is_exact = self == Self::Fraction || C::of_steps(cost.whole_steps()) == cost;
        if is_exact { self.at_most(cost) } else { Err(Abort::Overflow) }
    }

    /// As [`Scale::ceiling`].
    #[inline]
    pub fn ceiling<C: Cost>(self, max_cost: Option<C>) -> Attempt<u64> {
        u64::ceiling(max_cost.map(|cost| self.at_most(cost)).transpose()?)
    }
}

/// Any cost of a rule's own type. The variants are in order of size, so what overflows is searched
/// last, and is an error only if no goal comes before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Checked<C> {
    Is(C),
    Overflowed,
    #[default]
    Unreached,
}

impl<C: Cost> Measure for Checked<C> {
    const ZERO: Self = Self::Is(C::ZERO);
    const UNLIMITED: Self = Self::Overflowed;
    const UNREACHED: Self = Self::Unreached;

    #[inline]
    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Is(a), Self::Is(b)) => a.checked_add(b).map_or(Self::Overflowed, Self::Is),
            _ => self.max(other),
        }
    }

    fn minus(self, less: Self) -> Self {
        Self::Is(self.cost().excess_over(less.cost()))
    }

    #[inline]
    fn check(self) -> Attempt<()> {
        if matches!(self, Self::Is(_)) { Ok(()) } else { Err(Abort::Overflow) }
    }
}

impl<C: Cost> Scale<C> for Checked<C> {
    const IS_WIDE: bool = true;

    #[inline]
    fn of(cost: C) -> Attempt<Self> {
        Ok(Self::Is(cost))
    }

    fn cost(self) -> C {
        let Self::Is(cost) = self else { unreachable!("the search has checked it") };
        cost
    }
}

#[cold]
pub(crate) fn cost_overflow() -> Error {
    Error::new(ErrorKind::CostOverflow, "a route costs more than the cost type can hold")
}
