//! The class `Maze`.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use mazeroll::{Direction, Grid, Level, OptionName, Tile};
use numpy::{PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use super::output::{Pair, Reduced, array, describe, pair, reduce};
use super::picture::Picture;
use crate::failure::Failure;
use crate::input::{Keywords, Source, options};
use crate::tiles;

/// A maze that has been read, with the rule that it is played by.
///
/// Every function takes a maze in any of these forms, and these same options. Make a `Maze` to read
/// it only once, to look at it or to draw it.
///
/// source: text, rows of text, nested lists, an array (1 is a wall), a `pathlib.Path`, the bytes
///     of a file, or another `Maze`.
///
/// How it is played. An option replaces the maze's own, and None leaves that as it is:
///
/// rule: "roll", "step", "step8" or "pieces". A bare array or drawing does not say, so
///     a question about one needs this.
/// minimize: "cells", or "moves".
/// start, goal: (row, column), in place of the marked ones. `goal` may be a list.
/// goal_stops: each goal catches a passing ball.
/// weights: the cost of entering each cell, or True if the maze's own numbers are, or False.
///     A weight of 0 is a wall.
/// corner_cutting: "never", "past-one-wall" or "always", under step8.
/// unit_size: the side of the square that the unit covers, on foot.
/// collect: "marks" or "all", the cells that must be passed; or False.
/// piece_goals: where other pieces must end, as in {"B": (2, 7)}.
/// state_limit: give up after storing this many states.
/// alphabetical: of equal routes, give the alphabetically first.
///
/// How it is read:
///
/// legend: what characters mean, as in {"@": "start", "RGB": "mark"}.
/// solid_ids, empty_ids: which numbers of a tile map are walls, or else which are open.
/// dialect, spaced, header: settle text that could be read in two ways.
/// fit, cell_size, threshold, light_walls: how to find the cells and the walls of a picture.
#[pyclass(module = "mazeroll", frozen)]
#[derive(Serialize, Deserialize)]
pub struct Maze {
    level: Level,
    id: Option<String>,
}

impl Maze {
    pub fn generated(level: Level, id: String) -> Self {
        Self { level, id: Some(id) }
    }

    /// A maze in any form.
    pub fn source(value: &Bound<PyAny>) -> PyResult<Source> {
        match value.cast::<Self>() {
            Ok(maze) => Ok(Source::Level(maze.get().level.clone())),
            Err(_) => Source::of_plain(value),
        }
    }

    /// The same, read with the keywords of a `function` that takes the wanted options.
    pub fn level_of(
        value: &Bound<PyAny>,
        function: &'static str,
        keywords: Option<&Bound<PyDict>>,
        is_wanted: fn(OptionName) -> bool,
    ) -> PyResult<Level> {
        let mut keywords = Keywords::of(function, keywords);
        let options = options::take(&mut keywords, is_wanted)?;
        keywords.finish()?;
        Self::source(value)?.level(value.py(), options)
    }

    fn grid(&self) -> &Grid {
        self.level.grid()
    }

    fn picture(&self) -> Picture {
        Picture::new(&self.level, None)
    }
}

#[pymethods]
impl Maze {
    #[new]
    #[pyo3(signature = (source, **options))]
    fn new(source: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        Ok(Self { level: Self::level_of(source, "Maze", options, options::of_maze)?, id: None })
    }

    /// The name of a generated level, with its kind, seed and index. None for any other.
    #[getter]
    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// (rows, columns).
    #[getter]
    fn shape(&self) -> Pair {
        (self.grid().rows(), self.grid().cols())
    }

    /// The rule that is played unless a call names another. None if nothing says.
    #[getter]
    fn rule(&self) -> Option<String> {
        self.level.rule().map(|rule| rule.to_string())
    }

    /// What a route is measured in, unless a call says otherwise.
    #[getter]
    fn minimize(&self) -> String {
        self.level.minimize().to_string()
    }

    /// The marked start. A level of pieces has `marks` instead.
    #[getter]
    fn start(&self) -> Option<Pair> {
        self.grid().start().map(pair)
    }

    /// The marked goals.
    #[getter]
    fn goals(&self) -> Vec<Pair> {
        self.grid().goals().map(pair).collect()
    }

    /// The name of the piece or the target on each cell that has one.
    #[getter]
    fn marks(&self) -> BTreeMap<Pair, char> {
        let named = |cell| Some((pair(cell), self.grid().mark(cell)?));
        self.grid().marked().filter_map(named).collect()
    }

    /// The twin of each portal.
    #[getter]
    fn portals(&self) -> BTreeMap<Pair, Pair> {
        let with_twin = |cell| match self.grid().tile(cell) {
            Tile::Portal(twin) => Some((pair(cell), pair(twin))),
            _ => None,
        };
        self.grid().positions().filter_map(with_twin).collect()
    }

    /// An array of uint8 that reads back as this maze, given its ends and options.
    ///
    /// Each cell is a `Tile`: 0 is open and 1 is a wall. The pairs of portals are 8, 9 and so on. It
    /// raises for thin walls, pieces and marks to collect, which it cannot hold.
    #[getter]
    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        array(py, tiles::whole_array(&self.level)?, self.shape())
    }

    /// Just the `Tile` of each cell, with 8 for every portal. It never raises.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let grid = self.grid();
        array(py, grid.positions().map(|cell| tiles::code(grid.tile(cell))).collect(), self.shape())
    }

    /// For each cell, whether a thin wall stands to its right and below it: (rows, columns, 2).
    #[getter]
    fn thin_walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<bool>>> {
        let grid = self.grid();
        let sides =
            |cell| [Direction::Right, Direction::Down].map(|side| grid.has_thin_wall(cell, side));
        array(py, grid.positions().flat_map(sides).collect(), [grid.rows(), grid.cols(), 2])
    }

    /// The cost of entering each cell, with 0 for a wall. None for a maze without weights.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<u32>>>> {
        let Some(table) = self.level.weights() else { return Ok(None) };
        let grid = self.grid();
        let weight = |cell| table.get(cell).filter(|_| grid.is_open(cell)).unwrap_or(0);
        array(py, grid.positions().map(weight).collect(), self.shape()).map(Some)
    }

    /// Header lines with its rule and options, and then its drawing. It reads back as this maze.
    ///
    /// It raises where text cannot hold everything, as for ten pairs of portals. `str` gives the
    /// bare drawing, for a prompt.
    fn to_text(&self) -> PyResult<String> {
        Ok(self.level.to_text().map_err(Failure::from)?)
    }

    fn __str__(&self) -> String {
        self.grid().to_string()
    }

    /// The `id` says only where a maze came from.
    fn __eq__(&self, other: &Self) -> bool {
        self.level == other.level
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.grid().hash(&mut hasher);
        hasher.finish()
    }

    /// A picture of the maze without its solution. The options are `cell_pixels`, `title` and `key`.
    #[pyo3(signature = (**options))]
    fn draw(&self, options: Option<&Bound<PyDict>>) -> PyResult<Picture> {
        self.picture().with(options)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.picture().to_svg(py)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        describe(slf, &["id", "shape", "rule", "start", "goals"])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce(py, self)
    }
}
