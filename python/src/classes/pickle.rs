//! Opening a pickle.

use mazeroll::ErrorKind;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use super::output::PICKLE_VERSION;
use super::{Audit, Grade, Maze, Picture, Solution, version_1};
use crate::failure::Failure;

/// Stored pickles name this function, so its name and arguments never change.
#[pyfunction]
#[pyo3(name = "_restore")]
pub fn restore(py: Python, version: u32, class_name: &str, json: &str) -> PyResult<Py<PyAny>> {
    match (version, class_name) {
        (1, _) => restore(py, 2, class_name, &version_1::to_version_2(json).map_err(damaged)?),
        (PICKLE_VERSION, "Audit") => {
            serde_json::from_str::<Audit>(json).map_err(damaged)?.migrated(py)?.into_py_any(py)
        }
        (PICKLE_VERSION, "Grade") => from_json::<Grade>(py, json),
        (PICKLE_VERSION, "Maze") => from_json::<Maze>(py, json),
        (PICKLE_VERSION, "Picture") => from_json::<Picture>(py, json),
        (PICKLE_VERSION, "Solution") => from_json::<Solution>(py, json),
        _ => Err(malformed("this pickle is from a later release of mazeroll".into())),
    }
}

fn from_json<'py, T: DeserializeOwned + IntoPyObject<'py>>(
    py: Python<'py>,
    json: &str,
) -> PyResult<Py<PyAny>> {
    serde_json::from_str::<T>(json).map_err(damaged)?.into_py_any(py)
}

fn damaged(error: serde_json::Error) -> PyErr {
    // Serde quotes a wrong value whole.
    let cause = String::from_iter(error.to_string().chars().take(200));
    malformed(format!("this pickle is damaged: {cause}"))
}

fn malformed(cause: String) -> PyErr {
    Failure::new(ErrorKind::Malformed, cause).into()
}
