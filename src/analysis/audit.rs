//! Everything about a level, from one exploration.

use std::fmt;

use super::branches::{Branches, RouteCount};
use super::chokepoints;
use super::decision::{self, Decision};
use super::floor_plan::{FloorPlan, floor_plan};
use super::optimal_routes::OptimalRoutes;
use super::touched::Touched;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Direction, Grid, Pos};
use crate::memory::{self, TryGrow};
use crate::rules::spec::{Kind, Shape};
use crate::rules::{Cost, DynRule, Movement, State};
use crate::search::graph::{Graph, GraphOf, Id, Optimal};
use crate::search::{
    Call, Purpose, Query, QueryOf, Request, RequestMemory, Route, Workspace, check_state,
};

/// Explores everything that play can reach, and measures the level.
///
/// It takes O(m log m) time and O(m) memory for the m moves in reach. An unsolvable level is no
/// error: all its states are traps. Use it to find traps, or to give many hints and grades on one
/// level. If only the optimal routes matter, [`branches`](crate::branches) explores less.
///
/// ```
/// use mazeroll::{Direction, Hint, Query, Roll, audit};
///
/// let level = audit(Roll::new(), &".S.\n.G.".parse()?, &Query::new())?;
/// assert_eq!((level.cost(), level.route_count().exact()), (Some(1), Some(1)));
/// assert_eq!(level.traps().count(), 4);
/// assert_eq!(level.hint((0, 1))?, Hint::Moves(vec![Direction::Down]));
/// assert_eq!(level.hint((0, 0))?, Hint::Stuck);
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`branches`](crate::branches). A rule with endless states meets the state limit.
pub fn audit<M: Movement>(
    rule: M,
    grid: &Grid,
    query: &Query<M::State, M::Move, M::Cost>,
) -> Result<Audit<M>> {
    let findings = Findings::of(DynRule::new(&rule), grid, query)?;
    Ok(Audit { rule, grid: grid.try_clone()?, query: query.clone(), findings })
}

/// The result of [`audit`]. It keeps the rule and a copy of the grid, so a game can store it for
/// hints and grades.
#[derive(Clone)]
pub struct Audit<M: Movement> {
    pub(super) rule: M,
    pub(super) grid: Grid,
    pub(super) query: QueryOf<M>,
    pub(super) findings: Findings<M::State, M::Move, M::Cost>,
}

#[derive(Clone)]
pub(super) struct Findings<S, V, C> {
    pub graph: Graph<S, V, C>,
    branches: Option<Branches<S, V, C>>,
    on_every_optimal_route: Vec<Id>,
    on_every_route: Vec<Id>,
    touched: Touched,
    floor_plan: Option<FloorPlan>,
}

impl<S: State, V: Clone, C: Cost> Findings<S, V, C> {
    fn of(rule: DynRule<S, V, C>, grid: &Grid, query: &Query<S, V, C>) -> Result<Self> {
        let memory = &mut RequestMemory::default();
        let request = &Request::check(rule, grid, query, Purpose::Audit, memory)?;
        let graph = Workspace::default()
            .ask_of_all(rule, request, |call, request| call.graph(request, None))?;
        let optimal = Optimal::of(&graph)?;
        let branches = (optimal.starts > 0).then(|| Branches::of(&rule, grid, &graph, &optimal));
        let on_every_optimal_route = chokepoints::on_every_optimal_route(&optimal)?;
        let is_step = matches!(request.kind, Kind::Step);
        Ok(Self {
            branches: branches.transpose()?,
            on_every_route: chokepoints::on_every_route(&graph, &on_every_optimal_route)?,
            on_every_optimal_route,
            touched: Touched::of(&rule, grid, &graph)?,
            floor_plan: is_step.then(|| floor_plan(request.floor)).transpose()?,
            graph,
        })
    }
}

fn on_any_optimal_route<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    grid: &Grid,
    graph: &Graph<S, V, C>,
) -> Result<Vec<Pos>> {
    let mut is_on = memory::filled(false, grid.cells())?;
    let mut mark = |cell: Pos| {
        if grid.contains(cell) {
            is_on[cell.row * grid.cols() + cell.col] = true;
        }
    };
    for id in Optimal::of(graph)?.ids {
        let from = graph.state(id);
        mark(from.pos());
        for edge in graph.tight_edges(id) {
            rule.trace(grid, from, graph.via(edge), graph.state(edge.to), &mut mark);
        }
    }
    memory::collect(grid.positions().zip(is_on).filter(|&(_, is_on)| is_on).map(|(cell, _)| cell))
}

/// What to do next. [`Audit::hint`] and [`Level::hint`](crate::Level::hint) return it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint<V = Direction> {
    /// All the best moves; there is at least one.
    Moves(Vec<V>),
    /// This is a goal.
    Arrived,
    /// No goal can be reached from here.
    Stuck,
}

impl<M: Movement> Audit<M> {
    /// Whether any goal can be reached.
    pub fn is_solvable(&self) -> bool {
        self.findings.branches.is_some()
    }

    /// The optimal cost, if the level is solvable.
    pub fn cost(&self) -> Option<M::Cost> {
        self.findings.branches.as_ref().map(|branches| branches.route().cost())
    }

    /// How many optimal routes there are: 0 if the level is unsolvable. A count of 1 shows that the
    /// solution is unique.
    pub fn route_count(&self) -> RouteCount {
        self.findings.branches.as_ref().map_or(RouteCount::ZERO, Branches::route_count)
    }

    /// The range of decisions, and an optimal route with the fewest, if the level is solvable.
    pub fn branches(&self) -> Option<&Branches<M::State, M::Move, M::Cost>> {
        self.findings.branches.as_ref()
    }

    /// The optimal routes, each found only when asked for. An item is an error only if memory is
    /// refused. With [`Query::alphabetical`], each start's routes come in that order.
    pub fn optimal_routes(
        &self,
    ) -> impl Iterator<Item = Result<Route<M::State, M::Move, M::Cost>>> {
        let Self { rule, grid, findings: Findings { graph, .. }, .. } = self;
        OptimalRoutes { rule, grid, graph, starts: graph.optimal_starts(), taken: Vec::new() }
    }

    /// Every state that play can reach, by the fewest moves first. Play ends on a goal.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &M::State> + Clone {
        self.findings.graph.states.list().iter()
    }

    /// The states that play can reach and from which no goal can be reached, by the fewest moves
    /// first. If there are none, a player can never get stuck.
    pub fn traps(&self) -> impl Iterator<Item = &M::State> + Clone {
        self.findings
            .graph
            .ids()
            .filter(|&id| self.findings.graph.to_goal(id).is_none())
            .map(|id| self.findings.graph.state(id))
    }

    /// The moves that first lead into a trap: each state from which a goal can be reached, with
    /// each move after which none can. Where a cell holds many states, these say more than
    /// [`traps`](Self::traps).
    pub fn trap_moves(&self) -> impl Iterator<Item = (&M::State, &M::Move)> {
        self.findings.graph.ids().flat_map(|id| self.trap_moves_at(id))
    }

    /// Those from one state.
    pub(crate) fn trap_moves_from(&self, state: &M::State) -> impl Iterator<Item = &M::Move> {
        let id = self.findings.graph.states.find(state);
        id.into_iter().flat_map(|id| self.trap_moves_at(id)).map(|(_, via)| via)
    }

    fn trap_moves_at(&self, id: Id) -> impl Iterator<Item = (&M::State, &M::Move)> {
        let graph = &self.findings.graph;
        let is_safe = graph.to_goal(id).is_some();
        let fatal = graph.edges(id).filter(move |edge| is_safe && graph.to_goal(edge.to).is_none());
        fatal.map(move |edge| (graph.state(id), graph.via(edge)))
    }

    /// A route of the fewest moves from a start into a trap, or to any other state; `None` if play
    /// cannot reach it. Fails only if its cost overflows or memory is refused. Use it to show how a
    /// player gets stuck.
    pub fn route_to(
        &self,
        state: impl Into<M::State>,
    ) -> Result<Option<Route<M::State, M::Move, M::Cost>>> {
        let graph = &self.findings.graph;
        let Some(end) = graph.states.find(&state.into()) else { return Ok(None) };
        // States are numbered breadth first, so the first move into each lies on such a route.
        let mut first_moves = memory::filled(None, end as usize + 1)?;
        // A start has no move before it, and a later state than the end cannot lie on the way.
        let on_the_way = graph.starts().end..=end;
        for from in 0..end {
            for edge in graph.edges(from).filter(|edge| on_the_way.contains(&edge.to)) {
                first_moves[edge.to as usize].get_or_insert((from, edge));
            }
        }

        let mut backwards = Vec::new();
        let mut here = end;
        while let Some((from, edge)) = first_moves[here as usize] {
            backwards.try_push(edge)?;
            here = from;
        }
        graph
            .route(&DynRule::new(&self.rule), &self.grid, here, backwards.into_iter().rev())
            .map(Some)
    }

    /// The open cells that no legal move in reach crosses, in reading order. They show a designer
    /// which floor goes unused.
    pub fn untouched_cells(&self) -> impl Iterator<Item = Pos> + Clone {
        self.grid
            .positions()
            .filter(|&pos| self.grid.is_open(pos) && !self.findings.touched.contains(pos))
    }

    /// The states at which every optimal route stops, in order. A sole start or goal is among them.
    pub fn on_every_optimal_route(&self) -> impl ExactSizeIterator<Item = &M::State> + Clone {
        self.findings.on_every_optimal_route.iter().map(|&id| self.findings.graph.state(id))
    }

    /// The cells that some optimal route enters or starts on, in reading order. Fails only if
    /// memory is refused.
    ///
    /// ```
    /// use mazeroll::{Query, Step, audit};
    ///
    /// let level = audit(Step::new(), &"S...\n.#..\n..G.".parse()?, &Query::new())?;
    /// assert_eq!(level.on_any_optimal_route()?.len(), 8);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn on_any_optimal_route(&self) -> Result<Vec<Pos>> {
        on_any_optimal_route(DynRule::new(&self.rule), &self.grid, &self.findings.graph)
    }

    /// The states at which every route to a goal stops, however long it is, in order. These are the
    /// chokepoints: a player cannot go round them.
    pub fn on_every_route(&self) -> impl ExactSizeIterator<Item = &M::State> + Clone {
        self.findings.on_every_route.iter().map(|&id| self.findings.graph.state(id))
    }

    /// The cells where every optimal route stops, in whatever state, and those where every route does.
    pub(crate) fn unavoidable_cells(&self) -> Result<[Vec<Pos>; 2]> {
        let Findings { graph, on_every_optimal_route, on_every_route, .. } = &self.findings;
        if matches!(M::State::SHAPE, Shape::Cell(_)) {
            let cells = |ids: &[Id]| memory::collect(ids.iter().map(|&id| graph.state(id).pos()));
            return Ok([cells(on_every_optimal_route)?, cells(on_every_route)?]);
        }
        chokepoints::cells(graph, [on_every_optimal_route, on_every_route])
    }

    /// Dead ends, junctions and loops, if the rule is [`Step`](crate::Step). For a large unit they
    /// are those of the positions where it fits.
    pub fn floor_plan(&self) -> Option<&FloorPlan> {
        self.findings.floor_plan.as_ref()
    }

    /// The decisions on any route through this level, optimal or not, with every choice priced.
    /// Give it a [`Grade::route`](crate::Grade::route) to see what a player could have done
    /// instead.
    ///
    /// # Errors
    ///
    /// [`InvalidOption`](ErrorKind::InvalidOption) if the route stops where play cannot reach.
    pub fn decisions_on(
        &self,
        route: &Route<M::State, M::Move, M::Cost>,
    ) -> Result<Vec<Decision<M::State, M::Move, M::Cost>>> {
        let stops = memory::collect(
            route.stops().iter().map_while(|stop| self.findings.graph.states.find(stop)),
        )?;
        if let Some(stray) = route.stops().get(stops.len()) {
            let cause = format!(
                "the route stops at {}, which play cannot reach in this level",
                stray.pos()
            );
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        decision::along(&DynRule::new(&self.rule), &self.findings.graph, &stops)
    }

    /// All the best moves from any state. For one that play can reach this is a look-up; any other
    /// takes a search, and has the errors of one.
    pub fn hint(&self, state: impl Into<M::State>) -> Result<Hint<M::Move>> {
        let read = |graph: &GraphOf<M>, id| match graph.to_goal(id) {
            None => Hint::Stuck,
            Some(_) if graph.is_goal(id) => Hint::Arrived,
            Some(_) => {
                Hint::Moves(graph.tight_edges(id).map(|edge| graph.via(edge).clone()).collect())
            }
        };
        let state = state.into();
        if let Some(id) = self.findings.graph.states.find(&state) {
            return Ok(read(&self.findings.graph, id));
        }
        let rule = DynRule::new(&self.rule);
        let memory = &mut RequestMemory::default();
        let starts = &[state];
        let request = Request::check(rule, &self.grid, &self.query, Purpose::Audit, memory)?;
        check_state(rule, &request, "position", &starts[0])?;
        let request = &request.setting_off_from(starts);
        let graph = Workspace::default().ask(rule, request, Call::graph_around_optimal)?;
        Ok(graph.map_or(Hint::Stuck, |graph| read(&graph, 0)))
    }
}

impl<M: Movement> fmt::Debug for Audit<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit")
            .field("cost", &self.cost())
            .field("route_count", &self.route_count())
            .field("states", &self.findings.graph.len())
            .finish_non_exhaustive()
    }
}
