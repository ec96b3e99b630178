//! Finding cells a word at a time.

use super::plane::{Plane, WINDOW, count_clear_down, count_clear_up, set_bits};
use super::{Axis, Direction, Grid, Pos};

impl Grid {
    /// The first cell of each window of a row, in reading order.
    pub(crate) fn windows(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols;
        let of_row = move |row| (0..cols).step_by(WINDOW).map(move |col| Pos::new(row, col));
        (0..self.rows).flat_map(of_row)
    }

    /// The cells whose bits are set, in reading order. `window` is given the bit of a cell in its
    /// row, and reads up from there.
    pub(super) fn cells_where(&self, window: impl Fn(usize) -> u64) -> impl Iterator<Item = Pos> {
        let walls = self.walls(Axis::Horizontal);
        let cols = self.cols;
        self.windows().flat_map(move |first| {
            let in_row = (1 << WINDOW.min(cols - first.col)) - 1;
            let places = set_bits(window(walls.index(first)) & in_row);
            places.map(move |place| Pos::new(first.row, first.col + place as usize))
        })
    }

    /// In reading order.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = Pos> {
        let walls = self.walls(Axis::Horizontal);
        self.cells_where(move |cell| !walls.window_up(cell))
    }

    /// How many plain open cells lie ahead of `from`, which is inside the grid, before a wall, a
    /// thin wall or any other tile. It counts no further than `most`.
    #[inline]
    pub(crate) fn plain_run(&self, from: Pos, direction: Direction, most: usize) -> usize {
        let walls = self.walls(direction.axis());
        let stops = self.stop_plane();
        let diversions = self.diversion_plane();
        let thin = self.thin_wall_planes().map(|thin| &thin.before);
        let index = self.blocked.index(direction.axis(), from);
        if direction.is_ascending() {
            count_clear_up(index + 1, most, |cell| {
                walls.window_up(cell)
                    | stops.window_up(cell)
                    | diversions.window_up(cell)
                    | thin.window_up(cell)
            })
        } else {
            // A thin wall is stored with the later of its two cells. Its window is loaded from
            // another bit, so only the bits that are real in every window may be compared.
            count_clear_down(index - 1, most, |cell| {
                let obstacles = walls.window_down(cell)
                    | stops.window_down(cell)
                    | diversions.window_down(cell)
                    | thin.window_down(cell + 1);
                obstacles & !(u64::MAX >> WINDOW)
            })
        }
    }
}
