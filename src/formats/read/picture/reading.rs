//! A way to read a picture, or the place where one fails.

use super::axes::{Area, Axes};
use crate::error::{Error, ErrorKind};
use crate::formats::read::fit::{Fit, Ruler};
use crate::grid::{Grid, Pos};

/// A grid that, drawn again, matches the walls of the picture.
pub(super) struct Reading {
    pub fit: Fit,
    pub grid: Grid,
    /// The start and the goal that the gaps in a frame of lines show.
    pub gaps: Option<[Pos; 2]>,
    /// Floor that holds a letter or a dot in the colour of the walls.
    pub inked: Vec<Pos>,
    pub has_thick_lines: bool,
}

impl Reading {
    pub fn of_blocks(Axes { across, down }: Axes<Ruler>, grid: Grid) -> Self {
        Self {
            fit: Fit::new(across, down, false),
            grid,
            gaps: None,
            inked: Vec::new(),
            has_thick_lines: false,
        }
    }
}

/// A grid that nearly matches. It shows that the picture is of a maze, and not a map of pixels.
#[derive(Clone)]
pub(super) struct Miss {
    pub fit: Fit,
    /// The first cell that differs.
    pub cell: Pos,
    pub what: &'static str,
}

impl Miss {
    pub fn error(&self) -> Error {
        let Self { fit, cell, what } = self;
        let [x, y] = fit.pixel(*cell, [0.5; 2]);
        let cause = format!(
            "this picture fits no grid: the nearest is {fit}, but at cell {cell}, \
             near x {x:.0}, y {y:.0}, it has {what}"
        );
        Error::new(ErrorKind::Malformed, cause)
    }
}

pub(super) enum Found {
    Reading(Box<Reading>),
    Miss(Miss),
    Nothing,
}

/// The cells that differ from a grid as it would be drawn.
#[derive(Default)]
pub(super) struct Differences {
    pub count: usize,
    first: Option<(Pos, &'static str)>,
}

impl Differences {
    pub fn add(&mut self, cell: Pos, what: &'static str) {
        self.count += 1;
        self.first.get_or_insert((cell, what));
    }

    pub fn or(self, reading: Reading) -> Found {
        match self.first {
            Some((cell, what)) => Found::Miss(Miss { fit: reading.fit, cell, what }),
            None => Found::Reading(reading.into()),
        }
    }
}

impl Fit {
    /// The x and y that lie these shares of the way across and down a cell.
    pub(super) fn pixel(&self, cell: Pos, [across, down]: [f64; 2]) -> [f64; 2] {
        [self.across.at(cell.col as f64 + across), self.down.at(cell.row as f64 + down)]
    }

    pub(super) fn is_oblong(&self) -> bool {
        (self.across.pitch / self.down.pitch).ln().abs() > 0.1
    }

    pub(super) fn area(&self) -> Area {
        let span = |ruler: &Ruler| {
            ruler.start.round() as usize..ruler.at(ruler.cells as f64).round() as usize
        };
        Axes { across: span(&self.across), down: span(&self.down) }
    }
}
