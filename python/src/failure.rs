//! Errors, from any thread to a Python exception.

use std::fmt::Display;

use mazeroll::ErrorKind;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    mazeroll,
    MazeError,
    PyValueError,
    "Bad input, or a limit that was reached.\n\n\
     `kind` names the cause, as in \"OutOfBounds\". For a fault in a maze, `line` and `column` give \
     its place, from 1; otherwise they are None."
);

pub type Outcome<T> = Result<T, Failure>;

/// A [`MazeError`] that can be made without the interpreter.
pub struct Failure {
    kind: ErrorKind,
    message: String,
    line: Option<usize>,
    column: Option<usize>,
}

impl Failure {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None, column: None }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidOption, message)
    }

    /// Says which file, argument or item is at fault.
    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub fn with_hint(self, hint: &str) -> Self {
        Self { message: format!("{}; {hint}", self.message), ..self }
    }

    fn into_exception(self, py: Python) -> PyResult<PyErr> {
        let error = MazeError::new_err(self.message);
        let exception = error.value(py);
        exception.setattr("kind", format!("{:?}", self.kind))?;
        exception.setattr("line", self.line)?;
        exception.setattr("column", self.column)?;
        Ok(error)
    }
}

impl From<mazeroll::Error> for Failure {
    fn from(error: mazeroll::Error) -> Self {
        let message = error.spelled(|option| format!("`{option}`"));
        Self { kind: error.kind(), message, line: error.line(), column: error.column() }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        Python::attach(|py| failure.into_exception(py).unwrap_or_else(|other| other))
    }
}

/// Names the argument or item in a [`MazeError`] that is already raised.
pub fn within(py: Python, error: PyErr, place: impl Display) -> PyErr {
    if !error.is_instance_of::<MazeError>(py) {
        return error;
    }
    let message = format!("{place}: {}", error.value(py));
    error.value(py).setattr("args", (message,)).err().unwrap_or(error)
}
