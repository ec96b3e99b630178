//! What the search is told about a built-in rule whose state is more than a cell, and which may
//! have an end of its own. Like a `Spec`, it appears only in a hidden trait item.

use super::spec::Alias;
use super::{Haul, Lineup, Minimize, Pieces, Targets};
use crate::error::Result;
use crate::grid::Grid;

#[allow(missing_debug_implementations, reason = "it holds conversions")]
pub enum Puzzle<'a, S> {
    Pieces(&'a Pieces, Minimize, Alias<Lineup, S>),
    Collect(&'a Targets, Alias<Haul, S>),
}

/// What the grid's marked goals mean to a query that gives none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarkedGoals {
    Required,
    /// Without any, play ends wherever the puzzle is done.
    Optional,
    Replaced,
}

impl<S> Puzzle<'_, S> {
    pub(super) fn in_moves(self) -> Self {
        match self {
            Self::Pieces(rule, _, alias) => Self::Pieces(rule, Minimize::Moves, alias),
            Self::Collect(..) => self,
        }
    }

    /// Whether play can begin in this state.
    pub(crate) fn check(&self, grid: &Grid, state: &S) -> Result<()> {
        match self {
            Self::Pieces(rule, _, alias) => rule.check(grid, alias.of_state(state)),
            Self::Collect(targets, _) => targets.check(grid),
        }
    }

    /// Whether nothing is left to do, but perhaps to stand on a goal cell.
    pub(crate) fn is_done(&self, state: &S) -> bool {
        match self {
            Self::Pieces(rule, _, alias) => {
                let mut pieces = rule.own_goals().iter().zip(alias.of_state(state).cells());
                pieces.all(|(goal, cell)| goal.is_none_or(|goal| goal == cell))
            }
            Self::Collect(targets, alias) => targets.left(alias.of_state(state)).next().is_none(),
        }
    }

    pub(crate) fn marked_goals(&self) -> MarkedGoals {
        match self {
            Self::Pieces(rule, ..) => match rule.own_goals() {
                [Some(_), ..] => MarkedGoals::Replaced,
                goals if goals.iter().any(Option::is_some) => MarkedGoals::Optional,
                _ => MarkedGoals::Required,
            },
            Self::Collect(..) => MarkedGoals::Optional,
        }
    }
}
