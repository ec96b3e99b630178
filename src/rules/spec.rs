//! What the search is told about a built-in rule and its states.
//!
//! These types appear only in hidden trait items. Other crates cannot name them, so they can
//! neither use nor override those items.

use super::steering::{Pose, Steering};
use super::weigh::{Ground, Weigh};
use super::{CornerCutting, Lattice, Minimize};
use crate::grid::{Offset, Pos, Wrap};

#[derive(Clone, Copy, Debug)]
pub struct Private;

/// A rule in full. From this alone, the search can number its states and make its moves.
#[allow(missing_debug_implementations, reason = "it holds closures")]
pub struct Spec<'a, V> {
    pub kind: Kind<'a>,
    /// The name of each move, in the order in which the rule offers them. A *way* is an index here.
    pub steps: &'a [V],
    /// The side of the square that the unit covers.
    pub unit_size: usize,
}

impl<'a, V> Spec<'a, V> {
    /// For a unit of one cell.
    #[inline]
    pub(super) fn new(kind: Kind<'a>, steps: &'a [V]) -> Self {
        Self { kind, steps, unit_size: 1 }
    }
}

#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "it holds closures")]
pub enum Kind<'a> {
    /// Known only by its `moves`: a user's rule, or a [`Puzzle`](super::puzzle::Puzzle).
    Custom,
    Roll(Minimize),
    Step,
    Step8(CornerCutting),
    Step8InMoves(CornerCutting),
    Weighted(Ground<'a>),
    Weighted8(Ground<'a>, CornerCutting),
    Leap(&'a [Offset]),
    Steer(Steering, &'a dyn Weigh),
    /// A ball on a board whose edges wrap.
    WrappingRoll(Minimize, Wrap),
    Lattice(Lattice, Option<Ground<'a>>),
}

impl<'a> Kind<'a> {
    /// The same rule on a board whose edges are joined so.
    #[inline]
    pub(super) fn wrapping(self, wrap: Wrap) -> Self {
        match self {
            _ if wrap == Wrap::None => self,
            Self::Roll(minimize) => Self::WrappingRoll(minimize, wrap),
            _ => {
                let (corners, is_octile) = (self.corners(), self.is_octile());
                Self::Lattice(Lattice::Wrapping { wrap, corners, is_octile }, self.ground())
            }
        }
    }

    #[inline]
    pub(crate) fn wrap(self) -> Wrap {
        match self {
            Self::WrappingRoll(_, wrap) | Self::Lattice(Lattice::Wrapping { wrap, .. }, _) => wrap,
            _ => Wrap::None,
        }
    }

    /// Whether each move is one step to a neighbour on plain squares.
    #[inline]
    pub(crate) fn is_walk(self) -> bool {
        matches!(self, Self::Step | Self::Weighted(_)) || self.corners().is_some()
    }

    /// Whether a move enters only the cell where it ends, and any portal on the way.
    #[inline]
    pub(crate) fn enters_one_cell(self) -> bool {
        self.is_walk() || matches!(self, Self::Leap(_) | Self::Lattice(..))
    }

    /// Whether every move costs 1.
    #[inline]
    pub(crate) fn counts_moves(self) -> bool {
        match self {
            Self::Roll(minimize) | Self::WrappingRoll(minimize, _) => minimize == Minimize::Moves,
            Self::Lattice(lattice, None) => !lattice.is_octile(),
            _ => matches!(self, Self::Step | Self::Step8InMoves(_) | Self::Leap(_)),
        }
    }

    /// Whether a diagonal step costs √2 times a straight one.
    #[inline]
    pub(crate) fn is_octile(self) -> bool {
        match self {
            Self::Lattice(lattice, _) => lattice.is_octile(),
            _ => matches!(self, Self::Step8(_) | Self::Weighted8(..)),
        }
    }

    /// When a diagonal step may pass a corner, under a walk that has such steps.
    #[inline]
    pub(crate) fn corners(self) -> Option<CornerCutting> {
        match self {
            Self::Step8(cutting) | Self::Step8InMoves(cutting) | Self::Weighted8(_, cutting) => {
                Some(cutting)
            }
            _ => None,
        }
    }

    /// The weights of a walk that has any.
    #[inline]
    pub(crate) fn ground(self) -> Option<Ground<'a>> {
        match self {
            Self::Weighted(ground) | Self::Weighted8(ground, _) => Some(ground),
            Self::Lattice(_, ground) => ground,
            _ => None,
        }
    }

    /// The same moves, at the costs that they have where every cell weighs 1.
    #[inline]
    pub(crate) fn without_weights(self) -> Self {
        match self {
            Self::Weighted(_) => Self::Step,
            Self::Weighted8(_, cutting) => Self::Step8(cutting),
            Self::Lattice(lattice, _) => Self::Lattice(lattice, None),
            _ => self,
        }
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

impl<T, S> Alias<T, S> {
    #[inline]
    pub(crate) fn of_state<'a>(&self, state: &'a S) -> &'a T {
        &(self.of_states)(std::slice::from_ref(state))[0]
    }
}

impl<T> Alias<T, T> {
    pub(super) const SAME: Self = Self {
        to_state: |state| state,
        to_states: |states| states,
        as_states: |states| states,
        of_states: |states| states,
    };
}
