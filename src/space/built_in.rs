//! The space of any built-in rule, as one type.
//!
//! Best-first search is then compiled once for all of them, in this crate and not in each user's.

use super::abort::Attempt;
use super::aim::Aim;
use super::arrivals::{Arrivals, Branches};
use super::dial::{Dial, DialMemory};
use super::entry::{Entry, Link};
use super::floor::{Floor, STRAIGHT_WAYS};
use super::ice::Ice;
use super::lattice_steps::LatticeSteps;
use super::leaps::Leaps;
use super::numbering::{Node, Numbering};
use super::path::{Path, Places};
use super::rolls::Rolls;
use super::runs::{Run, Runs};
use super::scratch::{Pile, Table};
use super::steps::{Steps, WeightedSteps};
use super::stops::Stops;
use super::traits::{Goal, Space};
use crate::grid::{Compass, Grid, Pos, Wrap};
use crate::memory::{self, TryGrow};
use crate::rules::Pose;
use crate::rules::spec::Kind;

#[expect(clippy::large_enum_variant, reason = "a search has one, and must not allocate")]
pub(crate) enum BuiltIn<'a> {
    Steps(Steps<'a>),
    Weighted(WeightedSteps<'a>),
    Dial(Dial<'a>),
    Leaps(Leaps<'a>),
    PlainStops(Stops<'a, true>),
    Stops(Stops<'a, false>),
    WrappingStops(Stops<'a, false, true>),
    Arrivals(Arrivals<'a>),
    Lattice(LatticeSteps<'a>),
    Runs(Runs<'a>),
}

/// What the spaces keep from one search to the next.
#[derive(Clone, Default)]
pub(crate) struct SpaceMemory {
    rolls: Rolls,
    branches: Branches,
    runs: Vec<Run>,
}

macro_rules! with_space {
    ($built_in:expr, $space:ident => $work:expr) => {
        match $built_in {
            BuiltIn::Steps($space) => $work,
            BuiltIn::Weighted($space) => $work,
            BuiltIn::Dial($space) => $work,
            BuiltIn::Leaps($space) => $work,
            BuiltIn::PlainStops($space) => $work,
            BuiltIn::Stops($space) => $work,
            BuiltIn::WrappingStops($space) => $work,
            BuiltIn::Arrivals($space) => $work,
            BuiltIn::Lattice($space) => $work,
            BuiltIn::Runs($space) => $work,
        }
    };
}

impl<'a> BuiltIn<'a> {
    /// Whether the rule has a space whose nodes are all its states, and those are cells.
    #[inline]
    pub fn is_on_cells(kind: Kind) -> bool {
        match kind {
            Kind::Leap(offsets) => offsets.len() <= Leaps::MOST_OFFSETS,
            _ => !matches!(kind, Kind::Custom | Kind::Steer(..)),
        }
    }

    /// Only `Steer` has `poses`, its starts. It does not heed a reversed `floor`.
    pub fn new(
        kind: Kind<'a>,
        floor: Floor<'a>,
        poses: &'a [Pose],
        memory: &'a mut SpaceMemory,
    ) -> Self {
        match kind {
            Kind::Step | Kind::Step8(_) | Kind::Step8InMoves(_) => {
                Self::Steps(Steps::of(kind, floor))
            }
            Kind::Weighted(ground) | Kind::Weighted8(ground, _) => {
                Self::Weighted(WeightedSteps { floor, ground, corners: kind.corners() })
            }
            Kind::Leap(offsets) => {
                assert!(Self::is_on_cells(kind), "a way is numbered in one byte");
                Self::Leaps(Leaps { floor, offsets })
            }
            Kind::Lattice(lattice, ground) => {
                Self::Lattice(LatticeSteps { floor, lattice, ground })
            }
            Kind::Roll(minimize) | Kind::WrappingRoll(minimize, _) if floor.is_reversed() => {
                Self::Arrivals(Arrivals::new(
                    floor.grid,
                    minimize,
                    kind.wrap(),
                    &mut memory.branches,
                ))
            }
            Kind::WrappingRoll(minimize, wrap) => {
                Self::WrappingStops(Stops::new(floor.grid, minimize, wrap, &mut memory.rolls))
            }
            Kind::Roll(minimize) if Ice::new(floor.grid).is_plain() => {
                Self::PlainStops(Stops::new(floor.grid, minimize, Wrap::None, &mut memory.rolls))
            }
            Kind::Roll(minimize) => {
                Self::Stops(Stops::new(floor.grid, minimize, Wrap::None, &mut memory.rolls))
            }
            Kind::Steer(steering, weights) => {
                Self::Runs(Runs::new(floor.grid, steering, weights, poses, &mut memory.runs))
            }
            Kind::Custom => unreachable!("only a built-in rule has a space of its own"),
        }
    }

    /// The quickest space for a field, whose starts cost nothing.
    pub fn unguided(self, memory: &'a mut DialMemory) -> Self {
        // A search that failed has left its own behind.
        memory.depths = None;
        match self {
            Self::Steps(Steps { floor, corners: None, .. }) => {
                Self::Dial(Dial::new(floor, None, true, memory))
            }
            // Backwards, a step costs the cell that it leaves, so the first may not be the best.
            Self::Weighted(WeightedSteps { floor, ground, corners: None })
                if !floor.is_reversed() =>
            {
                Self::Dial(Dial::new(floor, Some(ground), true, memory))
            }
            space => space,
        }
    }

    fn runs(&self) -> Option<&Runs<'a>> {
        if let Self::Runs(runs) = self { Some(runs) } else { None }
    }

    /// The nodes of the starts: the given cells, or the poses that the space was made with.
    pub fn start_nodes<'s>(
        &self,
        grid: &Grid,
        cells: &'s [Pos],
    ) -> impl Iterator<Item = Node> + Clone + use<'s> {
        let numbering = Numbering::of(grid);
        let poses = self.runs().map_or(0..0, Runs::start_nodes);
        cells.iter().map(move |&start| numbering.node(start)).chain(poses)
    }

    /// The route through a chain of nodes. On foot, the cells where it turns are enough.
    pub fn path(&mut self, nodes: &[Node]) -> Attempt<Path> {
        if let Self::Runs(runs) = self {
            return runs.path(nodes);
        }
        let cells = memory::collect(nodes.iter().map(|&node| self.pos(node)))?;
        if let Self::Steps(Steps { floor, corners, .. })
        | Self::Weighted(WeightedSteps { floor, corners, .. }) = *self
        {
            let ways: &[Compass] = if corners.is_some() { &Compass::ALL } else { &STRAIGHT_WAYS };
            return Ok(Path::on_foot(floor.grid, &cells, ways)?);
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

    fn most_links(&self) -> usize {
        with_space!(self, space => space.most_links())
    }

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

    fn keeps_own_costs(&self) -> bool {
        with_space!(self, space => space.keeps_own_costs())
    }

    #[inline]
    fn expand(
        &mut self,
        batch: &[Entry<u64>],
        costs: &mut Table<u64>,
        fresh: &mut Pile<Entry<u64>>,
    ) -> Attempt<()> {
        with_space!(self, space => space.expand(batch, costs, fresh))
    }
}

/// An aim, with a sieve that shows most nodes to be no goal without finding their cells.
pub(crate) struct Target<'a> {
    aim: &'a Aim<'a>,
    estimate: Option<Estimate<'a>>,
    /// A bit for the last few binary digits of each node that may be a goal.
    sieve: [u64; SIEVE_WORDS],
}

/// A caller's own bound, in units.
type Estimate<'a> = &'a dyn Fn(&Pos) -> u64;

const SIEVE_WORDS: usize = 16;

impl<'a> Target<'a> {
    pub fn new(grid: &Grid, space: &BuiltIn, aim: &'a Aim<'a>) -> Self {
        // A test may pass on any cell, so then the sieve lets everything through.
        let mut sieve = [if aim.has_test() { u64::MAX } else { 0 }; SIEVE_WORDS];
        let mut add = |node: Node| sieve[node as usize / 64 % SIEVE_WORDS] |= 1 << (node % 64);
        if let Some(runs) = space.runs() {
            runs.start_nodes().for_each(&mut add);
            aim.goals.iter().flat_map(|&goal| runs.nodes_on(goal)).for_each(add);
        } else {
            let cells = Numbering::of(grid);
            aim.goals.iter().for_each(|&goal| add(cells.node(goal)));
        }
        Self { aim, estimate: None, sieve }
    }

    pub fn with_estimate(self, estimate: Option<Estimate<'a>>) -> Self {
        Self { estimate, ..self }
    }
}

impl Goal<BuiltIn<'_>> for Target<'_> {
    #[inline(always)]
    fn is_met(&self, space: &BuiltIn, node: Node) -> bool {
        let word = self.sieve[node as usize / 64 % SIEVE_WORDS];
        let may_be_goal = word >> (node % 64) & 1 != 0;
        may_be_goal && self.aim.is_met(space, node)
    }

    #[inline(always)]
    fn has_bound(&self) -> bool {
        self.aim.has_bound() || self.estimate.is_some()
    }

    #[inline(always)]
    fn bound(&self, space: &BuiltIn, node: Node) -> u64 {
        let bound = Goal::bound(self.aim, space, node);
        self.estimate.map_or(bound, |estimate| bound.max(estimate(&space.pos(node))))
    }

    #[inline(always)]
    fn tie_break(&self, space: &BuiltIn, node: Node) -> u64 {
        self.aim.beeline(space.pos(node))
    }
}
