//! A contracted graph, laid out for queries.

use super::contraction::{IN, NO_MOVE, NONE, Network, OUT};
use super::landmarks::Landmarks;
use crate::error::Result;
use crate::grid::Pos;
use crate::memory::{self, TryGrow, refused};
use crate::rules::{Cost, DynRule, Octile};
use crate::search::places::Places;
use crate::search::request::Request;
use crate::space::{BuiltIn, MOST_UNITS, Unit};

/// The core is laid out in squares of so many cells a side, so that a search stays in the cache.
const TILE: usize = 16;

/// Nodes are numbered by *rank*: in the order in which they were taken out, and then the core.
pub(super) struct Hierarchy {
    places: Places,
    /// By place.
    ranks: Vec<u32>,
    /// By rank.
    pub cells: Vec<Pos>,
    pub first_in_core: u32,
    /// The moves out of each node that lead up, or on within the core.
    pub out: Moves,
    /// The moves down into each node outside the core.
    pub into: Moves,
    pub landmarks: Landmarks,
    pub unit: Unit,
    /// As in `Queue::reset`.
    pub grain: u32,
}

pub(super) struct Moves {
    /// Where each node's begin, and where the last one's end.
    first: Vec<usize>,
    all: Vec<Move>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Move {
    pub other_end: u32,
    /// For a shortcut, the node that it stands in for.
    pub via: u32,
    pub cost: u64,
}

impl Moves {
    /// Those that go one way, of the `nodes` in this order.
    fn of(network: &Network, way: usize, nodes: &[u32], ranks: &[u32]) -> Result<Self> {
        let edges =
            |node: u32| network.edges[node as usize].iter().filter(|it| it.costs[way] != NO_MOVE);
        let mut moves = Self { first: memory::filled(0, nodes.len() + 1)?, all: Vec::new() };
        let count = (0..network.edges.len() as u32).map(|node| edges(node).count()).sum();
        moves.all.try_reserve_exact(count).map_err(refused)?;
        for (index, &node) in nodes.iter().enumerate() {
            moves.all.extend(edges(node).map(|edge| Move {
                other_end: ranks[edge.neighbor as usize],
                via: ranks.get(edge.via[way] as usize).copied().unwrap_or(NONE),
                cost: edge.costs[way],
            }));
            moves.first[index + 1] = moves.all.len();
        }
        Ok(moves)
    }

    #[inline(always)]
    pub fn of_node(&self, rank: u32) -> &[Move] {
        &self.all[self.first[rank as usize]..self.first[rank as usize + 1]]
    }

    fn truncate(&mut self, nodes: u32) {
        self.all.truncate(self.first[nodes as usize]);
        self.first.truncate(nodes as usize + 1);
        self.all.shrink_to_fit();
        self.first.shrink_to_fit();
    }

    /// The node that the cheapest move between these two stands in for, if it is a shortcut.
    fn via(&self, rank: u32, other_end: u32) -> u32 {
        let between = self.of_node(rank).iter().filter(|it| it.other_end == other_end);
        between.min_by_key(|it| it.cost).expect("a search has taken such a move").via
    }
}

impl Hierarchy {
    /// `None` if a route might cost more than units can hold.
    pub fn of<V: Clone, C: Cost>(
        rule: DynRule<Pos, V, C>,
        request: &Request<Pos, V, C>,
    ) -> Result<Option<Self>> {
        let mut network = Network::default();
        // No route without a loop costs more than the dearest move of each place.
        let (mut most, mut dearest) = (0_u64, (NONE, 0));
        let each = &mut |from: u32, to: u32, cost: u64| {
            let before = if dearest.0 == from { dearest.1 } else { 0 };
            (most, dearest) =
                (most.saturating_add(cost.saturating_sub(before)), (from, cost.max(before)));
            if from == to { Ok(()) } else { network.add_move([from, to], cost, NONE) }
        };
        let (places, unit) = if BuiltIn::is_on_cells(request.kind) {
            (Places::by_space(request.floor, request.kind, each)?, Unit::of(request.kind))
        } else {
            (Places::by_rule(rule, request, each)?, Unit::Fraction)
        };
        if most > MOST_UNITS {
            return Ok(None);
        }
        network.grow_to(places.len() as usize)?;
        let cells =
            memory::collect(request.open_cells().chain(places.strays.states().iter().copied()))?;
        let grain = if unit == Unit::Whole { 0 } else { C::GRAIN };
        Self::of_network(network, places, &cells, unit, grain).map(Some)
    }

    fn of_network(
        mut network: Network,
        places: Places,
        cells: &[Pos],
        unit: Unit,
        grain: u32,
    ) -> Result<Self> {
        let mut order = network.contract()?;
        let first_in_core = order.len();
        let mut ranks = memory::filled(NONE, cells.len())?;
        order.iter().zip(0..).for_each(|(&node, rank)| ranks[node as usize] = rank);
        let mut core = (0..).zip(&ranks).filter(|&(_, &rank)| rank == NONE);
        core.try_for_each(|(node, _)| order.try_push(node))?;
        order[first_in_core..].sort_unstable_by_key(|&node| {
            let Pos { row, col } = cells[node as usize];
            (row / TILE, col / TILE, node)
        });
        order.iter().zip(0..).for_each(|(&node, rank)| ranks[node as usize] = rank);

        let out = Moves::of(&network, OUT, &order, &ranks)?;
        let mut into = Moves::of(&network, IN, &order, &ranks)?;
        drop(network);
        let cells = memory::collect(order.iter().map(|&node| cells[node as usize]))?;
        let first_in_core = first_in_core as u32;
        // With no bound, buckets can be as wide as a step.
        let wide_grain = if grain > 0 { Octile::STEP_GRAIN } else { 0 };
        let landmarks = Landmarks::of(&cells, first_in_core, [&out, &into], wide_grain)?;
        into.truncate(first_in_core);
        Ok(Self { places, ranks, cells, first_in_core, out, into, landmarks, unit, grain })
    }

    /// For an open cell.
    #[inline]
    pub fn rank(&self, cell: Pos) -> u32 {
        self.ranks[self.places.find(cell).expect("each open cell is a place") as usize]
    }

    /// The cells of a route through these nodes, with each shortcut spelt out.
    pub fn unpack(&self, mut ahead: Vec<u32>) -> Result<Vec<Pos>> {
        ahead.reverse();
        let mut here = ahead.pop().expect("a route has a start");
        let mut stops = vec![self.cells[here as usize]];
        while let Some(&next) = ahead.last() {
            // A move is kept by its lower end, or within the core by the one that it leaves.
            let leads_down = next < here.min(self.first_in_core);
            match if leads_down { self.into.via(next, here) } else { self.out.via(here, next) } {
                NONE => {
                    stops.try_push(self.cells[next as usize])?;
                    (here, _) = (next, ahead.pop());
                }
                via => ahead.try_push(via)?,
            }
        }
        Ok(stops)
    }
}
