//! Walking on hexagons, or over edges that wrap.
//!
//! Away from the edges and from odd cells, a board that wraps is plain squares, and a hexagon has
//! six of the eight cells round it for neighbours. Elsewhere the plain rule is asked.

use std::hint::select_unpredictable;

use super::abort::Attempt;
use super::entry::Link;
use super::floor::Floor;
use super::measure::Unit;
use super::numbering::Node;
use super::steps::{Steps, WeightedSteps};
use super::traits::Space;
use crate::grid::{Compass, Pos};
use crate::rules::weigh::Ground;
use crate::rules::{CornerCutting, Lattice, Octile, walk};

#[derive(Clone, Copy)]
pub(crate) struct LatticeSteps<'a> {
    pub floor: Floor<'a>,
    pub lattice: Lattice,
    pub ground: Option<Ground<'a>>,
}

impl LatticeSteps<'_> {
    /// The legal steps from a cell, or over a reversed floor those to it. Any other way stays there.
    #[inline(never)]
    fn links_by_rule(&self, node: Node) -> [Link<u64>; 8] {
        let Self { floor: Floor { grid, cells, .. }, lattice, ground } = *self;
        let here = cells.pos(node);
        let mut links = [Link { is_legal: false, way: 0, to: node, cost: 0 }; 8];
        for (way, point) in lattice.ways().iter().enumerate() {
            let (other_end, landing) = if self.floor.is_reversed() {
                let entered = walk::entered(grid, here);
                let from = lattice.neighbor(grid, entered, way);
                let mut ways_back = lattice.ways().iter();
                let back = ways_back.position(|&it| it == point.opposite()).expect("it has one");
                let leads_here = grid.is_open(from) && lattice.step(grid, from, back) == Ok(here);
                (leads_here.then_some(from), here)
            } else {
                let to = lattice.step(grid, here, way).ok();
                (to, to.unwrap_or(here))
            };
            let Some(other_end) = other_end.filter(|&it| it != here) else { continue };
            let length = match point.is_diagonal() {
                _ if !lattice.is_octile() => 1,
                true => Octile::DIAGONAL_UNITS,
                false => Octile::STRAIGHT_UNITS,
            };
            let weight = ground.map_or(1, |ground| ground.at(walk::entered(grid, landing)));
            let cost = length * u64::from(weight);
            links[way] = Link { is_legal: true, way: way as u8, to: cells.node(other_end), cost };
        }
        links
    }

    /// The `steps` are rows and columns, from a cell that is not odd.
    #[inline(always)]
    fn offer_six(
        &self,
        from: Node,
        here: Pos,
        steps: [(i32, i32); 6],
        mut offer: impl FnMut(Link<u64>) -> Attempt<()>,
    ) -> Attempt<()> {
        let Self { floor, ground, .. } = self;
        let exits = floor.exits8(from, CornerCutting::Always);
        for (way, (rows, cols)) in (0..).zip(steps) {
            let is_legal = exits.has_offset(rows, cols);
            let cost = ground.map_or(1, |ground| {
                let [row, col] = [(here.row, rows), (here.col, cols)]
                    .map(|(at, by)| at.wrapping_add_signed(by as isize));
                // Weights may be asked only of open cells. Backwards, a step pays for the one it leaves.
                let pays_next = is_legal & !floor.is_reversed();
                ground.at(select_unpredictable(pays_next, Pos::new(row, col), here)).into()
            });
            offer(Link { is_legal, way, to: floor.cells.shifted(from, rows, cols), cost })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn is_on_edge(&self, Pos { row, col }: Pos) -> bool {
        let grid = self.floor.grid;
        (row == 0) | (col == 0) | (row + 1 == grid.rows()) | (col + 1 == grid.cols())
    }
}

impl Space for LatticeSteps<'_> {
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
        let Self { floor, lattice, ground } = *self;
        let here = floor.cells.pos(from);
        match lattice {
            Lattice::Hexagons(layout) if !floor.is_odd(from) => {
                // As `HexLayout::on_squares`, but with no branch on whether the line is shifted.
                let [ahead, behind] = [0, -1].map(|it| it + i32::from(layout.is_shifted(here)));
                if layout.shifts_rows() {
                    let steps =
                        [(0, 1), (-1, ahead), (-1, behind), (1, ahead), (1, behind), (0, -1)];
                    self.offer_six(from, here, steps, offer)
                } else {
                    let steps =
                        [(-1, 0), (behind, 1), (behind, -1), (1, 0), (ahead, 1), (ahead, -1)];
                    self.offer_six(from, here, steps, offer)
                }
            }
            Lattice::Wrapping { corners, is_octile, .. }
                if !floor.is_odd(from) && !self.is_on_edge(here) =>
            {
                let unit = if is_octile { Unit::Fraction } else { Unit::Whole };
                match ground {
                    Some(ground) => WeightedSteps { floor, ground, corners }.moves(from, offer),
                    None => Steps::new(floor, corners, unit).moves(from, offer),
                }
            }
            _ => self.links_by_rule(from).into_iter().try_for_each(offer),
        }
    }
}
