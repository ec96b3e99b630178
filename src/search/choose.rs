//! The only place that picks a back end.
//!
//! Back ends are tried in the order of [`Backend::ALL`]. One is tried if it *serves* the case,
//! which is about being right, and *suits* the terrain, which is about being quick. It may still
//! decline, before or after it has started. The reference comes last, and serves everything.

#[cfg(test)]
mod tests;

use super::kernels::terrain;
use crate::error::ErrorKind;
use crate::grid::{Grid, Pos};
use crate::rules::spec::Kind;
use crate::rules::{CornerCutting, wrapped};
use crate::space::{Abort, Attempt, Frame, Leaps, Metric};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Backend {
    Pieces,
    /// The engine, on the targets of `Collect` that no others imply.
    Tour,
    Roll,
    /// The engine, on weighted steps four ways, without the bound that it could have.
    Tide,
    Corridors,
    Forks,
    Detours,
    Jump,
    Octants,
    /// Regions on foot, from the strips of each row.
    Strips,
    /// The engine, on the runs of `Steer` with costs of 32 bits.
    Narrow,
    /// The engine, on the built-in rule's own space.
    Engine,
    /// The same as `Interned`, for only as long as `Patches` would take to clear its memory.
    Scout,
    Patches,
    /// The engine, on states that are numbered as the rule's `moves` come up with them.
    Interned,
    /// The same with a heap and the rule's own costs. It counts a budget and a state limit exactly,
    /// so its running out is an error. For the others, see `needs_fewest_states`.
    Reference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// A least cost, or a route.
    Route,
    /// A route to a goal, or else to the nearest place.
    Nearest,
    Decisions,
    CostField,
    /// The costs to the goals from every cell.
    Flood,
    /// The costs to the goals along every optimal route.
    Optimal,
    Graph,
    Regions,
}

/// Which built-in puzzle a rule is. To every other back end, its kind is `Custom`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Game {
    Pieces,
    Collect,
}

/// All that the choice depends on. Each part takes constant time to find, or the time to read the
/// goals.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub question: Question,
    pub kind: Kind<'a>,
    pub game: Option<Game>,
    pub grid: &'a Grid,
    pub states_are_cells: bool,
    pub starts: usize,
    pub goals: &'a [Pos],
    /// The rows plus the columns from a start to a goal.
    pub span: usize,
    /// `u64::MAX` if there is none.
    pub budget: u64,
    /// Whether it takes more than its cell to tell that a state is a goal.
    pub has_goal_test: bool,
    pub has_start_costs: bool,
    pub has_estimate: bool,
    /// Whether the query wants another order than the one in which the rule offers its moves.
    pub must_sort_moves: bool,
}

impl Backend {
    pub const ALL: [Self; 16] = [
        Self::Pieces,
        Self::Tour,
        Self::Roll,
        Self::Tide,
        Self::Corridors,
        Self::Forks,
        Self::Detours,
        Self::Jump,
        Self::Octants,
        Self::Strips,
        Self::Narrow,
        Self::Engine,
        Self::Scout,
        Self::Patches,
        Self::Interned,
        Self::Reference,
    ];

    #[inline(always)]
    fn serves(self, case: &Case) -> bool {
        use Question::{Decisions, Flood, Graph, Regions, Route};
        let Case { question, kind, grid, starts, goals, .. } = *case;
        // In every kernel, the starts cost nothing.
        let is_route = question == Route && !case.has_start_costs;
        let to_cells = is_route && !case.has_goal_test && !goals.is_empty();
        let has_tolls = matches!(kind, Kind::Weighted(ground) if ground.least > 0);
        let is_to_one_group = || to_cells && starts == 1 && Frame::around(goals).is_small();
        let plays =
            |game| case.game == Some(game) && is_route && !case.has_goal_test && starts == 1;
        match self {
            // It numbers the cells in 16 bits.
            Self::Pieces => plays(Game::Pieces) && u16::try_from(grid.cells() - 1).is_ok(),
            Self::Tour => plays(Game::Collect),
            Self::Roll => is_route && matches!(kind, Kind::Roll(_)),
            Self::Tide => to_cells && has_tolls,
            Self::Corridors => {
                let is_one_route = to_cells && (starts, goals.len()) == (1, 1);
                (is_one_route || question == Decisions) && case.walks_four_ways()
            }
            Self::Forks => question == Decisions,
            Self::Detours => (has_tolls || case.walks_four_ways()) && is_to_one_group(),
            Self::Jump => {
                to_cells && matches!(kind, Kind::Step | Kind::Step8(CornerCutting::Never))
            }
            Self::Octants => {
                matches!(Metric::of(kind, grid), Metric::Octile(_)) && is_to_one_group()
            }
            Self::Strips => question == Regions && kind.is_walk(),
            Self::Narrow => to_cells && matches!(kind, Kind::Steer(..)) && case.has_own_space(),
            Self::Engine => case.has_own_space(),
            Self::Scout => Self::Patches.serves(case) && grid.cells() > terrain::QUICK_TO_CLEAR,
            Self::Patches => {
                to_cells && matches!(kind, Kind::Custom) && case.states_are_cells && starts == 1
            }
            Self::Interned => !matches!(question, Decisions | Flood | Graph | Regions),
            Self::Reference => !matches!(question, Decisions | Flood),
        }
    }

    #[inline(always)]
    fn suits(self, case: &Case) -> bool {
        let grid = case.grid;
        match self {
            // It first makes tables for the whole board.
            Self::Pieces => case.budget >= grid.cells() as u64,
            // No kernel uses an estimate. These have no bound, or one that may be far off.
            Self::Roll if case.has_goal_test => !case.has_estimate,
            Self::Scout | Self::Patches if case.has_estimate => false,
            Self::Detours | Self::Octants if case.kind.ground().is_some() => !case.has_estimate,
            Self::Tide => {
                let is_heavy = |ground| terrain::is_mostly_heavy(grid, ground);
                !case.has_estimate && case.kind.ground().is_some_and(is_heavy)
            }
            // It searches once for each goal.
            Self::Corridors => terrain::is_mostly_corridors(grid) && case.goals.len() <= 3,
            Self::Detours => terrain::is_often_odd(grid) || terrain::is_cluttered(grid),
            // With four ways, the engine dives past specks sooner than a sweep has scanned them.
            Self::Jump if matches!(case.kind, Kind::Step) && terrain::is_cluttered(grid) => false,
            Self::Jump => !terrain::is_often_odd(grid),
            // With no bound, the search covers a diamond whose radius is the span.
            Self::Narrow => {
                let is_long = case.span >= grid.cells().isqrt() / 16
                    && case.budget >= grid.cells() as u64 / 256;
                Metric::of(case.kind, grid) == Metric::Free && is_long
            }
            // It looks at every goal after every layer.
            Self::Scout | Self::Patches => case.goals.len() <= 16,
            _ => true,
        }
    }

    /// Where another back end runs out of states, the reference may need fewer, since it takes one
    /// at a time. It would need far more than a puzzle's kernel.
    fn needs_fewest_states(self) -> bool {
        matches!(self, Self::Pieces | Self::Tour | Self::Reference)
    }

    #[inline(always)]
    fn is_tried(self, case: &Case) -> bool {
        #[cfg(test)]
        if let Some(is_allowed) = super::switch::allows(self, case.question) {
            return is_allowed && self.serves(case);
        }
        self.serves(case) && self.suits(case)
    }
}

impl Case<'_> {
    fn walks_four_ways(&self) -> bool {
        match self.kind {
            Kind::Step => true,
            // Without an open square there is no legal diagonal.
            Kind::Step8(CornerCutting::Never) | Kind::Step8InMoves(CornerCutting::Never) => {
                self.grid.open_squares() == 0
            }
            _ => false,
        }
    }

    fn has_own_space(&self) -> bool {
        use Question::{Flood, Graph, Nearest, Route};
        match self.kind {
            Kind::Custom => false,
            _ if self.question == Graph && self.must_sort_moves => false,
            kind if kind.is_walk() => true,
            // Only a walk can be made backwards.
            _ if self.question == Flood => false,
            Kind::Leap(offsets) => offsets.len() <= Leaps::MOST_OFFSETS,
            // Its space skips the poses within a run, which only a plain route can do without.
            Kind::Steer(..) => {
                let is_plain = !(self.has_goal_test || self.has_start_costs || self.has_estimate);
                matches!(self.question, Route | Nearest) && is_plain
            }
            _ => true,
        }
    }

    /// The first answer that a back end gives. `Declined` if none does.
    #[inline]
    pub(super) fn answer<T>(&self, mut ask: impl FnMut(Backend) -> Attempt<T>) -> Attempt<T> {
        let mut untried = &Backend::ALL[..];
        while let Some(backend) = self.next_backend(&mut untried) {
            let outcome = match self.kind {
                Kind::Custom => wrapped::watching(|| ask(backend))?,
                _ => ask(backend),
            };
            let gave_up = match &outcome {
                Err(Abort::Declined) => true,
                Err(Abort::Failed(error)) => {
                    error.kind() == ErrorKind::StateLimit && !backend.needs_fewest_states()
                }
                _ => false,
            };
            if !gave_up {
                #[cfg(test)]
                super::switch::note_answer(backend);
                return outcome;
            }
        }
        Err(Abort::Declined)
    }

    /// Takes the first that is to be tried, and all before it, off the list.
    fn next_backend(&self, untried: &mut &[Backend]) -> Option<Backend> {
        while let Some((&backend, rest)) = untried.split_first() {
            *untried = rest;
            if backend.is_tried(self) {
                return Some(backend);
            }
        }
        None
    }
}
