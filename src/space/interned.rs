//! The states of any rule, numbered as its `moves` come up with them.

use super::attempt::Attempt;
use super::measure::Scale;
use super::numbering::Node;
use super::states::StateTable;
use super::traits::{Link, Space};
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

    fn node_limit(&self) -> Option<usize> {
        None
    }

    #[inline]
    fn pos(&self, node: Node) -> Pos {
        self.states.state(node).pos()
    }

    #[inline(always)]
    fn moves(&mut self, from: Node, offer: impl FnMut(Link<K>) -> Attempt<()>) -> Attempt<()> {
        self.moves_after(from, K::ZERO, offer)
    }

    #[inline(always)]
    fn moves_after(
        &mut self,
        from: Node,
        spent: K,
        mut offer: impl FnMut(Link<K>) -> Attempt<()>,
    ) -> Attempt<()> {
        let state = self.states.state(from).clone();
        try_moves(self.rule, self.grid, &state, |_, next, cost| {
            let cost = K::of(cost)?;
            if spent.plus(cost) > self.ceiling {
                return Ok(());
            }
            let to = self.states.intern(next)?;
            offer(Link { is_legal: to != from, way: 0, to, cost })
        })
    }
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
    rule.moves(grid, from, |via, to, cost| {
        if failure.is_none()
            && let Err(error) = each(via, to, cost)
        {
            failure = Some(error);
        }
    });
    failure.map_or(Ok(()), Err)
}
