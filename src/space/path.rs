//! A route of a built-in rule, before it is given the rule's own types.

use crate::error::Result;
use crate::grid::{Compass, Grid, Pos};
use crate::memory::refused;
use crate::rules::{Pose, State, walk};

pub(crate) struct Path {
    /// The start, then where each move ends.
    pub stops: Places,
    /// Each move, as an index into the steps of the rule's `Spec`.
    pub ways: Vec<u8>,
}

pub(crate) enum Places {
    Cells(Vec<Pos>),
    Poses(Vec<Pose>),
}

impl Path {
    /// Play ends on a goal, but a whole run over cells that cost nothing may have passed one. The
    /// `goals` are sorted.
    pub fn ended_at_first_of(mut self, goals: &[Pos]) -> Self {
        if let Places::Poses(poses) = &mut self.stops
            && let Some(moves) =
                poses.iter().position(|pose| goals.binary_search(&pose.pos()).is_ok())
        {
            poses.truncate(moves + 1);
            self.ways.truncate(moves);
        }
        self
    }

    /// A walk through `corners` by the given `steps`. From each corner to the next it goes
    /// diagonally first, or vertically first if it cannot, as the jump kernel does.
    pub fn on_foot(grid: &Grid, corners: &[Pos], steps: &[Compass]) -> Result<Self> {
        let mut ways_by_offset = [[None; 3]; 3];
        for (way, step) in (0_u8..).zip(steps) {
            let (rows, cols) = step.delta();
            ways_by_offset[(rows + 1) as usize][(cols + 1) as usize] = Some(way);
        }
        let way =
            |rows: isize, cols: isize| ways_by_offset[(rows + 1) as usize][(cols + 1) as usize];

        let legs = corners.windows(2).map(|pair| (pair[0], walk::entered(grid, pair[1]), pair[1]));
        let most_steps = legs.clone().map(|(from, entered, _)| from.manhattan(entered)).sum();
        let mut stops = Vec::new();
        let mut ways = Vec::new();
        ways.try_reserve_exact(most_steps).map_err(refused)?;
        stops.try_reserve_exact(most_steps + 1).map_err(refused)?;

        stops.push(corners[0]);
        for (mut here, entered, landing) in legs {
            while here != entered {
                // An ordering is −1, 0 or 1, which is one step towards the corner.
                let rows = entered.row.cmp(&here.row) as isize;
                let mut cols = entered.col.cmp(&here.col) as isize;
                if way(rows, cols).is_none() {
                    cols = 0;
                }
                here.row = here.row.wrapping_add_signed(rows);
                here.col = here.col.wrapping_add_signed(cols);
                ways.extend(way(rows, cols));
                stops.push(here);
            }
            // A step onto a portal ends on its twin.
            *stops.last_mut().expect("there is a start") = landing;
        }
        Ok(Self { stops: Places::Cells(stops), ways })
    }
}
