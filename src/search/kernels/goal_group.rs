//! Lets a kernel that heads for one place search for any goal cells.
//!
//! Goals that lie close together are a group, and the kernel heads for their centre. The nearest
//! group has the first turn. The others only have to beat its route, which ends most of their
//! searches before they begin.
//!
//! A goal out of reach does not hold up the rest: a search takes any goal that it meets, and gives
//! up on a group that is walled in. It never steps on a portal, and so bets that no route
//! through one is cheaper.

use crate::grid::Pos;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::walled_in::WalledIn;
use crate::space::{Abort, Attempt, Frame, Measure, Metric, Node};

/// No goal is more rows plus columns than this from the first of its group.
const GROUP_WIDTH: usize = 16;

/// Splits sorted goals into groups.
pub(in crate::search) fn goal_groups(mut goals: &[Pos]) -> impl Iterator<Item = &[Pos]> + Clone {
    std::iter::from_fn(move || {
        let first = *goals.first()?;
        let len = goals.iter().take_while(|goal| goal.manhattan(first) <= GROUP_WIDTH).count();
        goals.split_off(..len)
    })
}

/// A cell's *key* is its cost plus its bound to the `centre`.
#[derive(Clone, Copy)]
pub(super) struct GoalGroup<'a> {
    goals: &'a [Pos],
    pub centre: Pos,
    /// The most by which the key of one of these goals is above its cost.
    radius: u64,
    pub start_key: u64,
}

/// The group whose turn it is, and the best route to any goal.
pub(super) struct GoalSearch<'a> {
    pub group: GoalGroup<'a>,
    /// The cost of that route, or until there is one, the least that is out of range.
    to_beat: u64,
    /// Its last step in the trail.
    last_step: Option<u32>,
    all_goals: &'a [Pos],
    /// Their nodes modulo 1024, as bits, which rule out nearly every other cell.
    filter: [u64; 16],
}

impl GoalSearch<'_> {
    /// Calls `search` for each group that might hold the cheapest goal. Gives that goal's cost, and
    /// its step in the trail.
    #[inline]
    pub fn each_group(
        request: &Request,
        meter: &mut Meter,
        mut search: impl FnMut(&mut GoalSearch, &mut Meter) -> Attempt<()>,
    ) -> Attempt<(u64, u32)> {
        let (start, metric) = (request.starts[0], Metric::of(request.kind, request.grid));
        let groups = goal_groups(request.goals).map(|goals| {
            let centre = Frame::around(goals).centre();
            let radius = goals.iter().map(|&goal| metric.span(goal, centre)).fold(0, u64::max);
            GoalGroup { goals, centre, radius, start_key: metric.span(start, centre) }
        });
        let by_portal = |group: GoalGroup| match request.shortest_by_portal(start, group.centre) {
            u64::MAX => u64::MAX,
            // No step crosses rows and columns more cheaply than a diagonal.
            cells => (cells * (metric.across(1, 1) / 2)).saturating_sub(group.radius),
        };
        let by_portal = groups.clone().map(by_portal).fold(u64::MAX, u64::min);
        let nearest = groups.clone().min_by_key(|group| group.start_key).ok_or(Abort::NoRoute)?;
        let others = groups.filter(|group| group.goals != nearest.goals);

        let mut filter = [0; 16];
        request.goal_nodes().for_each(|node| filter[node as usize / 64 % 16] |= 1 << (node % 64));
        let to_beat = request.ceiling().min(by_portal) + 1;
        let mut goals = GoalSearch {
            group: nearest,
            to_beat,
            last_step: None,
            all_goals: request.goals,
            filter,
        };
        for group in std::iter::once(nearest).chain(others) {
            goals.group = group;
            if goals.is_beaten(group.start_key) {
                continue;
            }
            if group.goals.len() == request.goals.len() {
                search(&mut goals, meter)?;
            } else {
                // The call's own `WalledIn` refuses goals only if all are, so each group gets one.
                let request = &request.ending_on(group.goals);
                let outcome = WalledIn::default()
                    .beside(request, 1, meter, |meter| search(&mut goals, meter));
                match outcome {
                    Err(Abort::NoRoute) => continue,
                    _ => outcome?,
                }
            }
            // With nothing to stop it, that search has seen every cell in reach.
            if goals.to_beat == u64::UNREACHED {
                break;
            }
        }
        let failure = if by_portal <= request.ceiling() { Abort::LostBet } else { Abort::NoRoute };
        Ok((goals.to_beat, goals.last_step.ok_or(failure)?))
    }

    /// Whether no cell with this key or more leads to the group for less than the best route.
    #[inline(always)]
    pub fn is_beaten(&self, key: u64) -> bool {
        self.to_beat < u64::UNREACHED && key >= self.to_beat.saturating_add(self.group.radius)
    }

    /// How far the centre lies below a cell and to its right.
    #[inline(always)]
    pub fn gaps(&self, from: Pos) -> [i32; 2] {
        let centre = self.group.centre;
        [centre.row as i32 - from.row as i32, centre.col as i32 - from.col as i32]
    }

    #[inline(always)]
    pub fn is_goal(&self, node: Node, pos: Pos) -> bool {
        self.filter[node as usize / 64 % 16] >> (node % 64) & 1 != 0
            && self.all_goals.binary_search(&pos).is_ok()
    }

    pub fn arrive(&mut self, cost: u64, step: u32) {
        if cost < self.to_beat {
            (self.to_beat, self.last_step) = (cost, Some(step));
        }
    }
}
