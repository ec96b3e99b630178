//! A grid as text.

use std::fmt;

use super::read::is_like_a_lake;
use super::{Characters, Reader};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Direction, Grid, Pos};
use crate::memory;

/// A larger grid would flood the message of a failed assertion.
const MOST_DEBUG_CELLS: usize = 1 << 16;

/// Rows of the project's glyphs with no final line end, or a `+---+` drawing if there are thin
/// walls or the rows would spell a FrozenLake. Named marks, props and cells that hold several
/// things get characters that only a legend explains, which a saved [`Level`](crate::Level) has.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let characters = Characters::of(self);
        // In rows of glyphs, the `F`s of such a grid would read back as floor.
        if self.has_thin_walls() || is_like_a_lake(self) {
            return write_drawing(self, &characters, f);
        }
        self.positions().try_for_each(|pos| {
            if pos.col == 0 && pos.row > 0 {
                f.write_str("\n")?;
            }
            fmt::Write::write_char(f, characters.cell(pos))
        })
    }
}

fn write_drawing(grid: &Grid, characters: &Characters, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let is_walled = |pos, side| grid.neighbor(pos, side).is_none() || grid.has_thin_wall(pos, side);
    let write_posts = |f: &mut fmt::Formatter<'_>, row, side| {
        f.write_str("+")?;
        (0..grid.cols()).try_for_each(|col| {
            f.write_str(if is_walled(Pos::new(row, col), side) { "---+" } else { "   +" })
        })
    };
    write_posts(f, 0, Direction::Up)?;
    for row in 0..grid.rows() {
        f.write_str("\n|")?;
        for pos in (0..grid.cols()).map(|col| Pos::new(row, col)) {
            let cell = match characters.cell(pos) {
                '.' if grid.mark(pos).is_none() => ' ',
                glyph => glyph,
            };
            let side = if is_walled(pos, Direction::Right) { '|' } else { ' ' };
            write!(f, " {cell} {side}")?;
        }
        f.write_str("\n")?;
        write_posts(f, row, Direction::Down)?;
    }
    Ok(())
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid of {} rows and {} columns", self.rows(), self.cols())?;
        if self.cells() <= MOST_DEBUG_CELLS { writeln!(f, ":\n{self}") } else { Ok(()) }
    }
}

impl Grid {
    /// The grid as printed, with a final line end, checked to read back as the same grid. Prefer it
    /// to `to_string` for text that you will read again.
    ///
    /// ```
    /// let mut grid: mazeroll::Grid = "S_G".parse()?;
    /// assert_eq!(grid.to_text()?, "S_G\n");
    /// grid.set_start((0, 1))?;
    /// assert!(grid.to_text().is_err()); // no glyph is both a start and a stop tile
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unwritable`](ErrorKind::Unwritable) for two marks on one cell, a mark on a tile (except a
    /// goal on a stop), more than nine pairs of portals, props, or named marks, which need
    /// [`to_text_for`](Self::to_text_for). [`Level::to_text`](crate::Level::to_text) writes a legend
    /// for those, and the `serde` form holds everything.
    pub fn to_text(&self) -> Result<String> {
        self.to_text_for(&Reader::new())
    }

    /// Like [`to_text`](Self::to_text), for a reader whose legend knows the named marks.
    pub fn to_text_for(&self, reader: &Reader) -> Result<String> {
        let text = memory::text(|out| writeln!(out, "{self}"))?;
        let fault = match reader.read(&text).map(super::Parsed::into_grid) {
            Ok(back) if back == *self => return Ok(text),
            Ok(back) => {
                let cell = |grid: &Grid, pos| {
                    let ends = [grid.start() == Some(pos), grid.is_goal(pos)];
                    (grid.tile(pos), ends, grid.mark(pos), grid.prop_set(pos))
                };
                match self.positions().find(|&pos| cell(self, pos) != cell(&back, pos)) {
                    Some(pos) if !self.is_open(pos) => {
                        format!("cell {pos} has a mark on a wall or a pit")
                    }
                    Some(pos) => format!("no glyph reads back as all that cell {pos} holds"),
                    None => "it would read back as another grid".to_owned(),
                }
            }
            Err(error) if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::TooLarge) => {
                return Err(error);
            }
            Err(_) if self.has_props() => "its props need the legend of `Level::to_text`".into(),
            Err(error) if error.kind() == ErrorKind::UnknownGlyph && self.marked().len() > 0 => {
                format!(
                    "its named marks need `to_text_for`, with a reader that knows them ({error})"
                )
            }
            Err(error) => format!("it would not read back ({error})"),
        };
        Err(Error::new(ErrorKind::Unwritable, format!("text cannot hold this grid: {fault}")))
    }
}
