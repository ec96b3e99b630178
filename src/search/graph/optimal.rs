//! The states on optimal routes and the tight moves between them, as a small graph of its own.

use std::hint::select_unpredictable;

use super::moves::Id;
use super::whole::Graph;
use crate::error::Result;
use crate::memory::{self, TryGrow};
use crate::rules::{Cost, State};
use crate::search::best_first::zero_cost_cycle;
use crate::space::scratch::{Pile, Table};

/// The number of a state among the optimal ones. The starts come first.
pub(crate) type Rank = u32;

const NO_RANK: Rank = Rank::MAX;

pub(crate) struct Optimal {
    /// By rank.
    pub ids: Vec<Id>,
    pub starts: Rank,
    /// Each state comes after all that lead to it.
    pub order: Vec<Rank>,
    /// Where each state's successors begin, and where the last one's end.
    first: Vec<usize>,
    successors: Vec<Rank>,
}

impl Optimal {
    /// Empty if there is no route. Fails if optimal routes can circle for free.
    pub fn of<S: State, V: Clone, C: Cost>(graph: &Graph<S, V, C>) -> Result<Self> {
        let mut ranks = Table::default();
        ranks.reset(Some(graph.len()), NO_RANK, 0)?;
        let mut ids = Pile::default();
        for start in graph.optimal_starts() {
            *ranks.entry(start)? = ids.len() as Rank;
            ids.push(start)?;
        }
        let starts = ids.len() as Rank;

        let mut first = vec![0];
        let mut successors = Pile::default();
        // `ids` is also the queue, and `first` has an entry for each state that has left it.
        while let Some(&from) = ids.get(first.len() - 1) {
            let to_goal = graph.to_goal(from);
            for edge in graph.edges(from) {
                let is_tight = graph.to_goal_by(edge) == to_goal;
                let rank = ranks.entry(edge.to)?;
                let is_new = is_tight & (*rank == NO_RANK);
                *rank = select_unpredictable(is_new, ids.len() as Rank, *rank);
                ids.push_if(is_new, edge.to)?;
                successors.push_if(is_tight, *rank)?;
            }
            first.try_push(successors.len())?;
        }

        let ids = ids.into_vec();
        let mut optimal =
            Self { ids, starts, order: Vec::new(), first, successors: successors.into_vec() };
        match optimal.put_in_order()? {
            None => Ok(optimal),
            Some(rank) => Err(zero_cost_cycle(graph.state(optimal.ids[rank]).pos())),
        }
    }

    #[inline]
    pub fn successors(&self, rank: Rank) -> &[Rank] {
        &self.successors[self.first[rank as usize]..self.first[rank as usize + 1]]
    }

    /// Takes each state once every move into it has been passed. Gives the first that is never
    /// taken, which lies on or after a circle.
    fn put_in_order(&mut self) -> Result<Option<usize>> {
        let are_in_order = |rank| self.successors(rank).iter().all(|&next| next > rank);
        let ranks = 0..self.ids.len() as Rank;
        // So they are wherever all moves cost the same.
        if ranks.clone().all(are_in_order) {
            self.order = memory::collect(ranks)?;
            return Ok(None);
        }

        let mut waiting = memory::filled(0_usize, self.ids.len())?;
        for &next in &self.successors {
            waiting[next as usize] += 1;
        }
        let mut order =
            memory::collect((0..self.starts).filter(|&start| waiting[start as usize] == 0))?;
        let mut done = 0;
        while let Some(&rank) = order.get(done) {
            for &next in self.successors(rank) {
                waiting[next as usize] -= 1;
                if waiting[next as usize] == 0 {
                    order.try_push(next)?;
                }
            }
            done += 1;
        }
        self.order = order;
        Ok(waiting.iter().position(|&moves| moves > 0))
    }
}
