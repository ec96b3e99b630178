//! Which nodes lie on an optimal route, once a search has settled all the ties.
//!
//! A move is *tight* if it is a cheapest way to where it ends. One depth-first pass follows the
//! tight moves from the starts, and on its way back keeps the nodes that led to a goal. It needs no
//! move in reverse, so it serves every space.

use crate::error::{Error, ErrorKind};
use crate::grid::Pos;
use crate::memory::TryGrow;
use crate::space::scratch::{Pile, Table};
use crate::space::{Attempt, Goal, Measure, Node, Space};

#[derive(Clone, Copy, Default, PartialEq)]
enum Mark {
    #[default]
    New,
    /// On the path being followed.
    Open,
    /// The same, and a tight move has led back to it, which takes moves that cost nothing.
    Circled,
    DeadEnd,
    Optimal,
}

/// What to do if optimal routes can circle for free.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Circles {
    Refuse,
    /// Keep every node that leads into a circle, even one that leads to no goal.
    Keep,
}

struct Visit {
    node: Node,
    /// Where its tight moves begin among the pending ones.
    first_pending: usize,
    leads_to_goal: bool,
}

/// The cost to the goal from each node on an optimal route; every other node is unreached. `costs`
/// are those from the starts, and `least` is the goal's.
pub(crate) fn costs_to_goal<S: Space>(
    space: &mut S,
    starts: &mut dyn Iterator<Item = Node>,
    goal: &impl Goal<S>,
    costs: &Table<S::Cost>,
    least: S::Cost,
    circles: Circles,
) -> Attempt<Table<S::Cost>> {
    let mut marks = Table::default();
    marks.reset(space.node_limit(), Mark::New, 0)?;
    let mut to_goal = Table::default();
    to_goal.reset(space.node_limit(), S::Cost::UNREACHED, 0)?;
    let mut pending = Pile::default();
    for start in starts {
        pending.push(start)?;
    }

    let mut path: Vec<Visit> = Vec::new();
    loop {
        let leads_to_goal = if pending.len() > path.last().map_or(0, |visit| visit.first_pending) {
            let node = pending.pop().expect("it is not empty");
            let mark = marks.entry(node)?;
            match *mark {
                Mark::New => *mark = Mark::Open,
                Mark::Open => *mark = Mark::Circled,
                _ => {}
            }
            if *mark == Mark::Open {
                let cost = costs.get(node);
                let is_in_range = cost.plus(goal.bound(space, node)) <= least;
                let is_goal = is_in_range && goal.is_met(space, node);
                path.try_push(Visit {
                    node,
                    first_pending: pending.len(),
                    leads_to_goal: is_goal,
                })?;
                if is_in_range && !is_goal {
                    space.moves(node, |link| {
                        let is_tight = link.is_legal & (cost.plus(link.cost) == costs.get(link.to));
                        Ok(pending.push_if(is_tight, link.to)?)
                    })?;
                }
                continue;
            }
            *mark == Mark::Optimal || *mark == Mark::Circled && circles == Circles::Keep
        } else {
            let Some(Visit { node, leads_to_goal, .. }) = path.pop() else { return Ok(to_goal) };
            let mark = marks.entry(node)?;
            if leads_to_goal && *mark == Mark::Circled && circles == Circles::Refuse {
                return Err(zero_cost_cycle(space.pos(node)).into());
            }
            *mark = if leads_to_goal { Mark::Optimal } else { Mark::DeadEnd };
            if leads_to_goal {
                *to_goal.entry(node)? = least.minus(costs.get(node));
            }
            leads_to_goal
        };
        if let Some(before) = path.last_mut() {
            before.leads_to_goal |= leads_to_goal;
        }
    }
}

#[cold]
pub(crate) fn zero_cost_cycle(pos: Pos) -> Error {
    let cause = format!("optimal routes through {pos} can circle for free, so they never end");
    Error::new(ErrorKind::ZeroCostCycle, cause)
}
