//! A route for a whole query, which may take more than one search.

use super::engine::Circles;
use super::nearest::closest_open_cells;
use super::plan::Plan;
use super::workspace::Workspace;
use super::{RouteOf, alphabetical};
use crate::error::{ErrorKind, Result};
use crate::rules::Movement;
use crate::rules::spec::{Kind, Private};

pub(super) fn solve<M: Movement>(
    workspace: &mut Workspace<M::State, M::Cost>,
    plan: &Plan<M>,
    takes_nearest: bool,
) -> Result<Option<RouteOf<M>>> {
    // Every start may have cost too much, and every goal may have failed its condition.
    if plan.starts.is_empty() || !plan.has_end() {
        Ok(None)
    } else if takes_nearest {
        route_to_nearest(workspace, plan)
    } else {
        route_to_goal(workspace, plan)
    }
}

fn route_to_goal<M: Movement>(
    workspace: &mut Workspace<M::State, M::Cost>,
    plan: &Plan<M>,
) -> Result<Option<RouteOf<M>>> {
    let Some(order) = plan.order else { return workspace.route(plan) };
    // Round a free circle there may be no first word.
    let to_goal = workspace.optimal(plan, Circles::Refuse)?;
    to_goal.map(|to_goal| alphabetical::first_route(plan, &to_goal, order)).transpose()
}

fn route_to_nearest<M: Movement>(
    workspace: &mut Workspace<M::State, M::Cost>,
    plan: &Plan<M>,
) -> Result<Option<RouteOf<M>>> {
    let mut route = route_to_closest_open_cell(workspace, plan)?;
    if route.is_none()
        && let Some((any_route, tied_cells)) = workspace.nearest(plan)?
    {
        let goals = if tied_cells.is_empty() { plan.goals } else { &tied_cells };
        route = match plan.order {
            Some(_) => route_to_goal(workspace, &Plan { goals, ..*plan })?,
            None => Some(any_route),
        };
    }
    if let Some(route) = &mut route {
        route.reaches_goal = plan.is_goal(route.end());
    }
    Ok(route)
}

/// A built-in rule stands only on open cells, so it cannot get nearer than the closest of those.
/// That saves looking at everything in reach for a goal that is merely a wall.
fn route_to_closest_open_cell<M: Movement>(
    workspace: &mut Workspace<M::State, M::Cost>,
    plan: &Plan<M>,
) -> Result<Option<RouteOf<M>>> {
    if matches!(plan.rule.spec(Private).kind, Kind::Custom) {
        return Ok(None);
    }
    let goals = &closest_open_cells(plan.floor, plan.goals)?;
    if goals.is_empty() {
        return Ok(None);
    }
    match route_to_goal(workspace, &Plan { goals, takes_partial_route: false, ..*plan }) {
        // The limits are for the search to the real goals to run out of.
        Err(error)
            if matches!(error.kind(), ErrorKind::BudgetExhausted | ErrorKind::StateLimit) =>
        {
            Ok(None)
        }
        outcome => outcome,
    }
}
