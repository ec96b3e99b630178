//! Held and Karp's bound on a walk to the keys that are left, as if no door were locked.
//!
//! That walk is a step to a first key, a spanning tree of them all, and a step to the end. A toll on
//! each key adds the same to every walk, which comes and goes once. But a tree may branch, and
//! tolls that are high where it does make the least tree more like a walk, and the bound closer.

use std::collections::HashMap;

use super::vault::{END, Keys, NONE, Vault};
use crate::error::Result;
use crate::grid::plane::set_bits;
use crate::memory;
use crate::space::scratch::FoldHashing;

/// The tolls are fitted once, to all the keys.
const FITTING_ROUNDS: i64 = 60;

pub(super) struct TreeBound {
    needed: Keys,
    /// By stop, and then by stop or last for the end.
    distances: Vec<Vec<u32>>,
    tolls: Vec<i64>,
    /// By the keys that are left: all but the first step.
    known: HashMap<Keys, i64, FoldHashing>,
}

fn each(keys: Keys) -> impl Iterator<Item = usize> {
    set_bits(keys).map(|key| key as usize)
}

impl TreeBound {
    pub fn new(vault: &Vault, needed: Keys) -> Result<Self> {
        let distances = memory::collect((0..vault.stops).map(|stop| vault.distances_from(stop)))?;
        let mut bound =
            Self { needed, distances, tolls: vec![0; vault.stops], known: HashMap::default() };
        if needed.count_ones() > 2 {
            bound.fit_tolls();
        }
        Ok(bound)
    }

    /// Subgradient ascent, with steps that shrink from the length of a usual link.
    fn fit_tolls(&mut self) {
        let mut best = (i64::MIN, self.tolls.clone());
        let mut usual = None;
        for round in 0..FITTING_ROUNDS {
            let mut links = vec![0; self.tolls.len()];
            let (first_cost, first) = self.first_step(Vault::START, self.needed);
            links[first] += 1;
            let cost = first_cost + self.rest(self.needed, |key| links[key] += 1);
            if cost > best.0 {
                best = (cost, self.tolls.clone());
            }
            let usual =
                *usual.get_or_insert(cost.min(NONE.into()) / i64::from(self.needed.count_ones()));
            let step = 1 + usual * (FITTING_ROUNDS - round).pow(2) / (4 * FITTING_ROUNDS.pow(2));
            each(self.needed).for_each(|key| self.tolls[key] += step * (links[key] - 2));
        }
        self.tolls = best.1;
    }

    #[inline]
    pub fn of(&mut self, place: usize, held: Keys) -> u64 {
        if place == END {
            return 0;
        }
        let to_end = self.distances[place][self.tolls.len()].into();
        let left = self.needed & !held;
        if left == 0 {
            return to_end;
        }
        let rest = self.known.get(&left).copied().unwrap_or_else(|| {
            let rest = self.rest(left, |_| {});
            // Without the memory it is only worked out again.
            if self.known.try_reserve(1).is_ok() {
                self.known.insert(left, rest);
            }
            rest
        });
        to_end.max((self.first_step(place, left).0 + rest).max(0) as u64)
    }

    /// The least cost of getting to one of the keys, and that key.
    #[inline]
    fn first_step(&self, from: usize, keys: Keys) -> (i64, usize) {
        let costs =
            each(keys).map(|key| (i64::from(self.distances[from][key]) + self.tolls[key], key));
        costs.min().expect("some key is left")
    }

    /// The least spanning tree by Prim's method, and the step to the end. `link` is shown each end of
    /// each link.
    fn rest(&self, keys: Keys, mut link: impl FnMut(usize)) -> i64 {
        let Self { distances, tolls, .. } = self;
        let to_end =
            each(keys).map(|key| (i64::from(distances[key][tolls.len()]) + tolls[key], key));
        let (mut sum, mut last) = to_end.min().expect("some key is left");
        link(last);
        let mut nearest = [(i64::MAX, 0); Keys::BITS as usize];
        let mut outside = keys & !(1 << last);
        while outside != 0 {
            let mut next = (i64::MAX, 0);
            for key in each(outside) {
                let steps = distances[last][key].min(distances[key][last]);
                nearest[key] =
                    nearest[key].min((i64::from(steps) + tolls[last] + tolls[key], last));
                next = next.min((nearest[key].0, key));
            }
            sum += next.0;
            last = next.1;
            outside &= !(1 << last);
            link(last);
            link(nearest[last].1);
        }
        sum - 2 * each(keys).map(|key| tolls[key]).sum::<i64>()
    }
}
