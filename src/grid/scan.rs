//! Finding the next obstacle in a row or column, a word at a time.

use super::plane::{WINDOW, clear_down, clear_up};
use super::{Direction, Grid, Pos};

impl Grid {
    /// How many plain open cells lie ahead of `from`, which is inside the grid, before a wall, a
    /// thin wall or any other tile.
    #[inline]
    pub(crate) fn plain_run(&self, from: Pos, direction: Direction) -> usize {
        let vertical = direction.is_vertical();
        let walls = self.blocked.along(vertical);
        let tiles = self.tiles.as_ref().map(|tiles| tiles.present.along(vertical));
        let thin = self.thin_walls.as_ref().map(|thin| thin.before.along(vertical));
        let index = walls.index(if vertical { from.transposed() } else { from });
        if direction.is_ascending() {
            clear_up(index + 1, |cell| {
                walls.window_up(cell)
                    | tiles.map_or(0, |tiles| tiles.window_up(cell))
                    | thin.map_or(0, |thin| thin.window_up(cell))
            })
        } else {
            // A thin wall is stored with the later of its two cells. Its window is loaded from
            // another bit, so only the bits that are real in every window may be compared.
            clear_down(index - 1, |cell| {
                let obstacles = walls.window_down(cell)
                    | tiles.map_or(0, |tiles| tiles.window_down(cell))
                    | thin.map_or(0, |thin| thin.window_down(cell + 1));
                obstacles & !(u64::MAX >> WINDOW)
            })
        }
    }
}
