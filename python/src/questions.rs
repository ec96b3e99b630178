//! The functions that take one maze.

use mazeroll::level::Options;
use mazeroll::{Hint, Level, Luck, Pos};
use numpy::{PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::classes::{Audit, Grade, Labels, Maze, Solution, array};
use crate::input::{argument, options, reply, values};
use crate::work::{UNBOUNDED, ask};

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
    let level = Maze::source(maze)?.level(maze.py(), Options::new())?;
    ask(maze.py(), level, 0, move |level| Ok(mazeroll::roll_distance(level.grid(), start, dest)?))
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
    let level = Maze::level_of(maze, "count_luck", ends, options::of_ends)?;
    ask(maze.py(), level, 0, move |level| {
        Ok(mazeroll::count_luck(level.grid(), guess)? == Luck::Impressed)
    })
}

/// An optimal route, or None if there is no route. The options are those of `Maze`.
#[pyfunction]
#[pyo3(signature = (maze, **options))]
pub fn solve(maze: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Option<Solution>> {
    let level = Maze::level_of(maze, "solve", options, options::of_maze)?;
    ask(maze.py(), level, 0, |level| Ok(level.solve()?.map(|path| Solution::new(level, path))))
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
    let level = Maze::level_of(maze, "audit", options, options::of_maze)?;
    ask(maze.py(), level, if spare_walls { UNBOUNDED } else { 0 }, move |level| {
        let report = if spare_walls { level.audit_with_spare_walls() } else { level.audit() };
        Ok(Audit::new(level, report?))
    })
}

/// Finds the answer in a reply, and compares it with every optimal route.
///
/// The reply is free text, a list of chat messages, or a list of moves or cells. No reply is an error:
/// at worst its verdict is "unreadable". The options are those of `Maze`, and these for what the
/// prompt asked:
///
/// answer_form: "moves" or "cells"; "relative" for forward, left, right and back, which each turn
///     and then move; "turns", where only forward moves; "length"; or "drawing".
/// first_heading: the way that the player faces at the start, for "relative" and "turns".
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
    let level = Maze::level_of(maze, "grade", options, options::of_reply_too)?;
    let (labels, reply) = (Labels::of(maze), reply::text(reply));
    ask(maze.py(), level, reply.len(), move |level| Grade::of(level, labels, &reply))
}

/// The best next moves after these `moves` from the start, which are text or a list.
///
/// The list is empty if the level is won, and it is None if the level can no longer be. An illegal
/// move raises, and says why. The options are those of `Maze`.
#[pyfunction]
#[pyo3(signature = (maze, moves = None, **options))]
pub fn hint(
    maze: &Bound<PyAny>,
    moves: Option<&Bound<PyAny>>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Option<Vec<String>>> {
    let level = Maze::level_of(maze, "hint", options, options::of_maze)?;
    let moves = moves.map_or(Ok(String::new()), |moves| {
        moves.extract().or_else(|_| moves.extract().map(|moves: Vec<String>| moves.join(" ")))
    })?;
    ask(maze.py(), level, moves.len(), move |level| {
        Ok(match level.hint(&moves)? {
            Hint::Moves(best) => Some(best),
            Hint::Arrived => Some(Vec::new()),
            _ => None,
        })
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
    let level = Maze::level_of(maze, "cost_field", options, options::of_maze)?;
    let shape = [level.grid().rows(), level.grid().cols()];
    let field = if to_goal { Level::costs_to_goal } else { Level::costs_from_start };
    array(maze.py(), ask(maze.py(), level, 0, move |level| Ok(field(&level)?))?, shape)
}

/// For each row, column and move, clockwise from up, the index in reading order of the cell where
/// it ends. That is -1 for an illegal move.
#[pyfunction]
#[pyo3(name = "_destinations")]
pub fn destinations<'py>(maze: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray3<i32>>> {
    let level = Maze::source(maze)?.level(maze.py(), Options::new())?;
    let (rows, cols) = (level.grid().rows(), level.grid().cols());
    let ends = ask(maze.py(), level, 0, |level| Ok(level.destinations()?))?;
    // A grid has at most 2³⁰ cells.
    let index = |cell: Pos| (cell.row * cols + cell.col) as i32;
    let shape = [rows, cols, ends.len() / (rows * cols)];
    array(maze.py(), ends.into_iter().map(|end| end.map_or(-1, index)).collect(), shape)
}
