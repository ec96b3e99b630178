//! The words that people type for the values of options.

use std::fmt;

use crate::grid::{HexLayout, Wrap};
use crate::named::Named;
use crate::rules::{CornerCutting, Minimize};

/// A built-in rule, by the name that it prints as. Give it to
/// [`Options::rule`](crate::level::Options::rule) to say how a level is played. A
/// [`Searcher`](crate::Searcher) takes the rule's own type instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// [`Roll`](crate::Roll): a ball that slides until it is stopped.
    Roll,
    /// [`Step`](crate::Step), or [`Weighted`](crate::Weighted): a cell at a time, four ways.
    Step,
    /// The same, with diagonals.
    Step8,
    /// [`Pieces`](crate::Pieces): each named mark slides.
    Pieces,
    /// [`Hex`](crate::Hex): a cell at a time, six ways. It needs a layout.
    Hex,
}

/// The cells to [`Collect`](crate::Collect). Give it to
/// [`Options::collect`](crate::level::Options::collect) to make a level one of coins, paint or
/// keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Targets {
    /// Every cell with a named mark.
    Marks,
    /// Every open cell.
    All,
    /// Every key, as [`Props::collect_keys`](crate::Props::collect_keys).
    Keys,
    /// No cell, in place of those that a level has.
    None,
}

macro_rules! words {
    ($($Type:ty { $($name:literal => $variant:ident),* })*) => {$(
        impl Named for $Type {
            const NAMES: &[(&str, Self)] = &[$(($name, Self::$variant)),*];
        }

        /// As on the command line.
        impl fmt::Display for $Type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}

words! {
    Rule { "roll" => Roll, "step" => Step, "step8" => Step8, "hex" => Hex, "pieces" => Pieces }
    Targets { "marks" => Marks, "all" => All, "keys" => Keys, "none" => None }
    Minimize { "cells" => Cells, "moves" => Moves }
    HexLayout { "odd-r" => OddR, "even-r" => EvenR, "odd-q" => OddQ, "even-q" => EvenQ }
    Wrap { "left-right" => LeftRight, "top-bottom" => TopBottom, "both" => Both, "none" => None }
    CornerCutting { "never" => Never, "past-one-wall" => PastOneWall, "always" => Always }
}
