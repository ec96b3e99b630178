//! Walking from cell to cell.

use std::hint::select_unpredictable;

use super::attempt::Attempt;
use super::floor::{Exits, Floor, STRAIGHT_WAYS};
use super::numbering::Node;
use super::traits::{Link, Space};
use crate::grid::{Compass, Direction, Pos};
use crate::rules::spec::Weights;
use crate::rules::{CornerCutting, Octile, walk};

/// `Step`, or `Step8` if it has `corners`.
#[derive(Clone, Copy)]
pub(crate) struct Steps<'a> {
    pub floor: Floor<'a>,
    pub corners: Option<CornerCutting>,
}

impl Space for Steps<'_> {
    type Cost = u64;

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
            return offer_each(floor, from, floor.exits(from), STRAIGHT_WAYS, [1; 4], offer);
        };
        offer_each(floor, from, floor.exits8(from, cutting), Compass::ALL, LENGTHS, offer)
    }
}

/// In the order of `Compass::ALL`.
const LENGTHS: [u64; 8] = {
    let [straight, diagonal] = [Octile::STRAIGHT_UNITS, Octile::DIAGONAL_UNITS];
    [straight, straight, diagonal, diagonal, straight, diagonal, diagonal, straight]
};

#[derive(Clone, Copy)]
pub(crate) struct WeightedSteps<'a> {
    pub floor: Floor<'a>,
    pub weights: Weights<'a>,
}

impl Space for WeightedSteps<'_> {
    type Cost = u64;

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
        let exits = floor.exits(from);
        let here = floor.cells.pos(from);
        let costs = if floor.is_reversed() {
            [(self.weights)(walk::entered(floor.grid, here)).into(); 4]
        } else {
            // Weights may be asked only of open cells. In place of a wall, ask about this one.
            Direction::ALL.map(|way| {
                let entered = select_unpredictable(exits.has(way.into()), here.ahead(way, 1), here);
                (self.weights)(entered).into()
            })
        };
        offer_each(floor, from, exits, STRAIGHT_WAYS, costs, offer)
    }
}

#[inline(always)]
fn offer_each<const N: usize>(
    floor: &Floor,
    from: Node,
    exits: Exits,
    ways: [Compass; N],
    costs: [u64; N],
    mut offer: impl FnMut(Link<u64>) -> Attempt<()>,
) -> Attempt<()> {
    let mut landings = ways.map(|way| floor.cells.neighbor(from, way));
    if exits.meet_portal() {
        landings = ways.map(|way| floor.landing(from, exits, way));
    }
    for way in 0..N {
        let is_legal = exits.has(ways[way]);
        offer(Link { is_legal, way: way as u8, to: landings[way], cost: costs[way] })?;
    }
    Ok(())
}
