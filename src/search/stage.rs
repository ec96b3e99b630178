//! A rule and a grid that have been checked against each other.

use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Clearance, Footing, Grid, Pos};
use crate::rules::MarkedGoals;
use crate::rules::spec::{Kind, Private};
use crate::rules::{Movement, State, wrapped};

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

    /// Refuses a state in which play cannot begin, and calls it the `role`. Tells what the marked
    /// goals mean to a built-in puzzle, which may be inside a user's rule.
    #[inline]
    pub fn check_state(self, role: &str, state: &M::State) -> Result<MarkedGoals> {
        if let Some(puzzle) = self.rule.puzzle(Private) {
            let marked_goals = puzzle.check(self.grid, state)?;
            return self.standable(role, state.pos()).map(|_| marked_goals);
        }
        self.standable(role, state.pos())?;
        match self.rule.spec(Private).kind {
            Kind::Custom => wrapped::try_start(self.rule, self.grid, state),
            _ => Ok(MarkedGoals::Required),
        }
    }

    /// What the marked goals mean to the rule itself, given what they mean to the `puzzle` in it.
    #[inline]
    pub fn marked_goals(self, start: &M::State, puzzle: MarkedGoals) -> Result<MarkedGoals> {
        match (self.rule.is_done(self.grid, start), puzzle) {
            (None, MarkedGoals::Required) => Ok(MarkedGoals::Required),
            (None, _) => Err(hidden_task()),
            (Some(_), MarkedGoals::Required) => Ok(MarkedGoals::Optional),
            (Some(_), _) => Ok(puzzle),
        }
    }

    /// `pos` if play can stand there, or an error that calls it the `role`.
    #[inline]
    pub fn standable(self, role: &str, pos: Pos) -> Result<Pos> {
        if self.floor.is_open(pos) {
            return Ok(pos);
        }
        Footing { grid: self.grid, size: self.rule.spec(Private).unit_size }.standable(role, pos)
    }
}

#[cold]
fn hidden_task() -> Error {
    let cause = "this rule wraps `Collect`, or `Pieces` with goals of their own, but does not say \
                 when that puzzle is done; pass on `Movement::is_done` as well as `moves`";
    Error::new(ErrorKind::InvalidOption, cause)
}
