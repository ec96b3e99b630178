//! The distance between two cells, by bidirectional Dijkstra on reduced costs.
//!
//! The searches take turns until one takes a state that the other has closed. A shortest route
//! then has a roll from a state that is closed forwards to one that is closed backwards. That roll
//! is still in both queues, whose levels give its cost.
//!
//! It bets that neither search meets a tile or a very long roll.

use super::ball::{Ball, Chart};
use super::course::{Approach, Course};
use crate::error::Result;
use crate::grid::Axis;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::switch;
use crate::space::scratch::{Buckets, Claims, Hashed, Offer, Seen};
use crate::space::{Abort, Attempt, Ice, Reach};

/// So many states are closed forwards for each one backwards. Those take twice as long, and many
/// are out of the start's reach.
const FORWARD_SHARE: u64 = 3;

/// Between nearer ends, one search is quicker. Tests take both on their small grids.
const LEAST_SPAN: usize = if cfg!(test) { 1 } else { 128 };

/// With more, it would most likely meet one.
const MOST_TILES: usize = 16;

#[derive(Clone, Default)]
pub(super) struct TwoWay {
    forward: Buckets<Ball>,
    backward: Buckets<Approach>,
    /// For the end of each queued approach, the levels from there to the goal.
    to_goal: Hashed<u64>,
}

/// The closed set has two bits for each state, side by side.
fn from_start(ball: Ball) -> u32 {
    2 * ball.bit
}

fn from_goal(ball: Ball) -> u32 {
    2 * ball.bit + 1
}

impl TwoWay {
    /// Among walls on under a tenth of the cells, this closes a half to a quarter of the states
    /// that one search would. Among more, it saves too few to pay for them.
    pub fn suits(request: &Request) -> bool {
        let has_few_walls = request.grid.open_squares() >= request.grid.cells() / 3 * 2;
        has_few_walls && request.span() >= LEAST_SPAN && request.grid.special_tiles() <= MOST_TILES
    }

    /// From the request's one start to its one goal, which is the chart's centre.
    pub fn distance(
        &mut self,
        request: &Request,
        chart: Chart,
        closed: &mut Seen,
        meter: &mut Meter,
    ) -> Attempt<u64> {
        switch::running("TwoWay");
        let grid = request.grid;
        let start = Axis::BOTH.map(|axis| chart.ball(request.starts[0], axis));
        let course = &Course { ice: Ice::new(grid), chart, start };
        self.forward.reset(2 * Ice::longest_on(grid))?;
        self.backward.reset(2 * Ice::longest_on(grid))?;
        for axis in Axis::BOTH {
            self.forward.push(0, start[axis as usize])?;
            let goal = chart.ball(request.goals[0], axis);
            let Reach { lower, higher } = course.reach(goal)?;
            if lower == 0 || higher == 0 {
                self.backward.offer([course.first_approach(goal)?])?;
            }
        }
        let bits = u32::try_from(2 * grid.walls(Axis::Horizontal).bits() as u64)
            .or(Err(Abort::LostBet))?;
        closed.reset(bits as usize, 4 * request.span())?;
        // A search that is too short to pay for clearing an array is left to the other.
        let closed = closed.words().ok_or(Abort::LostBet)?;
        if course.ice.is_plain() {
            self.meet::<true>(course, closed, meter)?;
        } else {
            self.meet::<false>(course, closed, meter)?;
        }
        let cost = request.span() as u64 + self.join(course)?;
        if cost <= request.ceiling() { Ok(cost) } else { Err(Abort::NoRoute) }
    }

    /// Expands a bucket at a time, and leaves the state that both sides have come to in its queue.
    /// If `PLAIN`, the ice has only walls.
    #[inline(never)]
    fn meet<const PLAIN: bool>(
        &mut self,
        course: &Course,
        mut closed: &mut [u64],
        meter: &mut Meter,
    ) -> Attempt<()> {
        let ice = if PLAIN { course.ice.known_plain() } else { course.ice };
        let course = &Course { ice, ..*course };
        let (mut forward_work, mut backward_work) = (0, 0);
        loop {
            let (states, work) = if forward_work <= FORWARD_SHARE * backward_work {
                (self.expand_forward(course, &mut closed)?, &mut forward_work)
            } else {
                (self.expand_backward(course, &mut closed)?, &mut backward_work)
            };
            let Some(states) = states else { return Ok(()) };
            *work += states;
            meter.spend(states)?;
        }
    }

    /// How many states it has closed, or `None` if it has met the other search.
    #[inline(always)]
    fn expand_forward(
        &mut self,
        course: &Course,
        closed: &mut impl Claims,
    ) -> Attempt<Option<u64>> {
        let queue = &mut self.forward;
        let mut states = 0;
        let mut next = Some(queue.pop()?.ok_or(Abort::NoRoute)?);
        while let Some(ball) = next {
            if ball.is_at_centre() || closed.has(from_goal(ball)) {
                queue.push(queue.level(), ball)?;
                return Ok(None);
            }
            next = queue.pop_from_list();
            if closed.claim(from_start(ball))? {
                states += 1;
                let ball = course.chart.turned(ball);
                let Reach { lower, higher } = course.reach(ball)?;
                let roll = |cells: u32, sign: i32| {
                    let end = ball.rolled(sign * cells as i32);
                    let is_wanted = (cells != 0) & !closed.has(from_start(end));
                    Offer { is_wanted, rise: course.rise(ball, end, cells), item: end }
                };
                queue.offer([roll(higher, 1), roll(lower, -1)])?;
            }
        }
        Ok(Some(states))
    }

    /// The same backwards. The scan along a run ends at a closed state, since what lies beyond that
    /// is nearer to the goal by the other end of the run.
    #[inline(always)]
    fn expand_backward(
        &mut self,
        course: &Course,
        closed: &mut impl Claims,
    ) -> Attempt<Option<u64>> {
        let queue = &mut self.backward;
        let mut states = 0;
        let mut next = Some(queue.pop()?.ok_or(Abort::NoRoute)?);
        while let Some(approach) = next {
            let ball = course.chart.turned(approach.ball);
            if closed.has(from_start(ball)) {
                queue.push(queue.level(), approach)?;
                return Ok(None);
            }
            next = queue.pop_from_list();
            if closed.claim(from_goal(ball))? {
                states += 1;
                queue.offer([course.next_approach(approach)?, course.first_approach(ball)?])?;
            }
        }
        Ok(Some(states))
    }

    /// The fewest levels of a route by a roll that is in both queues.
    fn join(&mut self, course: &Course) -> Result<u64> {
        let Self { forward, backward, to_goal } = self;
        to_goal.clear();
        while let Some(Approach { ball, cells }) = backward.pop()? {
            let end = ball.rolled(cells);
            let levels = backward.level() - u64::from(course.rise(ball, end, cells.unsigned_abs()));
            let known = to_goal.entry(end.bit, levels)?;
            *known = levels.min(*known);
        }
        let mut fewest = u64::MAX;
        while let Some(ball) = forward.pop()?
            && forward.level() < fewest
        {
            if let Some(levels) = to_goal.get(ball.bit) {
                fewest = fewest.min(forward.level() + levels);
            }
        }
        Ok(fewest)
    }
}
