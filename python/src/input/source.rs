//! Whatever is given as a maze. It is copied under the GIL, and read without it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mazeroll::front::{self, Game, Setup};
use mazeroll::{ErrorKind, Grid};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use super::matrix::{Matrix, Table};
use super::options::{Options, Reading};
use super::values::brief_repr;
use crate::failure::{Failure, Outcome};
use crate::work::{self, UNBOUNDED};

pub enum Source {
    Opened(Box<Opened>),
    Numbers(Matrix),
    /// Text or a picture.
    Bytes(Vec<u8>),
    File(PathBuf, Vec<u8>),
}

/// A maze that has been read, and how it is to be played.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Opened {
    pub maze: Arc<front::Maze>,
    pub setup: Setup,
}

impl Opened {
    pub fn into_game(self) -> Outcome<Game> {
        Ok(Game::new(self.maze, self.setup)?)
    }

    /// Marks the setup's start and goals on the maze, for good.
    pub fn with_ends_marked(mut self) -> Outcome<Self> {
        if self.setup.edits_ends() {
            Arc::make_mut(&mut self.maze).set_ends(&self.setup)?;
        }
        self.setup = Setup { start: None, goals: Vec::new(), goal_stops: false, ..self.setup };
        Ok(self)
    }
}

impl Source {
    /// Any form but the class `Maze`, which knows this one.
    pub fn of_plain(value: &Bound<PyAny>) -> PyResult<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            return Ok(Self::Bytes(text.to_string_lossy().into_owned().into_bytes()));
        }
        if let Ok(bytes) = value.cast::<PyBytes>() {
            return Ok(Self::Bytes(bytes.as_bytes().to_vec()));
        }
        match Table::of(value)? {
            Some(Table::Numbers(matrix)) => Ok(Self::Numbers(matrix)),
            Some(Table::Text(text)) => Ok(Self::Bytes(text.into_bytes())),
            None => Self::of_file(value),
        }
    }

    fn of_file(value: &Bound<PyAny>) -> PyResult<Self> {
        let Ok(path) = value.extract::<PathBuf>() else {
            let forms = "text, rows of text, nested lists, an array or a Path";
            let cause = format!("a maze is {forms}, not {}", brief_repr(value));
            return Err(Failure::new(ErrorKind::Malformed, cause).into());
        };
        // Python's own exception has the file's name, and its read can be interrupted.
        let bytes = path.as_path().into_pyobject(value.py())?.call_method0("read_bytes")?;
        Ok(Self::File(path, bytes.cast::<PyBytes>()?.as_bytes().to_vec()))
    }

    /// Reads the maze and puts a question to it, without the GIL. `extra` is the size of any work
    /// that the maze does not show.
    pub fn ask<T: Send + 'static>(
        self,
        py: Python,
        options: Options,
        extra: usize,
        question: impl FnOnce(Opened) -> Outcome<T> + Send + 'static,
    ) -> PyResult<T> {
        let size = self.size(&options).saturating_add(extra);
        let (answer, notes) = work::single(py, size, move || {
            let mut notes = Vec::new();
            let answer = self.open(&options, &mut |note| notes.push(note)).and_then(question);
            Ok((answer, notes))
        })?;
        // A note on how a picture was read may be what explains an error.
        for note in notes {
            let category = py.get_type::<PyUserWarning>();
            py.import("warnings")?.call_method1("warn", (note, category))?;
        }
        Ok(answer?)
    }

    fn size(&self, options: &Options) -> usize {
        match self {
            _ if self.setup(options).is_puzzle() => UNBOUNDED,
            Self::Opened(opened) => opened.maze.grid.rows() * opened.maze.grid.cols(),
            Self::Numbers(matrix) => matrix.cell_count(),
            // A few bytes of a picture can hold any number of cells.
            Self::Bytes(bytes) | Self::File(_, bytes) if str::from_utf8(bytes).is_ok() => {
                bytes.len()
            }
            Self::Bytes(_) | Self::File(..) => UNBOUNDED,
        }
    }

    fn setup(&self, options: &Options) -> Setup {
        match self {
            Self::Opened(opened) => options.play.over(opened.setup.clone()),
            _ => options.play.over(Setup::default()),
        }
    }

    /// `note` hears how a picture's cells were found, unless that was asked for.
    pub fn open(&self, options: &Options, note: &mut dyn FnMut(String)) -> Outcome<Opened> {
        let setup = self.setup(options);
        let reading = &options.reading;
        let mut read = |bytes| read_bytes(bytes, reading, &setup, note);
        let mut maze = match self {
            Self::Opened(opened) => already_read(opened, reading)?,
            Self::Bytes(bytes) => read(bytes).map_err(|failure| perhaps_a_name(failure, bytes))?,
            Self::File(path, bytes) => {
                read(bytes).map_err(|failure| failure.within(path.display()))?
            }
            Self::Numbers(matrix) if reading.keyword.is_some() => {
                read_bytes(matrix.to_text().as_bytes(), reading, &setup, note)?
            }
            Self::Numbers(matrix) if reading.numbers_are_weights => {
                front::Maze::of_weights(matrix.to_weights()?, &setup)?.into()
            }
            Self::Numbers(matrix) => front::Maze::of_walls(matrix.to_walls()?, &setup)?.into(),
        };
        if let Some(weights) = &options.weights {
            Arc::make_mut(&mut maze).set_weights(weights).map_err(Failure::from)?;
        }
        Ok(Opened { maze, setup })
    }
}

fn already_read(opened: &Opened, reading: &Reading) -> Outcome<Arc<front::Maze>> {
    let lacks_weights = reading.numbers_are_weights && opened.maze.weights.is_none();
    match reading.keyword.or(lacks_weights.then_some("weights=True")) {
        Some(keyword) => {
            Err(Failure::invalid(format!("`{keyword}` is for reading, and a Maze is already read")))
        }
        None => Ok(Arc::clone(&opened.maze)),
    }
}

fn read_bytes(
    bytes: &[u8],
    reading: &Reading,
    setup: &Setup,
    note: &mut dyn FnMut(String),
) -> Outcome<Arc<front::Maze>> {
    let note = if reading.asks_for_fit { &mut drop } else { note };
    let reader = front::Maze::reader_for(reading.reader.clone(), setup);
    // Marks may later be played as pieces, whose level has no start to be guessed from the border.
    let maze = if reading.has_marks && setup.rule.is_none() && !setup.is_puzzle() {
        front::Maze::read_for(bytes, &reader, setup, |_: &Grid| true, note)?
    } else {
        front::Maze::read(bytes, reader, setup, note)?
    };
    Ok(maze.into())
}

fn perhaps_a_name(failure: Failure, bytes: &[u8]) -> Failure {
    if str::from_utf8(bytes).is_ok_and(|text| Path::new(text).is_file()) {
        failure.with_hint("this text is the name of a file, which `mazeroll.read` would open")
    } else {
        failure
    }
}
