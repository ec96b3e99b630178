//! What a file holds, with the ends that the flags give.

use std::fmt::Display;
use std::path::Path;

use mazeroll::formats::{Dialect, Fit, Parsed, Reader};
use mazeroll::{Error, Grid, Tile, Weights};

use crate::args::Board;
use crate::failure;

/// A picture of so few rows is a pixel to a cell, even if its walls come in larger blocks.
const LARGEST_UNSCALED: usize = 32;

pub struct Maze {
    pub grid: Grid,
    pub weights: Option<Weights>,
    pub dialect: Dialect,
}

impl Maze {
    /// A picture that is of no use a pixel to a cell is fitted instead.
    pub fn read(
        bytes: &[u8],
        path: &Path,
        reader: &Reader,
        board: &Board,
        is_of_use: impl Fn(&Grid) -> bool,
    ) -> Result<Self, Error> {
        let note =
            |what: &dyn Display| failure::note(format_args!("{}: {what}", failure::name(path)));
        let parsed = reader.read(bytes)?;
        if let Some(fit) = parsed.fit() {
            note(&format_args!("fitted {fit}"));
        }
        let has_sized_cells = board.reading.fit || board.reading.cell_size.is_some();
        if parsed.dialect() != Dialect::Picture || has_sized_cells {
            return Self::new(parsed, board);
        }

        let serves =
            |maze: &Result<Self, Error>| maze.as_ref().is_ok_and(|maze| is_of_use(&maze.grid));
        let pixel_rows = parsed.grid().rows();
        // Openings of one pixel show that a pixel is a cell, as ends from flags do not.
        let has_own_ends = parsed.grid().start().is_some();
        let by_pixel = Self::new(parsed, board);
        let pixels_serve = serves(&by_pixel);
        if pixels_serve && has_own_ends {
            return by_pixel;
        }
        let fitted = match reader.clone().fit(true).read(bytes) {
            Ok(fitted) => fitted,
            Err(_) if pixels_serve => return by_pixel,
            Err(error) => {
                note(&format_args!("read a pixel to a cell, since {error}"));
                return by_pixel;
            }
        };

        let found = fitted.fit().map(Fit::to_string).unwrap_or_default();
        let is_scaled = pixel_rows > LARGEST_UNSCALED && 2 * fitted.grid().rows() <= pixel_rows;
        let fitted = Self::new(fitted, board);
        match (pixels_serve, is_scaled) {
            (false, _) if serves(&fitted) => {
                note(&format_args!("fitted {found}"));
                fitted
            }
            (false, true) => {
                note(&format_args!(
                    "fitted {found}; with --fit, --start and --goal count in these cells"
                ));
                fitted
            }
            (true, true) => {
                note(&format_args!("read a pixel to a cell; --fit finds {found}"));
                by_pixel
            }
            (_, false) => by_pixel,
        }
    }

    fn new(parsed: Parsed, board: &Board) -> Result<Self, Error> {
        let weights = parsed.weights().cloned();
        let dialect = parsed.dialect();
        let mut grid = parsed.into_grid();
        set_ends(&mut grid, board)?;
        Ok(Self { grid, weights, dialect })
    }
}

fn set_ends(grid: &mut Grid, board: &Board) -> Result<(), Error> {
    if let Some(start) = board.start {
        grid.set_start(start)?;
    }
    if !board.goal.is_empty() {
        Vec::from_iter(grid.goals())
            .into_iter()
            .try_for_each(|marked| grid.set_goal(marked, false))?;
        board.goal.iter().try_for_each(|&goal| grid.set_goal(goal, true))?;
    }
    // A goal on a wall stays there, for the search to refuse.
    let stopping =
        Vec::from_iter(grid.goals().filter(|&goal| board.goal_stops && grid.is_open(goal)));
    stopping.into_iter().try_for_each(|goal| grid.set_tile(goal, Tile::Stop))
}
