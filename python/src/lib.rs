//! The compiled part of the Python package. Everything about mazes is in `mazeroll::level`; this
//! crate turns Python's values into its own, and back.
//!
//! A doc comment on a function, class or getter is its Python docstring. Each has a signature in
//! `package/mazeroll/_core.pyi`, which CI checks against the module.

#![forbid(unsafe_code)]

mod batch;
mod classes;
mod failure;
mod generate;
mod input;
mod json;
mod questions;
mod sets;
mod tiles;
mod work;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::grade_many;
    #[pymodule_export]
    use crate::classes::{
        Audit, Grade, Maze, Picture, Prepared, Solution, accuracy, prepare, restore,
    };
    #[pymodule_export]
    use crate::failure::MazeError;
    #[pymodule_export]
    use crate::generate::generate_levels;
    #[pymodule_export]
    use crate::questions::{
        audit, cost_field, count_luck, destinations, grade, hint, roll_distance, solve,
    };
    #[pymodule_export]
    use crate::sets::{lines, load, splits};

    #[pymodule_init]
    fn finish(module: &Bound<PyModule>) -> PyResult<()> {
        crate::classes::register_as_mapping(module.py())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
