//! The class `Grade`.

use std::sync::Arc;

use mazeroll::Level;
use mazeroll::level::GradeReport;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use super::output::{Number, Pair, Reduced, describe, pair, pairs, reduce};
use super::picture::{Overlay, Picture};
use crate::failure::Outcome;

/// How a reply compares with every optimal route.
#[pyclass(module = "mazeroll", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Grade {
    level: Level,
    #[serde(rename = "score")]
    report: Arc<GradeReport>,
}

impl Grade {
    pub fn of(level: Level, reply: &str) -> Outcome<Self> {
        Ok(Self { report: level.grade(reply)?.into(), level })
    }

    fn picture(&self) -> Picture {
        Picture::new(&self.level, Some(Overlay::Grade(Arc::clone(&self.report))))
    }
}

#[pymethods]
impl Grade {
    /// "optimal", "longer", "illegal", "short" (it ends on no goal) or "unreadable".
    #[getter]
    fn verdict(&self) -> &str {
        self.report.verdict().name()
    }

    /// What is wrong with an illegal move, a claim of no route or an unreadable reply.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.report.reason()
    }

    /// The cost of the answer, as far as it was legal.
    #[getter]
    fn answer_cost(&self) -> Number {
        self.report.answer().cost().into()
    }

    /// The cost of an optimal route, or None if there is no route.
    #[getter]
    fn optimal_cost(&self) -> Option<Number> {
        self.report.optimal_cost().map(Number::from)
    }

    /// `answer_cost` less `optimal_cost`, for the verdict "longer".
    #[getter]
    fn longer_by(&self) -> Option<Number> {
        self.report.longer_by().map(Number::from)
    }

    /// The index of the illegal move, from 0.
    #[getter]
    fn illegal_move(&self) -> Option<usize> {
        self.report.illegal_move()
    }

    /// The index of the first move that leaves every optimal route, from 0.
    #[getter]
    fn first_mistake(&self) -> Option<usize> {
        self.report.first_mistake()
    }

    /// The cell where the last legal move ended.
    #[getter]
    fn end(&self) -> Pair {
        pair(self.report.answer().end())
    }

    /// The least cost from `end` to a goal, or None if none can be reached. For partial credit.
    #[getter]
    fn cost_to_go(&self) -> Option<Number> {
        self.report.cost_to_go().map(Number::from)
    }

    /// The moves that were read, as far as they were legal.
    #[getter]
    fn answer_moves(&self) -> &str {
        self.report.answer().moves()
    }

    /// The start, and then where each of the `answer_moves` ends.
    #[getter]
    fn answer_stops(&self) -> Vec<Pair> {
        pairs(self.report.answer().stops())
    }

    /// A picture of the answer and its first mistake. The options are `cell_pixels`, `title` and `key`.
    #[pyo3(signature = (**options))]
    fn draw(&self, options: Option<&Bound<PyDict>>) -> PyResult<Picture> {
        self.picture().with(options)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.picture().to_svg(py)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        describe(slf, &["verdict", "longer_by", "illegal_move", "reason", "end", "cost_to_go"])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce(py, self)
    }
}
