//! What a level of the queue stands for.

use super::ball::{Ball, Chart};
use crate::rules::Minimize;
use crate::space::Aim;

/// Whether the offset in a line rises or falls.
#[derive(Clone, Copy)]
pub(super) enum Sense {
    Ascending,
    Descending,
}

pub(super) trait Guide: Copy {
    /// If not, rolls through portals are left out.
    const ALLOWS_PORTALS: bool = true;

    /// Whether a plain roll can rise by more than its cells.
    const RISES_FAR: bool = false;

    fn is_goal(self, ball: Ball) -> bool;

    /// The level of a start.
    fn first_level(self, ball: Ball) -> u64;

    /// The levels between a ball and where it is after one roll of so many `cells`.
    fn rise(self, from: Ball, to: Ball, cells: u64) -> u64;

    /// The same for a straight roll, which leaves the ball on the other axis.
    #[inline(always)]
    fn straight_rise(self, from: Ball, to: Ball, _: Sense) -> u64 {
        self.rise(from, to, from.along.abs_diff(to.across).into())
    }

    /// The cost of a goal at this level, and the least of any goal still to come.
    fn cost(self, level: u64) -> u64;
}

/// By cells from one start to the chart's centre. A level is a cell rolled away from it.
#[derive(Clone, Copy)]
pub(super) struct ByCells {
    /// From the start to the goal.
    pub manhattan: u64,
}

impl Guide for ByCells {
    const ALLOWS_PORTALS: bool = false;

    #[inline(always)]
    fn is_goal(self, ball: Ball) -> bool {
        ball.is_at_centre()
    }

    fn first_level(self, _: Ball) -> u64 {
        0
    }

    fn rise(self, from: Ball, to: Ball, cells: u64) -> u64 {
        let gap = |ball: Ball| u64::from(ball.along.unsigned_abs() + ball.across.unsigned_abs());
        // Each cell rolled away counts twice in this sum, and each rolled nearer not at all.
        (cells + gap(to) - gap(from)) / 2
    }

    #[inline(always)]
    fn straight_rise(self, from: Ball, to: Ball, sense: Sense) -> u64 {
        let end = to.across;
        // The goal is at offset 0, so only the cells rolled beyond that lead away from it.
        let away = match sense {
            Sense::Ascending => end.max(0) - from.along.max(0),
            Sense::Descending => from.along.min(0) - end.min(0),
        };
        u64::from(away as u32)
    }

    #[inline(always)]
    fn cost(self, level: u64) -> u64 {
        self.manhattan + 2 * level
    }
}

/// By moves to the chart's centre. A level is a move.
#[derive(Clone, Copy)]
pub(super) struct ByMoves;

impl Guide for ByMoves {
    #[inline(always)]
    fn is_goal(self, ball: Ball) -> bool {
        ball.is_at_centre()
    }

    fn first_level(self, _: Ball) -> u64 {
        0
    }

    #[inline(always)]
    fn rise(self, _: Ball, _: Ball, _: u64) -> u64 {
        1
    }

    #[inline(always)]
    fn cost(self, level: u64) -> u64 {
        level
    }
}

/// To any goals. A level is the cost so far plus the bound.
#[derive(Clone, Copy)]
pub(super) struct ByAim<'a> {
    pub aim: &'a Aim<'a>,
    pub chart: &'a Chart,
    pub minimize: Minimize,
}

impl Guide for ByAim<'_> {
    const RISES_FAR: bool = true;

    #[inline(always)]
    fn is_goal(self, ball: Ball) -> bool {
        self.aim.is_goal(self.chart.pos(ball))
    }

    #[inline(always)]
    fn first_level(self, ball: Ball) -> u64 {
        self.aim.bound(self.chart.pos(ball))
    }

    #[inline(always)]
    fn rise(self, from: Ball, to: Ball, cells: u64) -> u64 {
        let cost = self.minimize.cost_of(cells);
        // The ball that stays where it is may be counted too, and is then not wanted.
        (cost + self.first_level(to)).wrapping_sub(self.first_level(from))
    }

    #[inline(always)]
    fn cost(self, level: u64) -> u64 {
        level
    }
}
