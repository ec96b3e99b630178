//! Which cells see each other.
//!
//! The line between two centres is followed from cell to cell, in whole numbers. Where it passes
//! exactly through a corner, it meets all four cells there:
//!
//! ```text
//! A x c .      The line from A to B crosses each `x`,
//! . c x B      and touches each `c` at the corner in the middle.
//! ```

use std::cmp::Ordering;

use super::{Direction, Grid, Pos, Tile};

impl Grid {
    /// Whether the straight line between the centres of two cells meets no wall and no thin wall,
    /// not even at a corner. It is the same both ways, and false outside the grid. A pit does not
    /// block the view. Use it to tell whether one unit can see or shoot at another.
    ///
    /// ```
    /// let grid: mazeroll::Grid = "...\n.#.".parse()?;
    /// assert!(grid.has_line_of_sight((0, 0), (0, 2)));
    /// assert!(!grid.has_line_of_sight((1, 0), (0, 1))); // it grazes the wall's corner
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn has_line_of_sight(&self, from: impl Into<Pos>, to: impl Into<Pos>) -> bool {
        self.is_line_clear(from.into(), to.into(), |_| true)
    }

    /// Whether there is a line of sight, and each cell that it meets passes the test.
    #[inline]
    pub(crate) fn is_line_clear(&self, from: Pos, to: Pos, test: impl Fn(Pos) -> bool) -> bool {
        let is_clear = |pos| (self.is_open(pos) || self.tile(pos) == Tile::Pit) && test(pos);
        if !self.contains(to) || !is_clear(from) {
            return false;
        }
        let step = |pos: Pos, way| {
            let next = pos.ahead(way, 1);
            (is_clear(next) && !self.has_thin_wall(pos, way)).then_some(next)
        };
        let vertical = if to.row > from.row { Direction::Down } else { Direction::Up };
        let horizontal = if to.col > from.col { Direction::Right } else { Direction::Left };
        let rows = from.row.abs_diff(to.row) as u64;
        let cols = from.col.abs_diff(to.col) as u64;

        // When the line next leaves its row and its column, with 2 × rows × cols for its whole
        // length.
        let mut row_ends = cols;
        let mut col_ends = rows;
        let mut here = from;
        while here != to {
            let first = row_ends.cmp(&col_ends);
            let next = match first {
                Ordering::Less => step(here, vertical),
                Ordering::Greater => step(here, horizontal),
                Ordering::Equal => {
                    let round = |first, second| step(step(here, first)?, second);
                    round(vertical, horizontal).and(round(horizontal, vertical))
                }
            };
            let Some(next) = next else { return false };
            here = next;
            if first.is_le() {
                row_ends += 2 * cols;
            }
            if first.is_ge() {
                col_ends += 2 * rows;
            }
        }
        true
    }
}
