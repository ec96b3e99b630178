//! The cells where a walk needs more than the walls to know its moves.
//!
//! A cell is *odd* if the 3×3 square round it holds an arrow, a mirror, a portal or a thin wall:
//!
//! ```text
//! . o o o . . o o .
//! . o > o . . o|o .
//! . o o o . . o o .
//! ```
//!
//! A search takes its fast path everywhere else, so such a feature costs only where it stands.

use super::paged::Paged;
use super::{Axis, Direction, Grid, Pos};
use crate::error::Result;

/// The most words that one edit sets bits in: for two portals, three rows and three columns each.
const MOST_WORDS: usize = 2 * (3 + 3);

impl Grid {
    /// Indexed like the walls. `None` if no cell is odd.
    #[inline]
    pub(crate) fn odd_cells(&self) -> Option<&Paged> {
        self.odd_cells.as_deref()
    }

    /// How many deflectors and thin walls there are.
    #[inline]
    pub(crate) fn oddities(&self) -> usize {
        self.deflectors() + self.thin_wall_count()
    }

    /// Comes before an edit that adds a deflector or a thin wall.
    pub(super) fn reserve_odd_cells(&mut self) -> Result<()> {
        let plane = match &mut self.odd_cells {
            Some(plane) => plane,
            none => none.insert(Box::new(Paged::new(self.blocked.bits())?)),
        };
        plane.reserve(MOST_WORDS)
    }

    /// After a feature was added or removed, updates the cells beside both `first` and `last`:
    /// those of a thin wall in reading order, or one tile twice.
    pub(super) fn update_odd_cells(&mut self, first: Pos, last: Pos, was_added: bool) {
        let Some(mut plane) = self.odd_cells.take() else { return };
        for row in last.row.saturating_sub(1)..(first.row + 2).min(self.rows) {
            for col in last.col.saturating_sub(1)..(first.col + 2).min(self.cols) {
                let pos = Pos::new(row, col);
                let is_odd = was_added || self.has_oddity_around(pos);
                for axis in Axis::BOTH {
                    plane.set(self.blocked.index(axis, pos), is_odd);
                }
            }
        }
        self.odd_cells = Some(plane);
    }

    fn has_oddity_around(&self, centre: Pos) -> bool {
        let square = (-1..=1).flat_map(|rows| (-1..=1).map(move |cols| centre.offset(rows, cols)));
        square.flatten().any(|pos| {
            // A thin wall counts only inside the square, and not on its rim.
            self.tile(pos).is_odd()
                || pos.col <= centre.col && self.has_thin_wall(pos, Direction::Right)
                || pos.row <= centre.row && self.has_thin_wall(pos, Direction::Down)
        })
    }
}
