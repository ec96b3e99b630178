//! Turning and mirroring.

use super::{Direction, Grid, Marks, Pos, Tile};
use crate::error::Result;
use crate::memory;

/// One of the eight symmetries of a square: an optional transpose, then optional flips.
#[derive(Clone, Copy)]
struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_cols: bool,
}

impl Symmetry {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self { transpose: n & 4 != 0, flip_rows: n & 2 != 0, flip_cols: n & 1 != 0 })
    }

    /// Where `pos` lands in `image`.
    fn pos(self, pos: Pos, image: &Grid) -> Pos {
        let Pos { row, col } = if self.transpose { pos.transposed() } else { pos };
        Pos::new(
            if self.flip_rows { image.rows - 1 - row } else { row },
            if self.flip_cols { image.cols - 1 - col } else { col },
        )
    }

    fn direction(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let transposed = match direction {
            Down => Right,
            Right => Down,
            Left => Up,
            Up => Left,
        };
        let turned = if self.transpose { transposed } else { direction };
        let flips = if turned.is_vertical() { self.flip_rows } else { self.flip_cols };
        if flips { turned.opposite() } else { turned }
    }

    fn apply(self, grid: &Grid) -> Result<Grid> {
        let (rows, cols) =
            if self.transpose { (grid.cols, grid.rows) } else { (grid.rows, grid.cols) };
        let mut image = Grid::new(rows, cols)?;
        for pos in grid.positions() {
            let tile = match grid.tile(pos) {
                Tile::Open => continue,
                Tile::Arrow(direction) => Tile::Arrow(self.direction(direction)),
                // Transposing keeps the slope of a diagonal, and each flip changes it.
                Tile::Mirror(mirror) if self.flip_rows != self.flip_cols => {
                    Tile::Mirror(mirror.other())
                }
                Tile::Portal(twin) => Tile::Portal(self.pos(twin, &image)),
                tile => tile,
            };
            image.set_tile(self.pos(pos, &image), tile)?;
        }
        for (pos, side) in grid.thin_walls() {
            image.set_thin_wall(self.pos(pos, &image), self.direction(side), true)?;
        }
        if let Some(start) = grid.start() {
            image.set_start(self.pos(start, &image))?;
        }
        for goal in grid.goals() {
            image.set_goal(self.pos(goal, &image), true)?;
        }
        for pos in grid.marked() {
            image.set_mark(self.pos(pos, &image), grid.mark(pos))?;
        }
        for (pos, prop) in grid.props() {
            image.set_prop(self.pos(pos, &image), prop, true)?;
        }
        Ok(image)
    }
}

/// Everything in a grid, in an order that does not depend on how it is stored.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    rows: usize,
    cells: Vec<u8>,
    twins: Vec<Pos>,
    marks: Marks,
}

impl SortKey {
    fn of(grid: &Grid) -> Result<Self> {
        // Canonical forms are the same in every release, so these bits must stay as they are.
        let cells = grid.positions().map(|pos| {
            let code = grid.tile(pos).code() as u8;
            (code & 0b111)
                | (code >> 3) << 6
                | u8::from(!grid.is_open(pos)) << 3
                | u8::from(grid.has_thin_wall(pos, Direction::Right)) << 4
                | u8::from(grid.has_thin_wall(pos, Direction::Down)) << 5
        });
        let twins = grid.positions().filter_map(|pos| match grid.tile(pos) {
            Tile::Portal(twin) => Some(twin),
            _ => None,
        });
        let cells = memory::collect(cells)?;
        let twins = memory::collect(twins)?;
        Ok(Self { rows: grid.rows, cells, twins, marks: grid.marks.clone() })
    }
}

/// Tiles, thin walls, marks and props all move along. These fail only if memory is refused.
impl Grid {
    /// The grid after a quarter turn clockwise.
    pub fn turned(&self) -> Result<Self> {
        Symmetry { transpose: true, flip_rows: false, flip_cols: true }.apply(self)
    }

    /// The grid with left and right exchanged.
    pub fn mirrored(&self) -> Result<Self> {
        Symmetry { transpose: false, flip_rows: false, flip_cols: true }.apply(self)
    }

    /// The same one of the grid's eight turnings and mirror images, whichever of them is asked.
    /// Put canonical forms in a set to drop duplicates.
    ///
    /// ```
    /// let grid: mazeroll::Grid = "S.#\n..G".parse()?;
    /// assert_eq!(grid.canonical()?, grid.turned()?.mirrored()?.canonical()?);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn canonical(&self) -> Result<Self> {
        let mut least = self.try_clone()?;
        let mut least_key = SortKey::of(self)?;
        // The first symmetry changes nothing.
        for symmetry in Symmetry::all().skip(1) {
            let image = symmetry.apply(self)?;
            let key = SortKey::of(&image)?;
            if key < least_key {
                least = image;
                least_key = key;
            }
        }
        Ok(least)
    }
}
