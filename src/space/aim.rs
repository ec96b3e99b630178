//! The goals of a search under a built-in rule, and a lower bound on the cost to them.
//!
//! The bound is the least, over a few *beacons*, of the distance to the beacon plus its lead. A
//! goal is a beacon with no lead. A group of goals is one in their middle, with a negative lead
//! that reaches the furthest. A portal's lead is the least that remains after any portal, so it
//! weakens the bound only where going by portal might pay.
//!
//! No move lowers the bound by more than it costs, which the kernels rely on.

use super::measure::MOST_UNITS;
use super::numbering::Node;
use super::portals::{MOST_PORTALS, Portals};
use super::traits::{Goal, Space};
use crate::grid::{Axis, Grid, HexLayout, Offset, Pos};
use crate::limits::MAX_SIDE;
use crate::rules::spec::Kind;
use crate::rules::{Lattice, Minimize, Octile};

const MOST_GOAL_BEACONS: usize = 8;

/// Goals within so many rows plus columns are one group.
const GROUP_SPAN: usize = 16;

pub(crate) type PosTest<'a> = &'a dyn Fn(&Pos) -> bool;

/// The least that it costs to get from one cell to another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Metric {
    /// Nothing is known.
    Free,
    /// With the least that a cell weighs.
    Manhattan(u32),
    /// Likewise.
    Octile(u32),
    /// The most that one leap crosses on either axis, and on both together.
    Leaps { one_axis: u32, both_axes: u32 },
    /// With the least that a cell weighs.
    Hexagons(HexLayout, u32),
    /// The rows and the columns round the board, which are too many to matter where it does not
    /// wrap; and the least that a straight and a diagonal step cost, which is at most twice that.
    Wrapping { periods: [u32; 2], straight: u64, diagonal: u64 },
}

impl Metric {
    pub fn of(kind: Kind, grid: &Grid) -> Self {
        match kind {
            Kind::Step | Kind::Roll(Minimize::Cells) => Self::Manhattan(1),
            Kind::Steer(steering, _) if steering.least_weight > 0 => Self::Manhattan(1),
            Kind::Weighted(ground) if ground.least > 0 => Self::Manhattan(ground.least),
            Kind::Step8(_) => Self::Octile(1),
            Kind::Weighted8(ground, _) if ground.least > 0 => {
                Self::Octile(octile_weight(ground.least, grid))
            }
            Kind::Step8InMoves(_) => Self::Leaps { one_axis: 1, both_axes: 2 },
            Kind::Leap(offsets) => Self::of_leaps(offsets),
            Kind::WrappingRoll(Minimize::Cells, _) => Self::wrapping(kind, grid, [1, 2]),
            Kind::Lattice(lattice, ground) => match (lattice, ground.map_or(1, |it| it.least)) {
                (_, 0) => Self::Free,
                (Lattice::Hexagons(layout), least) => Self::Hexagons(layout, least),
                (Lattice::Wrapping { is_octile: true, .. }, least) => {
                    let weight = u64::from(octile_weight(least, grid));
                    let lengths = [Octile::STRAIGHT_UNITS, Octile::DIAGONAL_UNITS];
                    Self::wrapping(kind, grid, lengths.map(|length| length * weight))
                }
                (Lattice::Wrapping { corners, .. }, least) => {
                    let steps = [1, if corners.is_some() { 1 } else { 2 }];
                    Self::wrapping(kind, grid, steps.map(|steps| steps * u64::from(least)))
                }
            },
            _ => Self::Free,
        }
    }

    fn wrapping(kind: Kind, grid: &Grid, [straight, diagonal]: [u64; 2]) -> Self {
        let period = |axis, len: usize| if kind.wrap().joins(axis) { len as u32 } else { u32::MAX };
        let periods = [period(Axis::Vertical, grid.rows()), period(Axis::Horizontal, grid.cols())];
        Self::Wrapping { periods, straight, diagonal }
    }

    fn of_leaps(offsets: &[Offset]) -> Self {
        let mut one_axis = 1;
        let mut both_axes = 1;
        for offset in offsets {
            let [rows, cols] = [offset.rows, offset.cols].map(isize::unsigned_abs);
            // A longer leap leaves every grid, and so is never a move.
            if rows.max(cols) < MAX_SIDE {
                one_axis = one_axis.max(rows.max(cols) as u32);
                both_axes = both_axes.max((rows + cols) as u32);
            }
        }
        Self::Leaps { one_axis, both_axes }
    }

    #[inline(always)]
    pub fn span(self, from: Pos, to: Pos) -> u64 {
        let rows = (from.row as i32 - to.row as i32).unsigned_abs();
        let cols = (from.col as i32 - to.col as i32).unsigned_abs();
        match self {
            Self::Hexagons(layout, weight) => layout.distance(from, to) as u64 * u64::from(weight),
            _ => self.across(rows, cols),
        }
    }

    /// Among hexagons it also matters where the cells lie, so this knows nothing of them.
    #[inline(always)]
    pub fn across(self, rows: u32, cols: u32) -> u64 {
        match self {
            Self::Free | Self::Hexagons(..) => 0,
            Self::Wrapping { periods, straight, diagonal } => {
                let (rows, cols) = (rows.min(periods[0] - rows), cols.min(periods[1] - cols));
                u64::from(rows.abs_diff(cols)) * straight + u64::from(rows.min(cols)) * diagonal
            }
            Self::Manhattan(weight) => u64::from(rows + cols) * u64::from(weight),
            Self::Octile(weight) => {
                let extra = Octile::DIAGONAL_UNITS - Octile::STRAIGHT_UNITS;
                let length = u64::from(rows.max(cols)) * Octile::STRAIGHT_UNITS
                    + u64::from(rows.min(cols)) * extra;
                length * u64::from(weight)
            }
            Self::Leaps { one_axis, both_axes } => {
                let for_wider_gap = rows.max(cols).div_ceil(one_axis);
                let for_both_gaps = (rows + cols).div_ceil(both_axes);
                for_wider_gap.max(for_both_gaps).into()
            }
        }
    }
}

/// A weaker bound is still a bound, and one with this weight fits in units across the grid.
fn octile_weight(least: u32, grid: &Grid) -> u32 {
    let longest = (grid.rows() + grid.cols()) as u64 * Octile::STRAIGHT_UNITS;
    u64::from(least).min(MOST_UNITS / longest) as u32
}

#[derive(Clone, Copy, Default)]
struct Beacon {
    row: u32,
    col: u32,
    lead: i64,
}

impl Beacon {
    fn new(pos: Pos, lead: i64) -> Self {
        Self { row: pos.row as u32, col: pos.col as u32, lead }
    }

    #[inline(always)]
    fn pos(self) -> Pos {
        Pos::new(self.row as usize, self.col as usize)
    }
}

/// The least rectangle round some cells.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub first: Pos,
    pub last: Pos,
}

impl Frame {
    pub fn around(cells: &[Pos]) -> Self {
        let mut frame = Self { first: Pos::new(usize::MAX, usize::MAX), last: Pos::new(0, 0) };
        for cell in cells {
            frame.first = Pos::new(frame.first.row.min(cell.row), frame.first.col.min(cell.col));
            frame.last = Pos::new(frame.last.row.max(cell.row), frame.last.col.max(cell.col));
        }
        frame
    }

    /// Whether the cells lie close enough together to be aimed at as one.
    pub fn is_small(self) -> bool {
        self.first.manhattan(self.last) <= GROUP_SPAN
    }

    pub fn centre(self) -> Pos {
        Pos::new(self.first.row.midpoint(self.last.row), self.first.col.midpoint(self.last.col))
    }

    #[inline(always)]
    fn contains(self, pos: Pos) -> bool {
        (self.first.row..=self.last.row).contains(&pos.row)
            & (self.first.col..=self.last.col).contains(&pos.col)
    }
}

pub(crate) struct Aim<'a> {
    /// Sorted, and inside the grid.
    pub goals: &'a [Pos],
    pub frame: Frame,
    test: Option<PosTest<'a>>,
    metric: Metric,
    beacons: [Beacon; MOST_GOAL_BEACONS + MOST_PORTALS],
    beacon_count: usize,
}

impl<'a> Aim<'a> {
    /// With no bound.
    pub fn unguided(goals: &'a [Pos], test: Option<PosTest<'a>>) -> Self {
        let beacons = [Beacon::default(); MOST_GOAL_BEACONS + MOST_PORTALS];
        Self {
            goals,
            frame: Frame::around(goals),
            test,
            metric: Metric::Free,
            beacons,
            beacon_count: 0,
        }
    }

    pub fn new(
        metric: Metric,
        goals: &'a [Pos],
        test: Option<PosTest<'a>>,
        portals: &Portals,
    ) -> Self {
        let mut aim = Self { metric, ..Self::unguided(goals, test) };
        let can_guide = metric != Metric::Free && test.is_none() && !goals.is_empty();
        if can_guide && let Some(portals) = portals.list() {
            aim.add_goal_beacons();
            aim.add_portal_beacons(portals);
        }
        aim
    }

    fn add_goal_beacons(&mut self) {
        let groups = if self.frame.is_small() { 1 } else { MOST_GOAL_BEACONS };
        for group in self.goals.chunks(self.goals.len().div_ceil(groups)) {
            let centre = Frame::around(group).centre();
            let radius = group.iter().map(|&goal| self.metric.span(centre, goal)).max();
            self.add(Beacon::new(centre, -(radius.unwrap_or(0) as i64)));
        }
    }

    fn add_portal_beacons(&mut self, portals: impl Iterator<Item = Pos> + Clone) {
        let Some(lead) = portals.clone().map(|portal| self.bound(portal)).min() else { return };
        for portal in portals {
            // Otherwise the way on from this portal is as short as from any, and it gains nothing.
            if self.bound(portal) > lead {
                self.add(Beacon::new(portal, lead as i64));
            }
        }
    }

    fn add(&mut self, beacon: Beacon) {
        self.beacons[self.beacon_count] = beacon;
        self.beacon_count += 1;
    }

    pub fn has_test(&self) -> bool {
        self.test.is_some()
    }

    pub fn has_bound(&self) -> bool {
        self.beacon_count > 0
    }

    #[inline(always)]
    pub fn is_goal(&self, pos: Pos) -> bool {
        // The frame rules out most cells sooner than the list would.
        let is_listed = self.frame.contains(pos) && self.goals.binary_search(&pos).is_ok();
        is_listed || self.test.is_some_and(|test| test(&pos))
    }

    #[inline(always)]
    pub fn bound(&self, pos: Pos) -> u64 {
        let by_beacon = |beacon: &Beacon| self.metric.span(pos, beacon.pos()) as i64 + beacon.lead;
        let least = match &self.beacons[..self.beacon_count] {
            [] => 0,
            [beacon] => by_beacon(beacon),
            beacons => beacons.iter().map(by_beacon).fold(i64::MAX, i64::min),
        };
        least.max(0) as u64
    }

    /// The square of the straight line to the first beacon. A walker who keeps that short saves up
    /// both kinds of step, and so can pass a lone wall without a detour.
    #[inline(always)]
    pub fn beeline(&self, pos: Pos) -> u64 {
        let periods = match self.metric {
            Metric::Wrapping { periods, .. } => periods,
            _ => [u32::MAX; 2],
        };
        let Beacon { row, col, .. } = self.beacons[0];
        let gaps = [row.abs_diff(pos.row as u32), col.abs_diff(pos.col as u32)];
        gaps.into_iter()
            .zip(periods)
            .map(|(gap, round)| u64::from(gap.min(round - gap)).pow(2))
            .sum()
    }
}

impl<S: Space<Cost = u64>> Goal<S> for Aim<'_> {
    #[inline(always)]
    fn is_met(&self, space: &S, node: Node) -> bool {
        self.is_goal(space.pos(node))
    }

    #[inline(always)]
    fn has_bound(&self) -> bool {
        self.has_bound()
    }

    #[inline(always)]
    fn bound(&self, space: &S, node: Node) -> u64 {
        if self.has_bound() { self.bound(space.pos(node)) } else { 0 }
    }
}
