//! The class `Solution`.

use std::collections::BTreeMap;
use std::sync::Arc;

use mazeroll::{Level, level};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use super::output::{Number, Pair, Reduced, describe, pairs, reduce};
use super::picture::{Overlay, Picture};

/// An optimal route.
#[pyclass(module = "mazeroll", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Solution {
    level: Level,
    path: Arc<level::Solution>,
}

impl Solution {
    pub fn new(level: Level, path: level::Solution) -> Self {
        Self { level, path: path.into() }
    }

    fn picture(&self) -> Picture {
        Picture::new(&self.level, Some(Overlay::Solution(Arc::clone(&self.path))))
    }
}

#[pymethods]
impl Solution {
    /// In cells, weights or moves. It is a float where diagonals count as √2.
    #[getter]
    fn cost(&self) -> Number {
        self.path.cost().into()
    }

    /// As text that `grade` reads: "rrd", "NE E" under step8, or "Au Br" for pieces.
    #[getter]
    fn moves(&self) -> &str {
        self.path.moves()
    }

    /// How many moves there are.
    #[getter]
    fn move_count(&self) -> usize {
        self.path.move_count()
    }

    /// The start, and then where each move ends. Among pieces, these are the lead's cells.
    #[getter]
    fn stops(&self) -> Vec<Pair> {
        pairs(self.path.stops())
    }

    /// Every cell that is passed, from the start to the goal.
    #[getter]
    fn cells(&self) -> Vec<Pair> {
        pairs(self.path.cells())
    }

    /// For the index of each move that pushes a crate, the cells of that crate from where it stood.
    #[getter]
    fn pushes(&self) -> BTreeMap<usize, Vec<Pair>> {
        let all = (0..self.path.move_count()).map(|index| (index, pairs(self.path.pushed(index))));
        all.filter(|(_, cells)| !cells.is_empty()).collect()
    }

    /// A picture of the route on its maze. The options are `cell_pixels`, `title` and `key`, and
    /// `animate` for an SVG that plays the route out.
    #[pyo3(signature = (**options))]
    fn draw(&self, options: Option<&Bound<PyDict>>) -> PyResult<Picture> {
        self.picture().with(options)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.picture().to_svg(py)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        describe(slf, &["cost", "moves"])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce(py, self)
    }
}
