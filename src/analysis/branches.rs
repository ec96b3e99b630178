//! How many optimal routes there are, and how many decisions they hold.

use std::fmt;

use super::decision::{self, Decision, is_decision};
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos};
use crate::memory;
use crate::rules::{Cost, Movement, State};
use crate::search::graph::{Graph, GraphOf, Id, optimal_order};
use crate::search::plan::{Call, Ends};
use crate::search::{Query, Route};

/// Counts the optimal routes and their decisions, or returns `None` if there is no route.
///
/// It looks no further than the optimal cost, so it also serves rules with endless states. An
/// [`audit`](crate::audit) holds the same figures and prices every choice.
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
    let ends = Ends::resolve(grid, query, Call::Analysis)?;
    let graph = Graph::around_optimal(&ends.plan(&rule, grid, query))?;
    graph.map(|graph| Branches::of(&rule, grid, &graph)).transpose()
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
    pub(super) fn of<M>(rule: &M, grid: &Grid, graph: &Graph<S, V, C>) -> Result<Self>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        let tally = Tally::of(rule, graph)?;
        let stops = tally.stops_with_fewest()?;
        let edges = stops
            .windows(2)
            .filter_map(|pair| graph.tight_edges(pair[0]).find(|edge| edge.to == pair[1]));
        Ok(Self {
            route_count: RouteCount(tally.total.routes),
            decisions_max: tally.total.most as usize,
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

/// The optimal routes as far as one state, with the decision at that state counted in.
#[derive(Clone, Copy)]
struct Arrivals {
    /// `None` past `u128::MAX`.
    routes: Option<u128>,
    fewest: u32,
    most: u32,
    /// The rank of the state before, on a route with the fewest.
    before: Option<u32>,
}

impl Arrivals {
    const NONE: Self = Self { routes: Some(0), fewest: u32::MAX, most: 0, before: None };
    const OUTSET: Self = Self { routes: Some(1), fewest: 0, most: 0, before: None };

    fn add(&mut self, other: Self, before: Option<u32>, is_decision: bool) {
        self.routes =
            self.routes.zip(other.routes).and_then(|(these, those)| these.checked_add(those));
        self.most = self.most.max(other.most + u32::from(is_decision));
        if other.fewest + u32::from(is_decision) < self.fewest {
            (self.fewest, self.before) = (other.fewest + u32::from(is_decision), before);
        }
    }
}

/// One pass over the states on optimal routes. A state's rank is its index in `order`.
struct Tally {
    order: Vec<Id>,
    arrivals: Vec<Arrivals>,
    total: Arrivals,
}

impl Tally {
    fn of<M: Movement>(rule: &M, graph: &GraphOf<M>) -> Result<Self> {
        let order = optimal_order(graph)?;
        let mut ranks = memory::filled(0, graph.len())?;
        for (rank, &id) in (0_u32..).zip(&order) {
            ranks[id as usize] = rank;
        }

        let (mut arrivals, mut total) =
            (memory::filled(Arrivals::NONE, order.len())?, Arrivals::NONE);
        for start in graph.optimal_starts() {
            let decides = is_decision(rule, graph, None, start);
            arrivals[ranks[start as usize] as usize].add(Arrivals::OUTSET, None, decides);
        }
        for (rank, &id) in (0_u32..).zip(&order) {
            let here = arrivals[rank as usize];
            if graph.is_goal(id) {
                total.add(here, Some(rank), false);
            }
            for edge in graph.tight_edges(id) {
                let decides = is_decision(rule, graph, Some(id), edge.to);
                arrivals[ranks[edge.to as usize] as usize].add(here, Some(rank), decides);
            }
        }
        Ok(Self { order, arrivals, total })
    }

    fn stops_with_fewest(&self) -> Result<Vec<Id>> {
        let ranks =
            std::iter::successors(self.total.before, |&rank| self.arrivals[rank as usize].before);
        let mut stops = memory::collect(ranks.map(|rank| self.order[rank as usize]))?;
        stops.reverse();
        Ok(stops)
    }
}
