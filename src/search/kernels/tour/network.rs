//! The places where play can stop, the moves between them, and the targets that need a bit.

use crate::error::Result;
use crate::grid::Pos;
use crate::memory::{self, TryGrow};
use crate::rules::spec::Alias;
use crate::rules::{Cost, DynRule, Haul, State, Targets};
use crate::search::request::Request;
use crate::space::{Abort, Attempt, Node, StateTable, try_moves};

/// A bit for each target that no other implies.
pub(super) type Wanted = u128;

pub(super) struct Network<C> {
    /// How many bits are in use.
    pub targets: u32,
    /// By place: where its links begin. One more entry ends the last.
    first_links: Vec<usize>,
    links: Vec<TourLink<C>>,
    is_end: Vec<bool>,
}

pub(super) struct TourLink<C> {
    pub to: Node,
    pub cost: C,
    pub collects: Wanted,
}

/// A move that passes over some target.
struct Pickup {
    link: usize,
    /// The target that it sets off from, if any.
    from: Option<usize>,
    /// Sorted, and with that one among them.
    targets: Vec<usize>,
}

impl<C: Cost> Network<C> {
    pub const START: Node = 0;

    pub fn without_places(targets: u32) -> Self {
        Self { targets, first_links: vec![0], links: Vec::new(), is_end: Vec::new() }
    }

    /// From the next place.
    pub fn add_link(&mut self, link: TourLink<C>) -> Result<()> {
        self.links.try_push(link)
    }

    /// The next place has all its links.
    pub fn end_place(&mut self, is_end: bool) -> Result<()> {
        self.first_links.try_push(self.links.len())?;
        self.is_end.try_push(is_end)
    }

    /// It bets that play stays inside the grid, and that few enough targets need a bit.
    pub fn explore<S: State, V: Clone>(
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        targets: &Targets,
        alias: &Alias<Haul, S>,
    ) -> Attempt<Self> {
        let start = alias.of_state(&request.starts[0]);
        let mut places = StateTable::<Pos>::new(request.grid, usize::MAX)?;
        places.intern(start.pos())?;
        let mut network = Self::without_places(0);
        let mut pickups = Vec::new();
        while let Some(&pos) = places.states().get(network.places()) {
            // A user's rule may wander off the grid for ever.
            if !request.grid.contains(pos) {
                return Err(Abort::LostBet);
            }
            let from = targets.index_of(pos);
            try_moves(&rule, request.grid, &(alias.to_state)(pos.into()), |_, next, cost| {
                let haul = alias.of_state(&next);
                let passed = memory::collect(targets.collected(haul))?;
                if !passed.is_empty() {
                    pickups.try_push(Pickup {
                        link: network.links.len(),
                        from,
                        targets: passed,
                    })?;
                }
                network.add_link(TourLink { to: places.intern(haul.pos())?, cost, collects: 0 })
            })?;
            network
                .end_place(request.ends_anywhere || request.goals.binary_search(&pos).is_ok())?;
        }

        let left = memory::collect(targets.left(start))?;
        let implied = implications(&pickups, targets.cells().len())?;
        if left.iter().any(|&target| implied[target].is_none()) {
            return Err(Abort::NoRoute);
        }
        network.give_bits(&spread_out(needed(left, &implied)), &pickups)?;
        Ok(network)
    }

    fn give_bits(&mut self, needed: &[usize], pickups: &[Pickup]) -> Attempt<()> {
        if needed.len() > Wanted::BITS as usize {
            return Err(Abort::LostBet);
        }
        self.targets = needed.len() as u32;
        for pickup in pickups {
            for (bit, target) in needed.iter().enumerate() {
                let is_entered =
                    pickup.from != Some(*target) && pickup.targets.binary_search(target).is_ok();
                self.links[pickup.link].collects |= Wanted::from(is_entered) << bit;
            }
        }
        Ok(())
    }

    /// At the start.
    pub fn wanted(&self) -> Wanted {
        Wanted::MAX.unbounded_shr(Wanted::BITS - self.targets)
    }

    pub fn places(&self) -> usize {
        self.is_end.len()
    }

    #[inline]
    pub fn links(&self, place: Node) -> &[TourLink<C>] {
        &self.links[self.first_links[place as usize]..self.first_links[place as usize + 1]]
    }

    /// Whether play ends here once all is collected.
    #[inline]
    pub fn is_end(&self, place: Node) -> bool {
        self.is_end[place as usize]
    }
}

/// For each target, those that every move to it passes over. `None` if no move leads to it.
fn implications(pickups: &[Pickup], targets: usize) -> Result<Vec<Option<Vec<usize>>>> {
    let mut implied: Vec<Option<Vec<usize>>> = memory::filled(None, targets)?;
    for pickup in pickups {
        // A move that sets off from a target is never the first to collect it.
        for &target in pickup.targets.iter().filter(|&&target| Some(target) != pickup.from) {
            let common = implied[target].get_or_insert_with(|| pickup.targets.clone());
            common.retain(|other| pickup.targets.binary_search(other).is_ok());
        }
    }
    Ok(implied)
}

/// Drops one target at a time, so that of two which imply each other one stays.
fn needed(mut targets: Vec<usize>, implied: &[Option<Vec<usize>>]) -> Vec<usize> {
    for index in (0..targets.len()).rev() {
        let target = targets[index];
        let implies_it = |&other: &usize| {
            other != target
                && implied[other].as_ref().is_some_and(|all| all.binary_search(&target).is_ok())
        };
        if targets.iter().any(implies_it) {
            targets.remove(index);
        }
    }
    targets
}

/// Reorders them so that any run lies all over the grid. A group then takes long to collect, and so
/// gives a high bound.
fn spread_out(targets: Vec<usize>) -> Vec<usize> {
    let mut ranked = Vec::from_iter(targets.into_iter().enumerate());
    // With their bits reversed, the ranks 0, 1, 2, 3 come as 0, 2, 1, 3.
    ranked.sort_unstable_by_key(|(rank, _)| rank.reverse_bits());
    ranked.into_iter().map(|(_, target)| target).collect()
}
