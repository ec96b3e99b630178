//! From the library's values to Python's.

use mazeroll::Pos;
use mazeroll::level::AnyCost;
use numpy::ndarray::{Dimension, IntoDimension};
use numpy::prelude::*;
use numpy::{Element, PyArray, PyArray1};
use pyo3::prelude::*;
use serde::Serialize;

use crate::input::values::brief_repr;

/// The version of what a pickle holds. Every later release must open it.
pub const PICKLE_VERSION: u32 = 2;

pub type Pair = (usize, usize);

/// The value of `__reduce__`: a function, and its arguments.
pub type Reduced<'py> = (Bound<'py, PyAny>, (u32, String, String));

/// An `int`, or a `float` under a rule with diagonals.
#[derive(IntoPyObject)]
pub enum Number {
    Whole(u64),
    Real(f64),
}

impl From<AnyCost> for Number {
    fn from(cost: AnyCost) -> Self {
        match cost {
            AnyCost::Whole(whole) => Self::Whole(whole),
            real => Self::Real(real.to_f64()),
        }
    }
}

pub fn pair(cell: Pos) -> Pair {
    (cell.row, cell.col)
}

pub fn pairs(cells: &[Pos]) -> Vec<Pair> {
    cells.iter().copied().map(pair).collect()
}

pub fn array<T: Element, D: Dimension>(
    py: Python<'_>,
    values: Vec<T>,
    shape: impl IntoDimension<Dim = D>,
) -> PyResult<Bound<'_, PyArray<T, D>>> {
    PyArray1::from_vec(py, values).reshape(shape)
}

/// A `repr` with those of these attributes that are not `None`.
pub fn describe(object: &Bound<PyAny>, attributes: &[&str]) -> PyResult<String> {
    let mut shown = Vec::new();
    for name in attributes {
        let value = object.getattr(name)?;
        if !value.is_none() {
            shown.push(format!("{name}={}", brief_repr(&value)));
        }
    }
    Ok(format!("{}({})", object.get_type().name()?, shown.join(", ")))
}

/// A pickle is a call of `_restore`, with the name of the class and its contents as JSON.
pub fn reduce<'py, T: Serialize + pyo3::PyTypeInfo>(
    py: Python<'py>,
    contents: &T,
) -> PyResult<Reduced<'py>> {
    let restore = py.import("mazeroll._core")?.getattr("_restore")?;
    let class = py.get_type::<T>().name()?.to_string();
    let json = serde_json::to_string(contents).map_err(std::io::Error::from)?;
    Ok((restore, (PICKLE_VERSION, class, json)))
}
