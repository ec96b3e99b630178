//! Saving, loading and splitting sets. The public functions are in `package/mazeroll/`.

use std::sync::atomic::{AtomicBool, Ordering};

use mazeroll::formats::split_levels;
use mazeroll::generate::Splits;
use mazeroll::level::{Options, Record, SetLine, SetReader};
use mazeroll::{ErrorKind, Level};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use crate::classes::{Labels, Maze};
use crate::failure::{Failure, Outcome};
use crate::input::{Keywords, options};
use crate::work;

#[pyfunction]
#[pyo3(name = "_load")]
pub fn load(name: String, bytes: &[u8], options: &Bound<PyDict>) -> PyResult<Vec<Maze>> {
    let py = options.py();
    let mut keywords = Keywords::of("load", Some(options));
    let defaults = options::take(&mut keywords, options::of_reply_too)?;
    keywords.finish()?;

    let may_be_json =
        matches!(bytes.iter().find(|byte| byte.is_ascii_graphic()), None | Some(b'{' | b'['));
    let texts = py.detach(|| split_levels(bytes)).or_else(|| {
        // A collection may hold just one level.
        let is_level = !may_be_json && Level::read(bytes, &defaults).is_ok();
        is_level.then(|| vec![(1, String::from_utf8_lossy(bytes).into())])
    });
    if let Some(texts) = texts {
        return work::shared(py, texts.len(), None, move |stop| {
            each(&texts, stop, |_, (line, text)| {
                let place = |error| {
                    Failure::from(error).within(format!("the level at line {line}")).within(&name)
                };
                Ok(Maze::labelled(Level::read(text, &defaults).map_err(place)?, Labels::default()))
            })
        });
    }
    let records = py.detach(|| SetReader::new(bytes).collect::<Result<Vec<_>, _>>());
    let records = records
        .map_err(|error| Failure::new(ErrorKind::Malformed, error.to_string()).within(&name))?;
    work::shared(py, records.len(), None, move |stop| {
        each(&records, stop, |_, record| {
            maze_of(record, &defaults)
                .map_err(|failure| failure.within(record.place()).within(&name))
        })
    })
}

fn maze_of(record: &Record, defaults: &Options) -> Outcome<Maze> {
    let line = SetLine::read(&record.json)?;
    let keys = line.id().map(|id| ("id", id)).into_iter().chain(line.other_keys());
    Ok(Maze::labelled(line.level(defaults)?, Labels::new(keys)))
}

#[pyfunction]
#[pyo3(name = "_lines")]
pub fn lines(py: Python, mazes: Vec<Py<Maze>>) -> PyResult<Vec<String>> {
    work::shared(py, mazes.len(), None, move |stop| {
        each(&mazes, stop, |index, maze| {
            let (level, labels) = maze.get().parts();
            let line = level.to_solved_line(&Vec::from_iter(labels.keys()));
            line.map_err(|error| Failure::from(error).within(format_args!("levels[{index}]")))
        })
    })
}

/// The name of each maze's split.
#[pyfunction]
#[pyo3(name = "_splits")]
pub fn splits(
    py: Python,
    mazes: Vec<Py<Maze>>,
    shares: Vec<(String, f64)>,
) -> PyResult<Vec<String>> {
    let splits = Splits::new(shares).map_err(Failure::from)?;
    work::shared(py, mazes.len(), None, move |stop| {
        each(&mazes, stop, |_, maze| Ok(splits.of(maze.get().parts().0.grid())?.into()))
    })
}

fn each<I: Sync, T: Send>(
    items: &[I],
    stop: &AtomicBool,
    job: impl Fn(usize, &I) -> Outcome<T> + Sync,
) -> Outcome<Vec<T>> {
    let job = |(index, item)| (!stop.load(Ordering::Relaxed)).then(|| job(index, item));
    let outcomes: Vec<_> = items.par_iter().enumerate().filter_map(job).collect();
    // In order, so that of several bad items the same one is always named.
    outcomes.into_iter().collect()
}
