//! The class `Maze`.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use mazeroll::level::{PromptStyle, SOLUTION_KEYS};
use mazeroll::{Direction, Grid, Level, OptionName, Tile};
use numpy::{PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMappingProxy};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::output::{Pair, Reduced, array, describe, pair, reduce};
use super::picture::Picture;
use crate::failure::Failure;
use crate::input::{Keywords, Source, options};
use crate::{json, tiles, work};

/// A maze that has been read, with the rule that it is played by.
///
/// Every function takes a maze in any of these forms, and these same options. Make a `Maze` to read
/// it only once, to look at it or to draw it.
///
/// source: text, rows of text, nested lists, an array (1 is a wall), a `pathlib.Path`, the bytes
///     of a file, or another `Maze`.
/// id, info: your own name for it, and a dict of anything else, such as a model's reply. Both must
///     be fit for JSON. Each replaces that of a `Maze` that is the source.
///
/// How it is played. An option replaces the maze's own, and None leaves that as it is:
///
/// rule: "roll", "step", "step8", "hex" or "pieces". A bare array or drawing does not say, so
///     a question about one needs this.
/// minimize: "cells", or "moves".
/// start, goal: (row, column), in place of the marked ones. `goal` may be a list.
/// goal_stops: each goal catches a passing ball.
/// weights: the cost of entering each cell, or True if the maze's own numbers are, or False.
///     A weight of 0 is a wall.
/// corner_cutting: "never", "past-one-wall" or "always", under step8.
/// hex_layout: "odd-r", "even-r", "odd-q" or "even-q", the rows or columns that are shifted.
/// wrap: "left-right", "top-bottom", "both" or "none", the edges that are joined.
/// turn_cost, facing, min_run, max_run: under step, what a quarter turn costs, the heading at the
///     start, and the fewest and the most steps in a straight line.
/// unit_size: the side of the square that the unit covers, on foot.
/// collect: "marks", "all" or "keys", the cells that must be passed; or False.
/// piece_goals: where other pieces must end, as in {"B": (2, 7)}.
/// state_limit: give up after storing this many states.
/// alphabetical: of equal routes, give the alphabetically first.
///
/// It also keeps any of the options of `grade` for replies, such as `answer_form` and `xy`. Its prompt
/// then asks for what its grade reads.
///
/// How it is read:
///
/// legend: what characters mean, as in {"@": "start", "RGB": "mark"}. The props are "key", "door",
///     "switch", "gate", "open-gate", "crack", "crate" and "target", and + joins meanings, as in
///     {"ab": "key", "AB": "door", "*": "crate+target"}.
/// solid_ids, empty_ids: which numbers of a tile map are walls, or else which are open.
/// dialect, spaced, header: settle text that could be read in two ways.
/// fit, cell_size, threshold, light_walls: how to find the cells and the walls of a picture.
#[pyclass(module = "mazeroll", frozen)]
#[derive(Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Maze {
    level: Level,
    #[serde(flatten)]
    labels: Labels,
}

/// Serde cannot flatten raw JSON as it reads.
#[derive(Deserialize)]
struct Stored {
    level: Level,
    id: Option<Arc<RawValue>>,
    #[serde(default)]
    info: Info,
}

impl From<Stored> for Maze {
    fn from(Stored { level, id, info }: Stored) -> Self {
        Self { level, labels: Labels { id, info } }
    }
}

/// A maze's `id` and `info`. They stay JSON, which holds any number exactly, needs no interpreter
/// and cannot be changed through a value that was handed out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Labels {
    id: Option<Arc<RawValue>>,
    info: Info,
}

type Info = Arc<[(String, Box<RawValue>)]>;

impl Labels {
    /// From keys of a set's line, each with its JSON.
    pub fn new<'a>(keys: impl IntoIterator<Item = (&'a str, impl Into<String>)>) -> Self {
        let raw = |json| RawValue::from_string(json).expect("it was read or written as JSON");
        let keys = keys.into_iter().map(|(key, json)| (key.to_owned(), raw(json.into())));
        let (mut id, info): (Vec<_>, Vec<_>) = keys.partition(|(key, _)| key == "id");
        Self { id: id.pop().map(|(_, json)| json.into()), info: info.into() }
    }

    /// Those of a `Maze`. A maze in any other form has none.
    pub fn of(value: &Bound<PyAny>) -> Self {
        value.cast::<Maze>().map(|maze| maze.get().labels.clone()).unwrap_or_default()
    }

    /// The reverse of [`new`](Self::new).
    pub fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        let info = self.info.iter().map(|(key, json)| (key.as_str(), json.get()));
        self.id.iter().map(|json| ("id", json.get())).chain(info)
    }

    pub fn id<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.id.as_ref().map(|id| json::loads(py, id.get())).transpose()
    }

    /// A new dict each time.
    pub fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        for (key, value) in self.info.iter() {
            info.set_item(key, json::loads(py, value.get())?)?;
        }
        Ok(info)
    }
}

impl Maze {
    pub fn labelled(level: Level, labels: Labels) -> Self {
        Self { level, labels }
    }

    pub fn parts(&self) -> (&Level, &Labels) {
        (&self.level, &self.labels)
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
    #[pyo3(signature = (source, *, id = None, info = None, **options))]
    fn new(
        source: &Bound<PyAny>,
        id: Option<&Bound<PyAny>>,
        info: Option<&Bound<PyAny>>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let level = Self::level_of(source, "Maze", options, options::of_reply_too)?;
        let mut labels = Labels::of(source);
        if source.cast::<Self>().is_ok_and(|maze| maze.get().level != level) {
            let still_holds = |(key, _): &(&str, &str)| !SOLUTION_KEYS.contains(key);
            labels = Labels::new(labels.keys().filter(still_holds));
        }
        if let Some(id) = id {
            labels.id = Labels::new([("id", json::dumps("`id`", id)?)]).id;
        }
        if let Some(info) = info {
            labels.info =
                Labels::new(json::of_info(info)?.iter().map(|(key, json)| (&**key, json))).info;
        }
        Ok(Self { level, labels })
    }

    /// The name of a generated level, the `id` of its line in a set, or the one that it was given.
    #[getter]
    fn id<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.labels.id(py)
    }

    /// The other keys of its line in a set, such as `seed` or `reply`, as a read-only dict.
    ///
    /// A loaded `cost`, `moves` and `decisions` are dropped by an option that changes the play.
    #[getter]
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        Ok(PyMappingProxy::new(py, self.labels.info(py)?.as_mapping()))
    }

    /// The fewest decisions on an optimal route, or None without a route. Each use is a search.
    #[getter]
    fn decisions(&self, py: Python) -> PyResult<Option<usize>> {
        work::ask(py, self.level.clone(), 0, |level| Ok(level.fewest_decisions()?))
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

    /// The props on each cell that has any, such as ["crate", "target"] or ["door A"].
    #[getter]
    fn props(&self) -> BTreeMap<Pair, Vec<String>> {
        let names = |cell| self.grid().props_at(cell).map(|prop| prop.to_string()).collect();
        self.grid().props().map(|(cell, _)| (pair(cell), names(cell))).collect()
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
    /// raises for thin walls, props, pieces and marks to collect, which it cannot hold.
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

    /// The labels are no part of the maze.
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

    /// The text that sets it as a task for a language model, with its rules and the form of the answer.
    ///
    /// form: "glyphs" for a drawing, "walls" or "joined" for lists of cells, or "picture" for the
    ///     words that go with `draw()`.
    /// glyphs: a wall, floor, the start and a goal, as in "10AB", or "1 0 A B" for spaces between.
    ///
    /// The options are those of `grade`. Given to the `Maze` itself, they serve both calls.
    #[pyo3(signature = (form = None, *, glyphs = None, **options))]
    fn prompt(
        slf: &Bound<Self>,
        form: Option<&str>,
        glyphs: Option<&str>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<String> {
        let level = Self::level_of(slf, "prompt", options, options::of_reply_too)?;
        let form = form
            .map(str::parse)
            .transpose()
            .map_err(|error: mazeroll::Error| Failure::from(error).within("`form`"))?;
        let style = glyphs
            .into_iter()
            .fold(PromptStyle::new().form(form.unwrap_or_default()), PromptStyle::glyphs);
        work::ask(slf.py(), level, 0, move |level| Ok(level.prompt(&style)?))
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
