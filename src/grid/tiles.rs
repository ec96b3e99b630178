//! What a cell holds.

use std::collections::BTreeMap;

use super::paged::Paged;
use super::plane::Plane;
use super::{Axis, Direction, Grid, Mirror, Pos};
use crate::error::{Error, ErrorKind, Result};

/// What a cell holds. Starts, goals, named marks and props lie on top of tiles.
///
/// Read one with [`Grid::tile`], and place one with [`Grid::set_tile`]. For plain walls,
/// [`Grid::set_wall`] is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Tile {
    /// `.`: a ball rolls on; floor on foot.
    Open,
    /// `#`: a ball halts before it; blocked on foot.
    Wall,
    /// `_`: a ball halts on it; floor on foot.
    Stop,
    /// `O`: a roll that enters it is no legal move; blocked on foot.
    Pit,
    /// `^`, `>`, `v` or `<`: turns a ball that enters it; on foot it can be left only this way.
    Arrow(Direction),
    /// `1` to `9`: whatever enters it goes on from its twin, at this position.
    Portal(Pos),
    /// `/` or `\`: turns a ball that enters it by a quarter; floor on foot.
    Mirror(Mirror),
}

impl Tile {
    /// Zero for the plain tiles, and four bits for the rest.
    pub(super) fn code(self) -> usize {
        match self {
            Self::Open | Self::Wall => 0,
            Self::Stop => STOP,
            Self::Pit => PIT,
            Self::Portal(_) => PORTAL,
            Self::Arrow(direction) => FIRST_ARROW + direction as usize,
            Self::Mirror(mirror) => FIRST_MIRROR + mirror as usize,
        }
    }

    /// Whether it is a *deflector*, which may send a move off its line.
    pub(super) fn is_odd(self) -> bool {
        self.code() >= PORTAL
    }
}

// In this order, the codes from `PIT` up are diversions, and those from `PORTAL` up make odd cells.
const STOP: usize = 1;
const PIT: usize = 2;
const PORTAL: usize = 3;
const FIRST_ARROW: usize = 4;
const FIRST_MIRROR: usize = 8;
const CODES: usize = 10;

/// The tiles other than open cells and walls.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Tiles {
    /// Indexed like the walls.
    stops: Paged,
    /// Pits and deflectors, likewise.
    diversions: Paged,
    /// Four bits for each cell, in reading order.
    codes: Paged,
    twins: BTreeMap<Pos, Pos>,
    /// By code.
    counts: [usize; CODES],
}

const CODE_BITS: usize = 4;

impl Tiles {
    fn new(bits: usize, cells: usize) -> Result<Self> {
        Ok(Self {
            stops: Paged::new(bits)?,
            diversions: Paged::new(bits)?,
            codes: Paged::new(CODE_BITS * cells)?,
            twins: BTreeMap::new(),
            counts: [0; CODES],
        })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            stops: self.stops.try_clone()?,
            diversions: self.diversions.try_clone()?,
            codes: self.codes.try_clone()?,
            twins: self.twins.clone(),
            counts: self.counts,
        })
    }

    #[inline]
    fn code(&self, number: usize) -> usize {
        self.codes.window_up(CODE_BITS * number) as usize % (1 << CODE_BITS)
    }

    /// `number` counts cells in reading order, and `bits` are the cell's in its row and its column.
    fn put(&mut self, pos: Pos, number: usize, bits: [usize; 2], tile: Tile) {
        let old_code = self.code(number);
        self.counts[old_code] -= usize::from(old_code != 0);
        self.twins.remove(&pos);

        let code = tile.code();
        self.counts[code] += usize::from(code != 0);
        for bit in bits {
            self.stops.set(bit, code == STOP);
            self.diversions.set(bit, code >= PIT);
        }
        for place in 0..CODE_BITS {
            self.codes.set(CODE_BITS * number + place, code >> place & 1 != 0);
        }
        if let Tile::Portal(twin) = tile {
            self.twins.insert(pos, twin);
        }
    }
}

impl Grid {
    /// The tile at `pos`. Outside the grid it is [`Tile::Wall`].
    #[inline]
    pub fn tile(&self, pos: impl Into<Pos>) -> Tile {
        let pos = pos.into();
        if let Some(tiles) = &self.tiles
            && self.contains(pos)
        {
            match tiles.code(pos.row * self.cols + pos.col) {
                0 => {}
                STOP => return Tile::Stop,
                PIT => return Tile::Pit,
                PORTAL => return Tile::Portal(tiles.twins[&pos]),
                mirror @ FIRST_MIRROR.. => {
                    return Tile::Mirror(Mirror::BOTH[mirror - FIRST_MIRROR]);
                }
                arrow => return Tile::Arrow(Direction::ALL[arrow - FIRST_ARROW]),
            }
        }
        if self.is_open(pos) { Tile::Open } else { Tile::Wall }
    }

    /// Replaces the tile at `pos`. Portals stay in pairs: placing one places its twin, and
    /// replacing one turns its twin into an open cell.
    ///
    /// ```
    /// use mazeroll::{Grid, Pos, Tile};
    ///
    /// let mut grid = Grid::new(1, 4)?;
    /// grid.set_tile((0, 0), Tile::Portal(Pos::new(0, 3)))?;
    /// grid.set_tile((0, 1), Tile::Stop)?;
    /// assert_eq!(grid.to_string(), "1_.1");
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`](ErrorKind::OutOfBounds) if `pos` or a twin lies outside the grid;
    /// [`UnpairedPortal`](ErrorKind::UnpairedPortal) for a portal that is its own twin. The grid is
    /// then unchanged.
    pub fn set_tile(&mut self, pos: impl Into<Pos>, tile: Tile) -> Result<()> {
        let pos = self.inside("position", pos.into())?;
        if let Tile::Portal(twin) = tile
            && self.inside("twin", twin)? == pos
        {
            let cause = format!("the portal at {pos} cannot be its own twin");
            return Err(Error::new(ErrorKind::UnpairedPortal, cause));
        }
        let reserved = self.reserve_tile(tile);
        if reserved.is_ok() {
            self.unpair(pos);
            if let Tile::Portal(twin) = tile {
                self.unpair(twin);
                self.put(twin, Tile::Portal(pos));
            }
            self.put(pos, tile);
        }
        self.drop_unused_planes();
        reserved
    }

    /// Makes a goal's open cell a stop tile. A portal cannot become one without losing its twin.
    pub(crate) fn catch_ball_on(&mut self, goal: Pos) -> Result<()> {
        if let Tile::Portal(_) = self.tile(goal) {
            let cause = format!("the goal {goal} is a portal, so it cannot also stop the ball");
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        self.set_tile(goal, Tile::Stop)
    }

    /// Makes room for the tile and a twin.
    fn reserve_tile(&mut self, tile: Tile) -> Result<()> {
        if tile.code() == 0 {
            return Ok(());
        }
        let cells = self.cells();
        let tiles = match &mut self.tiles {
            Some(tiles) => tiles,
            none => none.insert(Box::new(Tiles::new(self.blocked.bits(), cells)?)),
        };
        let plane = if tile == Tile::Stop { &mut tiles.stops } else { &mut tiles.diversions };
        plane.reserve(2 * Axis::BOTH.len())?;
        tiles.codes.reserve(2)?;
        if tile.is_odd() { self.reserve_odd_cells() } else { Ok(()) }
    }

    fn unpair(&mut self, pos: Pos) {
        if let Tile::Portal(twin) = self.tile(pos) {
            self.put(pos, Tile::Open);
            self.put(twin, Tile::Open);
        }
    }

    fn put(&mut self, pos: Pos, tile: Tile) {
        self.note_edit(pos);
        let was_odd = self.tile(pos).is_odd();
        self.set_blocked(pos, matches!(tile, Tile::Wall | Tile::Pit));
        if let Some(tiles) = &mut self.tiles {
            let bits = Axis::BOTH.map(|axis| self.blocked.index(axis, pos));
            tiles.put(pos, pos.row * self.cols + pos.col, bits, tile);
        }
        if tile.is_odd() != was_odd {
            self.update_odd_cells(pos, pos, tile.is_odd());
        }
    }

    /// How many cells are neither open cells nor walls.
    #[inline]
    pub(crate) fn special_tiles(&self) -> usize {
        self.tiles.as_ref().map_or(0, |tiles| tiles.counts.iter().sum())
    }

    /// The same as `special_tiles() > 0`, but quicker.
    #[inline]
    pub(crate) fn has_special_tiles(&self) -> bool {
        self.tiles.is_some()
    }

    /// How many arrows, mirrors and portals there are.
    #[inline]
    pub(crate) fn deflectors(&self) -> usize {
        self.tiles.as_ref().map_or(0, |tiles| tiles.counts[PORTAL..].iter().sum())
    }

    #[inline]
    pub(crate) fn has_portals(&self) -> bool {
        self.tiles.as_ref().is_some_and(|tiles| tiles.counts[PORTAL] > 0)
    }

    pub(crate) fn has_mirrors(&self) -> bool {
        self.tiles.as_ref().is_some_and(|tiles| tiles.counts[FIRST_MIRROR..] != [0; 2])
    }

    /// In reading order.
    pub(crate) fn portals(&self) -> impl Iterator<Item = Pos> + Clone {
        self.tiles.iter().flat_map(|tiles| tiles.twins.keys().copied())
    }

    /// The pits and deflectors, in reading order.
    pub(crate) fn diversions(&self) -> impl Iterator<Item = Pos> {
        let cells = |plane| self.cells_where(move |cell| Plane::window_up(plane, cell));
        self.diversion_plane().into_iter().flat_map(cells)
    }

    /// The stop tiles, indexed like the walls, if there are any.
    #[inline]
    pub(crate) fn stop_plane(&self) -> Option<&Paged> {
        self.tiles.as_ref().filter(|tiles| tiles.counts[STOP] > 0).map(|tiles| &tiles.stops)
    }

    /// The pits and deflectors, likewise.
    #[inline]
    pub(crate) fn diversion_plane(&self) -> Option<&Paged> {
        let tiles = self.tiles.as_ref().filter(|tiles| tiles.counts[PIT..] != [0; CODES - PIT]);
        tiles.map(|tiles| &tiles.diversions)
    }

    /// The same plane, unless it holds only pits. On foot those are just walls.
    #[inline]
    pub(crate) fn plane_of_deflectors(&self) -> Option<&Paged> {
        if self.deflectors() > 0 { self.diversion_plane() } else { None }
    }
}
