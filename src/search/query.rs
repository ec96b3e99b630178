//! The options of a question.

use std::cmp::Ordering;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use crate::grid::{Direction, Pos};
use crate::rules::{Lineup, Movement};

/// The [`Query`] that a rule takes, for a field or a signature: `QueryOf<Step8>`.
pub type QueryOf<M> = Query<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;

/// A caller's function of a state.
type Shared<S, T> = Arc<dyn Fn(&S) -> T + Send + Sync>;

/// Where play starts, where it ends, and within what limits. Build one for
/// [`Searcher::solve`](crate::Searcher::solve), a field, an audit or a grade. From one cell to
/// another, [`Searcher::route`](crate::Searcher::route) needs none.
///
/// The type parameters are the rule's state, move and cost, and are inferred. A call for which an
/// option has no meaning returns [`InvalidOption`](crate::ErrorKind::InvalidOption).
///
/// ```
/// use mazeroll::{Grid, Pos, Query, Searcher, Step};
///
/// let grid: Grid = "S..\n.#.\n..G".parse()?;
/// let mut searcher = Searcher::new(Step::new());
///
/// let marked = searcher.solve(&grid, &Query::new().alphabetical())?.unwrap();
/// assert_eq!(marked.to_string(), "ddrr");
///
/// let beside_wall = Query::from_start((2, 2)).goal((1, 1)).nearest().budget(1000);
/// assert_eq!(searcher.solve(&grid, &beside_wall)?.unwrap().cost(), 1);
///
/// let last_column = Query::new().goal_where(|p: &Pos| p.col == 2);
/// assert_eq!(searcher.solve(&grid, &last_column)?.unwrap().cost(), 2);
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Query<S = Pos, V = Direction, C = u64> {
    pub(super) starts: Starts<S>,
    /// One for each given start, or none at all.
    pub(super) start_costs: Vec<C>,
    pub(super) goals: Option<Vec<Pos>>,
    pub(super) predicate: Option<Shared<S, bool>>,
    pub(super) condition: Option<Shared<S, bool>>,
    pub(super) estimate: Option<Shared<S, C>>,
    pub(super) nearest: bool,
    pub(super) partial: bool,
    pub(super) order: Option<fn(&V, &V) -> Ordering>,
    pub(super) max_cost: Option<C>,
    pub(super) budget: Option<u64>,
    pub(super) state_limit: Option<usize>,
}

// A field keeps its query, and can be used inside `catch_unwind`. No search changes a query, and a
// caller's function is `Sync`, so it guards whatever it changes itself.
impl<S: UnwindSafe, V, C: UnwindSafe> UnwindSafe for Query<S, V, C> {}
impl<S: RefUnwindSafe, V, C: RefUnwindSafe> RefUnwindSafe for Query<S, V, C> {}

#[derive(Clone, Debug)]
pub(super) enum Starts<S> {
    Given(Vec<S>),
    /// With the state on the marked cell, unless the rule has a start of its own.
    Marked(Option<fn(Pos) -> S>),
    Anywhere(fn(Pos) -> S),
}

/// A state that can be found from a grid's marks: one that is `From<Pos>`, or a [`Lineup`].
pub trait MarkedStart: Sized {
    #[doc(hidden)]
    const ON_CELL: Option<fn(Pos) -> Self>;
}

impl<S: From<Pos>> MarkedStart for S {
    const ON_CELL: Option<fn(Pos) -> Self> = Some(S::from);
}

impl MarkedStart for Lineup {
    const ON_CELL: Option<fn(Pos) -> Self> = None;
}

impl<S: MarkedStart, V, C> Query<S, V, C> {
    /// From the grid's marked start, or under [`Pieces`](crate::Pieces) from where they stand. Every
    /// query ends on the marked goals unless it is given its own.
    ///
    /// A state of your own needs `From<Pos>` for this.
    pub fn new() -> Self {
        Self::starting(Starts::Marked(S::ON_CELL))
    }
}

impl<S: From<Pos>, V, C> Query<S, V, C> {
    /// From every open cell: for a flow field that covers the whole grid.
    pub fn from_anywhere() -> Self {
        Self::starting(Starts::Anywhere(S::from))
    }

    /// The same, with these options.
    pub(crate) fn starting_anywhere(self) -> Self {
        Self { starts: Starts::Anywhere(S::from), ..self }
    }
}

impl<S: MarkedStart, V, C> Default for Query<S, V, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S, V, C> Query<S, V, C> {
    fn starting(starts: Starts<S>) -> Self {
        Self {
            starts,
            start_costs: Vec::new(),
            goals: None,
            predicate: None,
            condition: None,
            estimate: None,
            nearest: false,
            partial: false,
            order: None,
            max_cost: None,
            budget: None,
            state_limit: None,
        }
    }

    /// The same for another type of move, without their order.
    pub(super) fn for_moves<W>(self) -> Query<S, W, C> {
        Query {
            starts: self.starts,
            start_costs: self.start_costs,
            goals: self.goals,
            predicate: self.predicate,
            condition: self.condition,
            estimate: self.estimate,
            nearest: self.nearest,
            partial: self.partial,
            order: None,
            max_cost: self.max_cost,
            budget: self.budget,
            state_limit: self.state_limit,
        }
    }

    /// From this state. Use it where the grid marks no start, or play has moved on from there.
    pub fn from_start(start: impl Into<S>) -> Self {
        Self::from_starts([start])
    }

    /// From whichever of these states gives the cheapest route. An empty list is the error
    /// [`MissingStart`](crate::ErrorKind::MissingStart). Use it to find which of several units is
    /// nearest to a goal.
    pub fn from_starts(starts: impl IntoIterator<Item = impl Into<S>>) -> Self {
        Self::starting(Starts::Given(starts.into_iter().map(Into::into).collect()))
    }

    /// From states that each have a cost already. It counts in the cost of every route from there,
    /// in a cost field and towards [`max_cost`](Self::max_cost). A flow field has only the costs
    /// still to go, which it does not change.
    ///
    /// ```
    /// use mazeroll::{Grid, Query, Searcher, Step};
    ///
    /// let query = Query::from_starts_with_costs([((0, 0), 0), ((0, 4), 2)]);
    /// let field = Searcher::new(Step::new()).cost_field(&Grid::new(1, 5)?, &query)?;
    /// assert_eq!([0, 1, 2, 3, 4].map(|col| field.cost((0, col)).unwrap()), [0, 1, 2, 3, 2]);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn from_starts_with_costs(starts: impl IntoIterator<Item = (impl Into<S>, C)>) -> Self {
        let (states, start_costs) =
            starts.into_iter().map(|(start, cost)| (start.into(), cost)).unzip();
        Self { start_costs, ..Self::starting(Starts::Given(states)) }
    }

    /// Adds a goal cell, which matches any state on it. Given goals replace the marked ones, and
    /// the cheapest to reach wins.
    pub fn goal(self, goal: impl Into<Pos>) -> Self {
        self.goals([goal])
    }

    /// Adds several goal cells. A query that is left with no goal at all is the error
    /// [`MissingGoal`](crate::ErrorKind::MissingGoal). Use it to go to the nearest of several exits
    /// or potions.
    pub fn goals(mut self, goals: impl IntoIterator<Item = impl Into<Pos>>) -> Self {
        self.goals.get_or_insert_default().extend(goals.into_iter().map(Into::into));
        self
    }

    /// Makes a goal of every state that passes the test, besides any given goal cells. It replaces
    /// the marked goals and any earlier test.
    ///
    /// The search cannot tell where such states lie, so it spreads every way unless it has an
    /// [`estimate`](Self::estimate). For a test that borrows, see
    /// [`solve_where`](crate::Searcher::solve_where).
    pub fn goal_where(mut self, test: impl Fn(&S) -> bool + Send + Sync + 'static) -> Self {
        self.predicate = Some(Arc::new(test));
        self
    }

    /// Makes the goal cells, given or marked, count only for states that pass the test: "the exit,
    /// holding the key". Other states play on through them. The search still heads for those cells.
    /// It replaces any earlier condition.
    ///
    /// ```
    /// use mazeroll::{Direction, Grid, Pose, Query, Searcher, Steer};
    ///
    /// let grid: Grid = "S.G\n...".parse()?;
    /// let parked = Query::new().only_if(|pose: &Pose| pose.facing() == Some(Direction::Up));
    /// assert_eq!(Searcher::new(Steer::new()).solve(&grid, &parked)?.unwrap().cost(), 4);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn only_if(mut self, test: impl Fn(&S) -> bool + Send + Sync + 'static) -> Self {
        self.condition = Some(Arc::new(test));
        self
    }

    /// Guides [`solve`](crate::Searcher::solve) by a cost that no route from a state to a goal can
    /// beat. The closer it is, the less is searched. If it ever overestimates, the route is still
    /// legal, but may not be the best, and one within [`max_cost`](Self::max_cost) may be missed.
    ///
    /// It adds to what the rule knows: the search takes the higher of this and the rule's
    /// [`lower_bound`](Movement::lower_bound), and does without it where it has a quicker way or
    /// has to find every optimal route. Other calls have no use for it.
    pub fn estimate(mut self, to_goal: impl Fn(&S) -> C + Send + Sync + 'static) -> Self {
        self.estimate = Some(Arc::new(to_goal));
        self
    }

    /// If no goal can be reached, ends at the reachable place with the least Manhattan distance to
    /// a goal cell, then the least cost. Goal cells may then be walls. If no start can reach a
    /// goal, a [`flow_field`](crate::Searcher::flow_field) leads to the nearest places likewise.
    /// Use it where a player may click on any cell.
    ///
    /// It needs goal cells, and does not go with a rule that has an end of its own.
    pub fn nearest(mut self) -> Self {
        self.nearest = true;
        self
    }

    /// Among equal routes, [`solve`](crate::Searcher::solve) returns the first in the order of the
    /// moves: for directions, `d`, `l`, `r`, `u`. It then has to find every optimal route. An
    /// analysis lists [`optimal_routes`](crate::Audit::optimal_routes) and choices in this order,
    /// and a flow field takes the first of the best moves. Use it where the route must be the same
    /// in every release, as in a test.
    pub fn alphabetical(mut self) -> Self
    where
        V: Ord,
    {
        self.order = Some(V::cmp);
        self
    }

    /// Treats whatever costs more than this as out of reach: a movement range. Not for audits or
    /// grades.
    pub fn max_cost(mut self, cost: C) -> Self {
        self.max_cost = Some(cost);
        self
    }

    /// Gives up with [`BudgetExhausted`](crate::ErrorKind::BudgetExhausted) rather than look at the
    /// moves of more than this many states, and takes time in proportion to them. A budget for every
    /// state in reach is enough, and one for fewer states than the route has moves never is.
    ///
    /// Use it to bound the time of one call. To go on in the next frame instead, use a
    /// [`RouteSearch`](crate::RouteSearch).
    pub fn budget(mut self, states: u64) -> Self {
        self.budget = Some(states);
        self
    }

    /// When the [`budget`](Self::budget) runs out, [`solve`](crate::Searcher::solve) gives a route
    /// instead of an error. Of the places that the search has looked at, it ends at the one with
    /// the least Manhattan distance to a goal cell, and says that it has not
    /// [arrived](crate::Route::reaches_goal). Where only a test tells the goals, it needs an
    /// [`estimate`](Self::estimate), and ends where that is least.
    ///
    /// ```
    /// use mazeroll::{Grid, Query, Searcher, Step};
    ///
    /// let this_frame = Query::from_start((0, 0)).goal((0, 99)).budget(10).partial();
    /// let route = Searcher::new(Step::new()).solve(&Grid::new(1, 100)?, &this_frame)?.unwrap();
    /// assert_eq!((route.moves().len(), route.reaches_goal()), (10, false));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn partial(mut self) -> Self {
        self.partial = true;
        self
    }

    /// Gives up with [`StateLimit`](crate::ErrorKind::StateLimit) rather than store more than this
    /// many states. It replaces [`DEFAULT_STATES`](crate::limits::DEFAULT_STATES). Raise it for a
    /// puzzle that meets that error, or lower it to save memory.
    pub fn state_limit(mut self, states: usize) -> Self {
        self.state_limit = Some(states);
        self
    }
}

impl<S: fmt::Debug, V, C: fmt::Debug> fmt::Debug for Query<S, V, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query")
            .field("starts", &self.starts)
            .field("start_costs", &self.start_costs)
            .field("goals", &self.goals)
            .field("has_goal_test", &self.predicate.is_some())
            .field("has_condition", &self.condition.is_some())
            .field("has_estimate", &self.estimate.is_some())
            .field("nearest", &self.nearest)
            .field("partial", &self.partial)
            .field("alphabetical", &self.order.is_some())
            .field("max_cost", &self.max_cost)
            .field("budget", &self.budget)
            .field("state_limit", &self.state_limit)
            .finish()
    }
}
