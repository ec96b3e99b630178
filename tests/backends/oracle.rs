//! The naive solver's answers on one map, from a table of every move.

use std::collections::BTreeMap;

use super::support::maps::{Cell, Map};
use super::support::naive::{self, Length, Move, Rule};

pub type Costs = BTreeMap<Cell, Length>;

pub struct Oracle {
    moves: BTreeMap<Cell, Vec<Move>>,
    incoming: BTreeMap<Cell, Vec<(Cell, Length)>>,
}

impl Oracle {
    pub fn new(map: &Map, rule: Rule) -> Self {
        let open = map.cells().filter(|&at| map.is_open(at));
        let moves = BTreeMap::from_iter(open.map(|at| (at, naive::moves(map, rule, at))));
        let mut incoming = BTreeMap::<_, Vec<_>>::new();
        for (&from, offered) in &moves {
            for next in offered {
                incoming.entry(next.to).or_default().push((from, next.cost));
            }
        }
        Self { moves, incoming }
    }

    pub fn moves(&self, from: Cell) -> &[Move] {
        &self.moves[&from]
    }

    /// Play ends on any of the `goals`.
    pub fn costs_from(&self, starts: &[Cell], goals: &[Cell]) -> Costs {
        naive::least_costs(starts, |from| {
            let offered = if goals.contains(&from) { &[] } else { self.moves(from) };
            offered.iter().map(|next| (next.to, next.cost)).collect()
        })
    }

    pub fn costs_to(&self, goals: &[Cell]) -> Costs {
        naive::least_costs(goals, |to| self.incoming.get(&to).cloned().unwrap_or_default())
    }

    /// The moves that begin an optimal route.
    pub fn best_moves<'a>(&'a self, from: Cell, to_goal: &Costs) -> Vec<&'a Move> {
        let by_move = |next: &Move| Some(to_goal.get(&next.to)? + next.cost);
        let least = to_goal.get(&from).copied();
        self.moves(from).iter().filter(|next| least.is_some() && by_move(next) == least).collect()
    }

    /// How many optimal routes lead from `start` to a goal, up to `u128::MAX`.
    pub fn route_count(&self, start: Cell, to_goal: &Costs) -> u128 {
        let mut nearest_first = Vec::from_iter(to_goal.iter().map(|(&at, &cost)| (cost, at)));
        nearest_first.sort();
        let mut counts = BTreeMap::new();
        for (cost, at) in nearest_first {
            let onward = self.best_moves(at, to_goal).into_iter().map(|next| counts[&next.to]);
            let count = onward.fold(u128::from(cost == 0), u128::saturating_add);
            counts.insert(at, count);
        }
        counts.get(&start).copied().unwrap_or(0)
    }
}

/// The least cost of any of the `cells`.
pub fn least(costs: &Costs, cells: &[Cell]) -> Option<Length> {
    cells.iter().filter_map(|at| costs.get(at).copied()).min()
}
