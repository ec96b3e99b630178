//! Finding a level by annealing: edit a random one, and keep an edit that brings it nearer the
//! order, or now and then one that does not.

use super::dice::Dice;
use super::draft::Draft;
use super::order::not_met;
use super::terms::{Measures, Terms};
use crate::error::Result;
use crate::grid::Grid;

/// Edits from one random layout before starting afresh, for each cell.
const RUN_PER_CELL: u64 = 500;

/// The chance in 100 of keeping an edit that loses one point. In the search for the hardest level
/// it falls from `HOT` to `COLD` during each run.
const STEADY: u8 = 5;
const HOT: u64 = 30;
const COLD: u64 = 10;

/// Above that of every level with a route.
const NO_ROUTE: i128 = 4 * u64::MAX as i128;

#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub measures: Measures,
    /// How far it is from the order. 0 meets it.
    pub miss: usize,
}

pub(super) struct Found {
    pub moves: usize,
    pub grid: Grid,
}

pub(super) trait Judge {
    /// Worth it where a trial takes longer than a new layout: one edit seldom makes a route.
    const STARTS_AFRESH_WITHOUT_ROUTE: bool = false;

    /// `None` if there is no route.
    fn try_out(&mut self, draft: &Draft) -> Result<Option<Trial>>;

    /// The level that was last tried, if its rule agrees that it meets the order in so many moves.
    fn confirm(&mut self, draft: &Draft, moves: usize) -> Result<Option<Grid>>;
}

pub(super) fn anneal<J: Judge>(
    terms: &Terms,
    attempts: u64,
    draft: &mut Draft,
    judge: &mut J,
    dice: &mut Dice,
) -> Result<Found> {
    let run = (RUN_PER_CELL * terms.cells() as u64).min(attempts);
    let mut hardest: Option<Found> = None;
    let mut nearest: Option<Trial> = None;
    let mut energy = 0;
    for attempt in 0..attempts {
        let age = attempt % run;
        let is_lost = J::STARTS_AFRESH_WITHOUT_ROUTE && energy == NO_ROUTE;
        let undo = if age == 0 || is_lost {
            let walls = first_walls(terms, draft, dice);
            draft.scatter(dice, walls);
            None
        } else {
            Some(draft.edit(dice, terms.walls.is_none()))
        };

        let trial = judge.try_out(draft)?;
        if let Some(trial) = trial
            && nearest.is_none_or(|nearest| trial.miss < nearest.miss)
        {
            nearest = Some(trial);
        }
        if let Some(Trial { miss: 0, measures: Measures { moves, .. } }) = trial
            && hardest.as_ref().is_none_or(|hardest| moves > hardest.moves)
            && let Some(grid) = judge.confirm(draft, moves)?
        {
            if !terms.hardest || moves == *terms.moves.end() {
                return Ok(Found { moves, grid });
            }
            hardest = Some(Found { moves, grid });
        }

        let chance = if terms.hardest { (HOT - (HOT - COLD) * age / run) as u8 } else { STEADY };
        let new_energy = trial.map_or(NO_ROUTE, |trial| energy_of(terms, trial));
        match undo {
            Some(undo) if !accepts_worse(new_energy - energy, chance, dice) => {
                draft.apply(undo);
            }
            _ => energy = new_energy,
        }
    }
    let missed = || not_met(attempts, nearest.map(|trial| trial.measures.to_string()));
    hardest.ok_or_else(missed)
}

/// From one to two ninths of the cells, unless a number is ordered.
fn first_walls(terms: &Terms, draft: &Draft, dice: &mut Dice) -> usize {
    let ninth = terms.cells() / 9;
    let usual = ninth + dice.below(ninth + 2);
    let most = terms.cells() - draft.items.len() - 1;
    terms.walls.unwrap_or(usual.min(most))
}

/// Lower is better.
fn energy_of(terms: &Terms, trial: Trial) -> i128 {
    let miss = trial.miss as i128;
    // A point of miss outweighs a move, so that length is not bought with faults.
    if terms.hardest { 2 * miss - trial.measures.moves as i128 } else { miss }
}

/// Each point of energy lost must win its own throw of the dice.
fn accepts_worse(points_lost: i128, chance: u8, dice: &mut Dice) -> bool {
    (0..points_lost).all(|_| dice.percent(chance))
}
