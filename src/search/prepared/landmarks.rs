//! Lower bounds from landmarks and the triangle inequality, as in Goldberg and Harrelson's ALT.
//!
//! If a landmark is 90 from a node and 30 from the goal, the goal is at least 60 from that node. So
//! each node of the core has a *signature*: its cost to each landmark, and less its cost from each.
//! The bound is the greatest difference between two signatures. The landmarks stand round the rim of
//! the map, so that one lies behind nearly any goal.

use super::hierarchy::Moves;
use crate::error::Result;
use crate::grid::Pos;
use crate::memory::{self, TryGrow};
use crate::search::links::Links;
use crate::search::strong::strong_sets;
use crate::space::Frame;
use crate::space::scratch::Buckets;
use crate::union_find::UnionFind;

const LANDMARKS: usize = 16;

/// A part of the core with fewer nodes is searched without a bound.
const LEAST_GUIDED: usize = 12;

/// Costs are scaled down to fit in 16 bits, so that a signature is one line of the cache. These are
/// the most that counts, on the way to a landmark and from the core to a goal.
const MOST_COST: i16 = 12_000;
const MOST_EXIT: i16 = 8_000;
const NO_WAY: i16 = i16::MAX;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Signature([i16; 2 * LANDMARKS]);

/// Its nodes count from the first in the core.
pub(super) struct Landmarks {
    signatures: Vec<Signature>,
    /// No move joins two parts, in either direction. Each has landmarks of its own.
    pub parts: Vec<u32>,
    /// A cost loses so many low bits.
    shift: u32,
}

/// The moves of the core in one direction.
#[derive(Clone, Copy)]
struct Core<'a> {
    moves: &'a Moves,
    first: u32,
}

impl Core<'_> {
    #[inline(always)]
    fn moves(self, node: u32) -> impl Iterator<Item = (u32, u64)> {
        let moves = self.moves.of_node(self.first + node).iter();
        moves.map(move |it| (it.other_end - self.first, it.cost))
    }

    /// Dijkstra's algorithm.
    fn spread(self, sources: &[u32], costs: &mut [u64], grain: u32) -> Result<()> {
        let mut queue = Buckets::default();
        queue.reset(1023)?;
        costs.fill(u64::MAX);
        for &source in sources {
            costs[source as usize] = 0;
            queue.push(0, (source, 0))?;
        }
        while let Some((node, spent)) = queue.pop()? {
            if spent > costs[node as usize] {
                continue;
            }
            for (next, cost) in self.moves(node) {
                let (known, cost) = (&mut costs[next as usize], spent + cost);
                queue.push_if(cost < *known, cost >> grain, (next, cost))?;
                *known = cost.min(*known);
            }
        }
        Ok(())
    }
}

impl Landmarks {
    /// `cells` are by rank, and the moves go out of each node and into it.
    pub fn of(cells: &[Pos], first_in_core: u32, moves: [&Moves; 2], grain: u32) -> Result<Self> {
        let cells = &cells[first_in_core as usize..];
        let [out, into] = moves.map(|moves| Core { moves, first: first_in_core });
        let (parts, places) = place(cells, out)?;
        let signatures = memory::filled(Signature([0; 2 * LANDMARKS]), cells.len())?;
        let mut landmarks = Self { signatures, parts, shift: 0 };

        let is_symmetric = (0..cells.len() as u32).all(|node| out.moves(node).eq(into.moves(node)));
        let costs = &mut memory::filled(0, cells.len())?;
        for (lane, sources) in places.iter().enumerate() {
            into.spread(sources, costs, grain)?;
            if lane == 0 {
                landmarks.shift = shift_for(costs)?;
            }
            landmarks.write(lane, costs, 1);
            if !is_symmetric {
                out.spread(sources, costs, grain)?;
            }
            landmarks.write(LANDMARKS + lane, costs, -1);
        }
        Ok(landmarks)
    }

    fn write(&mut self, lane: usize, costs: &[u64], sign: i16) {
        for (signature, &cost) in self.signatures.iter_mut().zip(costs) {
            // Two costs that are cut off at the same height differ by less, so the bound still holds.
            let scaled = (cost >> self.shift).min(MOST_COST as u64) as i16;
            signature.0[lane] = sign * if cost == u64::MAX { NO_WAY } else { scaled };
        }
    }

    /// One signature for all the `exits` from the core, each with what it costs more than the best.
    pub fn aim(&self, exits: impl Iterator<Item = (u32, u64)>) -> Signature {
        let mut aim = Signature([i16::MIN; 2 * LANDMARKS]);
        for (node, extra) in exits {
            let extra = (extra >> self.shift).min(MOST_EXIT as u64) as i16;
            for (lane, own) in aim.0.iter_mut().zip(self.signatures[node as usize].0) {
                *lane = own.saturating_sub(extra).max(*lane);
            }
        }
        aim
    }

    /// `None` if no exit can be reached.
    #[inline(always)]
    pub fn bound(&self, node: u32, aim: &Signature) -> Option<u64> {
        let lanes = self.signatures[node as usize].0.iter().zip(&aim.0);
        let most = lanes.map(|(own, aim)| own.saturating_sub(*aim)).fold(0, i16::max);
        // Rounding may have added up to 1.
        let sure = (most as u64).saturating_sub(u64::from(self.shift > 0));
        (most <= MOST_COST + MOST_EXIT).then_some(sure << self.shift)
    }
}

/// It fits all but a few costs from a corner, so that one dear cell does not blur all the others.
fn shift_for(costs: &[u64]) -> Result<u32> {
    let mut reached = memory::collect(costs.iter().copied().filter(|&cost| cost != u64::MAX))?;
    if reached.is_empty() {
        return Ok(0);
    }
    let index = reached.len() - 1 - reached.len() / 100;
    let usual = *reached.select_nth_unstable(index).1;
    Ok(((usual + usual / 2) / MOST_COST as u64).checked_ilog2().map_or(0, |bits| bits + 1))
}

/// The part of each node, and for each landmark its node in each part. They stand in the part's
/// largest strongly connected set, which most routes pass through.
fn place(cells: &[Pos], out: Core) -> Result<(Vec<u32>, [Vec<u32>; LANDMARKS])> {
    let nodes = 0..cells.len() as u32;
    let pairs = memory::collect(
        nodes.clone().flat_map(|from| out.moves(from).map(move |(to, _)| (from, to))),
    )?;
    let mut parts = UnionFind::default();
    parts.grow_to(nodes.end)?;
    for &(from, to) in &pairs {
        parts.join(from, to);
    }
    let parts = parts.into_labels();
    let sets = strong_sets(nodes.end, &Links::of(nodes.end, &pairs)?)?;
    let members = Links::of(sets.count, &memory::collect(sets.of.iter().copied().zip(nodes))?)?;

    let mut largest = memory::filled(&[][..], parts.count as usize)?;
    for set in (0..sets.count).map(|set| members.from(set)) {
        let known = &mut largest[parts.of[set[0] as usize] as usize];
        *known = if set.len() > known.len() { set } else { known };
    }
    let mut places = <[Vec<u32>; LANDMARKS]>::default();
    for set in largest.into_iter().filter(|set| set.len() >= LEAST_GUIDED) {
        let own_cells = memory::collect(set.iter().map(|&node| cells[node as usize]))?;
        for (lane, spot) in places.iter_mut().zip(round_the_rim(Frame::around(&own_cells))) {
            let gaps = own_cells.iter().map(|cell| cell.manhattan(spot));
            lane.try_push(*gaps.zip(set).min().expect("a set has a node").1)?;
        }
    }
    Ok((parts.of, places))
}

/// Evenly along each side, from a corner on.
fn round_the_rim(Frame { first, last }: Frame) -> impl Iterator<Item = Pos> {
    const PER_SIDE: usize = LANDMARKS / 4;
    (0..PER_SIDE).flat_map(move |step| {
        let [rows, cols] =
            [last.row - first.row, last.col - first.col].map(|len| len / PER_SIDE * step);
        [
            Pos::new(first.row, first.col + cols),
            Pos::new(first.row + rows, last.col),
            Pos::new(last.row, last.col - cols),
            Pos::new(last.row - rows, first.col),
        ]
    })
}
