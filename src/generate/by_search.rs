//! Judging each layout by a search under its rule.

use super::anneal::{Found, Judge, Trial, anneal};
use super::dice::Dice;
use super::draft::Draft;
use super::referee::{Jury, Referee};
use super::sealed_floor;
use super::terms::Terms;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Grid;

/// A layout that takes more than so many moves too many is as good as one with no route.
const MOST_EXTRA_MOVES: usize = 2;

pub(super) struct BySearch<'a> {
    jury: Jury<'a>,
    /// The layouts that were not solved within the state limit.
    past_limit: u64,
    /// Under a rule of the user's own, floor that looks sealed off may be in play.
    opens_floor: bool,
}

impl<'a> BySearch<'a> {
    /// `marks` are the items that must matter.
    pub fn new(
        referee: &'a dyn Referee,
        terms: &'a Terms,
        marks: &'a [usize],
        state_limit: usize,
    ) -> Self {
        Self {
            jury: Jury { referee, terms, marks, state_limit },
            past_limit: 0,
            opens_floor: false,
        }
    }

    pub fn without_sealed_floor(self) -> Self {
        Self { opens_floor: true, ..self }
    }

    pub fn anneal(mut self, attempts: u64, draft: &mut Draft, dice: &mut Dice) -> Result<Found> {
        match anneal(self.jury.terms, attempts, draft, &mut self, dice) {
            Err(miss) if miss.kind() == ErrorKind::OrderNotMet && self.past_limit > 0 => {
                let cause = format!(
                    "{miss}, but {} were not solved within the state limit of {}",
                    self.past_limit, self.jury.state_limit
                );
                Err(Error::new(ErrorKind::OrderNotMet, cause))
            }
            outcome => outcome,
        }
    }
}

impl Judge for BySearch<'_> {
    const STARTS_AFRESH_WITHOUT_ROUTE: bool = true;

    fn try_out(&mut self, draft: &Draft) -> Result<Option<Trial>> {
        let Jury { referee, terms, state_limit, .. } = self.jury;
        let grid = &draft.to_grid()?;
        let most = terms.moves.end().saturating_add(MOST_EXTRA_MOVES);
        match referee.solve(grid, most, state_limit) {
            Ok(solution) => solution.map(|it| self.jury.trial(draft, grid, &it)).transpose(),
            Err(error) if error.kind() == ErrorKind::StateLimit => {
                self.past_limit += 1;
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// The rule itself has judged it.
    fn confirm(&mut self, draft: &Draft, moves: usize) -> Result<Option<Grid>> {
        let grid = draft.to_grid()?;
        if self.opens_floor {
            sealed_floor::mended(&self.jury, draft, grid, moves)
        } else {
            Ok(Some(grid))
        }
    }
}
