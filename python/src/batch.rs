//! `grade_many`.

use std::sync::atomic::Ordering;

use mazeroll::Pos;
use mazeroll::formats::ReplyReader;
use mazeroll::front::Response;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use rayon::prelude::*;

use crate::classes::{Grade, Maze};
use crate::failure::{self, Failure, Outcome};
use crate::input::{Keywords, Options, Source, argument, reply, values};
use crate::work;

/// `grade` for each maze and its reply, on every core. It never raises for a reply.
///
/// `mazes` may be a stacked array, or one `Maze` or string that all the replies answer. The options
/// are those of `grade`, and:
///
/// starts, goals: the ends of each maze, for mazes that do not mark them.
/// threads: at most so many, in place of one for each core.
#[pyfunction]
#[pyo3(signature = (mazes, replies, **options))]
pub fn grade_many(
    mazes: &Bound<PyAny>,
    replies: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Vec<Grade>> {
    let mut keywords = Keywords::of("grade_many", options);
    let options = Options::take(&mut keywords)?;
    let reader = reply::reader(&mut keywords)?;
    let threads = keywords.take("threads", values::positive)?;
    let starts = keywords.take_any("starts");
    let goals = keywords.take_any("goals");
    keywords.finish()?;

    let py = mazes.py();
    let replies = items("replies", replies, |reply| Ok(reply::text(reply)))?;
    let count = replies.len();
    let sources = if mazes.is_instance_of::<Maze>() || mazes.is_instance_of::<PyString>() {
        vec![Maze::source(mazes)?]
    } else {
        one_each("mazes", mazes, count, Maze::source)?
    };
    let start = |cell: &Bound<PyAny>| Ok(argument("start", cell, values::position)?);
    let goal = |cells: &Bound<PyAny>| Ok(argument("goal", cells, values::positions)?);
    let starts = starts.map(|starts| one_each("starts", &starts, count, start)).transpose()?;
    let goals = goals.map(|goals| one_each("goals", &goals, count, goal)).transpose()?;
    let batch = Batch { sources, replies, starts, goals, options, reader };

    work::shared(py, count, threads, move |stop| {
        let grade = |index| (!stop.load(Ordering::Relaxed)).then(|| batch.grade(index));
        let outcomes: Vec<_> = (0..count).into_par_iter().filter_map(grade).collect();
        // In order, so that of several bad mazes the same one is always named.
        outcomes.into_iter().collect()
    })
}

struct Batch {
    /// One for each reply, or one for all.
    sources: Vec<Source>,
    replies: Vec<String>,
    starts: Option<Vec<Pos>>,
    goals: Option<Vec<Vec<Pos>>>,
    options: Options,
    reader: ReplyReader,
}

impl Batch {
    fn grade(&self, index: usize) -> Outcome<Grade> {
        let maze_index = index.min(self.sources.len() - 1);
        self.grade_on(&self.sources[maze_index], index)
            .map_err(|failure| failure.within(format_args!("mazes[{maze_index}]")))
    }

    fn grade_on(&self, source: &Source, index: usize) -> Outcome<Grade> {
        let mut opened = source.open(&self.options, &mut drop)?;
        if let Some(starts) = &self.starts {
            opened.setup.start = Some(starts[index]);
        }
        if let Some(goals) = &self.goals {
            opened.setup.goals.clone_from(&goals[index]);
        }
        let game = opened.into_game()?;
        let score = game.grade(Response::Reply(self.replies[index].as_bytes(), &self.reader))?;
        Ok(Grade::new(game, score))
    }
}

fn items<T>(
    name: &str,
    list: &Bound<PyAny>,
    convert: impl Fn(&Bound<PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let py = list.py();
    // Python would gladly go through one text a character at a time.
    let is_text = list.is_instance_of::<PyString>() || list.is_instance_of::<PyBytes>();
    let Some(iterator) = list.try_iter().ok().filter(|_| !is_text) else {
        let given = values::brief_repr(list);
        return Err(Failure::invalid(format!("`{name}` must be a list, not {given}")).into());
    };
    let mut converted = Vec::new();
    for (index, item) in iterator.enumerate() {
        py.check_signals()?;
        let blame = |error| failure::within(py, error, format_args!("{name}[{index}]"));
        converted.push(convert(&item?).map_err(blame)?);
    }
    Ok(converted)
}

fn one_each<T>(
    name: &str,
    list: &Bound<PyAny>,
    replies: usize,
    convert: impl Fn(&Bound<PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let converted = items(name, list, convert)?;
    if converted.len() != replies {
        let cause = format!("`{name}` has {} items, but `replies` has {replies}", converted.len());
        return Err(Failure::invalid(cause).into());
    }
    Ok(converted)
}
