//! Which kernel finds a route under a rule that steps.

use std::cell::OnceCell;

use super::route::{Backend, take};
use crate::grid::{Grid, Pos};
use crate::rules::spec::Kind;
use crate::rules::weigh::Ground;
use crate::rules::{CornerCutting, Cost, State};
use crate::search::kernels::goal_groups;
use crate::search::kernels::terrain::{self, WallShape};
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::space::Metric;

/// A kernel that heads for one place may have to search once for each group of goals.
const MOST_GOAL_GROUPS: usize = 16;

/// What the choice depends on.
pub(super) struct Walk<'a> {
    kind: Kind<'a>,
    floor: &'a Grid,
    goals: &'a [Pos],
    has_one_start: bool,
    has_predicate: bool,
    has_estimate: bool,
    has_limit: bool,
    may_bet: bool,
    walls: OnceCell<WallShape>,
}

impl<'a> Walk<'a> {
    #[inline]
    pub fn of<S: State, V: Clone, C: Cost>(
        request: &Request<'a, S, V, C>,
        may_bet: bool,
        meter: &Meter,
    ) -> Self {
        Self {
            kind: request.kind,
            floor: request.floor,
            goals: request.goals,
            has_one_start: request.starts.len() == 1,
            has_predicate: request.predicate.is_some(),
            has_estimate: request.estimate.is_some(),
            has_limit: meter.is_limited(),
            may_bet,
            walls: OnceCell::new(),
        }
    }

    pub fn kernel(&self) -> Option<Backend> {
        self.dial()
            .or_else(|| self.corridors())
            .or_else(|| self.hadlock())
            .or_else(|| self.jump_points())
            .or_else(|| self.octile())
    }

    /// Where there is no bound, or too weak a one to pay for itself.
    fn dial(&self) -> Option<Backend> {
        let is_weak =
            |ground: Ground| ground.least == 0 || terrain::is_mostly_heavy(self.floor, ground);
        take(Backend::Dial, matches!(self.kind, Kind::Step | Kind::Weighted(_)), || {
            !self.has_estimate && (self.has_predicate || self.kind.ground().is_some_and(is_weak))
        })
    }

    /// It bets that there is no loop. A limit that can run out is not risked on that.
    fn corridors(&self) -> Option<Backend> {
        // Without an open square there is no legal diagonal.
        let has_no_diagonal = self.kind.corners() == Some(CornerCutting::Never)
            && self.kind.ground().is_none()
            && self.floor.open_squares() == 0;
        let has_two_ends = self.has_one_start && self.goals.len() == 1 && !self.has_predicate;
        let serves = (self.is_step() || has_no_diagonal) && has_two_ends;
        take(Backend::Corridors, serves && self.may_bet && !self.has_limit, || {
            terrain::is_mostly_corridors(self.floor)
        })
    }

    fn hadlock(&self) -> Option<Backend> {
        let has_least_weight = matches!(self.kind, Kind::Weighted(ground) if ground.least > 0);
        let jumps_far =
            || !terrain::is_often_odd(self.floor) && self.has_walls_like(WallShape::RoomsOrMasses);
        take(Backend::Hadlock, self.can_dive() && (self.is_step() || has_least_weight), || {
            self.dives_well() && !(self.is_step() && jumps_far())
        })
    }

    fn jump_points(&self) -> Option<Backend> {
        let serves = matches!(self.kind, Kind::Step | Kind::Step8(CornerCutting::Never));
        take(Backend::JumpPoints, serves && !self.has_predicate, || {
            // A dive gets past specks sooner than a sweep has scanned them.
            let is_speckled = || match self.kind {
                Kind::Step => self.has_walls_like(WallShape::Specks),
                _ => {
                    self.can_dive()
                        && self.dives_well()
                        && terrain::is_lightly_cluttered(self.floor)
                }
            };
            !terrain::is_often_odd(self.floor) && !is_speckled()
        })
    }

    fn octile(&self) -> Option<Backend> {
        let is_octile = matches!(Metric::of(self.kind, self.floor), Metric::Octile(_));
        take(Backend::OctileAStar, self.can_dive() && is_octile, || self.dives_well())
    }

    /// Two kernels dive for one group of goals after another, and bet that no portal is quicker.
    fn can_dive(&self) -> bool {
        self.has_one_start && !self.has_predicate && (self.may_bet || !self.floor.has_portals())
    }

    fn dives_well(&self) -> bool {
        // The bound from the least weight may be far off, and no kernel uses an estimate.
        let wants_estimate = self.kind.ground().is_some() && self.has_estimate;
        !wants_estimate && goal_groups(self.goals).nth(MOST_GOAL_GROUPS).is_none()
    }

    fn is_step(&self) -> bool {
        matches!(self.kind, Kind::Step)
    }

    fn has_walls_like(&self, shape: WallShape) -> bool {
        *self.walls.get_or_init(|| terrain::wall_shape(self.floor)) == shape
    }
}
