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
    let mut pass = Pass {
        costs,
        least,
        circles,
        marks: Table::default(),
        to_goal: Table::default(),
        pending: Pile::default(),
        path: Vec::new(),
    };
    pass.marks.reset(space.node_limit(), Mark::New, 0)?;
    pass.to_goal.reset(space.node_limit(), S::Cost::UNREACHED, 0)?;
    for start in starts {
        pass.pending.push(start)?;
    }
    loop {
        if let Some(node) = pass.next_pending() {
            pass.arrive(node, space, goal)?;
        } else if let Some(visit) = pass.path.pop() {
            pass.leave(visit, space)?;
        } else {
            return Ok(pass.to_goal);
        }
    }
}

struct Pass<'a, K> {
    costs: &'a Table<K>,
    least: K,
    circles: Circles,
    marks: Table<Mark>,
    to_goal: Table<K>,
    /// Where the tight moves lead that are still to be followed, from all the nodes on the path.
    pending: Pile<Node>,
    path: Vec<Visit>,
}

impl<K: Measure> Pass<'_, K> {
    /// The next move from the end of the path, or the next start.
    #[inline]
    fn next_pending(&mut self) -> Option<Node> {
        let of_earlier_nodes = self.path.last().map_or(0, |visit| visit.first_pending);
        if self.pending.len() > of_earlier_nodes { self.pending.pop() } else { None }
    }

    #[inline]
    fn arrive<S: Space<Cost = K>>(
        &mut self,
        node: Node,
        space: &mut S,
        goal: &impl Goal<S>,
    ) -> Attempt<()> {
        let mark = self.marks.entry(node)?;
        match *mark {
            Mark::New => {
                *mark = Mark::Open;
                return self.enter(node, space, goal);
            }
            Mark::Open | Mark::Circled => {
                *mark = Mark::Circled;
                if self.circles == Circles::Keep {
                    self.note_way_to_goal();
                }
            }
            Mark::Optimal => self.note_way_to_goal(),
            Mark::DeadEnd => {}
        }
        Ok(())
    }

    /// Puts a new node on the path, and its tight moves among the pending ones.
    #[inline]
    fn enter<S: Space<Cost = K>>(
        &mut self,
        node: Node,
        space: &mut S,
        goal: &impl Goal<S>,
    ) -> Attempt<()> {
        let cost = self.costs.get(node);
        // The search settled only these, so the costs beyond them may be too high.
        let is_in_range = cost.plus(goal.bound(space, node)) <= self.least;
        let is_goal = is_in_range && goal.is_met(space, node);
        let first_pending = self.pending.len();
        self.path.try_push(Visit { node, first_pending, leads_to_goal: is_goal })?;
        if !is_in_range || is_goal {
            return Ok(());
        }
        space.moves(node, |link| {
            let is_tight = link.is_legal & (cost.plus(link.cost) == self.costs.get(link.to));
            Ok(self.pending.push_if(is_tight, link.to)?)
        })
    }

    /// For a node whose moves have all been followed.
    #[inline]
    fn leave(&mut self, visit: Visit, space: &impl Space) -> Attempt<()> {
        let Visit { node, leads_to_goal, .. } = visit;
        let mark = self.marks.entry(node)?;
        if !leads_to_goal {
            *mark = Mark::DeadEnd;
            return Ok(());
        }
        if *mark == Mark::Circled && self.circles == Circles::Refuse {
            return Err(zero_cost_cycle(space.pos(node)).into());
        }
        *mark = Mark::Optimal;
        *self.to_goal.entry(node)? = self.least.minus(self.costs.get(node));
        self.note_way_to_goal();
        Ok(())
    }

    /// A move from the end of the path has been found to lead to a goal.
    #[inline]
    fn note_way_to_goal(&mut self) {
        if let Some(visit) = self.path.last_mut() {
            visit.leads_to_goal = true;
        }
    }
}

#[cold]
pub(crate) fn zero_cost_cycle(pos: Pos) -> Error {
    let cause = format!("optimal routes through {pos} can circle for free, so they never end");
    Error::new(ErrorKind::ZeroCostCycle, cause)
}
