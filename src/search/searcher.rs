//! The front door of the search layer.

use std::fmt;

use super::call::{Call, Workspace};
use super::check::{Purpose, RequestMemory};
use super::request::Request;
use super::resume::Edition;
use super::waypoints::Shortcuts;
use super::{CostField, FlowField, Progress, Query, Regions, Route, RouteSearch};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, Pos, Track};
use crate::rules::{DynRule, Movement, Roll};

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
/// If `start` or `dest` is outside the grid or on a wall or pit, the grid has props, or memory is
/// refused.
pub fn roll_distance(
    grid: &Grid,
    start: impl Into<Pos>,
    dest: impl Into<Pos>,
) -> Result<Option<u64>> {
    Searcher::new(Roll::new()).distance(grid, start, dest)
}

/// Finds optimal routes under one rule, and keeps its working memory between calls. Most programs
/// start here: make one for each way of moving and each thread, and keep it.
///
/// The grid may be edited or swapped between calls. Which of several equal routes it returns is
/// repeatable within a release, and otherwise unspecified.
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
/// a wall or pit, or has no room for the unit; if a table of weights has another size than the
/// grid; if the grid has props that a built-in rule does not play; or if the budget, the state
/// limit, the range of costs or memory runs out.
///
/// # Complexity
///
/// At most O(m log m) time for the m moves in reach, unless the rule's lower bound makes states be
/// searched again.
#[derive(Clone)]
pub struct Searcher<M: Movement> {
    rule: M,
    workspace: Workspace<M::State, M::Cost>,
    requests: RequestMemory<M::State>,
    /// `None` until a search is resumed under the rule as it is now.
    edition: Option<Edition>,
}

impl<M: Movement> Searcher<M> {
    /// A searcher for `rule`, which may also be a reference to one. It allocates on first use.
    pub fn new(rule: M) -> Self {
        Self {
            rule,
            workspace: Workspace::default(),
            requests: RequestMemory::default(),
            edition: None,
        }
    }

    /// The rule.
    pub fn rule(&self) -> &M {
        &self.rule
    }

    /// The rule, to edit or replace between calls.
    pub fn rule_mut(&mut self) -> &mut M {
        self.edition = None;
        &mut self.rule
    }

    /// The least cost from `start` to any state on the cell `goal`. Prefer it to
    /// [`route`](Self::route) where the cost is all that you need. Once the searcher has met
    /// searches of this size, it allocates nothing, except under [`Pieces`](crate::Pieces) and
    /// [`Collect`](crate::Collect), which keep no memory between calls.
    pub fn distance(
        &mut self,
        grid: &Grid,
        start: impl Into<M::State>,
        goal: impl Into<Pos>,
    ) -> Result<Option<M::Cost>> {
        let rule = DynRule::new(&self.rule);
        let ends = (start.into(), goal.into());
        let request = Request::between(rule, grid, &ends, &mut self.requests.clearance)?;
        self.workspace.ask(rule, &request, Call::distance)
    }

    /// An optimal route from `start` to any state on the cell `goal`. For anything more than one
    /// start and one goal, use [`solve`](Self::solve).
    pub fn route(
        &mut self,
        grid: &Grid,
        start: impl Into<M::State>,
        goal: impl Into<Pos>,
    ) -> Result<Option<Route<M::State, M::Move, M::Cost>>> {
        let rule = DynRule::new(&self.rule);
        let ends = (start.into(), goal.into());
        let request = Request::between(rule, grid, &ends, &mut self.requests.clearance)?;
        self.workspace.ask(rule, &request, Call::route)
    }

    /// An optimal route for a [`Query`]: marked ends, several starts or goals, a goal test, the
    /// nearest place, the alphabetically first route or a budget.
    pub fn solve(
        &mut self,
        grid: &Grid,
        query: &Query<M::State, M::Move, M::Cost>,
    ) -> Result<Option<Route<M::State, M::Move, M::Cost>>> {
        let rule = DynRule::new(&self.rule);
        let request = Request::check(rule, grid, query, Purpose::Solve, &mut self.requests)?;
        self.workspace.ask(rule, &request, Call::solve)
    }

    /// As [`solve`](Self::solve) with [`Query::goal_where`], for a test that borrows.
    ///
    /// ```
    /// use mazeroll::{Grid, Pos, Query, Searcher, Step};
    ///
    /// let explored = [[true, true, false], [true, true, true]];
    /// let is_new = |pos: &Pos| !explored[pos.row][pos.col];
    /// let mut searcher = Searcher::new(Step::new());
    /// let route = searcher.solve_where(&Grid::new(2, 3)?, &Query::from_start((1, 0)), is_new)?;
    /// assert_eq!(route.unwrap().end(), &Pos::new(0, 2));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn solve_where(
        &mut self,
        grid: &Grid,
        query: &Query<M::State, M::Move, M::Cost>,
        is_goal: impl Fn(&M::State) -> bool,
    ) -> Result<Option<Route<M::State, M::Move, M::Cost>>> {
        // A query cannot hold a borrowed test, so it is checked with one that stands in for it.
        let query = &query.clone().goal_where(|_| false);
        let rule = DynRule::new(&self.rule);
        let request = Request::check(rule, grid, query, Purpose::Solve, &mut self.requests)?;
        self.workspace.ask(rule, &Request { predicate: Some(&is_goal), ..request }, Call::solve)
    }

    /// Goes on with a [`RouteSearch`], and looks at no more than `budget` states. Call it once a
    /// frame where a whole search would take too long. The call that ends it also takes time for
    /// the moves of the route. After that, it begins again.
    ///
    /// If nothing has changed since it began, the route is optimal. The grid, the weights or the
    /// rule may change between any two calls, though: a route is then still legal, but may be longer.
    /// A search that changes have [sent back to its start](crate#updates) three times is finished in
    /// one call, whatever its budget.
    pub fn resume(
        &mut self,
        grid: &Grid,
        search: &mut RouteSearch<M::State, M::Move, M::Cost>,
        budget: u64,
    ) -> Result<Progress<Route<M::State, M::Move, M::Cost>>> {
        let (rule, RouteSearch { query, effort }) = (DynRule::new(&self.rule), search);
        let edition = *self.edition.get_or_insert_with(Edition::new);
        RouteSearch::check(query)?;
        let request = Request::check(rule, grid, query, Purpose::Solve, &mut self.requests)?;
        effort.advance((rule, edition), &request, &mut self.workspace, budget)
    }

    /// A route reduced to the cells where it has to turn, for a unit that can move at any angle.
    /// They include its start and its end, and each has a
    /// [line of sight](Grid::has_line_of_sight) to the next.
    ///
    /// A line leaves the route only where this rule's unit has room, and only over floor that is no
    /// heavier than any on the stretch that it replaces: never over a pit, or an arrow or a portal
    /// that would act on the unit. Where a move itself has no line of sight, such as a cut corner
    /// or a jump between portals or over an edge that wraps, both of its ends stay. On hexagons
    /// every cell stays.
    ///
    /// Under a rule of your own no line leaves the route, since a shortcut might pass a locked door
    /// or miss its key. Where you know better, give the route to a built-in rule's searcher.
    ///
    /// ```
    /// use mazeroll::{Grid, Pos, Searcher, Step};
    ///
    /// let grid: Grid = "....\n###.\n###.".parse()?;
    /// let mut searcher = Searcher::new(Step::new());
    /// let route = searcher.route(&grid, (0, 0), (2, 3))?.unwrap();
    /// assert_eq!(searcher.waypoints(&grid, &route)?, [(0, 0), (0, 3), (2, 3)].map(Pos::from));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn waypoints(&mut self, grid: &Grid, route: &impl AsRef<Track>) -> Result<Vec<Pos>> {
        let Request { floor, kind, .. } =
            Request::without_ends(DynRule::new(&self.rule), grid, &mut self.requests.clearance)?;
        let track = route.as_ref();
        if !track.breaks.is_empty() {
            let cause = "waypoints are for one unit, but this route moves several pieces";
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        Shortcuts { floor, kind, cells: &track.cells }.waypoints()
    }

    /// The least cost from the query's starts to everything in reach. With [`Query::max_cost`],
    /// that is where a unit can go this turn.
    pub fn cost_field(
        &mut self,
        grid: &Grid,
        query: &Query<M::State, M::Move, M::Cost>,
    ) -> Result<CostField<M::State, M::Cost>> {
        let rule = DynRule::new(&self.rule);
        let request = Request::check(rule, grid, query, Purpose::CostField, &mut self.requests)?;
        let costs = self.workspace.ask_of_all(rule, &request, Call::kept_costs)?;
        Ok(CostField { query: query.clone().for_moves(), costs })
    }

    /// The best move towards the query's goals, from everything that its starts can reach. Prefer
    /// it to a route for each unit where many head for the same goals.
    pub fn flow_field(
        &mut self,
        grid: &Grid,
        query: &Query<M::State, M::Move, M::Cost>,
    ) -> Result<FlowField<M::State, M::Move, M::Cost>> {
        let rule = DynRule::new(&self.rule);
        let request = Request::check(rule, grid, query, Purpose::FlowField, &mut self.requests)?;
        let flows = self.workspace.ask_of_all(rule, &request, Call::flow)?;
        Ok(FlowField { query: query.clone(), flows })
    }

    /// Makes a flow field what its query would give now, after any edits to the grid or to this
    /// searcher's weights. Any grid and any rule will do: it finds out what differs.
    ///
    /// For a field [from anywhere](Query::from_anywhere) under a built-in rule, it takes time for
    /// the costs that have changed. [Otherwise](crate#updates) it makes the field afresh.
    ///
    /// ```
    /// use mazeroll::{Grid, Query, Searcher, Step};
    ///
    /// let mut grid: Grid = "G..\n...".parse()?;
    /// let mut searcher = Searcher::new(Step::new());
    /// let mut flow = searcher.flow_field(&grid, &Query::from_anywhere())?;
    /// grid.set_wall((0, 1), true)?;
    /// searcher.update_flow_field(&grid, &mut flow)?;
    /// assert_eq!(flow.cost((0, 2)), Some(4));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of making it afresh, as for a goal under a new wall. The field is then as it was, or
    /// has no costs, and a later update makes it whole.
    pub fn update_flow_field(
        &mut self,
        grid: &Grid,
        flow: &mut FlowField<M::State, M::Move, M::Cost>,
    ) -> Result<()> {
        let (rule, FlowField { query, flows }) = (DynRule::new(&self.rule), flow);
        let request = Request::check(rule, grid, query, Purpose::FlowField, &mut self.requests)?;
        self.workspace.ask_of_all(rule, &request, |call, request| call.update_flow(request, flows))
    }

    /// As [`update_flow_field`](Self::update_flow_field), for a cost field.
    pub fn update_cost_field(
        &mut self,
        grid: &Grid,
        field: &mut CostField<M::State, M::Cost>,
    ) -> Result<()> {
        let (rule, query) = (DynRule::new(&self.rule), field.query.clone().for_moves());
        let request = Request::check(rule, grid, &query, Purpose::CostField, &mut self.requests)?;
        let costs = &mut field.costs;
        self.workspace.ask_of_all(rule, &request, |call, request| call.update_costs(request, costs))
    }
}

impl<M: Movement<State = Pos>> Searcher<M> {
    /// Makes a result of [`regions`](crate::regions) what that would give now for this grid and this
    /// searcher's rule, whatever it was made from.
    ///
    /// On foot it takes time for the edits, and for the smaller side of each region that they split
    /// or join. [Otherwise](crate#updates) it finds the regions afresh.
    ///
    /// ```
    /// use mazeroll::{Grid, Searcher, Step, regions};
    ///
    /// let mut grid = Grid::new(1, 5)?;
    /// let mut map = regions(Step::new(), &grid)?;
    /// grid.set_wall((0, 2), true)?;
    /// Searcher::new(Step::new()).update_regions(&grid, &mut map)?;
    /// assert!(!map.can_reach((0, 0), (0, 4)));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `regions`. The result is then as it was, or has no cells, and a later update makes
    /// it whole.
    pub fn update_regions(&mut self, grid: &Grid, regions: &mut Regions) -> Result<()> {
        let rule = DynRule::new(&self.rule);
        regions.update(rule, &Request::without_ends(rule, grid, &mut self.requests.clearance)?)
    }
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
