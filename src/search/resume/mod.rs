//! A search for a route that goes on from frame to frame, while the grid changes.
//!
//! It is plain A*, which keeps what it has seen when the grid is edited: to begin again each time
//! would never end. So the route that it finds may have been cut meanwhile. Each cut is then
//! bridged by a *detour*, a small search from the last legal stop to any later one.
//!
//! That there is no route is harder to tell, since an edit may have opened one behind the search.
//! Where it cannot follow the edits it begins again, and in the end it is done in one go.

mod leg;

use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::call::{Call, Workspace};
use super::query::Query;
use super::request::Request;
use super::route::Route;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Direction, Pos};
use crate::memory::{self, refused};
use crate::rules::{Cost, DynRule, KeptKind, Movement, State, wrapped};
use crate::space::scratch::FoldHashing;
use crate::space::{Abort, Attempt};
use leg::Leg;

const MOST_SETBACKS: u8 = 3;

/// Tells one searcher's rule, as it is for a while, from any other.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edition(usize);

impl Edition {
    pub fn new() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The [`RouteSearch`] for a rule, for a field or a signature: `RouteSearchOf<Step8>`.
pub type RouteSearchOf<M> =
    RouteSearch<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;

/// A search for one route that is spread over several frames, by
/// [`Searcher::resume`](crate::Searcher::resume). Give one to each unit that waits for a route: it
/// holds only the states that it has seen.
///
/// ```
/// use mazeroll::{Grid, Progress, Query, RouteSearch, Searcher, Step};
///
/// let grid = Grid::from_fn(40, 40, |pos| pos.col == 20 && pos.row > 0)?;
/// let mut searcher = Searcher::new(Step::new());
/// let mut search = RouteSearch::new(Query::from_start((39, 19)).goal((39, 21)));
/// let route = loop {
///     match searcher.resume(&grid, &mut search, 50)? {
///         Progress::Searching => {} // until the next frame
///         Progress::Found(route) => break Some(route),
///         Progress::NoRoute => break None,
///     }
/// };
/// assert_eq!(route.unwrap().cost(), 80);
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone)]
pub struct RouteSearch<S = Pos, V = Direction, C = u64> {
    pub(super) query: Query<S, V, C>,
    pub(super) effort: Effort<S>,
}

/// How a [`RouteSearch`] stands after a call. [`Searcher::resume`](crate::Searcher::resume) returns
/// it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Progress<R> {
    /// The budget has run out. Call again.
    Searching,
    /// A route that is legal on the grid as it is now.
    Found(R),
    /// There is none on the grid as it is now.
    NoRoute,
}

#[derive(Clone)]
pub(super) struct Effort<S> {
    stage: Stage<S>,
    /// How often it has had to begin again.
    setbacks: u8,
}

#[derive(Clone, Default)]
enum Stage<S> {
    #[default]
    Fresh,
    /// The quickest back end has had one budget, and that was not enough.
    Tried,
    UnderWay(Box<UnderWay<S>>),
}

#[derive(Clone)]
struct UnderWay<S> {
    /// The rule and the ends, which marks may have moved.
    task: (Option<KeptKind>, Vec<S>, Vec<Pos>),
    edition: Edition,
    leg: Leg<S>,
    /// If the leg is a detour: the route that it mends.
    cut: Option<Cut<S>>,
}

#[derive(Clone)]
struct Cut<S> {
    stops: Vec<S>,
    /// The index of the stop from which no move leads to the next.
    last_legal: usize,
    /// The index of each stop after that.
    later: HashMap<S, usize, FoldHashing>,
}

impl<S, V, C> RouteSearch<S, V, C> {
    /// It has not begun. The query takes no `budget`, `partial`, `nearest` or `alphabetical`.
    pub fn new(query: Query<S, V, C>) -> Self {
        Self { query, effort: Effort { stage: Stage::Fresh, setbacks: 0 } }
    }

    pub(super) fn check(query: &Query<S, V, C>) -> Result<()> {
        let cause = if query.budget.is_some() || query.partial {
            "`resume` takes the budget of each call, and gives no partial route"
        } else if query.nearest || query.order.is_some() {
            "`nearest` and `alphabetical` take more than one search, so they cannot be resumed"
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::InvalidOption, cause))
    }
}

impl<S: fmt::Debug, V, C: fmt::Debug> fmt::Debug for RouteSearch<S, V, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RouteSearch").field("query", &self.query).finish_non_exhaustive()
    }
}

impl<S: State> Effort<S> {
    /// After any answer but `Searching`, and after an error, it is as new.
    pub fn advance<V: Clone, C: Cost>(
        &mut self,
        rule: (DynRule<S, V, C>, Edition),
        request: &Request<S, V, C>,
        workspace: &mut Workspace<S, C>,
        budget: u64,
    ) -> Result<Progress<Route<S, V, C>>> {
        let progress = self.take_turn(rule, request, workspace, budget);
        if !matches!(progress, Ok(Progress::Searching)) {
            *self = Self { stage: Stage::Fresh, setbacks: 0 };
        }
        progress
    }

    fn take_turn<V: Clone, C: Cost>(
        &mut self,
        (rule, edition): (DynRule<S, V, C>, Edition),
        request: &Request<S, V, C>,
        workspace: &mut Workspace<S, C>,
        budget: u64,
    ) -> Result<Progress<Route<S, V, C>>> {
        let mut solve =
            |budget| match workspace.ask(rule, &Request { budget, ..*request }, Call::route) {
                Err(error) if error.kind() == ErrorKind::BudgetExhausted => Ok(Progress::Searching),
                route => Ok(route?.map_or(Progress::NoRoute, Progress::Found)),
            };
        let under_way = match std::mem::take(&mut self.stage) {
            _ if self.setbacks >= MOST_SETBACKS => return solve(None),
            Stage::Fresh => {
                self.stage = Stage::Tried;
                return solve(Some(budget));
            }
            Stage::Tried => None,
            Stage::UnderWay(under_way) if under_way.is_for(request) => Some(under_way),
            Stage::UnderWay(_) => {
                self.setbacks += 1;
                None
            }
        };
        let outcome = wrapped::watching(|| {
            let mut under_way =
                under_way.map_or_else(|| UnderWay::new(rule, edition, request), Ok)?;
            // Weights open no way, unless there is a range. Nothing is known of any other change.
            let may_matter = request.max_cost.is_some() || under_way.task.0.is_none();
            under_way.leg.is_stale |= may_matter && under_way.edition != edition;
            under_way.edition = edition;
            let outcome = under_way.advance(rule, request, budget);
            if matches!(outcome, Err(Abort::OutOfBudget)) {
                self.stage = Stage::UnderWay(under_way);
            }
            outcome
        });
        match outcome? {
            Ok(route) => Ok(Progress::Found(route)),
            Err(Abort::NoRoute) => Ok(Progress::NoRoute),
            Err(Abort::OutOfBudget) => Ok(Progress::Searching),
            Err(Abort::LostBet) => {
                self.setbacks += 1;
                Ok(Progress::Searching)
            }
            Err(Abort::Overflow) => solve(None),
            Err(Abort::Failed(error)) => Err(error),
        }
    }
}

impl<S: State> UnderWay<S> {
    fn new<V: Clone, C: Cost>(
        rule: DynRule<S, V, C>,
        edition: Edition,
        request: &Request<S, V, C>,
    ) -> Attempt<Box<Self>> {
        let (starts, goals) = (memory::copied(request.starts)?, memory::copied(request.goals)?);
        let task = (KeptKind::of(request.kind), starts, goals);
        Ok(Box::new(Self { task, edition, leg: Leg::new(rule, request)?, cut: None }))
    }

    fn is_for<V, C>(&self, request: &Request<S, V, C>) -> bool {
        let (rule, starts, goals) = &self.task;
        *rule == KeptKind::of(request.kind) && starts == request.starts && goals == request.goals
    }

    /// It bets that what it has seen is still of use. If not, the search must begin again.
    fn advance<V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        mut budget: u64,
    ) -> Attempt<Route<S, V, C>> {
        loop {
            let stops =
                match &self.cut {
                    None => self.leg.advance(rule, request, &mut budget)?,
                    Some(cut) => {
                        let detour =
                            cut.asking(rule, request, |it| self.leg.advance(rule, it, &mut budget));
                        // The last legal stop may have become a trap.
                        cut.bridged(detour.map_err(|it| {
                            if let Abort::NoRoute = it { Abort::LostBet } else { it }
                        })?)?
                    }
                };
            let (route, is_whole) =
                Route::as_far_as_legal(rule, request, &mut stops.iter().cloned())?;
            if is_whole {
                let is_in_range = request.max_cost.is_none_or(|most| route.cost() <= most);
                let first_goal = stops.iter().position(|stop| request.is_goal(rule, stop));
                let has_arrived = is_in_range && first_goal == Some(stops.len() - 1);
                return if has_arrived { Ok(route) } else { Err(Abort::LostBet) };
            }
            let cut = self.cut.insert(Cut::new(stops, route.moves().len())?);
            self.leg = cut.asking(rule, request, |detour| Leg::new(rule, detour))?;
        }
    }
}

impl<S: State> Cut<S> {
    fn new(stops: Vec<S>, last_legal: usize) -> Result<Self> {
        let mut later = HashMap::default();
        later.try_reserve(stops.len() - last_legal).map_err(refused)?;
        later.extend(stops.iter().cloned().zip(0..).skip(last_legal + 1));
        Ok(Self { stops, last_legal, later })
    }

    /// Calls `work` with the request for a detour.
    fn asking<V: Clone, C: Cost, T>(
        &self,
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        work: impl FnOnce(&Request<S, V, C>) -> T,
    ) -> T {
        let is_end = |state: &S| self.later.contains_key(state) || request.is_goal(rule, state);
        let start = &self.stops[self.last_legal..=self.last_legal];
        let detour = request.setting_off_from(start).ending_on(&[]);
        work(&Request { predicate: Some(&is_end), ends_anywhere: false, max_cost: None, ..detour })
    }

    /// The stops with the detour in place, and without any loop that it makes.
    fn bridged(&self, detour: Vec<S>) -> Result<Vec<S>> {
        let rest =
            self.later.get(&detour[detour.len() - 1]).map_or(&[][..], |&at| &self.stops[at + 1..]);
        let all = memory::collect(self.stops[..self.last_legal].iter().chain(&detour).chain(rest))?;
        let mut last_visits = HashMap::<_, _, FoldHashing>::default();
        last_visits.try_reserve(all.len()).map_err(refused)?;
        last_visits.extend(all.iter().copied().zip(0_usize..));
        let after = |&stop: &&S| all.get(last_visits[stop] + 1).copied();
        memory::collect(std::iter::successors(Some(all[0]), after).cloned())
    }
}
