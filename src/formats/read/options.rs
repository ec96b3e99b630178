//! What the caller has said about the input.

use std::collections::BTreeMap;

use super::dialect::Dialect;
use super::tile_ids::TileIds;
use crate::formats::glyph::Glyph;

/// `Reader` documents each of these.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub dialect: Option<Dialect>,
    pub legend: BTreeMap<char, Glyph>,
    pub tile_ids: Option<TileIds>,
    pub spaced: Option<bool>,
    pub header: Option<bool>,
    pub cell_size: Option<usize>,
    pub threshold: Option<u8>,
    pub fits: Option<bool>,
    pub light_walls: Option<bool>,
    pub marks_openings: bool,
    pub reads_weights: bool,
    /// Not from the caller: the sides that a line above the maze gives, in either order.
    pub stated_sides: Option<[usize; 2]>,
}

impl Options {
    /// Whether the input is in this dialect: as the caller said, or else as it looks.
    pub fn is(&self, dialect: Dialect, looks_so: impl FnOnce() -> bool) -> bool {
        self.dialect.map_or_else(looks_so, |named| named == dialect)
    }

    /// Whether the caller has named no other dialect.
    pub fn allows(&self, dialect: Dialect) -> bool {
        self.is(dialect, || true)
    }

    pub fn states_size(&self, rows: usize, cols: usize) -> bool {
        self.stated_sides.is_some_and(|sides| sides == [rows, cols] || sides == [cols, rows])
    }

    pub fn legend_has_any(&self, characters: &str) -> bool {
        characters.chars().any(|character| self.legend.contains_key(&character))
    }

    pub fn legend_gives(&self, meaning: Glyph) -> bool {
        self.legend.values().any(|given| given.parts().any(|(part, _)| part == meaning))
    }
}
