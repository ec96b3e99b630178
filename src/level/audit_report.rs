//! An audit's figures, in a type that is the same under every rule.

use super::dispatch::{Job, Reported};
use super::spelled::Spelled;
use super::{Level, Solution};
use crate::analysis::{Wall, audit};
use crate::error::Result;
use crate::formats::Drawing;
use crate::grid::{Direction, Grid, Pos};
use crate::memory;
use crate::rules::State;
use crate::search::QueryOf;

/// The routes, decisions and traps of a [`Level`], which it has with or without a route.
/// [`Level::audit`] returns it. For every optimal route, use [`audit`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AuditReport {
    path: Option<Solution>,
    optimal_routes: u128,
    optimal_routes_exact: bool,
    decisions_min: Option<usize>,
    decisions_max: Option<usize>,
    decisions: Vec<Pos>,
    traps: Vec<Pos>,
    untouched_cell_count: usize,
    on_every_optimal_route: Vec<Pos>,
    on_every_route: Vec<Pos>,
    state_count: usize,
    trap_count: usize,
    floor: Option<Floor>,
    spare_walls: Option<Vec<SpareWall>>,
    #[cfg_attr(feature = "serde", serde(default))]
    trap_moves: Vec<TrapMove>,
    #[cfg_attr(feature = "serde", serde(default))]
    on_any_optimal_route: Vec<Pos>,
}

/// A move that leaves a puzzle's solution, and after which the puzzle can no longer be solved.
/// [`AuditReport::trap_moves`] lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TrapMove {
    /// How many moves of the solution come before it.
    pub after: usize,
    /// As in [`Solution::moves`].
    pub name: String,
    /// The cell of the player or the piece that makes it.
    pub from: Pos,
    /// The way that it sets off.
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Floor {
    dead_ends: usize,
    junctions: usize,
    loops: usize,
    perfect: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct SpareWall {
    cell: Pos,
    /// For a thin wall.
    side: Option<Direction>,
}

impl AuditReport {
    /// The optimal route with the fewest decisions, or the alphabetically first if the level asks.
    pub fn solution(&self) -> Option<&Solution> {
        self.path.as_ref()
    }

    /// How many optimal routes there are.
    pub fn optimal_routes(&self) -> u128 {
        self.optimal_routes
    }

    /// False if there are even more than `u128::MAX`.
    pub fn optimal_routes_exact(&self) -> bool {
        self.optimal_routes_exact
    }

    /// The fewest decisions on an optimal route.
    pub fn decisions_min(&self) -> Option<usize> {
        self.decisions_min
    }

    /// The most decisions on an optimal route.
    pub fn decisions_max(&self) -> Option<usize> {
        self.decisions_max
    }

    /// The cells of the decisions on the [`solution`](Self::solution).
    pub fn decisions(&self) -> &[Pos] {
        &self.decisions
    }

    /// Each cell on which any trap lies.
    pub fn traps(&self) -> &[Pos] {
        &self.traps
    }

    /// In a [puzzle](Level::is_puzzle), the moves that lead from the [`solution`](Self::solution)
    /// straight into a trap. There a cell holds many states, and nearly every cell holds some trap.
    pub fn trap_moves(&self) -> &[TrapMove] {
        &self.trap_moves
    }

    /// How many open cells play never crosses.
    pub fn untouched_cell_count(&self) -> usize {
        self.untouched_cell_count
    }

    /// The cells where every optimal route stops.
    pub fn on_every_optimal_route(&self) -> &[Pos] {
        &self.on_every_optimal_route
    }

    /// The cells that some optimal route enters or starts on.
    pub fn on_any_optimal_route(&self) -> &[Pos] {
        &self.on_any_optimal_route
    }

    /// The cells where every route stops, however long.
    pub fn on_every_route(&self) -> &[Pos] {
        &self.on_every_route
    }

    /// How many states play can reach. In a puzzle, a cell can hold many.
    pub fn state_count(&self) -> usize {
        self.state_count
    }

    /// How many of those are traps.
    pub fn trap_count(&self) -> usize {
        self.trap_count
    }

    /// How many cells have one way out. This and the next three are only for stepping four ways.
    pub fn dead_ends(&self) -> Option<usize> {
        self.floor.map(|floor| floor.dead_ends)
    }

    /// How many cells have three or more.
    pub fn junctions(&self) -> Option<usize> {
        self.floor.map(|floor| floor.junctions)
    }

    /// How many independent loops the floor has.
    pub fn loops(&self) -> Option<usize> {
        self.floor.map(|floor| floor.loops)
    }

    /// Whether exactly one way joins each two cells.
    pub fn is_perfect(&self) -> Option<bool> {
        self.floor.map(|floor| floor.perfect)
    }

    /// If they were asked for, the walls whose removal leaves the optimal cost as it is.
    pub fn spare_walls(&self) -> Option<impl ExactSizeIterator<Item = Wall> + Clone> {
        let wall = |&SpareWall { cell, side }| {
            side.map_or(Wall::Cell(cell), |side| Wall::Thin(cell, side))
        };
        Some(self.spare_walls.as_ref()?.iter().map(wall))
    }

    /// A report that an earlier release stored for this level, with the lists that it lacks. That
    /// takes a new audit, and any other report is returned as it is.
    #[cfg(feature = "serde")]
    pub fn migrated(self, level: &Level) -> Result<Self> {
        if self.path.is_none() || !self.on_any_optimal_route.is_empty() {
            return Ok(self);
        }
        let Self {
            on_any_optimal_route,
            on_every_optimal_route,
            on_every_route,
            trap_moves,
            path,
            ..
        } = level.audit()?;
        let trap_moves = if path == self.path { trap_moves } else { self.trap_moves };
        Ok(Self {
            on_any_optimal_route,
            on_every_optimal_route,
            on_every_route,
            trap_moves,
            ..self
        })
    }

    /// The solution, its decisions and the traps on their level; in a puzzle, the moves into traps.
    pub fn draw<'a>(&'a self, level: &'a Level) -> Drawing<'a> {
        let drawing = self.path.as_ref().map_or_else(|| level.draw(), |path| path.draw(level));
        let drawing = drawing.decisions(self.decisions.iter().copied());
        if level.is_puzzle() {
            drawing.trap_moves(self.trap_moves.iter().map(|it| (it.from, it.direction)))
        } else {
            drawing.traps(self.traps.iter().copied())
        }
    }
}

pub(super) struct Audit {
    pub spare_walls: bool,
    pub alphabetical: bool,
    pub is_puzzle: bool,
}

impl Job for Audit {
    type Output = AuditReport;

    fn run<R: Reported>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<AuditReport> {
        let audit = audit(&rule, grid, &query)?;
        let branches = audit.branches();
        let route = if self.alphabetical {
            audit.optimal_routes().next().transpose()?
        } else {
            branches.map(|branches| branches.route().clone())
        };
        let decisions = route.as_ref().map_or(Ok(Vec::new()), |route| audit.decisions_on(route))?;

        let mut traps = memory::collect(audit.traps().map(State::pos))?;
        let trap_count = traps.len();
        traps.sort_unstable();
        traps.dedup();

        let stops = route.iter().filter(|_| self.is_puzzle).flat_map(|route| route.stops());
        let trap_moves = memory::collect(stops.enumerate().flat_map(|(after, stop)| {
            let rule = &rule;
            audit.trap_moves_from(stop).filter_map(move |via| {
                let from = rule.sets_off_from(stop, via).unwrap_or(stop.pos());
                Some(TrapMove { after, name: via.to_string(), from, direction: via.direction()? })
            })
        }))?;

        let [on_every_optimal_route, on_every_route] = audit.unavoidable_cells()?;
        let spare_walls = self.spare_walls.then(|| audit.spare_walls()).transpose()?;
        Ok(AuditReport {
            path: route.map(Solution::of).transpose()?,
            optimal_routes: audit.route_count().at_least(),
            optimal_routes_exact: audit.route_count().exact().is_some(),
            decisions_min: branches.map(|branches| branches.decisions_min()),
            decisions_max: branches.map(|branches| branches.decisions_max()),
            decisions: memory::collect(decisions.iter().map(|decision| decision.state().pos()))?,
            traps,
            untouched_cell_count: audit.untouched_cells().count(),
            on_every_optimal_route,
            on_every_route,
            on_any_optimal_route: audit.on_any_optimal_route()?,
            state_count: audit.states().len(),
            trap_count,
            trap_moves,
            floor: audit.floor_plan().map(|plan| Floor {
                dead_ends: plan.dead_ends(),
                junctions: plan.junctions(),
                loops: plan.loops(),
                perfect: plan.is_perfect(),
            }),
            spare_walls: spare_walls
                .map(|walls| memory::collect(walls.into_iter().map(spare_wall)))
                .transpose()?,
        })
    }
}

fn spare_wall(wall: Wall) -> SpareWall {
    match wall {
        Wall::Cell(cell) => SpareWall { cell, side: None },
        Wall::Thin(cell, side) => SpareWall { cell, side: Some(side) },
    }
}
