//! A query that has been checked against a rule and a grid, with its marks looked up.

use std::cmp::Ordering;

use crate::grid::{Direction, Grid, Pos};
use crate::limits::{DEFAULT_STATES, MAX_STATES};
use crate::memory::TryGrow;
use crate::rules::spec::{Kind, Shape};
use crate::rules::{Cost, DynRule, Movement, Octile, Pose, State};
use crate::space::{Aim, Attempt, Measure, Metric, Node, Numbering, Portals, Unit};

/// The default limit on states grows with what a cell can hold, up to this.
const MOST_STATES_PER_CELL: usize = 32;

/// It borrows everything, so a plain distance allocates nothing.
///
/// It comes in a rule's own types. [`in_units`](Self::in_units) turns those of a built-in rule into
/// the default ones, so that the searches on cells are compiled only once.
pub(crate) struct Request<'a, S = Pos, V = Direction, C = u64> {
    /// What the rule's own methods are given.
    pub grid: &'a Grid,
    /// The grid on which the unit is one cell. It differs only for a large unit.
    pub floor: &'a Grid,
    pub kind: Kind<'a>,
    pub starts: &'a [S],
    /// In units, `Steer` has its starts here instead.
    pub poses: &'a [Pose],
    /// One for each start, or none at all.
    pub start_costs: &'a [C],
    /// For a flow field: every open cell is a start, though only one is listed.
    pub starts_anywhere: bool,
    /// Sorted. Under a built-in rule they are open.
    pub goals: &'a [Pos],
    /// There are no goal cells, and play ends wherever the rule's task is done.
    pub ends_anywhere: bool,
    /// What a state on a goal cell must pass to be a goal. Never given where states are cells.
    pub condition: Option<&'a dyn Fn(&S) -> bool>,
    /// What makes a goal of a state on any cell.
    pub predicate: Option<&'a dyn Fn(&S) -> bool>,
    pub estimate: Option<&'a dyn Fn(&S) -> C>,
    /// What `nearest` and `partial` measure to, sorted: the goal cells, even those where play
    /// cannot end.
    pub towards: &'a [Pos],
    pub nearest: bool,
    /// Only with a budget.
    pub partial: bool,
    pub order: Option<MoveOrder<V>>,
    pub max_cost: Option<C>,
    /// Only if it could run out.
    pub budget: Option<u64>,
    pub state_limit: Option<usize>,
    /// Whether a search has to keep a trail.
    pub wants_route: bool,
}

pub(super) type MoveOrder<V> = fn(&V, &V) -> Ordering;

impl<S, V, C: Copy> Clone for Request<'_, S, V, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, V, C: Copy> Copy for Request<'_, S, V, C> {}

impl<'a, S: State, V: Clone, C: Cost> Request<'a, S, V, C> {
    /// With no ends and no options.
    #[inline]
    pub(super) fn on(grid: &'a Grid, floor: &'a Grid, kind: Kind<'a>) -> Self {
        Self {
            grid,
            floor,
            kind,
            starts: &[],
            poses: &[],
            start_costs: &[],
            starts_anywhere: false,
            goals: &[],
            ends_anywhere: false,
            condition: None,
            predicate: None,
            estimate: None,
            towards: &[],
            nearest: false,
            partial: false,
            order: None,
            max_cost: None,
            budget: None,
            state_limit: None,
            wants_route: false,
        }
    }

    /// The same, but from these states, at no cost.
    pub fn setting_off_from(self, starts: &'a [S]) -> Self {
        Self { starts, start_costs: &[], starts_anywhere: false, ..self }
    }

    /// The same, but play ends on these cells and nowhere else.
    pub fn ending_on(self, goals: &'a [Pos]) -> Self {
        Self { goals, condition: None, predicate: None, estimate: None, ..self }
    }

    #[inline]
    pub fn is_goal(&self, rule: DynRule<S, V, C>, state: &S) -> bool {
        let on_goal_cell = match self.goals {
            [goal] => *goal == state.pos(),
            goals => goals.binary_search(&state.pos()).is_ok(),
        };
        let may_end_here =
            (on_goal_cell || self.ends_anywhere) && rule.is_done(self.grid, state) != Some(false);
        let ends_here = may_end_here && self.condition.is_none_or(|test| test(state));
        ends_here || self.predicate.is_some_and(|test| test(state))
    }

    /// False if no state can be a goal.
    pub(super) fn has_end(&self) -> bool {
        !self.goals.is_empty() || self.predicate.is_some() || self.ends_anywhere
    }

    /// Whether a test of the caller's has a say in what is a goal.
    pub(super) fn has_goal_test(&self) -> bool {
        self.predicate.is_some() || self.condition.is_some()
    }

    /// The cost of each start, and zeros after that.
    pub(super) fn padded_start_costs(&self) -> impl Iterator<Item = C> + use<'a, S, V, C> {
        self.start_costs.iter().copied().chain(std::iter::repeat(C::ZERO))
    }

    /// Each start that is within `max_cost`, with what it costs.
    pub fn costed_starts(&self) -> impl Iterator<Item = (&'a S, C)> + use<'a, S, V, C> {
        let max_cost = self.max_cost;
        let starts = self.starts.iter().zip(self.padded_start_costs());
        starts.filter(move |&(_, cost)| max_cost.is_none_or(|most| cost <= most))
    }

    /// The least that it costs to set off from this start.
    pub(super) fn start_cost(&self, start: &S) -> C {
        let given = self.starts.iter().zip(self.start_costs).filter(|&(given, _)| given == start);
        given.map(|(_, &cost)| cost).min().unwrap_or(C::ZERO)
    }

    pub(super) fn start_cells(&self) -> impl Iterator<Item = Pos> + Clone + use<'a, S, V, C> {
        self.starts.iter().map(S::pos).chain(self.poses.iter().map(Pose::pos))
    }

    /// The rows plus the columns from a start to a goal: a first guess at the size of the search.
    #[inline]
    pub(super) fn span(&self) -> usize {
        let ends = self.start_cells().next().zip(self.goals.first());
        ends.map_or(0, |(start, &goal)| start.manhattan(goal))
    }

    pub(super) fn most_states(&self) -> usize {
        let per_cell = self.kind.states_per_cell().min(MOST_STATES_PER_CELL);
        let default = DEFAULT_STATES.max(self.grid.cells().saturating_mul(per_cell));
        self.state_limit.unwrap_or(default).min(MAX_STATES)
    }

    /// For a built-in rule: its floor and its ends, without the tests and the costs.
    #[inline]
    pub(super) fn ends_on_cells(&self) -> Request<'a> {
        let (starts, poses): (&[Pos], &[Pose]) = match S::SHAPE {
            Shape::Cell(alias) => ((alias.of_states)(self.starts), &[]),
            Shape::Pose(alias) => (&[], (alias.of_states)(self.starts)),
            Shape::Opaque => unreachable!("a built-in rule's states are cells or poses"),
        };
        let Self { floor, kind, goals, towards, partial, budget, wants_route, .. } = *self;
        let plain = Request::on(floor, floor, kind);
        Request { starts, poses, goals, towards, partial, budget, wants_route, ..plain }
    }

    /// Calls `work` with a built-in rule's request in cells and units.
    #[inline]
    pub(super) fn in_units<T>(&self, work: impl FnOnce(&Request) -> Attempt<T>) -> Attempt<T> {
        let unit = Unit::of(self.kind);
        // A test or an estimate comes here only if states are cells.
        let state = |&pos: &Pos| (S::SHAPE.cell().to_state)(pos);
        let predicate = self.predicate.map(|test| move |pos: &Pos| test(&state(pos)));
        let estimate = self
            .estimate
            .map(|estimate| move |pos: &Pos| unit.at_most(estimate(&state(pos))).unwrap_or(0));
        let mut start_costs = Vec::new();
        for &cost in self.start_costs {
            start_costs.try_push(unit.exactly(cost)?)?;
        }
        work(&Request {
            start_costs: &start_costs,
            predicate: predicate.as_ref().map(|test| test as _),
            estimate: estimate.as_ref().map(|estimate| estimate as _),
            max_cost: Some(unit.ceiling(self.max_cost)?),
            ..self.ends_on_cells()
        })
    }
}

/// In cells and units.
impl<'a> Request<'a> {
    /// What costs more is out of reach.
    #[inline]
    pub(super) fn ceiling(&self) -> u64 {
        self.max_cost.unwrap_or(u64::UNLIMITED)
    }

    /// The goals, with a lower bound on the cost to them.
    pub(super) fn aim(&self) -> Aim<'a> {
        Aim::new(Metric::of(self.kind, self.grid), self.goals, self.predicate, &self.portals())
    }

    fn portals(&self) -> Portals {
        if self.grid.has_portals() {
            Portals::of(self.grid, self.kind, self.start_cells(), self.span())
        } else {
            Portals::NONE
        }
    }

    /// As [`Portals::shortest_way`].
    #[inline]
    pub(super) fn shortest_by_portal(&self, from: Pos, to: Pos) -> u64 {
        if self.grid.has_portals() { self.portals().shortest_way(from, to) } else { u64::MAX }
    }

    pub(super) fn goal_nodes(&self) -> impl Iterator<Item = Node> + use<'a> {
        let cells = Numbering::of(self.grid);
        self.goals.iter().map(move |&goal| cells.node(goal))
    }

    /// So many states, or fewer if the search would have to give up before.
    pub(super) fn within_budget(&self, states: usize) -> usize {
        (states as u64).min(self.budget.unwrap_or(u64::MAX)) as usize
    }

    /// What one straight step costs.
    pub(super) fn step_units(&self) -> u64 {
        if self.kind.is_octile() { Octile::STRAIGHT_UNITS } else { 1 }
    }
}
