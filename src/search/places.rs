//! Every position that a rule on cells can be in, numbered, and every move between them.

use super::call::verdict;
use super::request::Request;
use super::switch;
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::spec::Kind;
use crate::rules::{Cost, DynRule, wrapped};
use crate::space::{BuiltIn, Floor, Space, SpaceMemory, StateTable, Strips, try_moves};

/// Is given the two places of a move and its cost in units, which is `u64::MAX` if they cannot
/// hold it. The moves come in the order of the places that they leave.
pub(super) type EachMove<'a> = &'a mut dyn FnMut(u32, u32, u64) -> Result<()>;

/// A *place* is a strip, or a stray. The strays are numbered after the strips.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    pub strips: Strips,
    /// The positions, other than open cells, that a user's rule moves to.
    pub strays: StateTable<Pos>,
}

impl Places {
    pub fn of(strips: Strips) -> Self {
        Self { strips, strays: StateTable::default() }
    }

    /// Each cell is a place, with the moves of a built-in rule's own space.
    pub fn by_space(grid: &Grid, kind: Kind, each: EachMove) -> Result<Self> {
        switch::running("OnCells");
        let (strips, floor) = (Strips::of_single_cells(grid)?, Floor::new(grid));
        let memory = &mut SpaceMemory::default();
        let mut space = BuiltIn::new(kind, floor, &[], memory);
        for (from, here) in (0..).zip(grid.open_cells()) {
            let listed = space.moves(floor.cells.node(here), |link| {
                let to = link.is_legal.then(|| strips.find(floor.cells.pos(link.to))).flatten();
                Ok(to.map_or(Ok(()), |to| each(from, to, link.cost))?)
            });
            listed.or_else(|abort| verdict(abort, None))?;
        }
        Ok(Self::of(strips))
    }

    /// The same with the moves of any rule.
    pub fn by_rule<V: Clone, C: Cost>(
        rule: DynRule<Pos, V, C>,
        request: &Request<Pos, V, C>,
        each: EachMove,
    ) -> Result<Self> {
        switch::running("OnStates");
        let strips = Strips::of_single_cells(request.floor)?;
        let mut strays = StateTable::new(request.grid, request.most_states())?;
        let mut open_cells = request.open_cells();
        let stray = |strays: &StateTable<Pos>, place: u32| {
            strays.states().get((place - strips.len()) as usize).copied()
        };
        wrapped::watching(|| -> Result<()> {
            for from in 0.. {
                let Some(here) = open_cells.next().or_else(|| stray(&strays, from)) else { break };
                try_moves(&rule, request.grid, &here, |_, to, cost| {
                    let to = match strips.find(to) {
                        Some(strip) => strip,
                        None => strips.len() + strays.intern(to)?,
                    };
                    each(from, to, cost.to_units().unwrap_or(u64::MAX))
                })?;
            }
            Ok(())
        })??;
        Ok(Self { strips, strays })
    }

    pub fn len(&self) -> u32 {
        self.strips.len() + self.strays.ids().end
    }

    #[inline]
    pub fn find(&self, pos: Pos) -> Option<u32> {
        self.strips.find(pos).or_else(|| Some(self.strips.len() + self.strays.find(&pos)?))
    }

    pub fn cells(&self, place: u32) -> impl Iterator<Item = Pos> + Clone {
        let stray = place.checked_sub(self.strips.len()).map(|stray| *self.strays.state(stray));
        let strip = stray.is_none().then(|| self.strips.cells(place));
        strip.into_iter().flatten().chain(stray)
    }
}
