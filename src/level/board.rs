//! What a level's options do to its grid.

use std::sync::Arc;

use super::values::Weighing;
use super::{Options, Rule};
use crate::error::{Error, Result};
use crate::grid::{Grid, Pos, Tile, Weights};
use crate::option_name::OptionName;
use crate::rules::Pieces;

/// Each grid is shared with the one before it, unless an option changes it.
pub(super) struct Board {
    pub grid: Arc<Grid>,
    /// With the pieces' own goals marked too.
    pub shown: Arc<Grid>,
    pub weights: Option<Arc<Weights>>,
}

impl Board {
    pub fn new(drawn: &Arc<Grid>, openings: Option<[Pos; 2]>, play: &Options) -> Result<Self> {
        let mut grid = with_openings(drawn, openings, play)?;
        let weights = match &play.weights {
            Some(Weighing::Table { table, zero_is_wall }) => {
                table.check_covers(&grid)?;
                if *zero_is_wall && table.least() == 0 {
                    build_walls(edit(&mut grid)?, table)?;
                }
                Some(of_open_cells(table, &grid)?)
            }
            _ => None,
        };
        if play.goal_stops == Some(true) {
            stop_on_goals(edit(&mut grid)?, play.rule)?;
        }

        let mut shown = Arc::clone(&grid);
        for &(_, goal) in play.piece_goals.iter().flatten() {
            // A piece that starts there matters more.
            if grid.contains(goal) && grid.mark(goal).is_none() {
                edit(&mut shown)?.set_goal(goal, true)?;
            }
        }
        Ok(Self { grid, shown, weights })
    }
}

/// As `Arc::make_mut`, but a copy that is refused is an error.
fn edit(grid: &mut Arc<Grid>) -> Result<&mut Grid> {
    if Arc::get_mut(grid).is_none() {
        *grid = grid.try_clone()?.into();
    }
    Ok(Arc::make_mut(grid))
}

/// Marks the given start and goals in place of the grid's own.
pub(super) fn mark_ends(grid: &mut Arc<Grid>, given: &Options) -> Result<()> {
    // One that lies outside tells more than one on a wall: the two count in other cells.
    given.goals.iter().flatten().try_for_each(|&goal| grid.inside("goal", goal).map(drop))?;
    if let Some(start) = given.start {
        given.check_applies(OptionName::Start)?;
        grid.standable("start", start)?;
        edit(grid)?.set_start(start)?;
    }
    let Some(goals) = &given.goals else { return Ok(()) };
    if let Some(own_goals) = &given.piece_goals
        && let Ok(pieces) = Pieces::marked(grid)
        && let Some((lead, _)) = own_goals.iter().find(|&&(name, _)| name == pieces.names()[0])
    {
        let rest = format!(" names {lead:?}, so it can have no other goal");
        return Err(Error::about(OptionName::PieceGoal, &rest));
    }
    let grid = edit(grid)?;
    for marked in Vec::from_iter(grid.goals()) {
        grid.set_goal(marked, false)?;
    }
    goals.iter().try_for_each(|&goal| grid.set_goal(grid.standable("goal", goal)?, true))
}

/// The grid with each end that it lacks taken from the openings.
pub(super) fn with_openings(
    drawn: &Arc<Grid>,
    openings: Option<[Pos; 2]>,
    play: &Options,
) -> Result<Arc<Grid>> {
    let mut grid = Arc::clone(drawn);
    // A puzzle may need no start or no goal, and marks without a rule may be meant for one.
    let may_be_puzzle =
        play.is_puzzle() || grid.has_props() || play.rule.is_none() && grid.marked().len() > 0;
    // Where edges wrap, a gap in the border is a tunnel.
    let openings = openings.filter(|_| !may_be_puzzle && !play.wraps());
    let Some([start, goal]) = openings else { return Ok(grid) };
    if grid.start().is_none() {
        edit(&mut grid)?.set_start(start)?;
    }
    if grid.goals().len() == 0 {
        edit(&mut grid)?.set_goal(goal, true)?;
    }
    Ok(grid)
}

fn build_walls(grid: &mut Grid, table: &Weights) -> Result<()> {
    for cell in Vec::from_iter(grid.positions().filter(|&cell| table.get(cell) == Some(0))) {
        match grid.tile(cell) {
            Tile::Wall | Tile::Pit => {}
            Tile::Portal(_) => {
                let rest = format!(" has 0, which is a wall, on the portal at {cell}");
                return Err(Error::about(OptionName::Weights, &rest));
            }
            _ => grid.set_wall(cell, true)?,
        }
    }
    Ok(())
}

/// The other cells get the least weight of those, since a lower one would weaken a search's bound.
fn of_open_cells(table: &Arc<Weights>, grid: &Grid) -> Result<Arc<Weights>> {
    let if_open = |cell| table.get(cell).filter(|_| grid.is_open(cell));
    let least = grid.positions().filter_map(if_open).min().unwrap_or(1);
    let weight = |cell| if_open(cell).unwrap_or(least);
    if grid.positions().all(|cell| table.get(cell) == Some(weight(cell))) {
        return Ok(Arc::clone(table));
    }
    Weights::from_fn(grid.rows(), grid.cols(), weight).map(Arc::new)
}

fn stop_on_goals(grid: &mut Grid, rule: Option<Rule>) -> Result<()> {
    let is_walked = matches!(rule, Some(Rule::Step | Rule::Step8 | Rule::Hex));
    // A walker can stop anywhere, and keeps its arrows and portals. A goal on a wall stays there,
    // for the search to refuse.
    let can_stop =
        |&goal: &Pos| grid.is_open(goal) && (!is_walked || grid.tile(goal) == Tile::Open);
    for goal in Vec::from_iter(grid.goals().filter(can_stop)) {
        grid.catch_ball_on(goal).map_err(|error| error.see([OptionName::GoalStops]))?;
    }
    Ok(())
}
