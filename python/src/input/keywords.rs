//! Keyword arguments, which several functions share in groups.

use std::collections::BTreeSet;

use mazeroll::OptionName;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::values::{Parser, brief_repr};
use crate::failure::{Failure, Outcome};

/// The keywords that nothing has taken yet.
pub struct Keywords<'py> {
    function: &'static str,
    left: Vec<(String, Bound<'py, PyAny>)>,
    /// Every name that has been asked for.
    known: Vec<&'static str>,
    is_known_option: fn(OptionName) -> bool,
}

impl<'py> Keywords<'py> {
    pub fn of(function: &'static str, given: Option<&Bound<'py, PyDict>>) -> Self {
        let given = given.into_iter().flatten();
        let left = given.map(|(name, value)| (name.to_string(), value)).collect();
        Self { function, left, known: Vec::new(), is_known_option: |_| false }
    }

    pub fn has(&self, name: &str) -> bool {
        self.left.iter().any(|(given, value)| given == name && !value.is_none())
    }

    /// `None` is the same as leaving the keyword out.
    pub fn take_any(&mut self, name: &'static str) -> Option<Bound<'py, PyAny>> {
        self.known.push(name);
        let index = self.left.iter().position(|(given, _)| given == name)?;
        Some(self.left.remove(index).1).filter(|value| !value.is_none())
    }

    pub fn take<T>(&mut self, name: &'static str, parser: Parser<T>) -> Outcome<Option<T>> {
        self.take_any(name).map(|value| argument(name, &value, parser)).transpose()
    }

    pub fn take_options(
        &mut self,
        is_wanted: fn(OptionName) -> bool,
    ) -> Vec<(OptionName, Bound<'py, PyAny>)> {
        self.is_known_option = is_wanted;
        let mut taken = Vec::new();
        self.left.retain(|(name, value)| {
            let option = OptionName::named(name).filter(|&option| is_wanted(option));
            taken.extend(option.filter(|_| !value.is_none()).map(|option| (option, value.clone())));
            option.is_none()
        });
        taken
    }

    /// Passes the value, if one is given, to a builder's method.
    pub fn apply<B, T>(
        &mut self,
        builder: B,
        name: &'static str,
        parser: Parser<T>,
        method: impl FnOnce(B, T) -> B,
    ) -> Outcome<B> {
        Ok(match self.take(name, parser)? {
            Some(value) => method(builder, value),
            None => builder,
        })
    }

    /// Refuses whatever is left, as Python itself would.
    pub fn finish(self) -> PyResult<()> {
        let Some((name, _)) = self.left.first() else { return Ok(()) };
        let function = self.function;
        let options = OptionName::ALL.iter().filter(|&&option| (self.is_known_option)(option));
        let known = options.map(ToString::to_string).chain(self.known.iter().map(|&it| it.into()));
        let known = Vec::from_iter(BTreeSet::from_iter(known)).join(", ");
        Err(PyTypeError::new_err(format!(
            "{function}() got an unexpected keyword argument '{name}'; it takes {known}"
        )))
    }
}

pub fn argument<T>(name: &str, value: &Bound<PyAny>, parser: Parser<T>) -> Outcome<T> {
    parser(value).map_err(|expected| {
        Failure::invalid(format!("`{name}` must be {expected}, not {}", brief_repr(value)))
    })
}
