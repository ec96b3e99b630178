//! Walking from cell to cell.

use std::hint::select_unpredictable;

use super::abort::Attempt;
use super::entry::Link;
use super::floor::{Exits, Floor, STRAIGHT_WAYS};
use super::measure::Unit;
use super::numbering::Node;
use super::traits::Space;
use crate::grid::{Compass, Pos};
use crate::rules::spec::Kind;
use crate::rules::weigh::Ground;
use crate::rules::{CornerCutting, Octile, walk};

/// `Step`, or `Step8` if it has `corners`.
#[derive(Clone, Copy)]
pub(crate) struct Steps<'a> {
    pub floor: Floor<'a>,
    pub corners: Option<CornerCutting>,
    /// What each way costs.
    lengths: &'static [u64; 8],
}

impl<'a> Steps<'a> {
    /// In whole units, a diagonal costs 1 as well.
    #[inline]
    pub fn new(floor: Floor<'a>, corners: Option<CornerCutting>, unit: Unit) -> Self {
        Self { floor, corners, lengths: if unit == Unit::Whole { &[1; 8] } else { &LENGTHS } }
    }

    /// The steps that a rule on foot is made of, without its weights.
    #[inline]
    pub fn of(kind: Kind, floor: Floor<'a>) -> Self {
        Self::new(floor, kind.corners(), Unit::of(kind))
    }

    pub fn ways(&self) -> &'static [Compass] {
        if self.corners.is_some() { &Compass::ALL } else { &STRAIGHT_WAYS }
    }

    /// A bit for each way that is a move.
    #[inline(always)]
    pub fn ways_from(&self, cell: Node) -> u8 {
        let bits = |exits: Exits, ways: &[Compass]| {
            (0..).zip(ways).map(|(index, &way)| u8::from(exits.has(way)) << index).sum()
        };
        match self.corners {
            None => bits(self.floor.exits(cell), &STRAIGHT_WAYS),
            Some(cutting) => bits(self.floor.exits8(cell, cutting), &Compass::ALL),
        }
    }

    /// The cost of each way.
    pub fn lengths(&self) -> &'static [u64] {
        &self.lengths[..self.ways().len()]
    }
}

impl Space for Steps<'_> {
    type Cost = u64;

    fn most_links(&self) -> usize {
        Compass::ALL.len()
    }

    fn node_limit(&self) -> Option<usize> {
        Some(self.floor.cells.node_limit())
    }

    #[inline(always)]
    fn pos(&self, node: Node) -> Pos {
        self.floor.cells.pos(node)
    }

    #[inline(always)]
    fn moves(&mut self, from: Node, offer: impl FnMut(Link<u64>) -> Attempt<()>) -> Attempt<()> {
        let floor = &self.floor;
        let Some(cutting) = self.corners else {
            return offer_each(floor, from, floor.exits(from), &STRAIGHT_WAYS, &[1; 4], offer);
        };
        offer_each(floor, from, floor.exits8(from, cutting), &Compass::ALL, self.lengths, offer)
    }
}

/// In the order of `Compass::ALL`.
const LENGTHS: [u64; 8] = {
    let [straight, diagonal] = [Octile::STRAIGHT_UNITS, Octile::DIAGONAL_UNITS];
    [straight, straight, diagonal, diagonal, straight, diagonal, diagonal, straight]
};

/// `Weighted`, or `Weighted8` if it has `corners`.
#[derive(Clone, Copy)]
pub(crate) struct WeightedSteps<'a> {
    pub floor: Floor<'a>,
    pub ground: Ground<'a>,
    pub corners: Option<CornerCutting>,
}

impl WeightedSteps<'_> {
    /// What each way costs, given its length.
    #[inline(always)]
    fn costs<const N: usize>(
        &self,
        from: Node,
        exits: Exits,
        ways: &[Compass; N],
        mut lengths: [u64; N],
    ) -> [u64; N] {
        let Self { floor, ground, .. } = self;
        let here = floor.cells.pos(from);
        if floor.is_reversed() {
            let weight = u64::from(ground.at(walk::entered(floor.grid, here)));
            return lengths.map(|length| length * weight);
        }
        for (length, &way) in lengths.iter_mut().zip(ways) {
            // Weights may be asked only of open cells. In place of a wall, ask about this one.
            let entered = select_unpredictable(exits.has(way), here.toward(way), here);
            *length *= u64::from(ground.at(entered));
        }
        lengths
    }
}

impl Space for WeightedSteps<'_> {
    type Cost = u64;

    fn most_links(&self) -> usize {
        Compass::ALL.len()
    }

    fn node_limit(&self) -> Option<usize> {
        Some(self.floor.cells.node_limit())
    }

    #[inline(always)]
    fn pos(&self, node: Node) -> Pos {
        self.floor.cells.pos(node)
    }

    #[inline(always)]
    fn moves(&mut self, from: Node, offer: impl FnMut(Link<u64>) -> Attempt<()>) -> Attempt<()> {
        let floor = &self.floor;
        let Some(cutting) = self.corners else {
            let exits = floor.exits(from);
            let costs = self.costs(from, exits, &STRAIGHT_WAYS, [1; 4]);
            return offer_each(floor, from, exits, &STRAIGHT_WAYS, &costs, offer);
        };
        let exits = floor.exits8(from, cutting);
        let costs = self.costs(from, exits, &Compass::ALL, LENGTHS);
        offer_each(floor, from, exits, &Compass::ALL, &costs, offer)
    }
}

#[inline(always)]
fn offer_each<const N: usize>(
    floor: &Floor,
    from: Node,
    exits: Exits,
    ways: &[Compass; N],
    costs: &[u64; N],
    mut offer: impl FnMut(Link<u64>) -> Attempt<()>,
) -> Attempt<()> {
    let mut landings = [from; N];
    if exits.meet_portal() {
        floor.landings(from, exits, ways, &mut landings);
    }
    // Written out, so that each way's offset and bit are constants.
    macro_rules! offer_ways {
        ($($way:literal)*) => {$(
            if let Some(&point) = ways.get($way) {
                let neighbor = floor.cells.neighbor(from, point);
                let to = if exits.meet_portal() { landings[$way] } else { neighbor };
                offer(Link { is_legal: exits.has(point), way: $way, to, cost: costs[$way] })?;
            }
        )*};
    }
    offer_ways!(0 1 2 3 4 5 6 7);
    Ok(())
}
