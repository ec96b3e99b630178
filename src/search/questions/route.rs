//! A least cost, or a route that has it.

use super::partial;
use super::walk::Walk;
use crate::error::ErrorKind;
use crate::grid::Grid;
use crate::rules::puzzle::Puzzle;
use crate::rules::spec::{Kind, Private, Shape};
use crate::rules::{Cost, DynRule, Movement, State};
use crate::search::call::{Call, Workspace};
use crate::search::kernels::{BitboardBfs, Kernel, pieces, props, tour};
use crate::search::meter::Meter;
use crate::search::on_cells;
use crate::search::request::Request;
use crate::search::route::Route;
use crate::search::switch::{self, prefers};
use crate::search::trail::{Answer, Found, Trail};
use crate::space::{Abort, Attempt, BuiltIn, Metric, Runs, Unit};

/// One expansion of `Steer`'s own space tries every length of run. With more states a cell than
/// this, that is too much work to count as one state of a budget.
const MOST_RUNS_AT_ONCE: usize = 32;

/// With no more, plain A* looks at fewer cells than it takes to measure the ways between them.
const VERY_FEW_KEYS: usize = 1;

#[derive(Clone, Copy, Debug)]
pub(super) enum Backend {
    Roll,
    Corridors,
    Hadlock,
    JumpPoints,
    OctileAStar,
    Dial,
    BitboardBfs,
    Pieces,
    Tour,
    Crates,
    Keys,
    /// A* on a built-in rule's own space.
    OnCells,
    /// A* on the states that the rule's `moves` come up with.
    OnStates,
    /// The same with the rule's own costs, which are wider than units.
    Wide,
}

impl<S: State, V: Clone, C: Cost> Call<'_, S, V, C> {
    #[inline]
    pub fn distance(&mut self, request: &Request<S, V, C>) -> Attempt<C> {
        match self.answer(request)? {
            Answer::Cost(cost) => Ok(cost),
            Answer::Route(route) => Ok(route.cost()),
            Answer::CutShort(_) => Err(Abort::OutOfBudget),
        }
    }

    /// About how many nanoseconds a distance takes, going by the work that is counted.
    pub(in crate::search) fn time(&mut self, request: &Request<S, V, C>) -> Attempt<u64> {
        let backend = self.choose(request, true);
        match self.distance(request) {
            Err(Abort::Failed(error)) if error.kind() == ErrorKind::OutOfMemory => {
                Err(error.into())
            }
            // Any other failure will come again when that question is really asked.
            _ => Ok(self.meter.spent() * backend.pace()),
        }
    }

    /// Any optimal route, or a partial one if the request allows that.
    pub fn route(&mut self, request: &Request<S, V, C>) -> Attempt<Route<S, V, C>> {
        let stops = match self.answer(&Request { wants_route: true, ..*request })? {
            Answer::Route(route) => match self.meter.allow_moves(route.moves().len()) {
                Err(Abort::OutOfBudget) if request.partial => route.into_stops_and_track().0,
                allowed => return allowed.map(|()| route),
            },
            Answer::CutShort(stops) => stops,
            Answer::Cost(_) => unreachable!("a route was asked for"),
        };
        partial::route_along(self.rule, request, &stops)
    }

    fn answer(&mut self, request: &Request<S, V, C>) -> Attempt<Answer<S, V, C>> {
        if !request.has_end() {
            return Err(Abort::NoRoute);
        }
        let mut outcome = self.run(self.choose(request, true), request);
        if matches!(outcome, Err(Abort::LostBet)) {
            switch::giving_way();
            outcome = self.run(self.choose(request, false), request);
        }
        self.or_wide(outcome, |call| call.run(Backend::Wide, request))
    }

    pub(super) fn run(
        &mut self,
        backend: Backend,
        request: &Request<S, V, C>,
    ) -> Attempt<Answer<S, V, C>> {
        let rule = self.rule;
        let Workspace { kernels, on_cells, on_states, wide, trail, walled_in } = self.workspace;
        let mut in_units = |kernel: &mut dyn Kernel, meter: &mut Meter| {
            request.in_units(|units| {
                trail.clear();
                let outcome = kernel.search(units, trail, meter);
                to_answer(rule, request, units, trail, outcome)
            })
        };
        let slowness = backend.slowness(request.kind, request.floor);
        walled_in.beside(request, slowness, &mut self.meter, |meter| match backend {
            Backend::Roll => in_units(kernels.roll.get(), meter),
            Backend::Corridors => in_units(kernels.corridors.get(), meter),
            Backend::Hadlock => in_units(kernels.hadlock.get(), meter),
            Backend::JumpPoints => in_units(kernels.jump_points.get(), meter),
            Backend::OctileAStar => in_units(kernels.octile.get(), meter),
            Backend::Dial => in_units(kernels.dial.get(), meter),
            Backend::BitboardBfs => kernels.bitboard_bfs.get().route(rule, request, meter),
            Backend::Pieces => pieces::route(rule, request, meter).map(Answer::Route),
            Backend::Tour => tour::route(rule, request, meter),
            Backend::Crates => props::route(rule, request, props::push),
            Backend::Keys => props::route(rule, request, props::key_to_key),
            Backend::OnCells => in_units(on_cells.get(), meter),
            Backend::OnStates => on_states.get().route(rule, request, meter),
            Backend::Wide => wide.get().route(rule, request, meter),
        })
    }

    /// It takes constant time, or the time to read the goals and the props. A kernel that has to bet on what it
    /// will meet is taken only if it `may_bet`.
    #[inline]
    fn choose(&self, request: &Request<S, V, C>, may_bet: bool) -> Backend {
        let kernel = match request.kind {
            // In every kernel, the starts cost nothing.
            _ if !request.start_costs.is_empty() => None,
            // To a goal test the ball has no bound, and only A* can use an estimate.
            Kind::Roll(_) => take(Backend::Roll, true, || {
                request.predicate.is_none() || request.estimate.is_none()
            }),
            Kind::Step
            | Kind::Step8(_)
            | Kind::Step8InMoves(_)
            | Kind::Weighted(_)
            | Kind::Weighted8(..) => Walk::of(request, may_bet, &self.meter).kernel(),
            Kind::Leap(_) | Kind::Steer(..) | Kind::WrappingRoll(..) | Kind::Lattice(..) => None,
            Kind::Custom if may_bet => self.kernel_for_other_rule(request),
            Kind::Custom => None,
        };
        kernel.unwrap_or_else(|| self.best_first(request))
    }

    fn kernel_for_other_rule(&self, request: &Request<S, V, C>) -> Option<Backend> {
        let cells = request.grid.cells();
        let is_plain = request.starts.len() == 1 && !request.has_goal_test();
        // These keep no trail that a partial route could be read from.
        let plays_puzzle = is_plain && !request.partial;
        match self.rule.puzzle(Private) {
            // It numbers the cells in 16 bits, and first makes tables for them all.
            Some(Puzzle::Pieces(..)) => {
                let serves = plays_puzzle && u16::try_from(cells - 1).is_ok();
                take(Backend::Pieces, serves, || self.meter.left() >= cells as u64)
            }
            Some(Puzzle::Collect { .. }) => take(Backend::Tour, plays_puzzle, || true),
            // These look at a state more than once, which a budget would not pay for.
            Some(Puzzle::Props(_, gait, _)) if plays_puzzle && !self.meter.is_limited() => {
                let keys = props::count_keys(request.grid).filter(|_| !gait.rolls());
                take(Backend::Crates, props::has_only_crates(request.grid), || true)
                    .or_else(|| take(Backend::Keys, keys.is_some(), || keys > Some(VERY_FEW_KEYS)))
            }
            Some(Puzzle::Props(..)) => None,
            // It bets that every move costs 1. The limits must leave room to lose that bet.
            None => {
                let serves = is_plain
                    && matches!(S::SHAPE, Shape::Cell(_))
                    && request.goals.iter().all(|&goal| request.grid.contains(goal))
                    && self.rule.is_done(request.grid, &request.starts[0]).is_none()
                    && self.meter.left() >= 2 * cells as u64
                    && request.most_states() >= cells;
                take(Backend::BitboardBfs, serves, || BitboardBfs::pays(self.rule, request))
            }
        }
    }

    /// The plainest that serves.
    pub(super) fn best_first(&self, request: &Request<S, V, C>) -> Backend {
        let has_own_space = match request.kind {
            // Its space skips the poses within a run, which only a plain route can do without.
            Kind::Steer(steering, _) => {
                let is_plain = !request.has_goal_test()
                    && request.start_costs.is_empty()
                    && request.estimate.is_none();
                // The other searches for the nearest place would pay for each pose again.
                let is_fair = !self.meter.is_limited()
                    || !request.nearest && request.kind.states_per_cell() <= MOST_RUNS_AT_ONCE;
                is_plain && is_fair && Runs::can_hold(request.floor, steering, request.starts.len())
            }
            kind => BuiltIn::is_on_cells(kind),
        };
        take(Backend::OnCells, has_own_space, || true)
            .or_else(|| take(Backend::OnStates, true, || true))
            .unwrap_or(Backend::Wide)
    }
}

/// The back end, if it `serves` the request, and is quicker than those that come after it.
#[inline(always)]
pub(super) fn take(
    backend: Backend,
    serves: bool,
    is_quicker: impl FnOnce() -> bool,
) -> Option<Backend> {
    (serves && prefers(backend, is_quicker)).then_some(backend)
}

impl Backend {
    /// Roughly its nanoseconds for each unit of work.
    fn pace(self) -> u64 {
        match self {
            Self::Corridors => 15,
            Self::Roll | Self::Dial => 22,
            Self::OctileAStar => 55,
            Self::JumpPoints => 160,
            _ => 35,
        }
    }

    /// Its time for one expansion, as a multiple of the quickest back end's. `walled_in` takes a
    /// share of that time.
    #[inline]
    fn slowness(self, kind: Kind, grid: &Grid) -> u64 {
        if matches!(self, Self::JumpPoints) {
            8
        } else if matches!(self, Self::OnCells) && Metric::of(kind, grid) != Metric::Free {
            4
        } else {
            1 + u64::from(matches!(self, Self::OctileAStar))
        }
    }
}

/// What a search in `units` came to, in the rule's own types.
#[inline]
fn to_answer<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    units: &Request,
    trail: &Trail,
    outcome: Attempt<Found>,
) -> Attempt<Answer<S, V, C>> {
    let route = |nodes: &[_], cost| -> Attempt<_> {
        Ok(Route::along(&rule, request.grid, on_cells::path(units, nodes)?, cost)?)
    };
    if request.partial && matches!(outcome, Err(Abort::OutOfBudget)) {
        let nearest = partial::nearest_of(units, on_cells::places(units, trail)?.iter())?;
        let (stops, _) = route(&trail.chain(nearest)?, C::ZERO)?.into_stops_and_track();
        return Ok(Answer::CutShort(stops));
    }
    let Found { cost, nodes } = outcome?;
    let cost = Unit::of(request.kind).cost(cost);
    if request.wants_route {
        route(&nodes, cost).map(Answer::Route)
    } else {
        Ok(Answer::Cost(cost))
    }
}
