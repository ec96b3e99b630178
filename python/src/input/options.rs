//! The keywords that say how a maze is read and played, and how a reply is written.

use mazeroll::level::Options;
use mazeroll::limits::MAX_NESTING;
use mazeroll::{OptionGroup, OptionName, Weights};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::keywords::Keywords;
use super::matrix::Table;
use super::values::{brief_repr, flag};
use crate::failure::{self, Failure};

/// No option has more items, and an iterator may have no end.
const MOST_ITEMS: usize = 1 << 24;

pub fn of_maze(option: OptionName) -> bool {
    option.group() != OptionGroup::Replies
}

pub fn of_reply_too(_: OptionName) -> bool {
    true
}

pub fn of_ends(option: OptionName) -> bool {
    matches!(option, OptionName::Start | OptionName::Goal)
}

/// Takes the keywords that name a wanted option.
pub fn take(keywords: &mut Keywords, is_wanted: fn(OptionName) -> bool) -> PyResult<Options> {
    let mut options = Options::new();
    for (option, value) in keywords.take_options(is_wanted) {
        if option == OptionName::Weights && flag(&value).is_err() {
            let blame = |error| failure::within(value.py(), error, "`weights`");
            options = options.weights(weights_of(&value).map_err(blame)?);
        } else {
            set(&mut options, option, &value)?;
        }
    }
    Ok(options)
}

pub fn set(options: &mut Options, option: OptionName, value: &Bound<PyAny>) -> PyResult<()> {
    let unfit = || Failure::invalid(format!("`{option}` cannot be {}", brief_repr(value)));
    let texts = texts_of(value, MAX_NESTING).ok_or_else(unfit)?;
    Ok(options.set(option, texts).map_err(Failure::from)?)
}

fn weights_of(value: &Bound<PyAny>) -> PyResult<Weights> {
    match Table::of(value)? {
        Some(Table::Numbers(matrix)) => Ok(matrix.to_weights()?),
        _ => Err(Failure::invalid("expected True, False, or a number for each cell").into()),
    }
}

/// A value as it would be typed after its flag, once for each time that the flag would be given.
fn texts_of(value: &Bound<PyAny>, depth: usize) -> Option<Vec<String>> {
    let text_of = |item: &Bound<PyAny>| Some(texts_of(item, depth.checked_sub(1)?)?.join(","));
    if let Ok(text) = value.cast::<PyString>() {
        return Some(vec![text.to_string_lossy().into()]);
    }
    if let Ok(entries) = value.cast::<PyDict>() {
        let entry = |(key, item)| Some(format!("{}={}", text_of(&key)?, text_of(&item)?));
        return entries.iter().map(entry).collect();
    }
    if let Some(text) = scalar(value) {
        return Some(vec![text]);
    }
    let items = value.try_iter().ok()?.take(MOST_ITEMS + 1).collect::<PyResult<Vec<_>>>().ok()?;
    let texts = items.iter().map(text_of).collect::<Option<Vec<_>>>()?;
    // Numbers side by side are one cell, or one list of ids.
    let is_one = items.first().is_some_and(|first| scalar(first).is_some());
    (items.len() <= MOST_ITEMS).then(|| if is_one { vec![texts.join(",")] } else { texts })
}

fn scalar(value: &Bound<PyAny>) -> Option<String> {
    let has_length = value.len().is_ok();
    let whole = || value.extract::<i128>().ok().map(|whole| whole.to_string());
    let real = || value.extract::<f64>().ok().map(|real| real.to_string());
    let switch = || flag(value).ok().map(|is_on| is_on.to_string());
    if has_length { None } else { switch().or_else(whole).or_else(real) }
}
