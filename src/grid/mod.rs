//! The grid: walls, tiles, thin walls, marks and props.

mod axis;
mod bearing;
mod build;
mod clearance;
mod direction;
mod edits;
mod footing;
mod hex_layout;
mod marks;
mod mirror;
mod odd_cells;
mod offset;
mod paged;
pub(crate) mod plane;
mod pos;
mod props;
mod scan;
mod sight;
mod snapshot;
mod symmetry;
mod thin_walls;
mod tiles;
mod track;
mod weights;
mod wrap;

pub(crate) use axis::Axis;
pub use bearing::Bearing;
pub(crate) use bearing::Point;
pub use build::WallFlag;
pub(crate) use build::check_size;
pub(crate) use clearance::Clearance;
pub use direction::{Compass, Direction};
pub(crate) use edits::Moment;
pub(crate) use footing::Footing;
pub use hex_layout::HexLayout;
pub(crate) use marks::printable;
pub use mirror::Mirror;
pub use offset::Offset;
pub(crate) use paged::Paged;
pub use pos::Pos;
pub use props::Prop;
pub(crate) use props::{PropSet, key_for};
pub(crate) use snapshot::Snapshot;
pub(crate) use thin_walls::ThinWalls;
pub use tiles::Tile;
pub(crate) use track::Push;
pub use track::Track;
pub use weights::Weights;
pub use wrap::Wrap;

use crate::error::{Error, ErrorKind, Result};
use edits::Edits;
use marks::Marks;
use plane::{Crossed, Lines, Plane};
use tiles::Tiles;

/// A rectangle of cells. Everything outside it is wall.
///
/// Build one with [`parse`](str::parse), [`from_lines`](Self::from_lines),
/// [`from_rows`](Self::from_rows) or [`from_fn`](Self::from_fn); read files with
/// [`Reader`](crate::formats::Reader). Plain walls take a little over two bits a cell. Tiles and
/// thin walls take memory only while the grid has some.
///
/// ```
/// use mazeroll::{Grid, Pos};
///
/// let mut grid: Grid = "S..\n.#G".parse()?;
/// assert_eq!(grid.start(), Some(Pos::new(0, 0)));
/// assert!(!grid.is_open((1, 1)));
///
/// grid.set_wall((1, 1), false)?;
/// assert_eq!(grid.to_string(), "S..\n..G");
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// Walls and pits, and the padding around them.
    blocked: Crossed,
    /// The 2×2 blocks of open cells with no thin wall inside. A maze of corridors has none.
    open_squares: usize,
    // These are `None` whenever they would be empty, so equal grids compare equal.
    tiles: Option<Box<Tiles>>,
    thin_walls: Option<Box<ThinWalls>>,
    odd_cells: Option<Box<Paged>>,
    marks: Marks,
    edits: Edits,
}

impl Grid {
    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether `pos` lies inside the grid.
    #[inline]
    pub fn contains(&self, pos: impl Into<Pos>) -> bool {
        let pos = pos.into();
        pos.row < self.rows && pos.col < self.cols
    }

    /// Whether `pos` lies inside the grid and is neither a wall nor a pit. Ask it before you search
    /// from a cell that a user chose, since a start anywhere else is an error.
    #[inline]
    pub fn is_open(&self, pos: impl Into<Pos>) -> bool {
        let pos = pos.into();
        self.contains(pos) && !self.blocked.at(Axis::Horizontal, pos)
    }

    /// Every position, in reading order. The iterator does not borrow the grid.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// The cell next to `pos`, if it lies inside the grid, whatever it holds.
    #[inline]
    pub fn neighbor(&self, pos: impl Into<Pos>, direction: Direction) -> Option<Pos> {
        let (rows, cols) = direction.delta();
        pos.into().offset(rows, cols).filter(|&next| self.contains(next))
    }

    /// Builds a wall over whatever tile is there, or clears a wall. Marks stay where they are, and
    /// clearing a cell that is not a wall changes nothing.
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`](ErrorKind::OutOfBounds) if `pos` lies outside the grid.
    pub fn set_wall(&mut self, pos: impl Into<Pos>, wall: bool) -> Result<()> {
        let pos = self.inside("position", pos.into())?;
        match (wall, self.tile(pos)) {
            (true, _) => self.set_tile(pos, Tile::Wall),
            (false, Tile::Wall) => self.set_tile(pos, Tile::Open),
            (false, _) => Ok(()),
        }
    }

    fn set_blocked(&mut self, pos: Pos, blocked: bool) {
        let walls = self.walls(Axis::Horizontal);
        let cell = walls.index(pos);
        // The cell lies in four squares, each named by its top left corner.
        let squares = [cell, cell - 1, cell - walls.stride, cell - walls.stride - 1];
        self.open_squares -= self.count_open(Axis::Horizontal, squares);
        self.blocked.set_both(pos, blocked);
        self.open_squares += self.count_open(Axis::Horizontal, squares);
    }

    /// How many of the 2×2 squares that begin at these bits are open.
    fn count_open<const N: usize>(&self, axis: Axis, corners: [usize; N]) -> usize {
        let walls = self.walls(axis);
        let thin = self.thin_wall_planes();
        let is_open = |&corner: &usize| {
            let both_lines = walls.window_up(corner) | walls.window_up(corner + walls.stride);
            let has_wall = both_lines & 0b11 != 0;
            !has_wall && !thin.is_some_and(|thin| thin.divide_square(corner, walls.stride))
        };
        corners.into_iter().filter(is_open).count()
    }

    /// Ends every edit of a tile or a thin wall, even one that was refused memory.
    fn drop_unused_planes(&mut self) {
        if self.special_tiles() == 0 {
            self.tiles = None;
        }
        if self.thin_wall_count() == 0 {
            self.thin_walls = None;
        }
        if self.oddities() == 0 {
            self.odd_cells = None;
        }
    }

    pub(crate) fn cells(&self) -> usize {
        self.rows * self.cols
    }

    fn note_edit(&mut self, pos: Pos) {
        self.edits.note(pos.row * self.cols + pos.col, self.cells());
    }

    pub(crate) fn now(&self) -> Moment {
        self.edits.now().clone()
    }

    /// Each cell whose tile, mark, props or thin wall to the right or below has been set since then.
    /// `None` if that was another grid, or too long ago.
    #[inline]
    pub(crate) fn edited_since(
        &self,
        then: &Moment,
    ) -> Option<impl ExactSizeIterator<Item = Pos> + use<'_>> {
        let pos = |&cell: &u32| Pos::new(cell as usize / self.cols, cell as usize % self.cols);
        Some(self.edits.since(then)?.iter().map(pos))
    }

    pub(crate) fn open_squares(&self) -> usize {
        self.open_squares
    }

    /// Walls and pits, by rows or by columns.
    #[inline]
    pub(crate) fn walls(&self, axis: Axis) -> Lines<'_> {
        self.blocked.along(axis)
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            blocked: self.blocked.try_clone()?,
            tiles: self.tiles.as_deref().map(Tiles::try_clone).transpose()?.map(Box::new),
            thin_walls: self
                .thin_walls
                .as_deref()
                .map(ThinWalls::try_clone)
                .transpose()?
                .map(Box::new),
            odd_cells: self.odd_cells().map(Paged::try_clone).transpose()?.map(Box::new),
            marks: self.marks.clone(),
            edits: Edits::default(),
            ..*self
        })
    }

    /// `pos`, or an error that calls it the `role`.
    #[inline]
    pub(crate) fn inside(&self, role: &str, pos: Pos) -> Result<Pos> {
        if self.contains(pos) { Ok(pos) } else { Err(outside(role, pos, self.rows, self.cols)) }
    }

    /// `pos` if play can stand there, or an error that calls it the `role`.
    #[inline]
    pub(crate) fn standable(&self, role: &str, pos: Pos) -> Result<Pos> {
        if self.is_open(pos) { Ok(pos) } else { Err(self.unstandable(role, pos)) }
    }

    #[cold]
    fn unstandable(&self, role: &str, pos: Pos) -> Error {
        if !self.contains(pos) {
            return outside(role, pos, self.rows, self.cols);
        }
        let tile = if self.tile(pos) == Tile::Pit { "pit" } else { "wall" };
        Error::new(ErrorKind::Blocked, format!("{role} {pos} is on a {tile}"))
    }
}

#[cold]
fn outside(role: &str, pos: Pos, rows: usize, cols: usize) -> Error {
    let mut cause = format!("{role} {pos} is outside the grid of {rows} rows and {cols} columns");
    if pos.col < rows && pos.row < cols {
        cause += "; row and column look swapped: positions are (row, col)";
    }
    Error::new(ErrorKind::OutOfBounds, cause)
}
