//! The lower bounds of the search from the starts, and what a level stands for under each.

use super::ball::{Ball, Chart};
use crate::rules::Minimize;
use crate::space::Aim;

pub(super) trait Guide: Copy {
    /// If not, rolls through portals are left out.
    const ALLOWS_PORTALS: bool = true;

    /// The most levels that a straight roll rises by, for each of its cells.
    const MOST_RISE_PER_CELL: usize = 1;

    /// On the cost from here to a goal.
    fn bound(self, ball: Ball) -> u64;

    /// For a ball whose bound is 0.
    #[inline(always)]
    fn is_goal(self, ball: Ball) -> bool {
        ball.is_at_centre()
    }

    /// The levels of a roll of so many `cells`, `from` one bound `to` another.
    fn rise(self, cells: u64, from: u64, to: u64) -> u64;

    /// The level of a start.
    fn first_level(self, ball: Ball) -> u64 {
        self.bound(ball)
    }

    /// The cost of a goal at this level, and the least of any goal still to come.
    #[inline(always)]
    fn cost(self, level: u64) -> u64 {
        level
    }
}

/// By cells from one start to the chart's centre. A level is a cell rolled away from it.
#[derive(Clone, Copy)]
pub(super) struct ByManhattan {
    /// From the start to the goal.
    pub manhattan: u64,
}

impl Guide for ByManhattan {
    const ALLOWS_PORTALS: bool = false;

    #[inline(always)]
    fn bound(self, ball: Ball) -> u64 {
        (ball.along.unsigned_abs() + ball.across.unsigned_abs()).into()
    }

    #[inline(always)]
    fn rise(self, cells: u64, from: u64, to: u64) -> u64 {
        // Each cell rolled away counts twice in this sum, and each rolled nearer not at all.
        (cells + to - from) / 2
    }

    fn first_level(self, _: Ball) -> u64 {
        0
    }

    #[inline(always)]
    fn cost(self, level: u64) -> u64 {
        self.manhattan + 2 * level
    }
}

/// By moves to the chart's centre, breadth first. A level is a move.
#[derive(Clone, Copy)]
pub(super) struct ByMoves;

impl Guide for ByMoves {
    #[inline(always)]
    fn bound(self, _: Ball) -> u64 {
        0
    }

    #[inline(always)]
    fn rise(self, _: u64, _: u64, _: u64) -> u64 {
        1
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
    const MOST_RISE_PER_CELL: usize = 2;

    #[inline(always)]
    fn bound(self, ball: Ball) -> u64 {
        self.aim.bound(self.chart.pos(ball))
    }

    #[inline(always)]
    fn is_goal(self, ball: Ball) -> bool {
        self.aim.is_goal(self.chart.pos(ball))
    }

    #[inline(always)]
    fn rise(self, cells: u64, from: u64, to: u64) -> u64 {
        self.minimize.cost_of(cells) + to - from
    }
}
