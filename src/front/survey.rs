//! An audit's figures, in types that are the same under every rule.

use serde::{Deserialize, Serialize};

use super::report::Path;
use super::rule::{Job, Rule};
use crate::analysis::{Wall, audit};
use crate::error::Result;
use crate::formats::Drawing;
use crate::grid::{Direction, Grid, Pos};
use crate::memory;
use crate::rules::State;
use crate::search::QueryOf;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// An optimal route: the one with the fewest decisions, or the alphabetically first.
    pub path: Option<Path>,
    pub optimal_routes: u128,
    /// Otherwise there are at least so many.
    pub optimal_routes_exact: bool,
    pub decisions_min: Option<usize>,
    pub decisions_max: Option<usize>,
    /// On that route.
    pub decisions: Vec<Pos>,
    pub traps: Vec<Pos>,
    pub untouched_cell_count: usize,
    pub on_every_optimal_route: Vec<Pos>,
    pub on_every_route: Vec<Pos>,
    /// In a puzzle a cell can hold many states, so these two say more than the lists of cells.
    pub state_count: usize,
    pub trap_count: usize,
    /// Only for stepping four ways.
    pub floor: Option<Floor>,
    /// Only if they were asked for.
    pub spare_walls: Option<Vec<SpareWall>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    pub dead_ends: usize,
    pub junctions: usize,
    pub loops: usize,
    pub perfect: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpareWall {
    pub cell: Pos,
    /// For a thin wall.
    pub side: Option<Direction>,
}

impl Survey {
    /// Adds the route, its decisions and the traps.
    pub fn draw<'a>(&'a self, maze: Drawing<'a>) -> Drawing<'a> {
        let drawing = match &self.path {
            Some(path) => maze.route(&path.track),
            None => maze,
        };
        drawing.decisions(self.decisions.iter().copied()).traps(self.traps.iter().copied())
    }
}

pub(super) struct TakeSurvey {
    pub spare_walls: bool,
    pub alphabetical: bool,
}

impl Job for TakeSurvey {
    type Output = Survey;

    fn run<R: Rule>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Survey> {
        let audit = audit(rule, grid, &query)?;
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

        let spare_walls = self.spare_walls.then(|| audit.spare_walls()).transpose()?;
        Ok(Survey {
            path: route.map(Path::of).transpose()?,
            optimal_routes: audit.route_count().at_least(),
            optimal_routes_exact: audit.route_count().exact().is_some(),
            decisions_min: branches.map(|branches| branches.decisions_min()),
            decisions_max: branches.map(|branches| branches.decisions_max()),
            decisions: memory::collect(decisions.iter().map(|decision| decision.state().pos()))?,
            traps,
            untouched_cell_count: audit.untouched_cells().count(),
            on_every_optimal_route: memory::collect(
                audit.on_every_optimal_route().map(State::pos),
            )?,
            on_every_route: memory::collect(audit.on_every_route().map(State::pos))?,
            state_count: audit.states().len(),
            trap_count,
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
