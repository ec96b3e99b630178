//! Forks in a route, and what each way on is worth.

use crate::error::Result;
use crate::grid::{Direction, Pos};
use crate::memory::{self, TryGrow};
use crate::rules::internal::Arithmetic;
use crate::rules::{Cost, Movement};
use crate::search::graph::{Edge, GraphOf, Id};

/// A state on a route, the start included and the goal excluded, whose legal moves lead to two or
/// more different states other than the one just left.
///
/// [`Branches::decisions`](crate::Branches::decisions) lists those of an optimal route, and
/// [`Audit::decisions_on`](crate::Audit::decisions_on) those of any route.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision<S = Pos, V = Direction, C = u64> {
    index: usize,
    state: S,
    choices: Vec<Choice<S, V, C>>,
}

impl<S, V, C> Decision<S, V, C> {
    /// How many moves of the route come before it: its index in
    /// [`Route::stops`](crate::Route::stops).
    pub fn index(&self) -> usize {
        self.index
    }

    /// Where it lies.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Every legal move from here except turning back.
    pub fn choices(&self) -> &[Choice<S, V, C>] {
        &self.choices
    }
}

/// A legal move, and what it is worth. [`Decision::choices`] lists them.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice<S = Pos, V = Direction, C = u64> {
    via: V,
    to: S,
    outlook: Outlook<C>,
}

impl<S, V, C: Copy> Choice<S, V, C> {
    /// The move.
    pub fn via(&self) -> &V {
        &self.via
    }

    /// The state after it.
    pub fn to(&self) -> &S {
        &self.to
    }

    /// How it compares with the best move from the same state.
    pub fn outlook(&self) -> Outlook<C> {
        self.outlook
    }
}

/// What a move is worth, if play is perfect afterwards. Match on [`Choice::outlook`] to tell a
/// detour from a fatal mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outlook<C = u64> {
    /// No move from here is better.
    Best,
    /// The goal then costs this much more.
    Extra(C),
    /// No goal can be reached afterwards.
    Fatal,
    /// Not a best move. [`branches`](crate::branches) looks no further than that; an audit says it
    /// only where the extra cost is too large to hold.
    Worse,
}

pub(super) type DecisionOf<M> =
    Decision<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;

/// The moves from `here` that do not turn back to `left`.
#[inline]
fn onward<M: Movement>(
    rule: &M,
    graph: &GraphOf<M>,
    left: Option<Id>,
    here: Id,
) -> impl Iterator<Item = Edge> {
    let turns_back = move |left: Id, next: Id| {
        next == left || rule.turns_back(graph.state(left), graph.state(here), graph.state(next))
    };
    graph.edges(here).filter(move |edge| !left.is_some_and(|left| turns_back(left, edge.to)))
}

#[inline]
pub(super) fn is_decision<M: Movement>(
    rule: &M,
    graph: &GraphOf<M>,
    left: Option<Id>,
    here: Id,
) -> bool {
    if let Some(exits) = graph.reversible_exits(here) {
        // Past the start, one of them only leads back.
        return exits > 1 + u32::from(left.is_some());
    }
    let mut ways = onward(rule, graph, left, here).map(|edge| edge.to);
    ways.next().is_some_and(|first| ways.any(|other| other != first))
}

/// The decisions along a chain of states.
pub(super) fn along<M: Movement>(
    rule: &M,
    graph: &GraphOf<M>,
    stops: &[Id],
) -> Result<Vec<DecisionOf<M>>> {
    let mut decisions = Vec::new();
    for (index, &here) in stops.iter().enumerate() {
        let left = index.checked_sub(1).map(|before| stops[before]);
        if is_decision(rule, graph, left, here) {
            let choices = onward(rule, graph, left, here).map(|edge| Choice {
                via: graph.via(edge).clone(),
                to: graph.state(edge.to).clone(),
                outlook: outlook::<M>(graph, here, edge),
            });
            let state = graph.state(here).clone();
            let choices = memory::collect(choices)?;
            decisions.try_push(Decision { index, state, choices })?;
        }
    }
    Ok(decisions)
}

fn outlook<M: Movement>(graph: &GraphOf<M>, from: Id, edge: Edge) -> Outlook<M::Cost> {
    match (graph.to_goal(from), graph.to_goal(edge.to)) {
        _ if graph.is_tight(from, edge) => Outlook::Best,
        _ if !graph.is_complete => Outlook::Worse,
        (Some(best), Some(rest)) => rest
            .checked_add(graph.cost(edge))
            .map_or(Outlook::Worse, |cost| Outlook::Extra(cost.excess_over(best))),
        _ => Outlook::Fatal,
    }
}
