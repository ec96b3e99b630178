//! A map that is worked over once, so that each question about it is quick.
//!
//! `contraction` takes out the nodes that are cheap to bypass, and `landmarks` gives bounds on the
//! rest. A query `climb`s from both ends to that core, and crosses it with A*. Where a plain search
//! is quicker than that, a `trial` finds it out, and the map keeps nothing but its grid.

mod climb;
mod contraction;
mod hierarchy;
mod landmarks;
mod trial;

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::call::{Call, Workspace, verdict};
use super::request::Request;
use super::route::Route;
use super::{on_cells, switch};
use crate::error::Result;
use crate::grid::{Clearance, Grid, Pos};
use crate::memory;
use crate::rules::{Cost, DynRule, Movement, wrapped};
use crate::space::{BuiltIn, Numbering};
use climb::Climber;
use hierarchy::Hierarchy;

/// Works over a map that will not change, so that many distances and routes on it come quicker than
/// from a [`Searcher`](crate::Searcher), and just as exact.
///
/// It gains most in mazes, over weights and under a rule of your own. It takes a few seconds for a
/// million cells, and so pays from about a thousand questions on.
///
/// ```
/// use mazeroll::{Grid, Step, prepare};
///
/// let grid: Grid = "...#.\n.#...".parse()?;
/// let map = prepare(Step::new(), &grid)?;
/// assert_eq!(map.distance((1, 0), (0, 4))?, Some(7));
///
/// std::thread::scope(|threads| {
///     threads.spawn(|| assert_eq!(map.route((0, 0), (0, 2)).unwrap().unwrap().to_string(), "rr"));
/// });
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`regions`](crate::regions).
pub fn prepare<M: Movement<State = Pos>>(rule: M, grid: &Grid) -> Result<Prepared<M>> {
    let map = Map::of(DynRule::new(&rule), grid)?;
    Ok(Prepared(Arc::new((rule, map))))
}

/// The result of [`prepare`]. It keeps the rule and a copy of the grid, so it cannot go stale, as long
/// as any closure in the rule keeps giving the same answers. Threads can share it by reference, or
/// by a clone, which copies nothing.
///
/// Keep one for as long as the map stays as it is. For a map that is edited, use a
/// [`Searcher`](crate::Searcher).
pub struct Prepared<M: Movement<State = Pos>>(Arc<(M, Map<M::Cost>)>);

struct Map<C: Cost> {
    grid: Grid,
    hierarchy: Option<Hierarchy>,
    /// The working memory of each query that has ever been under way at the same time.
    idle: Mutex<Vec<Box<QueryMemory<C>>>>,
}

struct QueryMemory<C: Cost> {
    clearance: Clearance,
    workspace: Workspace<Pos, C>,
    climber: Climber,
}

impl<M: Movement<State = Pos>> Prepared<M> {
    /// As [`Searcher::distance`](crate::Searcher::distance). It saves spelling out the
    /// [`route`](Self::route).
    pub fn distance(&self, start: impl Into<Pos>, goal: impl Into<Pos>) -> Result<Option<M::Cost>> {
        let (rule, map) = &*self.0;
        map.distance(DynRule::new(rule), &(start.into(), goal.into()))
    }

    /// As [`Searcher::route`](crate::Searcher::route). Of equal routes it may give another.
    pub fn route(
        &self,
        start: impl Into<Pos>,
        goal: impl Into<Pos>,
    ) -> Result<Option<Route<Pos, M::Move, M::Cost>>> {
        let (rule, map) = &*self.0;
        map.route(DynRule::new(rule), &(start.into(), goal.into()))
    }

    /// The rule.
    pub fn rule(&self) -> &M {
        &self.0.0
    }

    /// The grid, as it was when it was prepared.
    pub fn grid(&self) -> &Grid {
        &self.0.1.grid
    }
}

impl<C: Cost> Map<C> {
    fn of<V: Clone>(rule: DynRule<Pos, V, C>, grid: &Grid) -> Result<Self> {
        let clearance = &mut Clearance::default();
        let hierarchy = trial::hierarchy(rule, &Request::without_ends(rule, grid, clearance)?)?;
        Ok(Self { grid: grid.try_clone()?, hierarchy, idle: Mutex::default() })
    }

    fn distance<V: Clone>(&self, rule: DynRule<Pos, V, C>, ends: &(Pos, Pos)) -> Result<Option<C>> {
        self.with_memory(|QueryMemory { clearance, workspace, climber }| {
            let request = &Request::between(rule, &self.grid, ends, clearance)?;
            match &self.hierarchy {
                Some(hierarchy) => climb(hierarchy, climber, rule, request),
                None => workspace.ask(rule, request, Call::distance),
            }
        })
    }

    fn route<V: Clone>(
        &self,
        rule: DynRule<Pos, V, C>,
        ends: &(Pos, Pos),
    ) -> Result<Option<Route<Pos, V, C>>> {
        self.with_memory(|QueryMemory { clearance, workspace, climber }| {
            let request = &Request::between(rule, &self.grid, ends, clearance)?;
            let Some(hierarchy) = &self.hierarchy else {
                return workspace.ask(rule, request, Call::route);
            };
            let Some(cost) = climb(hierarchy, climber, rule, request)? else { return Ok(None) };
            let mut stops = hierarchy.unpack(climber.ranks(hierarchy)?)?;
            // Play ends on the goal, but moves that cost nothing may have led on and back.
            stops.truncate(stops.iter().position(|&stop| stop == ends.1).map_or(0, |at| at + 1));
            if !BuiltIn::is_on_cells(request.kind) {
                return wrapped::watching(|| {
                    Route::through(rule, request, &mut stops.into_iter())
                })?
                .map(Some);
            }
            let cells = Numbering::of(request.floor);
            let nodes = memory::collect(stops.into_iter().map(|stop| cells.node(stop)))?;
            match on_cells::path(&request.ends_on_cells(), &nodes) {
                Ok(path) => Route::along(&rule, &self.grid, path, cost).map(Some),
                Err(abort) => verdict(abort, None).map(|()| None),
            }
        })
    }

    fn with_memory<T>(&self, work: impl FnOnce(&mut QueryMemory<C>) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut memory = spare.unwrap_or_else(|| {
            let (clearance, workspace, climber) = Default::default();
            Box::new(QueryMemory { clearance, workspace, climber })
        });
        let outcome = work(&mut memory);
        idle().push(memory);
        outcome
    }
}

fn climb<V: Clone, C: Cost>(
    hierarchy: &Hierarchy,
    climber: &mut Climber,
    rule: DynRule<Pos, V, C>,
    request: &Request<Pos, V, C>,
) -> Result<Option<C>> {
    switch::running("Hierarchy");
    let (start, goal) = (request.starts[0], request.goals[0]);
    if !request.is_goal(rule, &goal) {
        return Ok(None);
    }
    let units = climber.search(hierarchy, hierarchy.rank(start), hierarchy.rank(goal))?;
    Ok(units.map(|units| hierarchy.unit.cost(units)))
}

impl<M: Movement<State = Pos>> Clone for Prepared<M> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<M: Movement<State = Pos> + fmt::Debug> fmt::Debug for Prepared<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared").field("rule", self.rule()).finish_non_exhaustive()
    }
}
