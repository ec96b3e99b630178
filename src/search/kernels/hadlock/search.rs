//! The turns of a search for detours, and when it is over.

use super::cell::Cell;
use super::dive::Piles;
use super::tolls::{ByWeight, Free, Tolls, Waiting};
use crate::error::Result;
use crate::search::kernels::bullseye::Bullseye;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::trail::Found;
use crate::space::scratch::{Buckets, Seen};
use crate::space::{Abort, Attempt, Floor, Measure};

#[derive(Clone, Default)]
pub(crate) struct Hadlock {
    closed: Seen,
    piles: Piles,
    waiting: Buckets<Waiting>,
}

impl Hadlock {
    pub(in crate::search) fn search(
        &mut self,
        request: &Request,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        let Self { closed, piles, waiting } = self;
        let bullseye = Bullseye::around(request.goals);
        let mut search =
            Search { closed, piles, request, floor: Floor::new(request.grid), bullseye };
        let start = Cell::start(search.floor.cells, request.starts[0], bullseye);
        let Some(ground) = request.kind.ground() else {
            return search.run(start, Free::default(), meter);
        };
        waiting.reset(ByWeight::USUAL_TOLL)?;
        let tolls = ByWeight { ground, centre: bullseye.centre, queue: waiting };
        search.run(start.with_receipt(), tolls, meter)
    }
}

struct Search<'a> {
    closed: &'a mut Seen,
    piles: &'a mut Piles,
    request: &'a Request<'a>,
    floor: Floor<'a>,
    bullseye: Bullseye<'a>,
}

impl Search<'_> {
    fn run(&mut self, start: Cell, mut tolls: impl Tolls, meter: &mut Meter) -> Attempt<Found> {
        let Self { request, bullseye, .. } = *self;
        let step = tolls.step();
        let ceiling = request.ceiling() / request.step_units();
        let by_portal = bullseye.shortest_by_portal(request).saturating_mul(step);
        let span = request.starts[0].manhattan(bullseye.centre);
        self.closed.reset(self.floor.cells.node_limit(), span)?;
        self.closed.claim(start.node)?;
        self.piles.reset(start)?;

        // A cell's key is its cost plus the lightest steps to the centre. So a goal's is above its
        // cost by no more than the radius of the group.
        let first_key = span as u64 * step;
        let mut key = first_key;
        // The cost of the cheapest goal so far, and its step in the trail.
        let mut best: Option<(u64, u32)> = None;
        loop {
            let least = key.saturating_sub(u64::from(bullseye.radius) * step);
            let is_out_of_range = least > ceiling.min(by_portal);
            if is_out_of_range || best.is_some_and(|(cost, _)| cost <= least) {
                break;
            }
            least.check()?;
            let expanded_before = self.piles.yet_to_step_away();
            while let Some((gap, last)) = self.dive(&mut tolls, meter)? {
                let arrival = (key - u64::from(gap) * step, last);
                best = Some(best.map_or(arrival, |best| best.min(arrival)));
                if arrival.0 == least {
                    break;
                }
            }
            let expanded = self.piles.yet_to_step_away() - expanded_before;
            let is_unbeatable = best.is_some_and(|(cost, _)| cost == least);
            match tolls.next_turn(expanded, &mut self.piles.stack)? {
                Some(turn) if !is_unbeatable => {
                    self.step_away(turn.stepping_away)?;
                    key = first_key + turn.excess;
                }
                _ => break,
            }
        }
        match best {
            Some((cost, last)) if cost <= ceiling.min(by_portal) => Ok(Found {
                cost: cost * request.step_units(),
                nodes: self.piles.trail.chain(last)?,
            }),
            _ if by_portal <= ceiling => Err(Abort::LostBet),
            _ => Err(Abort::NoRoute),
        }
    }

    fn dive(&mut self, tolls: &mut impl Tolls, meter: &mut Meter) -> Attempt<Option<(u32, u32)>> {
        let Self { request, floor, bullseye, .. } = *self;
        let keeps_trail = request.wants_route;
        match self.closed.words() {
            Some(words) => self.piles.dive(words, floor, bullseye, keeps_trail, tolls, meter),
            None => self.piles.dive(&mut *self.closed, floor, bullseye, keeps_trail, tolls, meter),
        }
    }

    fn step_away(&mut self, count: usize) -> Result<()> {
        match self.closed.words() {
            Some(words) => self.piles.step_away(count, words, self.floor.cells),
            None => self.piles.step_away(count, &mut *self.closed, self.floor.cells),
        }
    }
}

impl crate::search::kernels::Kernel for Hadlock {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut crate::search::trail::Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        crate::search::switch::running("Hadlock");
        let outcome = Hadlock::search(self, request, meter);
        if request.partial {
            std::mem::swap(trail, &mut self.piles.trail);
        }
        outcome
    }
}
