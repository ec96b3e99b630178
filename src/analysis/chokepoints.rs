//! The states that no route can avoid.
//!
//! They all lie on any one route, and a state there is unavoidable unless some detour jumps over
//! it. Where a cell holds many states, it can be unavoidable though none of them is.

use std::collections::{BTreeSet, HashMap, VecDeque};

use crate::error::Result;
use crate::grid::Pos;
use crate::memory::{self, TryGrow, refused};
use crate::rules::{Cost, State};
use crate::search::graph::{Graph, Id, Optimal};
use crate::space::scratch::{FoldHashing, Hashed, Pile, Seen};

/// Following best moves leads back to the route soonest, but finding them takes time. It is worth
/// that for so many states for each one on the route.
const GUIDED_PER_STOP: usize = 16;

/// In the order of play; empty if there is no route.
///
/// Go through the optimal states in order, and count the moves that have left those behind and not
/// yet arrived. A state is unavoidable if they all arrive at it.
pub(super) fn on_every_optimal_route(optimal: &Optimal) -> Result<Vec<Id>> {
    let mut arriving = memory::filled(0_usize, optimal.ids.len())?;
    arriving[..optimal.starts as usize].fill(1);
    let mut under_way = optimal.starts as usize;
    let mut unavoidable = Vec::new();
    for &rank in &optimal.order {
        under_way -= arriving[rank as usize];
        if under_way == 0 {
            unavoidable.try_push(optimal.ids[rank as usize])?;
        }
        let successors = optimal.successors(rank);
        if successors.is_empty() {
            // A route that ends on this goal avoids all that is left.
            break;
        }
        under_way += successors.len();
        successors.iter().for_each(|&next| arriving[next as usize] += 1);
    }
    Ok(unavoidable)
}

/// The same for routes of any cost, given the states on every optimal one.
///
/// Walk along one route, and at each of those look for a detour from anywhere behind that lands
/// further ahead. The looking stops at the first, and goes on from there when the next is needed.
/// So each state off the route is explored at most once, and most are never.
pub(super) fn on_every_route<S: State, V: Clone, C: Cost>(
    graph: &Graph<S, V, C>,
    candidates: &[Id],
) -> Result<Vec<Id>> {
    let onward = |&id: &Id| graph.best_edge(id).map(|edge| edge.to);
    let route = memory::collect(std::iter::successors(graph.optimal_starts().next(), onward))?;
    let mut detours = Detours::new(graph, &route)?;
    let mut candidates = candidates.iter().peekable();
    let mut unavoidable = Vec::new();
    for (index, here) in (0..).zip(&route) {
        if candidates.next_if_eq(&here).is_some() {
            let is_sole_goal = graph.goals() == [*here];
            if is_sole_goal || !detours.jump_over(index)? {
                unavoidable.try_push(*here)?;
            }
        }
        detours.leave(*here)?;
    }
    Ok(unavoidable)
}

/// The cells where every optimal route stops, and those where every route does, in the order of play.
/// `states` are the unavoidable ones, likewise.
pub(super) fn cells<S: State, V: Clone, C: Cost>(
    graph: &Graph<S, V, C>,
    states: [&[Id]; 2],
) -> Result<[Vec<Pos>; 2]> {
    let cell = |id: Id| graph.state(id).pos();
    let onward = |&id: &Id| graph.best_edge(id).map(|edge| edge.to);
    let route = std::iter::successors(graph.optimal_starts().next(), onward);
    let mut met = BTreeSet::new();
    let mut left = memory::collect(route.map(cell).filter(|&it| met.insert(it)))?;
    let mut narrow = |states: &[Id], is_optimal| {
        let mut sure = BTreeSet::from_iter(states.iter().map(|&id| cell(id)));
        let open = memory::collect(left.iter().copied().filter(|it| !sure.contains(it)))?;
        for cells in open.chunks(u64::BITS as usize) {
            let passed = always_passed(graph, cells, is_optimal)?;
            sure.extend((0..).zip(cells).filter(|(bit, _)| passed >> bit & 1 != 0).map(|it| it.1));
        }
        left.retain(|it| sure.contains(it));
        memory::copied(&left)
    };
    Ok([narrow(states[0], true)?, narrow(states[1], false)?])
}

/// A bit for each of the `cells` where every route stops. Each state keeps the bits that all the
/// ways to it share, and passes them on whenever it loses one.
fn always_passed<S: State, V: Clone, C: Cost>(
    graph: &Graph<S, V, C>,
    cells: &[Pos],
    is_optimal: bool,
) -> Result<u64> {
    let bits: HashMap<Pos, u64, FoldHashing> =
        (0..).zip(cells).map(|(bit, &it)| (it, 1 << bit)).collect();
    let mut shared = memory::filled(None::<u64>, graph.len())?;
    let starts = if is_optimal {
        memory::collect(graph.optimal_starts())
    } else {
        memory::collect(graph.starts())
    }?;
    let mut pending = VecDeque::from_iter(starts.into_iter().map(|start| (start, 0)));
    while let Some((id, passed)) = pending.pop_front() {
        let passed = passed | bits.get(&graph.state(id).pos()).unwrap_or(&0);
        let now = shared[id as usize].map_or(passed, |before| before & passed);
        if shared[id as usize].replace(now) == Some(now) || graph.is_goal(id) {
            continue;
        }
        for edge in graph.edges(id).filter(|&edge| !is_optimal || graph.is_tight(id, edge)) {
            pending.try_reserve(1).map_err(refused)?;
            pending.push_back((edge.to, now));
        }
    }
    Ok(graph.goals().iter().filter_map(|&goal| shared[goal as usize]).fold(u64::MAX, |a, b| a & b))
}

struct Detours<'a, S, V, C> {
    graph: &'a Graph<S, V, C>,
    on_route: Seen,
    /// Where each of those lies on it.
    indices: Hashed<u32>,
    /// The states on the route, and those that a detour has reached.
    seen: Seen,
    pending: Pile<Id>,
    /// The highest index that a detour lands on.
    furthest: u32,
    guided_left: usize,
}

impl<'a, S: State, V: Clone, C: Cost> Detours<'a, S, V, C> {
    fn new(graph: &'a Graph<S, V, C>, route: &[Id]) -> Result<Self> {
        let mut detours = Self {
            graph,
            on_route: Seen::default(),
            indices: Hashed::default(),
            seen: Seen::default(),
            pending: Pile::default(),
            furthest: 0,
            guided_left: GUIDED_PER_STOP * route.len(),
        };
        detours.on_route.reset(graph.len(), graph.len())?;
        detours.seen.reset(graph.len(), graph.len())?;
        for (index, &id) in (0..).zip(route) {
            detours.on_route.claim(id)?;
            detours.seen.claim(id)?;
            detours.indices.entry(id, index)?;
        }
        graph.starts().try_for_each(|start| detours.reach(start))?;
        Ok(detours)
    }

    /// Whether a detour from behind this index on the route lands beyond it.
    fn jump_over(&mut self, index: u32) -> Result<bool> {
        let mut batch = Pile::default();
        while self.furthest <= index && !self.pending.is_empty() {
            batch.clear();
            if self.guided_left > 0 {
                self.guided_left -= 1;
                batch.extend(self.pending.pop().into_iter())?;
            } else {
                // Breadth first, which is the order in which states lie in memory.
                std::mem::swap(&mut batch, &mut self.pending);
            }
            for &id in batch.iter() {
                if self.graph.is_goal(id) {
                    // A detour to another goal avoids all that is left.
                    self.furthest = u32::MAX;
                }
                self.leave(id)?;
            }
        }
        Ok(self.furthest > index)
    }

    #[inline(always)]
    fn leave(&mut self, from: Id) -> Result<()> {
        let graph = self.graph;
        if self.guided_left == 0 {
            return graph.edges(from).try_for_each(|edge| self.reach(edge.to));
        }
        // The best moves go on top.
        for are_tight in [false, true] {
            let mut edges =
                graph.edges(from).filter(|&edge| graph.is_tight(from, edge) == are_tight);
            edges.try_for_each(|edge| self.reach(edge.to))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn reach(&mut self, id: Id) -> Result<()> {
        if self.on_route.has(id) {
            self.furthest = self.indices.get(id).unwrap_or(0).max(self.furthest);
        }
        self.pending.push_if(self.seen.claim(id)?, id)
    }
}
