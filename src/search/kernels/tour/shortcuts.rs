//! A smaller network, for a few targets on a large grid.
//!
//! Between two moves that collect something, play may as well take a shortest way. So only the
//! places where such moves end are kept, and each link is that way and then one such move.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::network::{Network, TourLink, Wanted};
use crate::memory::{self, TryGrow, refused};
use crate::rules::Cost;
use crate::space::{Abort, Attempt, Node};

/// Each place that is kept takes a search of them all, and gets links to most of the others.
const LEAST_SHRINKING: usize = 8;

pub(super) struct Shortcuts<'a, C> {
    whole: &'a Network<C>,
    pub network: Network<C>,
    /// By kept place: its number in the whole network.
    places: Vec<Node>,
    /// By kept place and link.
    last_moves: Vec<Vec<Move>>,
}

/// A place in the whole network, and the index of one of its links.
type Move = (Node, usize);

/// The shortest ways from one place by moves that collect nothing.
struct Ways<C> {
    /// Each place in reach with its cost, the nearest first.
    reached: Vec<(Node, C)>,
    /// By place. `None` at the first.
    last_moves: Vec<Option<Move>>,
}

impl<'a, C: Cost> Shortcuts<'a, C> {
    /// `None` if too many places would be kept, or it would take more than the `most_work`.
    pub fn of(whole: &'a Network<C>, most_work: u64) -> Attempt<Option<Self>> {
        let links = (0..whole.places() as Node).flat_map(|place| whole.links(place));
        let kept = BTreeSet::from_iter(links.filter(|link| link.collects != 0).map(|link| link.to));
        let work = (kept.len() as u64 + 1) * whole.places() as u64;
        if (kept.len() + 1) * LEAST_SHRINKING > whole.places() || work > most_work {
            return Ok(None);
        }

        let mut shortcuts = Self {
            whole,
            network: Network::without_places(whole.targets),
            places: vec![Network::<C>::START],
            last_moves: Vec::new(),
        };
        while let Some(&place) = shortcuts.places.get(shortcuts.network.places()) {
            shortcuts.add_links_from(place)?;
        }
        Ok(Some(shortcuts))
    }

    fn add_links_from(&mut self, from: Node) -> Attempt<()> {
        let whole = self.whole;
        let ways = Ways::starting_at(whole, from)?;
        let mut cheapest: BTreeMap<(Node, Wanted), (C, Move)> = BTreeMap::new();
        for &(place, spent) in &ways.reached {
            let links = whole.links(place).iter().enumerate();
            for (index, link) in links.filter(|(_, link)| link.collects != 0) {
                let way = (sum(spent, link.cost)?, (place, index));
                let known = cheapest.entry((link.to, link.collects)).or_insert(way);
                *known = way.min(*known);
            }
        }
        // After the last target, play goes on to the nearest end.
        if let Some(&(end, cost)) = ways.reached.iter().find(|&&(place, _)| whole.is_end(place))
            && let Some(last_move) = ways.last_moves[end as usize]
        {
            cheapest.insert((end, 0), (cost, last_move));
        }

        let mut last_moves = Vec::new();
        for ((to, collects), (cost, last_move)) in cheapest {
            let to = self.keep(to)?;
            self.network.add_link(TourLink { to, cost, collects })?;
            last_moves.try_push(last_move)?;
        }
        self.network.end_place(whole.is_end(from))?;
        Ok(self.last_moves.try_push(last_moves)?)
    }

    /// Its number among the kept places.
    fn keep(&mut self, place: Node) -> Attempt<Node> {
        let number =
            self.places.iter().position(|&kept| kept == place).unwrap_or(self.places.len());
        if number == self.places.len() {
            self.places.try_push(place)?;
        }
        Ok(number as Node)
    }

    /// A route through the smaller network as one through the whole. Both are indices of links.
    pub fn spell_out(&self, route: &[usize]) -> Attempt<Vec<usize>> {
        let mut indices = Vec::new();
        let mut here = Network::<C>::START;
        for &shortcut in route {
            let ways = Ways::starting_at(self.whole, self.places[here as usize])?;
            let last_move = self.last_moves[here as usize][shortcut];
            let backwards = std::iter::successors(Some(last_move), |&(place, _)| {
                ways.last_moves[place as usize]
            });
            let first = indices.len();
            for (_, index) in backwards {
                indices.try_push(index)?;
            }
            indices[first..].reverse();
            here = self.network.links(here)[shortcut].to;
        }
        Ok(indices)
    }
}

impl<C: Cost> Ways<C> {
    /// By Dijkstra's method.
    fn starting_at(network: &Network<C>, first: Node) -> Attempt<Self> {
        let mut ways =
            Self { reached: Vec::new(), last_moves: memory::filled(None, network.places())? };
        let mut costs = memory::filled(None, network.places())?;
        costs[first as usize] = Some(C::ZERO);
        let mut queue = BinaryHeap::from([Reverse((C::ZERO, first))]);
        while let Some(Reverse((spent, place))) = queue.pop() {
            if costs[place as usize] != Some(spent) {
                continue;
            }
            ways.reached.try_push((place, spent))?;
            let links = network.links(place).iter().enumerate();
            for (index, link) in links.filter(|(_, link)| link.collects == 0) {
                let cost = sum(spent, link.cost)?;
                if costs[link.to as usize].is_none_or(|known| cost < known) {
                    costs[link.to as usize] = Some(cost);
                    ways.last_moves[link.to as usize] = Some((place, index));
                    queue.try_reserve(1).map_err(refused)?;
                    queue.push(Reverse((cost, link.to)));
                }
            }
        }
        Ok(ways)
    }
}

/// Only a search with wide costs can tell whether a cost that overflows is needed.
fn sum<C: Cost>(first: C, second: C) -> Attempt<C> {
    first.checked_add(second).ok_or(Abort::Overflow)
}
