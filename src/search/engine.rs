//! The best-first search that serves every rule.
//!
//! States leave the frontier by cost so far plus the rule's lower bound. A state that is reached
//! more cheaply later is opened again, so the bound need only never overestimate.

use super::frontier::Frontier;
use super::plan::Plan;
use super::table::{Id, StateTable};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Grid;
use crate::memory::{self, TryGrow};
use crate::rules::{Cost, Movement, State};

#[derive(Clone, Debug)]
pub(super) struct Engine<S, C> {
    pub table: StateTable<S>,
    nodes: Vec<Node<C>>,
    frontier: Frontier<C>,
    /// States met at a cost that the cost type cannot hold.
    overflowed: StateTable<S>,
}

#[derive(Clone, Copy, Debug)]
struct Node<C> {
    cost: C,
    /// A start is its own parent.
    parent: Id,
    settled: bool,
}

/// What to do with a state that has left the frontier.
pub(super) enum Visit {
    Expand,
    Skip,
    Stop,
}

impl<S: State, C: Cost> Engine<S, C> {
    pub fn new() -> Self {
        let (table, overflowed) = Default::default();
        Self { table, nodes: Vec::new(), frontier: Frontier::new(), overflowed }
    }

    /// The cheapest goal, if one can be reached.
    pub fn find_goal<M>(&mut self, rule: &M, grid: &Grid, plan: &Plan<M>) -> Result<Option<Id>>
    where
        M: Movement<State = S, Cost = C>,
    {
        // `nearest` wants everything in range, even what the bound shows to be hopeless.
        let give_up_past = plan.max_cost.filter(|_| !plan.nearest);
        let stopped_at = self.run(rule, grid, plan, |state, key| {
            let is_hopeless = give_up_past.is_some_and(|most| key > most);
            if is_hopeless || plan.is_goal(state) { Visit::Stop } else { Visit::Expand }
        })?;
        Ok(stopped_at.filter(|&id| plan.is_goal(self.table.state(id))))
    }

    /// Shows `visit` each state with its key, least first, and returns the one that it stops at.
    pub fn run<M>(
        &mut self,
        rule: &M,
        grid: &Grid,
        plan: &Plan<M>,
        mut visit: impl FnMut(&S, C) -> Visit,
    ) -> Result<Option<Id>>
    where
        M: Movement<State = S, Cost = C>,
    {
        super::Backend::Engine.answers(());
        // Everything is reset here, so a rule that panicked last time has left nothing behind.
        self.table.reset(grid, plan.most_states(grid));
        self.overflowed.reset(grid, plan.most_states(grid));
        self.nodes.clear();
        self.frontier.clear();

        let goals = plan.guiding_goals();
        let bound = |state: &S| {
            goals.iter().map(|&goal| rule.lower_bound(grid, state, goal)).min().unwrap_or(C::ZERO)
        };
        for start in plan.starts {
            self.relax(start.clone(), C::ZERO, None, bound)?;
        }

        let mut expanded = 0;
        while let Some((key, id)) = self.frontier.pop() {
            let node = &mut self.nodes[id as usize];
            if std::mem::replace(&mut node.settled, true) {
                continue;
            }
            let (cost, state) = (node.cost, self.table.state(id).clone());
            match visit(&state, key) {
                Visit::Expand => plan.afford_another(expanded)?,
                Visit::Skip => continue,
                Visit::Stop => return Ok(Some(id)),
            }
            expanded += 1;
            try_moves(rule, grid, &state, |_, next, step| {
                match (cost.checked_add(step), plan.max_cost) {
                    (Some(total), Some(most)) if total > most => Ok(()),
                    (Some(total), _) => self.relax(next, total, Some(id), bound),
                    (None, Some(_)) => Ok(()),
                    (None, None) => self.overflowed.intern(next).map(drop),
                }
            })?;
        }
        if self.overflowed.states().iter().any(|state| self.table.find(state).is_none()) {
            return Err(cost_overflow());
        }
        Ok(None)
    }

    #[inline]
    fn relax(
        &mut self,
        state: S,
        cost: C,
        parent: Option<Id>,
        bound: impl Fn(&S) -> C,
    ) -> Result<()> {
        let id = self.table.intern(state)?;
        let node = Node { cost, parent: parent.unwrap_or(id), settled: false };
        match self.nodes.get_mut(id as usize) {
            Some(known) if known.cost <= cost => return Ok(()),
            Some(known) => *known = node,
            None => self.nodes.try_push(node)?,
        }
        self.frontier.push(cost.checked_add(bound(self.table.state(id))).unwrap_or(cost), id)
    }

    pub fn cost(&self, id: Id) -> C {
        self.nodes[id as usize].cost
    }

    pub fn has_settled(&self, state: &S) -> bool {
        self.table.find(state).is_some_and(|id| self.nodes[id as usize].settled)
    }

    /// The states from a start to `end`.
    pub fn stops_to(&self, end: Id) -> Result<Vec<S>> {
        let parent = |&id: &Id| Some(self.nodes[id as usize].parent).filter(|&parent| parent != id);
        let ids = std::iter::successors(Some(end), parent);
        let mut stops = memory::collect(ids.map(|id| self.table.state(id).clone()))?;
        stops.reverse();
        Ok(stops)
    }
}

/// Calls `each` for the moves from a state, until it fails.
#[inline]
pub(super) fn try_moves<M: Movement>(
    rule: &M,
    grid: &Grid,
    from: &M::State,
    mut each: impl FnMut(M::Move, M::State, M::Cost) -> Result<()>,
) -> Result<()> {
    let mut failure = None;
    rule.moves(grid, from, |via, to, cost| {
        if failure.is_none()
            && let Err(error) = each(via, to, cost)
        {
            failure = Some(error);
        }
    });
    failure.map_or(Ok(()), Err)
}

#[cold]
pub(super) fn cost_overflow() -> Error {
    Error::new(ErrorKind::CostOverflow, "a route costs more than the cost type can hold")
}
