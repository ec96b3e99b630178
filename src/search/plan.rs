//! A query checked against a grid, with its marks looked up.

use std::cmp::Ordering;

use super::choose::{Case, Game, Question};
use super::stage::Stage;
use crate::grid::{Grid, Pos};
use crate::limits::{DEFAULT_STATES, MAX_STATES};
use crate::rules::puzzle::Puzzle;
use crate::rules::spec::{Private, Shape};
use crate::rules::{Cost, Movement, State};
use crate::space::{Abort, Attempt, Scale, Unit};

/// Past this many goals, a bound to each costs more than it saves.
const MOST_GUIDING_GOALS: usize = 16;

/// The default limit on states grows with what a cell can hold, up to this.
const MOST_STATES_PER_CELL: usize = 32;

/// Trying so many runs of `Steer` counts as one unit of a budget.
const RUNS_PER_UNIT_OF_WORK: usize = 32;

/// What a search is to do. It borrows everything, so a plain distance allocates nothing.
pub(crate) struct Plan<'a, M: Movement> {
    pub rule: &'a M,
    pub grid: &'a Grid,
    /// As in [`Stage`].
    pub floor: &'a Grid,
    pub starts: &'a [M::State],
    /// One for each start, or none at all. None is above `max_cost`.
    pub start_costs: &'a [M::Cost],
    /// Sorted.
    pub goals: &'a [Pos],
    /// There are no goal cells, and play ends wherever the rule's task is done.
    pub ends_anywhere: bool,
    /// What a state on a goal cell must pass to be a goal.
    pub condition: Option<&'a dyn Fn(&M::State) -> bool>,
    /// What makes a goal of a state on any cell.
    pub predicate: Option<&'a dyn Fn(&M::State) -> bool>,
    pub estimate: Option<&'a dyn Fn(&M::State) -> M::Cost>,
    pub takes_partial_route: bool,
    pub order: Option<MoveOrder<M::Move>>,
    pub max_cost: Option<M::Cost>,
    pub budget: Option<u64>,
    pub state_limit: Option<usize>,
}

pub(super) type MoveOrder<V> = fn(&V, &V) -> Ordering;

impl<M: Movement> Clone for Plan<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Movement> Copy for Plan<'_, M> {}

impl<'a, M: Movement> Plan<'a, M> {
    #[inline]
    pub fn between(stage: Stage<'a, M>, starts: &'a [M::State], goals: &'a [Pos]) -> Self {
        let Stage { rule, grid, floor } = stage;
        Self {
            rule,
            grid,
            floor,
            starts,
            goals,
            start_costs: &[],
            ends_anywhere: false,
            condition: None,
            predicate: None,
            estimate: None,
            takes_partial_route: false,
            order: None,
            max_cost: None,
            budget: None,
            state_limit: None,
        }
    }

    #[inline]
    pub(super) fn case(&self, question: Question) -> Case<'a> {
        let spec = self.rule.spec(Private);
        let puzzle = self.rule.puzzle(Private);
        let has_task = |start| puzzle.is_none() && self.rule.is_done(self.grid, start).is_some();
        Case {
            question,
            kind: spec.kind,
            game: puzzle.as_ref().map(|puzzle| match puzzle {
                Puzzle::Pieces(..) => Game::Pieces,
                Puzzle::Collect(..) => Game::Collect,
            }),
            grid: self.floor,
            states_are_cells: matches!(M::State::SHAPE, Shape::Cell(_)),
            starts: self.starts.len(),
            goals: self.goals,
            span: match (self.starts, self.goals) {
                ([start, ..], &[goal, ..]) => start.pos().manhattan(goal),
                _ => 0,
            },
            budget: self.budget.unwrap_or(u64::MAX),
            has_goal_test: self.predicate.is_some()
                || self.condition.is_some()
                || self.starts.first().is_some_and(has_task),
            has_start_costs: !self.start_costs.is_empty(),
            has_estimate: self.estimate.is_some(),
            must_sort_moves: self
                .order
                .is_some_and(|order| !spec.steps.is_sorted_by(|a, b| order(a, b).is_le())),
        }
    }

    #[inline]
    pub fn is_goal(&self, state: &M::State) -> bool {
        let on_goal_cell = match self.goals {
            [goal] => *goal == state.pos(),
            goals => goals.binary_search(&state.pos()).is_ok(),
        };
        let may_end_here = (on_goal_cell || self.ends_anywhere)
            && self.rule.is_done(self.grid, state) != Some(false);
        let ends_here = may_end_here && self.condition.is_none_or(|test| test(state));
        ends_here || self.predicate.is_some_and(|test| test(state))
    }

    /// False if no state can be a goal.
    pub fn has_end(&self) -> bool {
        !self.goals.is_empty() || self.predicate.is_some() || self.ends_anywhere
    }

    /// Each start, with what it costs.
    pub fn costed_starts(&self) -> impl Iterator<Item = (&'a M::State, M::Cost)> + use<'a, M> {
        let costs = self.start_costs.iter().copied().chain(std::iter::repeat(M::Cost::ZERO));
        self.starts.iter().zip(costs)
    }

    /// The least that it costs to set off from this start.
    pub fn start_cost(&self, start: &M::State) -> M::Cost {
        let given = self.starts.iter().zip(self.start_costs).filter(|&(given, _)| given == start);
        given.map(|(_, &cost)| cost).min().unwrap_or(M::Cost::ZERO)
    }

    /// The goals that the rule's lower bound may aim at: all of them or none.
    pub fn guiding_goals(&self) -> &'a [Pos] {
        let guides = self.predicate.is_none() && self.goals.len() <= MOST_GUIDING_GOALS;
        if guides { self.goals } else { &[] }
    }

    /// `max_cost`, as the engine measures it.
    #[inline]
    pub(super) fn ceiling<K: Scale<M::Cost>>(&self) -> Attempt<K> {
        K::ceiling(self.max_cost)
    }

    /// What the built-in spaces count in.
    #[inline]
    pub(super) fn unit(&self) -> Unit {
        Unit::of(self.rule.spec(Private).kind)
    }

    pub fn most_states(&self) -> usize {
        let per_cell = self.rule.spec(Private).kind.states_per_cell().min(MOST_STATES_PER_CELL);
        let default = DEFAULT_STATES.max(self.grid.cells().saturating_mul(per_cell));
        self.state_limit.unwrap_or(default).min(MAX_STATES)
    }

    /// The work that a back end may do if it does not count its states: few enough expansions to
    /// keep within both limits. The reference, which does count, takes over from there.
    #[inline]
    pub(super) fn allowance(&self) -> Attempt<u64> {
        let spec = self.rule.spec(Private);
        let per_cell = spec.kind.states_per_cell();
        // One expansion covers every length of run, so where those are many it counts as several.
        let work_of_one = per_cell.div_ceil(RUNS_PER_UNIT_OF_WORK) as u64;
        let budget = self.budget.map_or(u64::MAX, |budget| budget / work_of_one);
        let can_be_reached = |&limit: &usize| limit < self.grid.cells().saturating_mul(per_cell);
        let Some(limit) = self.state_limit.filter(can_be_reached) else { return Ok(budget) };
        let room = limit.checked_sub(self.starts.len()).ok_or(Abort::Declined)?;
        // No expansion adds more states than this.
        let most_moves = spec.steps.len().max(per_cell);
        Ok(budget.min((room / most_moves) as u64))
    }
}
