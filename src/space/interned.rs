//! The states of any rule, numbered as its `moves` come up with them.

use super::abort::Attempt;
use super::entry::{Entry, Link, Place};
use super::measure::{Measure, Scale};
use super::numbering::Node;
use super::scratch::{Pile, Table};
use super::states::StateTable;
use super::traits::Space;
use crate::grid::{Grid, Pos};
use crate::rules::{Cost, DynRule, Movement, State};

pub(crate) struct Interned<'a, S, V, C, K> {
    pub rule: DynRule<'a, S, V, C>,
    pub grid: &'a Grid,
    pub states: &'a mut StateTable<S>,
    /// States beyond it are not stored.
    pub ceiling: K,
}

impl<S: State, V: Clone, C: Cost, K: Scale<C>> Space for Interned<'_, S, V, C, K> {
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
        try_moves(&self.rule, self.grid, states.state(from), |_, next, cost| {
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
        let Self { rule, grid, ceiling, .. } = *self;
        let mut failure = None;
        for &Entry { place, cost: spent } in batch {
            let state = self.states.state(place.node()).clone();
            // One closure does it all. Passing a state on to another would copy it, and stall.
            rule.moves(grid, &state, |_, next, cost| {
                let outcome = match K::of(cost).map(|cost| spent.plus(cost)) {
                    Ok(cost) if cost <= ceiling => {
                        reach(self.states, next, Entry { place, cost }, costs, fresh)
                    }
                    outcome => outcome.map(drop),
                };
                if let Err(abort) = outcome {
                    failure.get_or_insert(abort);
                }
            });
            if let Some(abort) = failure {
                return Err(abort);
            }
        }
        Ok(())
    }
}

/// The `way` has the place of the state before, and the cost of this one.
#[inline(always)]
fn reach<S: State, K: Measure>(
    states: &mut StateTable<S>,
    state: S,
    way: Entry<K>,
    costs: &mut Table<K>,
    fresh: &mut Pile<Entry<K>>,
) -> Attempt<()> {
    let node = states.intern(state)?;
    // Nearly always this goes the way that the look-up went, so the branch is foreseen.
    if way.cost < costs.get(node) {
        *costs.entry(node)? = way.cost;
        fresh.push(Entry { place: Place::new(node, way.place.step()), ..way })?;
    }
    Ok(())
}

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
