//! What the search is told about a built-in rule whose state is more than a cell, and which may
//! have an end of its own. Like a `Spec`, it appears only in a hidden trait item.

use super::spec::Alias;
use super::{
    Changes, Gait, Haul, Lineup, MarkedGoals, Minimize, Pieces, Props, Situation, Targets,
};
use crate::error::Result;
use crate::grid::Grid;

#[allow(missing_debug_implementations, reason = "it holds conversions")]
pub enum Puzzle<'a, S> {
    Pieces(&'a Pieces, Minimize, Alias<Lineup, S>),
    Collect {
        targets: &'a Targets,
        /// Whether play has to stop on a cell to collect it, so that the rule's bound holds for it.
        stops_on_each: bool,
        alias: Alias<Haul, S>,
    },
    Props(&'a Props, Gait, Alias<Situation<Changes>, S>),
}

impl<S> Puzzle<'_, S> {
    pub(super) fn in_moves(self) -> Self {
        match self {
            Self::Pieces(rule, _, alias) => Self::Pieces(rule, Minimize::Moves, alias),
            Self::Props(props, Gait::Roll(_), alias) => {
                Self::Props(props, Gait::Roll(Minimize::Moves), alias)
            }
            Self::Collect { .. } | Self::Props(..) => self,
        }
    }

    /// Refuses a state in which play cannot begin.
    pub(crate) fn check(&self, grid: &Grid, state: &S) -> Result<MarkedGoals> {
        match self {
            Self::Pieces(rule, _, alias) => {
                rule.check(grid, alias.of_state(state)).map(|()| rule.marked_goals())
            }
            Self::Collect { targets, .. } => targets.check(grid).map(|()| MarkedGoals::Optional),
            Self::Props(props, gait, alias) => {
                gait.check()?;
                props.check(grid, alias.of_state(state))
            }
        }
    }
}
