//! What a cell holds.

use std::collections::BTreeMap;

use super::flags::Flags;
use super::plane::Crossed;
use super::{Direction, Grid, Pos};
use crate::error::{Error, ErrorKind, Result};

/// What a cell holds. Starts, goals and named marks lie on top of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

impl Tile {
    /// Zero for the plain tiles, and three bits for the rest.
    pub(super) fn code(self) -> usize {
        match self {
            Self::Open | Self::Wall => 0,
            Self::Stop => STOP,
            Self::Pit => PIT,
            Self::Portal(_) => PORTAL,
            Self::Arrow(direction) => FIRST_ARROW + direction as usize,
        }
    }
}

const STOP: usize = 1;
const PIT: usize = 2;
const PORTAL: usize = 3;
const FIRST_ARROW: usize = 4;

/// The tiles other than open cells and walls.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Tiles {
    pub present: Crossed,
    code_bits: [Flags; 3],
    twins: BTreeMap<Pos, Pos>,
    counts: [usize; 8],
}

impl Tiles {
    fn new(rows: usize, cols: usize) -> Result<Self> {
        let plane = || Flags::clear(rows, cols);
        let (present, code_bits) =
            (Crossed::new(rows, cols, false)?, [plane()?, plane()?, plane()?]);
        Ok(Self { present, code_bits, twins: BTreeMap::new(), counts: [0; 8] })
    }

    pub fn try_clone(&self) -> Result<Self> {
        let plane = |bit: usize| self.code_bits[bit].try_clone();
        let (present, code_bits) = (self.present.try_clone()?, [plane(0)?, plane(1)?, plane(2)?]);
        Ok(Self { present, code_bits, twins: self.twins.clone(), counts: self.counts })
    }

    #[inline]
    fn get(&self, pos: Pos) -> Option<Tile> {
        self.present.at(false, pos).then(|| {
            match (0..3).map(|bit| usize::from(self.code_bits[bit].at(pos)) << bit).sum() {
                STOP => Tile::Stop,
                PIT => Tile::Pit,
                PORTAL => Tile::Portal(self.twins[&pos]),
                arrow => Tile::Arrow(Direction::ALL[arrow - FIRST_ARROW]),
            }
        })
    }

    fn put(&mut self, pos: Pos, tile: Tile) {
        if let Some(old) = self.get(pos) {
            self.counts[old.code()] -= 1;
            self.twins.remove(&pos);
        }
        let code = tile.code();
        self.counts[code] += usize::from(code != 0);
        self.present.set_both(pos, code != 0);
        for (bit, plane) in self.code_bits.iter_mut().enumerate() {
            plane.set_at(pos, code >> bit & 1 != 0);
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
        let tiles = self.tiles.as_ref().filter(|_| self.contains(pos));
        match tiles.and_then(|tiles| tiles.get(pos)) {
            Some(tile) => tile,
            None if self.is_open(pos) => Tile::Open,
            None => Tile::Wall,
        }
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
        if tile.code() != 0 && self.tiles.is_none() {
            self.tiles = Some(Box::new(Tiles::new(self.rows, self.cols)?));
        }
        self.unpair(pos);
        if let Tile::Portal(twin) = tile {
            self.unpair(twin);
            self.put(twin, Tile::Portal(pos));
        }
        self.put(pos, tile);
        self.tiles.take_if(|tiles| tiles.counts == [0; 8]);
        Ok(())
    }

    fn unpair(&mut self, pos: Pos) {
        if let Tile::Portal(twin) = self.tile(pos) {
            self.put(pos, Tile::Open);
            self.put(twin, Tile::Open);
        }
    }

    fn put(&mut self, pos: Pos, tile: Tile) {
        self.set_blocked(pos, matches!(tile, Tile::Wall | Tile::Pit));
        if let Some(tiles) = &mut self.tiles {
            tiles.put(pos, tile);
        }
    }

    /// How many cells are neither open cells nor walls.
    #[inline]
    pub(crate) fn special_tiles(&self) -> usize {
        self.tiles.as_ref().map_or(0, |tiles| tiles.counts.iter().sum())
    }

    #[inline]
    pub(crate) fn has_portals(&self) -> bool {
        self.tiles.as_ref().is_some_and(|tiles| tiles.counts[PORTAL] > 0)
    }

    #[inline]
    pub(crate) fn has_arrows_or_portals(&self) -> bool {
        self.tiles.as_ref().is_some_and(|tiles| tiles.counts[PORTAL..] != [0; 5])
    }
}
