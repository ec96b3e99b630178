//! The roll kernel's loop.

use super::ball::{Ball, Chart};
use super::guides::{Guide, Sense};
use crate::error::Result;
use crate::grid::{Axis, Grid};
use crate::search::meter::Meter;
use crate::search::trail::Trail;
use crate::space::scratch::{Buckets, Claims, Offer, Seen};
use crate::space::{Abort, Attempt, Ice, Reach, Rest, Rolls};

pub(super) struct Play<'a, 'm, G> {
    pub grid: &'a Grid,
    pub chart: &'a Chart,
    pub guide: G,
    pub ceiling: u64,
    pub queue: &'a mut Buckets<Ball>,
    /// If a route is wanted.
    pub trail: Option<&'a mut Trail>,
    pub rolls: &'a mut Rolls,
    pub meter: &'a mut Meter<'m>,
}

impl<G: Guide> Play<'_, '_, G> {
    /// Rolls the queued balls until one is on the goal. Gives its cost, and its step in the trail.
    pub fn until_goal(mut self, done: &mut Seen) -> Attempt<(u64, u32)> {
        let is_plain = Ice::new(self.grid).is_plain();
        loop {
            let last = match done.words() {
                Some(words) if is_plain => self.run::<true>(words),
                Some(words) => self.run::<false>(words),
                None => self.run::<false>(&mut *done),
            }?;
            if let Some(last) = last {
                return Ok((self.guide.cost(self.queue.level()), last));
            }
        }
    }

    /// `None` once there is a quicker form of `done`. If `PLAIN`, the ice has only walls.
    #[inline(never)]
    fn run<const PLAIN: bool>(&mut self, mut done: impl Claims) -> Attempt<Option<u32>> {
        let Self { guide, ceiling, .. } = *self;
        let chart = *self.chart;
        let ice = Ice::new(self.grid);
        let ice = if PLAIN { ice.known_plain() } else { ice };
        while !done.is_outgrown() {
            let mut next = self.queue.pop()?;
            if next.is_none() || guide.cost(self.queue.level()) > ceiling {
                return Err(Abort::NoRoute);
            }
            let mut expanded = 0;
            while let Some(mut ball) = next {
                next = self.queue.pop_from_list();
                if !done.claim(ball.state)? {
                    continue;
                }
                let bit = chart.bit(ball);
                if let Some(trail) = &mut self.trail {
                    ball.parent = trail.push(
                        crate::space::Numbering::of(self.grid).node(chart.pos(ball)),
                        ball.parent,
                    )?;
                }
                if guide.is_goal(ball) {
                    self.meter.spend(expanded)?;
                    return Ok(Some(ball.parent));
                }
                if self.meter.is_limited() {
                    self.meter
                        .look_at(crate::space::Numbering::of(self.grid).node(chart.pos(ball)))?;
                } else {
                    expanded += 1;
                }

                if ice.is_stop(bit as usize) {
                    // No wall halted it, so it may also go on along the axis that it came by.
                    self.queue.push(self.queue.level(), chart.rolled(ball, 0))?;
                }
                match ice.reach(bit as usize) {
                    Some(reach) => roll_straight(ball, reach, &chart, guide, &done, self.queue)?,
                    None => self.roll_by_rule(ball)?,
                }
            }
            self.meter.spend(expanded)?;
        }
        Ok(None)
    }

    #[cold]
    #[inline(never)]
    fn roll_by_rule(&mut self, ball: Ball) -> Result<()> {
        let Self { grid, chart, guide, .. } = *self;
        for direction in chart.axis(ball).directions() {
            let rest = self.rolls.follow(grid, chart.pos(ball), direction)?;
            let Some(Rest { pos, cells, took_portal }) = rest else { continue };
            if took_portal && !G::ALLOWS_PORTALS {
                continue;
            }
            for axis in Axis::BOTH {
                let next = chart.ball(pos, axis, ball.parent);
                self.queue.push(self.queue.level() + guide.rise(ball, next, cells), next)?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn roll_straight<G: Guide>(
    ball: Ball,
    reach: Reach,
    chart: &Chart,
    guide: G,
    done: &impl Claims,
    queue: &mut Buckets<Ball>,
) -> Result<()> {
    let high = chart.rolled(ball, reach.higher as i32);
    let low = chart.rolled(ball, -(reach.lower as i32));
    let is_high_new = (reach.higher != 0) & !done.has(high.state);
    let is_low_new = (reach.lower != 0) & !done.has(low.state);
    let high_rise = guide.straight_rise(ball, high, Sense::Ascending);
    let low_rise = guide.straight_rise(ball, low, Sense::Descending);
    if G::RISES_FAR {
        // `offer` is quicker, but takes only what falls within the ring.
        queue.push_if(is_high_new, queue.level() + high_rise, high)?;
        queue.push_if(is_low_new, queue.level() + low_rise, low)
    } else {
        queue.offer([
            Offer { is_wanted: is_high_new, rise: high_rise as u32, item: high },
            Offer { is_wanted: is_low_new, rise: low_rise as u32, item: low },
        ])
    }
}
