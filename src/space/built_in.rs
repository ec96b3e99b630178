//! The space of any built-in rule, as one type.
//!
//! The engine is then compiled once for all of them, in this crate and not in each user's.

use super::attempt::{Abort, Attempt};
use super::floor::{Floor, STRAIGHT_WAYS};
use super::leaps::Leaps;
use super::numbering::Node;
use super::path::{Path, Places};
use super::rolls::Rolls;
use super::runs::Runs;
use super::steps::{Steps, WeightedSteps};
use super::stops::Stops;
use super::traits::{Link, Space};
use crate::grid::{Compass, Pos};
use crate::memory::{self, TryGrow};
use crate::rules::Pose;
use crate::rules::spec::Kind;

pub(crate) enum BuiltIn<'a> {
    Steps(Steps<'a>),
    Weighted(WeightedSteps<'a>),
    Leaps(Leaps<'a>),
    Stops(Stops<'a>),
    Runs(Runs<'a>),
}

macro_rules! with_space {
    ($built_in:expr, $space:ident => $work:expr) => {
        match $built_in {
            BuiltIn::Steps($space) => $work,
            BuiltIn::Weighted($space) => $work,
            BuiltIn::Leaps($space) => $work,
            BuiltIn::Stops($space) => $work,
            BuiltIn::Runs($space) => $work,
        }
    };
}

impl<'a> BuiltIn<'a> {
    /// Only `Steer` has `poses`, its starts. Only a walk heeds a reversed `floor`.
    pub fn new(
        kind: Kind<'a>,
        floor: Floor<'a>,
        poses: &'a [Pose],
        rolls: &'a mut Rolls,
    ) -> Attempt<Self> {
        Ok(match kind {
            Kind::Step => Self::Steps(Steps { floor, corners: None }),
            Kind::Step8(cutting) => Self::Steps(Steps { floor, corners: Some(cutting) }),
            Kind::Weighted(weights) => Self::Weighted(WeightedSteps { floor, weights }),
            Kind::Leap(offsets) => Self::Leaps(Leaps { floor, offsets }),
            Kind::Roll(minimize) => Self::Stops(Stops::new(floor.grid, minimize, rolls)),
            Kind::Steer(steering, weights) => {
                Self::Runs(Runs::new(floor, steering, weights, poses)?)
            }
            Kind::Custom => return Err(Abort::Declined),
        })
    }

    /// The route through a chain of nodes. On foot, its corners are enough.
    pub fn path(&mut self, nodes: &[Node]) -> Attempt<Path> {
        if let Self::Runs(runs) = self {
            return runs.path(nodes);
        }
        let cells = memory::collect(nodes.iter().map(|&node| self.pos(node)))?;
        match *self {
            Self::Steps(Steps { floor, corners: Some(_) }) => {
                return Ok(Path::on_foot(floor.grid, &cells, &Compass::ALL)?);
            }
            Self::Steps(Steps { floor, .. }) | Self::Weighted(WeightedSteps { floor, .. }) => {
                return Ok(Path::on_foot(floor.grid, &cells, &STRAIGHT_WAYS)?);
            }
            _ => {}
        }
        let mut ways = Vec::new();
        for pair in nodes.windows(2) {
            ways.try_push(self.cheapest_way(pair[0], pair[1])?)?;
        }
        Ok(Path { stops: Places::Cells(cells), ways })
    }

    fn cheapest_way(&mut self, from: Node, to: Node) -> Attempt<u8> {
        let mut cheapest = (u64::MAX, 0);
        self.moves(from, |link| {
            if link.is_legal && link.to == to {
                cheapest = cheapest.min((link.cost, link.way));
            }
            Ok(())
        })?;
        Ok(cheapest.1)
    }
}

impl Space for BuiltIn<'_> {
    type Cost = u64;

    fn node_limit(&self) -> Option<usize> {
        with_space!(self, space => space.node_limit())
    }

    #[inline(always)]
    fn pos(&self, node: Node) -> Pos {
        with_space!(self, space => space.pos(node))
    }

    #[inline(always)]
    fn moves(&mut self, from: Node, offer: impl FnMut(Link<u64>) -> Attempt<()>) -> Attempt<()> {
        with_space!(self, space => space.moves(from, offer))
    }
}
