//! The exact cost to collect any part of a small group of targets, from any place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::network::{Network, Wanted};
use crate::error::Result;
use crate::memory::{self, TryGrow, refused};
use crate::rules::Cost;
use crate::space::Node;

const HOPELESS: u32 = u32::MAX;

pub(super) struct Bounds {
    places: usize,
    /// The bits in a group.
    size: u32,
    groups: Vec<Group>,
    least_per_target: CostPerTarget,
}

/// No move collects targets for less each. Where moves collect few, as on foot, that says more
/// about many targets than any small group can.
#[derive(Clone, Copy)]
struct CostPerTarget {
    cost: u64,
    targets: u64,
}

struct Group {
    first_bit: u32,
    /// By the part of the group that is still wanted, and then by place.
    costs: Vec<u32>,
}

/// A link, as seen from where it ends.
#[derive(Clone, Copy)]
struct LinkBack {
    from: Node,
    cost: u32,
    collects: Wanted,
}

impl Bounds {
    /// How large the tables are for groups of this size.
    pub fn entries<C: Cost>(network: &Network<C>, size: u32) -> usize {
        let size = size.min(network.targets);
        (network.places() * first_bits(network.targets, size).count()).saturating_mul(1 << size)
    }

    pub fn new<C: Cost>(network: &Network<C>, size: u32) -> Result<Self> {
        let size = size.min(network.targets);
        let mut links_back = memory::filled(Vec::new(), network.places())?;
        for from in 0..network.places() as Node {
            for link in network.links(from) {
                // Rounding down keeps a bound true.
                let cost = link.cost.whole_steps().try_into().unwrap_or(u32::MAX);
                links_back[link.to as usize].try_push(LinkBack {
                    from,
                    cost,
                    collects: link.collects,
                })?;
            }
        }
        let mut groups = Vec::new();
        for first_bit in first_bits(network.targets, size) {
            groups.push(Group::new(network, &links_back, first_bit, size)?);
        }
        Ok(Self {
            places: network.places(),
            size,
            groups,
            least_per_target: CostPerTarget::best(&links_back),
        })
    }

    /// `None` if play cannot end from here.
    #[inline]
    pub fn of(&self, place: Node, wanted: Wanted) -> Option<u64> {
        let cost = |group: &Group| {
            let part = (wanted >> group.first_bit) as usize % (1 << self.size);
            group.costs[part * self.places + place as usize]
        };
        let by_groups = self.groups.iter().map(cost).max().filter(|&cost| cost != HOPELESS)?;
        Some(self.least_per_target.cost_of(wanted).max(by_groups.into()))
    }
}

impl CostPerTarget {
    fn best(links_back: &[Vec<LinkBack>]) -> Self {
        let collecting = links_back.iter().flatten().filter(|link| link.collects != 0);
        let rates = collecting.map(|link| Self {
            cost: link.cost.into(),
            targets: link.collects.count_ones().into(),
        });
        let best = rates.min_by(|a, b| (a.cost * b.targets).cmp(&(b.cost * a.targets)));
        best.unwrap_or(Self { cost: 0, targets: 1 })
    }

    #[inline]
    fn cost_of(self, wanted: Wanted) -> u64 {
        (u64::from(wanted.count_ones()) * self.cost).div_ceil(self.targets)
    }
}

/// The last group overlaps the one before, so that it is as large. With no targets there is one
/// empty group, for the way to the end.
fn first_bits(targets: u32, size: u32) -> impl Iterator<Item = u32> {
    let groups = targets.div_ceil(size.max(1)).max(1);
    (0..groups).map(move |group| (group * size).min(targets - size))
}

impl Group {
    /// A move can only make the wanted part smaller, so the parts are worked out in rising order.
    fn new<C: Cost>(
        network: &Network<C>,
        links_back: &[Vec<LinkBack>],
        first_bit: u32,
        size: u32,
    ) -> Result<Self> {
        let places = network.places();
        let mut costs = memory::filled(HOPELESS, places << size)?;
        let mut queue = BinaryHeap::new();
        for part in 0..1_usize << size {
            let (smaller, own) = costs.split_at_mut(part * places);
            let own = &mut own[..places];
            for (to, links_back) in links_back.iter().enumerate() {
                if part == 0 && network.is_end(to as Node) {
                    own[to] = 0;
                }
                for link in links_back {
                    let rest = part & !(link.collects >> first_bit) as usize;
                    if rest != part {
                        link.improve(own, smaller[rest * places + to]);
                    }
                }
            }
            spread(own, links_back, &mut queue)?;
        }
        Ok(Self { first_bit, costs })
    }
}

impl LinkBack {
    /// Whether this link, and then a way on that costs so much, is the best yet from its place.
    #[inline]
    fn improve(self, costs: &mut [u32], onward: u32) -> bool {
        let cost = onward.saturating_add(self.cost).min(HOPELESS - 1);
        let is_better = onward != HOPELESS && cost < costs[self.from as usize];
        if is_better {
            costs[self.from as usize] = cost;
        }
        is_better
    }
}

/// Dijkstra's method, backwards from every place that has a cost.
fn spread(
    costs: &mut [u32],
    links_back: &[Vec<LinkBack>],
    queue: &mut BinaryHeap<Reverse<(u32, Node)>>,
) -> Result<()> {
    queue.try_reserve(costs.len()).map_err(refused)?;
    let reached = costs.iter().zip(0..).filter(|&(&cost, _)| cost != HOPELESS);
    queue.extend(reached.map(|(&cost, place)| Reverse((cost, place))));
    while let Some(Reverse((cost, place))) = queue.pop() {
        if cost != costs[place as usize] {
            continue;
        }
        for link in &links_back[place as usize] {
            if link.improve(costs, cost) {
                queue.try_reserve(1).map_err(refused)?;
                queue.push(Reverse((costs[link.from as usize], link.from)));
            }
        }
    }
    Ok(())
}
