//! Sliding levels, found by annealing: edit a random level, and keep an edit that brings it nearer
//! the order, or now and then one that does not.

use std::cmp::Reverse;
use std::ops::{RangeBounds, RangeInclusive};

use super::dice::Dice;
use super::order::{Levels, Order, gap, inclusive, invalid, not_met, sealed};
use super::rink::Rink;
use crate::analysis::audit;
use crate::error::Result;
use crate::grid::{Grid, check_size};
use crate::rules::{Minimize, Roll};
use crate::search::Query;

/// An [`Order`] for solvable levels under [`Roll`], judged by the fewest moves. A seed gives the
/// same levels within a release.
///
/// ```
/// use mazeroll::generate::{IceOrder, Order};
///
/// let level = IceOrder::new(8, 8).moves(6..=8).walls(9).level(1, 0)?;
/// assert_eq!(level.to_string().matches('#').count(), 9);
///
/// let impossible = IceOrder::new(3, 3).moves(50..).level(1, 0).unwrap_err();
/// assert!(impossible.to_string().contains("the nearest had"));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct IceOrder {
    rows: usize,
    cols: usize,
    moves: RangeInclusive<usize>,
    walls: Option<usize>,
    unique: bool,
    no_traps: bool,
    goal_stops: bool,
    hardest: bool,
    attempts: Option<u64>,
}

/// A layout's best goal.
#[derive(Clone, Copy)]
struct Trial {
    goal: usize,
    moves: usize,
    is_tied: bool,
    traps: usize,
    /// How far it is from the order; 0 meets it.
    miss: usize,
}

/// Edits from one random layout before starting afresh, for each cell.
const RUN_PER_CELL: u64 = 500;

/// The chance in 100 of keeping an edit that loses one unit. In the search for the hardest level it
/// falls from `HOT` to `COLD` during each run.
const STEADY: u8 = 5;
const HOT: u64 = 30;
const COLD: u64 = 10;

impl IceOrder {
    /// Levels of plain walls with any number of moves.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            moves: inclusive(..),
            walls: None,
            unique: false,
            no_traps: false,
            goal_stops: false,
            hardest: false,
            attempts: None,
        }
    }

    /// The fewest moves that solve the level.
    pub fn moves(mut self, range: impl RangeBounds<usize>) -> Self {
        self.moves = inclusive(range);
        self
    }

    /// Exactly this many walls.
    pub fn walls(mut self, walls: usize) -> Self {
        self.walls = Some(walls);
        self
    }

    /// Only one solution with the fewest moves.
    pub fn unique(mut self, unique: bool) -> Self {
        self.unique = unique;
        self
    }

    /// The goal stays in reach whatever the player does.
    pub fn no_traps(mut self, no_traps: bool) -> Self {
        self.no_traps = no_traps;
        self
    }

    /// The goal is a stop tile, `F`, and catches a passing ball.
    pub fn goal_stops(mut self, goal_stops: bool) -> Self {
        self.goal_stops = goal_stops;
        self
    }

    /// Uses every attempt, and returns the level with the most moves that meets the rest of the
    /// order. It is the hardest found, not proven the hardest there is.
    pub fn hardest(mut self, hardest: bool) -> Self {
        self.hardest = hardest;
        self
    }

    /// How many layouts to try for one level. By default up to 200,000, or 4,000,000 for the
    /// hardest, and fewer on a large grid.
    pub fn attempts(mut self, attempts: u64) -> Self {
        self.attempts = Some(attempts);
        self
    }

    /// The rule that the order is judged by: [`Roll`], minimising moves.
    pub fn rule(&self) -> Roll {
        Roll::new().minimize(Minimize::Moves)
    }

    fn check(&self) -> Result<()> {
        check_size(self.rows, self.cols)?;
        let (cells, walls) = (self.rows * self.cols, self.walls.unwrap_or(0));
        if walls.saturating_add(2) > cells {
            return Err(invalid(format!(
                "{cells} cells cannot hold a start, a goal and {walls} walls"
            )));
        }
        if self.moves.is_empty() {
            Err(invalid("the range of moves is empty, or holds only 0"))
        } else {
            Ok(())
        }
    }

    fn default_attempts(&self) -> u64 {
        let cells = (self.rows * self.cols) as u64;
        let most = if self.hardest { 4_000_000 } else { 200_000 };
        (most * 64 / cells).min(cells.saturating_pow(4) * 4).clamp(16, most)
    }

    fn try_layout(&self, rink: &mut Rink) -> Option<Trial> {
        let trials = rink.goals().map(|(goal, arrival)| {
            let (moves, is_tied) = (arrival.moves as usize, arrival.is_tied);
            let miss = gap(&self.moves, moves).saturating_add(usize::from(self.unique && is_tied));
            Trial { goal, moves, is_tied, traps: 0, miss }
        });
        let mut trial = trials.min_by_key(|trial| (trial.miss, Reverse(trial.moves)))?;
        if self.no_traps {
            trial.traps = rink.traps(trial.goal);
            trial.miss =
                trial.miss.saturating_add(trial.traps.min(1) + usize::from(trial.traps > 4));
        }
        Some(trial)
    }

    /// Lower is better.
    fn energy(&self, trial: Option<Trial>) -> i128 {
        trial.map_or(i128::from(u64::MAX) * 4, |trial| match self.hardest {
            true => 2 * trial.miss as i128 - trial.moves as i128,
            false => trial.miss as i128,
        })
    }

    /// The rink is only a quick sketch of the rule; this is the rule itself.
    fn is_met_by(&self, grid: &Grid) -> Result<bool> {
        let level = audit(self.rule(), grid, &Query::new())?;
        Ok(level.cost().is_some_and(|moves| self.moves.contains(&(moves as usize)))
            && (!self.unique || level.route_count().exact() == Some(1))
            && (!self.no_traps || level.traps().next().is_none()))
    }

    fn describe(&self, trial: Trial) -> String {
        let solutions = if self.unique && trial.is_tied { ", several solutions" } else { "" };
        let traps =
            if trial.traps > 0 { format!(", {} traps", trial.traps) } else { String::new() };
        format!("{} moves{solutions}{traps}", trial.moves)
    }
}

impl sealed::Patience for IceOrder {
    fn most_duplicates(&self) -> usize {
        if self.hardest { 8 } else { 1000 }
    }
}

impl Order for IceOrder {
    fn levels(&self, seed: u64, count: usize) -> Levels<'_> {
        Levels::new(self, seed, count)
    }

    fn level(&self, seed: u64, index: u64) -> Result<Grid> {
        self.check()?;
        let (cells, attempts) =
            (self.rows * self.cols, self.attempts.unwrap_or_else(|| self.default_attempts()));
        let (mut dice, mut rink) =
            (Dice::for_level(seed, index), Rink::new(self.rows, self.cols, self.goal_stops)?);
        let (mut best, mut nearest) = (None::<(usize, Grid)>, None::<Trial>);
        let (run, mut energy) = ((RUN_PER_CELL * cells as u64).min(attempts), 0);
        for attempt in 0..attempts {
            let undo = (attempt % run > 0).then(|| rink.edit(&mut dice, self.walls.is_none()));
            if undo.is_none() {
                let usual_walls = (cells / 9 + dice.below(cells / 9 + 2)).min(cells - 2);
                rink.scatter(&mut dice, self.walls.unwrap_or(usual_walls));
            }

            let trial = self.try_layout(&mut rink);
            nearest = nearest.into_iter().chain(trial).min_by_key(|trial| trial.miss);
            if let Some(trial) = trial.filter(|trial| {
                trial.miss == 0 && best.as_ref().is_none_or(|best| trial.moves > best.0)
            }) {
                let grid = rink.to_grid(trial.goal)?;
                let is_met = self.is_met_by(&grid)?;
                debug_assert!(is_met, "the rink disagrees with the rule on {grid:?}");
                if is_met && (!self.hardest || trial.moves == *self.moves.end()) {
                    return Ok(grid);
                }
                best = if is_met { Some((trial.moves, grid)) } else { best };
            }

            let cooled = HOT - (HOT - COLD) * (attempt % run) / run;
            let chance = if self.hardest { cooled as u8 } else { STEADY };
            let new_energy = self.energy(trial);
            match undo {
                Some(undo) if !(energy..new_energy).all(|_| dice.percent(chance)) => {
                    rink.apply(undo);
                }
                _ => energy = new_energy,
            }
        }
        best.map(|(_, grid)| grid)
            .ok_or_else(|| not_met(attempts, nearest.map(|trial| self.describe(trial))))
    }
}
