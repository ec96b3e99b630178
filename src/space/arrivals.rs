//! Rolls, followed backwards.
//!
//! A ball that is about to leave a cell in some direction has only one future. So the ways that end
//! in one place form a tree, and no two such trees share anything:
//!
//! ```text
//! . . v . .      Every cell of the top row, and of the middle column,
//! # # . # #      has a roll that ends on G.
//! . . G . .
//! ```

use super::abort::Attempt;
use super::entry::{Entry, Link};
use super::numbering::{Node, Numbering};
use super::scratch::{Pile, Table};
use super::traits::Space;
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos, Tile, Wrap};
use crate::memory::TryGrow;
use crate::rules::{Minimize, Rolling, walk};

/// The branches that are still to be followed, each with the cells rolled from there.
pub(super) type Branches = Vec<(Rolling, u64)>;

/// A link leads to a cell from which a roll ends here.
pub(crate) struct Arrivals<'a> {
    grid: &'a Grid,
    cells: Numbering,
    minimize: Minimize,
    wrap: Wrap,
    branches: &'a mut Branches,
}

impl<'a> Arrivals<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        minimize: Minimize,
        wrap: Wrap,
        branches: &'a mut Branches,
    ) -> Self {
        Self { grid, cells: Numbering::of(grid), minimize, wrap, branches }
    }

    /// Visits each other cell from which a ball comes to set off as this one does.
    pub fn upstream(
        &mut self,
        ball: Rolling,
        mut visit: impl FnMut(Pos) -> Attempt<()>,
    ) -> Attempt<()> {
        self.branches.clear();
        self.add_sources(ball, 0)?;
        self.follow(Some(ball), |source, _| visit(source.pos))
    }

    /// Stops short of going round a loop through the `root` again.
    #[inline(always)]
    fn follow(
        &mut self,
        root: Option<Rolling>,
        mut visit: impl FnMut(Rolling, u64) -> Attempt<()>,
    ) -> Attempt<()> {
        while let Some((mut ball, mut cells)) = self.branches.pop() {
            while Some(ball) != root {
                visit(ball, cells)?;
                if self.grid.has_special_tiles() && self.grid.tile(ball.pos) != Tile::Open {
                    self.add_sources(ball, cells)?;
                    break;
                }
                let Some(before) = self.before(ball) else { break };
                (ball, cells) = (before, cells + 1);
            }
        }
        Ok(())
    }

    /// The ball as it was on the cell behind, if it can have come from there.
    #[inline(always)]
    fn before(&self, Rolling { pos, direction }: Rolling) -> Option<Rolling> {
        let behind = self.wrap.fold(self.grid, pos.ahead(direction.opposite(), 1));
        let is_free = self.grid.is_open(behind) && !self.grid.has_thin_wall(behind, direction);
        is_free.then_some(Rolling { pos: behind, direction })
    }

    #[inline]
    fn add_entry(&mut self, pos: Pos, direction: Direction, cells: u64) -> Result<()> {
        let before = self.before(Rolling { pos, direction });
        before.map_or(Ok(()), |ball| self.branches.try_push((ball, cells + 1)))
    }

    /// Adds each way in which a ball can enter the cell, and roll on so.
    #[inline]
    fn add_sources(&mut self, Rolling { pos, direction }: Rolling, cells: u64) -> Result<()> {
        match self.grid.tile(pos) {
            Tile::Arrow(turn) if turn == direction => {
                Direction::ALL.into_iter().try_for_each(|way| self.add_entry(pos, way, cells))
            }
            Tile::Mirror(mirror) => self.add_entry(pos, mirror.reflect(direction), cells),
            Tile::Open | Tile::Portal(_) => {
                self.add_entry(walk::entered(self.grid, pos), direction, cells)
            }
            Tile::Arrow(_) | Tile::Stop | Tile::Pit | Tile::Wall => Ok(()),
        }
    }
}

impl Space for Arrivals<'_> {
    type Cost = u64;

    fn most_links(&self) -> usize {
        usize::MAX
    }

    fn node_limit(&self) -> Option<usize> {
        Some(self.cells.node_limit())
    }

    #[inline(always)]
    fn pos(&self, node: Node) -> Pos {
        self.cells.pos(node)
    }

    #[inline]
    fn moves(&mut self, to: Node, mut offer: impl FnMut(Link<u64>) -> Attempt<()>) -> Attempt<()> {
        let Self { grid, cells, minimize, wrap, .. } = *self;
        let pos = cells.pos(to);
        let is_stop = grid.tile(pos) == Tile::Stop;
        self.branches.clear();
        for direction in Direction::ALL {
            let ahead = wrap.fold(grid, pos.ahead(direction, 1));
            if is_stop {
                self.add_entry(pos, direction, 0)?;
            } else if grid.tile(ahead) == Tile::Wall || grid.has_thin_wall(pos, direction) {
                self.add_sources(Rolling { pos, direction }, 0)?;
            }
        }
        self.follow(None, |ball, rolled| {
            let (way, cost) = (ball.direction as u8, minimize.cost_of(rolled));
            offer(Link { is_legal: ball.pos != pos, way, to: cells.node(ball.pos), cost })
        })
    }

    /// Any number of rolls may end on one cell, so no room can be made for them beforehand.
    fn expand(
        &mut self,
        batch: &[Entry<u64>],
        costs: &mut Table<u64>,
        fresh: &mut Pile<Entry<u64>>,
    ) -> Attempt<()> {
        self.expand_slowly(batch, costs, fresh)
    }
}
