//! The class `Maze`.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use mazeroll::front::{self, Named, Setup};
use mazeroll::{Direction, Grid, Tile};
use numpy::{PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use super::output::{Pair, Reduced, array, describe, pair, reduce};
use super::picture::Picture;
use crate::failure::Failure;
use crate::input::{Keywords, Opened, Options, Source};

/// A maze that has been read, with the rule that it is played by.
///
/// Every function takes a maze in any of these forms, and these same options. Make a `Maze` to read
/// it only once, to look at it or to draw it.
///
/// source: text, rows of text, nested lists, an array (1 is a wall), a `pathlib.Path`, the bytes
///     of a file, or another `Maze`.
///
/// How it is played:
///
/// rule: "roll", "step", "step8" or "pieces". Arrays and the glyphs `.#SG` are rolled by default.
/// minimize: "cells", or "moves".
/// start, goal: (row, column), in place of the marked ones. `goal` may be a list.
/// goal_stops: each goal catches a passing ball.
/// weights: the cost of entering each cell; or True if the maze's own numbers are, with 0 a wall.
/// corner_cutting: "never", "past-one-wall" or "always", under step8.
/// unit_size: the side of the square that the unit covers, on foot.
/// collect: "marks" or "all", the cells that must be passed.
/// piece_goals: where other pieces must end, as in {"B": (2, 7)}.
/// state_limit: give up after storing this many states.
/// alphabetical: of equal routes, give the alphabetically first.
///
/// How it is read:
///
/// legend: what characters mean, as in {"@": "start", "RGB": "mark"}.
/// solid_ids, empty_ids: which numbers of a tile map are walls, or else which are open.
/// dialect, spaced, header: settle text that could be read in two ways.
/// fit, cell_size, threshold: how to find the cells and the walls of a picture.
#[pyclass(module = "mazeroll", frozen)]
#[derive(Serialize, Deserialize)]
pub struct Maze {
    opened: Opened,
    id: Option<String>,
}

impl Maze {
    pub fn generated(maze: front::Maze, setup: Setup, id: String) -> Self {
        Self { opened: Opened { maze: maze.into(), setup }, id: Some(id) }
    }

    /// A maze in any form.
    pub fn source(value: &Bound<PyAny>) -> PyResult<Source> {
        match value.cast::<Self>() {
            Ok(maze) => Ok(Source::Opened(Box::new(maze.get().opened.clone()))),
            Err(_) => Source::of_plain(value),
        }
    }

    fn grid(&self) -> &Grid {
        &self.opened.maze.grid
    }

    fn picture(&self) -> Picture {
        Picture::of_maze(Arc::clone(&self.opened.maze))
    }
}

/// The numbers of `mazeroll.Tile`.
fn code(tile: Tile) -> u8 {
    match tile {
        Tile::Open => 0,
        Tile::Wall => 1,
        Tile::Stop => 2,
        Tile::Pit => 3,
        Tile::Arrow(Direction::Up) => 4,
        Tile::Arrow(Direction::Right) => 5,
        Tile::Arrow(Direction::Down) => 6,
        Tile::Arrow(Direction::Left) => 7,
        Tile::Portal(_) => 8,
        _ => unreachable!("the library has a tile that the package has no number for"),
    }
}

#[pymethods]
impl Maze {
    #[new]
    #[pyo3(signature = (source, **options))]
    fn new(source: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut keywords = Keywords::of("Maze", options);
        let options = Options::take(&mut keywords)?;
        keywords.finish()?;
        let opened =
            Self::source(source)?.ask(source.py(), options, 0, Opened::with_ends_marked)?;
        Ok(Self { opened, id: None })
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

    /// The rule that is played unless a call names another.
    #[getter]
    fn rule(&self) -> &'static str {
        self.opened.maze.rule_under(&self.opened.setup).name()
    }

    /// What a route is measured in, unless a call says otherwise.
    #[getter]
    fn minimize(&self) -> &'static str {
        self.opened.setup.minimize.name()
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

    /// The `Tile` of each cell, as a new array: 0 is open and 1 is a wall.
    #[getter]
    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let grid = self.grid();
        array(py, grid.positions().map(|cell| code(grid.tile(cell))).collect(), self.shape())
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
        let Some(table) = &self.opened.maze.weights else { return Ok(None) };
        let grid = self.grid();
        let weight = |cell| table.get(cell).filter(|_| grid.is_open(cell)).unwrap_or(0);
        array(py, grid.positions().map(weight).collect(), self.shape()).map(Some)
    }

    /// Text that reads back as the same grid, without any weights.
    ///
    /// It raises where text cannot hold everything, as for a start on an arrow; `str` never does.
    fn to_text(&self) -> PyResult<String> {
        Ok(self.opened.maze.to_text().map_err(Failure::from)?)
    }

    fn __str__(&self) -> String {
        self.grid().to_string()
    }

    /// The `id` says only where a maze came from.
    fn __eq__(&self, other: &Self) -> bool {
        self.opened == other.opened
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.grid().hash(&mut hasher);
        hasher.finish()
    }

    /// A picture of the maze without its solution. The options are `cell_pixels` and `title`.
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
