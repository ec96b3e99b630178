//! A built-in rule on cells, as a result keeps it.

use super::spec::Kind;
use super::weigh::Ground;
use super::{CornerCutting, Lattice, Minimize};
use crate::grid::{Offset, Wrap};

/// A [`Kind`] that borrows nothing, and so has no weights.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum KeptKind {
    Roll(Minimize, Wrap),
    Step,
    Step8(CornerCutting),
    Step8InMoves(CornerCutting),
    Leap(Vec<Offset>),
    Lattice(Lattice),
}

impl KeptKind {
    pub fn of(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::Roll(minimize) | Kind::WrappingRoll(minimize, _) => {
                Self::Roll(minimize, kind.wrap())
            }
            Kind::Step | Kind::Weighted(_) => Self::Step,
            Kind::Step8(cutting) | Kind::Weighted8(_, cutting) => Self::Step8(cutting),
            Kind::Step8InMoves(cutting) => Self::Step8InMoves(cutting),
            Kind::Leap(offsets) => Self::Leap(offsets.to_vec()),
            Kind::Lattice(lattice, _) => Self::Lattice(lattice),
            Kind::Custom | Kind::Steer(..) => return None,
        })
    }

    /// Only a kind that had weights may be given some.
    #[inline]
    pub fn with<'a>(&'a self, ground: Option<Ground<'a>>) -> Kind<'a> {
        match *self {
            Self::Roll(minimize, wrap) => Kind::Roll(minimize).wrapping(wrap),
            Self::Step => ground.map_or(Kind::Step, Kind::Weighted),
            Self::Step8(cutting) => {
                ground.map_or(Kind::Step8(cutting), |ground| Kind::Weighted8(ground, cutting))
            }
            Self::Step8InMoves(cutting) => Kind::Step8InMoves(cutting),
            Self::Leap(ref offsets) => Kind::Leap(offsets),
            Self::Lattice(lattice) => Kind::Lattice(lattice, ground),
        }
    }
}
