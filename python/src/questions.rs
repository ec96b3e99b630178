//! The functions that take one maze.

use mazeroll::front::{self, Response};
use mazeroll::{Luck, Pos};
use numpy::{PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::classes::{Audit, Grade, Maze, Solution, array};
use crate::input::{Keywords, Options, argument, reply, values};
use crate::work::UNBOUNDED;

/// The fewest cells that a ball rolls to come to rest on `dest`, or None if it cannot.
///
/// The ball rolls until a wall stops it. A position is (row, column), from 0.
#[pyfunction]
pub fn roll_distance(
    maze: &Bound<PyAny>,
    start: &Bound<PyAny>,
    dest: &Bound<PyAny>,
) -> PyResult<Option<u64>> {
    let start = argument("start", start, values::position)?;
    let dest = argument("dest", dest, values::position)?;
    Maze::source(maze)?.ask(maze.py(), Options::default(), 0, move |opened| {
        Ok(mazeroll::roll_distance(&opened.maze.grid, start, dest)?)
    })
}

/// Whether the walk from the start to the goal holds exactly `k` decisions.
///
/// Of several shortest walks, the one with the fewest counts. `start` and `goal` replace the
/// marked ones.
#[pyfunction]
#[pyo3(signature = (maze, k, **ends))]
pub fn count_luck(
    maze: &Bound<PyAny>,
    k: &Bound<PyAny>,
    ends: Option<&Bound<PyDict>>,
) -> PyResult<bool> {
    let guess = argument("k", k, values::count)?;
    let mut keywords = Keywords::of("count_luck", ends);
    let options = Options::take_ends(&mut keywords)?;
    keywords.finish()?;
    Maze::source(maze)?.ask(maze.py(), options, 0, move |opened| {
        let grid = &opened.with_ends_marked()?.maze.grid;
        Ok(mazeroll::count_luck(grid, guess)? == Luck::Impressed)
    })
}

/// An optimal route, or None if there is no route. The options are those of `Maze`.
#[pyfunction]
#[pyo3(signature = (maze, **options))]
pub fn solve(maze: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Option<Solution>> {
    let mut keywords = Keywords::of("solve", options);
    let options = Options::take(&mut keywords)?;
    keywords.finish()?;
    Maze::source(maze)?.ask(maze.py(), options, 0, |opened| {
        let game = opened.into_game()?;
        Ok(game.solve()?.map(|path| Solution::new(game, path)))
    })
}

/// Counts the optimal routes, decisions and traps. The options are those of `Maze`.
///
/// With `spare_walls=True` it also lists the walls whose removal leaves the optimal cost as it is,
/// which takes a search for each wall.
#[pyfunction]
#[pyo3(signature = (maze, *, spare_walls = false, **options))]
pub fn audit(
    maze: &Bound<PyAny>,
    spare_walls: bool,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Audit> {
    let mut keywords = Keywords::of("audit", options);
    let options = Options::take(&mut keywords)?;
    keywords.finish()?;
    let extra = if spare_walls { UNBOUNDED } else { 0 };
    Maze::source(maze)?.ask(maze.py(), options, extra, move |opened| {
        let game = opened.into_game()?;
        let survey = game.audit(spare_walls)?;
        Ok(Audit::new(game, survey))
    })
}

/// Finds the answer in a reply, and compares it with every optimal route.
///
/// The reply is free text, or a list of moves or cells. No reply is an error: at worst its verdict
/// is "unreadable". The options are those of `Maze`, and these for other conventions:
///
/// xy: a cell is (x, y), with the column first.
/// count_from: the number of the top row and the left column, if not 0.
/// wasd: W, A, S and D are up, left, down and right.
/// actions: each digit is one of these moves, as in "LDRU" for 0 left, 1 down, 2 right, 3 up.
/// first_action: the digit of the first of those, if not 0.
#[pyfunction]
#[pyo3(signature = (maze, reply, **options))]
pub fn grade(
    maze: &Bound<PyAny>,
    reply: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Grade> {
    let mut keywords = Keywords::of("grade", options);
    let options = Options::take(&mut keywords)?;
    let reader = reply::reader(&mut keywords)?;
    keywords.finish()?;
    let reply = reply::text(reply);
    Maze::source(maze)?.ask(maze.py(), options, reply.len(), move |opened| {
        let game = opened.into_game()?;
        let score = game.grade(Response::Reply(reply.as_bytes(), &reader))?;
        Ok(Grade::new(game, score))
    })
}

/// The least cost from the start to each cell, as an array of floats with `inf` for no route.
///
/// With `to_goal=True` it is the least cost from each cell to a goal. The options are those of
/// `Maze`.
#[pyfunction]
#[pyo3(signature = (maze, *, to_goal = false, **options))]
pub fn cost_field<'py>(
    maze: &Bound<'py, PyAny>,
    to_goal: bool,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let mut keywords = Keywords::of("cost_field", options);
    let options = Options::take(&mut keywords)?;
    keywords.finish()?;
    let (shape, costs) = Maze::source(maze)?.ask(maze.py(), options, 0, move |opened| {
        let grid = &opened.maze.grid;
        let shape = [grid.rows(), grid.cols()];
        Ok((shape, front::cost_field(opened.maze, opened.setup, to_goal)?))
    })?;
    array(maze.py(), costs, shape)
}

/// For each row, column and move, clockwise from up, the index in reading order of the cell where
/// it ends. That is -1 for an illegal move.
#[pyfunction]
#[pyo3(name = "_destinations")]
pub fn destinations<'py>(maze: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray3<i32>>> {
    let (shape, ends) = Maze::source(maze)?.ask(maze.py(), Options::default(), 0, |opened| {
        let game = opened.into_game()?;
        let grid = game.grid();
        // A grid has at most 2³⁰ cells.
        let index = |cell: Pos| (cell.row * grid.cols() + cell.col) as i32;
        let ends = front::destinations(&game)?.into_iter().map(|end| end.map_or(-1, index));
        let moves = ends.len() / (grid.rows() * grid.cols());
        Ok(([grid.rows(), grid.cols(), moves], Vec::from_iter(ends)))
    })?;
    array(maze.py(), ends, shape)
}
