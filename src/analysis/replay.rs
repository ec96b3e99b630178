//! Playing an answer from one start, up to its first fault.

use super::grade::{Grade, GradeOf, Verdict};
use super::referee::{Offer, Referee};
use crate::answer::Spot;
use crate::error::Result;
use crate::grid::Tile;
use crate::limits::MAX_REPEATED_MOVES;
use crate::memory::TryGrow;
use crate::rules::{Cost, Movement, Refusal, State};
use crate::search::plan::Plan;
use crate::search::{Route, RouteOf};

/// What ends play early.
pub(super) enum Fault {
    /// With an explanation, if there are words for it.
    Illegal(Refusal, Option<String>),
    Unreadable(String),
}

pub(super) struct Replay<'r, 'a, M: Movement> {
    referee: &'r mut Referee<'a, M>,
    route: RouteOf<M>,
    /// The cost so far at each of the route's stops.
    spent: Vec<M::Cost>,
}

impl<'r, 'a, M: Movement<Move: PartialEq>> Replay<'r, 'a, M> {
    pub fn new(referee: &'r mut Referee<'a, M>, start: &M::State) -> Self {
        Self { referee, route: Route::starting_at(start.clone()), spent: vec![M::Cost::ZERO] }
    }

    /// Plays moves, each with the count that was written beside it.
    pub fn moves<'m>(
        &mut self,
        moves: impl ExactSizeIterator<Item = (&'m M::Move, Option<u64>)>,
    ) -> Result<Option<Fault>>
    where
        M::Move: 'm,
    {
        let Plan { rule, grid, .. } = self.referee.plan;
        // Between two portals a walk can go on for ever, so no wall need end a huge count.
        let most_moves = moves.len() + MAX_REPEATED_MOVES.max(grid.cells());
        self.expect(moves.len())?;
        for (via, count) in moves {
            // Beside a slide a count is its length, and beside a step how often it is taken.
            let (times, length) = if rule.slides() { (None, count) } else { (count, None) };
            for _ in 0..times.unwrap_or(1) {
                if self.route.moves().len() == most_moves {
                    let reason = format!("its counts come to more than {most_moves} moves");
                    return Ok(Some(Fault::Unreadable(reason)));
                }
                if let Some(fault) = self.one_move(via, length)? {
                    return Ok(Some(fault));
                }
            }
        }
        Ok(None)
    }

    /// Plays the moves that end on these cells.
    pub fn cells(&mut self, cells: &[Spot]) -> Result<Option<Fault>> {
        let begins_with_start = cells.first().is_some_and(|cell| cell.is(self.route.end().pos()));
        self.expect(cells.len())?;
        for &cell in &cells[usize::from(begins_with_start)..] {
            let here = self.route.end();
            if self.referee.plan.is_goal(here) {
                return Ok(Some(Fault::Illegal(Refusal::AfterGoal, None)));
            }
            let Some(offer) = self.referee.offer(here, |_, to| cell.is(to.pos()))? else {
                let words = format!("no move leads from {} to {cell}", here.pos());
                return Ok(Some(Fault::Illegal(Refusal::NotOffered, Some(words))));
            };
            self.take(offer)?;
        }
        Ok(None)
    }

    /// Makes room for an answer of ordinary length at once. A longer one may well end early.
    fn expect(&mut self, moves: usize) -> Result<()> {
        let moves = moves.min(256);
        self.spent.reserve(moves);
        self.route.reserve(moves)
    }

    /// With a `length`, the move must run just so many cells.
    fn one_move(&mut self, via: &M::Move, length: Option<u64>) -> Result<Option<Fault>> {
        let Plan { rule, grid, .. } = self.referee.plan;
        let here = self.route.end();
        if self.referee.plan.is_goal(here) {
            return Ok(Some(Fault::Illegal(Refusal::AfterGoal, None)));
        }
        let Some(offer) = self.referee.offer(here, |name, _| name == via)? else {
            let words = rule.explanation(grid, here, via);
            return Ok(Some(Fault::Illegal(rule.refusal(grid, here, via), words)));
        };
        if let Some(claimed) = length {
            let actual = self.length_of(&offer);
            if actual != claimed {
                let words = format!("the length of this roll is {actual}, not {claimed}");
                return Ok(Some(Fault::Illegal(Refusal::NotOffered, Some(words))));
            }
        }
        self.take(offer)?;
        Ok(None)
    }

    /// The cells that the move runs. A portal and its twin count as one.
    fn length_of(&self, offer: &Offer<M>) -> u64 {
        let Plan { rule, grid, .. } = self.referee.plan;
        let mut cells = 0;
        let mut portals = 0;
        rule.trace(grid, self.route.end(), &offer.via, &offer.to, |cell| {
            cells += 1;
            portals += u64::from(matches!(grid.tile(cell), Tile::Portal(_)));
        });
        cells - portals / 2
    }

    fn take(&mut self, Offer { via, to, cost }: Offer<M>) -> Result<()> {
        let Plan { rule, grid, .. } = self.referee.plan;
        self.route.extend(rule, grid, via, to, cost)?;
        self.spent.try_push(self.route.cost())
    }

    pub fn grade(mut self, fault: Option<Fault>) -> Result<GradeOf<M>> {
        let optimal_cost = self.referee.optimal;
        self.route.reaches_goal = self.referee.plan.is_goal(self.route.end());
        let (verdict, explanation) = match fault {
            None => (Verdict::of_legal(&self.route, optimal_cost), None),
            Some(Fault::Unreadable(reason)) => (Verdict::Unreadable, Some(reason)),
            Some(Fault::Illegal(reason, words)) => {
                (Verdict::Illegal { index: self.route.moves().len(), reason }, words)
            }
        };
        let cost_to_go = self.referee.cost_to_go(self.route.end())?;
        let first_mistake = self.first_mistake(verdict, cost_to_go)?;
        let route = self.route;
        Ok(Grade { verdict, explanation, first_mistake, route, optimal_cost, cost_to_go })
    }

    fn first_mistake(
        &mut self,
        verdict: Verdict<M::Cost>,
        cost_to_go: Option<M::Cost>,
    ) -> Result<Option<usize>> {
        let Some(optimal) = self.referee.optimal else { return Ok(None) };
        let made = self.route.moves().len();
        let total = cost_to_go.and_then(|rest| rest.checked_add(self.route.cost()));
        let sound = if total == Some(optimal) {
            Some(made)
        } else {
            self.referee.sound_moves(self.route.stops(), &self.spent, optimal)?
        };
        let tried = made + usize::from(matches!(verdict, Verdict::Illegal { .. }));
        Ok(sound.filter(|&sound| sound < tried))
    }
}
