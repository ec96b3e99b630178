//! The states of any rule, numbered as its `moves` come up with them.

use super::attempt::{Abort, Attempt};
use super::entry::{Entry, Link, Place};
use super::measure::{Measure, Scale};
use super::numbering::Node;
use super::scratch::{Pile, Table};
use super::states::StateTable;
use super::traits::Space;
use crate::grid::{Grid, Pos};
use crate::rules::{Movement, State};

pub(crate) struct Interned<'a, M: Movement, K> {
    pub rule: &'a M,
    pub grid: &'a Grid,
    pub states: &'a mut StateTable<M::State>,
    /// States beyond it are not stored.
    pub ceiling: K,
}

impl<M: Movement, K: Scale<M::Cost>> Space for Interned<'_, M, K> {
    type Cost = K;

    fn most_links(&self) -> usize {
        usize::MAX
    }

    fn node_limit(&self) -> Option<usize> {
        None
    }

    #[inline]
    fn pos(&self, node: Node) -> Pos {
        self.states.state(node).pos()
    }

    fn moves(&mut self, from: Node, mut offer: impl FnMut(Link<K>) -> Attempt<()>) -> Attempt<()> {
        // Only a search may add states, so here those that it never met are no moves.
        let states = &*self.states;
        try_moves(self.rule, self.grid, states.state(from), |_, next, cost| {
            match states.find(&next) {
                Some(to) => offer(Link { is_legal: to != from, way: 0, to, cost: K::of(cost)? }),
                None => Ok(()),
            }
        })
    }

    #[inline(always)]
    fn expand(
        &mut self,
        batch: &[Entry<K>],
        costs: &mut Table<K>,
        fresh: &mut Pile<Entry<K>>,
    ) -> Attempt<()> {
        let mut sink = Sink { states: self.states, costs, fresh, step: 0, failure: None };
        self.rule.expand_states(self.grid, batch, self.ceiling, &mut sink);
        sink.failure.map_or(Ok(()), Err)
    }
}

/// Where a rule's moves go.
struct Sink<'a, S, K> {
    states: &'a mut StateTable<S>,
    costs: &'a mut Table<K>,
    fresh: &'a mut Pile<Entry<K>>,
    /// In the trail, of the state being expanded.
    step: u32,
    failure: Option<Abort>,
}

impl<S: State, K: Measure> Sink<'_, S, K> {
    /// Not inlined, so that the rule's loop over its moves stays small enough to be unrolled.
    #[inline(never)]
    fn reach(&mut self, state: S, cost: K) {
        if let Err(error) = self.try_reach(state, cost) {
            self.fail(error.into());
        }
    }

    #[inline(always)]
    fn try_reach(&mut self, state: S, cost: K) -> crate::error::Result<()> {
        let node = self.states.intern(state)?;
        // Nearly always this goes the way that the look-up went, so the branch is foreseen.
        if cost < self.costs.get(node) {
            *self.costs.entry(node)? = cost;
            self.fresh.push(Entry { place: Place::new(node, self.step), cost })?;
        }
        Ok(())
    }

    #[cold]
    fn fail(&mut self, abort: Abort) {
        self.failure.get_or_insert(abort);
    }
}

/// As a method of the rule this is compiled beside its `moves`, which can then be inlined even
/// though its author did not ask for that.
trait Expand: Movement + Sized {
    #[inline(never)]
    fn expand_states<K: Scale<Self::Cost>>(
        &self,
        grid: &Grid,
        batch: &[Entry<K>],
        ceiling: K,
        sink: &mut Sink<Self::State, K>,
    ) {
        for &Entry { place, cost: spent } in batch {
            let state = sink.states.state(place.node()).clone();
            sink.step = place.step();
            self.moves(grid, &state, |_, next, cost| {
                match K::of(cost).map(|cost| spent.plus(cost)) {
                    Ok(total) if total <= ceiling => sink.reach(next, total),
                    Ok(_) => {}
                    Err(abort) => sink.fail(abort),
                }
            });
            if sink.failure.is_some() {
                return;
            }
        }
    }
}

impl<M: Movement> Expand for M {}

/// Calls `each` for the moves from a state, until it fails.
#[inline(always)]
pub(crate) fn try_moves<M: Movement, E>(
    rule: &M,
    grid: &Grid,
    from: &M::State,
    mut each: impl FnMut(M::Move, M::State, M::Cost) -> Result<(), E>,
) -> Result<(), E> {
    let mut failure = None;
    rule.moves(
        grid,
        from,
        #[inline(always)]
        |via, to, cost| {
            if failure.is_none()
                && let Err(error) = each(via, to, cost)
            {
                failure = Some(error);
            }
        },
    );
    failure.map_or(Ok(()), Err)
}
