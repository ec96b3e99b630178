//! The class `Audit`.

use std::sync::Arc;

use mazeroll::level::AuditReport;
use mazeroll::{Direction, Level, Wall};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use super::output::{Number, Pair, Reduced, describe, pairs, reduce};
use super::picture::{Overlay, Picture};
use super::solution::Solution;
use crate::work;

/// The routes, decisions and traps of a level. It exists with or without a route.
#[pyclass(module = "mazeroll", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Audit {
    level: Level,
    #[serde(rename = "survey")]
    report: Arc<AuditReport>,
}

impl Audit {
    pub fn new(level: Level, report: AuditReport) -> Self {
        Self { level, report: report.into() }
    }

    /// For one from a pickle.
    pub fn migrated(self, py: Python) -> PyResult<Self> {
        work::ask(py, self.level, 0, |level| {
            let report = Arc::unwrap_or_clone(self.report).migrated(&level)?;
            Ok(Self::new(level, report))
        })
    }

    fn picture(&self) -> Picture {
        Picture::new(&self.level, Some(Overlay::Audit(Arc::clone(&self.report))))
    }
}

#[pymethods]
impl Audit {
    /// Whether there is a route.
    #[getter]
    fn solvable(&self) -> bool {
        self.report.solution().is_some()
    }

    /// The cost of an optimal route.
    #[getter]
    fn cost(&self) -> Option<Number> {
        self.report.solution().map(|path| path.cost().into())
    }

    /// The optimal route with the fewest decisions, or the alphabetically first if that was asked for.
    #[getter]
    fn solution(&self) -> Option<Solution> {
        self.report.solution().cloned().map(|path| Solution::new(self.level.clone(), path))
    }

    /// How many optimal routes there are.
    #[getter]
    fn optimal_routes(&self) -> u128 {
        self.report.optimal_routes()
    }

    /// False if there are too many to count, past 2**128 - 1.
    #[getter]
    fn optimal_routes_exact(&self) -> bool {
        self.report.optimal_routes_exact()
    }

    /// The fewest decisions on an optimal route.
    #[getter]
    fn decisions_min(&self) -> Option<usize> {
        self.report.decisions_min()
    }

    /// The most decisions on an optimal route.
    #[getter]
    fn decisions_max(&self) -> Option<usize> {
        self.report.decisions_max()
    }

    /// The cells of the decisions on `solution`.
    #[getter]
    fn decisions(&self) -> Vec<Pair> {
        pairs(self.report.decisions())
    }

    /// The cells where play can get to, and then never reach a goal.
    #[getter]
    fn traps(&self) -> Vec<Pair> {
        pairs(self.report.traps())
    }

    /// In a puzzle, where nearly every cell holds some trap: the moves that lead from `solution`
    /// straight into one, each as (how many moves come before it, the move).
    #[getter]
    fn trap_moves(&self) -> Vec<(usize, String)> {
        self.report.trap_moves().iter().map(|it| (it.after, it.name.clone())).collect()
    }

    /// The cells where every optimal route stops.
    #[getter]
    fn on_every_optimal_route(&self) -> Vec<Pair> {
        pairs(self.report.on_every_optimal_route())
    }

    /// The cells that some optimal route enters or starts on.
    #[getter]
    fn on_any_optimal_route(&self) -> Vec<Pair> {
        pairs(self.report.on_any_optimal_route())
    }

    /// The cells where every route stops, however long.
    #[getter]
    fn on_every_route(&self) -> Vec<Pair> {
        pairs(self.report.on_every_route())
    }

    /// How many open cells play can never enter.
    #[getter]
    fn untouched_cell_count(&self) -> usize {
        self.report.untouched_cell_count()
    }

    /// How many states play can reach. In a puzzle, a cell can hold many.
    #[getter]
    fn state_count(&self) -> usize {
        self.report.state_count()
    }

    /// How many of the states in reach are traps.
    #[getter]
    fn trap_count(&self) -> usize {
        self.report.trap_count()
    }

    /// How many cells have one way out. None unless the rule is "step".
    #[getter]
    fn dead_ends(&self) -> Option<usize> {
        self.report.dead_ends()
    }

    /// How many cells have three or more. None unless the rule is "step".
    #[getter]
    fn junctions(&self) -> Option<usize> {
        self.report.junctions()
    }

    /// How many independent loops the floor has. None unless the rule is "step".
    #[getter]
    fn loops(&self) -> Option<usize> {
        self.report.loops()
    }

    /// Whether exactly one way joins each two cells. None unless the rule is "step".
    #[getter]
    fn perfect(&self) -> Option<bool> {
        self.report.is_perfect()
    }

    /// If they were asked for, each spare wall as (row, column, side). The side is None for a whole
    /// cell, and a word such as "right" for a thin wall.
    #[getter]
    fn spare_walls(&self) -> Option<Vec<(usize, usize, Option<&'static str>)>> {
        let triple = |wall| match wall {
            Wall::Cell(cell) => (cell.row, cell.col, None),
            Wall::Thin(cell, Direction::Right) => (cell.row, cell.col, Some("right")),
            Wall::Thin(cell, Direction::Down) => (cell.row, cell.col, Some("down")),
            _ => unreachable!("the library has a kind of wall that the package has no form for"),
        };
        Some(self.report.spare_walls()?.map(triple).collect())
    }

    /// A picture of `solution`, its decisions and the traps. The options are `cell_pixels`, `title` and `key`.
    #[pyo3(signature = (**options))]
    fn draw(&self, options: Option<&Bound<PyDict>>) -> PyResult<Picture> {
        self.picture().with(options)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.picture().to_svg(py)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        describe(
            slf,
            &["solvable", "cost", "optimal_routes", "decisions_min", "decisions_max", "trap_count"],
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce(py, self)
    }
}
