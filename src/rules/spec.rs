//! What the search is told about a built-in rule and its states.
//!
//! These types appear only in hidden trait items. Other crates cannot name them, so they can
//! neither use nor override those items.

use super::steering::{Pose, Steering};
use super::{CornerCutting, Minimize};
use crate::grid::{Offset, Pos};

#[derive(Clone, Copy, Debug)]
pub struct Private;

/// A rule in full. From this alone, the search can number its states and make its moves.
#[allow(missing_debug_implementations, reason = "it holds closures")]
pub struct Spec<'a, V> {
    pub kind: Kind<'a>,
    /// The name of each move, in the order in which the rule offers them. A *way* is an index here.
    pub steps: &'a [V],
}

pub type Weights<'a> = &'a dyn Weigh;

/// A rule's weights. A call through a pointer costs more than most weights do, so one call can ask
/// about many cells.
pub trait Weigh {
    fn at(&self, pos: Pos) -> u32;

    /// Fills `sums` with the weight of the cell at `first`, of that and the next in its line, and
    /// so on. `step` is the row and the column that lead from one to the next.
    fn sum_along(&self, first: Pos, step: Pos, sums: &mut [u64]);
}

impl<W: Fn(Pos) -> u32> Weigh for W {
    fn at(&self, pos: Pos) -> u32 {
        self(pos)
    }

    fn sum_along(&self, mut pos: Pos, step: Pos, sums: &mut [u64]) {
        let mut sum = 0;
        for slot in sums {
            sum += u64::from(self(pos));
            *slot = sum;
            pos = Pos::new(pos.row + step.row, pos.col + step.col);
        }
    }
}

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
    /// When a diagonal step may pass a corner, under the rule that has such steps.
    pub(crate) fn corners(self) -> Option<CornerCutting> {
        if let Self::Step8(cutting) = self { Some(cutting) } else { None }
    }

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
