//! The straight rolls between a start and a goal, forwards and backwards.
//!
//! A ball halts on a cell only if it sets off from the run that ends there. It gets into that run
//! at the start, or at an *entrance*, where a crossing run ends:
//!
//! ```text
//! . # . . . .
//! # b . a . G #      Going back from G finds a. From a, one scan goes on to b,
//! . . . # . .        and another turns up the column by which a ball comes to a.
//! ```
//!
//! So a state has two moves backwards, as it has two forwards, and neither needs a loop.

use super::ball::{Ball, Chart};
use crate::space::scratch::Offer;
use crate::space::{Abort, Attempt, Ice, Reach};

/// A ball that gets to a closed state of the backward search by rolling so many `cells` up its
/// line.
#[derive(Clone, Copy, Default)]
pub(super) struct Approach {
    pub ball: Ball,
    pub cells: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub ice: Ice<'a>,
    /// Its centre is the goal.
    pub chart: Chart,
    /// In its row and in its column.
    pub start: [Ball; 2],
}

impl Course<'_> {
    /// The reduced cost of a roll of so many `cells` along a line. The potential is the average of
    /// the two Manhattan bounds, so a cell counts 0 on the way from the start to the goal, 2 on the
    /// way back, and 1 outside that stretch. A route costs their sum plus the Manhattan distance.
    #[inline(always)]
    pub fn rise(&self, from: Ball, to: Ball, cells: u32) -> u32 {
        let start = self.start_on_axis_of(from).along;
        let potential = |at: i32| at.min(start) - at.min(0);
        cells.wrapping_add_signed(potential(to.along) - potential(from.along))
    }

    /// How far a ball rolls each way along its line.
    #[inline(always)]
    pub fn reach(&self, ball: Ball) -> Attempt<Reach> {
        let cell = ball.bit as usize;
        self.ice.reach(cell).filter(|_| !self.ice.is_stop(cell)).ok_or(Abort::LostBet)
    }

    /// The shortest approach to the `end` of a run.
    #[inline(always)]
    pub fn first_approach(&self, end: Ball) -> Attempt<Offer<Approach>> {
        let step = 2 * i32::from(self.ice.is_closed_below(end.bit as usize)) - 1;
        self.step_back(Approach { ball: end, cells: 0 }, step)
    }

    /// The next longer approach to the same cell.
    #[inline(always)]
    pub fn next_approach(&self, last: Approach) -> Attempt<Offer<Approach>> {
        self.step_back(last, 2 * i32::from(last.cells < 0) - 1)
    }

    #[inline(always)]
    fn step_back(&self, last: Approach, step: i32) -> Attempt<Offer<Approach>> {
        let stride = self.chart.stride(last.ball);
        let entrance = self.ice.next_entrance(last.ball.bit as usize, step, stride);
        let (mut cells, mut is_wanted) = entrance.ok_or(Abort::LostBet)?;
        let start = self.start_on_axis_of(last.ball);
        if start.across == last.ball.across {
            let to_start = (start.along - last.ball.along) * step;
            if (1..cells as i32).contains(&to_start) {
                (cells, is_wanted) = (to_start as u32, true);
            }
        }
        let ball = last.ball.rolled(step * cells as i32);
        let item = Approach { ball, cells: last.cells - step * cells as i32 };
        Ok(Offer { is_wanted, rise: self.rise(ball, last.ball, cells), item })
    }

    #[inline(always)]
    fn start_on_axis_of(&self, ball: Ball) -> Ball {
        self.start[self.chart.axis(ball) as usize]
    }
}
