//! The front door of the search layer.

use std::fmt;

use super::engine::Engine;
use super::graph::Graph;
use super::kernels::{self, Kernels, Outcome};
use super::plan::{Ends, Plan, Question, goal_cells};
use super::table::Id;
use super::{CostField, FlowField, Query, Route, RouteOf, alphabetical};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory;
use crate::rules::internal::Private;
use crate::rules::{Movement, Roll, State};

/// The fewest cells that a ball must travel to come to rest on `dest`, or `None` if it cannot.
///
/// The ball rolls until a wall or the edge stops it, and only then may turn. For many queries, or
/// the route itself, use a [`Searcher`] with [`Roll`].
///
/// ```
/// use mazeroll::{Grid, roll_distance};
///
/// let grid = Grid::from_lines(["..#..", ".....", "...#.", "##.##", "....."])?;
/// assert_eq!(roll_distance(&grid, (0, 4), (4, 4))?, Some(12));
/// assert_eq!(roll_distance(&grid, (0, 4), (3, 2))?, None); // it only passes over
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// If `start` or `dest` is outside the grid or on a wall or pit, or memory is refused.
pub fn roll_distance(
    grid: &Grid,
    start: impl Into<Pos>,
    dest: impl Into<Pos>,
) -> Result<Option<u64>> {
    Searcher::new(Roll::new()).distance(grid, start, dest)
}

/// Finds optimal routes under one rule, and keeps its working memory between calls.
///
/// It holds nothing about the grid, which may be edited or swapped between calls. Which of several
/// equal routes it returns is repeatable within a release, and otherwise unspecified.
///
/// ```
/// use mazeroll::{Grid, Roll, Searcher};
///
/// let mut grid: Grid = "....".parse()?;
/// let mut searcher = Searcher::new(Roll::new());
/// assert_eq!(searcher.distance(&grid, (0, 0), (0, 2))?, None);
/// grid.set_wall((0, 3), true)?;
/// assert_eq!(searcher.distance(&grid, (0, 0), (0, 2))?, Some(2));
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// "No route" is `Ok(None)`. Every call fails if a start or goal is missing, outside the grid or on
/// a wall or pit, or if the budget, the state limit, the range of costs or memory runs out.
///
/// # Complexity
///
/// At most O(m log m) time for the m moves in reach, unless the rule's lower bound makes states be
/// searched again.
#[derive(Clone)]
pub struct Searcher<M: Movement> {
    rule: M,
    engine: Engine<M::State, M::Cost>,
    kernels: Kernels,
}

impl<M: Movement> Searcher<M> {
    /// A searcher for `rule`, which may also be a reference to one. It allocates on first use.
    pub fn new(rule: M) -> Self {
        Self { rule, engine: Engine::new(), kernels: Kernels::default() }
    }

    /// The rule.
    pub fn rule(&self) -> &M {
        &self.rule
    }

    /// The least cost from `start` to any state on the cell `goal`. Once the searcher has met
    /// searches of this size, it allocates nothing.
    pub fn distance(
        &mut self,
        grid: &Grid,
        start: impl Into<M::State>,
        goal: impl Into<Pos>,
    ) -> Result<Option<M::Cost>> {
        let (starts, goals) = checked_ends(grid, start.into(), goal.into())?;
        self.least_cost(grid, &Plan::between(&starts, &goals))
    }

    /// An optimal route from `start` to any state on the cell `goal`.
    pub fn route(
        &mut self,
        grid: &Grid,
        start: impl Into<M::State>,
        goal: impl Into<Pos>,
    ) -> Result<Option<Route<M::State, M::Move, M::Cost>>> {
        let (starts, goals) = checked_ends(grid, start.into(), goal.into())?;
        self.follow(grid, &Plan::between(&starts, &goals))
    }

    /// An optimal route for a [`Query`]: marked ends, several starts or goals, a goal test, the
    /// nearest place, the alphabetically first route or a budget.
    pub fn solve(
        &mut self,
        grid: &Grid,
        query: &Query<M::State, M::Move, M::Cost>,
    ) -> Result<Option<Route<M::State, M::Move, M::Cost>>> {
        let ends = Ends::resolve(grid, query, Question::Route)?;
        self.follow(grid, &ends.plan(query))
    }

    /// The least cost from the query's starts to everything in reach.
    pub fn cost_field(
        &mut self,
        grid: &Grid,
        query: &Query<M::State, M::Move, M::Cost>,
    ) -> Result<CostField<M::State, M::Cost>> {
        let ends = Ends::resolve(grid, query, Question::CostField)?;
        CostField::spread(&self.rule, grid, &ends.plan(query))
    }

    /// The best move towards the query's goals, from everything that its starts can reach.
    pub fn flow_field(
        &mut self,
        grid: &Grid,
        query: &Query<M::State, M::Move, M::Cost>,
    ) -> Result<FlowField<M::State, M::Move, M::Cost>> {
        if query.is_plainly_from_anywhere() {
            let goals = goal_cells(grid, query, Question::FlowField)?;
            if let Some(flood) = kernels::flood(self.rule.kind(Private), grid, &goals)? {
                return FlowField::from_flood(&self.rule, flood);
            }
        }
        let ends = Ends::resolve(grid, query, Question::FlowField)?;
        FlowField::from_graph(Graph::complete(&self.rule, grid, &ends.plan(query))?)
    }

    /// The optimal cost of a plan without `nearest`.
    pub(crate) fn least_cost(&mut self, grid: &Grid, plan: &Plan<M>) -> Result<Option<M::Cost>> {
        if let Some((start, goal)) = plan.plain_ends()
            && let Outcome::Solved(cost) = self.kernels.distance(&self.rule, grid, start, goal)?
        {
            return Ok(cost);
        }
        Ok(self.engine.find_goal(&self.rule, grid, plan)?.map(|id| self.engine.cost(id)))
    }

    fn follow(&mut self, grid: &Grid, plan: &Plan<M>) -> Result<Option<RouteOf<M>>> {
        let rule = &self.rule;
        if let Some((start, goal)) = plan.plain_ends().filter(|&(_, goal)| grid.is_open(goal)) {
            match self.kernels.stops(rule.kind(Private), grid, start, goal)? {
                Outcome::Solved(Some(cells)) => {
                    let stops =
                        cells.into_iter().filter_map(|cell| M::State::of_cell(cell, Private));
                    return Route::through(rule, grid, stops).map(Some);
                }
                Outcome::Solved(None) if !plan.nearest => return Ok(None),
                _ => {}
            }
        }

        let goal = self.engine.find_goal(rule, grid, plan)?;
        let ends = match goal {
            Some(goal) => vec![goal],
            None if plan.nearest => self.nearest_states(plan.goals)?,
            None => Vec::new(),
        };
        let Some(&end) = ends.first() else { return Ok(None) };
        let mut route = if let Some(order) = plan.order {
            let mut cells =
                memory::collect(ends.iter().map(|&id| self.engine.table.state(id).pos()))?;
            cells.sort_unstable();
            let plan = Plan { goals: if goal.is_some() { plan.goals } else { &cells }, ..*plan };
            let Some(graph) = Graph::around_optimal(rule, grid, &plan)? else { return Ok(None) };
            alphabetical::first_route(rule, grid, &graph, order)?
        } else {
            Route::through(rule, grid, self.engine.stops_to(end)?)?
        };
        route.reaches_goal = goal.is_some();
        Ok(Some(route))
    }

    /// After a search that reached no goal, the states that tie for nearest, then cheapest.
    fn nearest_states(&self, goals: &[Pos]) -> Result<Vec<Id>> {
        let rank = |id: Id| {
            let pos = self.engine.table.state(id).pos();
            (goals.iter().map(|&goal| pos.manhattan(goal)).min(), self.engine.cost(id))
        };
        let ids = 0..self.engine.table.states().len() as Id;
        let best = ids.clone().map(rank).min();
        memory::collect(ids.filter(|&id| Some(rank(id)) == best))
    }
}

#[inline]
fn checked_ends<S: State>(grid: &Grid, start: S, goal: Pos) -> Result<([S; 1], [Pos; 1])> {
    grid.standable("start", start.pos())?;
    Ok(([start], [grid.standable("goal", goal)?]))
}

impl<M: Movement + Default> Default for Searcher<M> {
    fn default() -> Self {
        Self::new(M::default())
    }
}

impl<M: Movement + fmt::Debug> fmt::Debug for Searcher<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("rule", &self.rule).finish_non_exhaustive()
    }
}
