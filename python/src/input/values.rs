//! Parsers for the values of arguments. Each fails with the words for what it expected.

use std::num::NonZero;
use std::ops::RangeInclusive;

use mazeroll::formats::{Glyph, read_moves};
use mazeroll::front::Named;
use mazeroll::{Compass, Pos};
use pyo3::conversion::FromPyObjectOwned;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyRange, PyRangeMethods};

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

/// The items of any iterable.
fn each<T>(value: &Bound<PyAny>, parser: Parser<T>) -> Option<Vec<T>> {
    value.try_iter().ok()?.map(|item| parser(&item.ok()?).ok()).collect()
}

pub fn flag(value: &Bound<PyAny>) -> Parsed<bool> {
    plain(value, "True or False")
}

pub fn text(value: &Bound<PyAny>) -> Parsed<String> {
    plain(value, "a string")
}

pub fn byte(value: &Bound<PyAny>) -> Parsed<u8> {
    plain(value, "a whole number from 0 to 255")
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

pub fn ids(value: &Bound<PyAny>) -> Parsed<Vec<i64>> {
    each(value, |id| plain(id, "")).ok_or_else(|| "a list of whole numbers".into())
}

pub fn named<T: Named>(value: &Bound<PyAny>) -> Parsed<T> {
    text(value).ok().and_then(|name| T::named(&name).ok()).ok_or_else(one_of::<T>)
}

fn one_of<T: Named>() -> String {
    let names = Vec::from_iter(T::NAMES.iter().map(|(name, _)| format!("'{name}'")));
    format!("one of {}", names.join(", "))
}

pub fn position(value: &Bound<PyAny>) -> Parsed<Pos> {
    let [row, col]: [usize; 2] = plain(value, "a (row, column) pair of whole numbers, from 0")?;
    Ok(Pos::new(row, col))
}

pub fn positions(value: &Bound<PyAny>) -> Parsed<Vec<Pos>> {
    let several = || each(value, position).filter(|cells| !cells.is_empty());
    position(value)
        .map(|cell| vec![cell])
        .or_else(|expected| several().ok_or_else(|| format!("{expected}, or a list of such pairs")))
}

fn pairs<K, V>(value: &Bound<PyAny>, key: Parser<K>, item: Parser<V>) -> Option<Vec<(K, V)>> {
    let entries = value.cast::<PyDict>().ok()?.iter();
    entries.map(|(name, value)| key(&name).ok().zip(item(&value).ok())).collect()
}

pub fn piece_goals(value: &Bound<PyAny>) -> Parsed<Vec<(char, Pos)>> {
    pairs(value, |name| plain(name, ""), position)
        .ok_or_else(|| "a dict such as {'B': (2, 7)}".into())
}

pub fn legend(value: &Bound<PyAny>) -> Parsed<Vec<(String, Glyph)>> {
    pairs(value, text, named).ok_or_else(|| {
        format!("a dict such as {{'@': 'start'}}, with each meaning {}", one_of::<Glyph>())
    })
}

pub fn actions(value: &Bound<PyAny>) -> Parsed<Vec<Compass>> {
    let moves = text(value).ok().or_else(|| Some(each(value, text)?.join(" ")));
    moves
        .and_then(|moves| read_moves(moves).ok())
        .ok_or_else(|| "the moves in the order of their numbers, such as 'LDRU'".into())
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
