//! The class `Audit`.

use std::sync::Arc;

use mazeroll::formats::Glyph;
use mazeroll::front::{Game, Named, Survey};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use super::output::{Number, Pair, Reduced, describe, pairs, reduce};
use super::picture::{Overlay, Picture};
use super::solution::Solution;
use crate::failure::Outcome;

/// The routes, decisions and traps of a level. It exists with or without a route.
#[pyclass(module = "mazeroll", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Audit {
    game: Game,
    survey: Arc<Survey>,
}

impl Audit {
    pub fn new(game: Game, survey: Survey) -> Self {
        Self { game, survey: survey.into() }
    }

    fn picture(&self) -> Outcome<Picture> {
        Picture::of_game(&self.game, Overlay::Audit(Arc::clone(&self.survey)))
    }
}

#[pymethods]
impl Audit {
    /// Whether there is a route.
    #[getter]
    fn solvable(&self) -> bool {
        self.survey.path.is_some()
    }

    /// The cost of an optimal route.
    #[getter]
    fn cost(&self) -> Option<Number> {
        self.survey.path.as_ref().map(|path| path.cost.into())
    }

    /// The optimal route with the fewest decisions, or the alphabetically first if that was asked for.
    #[getter]
    fn solution(&self) -> Option<Solution> {
        self.survey.path.clone().map(|path| Solution::new(self.game.clone(), path))
    }

    /// How many optimal routes there are.
    #[getter]
    fn optimal_routes(&self) -> u128 {
        self.survey.optimal_routes
    }

    /// False if there are too many to count, past 2**128 - 1.
    #[getter]
    fn optimal_routes_exact(&self) -> bool {
        self.survey.optimal_routes_exact
    }

    /// The fewest decisions on an optimal route.
    #[getter]
    fn decisions_min(&self) -> Option<usize> {
        self.survey.decisions_min
    }

    /// The most decisions on an optimal route.
    #[getter]
    fn decisions_max(&self) -> Option<usize> {
        self.survey.decisions_max
    }

    /// The cells of the decisions on `solution`.
    #[getter]
    fn decisions(&self) -> Vec<Pair> {
        pairs(&self.survey.decisions)
    }

    /// The cells where play can get to, and then never reach a goal.
    #[getter]
    fn traps(&self) -> Vec<Pair> {
        pairs(&self.survey.traps)
    }

    /// The cells where every optimal route stops.
    #[getter]
    fn on_every_optimal_route(&self) -> Vec<Pair> {
        pairs(&self.survey.on_every_optimal_route)
    }

    /// The cells where every route stops, however long.
    #[getter]
    fn on_every_route(&self) -> Vec<Pair> {
        pairs(&self.survey.on_every_route)
    }

    /// How many open cells play can never enter.
    #[getter]
    fn untouched_cell_count(&self) -> usize {
        self.survey.untouched_cell_count
    }

    /// How many states play can reach. In a puzzle, a cell can hold many.
    #[getter]
    fn state_count(&self) -> usize {
        self.survey.state_count
    }

    /// How many of the states in reach are traps.
    #[getter]
    fn trap_count(&self) -> usize {
        self.survey.trap_count
    }

    /// How many cells have one way out. None unless the rule is "step".
    #[getter]
    fn dead_ends(&self) -> Option<usize> {
        self.survey.floor.map(|floor| floor.dead_ends)
    }

    /// How many cells have three or more. None unless the rule is "step".
    #[getter]
    fn junctions(&self) -> Option<usize> {
        self.survey.floor.map(|floor| floor.junctions)
    }

    /// How many independent loops the floor has. None unless the rule is "step".
    #[getter]
    fn loops(&self) -> Option<usize> {
        self.survey.floor.map(|floor| floor.loops)
    }

    /// Whether exactly one way joins each two cells. None unless the rule is "step".
    #[getter]
    fn perfect(&self) -> Option<bool> {
        self.survey.floor.map(|floor| floor.perfect)
    }

    /// If they were asked for, each spare wall as (row, column, side). The side is None for a whole
    /// cell, and a word such as "right" for a thin wall.
    #[getter]
    fn spare_walls(&self) -> Option<Vec<(usize, usize, Option<&'static str>)>> {
        let walls = self.survey.spare_walls.as_ref()?.iter();
        let name = |side| Glyph::Arrow(side).name();
        Some(walls.map(|wall| (wall.cell.row, wall.cell.col, wall.side.map(name))).collect())
    }

    /// A picture of `solution`, its decisions and the traps. The options are `cell_pixels` and `title`.
    #[pyo3(signature = (**options))]
    fn draw(&self, options: Option<&Bound<PyDict>>) -> PyResult<Picture> {
        self.picture()?.with(options)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.picture()?.to_svg(py)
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
