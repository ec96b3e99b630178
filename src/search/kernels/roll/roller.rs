//! Which search the roll kernel takes, and under which guide.

use super::ball::Chart;
use super::guides::{ByAim, ByManhattan, ByMoves};
use super::one_way::OneWay;
use super::two_way::TwoWay;
use crate::rules::Minimize;
use crate::rules::spec::Kind;
use crate::search::kernels::Kernel;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::switch;
use crate::search::trail::{Found, Trail};
use crate::space::{Abort, Attempt};

#[derive(Clone, Default)]
pub(crate) struct Roller {
    one_way: OneWay,
    two_way: TwoWay,
}

impl Kernel for Roller {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        switch::running("Roll");
        let Kind::Roll(minimize) = request.kind else { unreachable!("it serves only a ball") };
        let chart = Chart::new(request.grid, request.goals.first().copied().unwrap_or_default());
        match (request.starts, request.goals, minimize, request.predicate) {
            (&[start], &[goal], Minimize::Cells, None) => {
                // The Manhattan bound does not hold past a portal. So this leaves them out, and
                // bets that no route through one is shorter.
                let by_portal = request.shortest_by_portal(start, goal);
                let capped =
                    Request { max_cost: Some(request.ceiling().min(by_portal)), ..*request };
                match self.without_portals(&capped, chart, trail, meter) {
                    Err(Abort::NoRoute) if by_portal <= request.ceiling() => trail.clear(),
                    outcome => return outcome,
                }
            }
            (_, [_], Minimize::Moves, None) => {
                return self.one_way.search(request, chart, ByMoves, trail, meter);
            }
            _ => {}
        }
        let guide = ByAim { aim: &request.aim(), chart: &chart, minimize };
        self.one_way.search(request, chart, guide, trail, meter)
    }
}

impl Roller {
    fn without_portals(
        &mut self,
        request: &Request,
        chart: Chart,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        // The search from both ends keeps no trail, and looks at states that play may not reach.
        if !request.wants_route && !meter.is_limited() && TwoWay::suits(request) {
            match self.two_way.distance(request, chart, &mut self.one_way.closed, meter) {
                Err(Abort::LostBet) => switch::giving_way(),
                cost => return Ok(Found { cost: cost?, nodes: Vec::new() }),
            }
        }
        let manhattan = request.span() as u64;
        self.one_way.search(request, chart, ByManhattan { manhattan }, trail, meter)
    }
}
