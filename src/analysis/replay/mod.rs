//! Playing an answer from one start, up to its first fault.

mod sketch;
mod steps;

use super::grade::{Grade, GradeOf, Verdict};
use super::referee::{Finding, Referee};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory::TryGrow;
use crate::rules::internal::Arithmetic;
use crate::rules::{Cost, Movement, Refusal};
use crate::search::{Route, RouteOf};

/// What ends play early.
pub(super) enum Fault {
    /// With an explanation, if there are words for it.
    Illegal(Refusal, Option<String>),
    Unreadable(String),
}

pub(super) type Played = Result<Option<Fault>>;

/// A level, as far as a replay needs it.
pub(super) struct Court<'a, M: Movement> {
    pub rule: &'a M,
    pub grid: &'a Grid,
    /// The least cost from any start.
    pub optimal: Option<M::Cost>,
    pub referee: &'a mut dyn Referee<M>,
}

impl<'a, M: Movement<Move: PartialEq>> Court<'a, M> {
    /// The best grade that `play` gets from any of the starts, each with its cost.
    pub fn best_of<'s>(
        &mut self,
        starts: impl Iterator<Item = (&'s M::State, M::Cost)>,
        play: impl Fn(Replay<'_, 'a, M>) -> Result<GradeOf<M>>,
    ) -> Result<GradeOf<M>>
    where
        M::State: 's,
    {
        let mut best = None;
        for (start, cost) in starts {
            let route = Route::starting_at(start.clone(), cost);
            let grade = play(Replay { court: self, route, spent: vec![cost] })?;
            best = best.into_iter().chain([grade]).min_by_key(Grade::rank);
        }
        Ok(best.expect("a checked query has a start"))
    }
}

pub(super) struct Replay<'c, 'a, M: Movement> {
    court: &'c mut Court<'a, M>,
    route: RouteOf<M>,
    /// The cost so far at each of the route's stops.
    spent: Vec<M::Cost>,
}

/// A legal move.
struct Offer<M: Movement> {
    via: M::Move,
    to: M::State,
    cost: M::Cost,
}

impl<M: Movement<Move: PartialEq>> Replay<'_, '_, M> {
    pub fn moves(&mut self, moves: &[M::Move]) -> Played {
        self.expect(moves.len())?;
        moves.iter().find_map(|via| self.one_move(via).transpose()).transpose()
    }

    /// Makes room for an answer of ordinary length at once. A longer one may well end early.
    fn expect(&mut self, moves: usize) -> Result<()> {
        let moves = moves.min(256);
        self.spent.reserve(moves);
        self.route.reserve(moves)
    }

    fn has_arrived(&self) -> bool {
        self.court.referee.is_goal(self.route.end())
    }

    #[inline]
    fn one_move(&mut self, via: &M::Move) -> Played {
        let Court { rule, grid, .. } = *self.court;
        if self.has_arrived() {
            return Ok(Some(Fault::Illegal(Refusal::AfterGoal, None)));
        }
        match self.offer(|name, _| name == via)? {
            Some(offer) => self.take(offer).map(|()| None),
            None => {
                let here = self.route.end();
                let words = rule.explanation(grid, here, via);
                Ok(Some(Fault::Illegal(rule.refusal(grid, here, via), words)))
            }
        }
    }

    /// The legal move that `is_meant` picks by its name or its end. Of several, the best counts.
    fn offer(
        &mut self,
        is_meant: impl Fn(&M::Move, &M::State) -> bool,
    ) -> Result<Option<Offer<M>>> {
        // There is nearly always just one, which needs no list.
        let mut last = None;
        let mut earlier = Vec::new();
        let here = self.route.end();
        self.court.rule.moves(self.court.grid, here, |via, to, cost| {
            if is_meant(&via, &to) && to != *here {
                earlier.extend(last.replace(Offer { via, to, cost }));
            }
        });
        if earlier.is_empty() {
            return Ok(last);
        }

        let mut ranked = Vec::new();
        for offer in earlier.into_iter().chain(last) {
            let rest = self.court.cost_to_go(&offer.to)?;
            ranked.push((rest.and_then(|rest| rest.checked_add(offer.cost)), offer));
        }
        let best = ranked.into_iter().min_by_key(|&(total, _)| (total.is_none(), total));
        Ok(best.map(|(_, offer)| offer))
    }

    fn take(&mut self, Offer { via, to, cost }: Offer<M>) -> Result<()> {
        self.route.extend(self.court.rule, self.court.grid, via, to, cost)?;
        self.spent.try_push(self.route.cost())
    }

    pub fn grade(mut self, fault: Option<Fault>) -> Result<GradeOf<M>> {
        let optimal_cost = self.court.optimal;
        self.route.reaches_goal = self.has_arrived();
        let (verdict, explanation) = match fault {
            None => (Verdict::of_legal(&self.route, optimal_cost), None),
            Some(Fault::Unreadable(reason)) => (Verdict::Unreadable, Some(reason)),
            Some(Fault::Illegal(reason, words)) => {
                (Verdict::Illegal { index: self.route.moves().len(), reason }, words)
            }
        };
        let cost_to_go = self.court.cost_to_go(self.route.end())?;
        let first_mistake = self.first_mistake(verdict, cost_to_go)?;
        let route = self.route;
        Ok(Grade { verdict, explanation, first_mistake, route, optimal_cost, cost_to_go })
    }

    fn first_mistake(
        &mut self,
        verdict: Verdict<M::Cost>,
        cost_to_go: Option<M::Cost>,
    ) -> Result<Option<usize>> {
        let Some(optimal) = self.court.optimal else { return Ok(None) };
        let made = self.route.moves().len();
        let total = cost_to_go.and_then(|rest| rest.checked_add(self.route.cost()));
        let sound = if total == Some(optimal) { Some(made) } else { self.sound_moves(optimal)? };
        let tried = made + usize::from(matches!(verdict, Verdict::Illegal { .. }));
        Ok(sound.filter(|&sound| sound < tried))
    }

    /// How many of the first moves lie on an optimal route. Once play has left every such route it
    /// cannot get back, so a bisection finds the place. `None` if that takes more than the query
    /// allows.
    fn sound_moves(&mut self, optimal: M::Cost) -> Result<Option<usize>> {
        let mut sound = 0;
        let mut unsound = self.spent.partition_point(|&spent| spent <= optimal);
        while unsound > sound + 1 {
            let middle = sound.midpoint(unsound);
            let left = optimal.excess_over(self.spent[middle]);
            match self.court.referee.least_cost(&self.route.stops()[middle], Some(left))? {
                Finding::Cost(_) => sound = middle,
                Finding::NoRoute => unsound = middle,
                Finding::PastLimits => return Ok(None),
            }
        }
        Ok(Some(sound))
    }
}

impl<M: Movement> Court<'_, M> {
    fn cost_to_go(&mut self, from: &M::State) -> Result<Option<M::Cost>> {
        if self.referee.is_goal(from) {
            return Ok(Some(M::Cost::ZERO));
        }
        Ok(match self.referee.least_cost(from, None)? {
            Finding::Cost(cost) => Some(cost),
            Finding::NoRoute | Finding::PastLimits => None,
        })
    }
}
