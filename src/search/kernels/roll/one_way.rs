//! A* from the starts, on any terrain. After a stop tile, an arrow or a portal, a ball gets both
//! axes.

use super::ball::{Ball, Chart};
use super::guides::Guide;
use crate::error::Result;
use crate::grid::{Axis, Grid};
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::{Buckets, Claims, Offer, Seen};
use crate::space::{Abort, Attempt, Ice, Numbering, Reach, Rest, Rolls};

#[derive(Clone, Default)]
pub(super) struct OneWay {
    pub closed: Seen,
    /// Each ball comes with the step in the trail that led to it.
    queue: Buckets<(Ball, u32)>,
    rolls: Rolls,
}

impl OneWay {
    pub fn search<G: Guide>(
        &mut self,
        request: &Request,
        chart: Chart,
        guide: G,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        let (grid, ceiling) = (request.grid, request.ceiling());
        let Self { closed, queue, rolls } = self;
        closed.reset(grid.walls(Axis::Horizontal).bits(), request.span())?;
        queue.reset(G::MOST_RISE_PER_CELL * Ice::longest_on(grid))?;
        rolls.forget();
        for &start in request.starts {
            for ball in Axis::BOTH.map(|axis| chart.ball(start, axis)) {
                queue.push(guide.first_level(ball), (ball, Trail::START))?;
            }
        }
        // A limit counts the cells that the trail takes.
        let kept = (request.wants_route || meter.is_limited()).then_some(&mut *trail);
        let mut search = RollingAStar { grid, chart, guide, ceiling, trail: kept, rolls, meter };
        let last = loop {
            let last = match closed.words() {
                Some(words) if Ice::new(grid).is_plain() => search.run::<true>(queue, words),
                Some(words) => search.run::<false>(queue, words),
                None => search.run::<false>(queue, &mut *closed),
            }?;
            if let Some(last) = last {
                break last;
            }
        };
        Ok(Found { cost: guide.cost(queue.level()), nodes: trail.chain(last)? })
    }
}

struct RollingAStar<'a, 'm, G> {
    grid: &'a Grid,
    chart: Chart,
    guide: G,
    ceiling: u64,
    trail: Option<&'a mut Trail>,
    rolls: &'a mut Rolls,
    meter: &'a mut Meter<'m>,
}

impl<G: Guide> RollingAStar<'_, '_, G> {
    /// The goal's step in the trail, or `None` once there is a quicker form of `closed`. If
    /// `PLAIN`, the ice has only walls.
    #[inline(never)]
    fn run<const PLAIN: bool>(
        &mut self,
        queue: &mut Buckets<(Ball, u32)>,
        mut closed: impl Claims,
    ) -> Attempt<Option<u32>> {
        let Self { chart, guide, ceiling, .. } = *self;
        let cells = Numbering::of(self.grid);
        let ice = Ice::new(self.grid);
        let ice = if PLAIN { ice.known_plain() } else { ice };
        while !closed.is_outgrown() {
            let mut next = queue.pop()?;
            if next.is_none() || guide.cost(queue.level()) > ceiling {
                return Err(Abort::NoRoute);
            }
            let mut expanded = 0;
            while let Some((ball, mut step)) = next {
                next = queue.pop_from_list();
                if !closed.claim(ball.bit)? {
                    continue;
                }
                let bound = guide.bound(ball);
                let is_goal = bound == 0 && guide.is_goal(ball);
                if let Some(trail) = &mut self.trail {
                    let node = cells.node(chart.pos(ball));
                    step = trail.push(node, step)?;
                    if !is_goal {
                        self.meter.look_at(node)?;
                    }
                } else {
                    expanded += 1;
                }
                if is_goal {
                    return Ok(Some(step));
                }

                let ball = chart.turned(ball);
                if ice.is_stop(ball.bit as usize) {
                    // No wall halted it, so it may also go on along the axis that it came by.
                    queue.push(queue.level(), (ball, step))?;
                }
                let Some(Reach { lower, higher }) = ice.reach(ball.bit as usize) else {
                    self.roll_by_rule(ball, step, queue)?;
                    continue;
                };
                let roll = |cells: u32, sign: i32| {
                    let end = ball.rolled(sign * cells as i32);
                    let is_wanted = (cells != 0) & !closed.has(end.bit);
                    Offer {
                        is_wanted,
                        rise: guide.rise(cells.into(), bound, guide.bound(end)) as u32,
                        item: (end, step),
                    }
                };
                queue.offer([roll(higher, 1), roll(lower, -1)])?;
            }
            self.meter.spend(expanded)?;
        }
        Ok(None)
    }

    #[cold]
    #[inline(never)]
    fn roll_by_rule(
        &mut self,
        ball: Ball,
        step: u32,
        queue: &mut Buckets<(Ball, u32)>,
    ) -> Result<()> {
        let Self { grid, chart, guide, .. } = *self;
        for direction in chart.axis(ball).directions() {
            let rest = self.rolls.follow(grid, chart.pos(ball), direction)?;
            let Some(Rest { pos, cells, took_portal }) = rest else { continue };
            if took_portal && !G::ALLOWS_PORTALS {
                continue;
            }
            for end in Axis::BOTH.map(|axis| chart.ball(pos, axis)) {
                let rise = guide.rise(cells, guide.bound(ball), guide.bound(end));
                queue.push(queue.level() + rise, (end, step))?;
            }
        }
        Ok(())
    }
}
