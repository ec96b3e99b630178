//! The class `Prepared`.

use std::sync::atomic::Ordering;

use mazeroll::level::{AnyCost, Options, PreparedLevel};
use mazeroll::{Level, Pos};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use super::maze::{Labels, Maze};
use super::output::Number;
use super::solution::Solution;
use crate::failure::{Failure, Outcome};
use crate::input::{argument, options, values};
use crate::work::{self, UNBOUNDED};

/// Works over a map that will not change, for many distances and routes on it.
///
/// They are exact, and in mazes and over weights far quicker than from `solve`. It takes a few seconds
/// for a million cells. The options are those of `Maze`; the map needs no start or goal.
#[pyfunction]
#[pyo3(signature = (maze, **options))]
pub fn prepare(maze: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Prepared> {
    let level = Maze::level_of(maze, "prepare", options, options::of_maze)?;
    work::ask(maze.py(), level, UNBOUNDED, |level| Ok(Prepared { map: level.prepare()?, level }))
}

/// The result of `prepare`. Threads can share it. Its pickle holds the maze, and prepares that again.
#[pyclass(module = "mazeroll", frozen)]
pub struct Prepared {
    level: Level,
    map: PreparedLevel,
}

#[pymethods]
impl Prepared {
    /// The least cost from `start` to `goal`, or None if there is no route.
    fn distance(&self, start: &Bound<PyAny>, goal: &Bound<PyAny>) -> PyResult<Option<Number>> {
        let (from, to) = ends(start, goal)?;
        let cost = start.py().detach(|| self.map.distance(from, to)).map_err(Failure::from)?;
        Ok(cost.map(Number::from))
    }

    /// A route that has it, or None.
    fn route(&self, start: &Bound<PyAny>, goal: &Bound<PyAny>) -> PyResult<Option<Solution>> {
        let (from, to) = ends(start, goal)?;
        let route = || -> Outcome<_> {
            let Some(path) = self.map.route(from, to)? else { return Ok(None) };
            Ok(Some(Solution::new(self.level.with(&Options::new().start(from).goal(to))?, path)))
        };
        Ok(start.py().detach(route)?)
    }

    /// The least cost from each start to its goal, as an array of floats with `inf` for no route.
    ///
    /// Each is an array of shape (n, 2) or a list of cells, or one cell that serves for all. It uses
    /// every core, or at most so many `threads`.
    #[pyo3(signature = (starts, goals, *, threads = None))]
    fn distances<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
        threads: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let py = starts.py();
        let threads = threads.map(|it| argument("threads", it, values::positive)).transpose()?;
        let pairs = pairs(Cells::of("starts", starts)?, Cells::of("goals", goals)?)?;
        let map = self.map.clone();
        let costs = work::shared(py, pairs.len(), threads, move |stop| {
            let cost = |(index, (start, goal))| {
                let blame = |error| Failure::from(error).within(format_args!("pair {index}"));
                Ok(map.distance(start, goal).map_err(blame)?.map_or(f64::INFINITY, AnyCost::to_f64))
            };
            let wanted =
                pairs.into_par_iter().enumerate().filter(|_| !stop.load(Ordering::Relaxed));
            // In order, so that of several bad pairs the same one is always named.
            wanted.map(cost).collect::<Vec<_>>().into_iter().collect::<Outcome<Vec<_>>>()
        })?;
        Ok(PyArray1::from_vec(py, costs))
    }

    /// The maze, with the options that it was prepared for.
    #[getter]
    fn maze(&self) -> Maze {
        Maze::labelled(self.level.clone(), Labels::default())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Prepared({})", Bound::new(py, self.maze())?.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Maze,))> {
        Ok((py.import("mazeroll._core")?.getattr("prepare")?, (self.maze(),)))
    }
}

fn ends(start: &Bound<PyAny>, goal: &Bound<PyAny>) -> Outcome<(Pos, Pos)> {
    Ok((argument("start", start, values::position)?, argument("goal", goal, values::position)?))
}

enum Cells {
    One(Pos),
    Many(Vec<Pos>),
}

impl Cells {
    fn of(name: &str, given: &Bound<PyAny>) -> Outcome<Self> {
        // An array gives its rows far quicker as a list.
        let given = &given.call_method0("tolist").unwrap_or_else(|_| given.clone());
        if let Ok(cell) = values::position(given) {
            return Ok(Self::One(cell));
        }
        let cells = argument(name, given, values::list)?;
        let cell = |(index, cell): (usize, &Py<PyAny>)| {
            let cell = cell.bind(given.py());
            values::position(cell)
                .or_else(|_| argument(&format!("{name}[{index}]"), cell, values::position))
        };
        cells.iter().enumerate().map(cell).collect::<Outcome<_>>().map(Self::Many)
    }
}

fn pairs(starts: Cells, goals: Cells) -> Outcome<Vec<(Pos, Pos)>> {
    Ok(match (starts, goals) {
        (Cells::One(start), Cells::One(goal)) => vec![(start, goal)],
        (Cells::One(start), Cells::Many(goals)) => {
            goals.into_iter().map(|it| (start, it)).collect()
        }
        (Cells::Many(starts), Cells::One(goal)) => {
            starts.into_iter().map(|it| (it, goal)).collect()
        }
        (Cells::Many(starts), Cells::Many(goals)) if starts.len() == goals.len() => {
            starts.into_iter().zip(goals).collect()
        }
        (Cells::Many(starts), Cells::Many(goals)) => {
            let [starts, goals] = [starts.len(), goals.len()];
            return Err(Failure::invalid(format!(
                "`starts` has {starts} cells, but `goals` has {goals}"
            )));
        }
    })
}
