//! Collects cells row by row, and checks what every dialect must: even rows, one start, portals in
//! pairs and the size limits.

use std::collections::BTreeMap;

use crate::error::{ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::formats::read::source::{self, Span};
use crate::grid::{Grid, Pos, Tile, check_size};
use crate::memory::{TryGrow, refused};

#[derive(Default)]
pub(in crate::formats::read) struct Builder<'a> {
    /// A bit for each cell; each row starts on a byte.
    walls: Vec<u8>,
    next: Pos,
    /// The cells in the first row, and its line.
    first_row: Option<(usize, usize)>,
    /// The first cell past the width of the first row.
    surplus: Option<Span<'a>>,
    others: Vec<(Pos, Glyph, char)>,
    start: Option<Span<'a>>,
    portals: BTreeMap<char, (Span<'a>, Pos, Option<Pos>)>,
}

impl<'a> Builder<'a> {
    pub fn row_len(&self) -> usize {
        self.next.col
    }

    /// Adds a cell, written as `source`.
    pub fn push(&mut self, glyph: Glyph, source: Span<'a>) -> Result<()> {
        if self.first_row.is_some_and(|(cols, _)| cols == self.next.col) {
            self.surplus = Some(source);
        }
        let pos = self.next;
        let bit = pos.col % 8;
        if bit == 0 {
            self.walls.try_push(0)?;
        }
        self.next.col += 1;
        match glyph {
            Glyph::Open => {}
            Glyph::Wall => *self.walls.last_mut().expect("pushed above") |= 1 << bit,
            _ => self.place(pos, glyph, source)?,
        }
        Ok(())
    }

    /// Adds walls and open cells eight at a time, for as long as they make up bytes of the row.
    /// Returns how many cells that was.
    #[inline]
    pub fn push_eights(&mut self, walls: impl Iterator<Item = u8>) -> Result<usize> {
        let walls = walls.take(self.room_in_whole_bytes() / 8);
        let before = self.walls.len();
        self.walls.try_reserve(walls.size_hint().1.unwrap_or(0)).map_err(refused)?;
        self.walls.extend(walls);
        let cells = 8 * (self.walls.len() - before);
        self.next.col += cells;
        Ok(cells)
    }

    /// The same for fewer than eight `cells`.
    #[inline]
    pub fn push_few(&mut self, walls: u8, cells: usize) -> Result<usize> {
        if cells == 0 || cells > self.room_in_whole_bytes() {
            return Ok(0);
        }
        self.walls.try_push(walls)?;
        self.next.col += cells;
        Ok(cells)
    }

    /// How many cells may be added a byte at a time. Any past the width of the first row must come
    /// through `push`, which notes where they stand for the error.
    #[inline]
    fn room_in_whole_bytes(&self) -> usize {
        if !self.next.col.is_multiple_of(8) {
            return 0;
        }
        self.first_row.map_or(usize::MAX, |(cols, _)| cols.saturating_sub(self.next.col))
    }

    /// Puts marks, props or a tile on any cell.
    pub fn place(&mut self, pos: Pos, glyph: Glyph, source: Span<'a>) -> Result<()> {
        let character = source.text.chars().next().unwrap_or_default();
        let mut parts = glyph.parts();
        parts.try_for_each(|(part, name)| {
            self.place_part(pos, part, name.unwrap_or(character), source)
        })
    }

    fn place_part(&mut self, pos: Pos, glyph: Glyph, name: char, source: Span<'a>) -> Result<()> {
        if let Some(prop) = glyph.prop(name) {
            prop.check().map_err(|error| source.blame(error))?;
        }
        if glyph == Glyph::Start
            && let Some(first) = self.start.replace(source)
        {
            let cause = format!(
                "a second start; the first is at line {}, column {}",
                first.line,
                first.column()
            );
            return Err(source.error(ErrorKind::DuplicateStart, cause));
        }
        if glyph == Glyph::Portal {
            let (_, first, twin) = self.portals.entry(name).or_insert((source, pos, None));
            if *first != pos && twin.replace(pos).is_some() {
                let cause = format!("a third portal {name:?}; portals come in pairs");
                return Err(source.error(ErrorKind::UnpairedPortal, cause));
            }
        }
        self.others.try_push((pos, glyph, name))
    }

    /// Ends a row at `end`. A row without cells is ignored.
    pub fn end_row(&mut self, end: Span) -> Result<()> {
        let len = std::mem::take(&mut self.next.col);
        if len == 0 {
            return Ok(());
        }
        let (cols, first_line) = *self.first_row.get_or_insert((len, end.line));
        if len != cols {
            let cause =
                format!("this row has {len} cells, but the first (line {first_line}) has {cols}");
            return Err(self.surplus.unwrap_or(end).error(ErrorKind::Ragged, cause));
        }
        self.next.row += 1;
        check_size(self.next.row, cols).map_err(|error| error.at(end.line, 1))
    }

    pub fn finish(self) -> Result<Grid> {
        let (cols, _) = self.first_row.ok_or_else(source::empty)?;
        let mut grid = Grid::from_packed(self.next.row, cols, |row, bytes| {
            bytes.copy_from_slice(&self.walls[row * bytes.len()..][..bytes.len()]);
            Ok(())
        })?;
        for (pos, glyph, name) in self.others {
            if glyph.tile() != Tile::Open {
                grid.set_tile(pos, glyph.tile())?;
            }
            match glyph {
                Glyph::Start => grid.set_start(pos)?,
                Glyph::Goal | Glyph::StopGoal => grid.set_goal(pos, true)?,
                Glyph::Mark => grid.set_mark(pos, Some(name))?,
                _ => glyph.prop(name).map_or(Ok(()), |prop| grid.set_prop(pos, prop, true))?,
            }
        }
        for (name, (source, pos, twin)) in self.portals {
            let lonely = || {
                source.error(
                    ErrorKind::UnpairedPortal,
                    format!("portal {name:?} has no twin; portals come in pairs"),
                )
            };
            grid.set_tile(pos, Tile::Portal(twin.ok_or_else(lonely)?))?;
        }
        Ok(grid)
    }
}
