//! The searches that grading an answer needs.

use crate::error::{ErrorKind, Result};
use crate::rules::internal::Arithmetic;
use crate::rules::{Cost, Movement};
use crate::search::plan::Plan;
use crate::search::workspace::Workspace;

pub(super) struct Referee<'a, M: Movement> {
    pub plan: Plan<'a, M>,
    /// The least cost from any start.
    pub optimal: Option<M::Cost>,
    workspace: Workspace<M::State, M::Cost>,
}

/// A legal move.
pub(super) struct Offer<M: Movement> {
    pub via: M::Move,
    pub to: M::State,
    pub cost: M::Cost,
}

impl<'a, M: Movement> Referee<'a, M> {
    pub fn new(plan: Plan<'a, M>) -> Result<Self> {
        let mut workspace = Workspace::new();
        let optimal = if plan.has_end() { workspace.distance(&plan)? } else { None };
        Ok(Self { plan, optimal, workspace })
    }

    fn least_cost(&mut self, from: &M::State, most: Option<M::Cost>) -> Result<Option<M::Cost>> {
        if self.optimal.is_none() {
            // Play came here from a start, and no start has a route.
            return Ok(None);
        }
        let starts = std::slice::from_ref(from);
        self.workspace.distance(&Plan { starts, max_cost: most, ..self.plan })
    }

    pub fn cost_to_go(&mut self, from: &M::State) -> Result<Option<M::Cost>> {
        if self.plan.is_goal(from) {
            return Ok(Some(M::Cost::ZERO));
        }
        if self.plan.starts == std::slice::from_ref(from) {
            return Ok(self.optimal);
        }
        Ok(within_limits(self.least_cost(from, None))?.flatten())
    }

    /// The legal move that `is_meant` picks by its name or its end. Of several, the best counts.
    pub fn offer(
        &mut self,
        here: &M::State,
        is_meant: impl Fn(&M::Move, &M::State) -> bool,
    ) -> Result<Option<Offer<M>>> {
        // There is nearly always just one, which needs no list.
        let mut last = None;
        let mut earlier = Vec::new();
        self.plan.rule.moves(self.plan.grid, here, |via, to, cost| {
            if is_meant(&via, &to) && to != *here {
                earlier.extend(last.replace(Offer { via, to, cost }));
            }
        });
        if earlier.is_empty() {
            return Ok(last);
        }

        let mut ranked = Vec::new();
        for offer in earlier.into_iter().chain(last) {
            let rest = self.cost_to_go(&offer.to)?;
            ranked.push((rest.and_then(|rest| rest.checked_add(offer.cost)), offer));
        }
        let best = ranked.into_iter().min_by_key(|&(total, _)| (total.is_none(), total));
        Ok(best.map(|(_, offer)| offer))
    }

    /// How many of the first moves lie on an optimal route, given the cost `spent` at each stop.
    /// Once play has left every such route it cannot get back, so a bisection finds the place.
    /// `None` if that takes more than the query allows.
    pub fn sound_moves(
        &mut self,
        stops: &[M::State],
        spent: &[M::Cost],
        optimal: M::Cost,
    ) -> Result<Option<usize>> {
        let mut sound = 0;
        let mut unsound = spent.partition_point(|&spent| spent <= optimal);
        while unsound - sound > 1 {
            let middle = sound.midpoint(unsound);
            let left = optimal.excess_over(spent[middle]);
            match within_limits(self.least_cost(&stops[middle], Some(left)))? {
                Some(Some(_)) => sound = middle,
                Some(None) => unsound = middle,
                None => return Ok(None),
            }
        }
        Ok(Some(sound))
    }
}

/// `None` if the search passed the query's limits. An answer can lead far from a goal that was easy
/// to find, and must still get its verdict.
fn within_limits<T>(search: Result<T>) -> Result<Option<T>> {
    search.map(Some).or_else(|error| match error.kind() {
        ErrorKind::StateLimit | ErrorKind::BudgetExhausted => Ok(None),
        _ => Err(error),
    })
}
