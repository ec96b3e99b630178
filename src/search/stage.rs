//! A rule and a grid that have been checked against each other.

use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Clearance, Footing, Grid, Pos};
use crate::rules::spec::Private;
use crate::rules::{Movement, State};

pub(crate) struct Stage<'a, M> {
    pub rule: &'a M,
    /// What the rule's own methods are given.
    pub grid: &'a Grid,
    /// What the built-in spaces and kernels search. It differs only for a large unit.
    pub floor: &'a Grid,
}

impl<M> Clone for Stage<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for Stage<'_, M> {}

impl<'a, M: Movement> Stage<'a, M> {
    #[inline]
    pub fn new(rule: &'a M, grid: &'a Grid, clearance: &'a mut Clearance) -> Result<Self> {
        let spec = rule.spec(Private);
        if let Some(table) = spec.kind.ground().and_then(|ground| ground.table) {
            table.check_covers(grid)?;
        }
        Ok(Self { rule, grid, floor: clearance.floor(Footing { grid, size: spec.unit_size })? })
    }

    /// Whether play can begin in this state. An error calls it the `role`.
    #[inline]
    pub fn check_state(self, role: &str, state: &M::State) -> Result<()> {
        if let Some(puzzle) = self.rule.puzzle(Private) {
            puzzle.check(self.grid, state)?;
        }
        self.standable(role, state.pos()).map(drop)
    }

    /// `pos` if play can stand there, or an error that calls it the `role`.
    #[inline]
    pub fn standable(self, role: &str, pos: Pos) -> Result<Pos> {
        if self.floor.is_open(pos) {
            return Ok(pos);
        }
        self.grid.standable(role, pos)?;
        Err(no_room(role, pos, self.rule.spec(Private).unit_size))
    }
}

#[cold]
fn no_room(role: &str, pos: Pos, size: usize) -> Error {
    let cause = format!(
        "{role} {pos} has no room for a unit of size {size}, \
         which covers the square below and to the right of it"
    );
    Error::new(ErrorKind::Blocked, cause)
}
