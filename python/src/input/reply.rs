//! A reply, as text.

use mazeroll::limits::MAX_NESTING;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use super::matrix::text_of;

/// Any value is a reply. One that is not text, a dict or a list of moves or cells, such as the
/// `None` of a request that failed, counts as empty.
pub fn text(reply: &Bound<PyAny>) -> String {
    let json = || as_list(reply, MAX_NESTING).or_else(|| as_object(reply));
    text_of(reply).or_else(json).unwrap_or_default()
}

/// A dict, such as a model's structured output, as JSON.
fn as_object(value: &Bound<PyAny>) -> Option<String> {
    let dict = value.cast::<PyDict>().ok()?;
    text_of(&value.py().import("json").ok()?.call_method1("dumps", (dict,)).ok()?)
}

/// A list, a tuple or an array, as JSON.
fn as_list(value: &Bound<PyAny>, depth: usize) -> Option<String> {
    let is_list = value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.hasattr("__array__").ok()?;
    if !is_list || depth == 0 {
        return None;
    }
    let as_item = |item: Bound<PyAny>| {
        let number = || Some(item.extract::<i64>().ok()?.to_string());
        let word = || serde_json::to_string(&text_of(&item)?).ok();
        number().or_else(word).or_else(|| as_list(&item, depth - 1))
    };
    let items = value.try_iter().ok()?.map(|item| as_item(item.ok()?));
    Some(format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(", ")))
}
