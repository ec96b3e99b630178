//! Playing the moves, counts and cells of a reply.

use std::fmt::Display;

use super::{Court, Fault, Played, Replay};
use crate::answer::{Role, Spot, Step, Steps};
use crate::grid::{Pos, Tile};
use crate::limits::MAX_REPEATED_MOVES;
use crate::rules::{Movement, Refusal, State};

impl<M: Movement<Move: PartialEq>> Replay<'_, '_, M> {
    pub fn steps(&mut self, steps: &Steps<M::Move>, goals: &[Pos]) -> Played {
        if steps.runs_on && !self.court.rule.slides() {
            return Ok(unreadable("it does not say how many steps a move goes on for"));
        }
        self.expect(steps.len())?;
        // Whether a cell before a move is where that move ends.
        let mut cells_lead = None;
        let mut promised = None;
        // The index in the route's cells from which the last move may still be said to pass one.
        let mut passed = 0;
        let most_moves = self.most_moves();
        for (index, step) in steps.iter().enumerate() {
            let here = self.route.end().pos();
            let fault = match step {
                _ if self.route.moves().len() >= most_moves => Some(self.endless()),
                Step::Move(via, count) => {
                    passed = self.route.cells().len() - 1;
                    let fault = self.counted_move(via, count)?;
                    fault.or_else(|| self.check_end(promised.take()?))
                }
                Step::Cell(Role::To, cell) if index == 0 && cell.is(here) => None,
                Step::Cell(Role::To, cell) => self.move_to(|end| cell.is(end), &cell)?,
                Step::Cell(Role::Beside, cell) if *cells_lead.get_or_insert(!cell.is(here)) => {
                    promised = Some(cell);
                    None
                }
                Step::Cell(Role::At, cell) if !self.route.moves().is_empty() => {
                    self.check_end(cell)
                }
                Step::Cell(Role::Beside | Role::At, cell) if cell.is(here) => None,
                Step::Cell(Role::Beside | Role::At, cell) => {
                    illegal(format!("this move sets off from {here}, not {cell}"))
                }
                Step::Cell(Role::Past, cell) => self.check_passes(cell, &mut passed),
            };
            if fault.is_some() {
                return Ok(fault);
            }
        }
        if steps.ends_on_goal && !self.has_arrived() {
            return self.move_to(|end| goals.contains(&end), &"the goal");
        }
        Ok(steps.is_cut_off.then(|| Fault::Unreadable("the answer is cut off".into())))
    }

    /// Between two portals a walk can go on for ever, so no wall need end a huge count.
    fn most_moves(&self) -> usize {
        MAX_REPEATED_MOVES.max(self.court.grid.cells().saturating_mul(4))
    }

    fn endless(&self) -> Fault {
        Fault::Unreadable(format!("it goes on for more than {} moves", self.most_moves()))
    }

    /// Beside a slide a count is its length, and beside a step how often it is taken.
    #[inline]
    fn counted_move(&mut self, via: &M::Move, count: Option<u32>) -> Played {
        let Some(count) = count else { return self.one_move(via) };
        if self.court.rule.slides() {
            return Ok(self.one_move(via)?.or_else(|| self.check_length(count)));
        }
        for _ in 0..count {
            let fault = if self.route.moves().len() >= self.most_moves() {
                Some(self.endless())
            } else {
                self.one_move(via)?
            };
            if fault.is_some() {
                return Ok(fault);
            }
        }
        Ok(None)
    }

    fn move_to(&mut self, is_there: impl Fn(Pos) -> bool, place: &dyn Display) -> Played {
        if self.has_arrived() {
            return Ok(Some(Fault::Illegal(Refusal::AfterGoal, None)));
        }
        match self.offer(|_, to| is_there(to.pos()))? {
            Some(offer) => self.take(offer).map(|()| None),
            None => {
                Ok(illegal(format!("no move leads from {} to {place}", self.route.end().pos())))
            }
        }
    }

    fn check_length(&mut self, claimed: u32) -> Option<Fault> {
        let Court { grid, .. } = *self.court;
        let index = self.route.moves().len() - 1;
        let entered = &self.route.cells()[self.route.as_ref().move_start(index) + 1..];
        // A ball that pushes a crate stays where it is. That is one push, or as long as the crate's way.
        let entered = match self.route.pushed(index) {
            [_, ..] if entered.is_empty() && claimed == 1 => return None,
            [_, pushed @ ..] if entered.is_empty() => pushed,
            _ => entered,
        };
        let portals = entered.iter().filter(|&&cell| matches!(grid.tile(cell), Tile::Portal(_)));
        // A portal and its twin count as one.
        let actual = entered.len() - portals.count() / 2;
        (actual != claimed as usize)
            .then(|| self.take_back(format!("the length of this roll is {actual}, not {claimed}")))
    }

    fn check_end(&mut self, cell: Spot) -> Option<Fault> {
        let end = *self.route.cells().last()?;
        (!cell.is(end)).then(|| self.take_back(format!("this move ends on {end}, not {cell}")))
    }

    fn check_passes(&mut self, cell: Spot, passed: &mut usize) -> Option<Fault> {
        let further = self.route.cells()[*passed..].iter().position(|&it| cell.is(it));
        *passed += further.unwrap_or(0);
        further.is_none().then(|| self.take_back(format!("this move does not pass {cell}")))
    }

    /// The last move turns out to be the illegal one.
    fn take_back(&mut self, words: String) -> Fault {
        if let [.., cost, _] = self.spent[..] {
            self.spent.pop();
            self.route.take_back(cost);
        }
        Fault::Illegal(Refusal::NotOffered, Some(words))
    }
}

fn illegal(words: String) -> Option<Fault> {
    Some(Fault::Illegal(Refusal::NotOffered, Some(words)))
}

fn unreadable(reason: &str) -> Option<Fault> {
    Some(Fault::Unreadable(reason.into()))
}
