//! A plan for a built-in rule, with the rule's types taken off.

use super::engine::{Orders, Until};
use super::plan::Plan;
use super::trail::Wants;
use crate::grid::{Grid, Pos};
use crate::memory::TryGrow;
use crate::rules::spec::{Kind, Private, Shape};
use crate::rules::{Movement, Octile, Pose, State};
use crate::space::{
    Abort, Aim, Attempt, Estimate, Measure, Metric, Node, Numbering, Portals, PosTest,
};

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub grid: &'a Grid,
    pub kind: Kind<'a>,
    /// Empty for `Steer`, which has `poses` instead.
    pub starts: &'a [Pos],
    pub poses: &'a [Pose],
    /// In units. One for each start, or none at all.
    pub start_costs: &'a [u64],
    /// Sorted.
    pub goals: &'a [Pos],
    pub test: Option<PosTest<'a>>,
    pub estimate: Option<Estimate<'a>>,
    /// In units.
    pub ceiling: u64,
    /// The work at which a back end declines.
    pub allowance: u64,
    pub wants_route: bool,
}

impl<'a> Task<'a> {
    /// The plan's ends, without its options. `None` if its states are a user's.
    #[inline]
    pub fn bare<M: Movement>(plan: &Plan<'a, M>) -> Option<Self> {
        let (starts, poses): (&[Pos], &[Pose]) = match M::State::SHAPE {
            Shape::Cell(alias) => ((alias.of_states)(plan.starts), &[]),
            Shape::Pose(alias) => (&[], (alias.of_states)(plan.starts)),
            Shape::Opaque => return None,
        };
        Some(Task {
            grid: plan.floor,
            kind: plan.rule.spec(Private).kind,
            starts,
            poses,
            start_costs: &[],
            goals: plan.goals,
            test: None,
            estimate: None,
            ceiling: u64::UNLIMITED,
            allowance: plan.budget.unwrap_or(u64::MAX),
            wants_route: false,
        })
    }

    /// Calls `work` with the plan as a task, which borrows from this call.
    #[inline]
    pub fn with<M: Movement, T>(
        plan: &Plan<M>,
        wants: Wants,
        work: impl FnOnce(&Task) -> Attempt<T>,
    ) -> Attempt<T> {
        let unit = plan.unit();
        // The chooser sends a test or an estimate here only if states are cells.
        let state = |pos| (M::State::SHAPE.cell().to_state)(pos);
        let test = plan.predicate.map(|test| move |pos| test(&state(pos)));
        let estimate = plan
            .estimate
            .map(|estimate| move |pos| unit.at_most(estimate(&state(pos))).unwrap_or(0));
        let mut start_costs = Vec::new();
        for &cost in plan.start_costs {
            start_costs.try_push(unit.exactly(cost)?)?;
        }
        work(&Task {
            start_costs: &start_costs,
            test: test.as_ref().map(|test| test as PosTest),
            estimate: estimate.as_ref().map(|estimate| estimate as Estimate),
            ceiling: unit.ceiling(plan.max_cost)?,
            allowance: plan.allowance()?,
            wants_route: wants == Wants::Route,
            ..Task::bare(plan).ok_or(Abort::Declined)?
        })
    }

    /// The nodes of the starts, each with its cost.
    pub fn with_costs<I>(&self, nodes: I) -> impl Iterator<Item = (Node, u64)> + use<'a, I>
    where
        I: Iterator<Item = Node>,
    {
        nodes.zip(self.start_costs.iter().copied().chain(std::iter::repeat(0)))
    }

    pub fn aim(&self) -> Aim<'a> {
        Aim::new(Metric::of(self.kind, self.grid), self.goals, self.test, &self.portals())
    }

    pub fn unguided_aim(&self) -> Aim<'a> {
        Aim::unguided(self.goals, self.test)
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
    pub fn shortest_by_portal(&self, from: Pos, to: Pos) -> u64 {
        if self.grid.has_portals() { self.portals().shortest_way(from, to) } else { u64::MAX }
    }

    pub fn start_cells(&self) -> impl Iterator<Item = Pos> + Clone + use<'a> {
        self.starts.iter().copied().chain(self.poses.iter().map(State::pos))
    }

    pub fn goal_nodes(&self) -> impl Iterator<Item = Node> + use<'a> {
        let cells = Numbering::of(self.grid);
        self.goals.iter().map(move |&goal| cells.node(goal))
    }

    /// The rows plus the columns from a start to a goal: a first guess at the size of the search.
    #[inline]
    pub fn span(&self) -> usize {
        let ends = self.start_cells().next().zip(self.goals.first());
        ends.map_or(0, |(start, &goal)| start.manhattan(goal))
    }

    /// So many states, or fewer if the search would have to give up before.
    pub fn within_allowance(&self, states: usize) -> usize {
        (states as u64).min(self.allowance) as usize
    }

    /// What one straight step costs.
    pub fn step_units(&self) -> u64 {
        if self.kind.is_octile() { Octile::STRAIGHT_UNITS } else { 1 }
    }

    /// Where every weight is large, so are the buckets.
    fn weight_grain(&self) -> u32 {
        self.kind.ground().and_then(|ground| ground.least.checked_ilog2()).unwrap_or(0)
    }

    /// For the engine, when it has a bound.
    pub fn orders(&self, until: Until) -> Orders<u64> {
        let span = self.span();
        // Without a bound, a search covers a diamond round its start.
        let has_bound = Metric::of(self.kind, self.grid) != Metric::Free;
        let expected = if has_bound { span } else { span.saturating_mul(span) };
        Orders {
            until,
            ceiling: self.ceiling,
            keeps_trail: self.wants_route,
            grain: self.weight_grain() + if self.kind.is_octile() { Octile::FINE_GRAIN } else { 0 },
            expected: self.within_allowance(expected),
        }
    }

    /// For the engine, when it has none.
    pub fn field_orders(&self) -> Orders<u64> {
        let is_octile = self.kind.is_octile();
        let grain = if is_octile { Octile::STEP_GRAIN + self.weight_grain() } else { 0 };
        Orders { grain, keeps_trail: self.wants_route, ..Orders::within(self.ceiling) }
    }
}
