//! The versioned serde form of a grid. `docs/formats.md` describes it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::glyph::{Glyph, character_of};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Direction, Grid, Pos, Prop, Tile};
use crate::memory;
use crate::versioned;

/// Version 2 adds the last, and mirrors. A grid that has neither is written in version 1.
const FIELDS: &[&str] =
    &["version", "tiles", "start", "goals", "portals", "thin_walls", "marks", "props"];

/// Row, then column.
type Cell = [usize; 2];

/// Every field of its version is always written, so that formats without field names can read it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", deny_unknown_fields)]
struct Stored {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    tiles: Vec<String>,
    #[serde(default)]
    start: Option<Cell>,
    #[serde(default)]
    goals: Vec<Cell>,
    #[serde(default)]
    portals: Vec<[Cell; 2]>,
    #[serde(default)]
    thin_walls: Vec<[Cell; 2]>,
    #[serde(default)]
    marks: Vec<(Cell, char)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    props: Option<Vec<(Cell, Prop)>>,
}

/// Checked as soon as it is read, so that a newer form is refused for its version and not for its
/// fields.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        version @ (1 | 2) => Ok(version),
        other => Err(de::Error::custom(format!(
            "grid format version {other} is unknown; this release reads versions 1 and 2"
        ))),
    }
}

fn cell(pos: Pos) -> Cell {
    [pos.row, pos.col]
}

fn pos([row, col]: Cell) -> Pos {
    Pos::new(row, col)
}

impl Stored {
    fn of(grid: &Grid) -> Result<Self> {
        let row = |row| {
            memory::text(|out| {
                (0..grid.cols())
                    .try_for_each(|col| out.write_char(character_of(grid.tile((row, col)))))
            })
        };
        let portals = grid.positions().filter_map(|pos| match grid.tile(pos) {
            Tile::Portal(twin) if pos < twin => Some([cell(pos), cell(twin)]),
            _ => None,
        });
        let is_version_2 = grid.has_props() || grid.has_mirrors();
        let props = || memory::collect(grid.props().map(|(pos, prop)| (cell(pos), prop)));
        Ok(Self {
            version: if is_version_2 { 2 } else { 1 },
            props: is_version_2.then(props).transpose()?,
            tiles: (0..grid.rows()).map(row).collect::<Result<_>>()?,
            start: grid.start().map(cell),
            goals: memory::collect(grid.goals().map(cell))?,
            portals: memory::collect(portals)?,
            thin_walls: memory::collect(
                grid.thin_walls().map(|(pos, side)| [cell(pos), cell(pos.ahead(side, 1))]),
            )?,
            marks: memory::collect(
                grid.marked().filter_map(|pos| Some((cell(pos), grid.mark(pos)?))),
            )?,
        })
    }

    fn into_grid(self) -> Result<Grid> {
        let malformed = |cause: String| Error::new(ErrorKind::Malformed, cause);
        let mut grid = self.tiles()?;
        for [a, b] in self.portals.into_iter().map(|pair| pair.map(pos)) {
            for end in [a, b] {
                if grid.tile(grid.inside("portal", end)?) != Tile::Open {
                    return Err(malformed(format!("the portal at {end} lies on another tile")));
                }
            }
            grid.set_tile(a, Tile::Portal(b))?;
        }
        for [a, b] in self.thin_walls.into_iter().map(|pair| pair.map(pos)) {
            let side = Direction::ALL.into_iter().find(|&side| grid.neighbor(a, side) == Some(b));
            let side = side.ok_or_else(|| {
                malformed(format!("a thin wall needs two neighbouring cells, not {a} and {b}"))
            })?;
            grid.set_thin_wall(a, side, true)?;
        }
        if let Some(start) = self.start {
            grid.set_start(pos(start))?;
        }
        for goal in self.goals {
            grid.set_goal(pos(goal), true)?;
        }
        for (at, name) in self.marks {
            if grid.mark(pos(at)).is_some() {
                return Err(malformed(format!("cell {} has two named marks", pos(at))));
            }
            grid.set_mark(pos(at), Some(name))?;
        }
        for (at, prop) in self.props.into_iter().flatten() {
            let before = grid.props_at(pos(at)).count();
            grid.set_prop(pos(at), prop, true)?;
            if grid.props_at(pos(at)).count() == before {
                return Err(malformed(format!("cell {} has no room for {prop} too", pos(at))));
            }
        }
        Ok(grid)
    }

    fn tiles(&self) -> Result<Grid> {
        let cols = self.tiles.first().map_or(0, |row| row.chars().count());
        if let Some(row) = self.tiles.iter().position(|row| row.chars().count() != cols) {
            let cause = format!("row {row} of `tiles` does not have the {cols} cells of row 0");
            return Err(Error::new(ErrorKind::Ragged, cause));
        }
        let mut grid = Grid::new(self.tiles.len(), cols)?;
        let characters = self.tiles.iter().flat_map(|row| row.chars());
        for (pos, character) in grid.positions().zip(characters) {
            let tile = Glyph::native(character).map(Glyph::tile);
            // Marks and portals have fields of their own, so only a tile's own character passes.
            match tile.filter(|&tile| character_of(tile) == character) {
                Some(Tile::Open) => {}
                Some(tile) => grid.set_tile(pos, tile)?,
                None => {
                    let cause = format!("{character:?} at {pos} in `tiles` is not a tile");
                    return Err(Error::new(ErrorKind::UnknownGlyph, cause));
                }
            }
        }
        Ok(grid)
    }
}

/// A versioned form that holds everything in the grid. Every later release reads it.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        Stored::of(self).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

/// The form is validated: an unknown version or field, or an impossible grid, is an error.
impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let stored: Stored = versioned::deserialize(deserializer, "Grid", FIELDS)?;
        stored.into_grid().map_err(de::Error::custom)
    }
}
