//! Counting the optimal routes and their decisions, in one pass over the states on them.

use super::decision::is_decision;
use crate::error::Result;
use crate::memory;
use crate::rules::Movement;
use crate::search::graph::{GraphOf, Id, Optimal, Rank};

/// The state before a start.
const NOWHERE: Rank = Rank::MAX;

/// The optimal routes as far as one state, with the decision at that state counted in.
#[derive(Clone, Copy)]
struct Arrivals {
    routes: u128,
    /// There are more routes than `u128::MAX`.
    are_too_many: bool,
    fewest: u32,
    most: u32,
    /// The state before, on a route with the fewest.
    before: Rank,
}

impl Arrivals {
    const NONE: Self =
        Self { routes: 0, are_too_many: false, fewest: u32::MAX, most: 0, before: NOWHERE };
    const OUTSET: Self = Self { routes: 1, fewest: 0, ..Self::NONE };

    #[inline]
    fn add(&mut self, other: Self, before: Rank, is_decision: bool) {
        let (routes, has_overflowed) = self.routes.overflowing_add(other.routes);
        self.routes = routes;
        self.are_too_many |= other.are_too_many | has_overflowed;
        self.most = self.most.max(other.most + u32::from(is_decision));
        let fewest = other.fewest + u32::from(is_decision);
        self.before = std::hint::select_unpredictable(fewest < self.fewest, before, self.before);
        self.fewest = self.fewest.min(fewest);
    }
}

pub(super) struct RouteTally {
    /// `None` past `u128::MAX`.
    pub routes: Option<u128>,
    pub most_decisions: usize,
    /// An optimal route with the fewest decisions.
    pub stops: Vec<Id>,
}

impl RouteTally {
    /// The graph must have a route.
    pub fn of<M: Movement>(rule: &M, graph: &GraphOf<M>, optimal: &Optimal) -> Result<Self> {
        let id = |rank: Rank| optimal.ids[rank as usize];
        let mut arrivals = memory::filled(Arrivals::NONE, optimal.ids.len())?;
        for start in 0..optimal.starts {
            let decides = is_decision(rule, graph, None, id(start));
            arrivals[start as usize].add(Arrivals::OUTSET, NOWHERE, decides);
        }

        let mut total = Arrivals::NONE;
        for &rank in &optimal.order {
            let here = arrivals[rank as usize];
            if graph.is_goal(id(rank)) {
                total.add(here, rank, false);
            }
            for &next in optimal.successors(rank) {
                let decides = is_decision(rule, graph, Some(id(rank)), id(next));
                arrivals[next as usize].add(here, rank, decides);
            }
        }

        let before =
            |&rank: &Rank| Some(arrivals[rank as usize].before).filter(|&rank| rank != NOWHERE);
        let mut stops = memory::collect(std::iter::successors(Some(total.before), before).map(id))?;
        stops.reverse();
        Ok(Self {
            routes: (!total.are_too_many).then_some(total.routes),
            most_decisions: total.most as usize,
            stops,
        })
    }
}
