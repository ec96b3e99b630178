//! Each state's cost to the goal: a search from the goals along reversed moves, which is what makes
//! one-way rules right.

use super::moves::{Column, Id, List};
use crate::error::Result;
use crate::grid::Pos;
use crate::memory::{self, refused};
use crate::rules::Cost;
use crate::search::best_first::{BestFirst, BucketQueue, HeapQueue, Queue, Settings};
use crate::search::meter::Meter;
use crate::search::trail::Trail;
use crate::space::scratch::{Pile, Table};
use crate::space::{
    Abort, Attempt, Checked, Entry, Everywhere, Link, Measure, Node, Scale, Space, cost_overflow,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    Goal,
    OnTheWay,
    /// No goal can be reached.
    Stuck,
}

#[derive(Clone, Debug)]
pub(super) struct ToGoal<C> {
    pub standings: Vec<Standing>,
    /// Zero where a state is stuck.
    pub costs: Vec<C>,
    /// Only if some move is free: the next state on a best route that does not circle.
    pub next: Option<Vec<Id>>,
}

impl<C: Cost> ToGoal<C> {
    /// From each state's cost, if it has one.
    pub fn of(found: impl ExactSizeIterator<Item = Option<C>>, goals: &[Id]) -> Result<Self> {
        let mut standings = memory::filled(Standing::Stuck, found.len())?;
        let mut costs = Vec::new();
        costs.try_reserve_exact(found.len()).map_err(refused)?;
        costs.extend(found.zip(&mut standings).map(|(cost, standing)| {
            *standing = if cost.is_some() { Standing::OnTheWay } else { Standing::Stuck };
            cost.unwrap_or(C::ZERO)
        }));
        for &goal in goals {
            standings[goal as usize] = Standing::Goal;
        }
        Ok(Self { standings, costs, next: None })
    }

    pub fn measure(
        moves: &List,
        costs: &Column<C>,
        goals: &[Id],
        max_cost: Option<C>,
    ) -> Result<Self> {
        let measured = match Self::search::<u64, BucketQueue>(moves, costs, goals, max_cost) {
            Err(Abort::Overflow) => {
                Self::search::<Checked<C>, HeapQueue<_>>(moves, costs, goals, max_cost)
            }
            measured => measured,
        };
        // No other search could do better, so this overflow is the last word.
        measured
            .map_err(|abort| if let Abort::Failed(error) = abort { error } else { cost_overflow() })
    }

    fn search<K: Scale<C>, Q: Queue<K>>(
        moves: &List,
        costs: &Column<C>,
        goals: &[Id],
        max_cost: Option<C>,
    ) -> Attempt<Self> {
        let ceiling = K::ceiling(max_cost)?;
        let has_free_moves = costs.values().contains(&C::ZERO);
        let settings = Settings {
            is_breadth_first: sole_cost(costs).is_some(),
            grain: C::GRAIN,
            expected: moves.first.len(),
            ..Settings::within(ceiling)
        };
        let space = &mut Reversed::of(moves, costs)?;
        let mut search = BestFirst::<K, Q>::default();
        let mut trail = has_free_moves.then(Trail::default);
        search.start(
            space,
            &mut goals.iter().map(|&goal| (goal, K::ZERO)),
            &Everywhere,
            settings,
        )?;
        search.run(space, &Everywhere, trail.as_mut(), &mut Meter::unlimited())?;

        let found = |id| Some(search.costs().get(id)).filter(|&cost| cost <= ceiling).map(K::cost);
        let mut to_goal = Self::of(moves.ids().map(found), goals)?;
        if let Some(trail) = trail {
            let next = to_goal.next.insert(memory::filled(Id::MAX, moves.ids().len())?);
            trail.links().for_each(|(id, nearer)| next[id as usize] = nearer);
        }
        Ok(to_goal)
    }
}

/// The cost of every move, if they are all alike.
fn sole_cost<C: Cost>(costs: &Column<C>) -> Option<C> {
    let first = costs.values().first().copied().unwrap_or(C::ZERO);
    costs.values().iter().all(|&cost| cost == first).then_some(first)
}

/// The moves sorted by where they end.
struct Reversed<K> {
    first: Vec<usize>,
    sources: Vec<Id>,
    /// Empty if every move has the `sole_cost`.
    costs: Vec<K>,
    sole_cost: K,
}

impl<K: Measure> Reversed<K> {
    fn of<C: Cost>(moves: &List, costs: &Column<C>) -> Attempt<Self>
    where
        K: Scale<C>,
    {
        let mut first = memory::filled(0, moves.first.len())?;
        for &to in &moves.targets {
            first[to as usize] += 1;
        }
        for id in 1..first.len() {
            first[id] += first[id - 1];
        }

        // Each count now marks the end of its state's moves, and falls to their start.
        let sole_cost = sole_cost(costs);
        let edges = moves.targets.len();
        let mut sources = memory::filled(0, edges)?;
        let mut sorted_costs =
            memory::filled(K::ZERO, if sole_cost.is_some() { 0 } else { edges })?;
        for from in moves.ids() {
            for edge in moves.from(from) {
                let index = &mut first[edge.to as usize];
                *index -= 1;
                sources[*index] = from;
                if sole_cost.is_none() {
                    sorted_costs[*index] = K::of(*costs.get(edge))?;
                }
            }
        }
        let sole_cost = K::of(sole_cost.unwrap_or(C::ZERO))?;
        Ok(Self { first, sources, costs: sorted_costs, sole_cost })
    }
}

impl<K: Measure> Space for Reversed<K> {
    type Cost = K;

    fn most_links(&self) -> usize {
        usize::MAX
    }

    fn node_limit(&self) -> Option<usize> {
        Some(self.first.len() - 1)
    }

    fn pos(&self, _: Node) -> Pos {
        unreachable!("a search without goals never asks")
    }

    #[inline(always)]
    fn moves(&mut self, to: Node, mut offer: impl FnMut(Link<K>) -> Attempt<()>) -> Attempt<()> {
        for index in self.first[to as usize]..self.first[to as usize + 1] {
            let cost = self.costs.get(index).copied().unwrap_or(self.sole_cost);
            offer(Link { is_legal: true, way: 0, to: self.sources[index], cost })?;
        }
        Ok(())
    }

    /// Any number of moves may end on one state, so no room can be made for them beforehand.
    fn expand(
        &mut self,
        batch: &[Entry<K>],
        costs: &mut Table<K>,
        fresh: &mut Pile<Entry<K>>,
    ) -> Attempt<()> {
        self.expand_slowly(batch, costs, fresh)
    }
}
