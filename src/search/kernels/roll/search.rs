//! Which guide the roll kernel takes, and what it makes of the outcome.

use super::ball::{Ball, Chart};
use super::guides::{ByAim, ByCells, ByMoves, Guide};
use super::play::Play;
use crate::error::Result;
use crate::grid::{Axis, Pos};
use crate::memory;
use crate::rules::Minimize;
use crate::rules::spec::Kind;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::{Buckets, Seen};
use crate::space::{Abort, Attempt, Ice, Numbering, Rolls};

#[derive(Clone, Default)]
pub(crate) struct Roller {
    done: Seen,
    queue: Buckets<Ball>,
    /// Its nodes are the balls' bits, in rows or in columns.
    trail: Trail,
}

impl Roller {
    pub(in crate::search) fn search(
        &mut self,
        request: &Request,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        let rolls = &mut Rolls::default();
        let Kind::Roll(minimize) = request.kind else { return Err(Abort::LostBet) };
        let chart = &Chart::new(request.grid, request.goals.first().copied().unwrap_or_default());
        let mut search = Search { memory: self, request, chart, rolls, meter };
        let simple = match (request.starts, request.goals, minimize) {
            _ if request.predicate.is_some() => Err(Abort::LostBet),
            (&[start], &[goal], Minimize::Cells) => search.without_portals(start, goal),
            (_, [_], Minimize::Moves) => search.run(ByMoves, request.ceiling()),
            _ => Err(Abort::LostBet),
        };
        let (cost, last) = match simple {
            Err(Abort::LostBet) => {
                search.run(ByAim { aim: &request.aim(), chart, minimize }, request.ceiling())
            }
            outcome => outcome,
        }?;
        let nodes = if request.wants_route { self.stops(request, last)? } else { Vec::new() };
        Ok(Found { cost, nodes })
    }

    /// The stops up to a step of the trail, numbered by rows.
    fn stops(&self, request: &Request, last: u32) -> Result<Vec<u32>> {
        let [by_row, by_col] = Axis::BOTH.map(|axis| Numbering::along(request.grid, axis));
        let first_in_column = by_col.node(Pos::new(0, 0));
        let in_row = |bit| {
            if bit < first_in_column { bit } else { by_row.node(by_col.pos(bit).transposed()) }
        };
        let mut stops = memory::collect(self.trail.chain(last)?.into_iter().map(in_row))?;
        // On a stop tile, a ball changes its axis without moving.
        stops.dedup();
        Ok(stops)
    }
}

struct Search<'a, 'm> {
    memory: &'a mut Roller,
    request: &'a Request<'a>,
    chart: &'a Chart,
    rolls: &'a mut Rolls,
    meter: &'a mut Meter<'m>,
}

impl Search<'_, '_> {
    /// Counting the cells rolled away from the goal does not work past a portal. So this leaves
    /// them out, and declines once a route through one might be shorter.
    fn without_portals(&mut self, start: Pos, goal: Pos) -> Attempt<(u64, u32)> {
        let ceiling = self.request.ceiling();
        let by_portal = self.request.shortest_by_portal(start, goal);
        let manhattan = start.manhattan(goal) as u64;
        match self.run(ByCells { manhattan }, ceiling.min(by_portal)) {
            Err(Abort::NoRoute) if by_portal <= ceiling => Err(Abort::LostBet),
            outcome => outcome,
        }
    }

    /// The goal's cost, and its step in the trail.
    fn run(&mut self, guide: impl Guide, ceiling: u64) -> Attempt<(u64, u32)> {
        let Self { request, chart, .. } = *self;
        let grid = request.grid;
        let Roller { done, queue, trail } = &mut *self.memory;
        done.reset(Chart::states(grid), request.span())?;
        queue.reset(Ice::LONGEST.min(grid.rows().max(grid.cols())))?;
        trail.clear();
        self.rolls.forget();
        for &start in request.starts {
            for axis in Axis::BOTH {
                let ball = chart.ball(start, axis, Trail::START);
                queue.push(guide.first_level(ball), ball)?;
            }
        }
        let trail = request.wants_route.then_some(trail);
        Play { grid, chart, guide, ceiling, queue, trail, rolls: self.rolls, meter: self.meter }
            .until_goal(done)
    }
}

impl crate::search::kernels::Kernel for Roller {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut crate::search::trail::Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        crate::search::switch::running("Roll");
        let outcome = Roller::search(self, request, meter);
        if request.partial {
            std::mem::swap(trail, &mut self.trail);
        }
        outcome
    }
}
