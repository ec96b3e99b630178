//! What a file or an array holds, before a rule is chosen.

use serde::{Deserialize, Serialize};

use super::setup::{LEGEND_HINT, RuleName, Setup};
use crate::error::{ErrorKind, Result};
use crate::formats::{self, Dialect, Drawing, Fit, Glyph, Parsed, Reader};
use crate::generate::PIECE_NAMES;
use crate::grid::{Grid, Tile, Weights};

/// A picture of so few rows is a pixel to a cell, even if its walls come in larger blocks.
const LARGEST_UNSCALED: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Maze {
    pub grid: Grid,
    #[serde(with = "weight_rows")]
    pub weights: Option<Weights>,
    /// Of its dialect.
    pub usual_rule: RuleName,
}

impl Maze {
    /// A grid in the project's own glyphs, or a matrix.
    pub fn of_grid(grid: Grid) -> Self {
        Self { grid, weights: None, usual_rule: RuleName::Roll }
    }

    /// A matrix of walls. As in a file, two openings in the border are its ends.
    pub fn of_walls(mut grid: Grid, setup: &Setup) -> Result<Self> {
        if !setup.is_puzzle() {
            formats::mark_border_openings(&mut grid)?;
        }
        Ok(Self::of_grid(grid))
    }

    /// A matrix of weights. As in a file, 0 is a wall.
    pub fn of_weights(table: Weights, setup: &Setup) -> Result<Self> {
        let grid = Grid::from_fn(table.rows(), table.cols(), |cell| table.get(cell) == Some(0))?;
        let mut maze = Self::of_walls(grid, setup)?;
        maze.set_weights(&table)?;
        Ok(maze)
    }

    /// Takes the weights of the open cells. The others get the least of those, since a lower one
    /// would weaken a search's bound.
    pub fn set_weights(&mut self, table: &Weights) -> Result<()> {
        let grid = &self.grid;
        table.check_covers(grid)?;
        let if_open = |cell| table.get(cell).filter(|_| grid.is_open(cell));
        let least = grid.positions().filter_map(if_open).min().unwrap_or(1);
        let weight = |cell| if_open(cell).unwrap_or(least);
        self.weights = Some(Weights::from_fn(grid.rows(), grid.cols(), weight)?);
        Ok(())
    }

    fn of_parsed(parsed: Parsed) -> Self {
        let usual_rule = match parsed.dialect() {
            Dialect::Native | Dialect::Westminster | Dialect::Matrix | Dialect::Stored => {
                RuleName::Roll
            }
            Dialect::MovingAi => RuleName::Step8,
            _ => RuleName::Step,
        };
        Self { weights: parsed.weights().cloned(), usual_rule, grid: parsed.into_grid() }
    }

    /// Reads a maze that is to be played. `note` hears how a picture's cells were found.
    pub fn read(
        bytes: &[u8],
        reader: Reader,
        setup: &Setup,
        note: &mut dyn FnMut(String),
    ) -> Result<Self> {
        // A puzzle may need no goal, so none is guessed from the border.
        let reader = reader.mark_openings(!setup.is_puzzle());
        let is_playable = |grid: &Grid| {
            let mut ends = grid.start().into_iter().chain(grid.goals());
            ends.all(|end| grid.is_open(end)) && setup.check_marks(grid).is_ok()
        };
        Self::read_for(bytes, &reader, setup, is_playable, note).map_err(|error| {
            match error.kind() {
                ErrorKind::UnknownGlyph if setup.needs_named_marks() => {
                    error.with_hint(LEGEND_HINT)
                }
                _ => error,
            }
        })
    }

    /// A picture that is of no use a pixel to a cell, with the setup's ends, is fitted instead.
    pub fn read_for(
        bytes: &[u8],
        reader: &Reader,
        setup: &Setup,
        is_of_use: impl Fn(&Grid) -> bool,
        note: &mut dyn FnMut(String),
    ) -> Result<Self> {
        let parsed = reader.read(bytes)?;
        if let Some(fit) = parsed.fit() {
            note(format!("fitted {fit}"));
        }
        if parsed.dialect() != Dialect::Picture || reader.has_sized_cells() {
            return Ok(Self::of_parsed(parsed));
        }

        let with_ends = |parsed| {
            let mut maze = Self::of_parsed(parsed);
            maze.set_ends(setup).map(|()| maze)
        };
        let serves = |maze: &Result<Self>| maze.as_ref().is_ok_and(|maze| is_of_use(&maze.grid));
        let pixel_rows = parsed.grid().rows();
        // Openings of one pixel show that a pixel is a cell, as given ends do not.
        let has_own_ends = parsed.grid().start().is_some();
        let by_pixel = with_ends(parsed);
        let pixels_serve = serves(&by_pixel);
        if pixels_serve && has_own_ends {
            return by_pixel;
        }
        let fitted = match reader.clone().fit(true).read(bytes) {
            Ok(fitted) => fitted,
            Err(_) if pixels_serve => return by_pixel,
            Err(error) => {
                note(format!("read a pixel to a cell, since {error}"));
                return by_pixel;
            }
        };

        let found = fitted.fit().map(Fit::to_string).unwrap_or_default();
        let is_scaled = pixel_rows > LARGEST_UNSCALED && 2 * fitted.grid().rows() <= pixel_rows;
        let fitted = with_ends(fitted);
        match (pixels_serve, is_scaled) {
            (false, _) if serves(&fitted) => {
                note(format!("fitted {found}"));
                fitted
            }
            (false, true) => {
                note(format!(
                    "fitted {found}; with `fit`, `start` and `goal` count in these cells"
                ));
                fitted
            }
            (true, true) => {
                note(format!("read a pixel to a cell; `fit` finds {found}"));
                by_pixel
            }
            (_, false) => by_pixel,
        }
    }

    /// Under the rule for pieces, a reader with no legend learns the names that the generator gives.
    pub fn reader_for(reader: Reader, setup: &Setup) -> Reader {
        if setup.has_pieces() && !reader.has_legend() {
            reader.legend(&String::from_iter(PIECE_NAMES), Glyph::Mark)
        } else {
            reader
        }
    }

    /// Marks the setup's start and goals in place of the grid's own.
    pub fn set_ends(&mut self, setup: &Setup) -> Result<()> {
        let grid = &mut self.grid;
        if let Some(start) = setup.start {
            grid.set_start(start)?;
        }
        if !setup.goals.is_empty() {
            for marked in Vec::from_iter(grid.goals()) {
                grid.set_goal(marked, false)?;
            }
            for &goal in &setup.goals {
                grid.set_goal(goal, true)?;
            }
        }
        if setup.goal_stops {
            // A goal on a wall stays there, for the search to refuse.
            for goal in Vec::from_iter(grid.goals().filter(|&goal| grid.is_open(goal))) {
                grid.set_tile(goal, Tile::Stop)?;
            }
        }
        Ok(())
    }

    /// The rule that is played unless one is named.
    pub fn rule_under(&self, setup: &Setup) -> RuleName {
        let usual = if self.weights.is_some() { RuleName::Step } else { self.usual_rule };
        setup.rule.unwrap_or(usual)
    }

    pub fn drawing(&self) -> Drawing<'_> {
        let drawing = Drawing::new(&self.grid);
        match &self.weights {
            Some(weights) => drawing.weights(weights),
            None => drawing,
        }
    }

    /// The grid as text that reads back, given a legend for its named marks.
    pub fn to_text(&self) -> Result<String> {
        let names = String::from_iter(self.grid.marked().filter_map(|pos| self.grid.mark(pos)));
        self.grid.to_text_for(&Reader::new().legend(&names, Glyph::Mark))
    }
}

mod weight_rows {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::grid::Weights;

    pub fn serialize<S: Serializer>(
        weights: &Option<Weights>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let rows = weights.as_ref().map(|table| Vec::from_iter(table.cells().chunks(table.cols())));
        rows.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Weights>, D::Error> {
        let rows = Option::<Vec<Vec<u32>>>::deserialize(deserializer)?;
        rows.map(Weights::from_rows).transpose().map_err(de::Error::custom)
    }
}
