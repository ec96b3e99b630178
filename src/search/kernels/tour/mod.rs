//! Collecting, by A* on fewer states and with a bound.
//!
//! The moves between the places where play can stop are listed once, each with the cells that it
//! collects. Most cells need no bit of their own: whatever collects `a` here collects `b` too.
//!
//! ```text
//! # # # # # #
//! . b b a b .      Only the slides along this row pass over `a`.
//! # . . # . #
//! ```
//!
//! The cells that remain are dealt into groups. For each, a table holds the exact cost to collect
//! any part of the group from any place, and the highest of those is the bound. Larger groups give
//! a closer bound and take longer to work out, so they grow only when a search has run as long.
//!
//! Where targets are few and places many, `shortcuts` first makes the network smaller. For a very
//! few, listing the moves would take longer than plain A* does, and a small budget cannot afford it.
//! Every stage looks at the same states again, so only the last search is paid for.

mod bounds;
mod network;
mod shortcuts;

use crate::error::ErrorKind;
use crate::grid::{Grid, Pos};
use crate::rules::puzzle::Puzzle;
use crate::rules::spec::{Kind, Private};
use crate::rules::{Cost, DynRule, Movement, State};
use crate::search::meter::Meter;
use crate::search::on_states::StateSearch;
use crate::search::request::Request;
use crate::search::route::{Route, impure_rule};
use crate::search::switch;
use crate::search::trail::Answer;
use crate::space::{Abort, Attempt, Node};
use bounds::Bounds;
use network::{Network, Wanted};
use shortcuts::Shortcuts;

/// Searching a state takes as long as working out so many entries of the tables.
const ENTRIES_PER_STATE: usize = 8;

/// 64 MiB.
const MOST_ENTRIES: usize = 1 << 24;

const VERY_FEW_TARGETS: usize = 2;

const FIRST_GROUP: u32 = 2;
const GROUP_GROWTH: u32 = 2;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Progress {
    place: Node,
    wanted: Wanted,
}

impl State for Progress {
    /// Outside every grid, so that states are hashed: there are far too many to file by cell.
    fn pos(&self) -> Pos {
        Pos::new(usize::MAX, usize::MAX)
    }
}

/// The network as a rule. A move is its index among those of its place.
struct Tour<'a, C> {
    network: &'a Network<C>,
    bounds: &'a Bounds,
}

impl<C: Cost> Movement for Tour<'_, C> {
    type State = Progress;
    type Move = usize;
    type Cost = C;

    fn moves(&self, _: &Grid, from: &Progress, mut emit: impl FnMut(usize, Progress, C)) {
        for (index, link) in self.network.links(from.place).iter().enumerate() {
            let next = Progress { place: link.to, wanted: from.wanted & !link.collects };
            if self.bounds.of(next.place, next.wanted).is_some() {
                emit(index, next, link.cost);
            }
        }
    }
}

pub(in crate::search) fn route<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    meter: &mut Meter,
) -> Attempt<Answer<S, V, C>> {
    switch::running("Tour");
    let Some(Puzzle::Collect { targets, stops_on_each, alias }) = rule.puzzle(Private) else {
        unreachable!("it serves only collecting");
    };
    let Request { grid, starts, .. } = *request;
    if targets.cells().len() <= VERY_FEW_TARGETS || meter.left() < grid.cells() as u64 {
        let to_furthest = |state: &S| {
            let left = targets.left(alias.of_state(state)).filter(|_| stops_on_each);
            let bounds = left.map(|target| rule.lower_bound(grid, state, targets.cells()[target]));
            bounds.chain(request.estimate.map(|estimate| estimate(state))).max().unwrap_or(C::ZERO)
        };
        let request = &Request { estimate: Some(&to_furthest), ..*request };
        return StateSearch::<S>::default().route(rule, request, meter);
    }

    let network = Network::explore(rule, request, targets, &alias)?;
    let limits = Request {
        max_cost: request.max_cost,
        state_limit: Some(request.most_states()),
        wants_route: true,
        ..Request::on(grid, grid, Kind::Custom)
    };
    let indices = match Shortcuts::of(&network, meter.left())? {
        Some(shortcuts) => shortcuts.spell_out(&best_moves(&shortcuts.network, limits, meter)?)?,
        None => best_moves(&network, limits, meter)?,
    };

    let mut route = Route::starting_at(starts[0].clone(), C::ZERO);
    for index in indices {
        let mut moves = Vec::new();
        rule.moves(grid, route.end(), |via, to, cost| moves.push((via, to, cost)));
        let taken = moves.into_iter().nth(index);
        let (via, to, cost) = taken.ok_or_else(|| impure_rule(route.end().pos()))?;
        route.extend(&rule, grid, via, to, cost)?;
    }
    Ok(Answer::Route(route))
}

/// The `limits` have no ends yet.
fn best_moves<C: Cost>(
    network: &Network<C>,
    limits: Request<Progress, usize, C>,
    meter: &mut Meter,
) -> Attempt<Vec<usize>> {
    let starts = &[Progress { place: Network::<C>::START, wanted: network.wanted() }];
    let is_end = |state: &Progress| state.wanted == 0 && network.is_end(state.place);
    let mut search = StateSearch::<Progress>::default();
    let most_entries = MOST_ENTRIES.min(limits.most_states().saturating_mul(ENTRIES_PER_STATE));
    let mut group = FIRST_GROUP;
    loop {
        let bounds = &Bounds::new(network, group)?;
        let estimate =
            |state: &Progress| C::of_steps(bounds.of(state.place, state.wanted).unwrap_or(0));
        let round =
            &Request { starts, predicate: Some(&is_end), estimate: Some(&estimate), ..limits };
        let tour = &Tour { network, bounds };
        let mut search = |meter: &mut Meter| match search.route(DynRule::new(tour), round, meter)? {
            Answer::Route(route) => Ok(route.moves().to_vec()),
            Answer::Cost(_) | Answer::CutShort(_) => unreachable!("a whole route was asked for"),
        };

        // The search gives way to larger groups once it has taken as long as their tables would.
        let next_entries = Bounds::entries(network, group + GROUP_GROWTH);
        let patience = (next_entries / ENTRIES_PER_STATE) as u64;
        if group >= network.targets || next_entries > most_entries || meter.left() <= patience {
            return search(meter);
        }
        match search(&mut Meter::new(Some(patience), None)) {
            Err(Abort::OutOfBudget) => {}
            Err(Abort::Failed(error)) if error.kind() == ErrorKind::StateLimit => {}
            outcome => return outcome,
        }
        group += GROUP_GROWTH;
    }
}
