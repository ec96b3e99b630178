//! Walls that make no difference to the optimal cost.

use super::Audit;
use super::shortcut::ShortcutTest;
use crate::error::Result;
use crate::grid::{Clearance, Direction, Grid, Pos, Tile};
use crate::memory::TryGrow;
use crate::rules::{Cost, DynRule, Movement, State};
use crate::search::{Call, Purpose, Query, Request, RequestMemory, Workspace};

/// A wall of either kind. [`Audit::spare_walls`] lists those that a level can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wall {
    /// A wall that fills a cell.
    Cell(Pos),
    /// A thin wall on the right or the lower side of a cell.
    Thin(Pos, Direction),
}

impl Wall {
    fn set(self, grid: &mut Grid, stands: bool) -> Result<()> {
        match self {
            Self::Cell(pos) => grid.set_wall(pos, stands),
            Self::Thin(pos, side) => grid.set_thin_wall(pos, side, stands),
        }
    }
}

impl<M: Movement> Audit<M> {
    /// The walls whose removal, one at a time, leaves the optimal cost as it is, or the level
    /// unsolvable if it was. Cells come first, each kind in reading order. Use it to thin out a
    /// cluttered level.
    ///
    /// On foot, two fields settle nearly every wall. Under any other rule it takes a search for
    /// each. It has the errors of a search.
    pub fn spare_walls(&self) -> Result<Vec<Wall>> {
        spare_walls(DynRule::new(&self.rule), &self.grid, &self.query, self.cost())
    }
}

fn spare_walls<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    grid: &Grid,
    query: &Query<S, V, C>,
    optimal: Option<C>,
) -> Result<Vec<Wall>> {
    let memory = &mut RequestMemory::default();
    let request = Request::check(rule, grid, query, Purpose::Audit, memory)?;
    let on_foot = ShortcutTest::new(rule, request, optimal)?;

    let cells = grid.positions().filter(|&pos| grid.tile(pos) == Tile::Wall).map(Wall::Cell);
    let thin = grid.thin_walls().map(|(pos, side)| Wall::Thin(pos, side));
    let mut trial = grid.try_clone()?;
    let mut workspace = Workspace::default();
    let clearance = &mut Clearance::default();
    let mut spare = Vec::new();
    for wall in cells.chain(thin) {
        wall.set(&mut trial, false)?;
        let is_spare = match on_foot.as_ref().and_then(|test| test.opens_one(&trial, wall)) {
            Some(opens_shortcut) => !opens_shortcut,
            None => {
                let Request { grid, floor, .. } = Request::without_ends(rule, &trial, clearance)?;
                workspace.ask(rule, &Request { grid, floor, ..request }, Call::distance)? == optimal
            }
        };
        if is_spare {
            spare.try_push(wall)?;
        }
        wall.set(&mut trial, true)?;
    }
    Ok(spare)
}
