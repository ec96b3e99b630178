//! How many optimal routes there are, and how many decisions they hold.

use std::fmt;

use super::decision::{self, Decision};
use super::tally::RouteTally;
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos};
use crate::rules::{Cost, DynRule, Movement, State};
use crate::search::graph::{Graph, Optimal};
use crate::search::{Call, Purpose, Query, Request, RequestMemory, Route, Workspace};

/// Counts the optimal routes and their decisions, or returns `None` if there is no route.
///
/// Use it to rate a level, or to check that its solution is unique. It looks no further than the
/// optimal cost, so it also serves rules with endless states. An [`audit`](crate::audit) holds the
/// same figures and prices every choice.
///
/// ```
/// use mazeroll::{Grid, Query, Step, branches};
///
/// let grid: Grid = "S..\n..#\n#.G".parse()?;
/// let found = branches(Step::new(), &grid, &Query::new())?.unwrap();
/// assert_eq!(found.route_count().exact(), Some(2));
/// assert_eq!((found.decisions_min(), found.decisions_max()), (2, 3));
/// assert_eq!(found.route().to_string(), "drdr");
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Searcher`](crate::Searcher), and
/// [`ZeroCostCycle`](crate::ErrorKind::ZeroCostCycle) if optimal routes can circle for free.
pub fn branches<M: Movement>(
    rule: M,
    grid: &Grid,
    query: &Query<M::State, M::Move, M::Cost>,
) -> Result<Option<Branches<M::State, M::Move, M::Cost>>> {
    let rule = DynRule::new(&rule);
    let memory = &mut RequestMemory::default();
    let request = &Request::check(rule, grid, query, Purpose::Branches, memory)?;
    let graph = Workspace::default().ask(rule, request, Call::graph_around_optimal)?;
    graph.map(|graph| Branches::of(&rule, grid, &graph, &Optimal::of(&graph)?)).transpose()
}

/// What [`branches`] finds out about the optimal routes.
#[derive(Clone, Debug)]
pub struct Branches<S = Pos, V = Direction, C = u64> {
    route_count: RouteCount,
    decisions_max: usize,
    route: Route<S, V, C>,
    decisions: Vec<Decision<S, V, C>>,
}

impl<S: State, V: Clone, C: Cost> Branches<S, V, C> {
    /// The graph must have a route.
    pub(super) fn of<M>(
        rule: &M,
        grid: &Grid,
        graph: &Graph<S, V, C>,
        optimal: &Optimal,
    ) -> Result<Self>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        let RouteTally { routes, most_decisions, stops } = RouteTally::of(rule, graph, optimal)?;
        let edges = stops
            .windows(2)
            .filter_map(|pair| graph.tight_edges(pair[0]).find(|edge| edge.to == pair[1]));
        Ok(Self {
            route_count: RouteCount(routes),
            decisions_max: most_decisions,
            route: graph.route(rule, grid, stops[0], edges)?,
            decisions: decision::along(rule, graph, &stops)?,
        })
    }

    /// How many optimal routes there are, as sequences of moves.
    pub fn route_count(&self) -> RouteCount {
        self.route_count
    }

    /// The fewest decisions on any optimal route.
    pub fn decisions_min(&self) -> usize {
        self.decisions.len()
    }

    /// The most decisions on any optimal route.
    pub fn decisions_max(&self) -> usize {
        self.decisions_max
    }

    /// An optimal route with the fewest decisions. Which one is unspecified, even with
    /// [`Query::alphabetical`].
    pub fn route(&self) -> &Route<S, V, C> {
        &self.route
    }

    /// The decisions on [`route`](Self::route), in order.
    pub fn decisions(&self) -> &[Decision<S, V, C>] {
        &self.decisions
    }
}

/// A number of routes: exact up to `u128::MAX`. Beyond that it prints as "at least" that many.
/// [`Branches::route_count`] and [`Audit::route_count`](crate::Audit::route_count) return it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RouteCount(Option<u128>);

impl RouteCount {
    pub(super) const ZERO: Self = Self(Some(0));

    /// The count, unless it is too large to hold.
    pub fn exact(self) -> Option<u128> {
        self.0
    }

    /// The count, or `u128::MAX` if there are more.
    pub fn at_least(self) -> u128 {
        self.0.unwrap_or(u128::MAX)
    }
}

impl fmt::Display for RouteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(count) => count.fmt(f),
            None => write!(f, "at least {}", u128::MAX),
        }
    }
}
