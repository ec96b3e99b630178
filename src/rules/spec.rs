//! What the search is told about a built-in rule and its states.
//!
//! These types appear only in hidden trait items. Other crates cannot name them, so they can
//! neither use nor override those items.

use super::steer::Steering;
use super::{CornerCutting, Minimize, Offset, Pose};
use crate::grid::Pos;

#[derive(Clone, Copy, Debug)]
pub struct Private;

/// A rule in full. From this alone, the search can number its states and make its moves.
#[allow(missing_debug_implementations, reason = "it holds closures")]
pub struct Spec<'a, V> {
    pub kind: Kind<'a>,
    /// The name of each move, in the order in which the rule offers them. A *way* is an index here.
    pub steps: &'a [V],
}

pub type Weights<'a> = &'a dyn Fn(Pos) -> u32;

#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "it holds closures")]
pub enum Kind<'a> {
    /// A user's rule, known only by its `moves`.
    Custom,
    Roll(Minimize),
    Step,
    Step8(CornerCutting),
    Weighted(Weights<'a>),
    Leap(&'a [Offset]),
    Steer(Steering, Weights<'a>),
}

impl Kind<'_> {
    /// The most states that one cell can hold, as far as is known.
    pub(crate) fn states_per_cell(self) -> usize {
        match self {
            Self::Steer(steering, _) => steering.states_per_cell(),
            _ => 1,
        }
    }
}

/// What a type of state is made of.
#[allow(missing_debug_implementations, reason = "it holds only conversions")]
pub enum Shape<S> {
    /// A user's type.
    Opaque,
    Cell(Alias<Pos, S>),
    Pose(Alias<Pose, S>),
}

impl<S> Shape<S> {
    /// For code that the chooser reaches only with states that are cells.
    #[inline(always)]
    pub(crate) fn cell(self) -> Alias<Pos, S> {
        let Self::Cell(alias) = self else { unreachable!("these states are cells") };
        alias
    }
}

/// Shows generic code that its `S` is a `T`. Each conversion does nothing.
#[allow(missing_debug_implementations, reason = "it holds only conversions")]
pub struct Alias<T, S> {
    pub to_state: fn(T) -> S,
    pub to_states: fn(Vec<T>) -> Vec<S>,
    pub as_states: fn(&[T]) -> &[S],
    pub of_states: fn(&[S]) -> &[T],
}

impl<T> Alias<T, T> {
    pub(super) const SAME: Self = Self {
        to_state: |state| state,
        to_states: |states| states,
        as_states: |states| states,
        of_states: |states| states,
    };
}
