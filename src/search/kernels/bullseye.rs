//! A group of goals that lie close enough together for a kernel to head for their middle.

use crate::grid::Pos;
use crate::search::request::Request;
use crate::space::Frame;

#[derive(Clone, Copy)]
pub(super) struct Bullseye<'a> {
    /// Sorted.
    pub goals: &'a [Pos],
    pub centre: Pos,
    /// The most rows plus columns from there to a goal.
    pub radius: u32,
}

impl<'a> Bullseye<'a> {
    pub fn around(goals: &'a [Pos]) -> Self {
        let centre = Frame::around(goals).centre();
        let radius = goals.iter().map(|goal| goal.manhattan(centre)).max().unwrap_or(0);
        Self { goals, centre, radius: radius as u32 }
    }

    /// Whether a goal lies where the centre is so many rows below and columns to the right.
    #[inline(always)]
    pub fn is_goal(self, rows: i32, cols: i32) -> bool {
        rows.unsigned_abs() + cols.unsigned_abs() <= self.radius
            && self.goals.binary_search(&Self::behind(self.centre, rows, cols)).is_ok()
    }

    /// The cell from which the `centre` is so many rows below and columns to the right.
    #[inline(always)]
    pub fn behind(centre: Pos, rows: i32, cols: i32) -> Pos {
        Pos::new((centre.row as i32 - rows) as usize, (centre.col as i32 - cols) as usize)
    }

    /// How far the centre lies below a cell and to its right.
    pub fn gaps(self, from: Pos) -> [i32; 2] {
        [self.centre.row as i32 - from.row as i32, self.centre.col as i32 - from.col as i32]
    }

    /// No route from the request's start through a portal crosses fewer rows plus columns. `u64::MAX`
    /// if there is none.
    pub fn shortest_by_portal(self, request: &Request) -> u64 {
        match request.shortest_by_portal(request.starts[0], self.centre) {
            u64::MAX => u64::MAX,
            to_centre => to_centre.saturating_sub(self.radius.into()),
        }
    }
}
