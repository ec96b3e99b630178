//! Collecting, by the engine on fewer states and with a bound.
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
//! Where targets are few and places many, `shortcuts` first makes the network smaller.

mod bounds;
mod network;
mod shortcuts;

use crate::error::ErrorKind;
use crate::grid::{Grid, Pos};

use crate::rules::internal::Arithmetic;
use crate::rules::puzzle::Puzzle;
use crate::rules::spec::Private;
use crate::rules::{Cost, Movement, State};
use crate::search::engine::Ring;
use crate::search::general::General;
use crate::search::meter::Meter;
use crate::search::plan::Plan;
use crate::search::route::{Route, RouteOf, impure_rule};
use crate::search::stage::Stage;
use crate::space::{Abort, Attempt, Node};
use bounds::Bounds;
use network::{Network, Wanted};
use shortcuts::Shortcuts;

/// Searching a state takes as long as working out so many entries of the tables.
const ENTRIES_PER_STATE: usize = 8;

/// 64 MiB.
const MOST_ENTRIES: usize = 1 << 24;

const FIRST_GROUP: u32 = 2;
const GROUP_GROWTH: u32 = 2;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Visit {
    place: Node,
    wanted: Wanted,
}

impl State for Visit {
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
    type State = Visit;
    type Move = usize;
    type Cost = C;

    fn moves(&self, _: &Grid, from: &Visit, mut emit: impl FnMut(usize, Visit, C)) {
        for (index, link) in self.network.links(from.place).iter().enumerate() {
            let next = Visit { place: link.to, wanted: from.wanted & !link.collects };
            if self.bounds.of(next.place, next.wanted).is_some() {
                emit(index, next, link.cost);
            }
        }
    }
}

pub(in crate::search) fn route<M: Movement>(plan: &Plan<M>) -> Attempt<RouteOf<M>> {
    let Some(Puzzle::Collect(targets, alias)) = plan.rule.puzzle(Private) else {
        unreachable!("it serves only collecting");
    };
    let meter = &mut Meter::new(plan.budget.unwrap_or(u64::MAX), None);
    let network = Network::explore(plan, targets, &alias, meter)?;
    let indices = match Shortcuts::of(&network, meter)? {
        Some(shortcuts) => shortcuts.spell_out(&best_moves(&shortcuts.network, plan)?)?,
        None => best_moves(&network, plan)?,
    };
    // No budget is enough for a route of more moves.
    if plan.budget.is_some_and(|budget| indices.len() as u64 > budget) {
        return Err(Abort::Declined);
    }

    let mut route = Route::starting_at(plan.starts[0].clone());
    for index in indices {
        let mut moves = Vec::new();
        plan.rule.moves(plan.grid, route.end(), |via, to, cost| moves.push((via, to, cost)));
        let taken = moves.into_iter().nth(index);
        let (via, to, cost) = taken.ok_or_else(|| impure_rule(route.end().pos()))?;
        route.extend(plan.rule, plan.grid, via, to, cost)?;
    }
    Ok(route)
}

fn best_moves<M: Movement>(network: &Network<M::Cost>, plan: &Plan<M>) -> Attempt<Vec<usize>> {
    let start = Visit { place: Network::<M::Cost>::START, wanted: network.wanted() };
    let is_end = |visit: &Visit| visit.wanted == 0 && network.is_end(visit.place);
    let mut search = General::<Visit, u64, Ring>::default();
    let most_entries = MOST_ENTRIES.min(plan.most_states().saturating_mul(ENTRIES_PER_STATE));
    let mut group = FIRST_GROUP;
    loop {
        let bounds = &Bounds::new(network, group)?;
        let estimate =
            |visit: &Visit| M::Cost::of_steps(bounds.of(visit.place, visit.wanted).unwrap_or(0));
        let next_entries = Bounds::entries(network, group + GROUP_GROWTH);
        let can_grow = group < network.targets && next_entries <= most_entries;
        let budget = plan.budget.unwrap_or(u64::MAX);
        // The search gives way to larger groups once it has taken as long as their tables would.
        let patience = (next_entries / ENTRIES_PER_STATE) as u64;
        let is_last_round = !can_grow || budget <= patience;

        let stage = Stage { rule: &Tour { network, bounds }, grid: plan.grid, floor: plan.grid };
        let round = Plan {
            predicate: Some(&is_end),
            estimate: Some(&estimate),
            max_cost: plan.max_cost,
            budget: Some(if is_last_round { budget } else { patience }),
            state_limit: Some(plan.most_states()),
            ..Plan::between(stage, std::slice::from_ref(&start), &[])
        };
        match search.route(&round) {
            Err(Abort::Declined) if !is_last_round => {}
            Err(Abort::Failed(error))
                if !is_last_round && error.kind() == ErrorKind::StateLimit => {}
            outcome => return Ok(outcome?.moves().to_vec()),
        }
        group += GROUP_GROWTH;
    }
}
