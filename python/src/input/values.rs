//! Parsers for the values of arguments. Each fails with the words for what it expected.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::str::FromStr;

use mazeroll::Pos;
use mazeroll::generate::Layout;
use mazeroll::level::Kind;
use pyo3::conversion::FromPyObjectOwned;
use pyo3::prelude::*;
use pyo3::types::{PyRange, PyRangeMethods};

pub type Parser<T> = fn(&Bound<PyAny>) -> Parsed<T>;

type Parsed<T> = Result<T, String>;

const LONGEST_REPR: usize = 60;

/// `repr`, cut short for a message.
pub fn brief_repr(value: &Bound<PyAny>) -> String {
    let whole = format!("{value:?}");
    match whole.char_indices().nth(LONGEST_REPR) {
        Some((cut, _)) => format!("{}…", &whole[..cut]),
        None => whole,
    }
}

fn plain<T: for<'py> FromPyObjectOwned<'py>>(value: &Bound<PyAny>, expected: &str) -> Parsed<T> {
    value.extract().map_err(|_| expected.into())
}

pub fn flag(value: &Bound<PyAny>) -> Parsed<bool> {
    plain(value, "True or False")
}

pub fn text(value: &Bound<PyAny>) -> Parsed<String> {
    plain(value, "a string")
}

pub fn list(value: &Bound<PyAny>) -> Parsed<Vec<Py<PyAny>>> {
    plain(value, "a list or an array")
}

pub fn percent(value: &Bound<PyAny>) -> Parsed<u8> {
    plain(value, "a whole percentage, from 0 to 100")
}

pub fn count(value: &Bound<PyAny>) -> Parsed<usize> {
    plain(value, "a whole number, from 0")
}

pub fn positive(value: &Bound<PyAny>) -> Parsed<NonZero<usize>> {
    plain(value, "a whole number, from 1")
}

pub fn large(value: &Bound<PyAny>) -> Parsed<u64> {
    plain(value, "a whole number from 0 to 2**64 - 1")
}

pub fn kind(value: &Bound<PyAny>) -> Parsed<Kind> {
    word(value, "'maze', 'ice' or 'pieces'")
}

pub fn layout(value: &Bound<PyAny>) -> Parsed<Layout> {
    word(value, "'backtracker', 'wilson' or 'kruskal'")
}

fn word<T: FromStr>(value: &Bound<PyAny>, expected: &str) -> Parsed<T> {
    text(value).ok().and_then(|word| word.parse().ok()).ok_or_else(|| expected.into())
}

pub fn position(value: &Bound<PyAny>) -> Parsed<Pos> {
    let [row, col]: [usize; 2] = plain(value, "a (row, column) pair of whole numbers, from 0")?;
    Ok(Pos::new(row, col))
}

/// One number, a `range`, or a pair that includes both its ends.
pub fn span(value: &Bound<PyAny>) -> Parsed<RangeInclusive<usize>> {
    let span = if let Ok(exact) = count(value) {
        Some(exact..=exact)
    } else if let Ok(range) = value.cast::<PyRange>() {
        of_range(range)
    } else {
        let ends = value.extract::<[Option<usize>; 2]>().ok();
        ends.map(|[low, high]| low.unwrap_or(0)..=high.unwrap_or(usize::MAX))
    };
    span.filter(|span| !span.is_empty())
        .ok_or_else(|| "a whole number, a (lowest, highest) pair, or a range in steps of 1".into())
}

fn of_range(range: &Bound<PyRange>) -> Option<RangeInclusive<usize>> {
    let low = usize::try_from(range.start().ok()?).ok()?;
    let high = usize::try_from(range.stop().ok()?).ok()?.checked_sub(1)?;
    (range.step().ok()? == 1).then_some(low..=high)
}
