//! A line for each cell, with its place and a flag for each side: pyamaze's CSV, and micromouse
//! `.num`.

use std::collections::BTreeSet;

use super::cell_walls::{self, side_named};
use crate::error::{ErrorKind, Result};
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{Span, filled, number};
use crate::grid::{Pos, check_size};
use crate::memory;
use crate::option_name::OptionName;

/// So many cells have a coordinate above 1, and so are no matrix of walls.
const TELLING_LINES: usize = 6;

#[derive(Clone, Copy)]
pub(super) enum WallList {
    /// `cell,E,W,N,S` above `"(1, 2)",1,0,0,1`: a row and a column from 1, and 1 for a way out.
    /// It holds the side that each flag is for.
    Pyamaze([usize; 4]),
    /// `x y N E S W`: from 0 at the bottom left, and 1 for a wall.
    Micromouse,
}

impl WallList {
    /// `lines` must begin with a filled one.
    pub fn detect(lines: &[Span], is_named: bool) -> Result<Option<Self>> {
        if let Some(sides) = filled(lines).find(has_fields).and_then(named_sides) {
            return Ok(Some(Self::Pyamaze(sides)));
        }
        // A cell in brackets is pyamaze's, whose flags mean nothing without their header.
        if lines[0].text.contains('(') {
            return Ok(None);
        }
        let places = filled(lines).map_while(record).map(|(place, _)| place);
        let count = filled(lines).take(TELLING_LINES).count();
        let are_distinct = BTreeSet::from_iter(places.clone().take(count)).len() == count;
        let has_index_column = || places.zip(0..).all(|([x, _], index)| x == index);
        if !are_distinct || !is_named && has_index_column() {
            Ok(None)
        } else if is_named || count == TELLING_LINES {
            Ok(Some(Self::Micromouse))
        } else if Self::Micromouse.read(lines).is_ok() {
            let cause = "this could be a matrix, or a micromouse `.num` file with a line for each \
                         cell; name the dialect: matrix or thin-walls";
            Err(lines[0].trim().error(ErrorKind::Ambiguous, cause).see([OptionName::Dialect]))
        } else {
            Ok(None)
        }
    }

    pub fn read(self, lines: &[Span]) -> Result<Parsed> {
        let last = lines[lines.len() - 1].end();
        let header_lines = usize::from(matches!(self, Self::Pyamaze(_)));
        let lines = filled(lines).filter(has_fields).skip(header_lines).map(Span::trim);
        let (mut rows, mut cols, mut count) = (0, 0, 0);
        for line in lines.clone() {
            let (pos, _) = self.cell(line)?;
            rows = pos.row.saturating_add(1).max(rows);
            cols = pos.col.saturating_add(1).max(cols);
            count += 1;
            check_size(rows, cols).map_err(|error| line.blame(error))?;
        }
        if count == 0 {
            return Err(last.error(ErrorKind::Empty, "no cell follows this header"));
        }
        // This comes before any memory is taken for the size that one line claims.
        if count < rows * cols {
            let cause = format!(
                "the cells reach over {rows} rows and {cols} columns, but only {count} have a line; \
                 the file may be cut short"
            );
            return Err(last.error(ErrorKind::Malformed, cause));
        }

        const UNSEEN: u8 = u8::MAX;
        let from_top = |pos: Pos| match self {
            Self::Pyamaze(_) => pos,
            Self::Micromouse => Pos::new(rows - 1 - pos.row, pos.col),
        };
        let mut masks = memory::filled(UNSEEN, rows * cols)?;
        for line in lines.clone() {
            let (pos, mask) = self.cell(line)?;
            if std::mem::replace(&mut masks[from_top(pos).row * cols + pos.col], mask) != UNSEEN {
                return Err(
                    line.error(ErrorKind::Malformed, "an earlier line is for the same cell")
                );
            }
        }
        cell_walls::read(cols, &masks, |pos| {
            let is_its = |line: &Span| self.cell(*line).is_ok_and(|(at, _)| from_top(at) == pos);
            lines.clone().find(is_its).expect("each cell has a line")
        })
    }

    /// The line's cell, with its row as the format counts rows, and its mask of walls.
    fn cell(self, line: Span) -> Result<(Pos, u8)> {
        let cell = record(line).and_then(|([first, second], flags)| {
            let (pos, sides, wall) = match self {
                Self::Pyamaze(sides) => {
                    (Pos::new(first.checked_sub(1)?, second.checked_sub(1)?), sides, 0)
                }
                Self::Micromouse => (Pos::new(second, first), [0, 1, 2, 3], 1),
            };
            let bits =
                flags.into_iter().zip(sides).map(|(flag, side)| u8::from(flag == wall) << side);
            Some((pos, bits.sum()))
        });
        cell.ok_or_else(|| {
            let place = match self {
                Self::Pyamaze(_) => "a row and a column from 1",
                Self::Micromouse => "x and y",
            };
            let cause =
                format!("expected {place}, and 0 or 1 for four sides, but found {}", line.quoted());
            line.error(ErrorKind::Malformed, cause)
        })
    }
}

/// The words and numbers of a line. A cell's two numbers are wanted apart, in quotes or not.
fn fields(line: Span<'_>) -> impl Iterator<Item = &str> {
    line.text.split(is_punctuation).filter(|part| !part.is_empty())
}

/// Spreadsheets leave rows of empty cells.
fn has_fields(line: &Span) -> bool {
    !line.text.chars().all(is_punctuation)
}

fn is_punctuation(mark: char) -> bool {
    mark.is_whitespace() || ",;\"()".contains(mark)
}

/// Two coordinates and four flags.
fn record(line: Span) -> Option<([usize; 2], [usize; 4])> {
    // No record is this long, and a row of a large maze need not be searched for its fields.
    const LONGEST: usize = 256;
    let mut numbers = fields(line).map(|field| usize::try_from(number(field)?).ok());
    let mut next = || numbers.next().flatten();
    if line.text.len() > LONGEST || !line.text.contains([' ', ',', ';', '\t']) {
        return None;
    }
    let (place, flags) = ([next()?, next()?], [next()?, next()?, next()?, next()?]);
    (flags.iter().all(|&flag| flag <= 1) && numbers.next().is_none()).then_some((place, flags))
}

/// The sides that pyamaze's header names, in its order.
pub(super) fn named_sides(header: Span) -> Option<[usize; 4]> {
    let text = header.text.trim_start_matches([' ', '\t', '"']);
    text.get(..4).filter(|word| word.eq_ignore_ascii_case("cell"))?;
    let sides = fields(header).skip(1).take(5).map(|name| side_named(name.parse().ok()?));
    let sides: [usize; 4] = sides.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    (BTreeSet::from(sides).len() == 4).then_some(sides)
}
