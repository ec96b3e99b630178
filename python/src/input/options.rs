//! The keywords that say how a maze is read and played.

use std::num::NonZero;

use mazeroll::formats::{Glyph, Reader};
use mazeroll::front::{RuleName, Setup, Targets};
use mazeroll::{CornerCutting, Minimize, Pos, Weights};
use pyo3::prelude::*;

use super::keywords::Keywords;
use super::matrix::Table;
use super::values::{self, byte, count, flag, named, positive};
use crate::failure::{self, Failure, Outcome};

/// With any of these, even a matrix of numbers goes through the reader.
const READER_KEYWORDS: [&str; 9] = [
    "dialect",
    "legend",
    "solid_ids",
    "empty_ids",
    "spaced",
    "header",
    "cell_size",
    "fit",
    "threshold",
];

#[derive(Default)]
pub struct Options {
    pub(super) reading: Reading,
    /// Given beside the maze.
    pub(super) weights: Option<Weights>,
    pub(super) play: Play,
}

#[derive(Default)]
pub(super) struct Reading {
    pub reader: Reader,
    /// One of the [`READER_KEYWORDS`] that was given.
    pub keyword: Option<&'static str>,
    pub numbers_are_weights: bool,
    pub has_marks: bool,
    pub asks_for_fit: bool,
}

/// The parts of a [`Setup`] that were given.
#[derive(Default)]
pub(super) struct Play {
    rule: Option<RuleName>,
    minimize: Option<Minimize>,
    start: Option<Pos>,
    goals: Option<Vec<Pos>>,
    goal_stops: Option<bool>,
    corner_cutting: Option<CornerCutting>,
    unit_size: Option<NonZero<usize>>,
    collect: Option<Targets>,
    piece_goals: Option<Vec<(char, Pos)>>,
    state_limit: Option<usize>,
    alphabetical: Option<bool>,
}

impl Options {
    pub fn take(keywords: &mut Keywords) -> PyResult<Self> {
        let weights = keywords.take_any("weights");
        let switch = weights.as_ref().and_then(|weights| flag(weights).ok());
        let table = weights.filter(|_| switch.is_none());
        let weights = table.map(|table| {
            weights_of(&table).map_err(|error| failure::within(table.py(), error, "`weights`"))
        });
        Ok(Self {
            reading: Reading::take(keywords, switch == Some(true))?,
            weights: weights.transpose()?,
            play: Play::take(keywords)?,
        })
    }

    /// Only the ends.
    pub fn take_ends(keywords: &mut Keywords) -> Outcome<Self> {
        let start = keywords.take("start", values::position)?;
        let goals = keywords.take("goal", values::positions)?;
        Ok(Self { play: Play { start, goals, ..Play::default() }, ..Self::default() })
    }
}

fn weights_of(value: &Bound<PyAny>) -> PyResult<Weights> {
    match Table::of(value)? {
        Some(Table::Numbers(matrix)) => Ok(matrix.to_weights()?),
        _ => Err(Failure::invalid("expected True, or a number for each cell").into()),
    }
}

impl Reading {
    fn take(keywords: &mut Keywords, numbers_are_weights: bool) -> Outcome<Self> {
        if keywords.has("solid_ids") && keywords.has("empty_ids") {
            return Err(Failure::invalid("give `solid_ids` or `empty_ids`, not both"));
        }
        let keyword = READER_KEYWORDS.into_iter().find(|name| keywords.has(name));
        let asks_for_fit = keywords.take("fit", flag)?.unwrap_or(false);
        let legend = keywords.take("legend", values::legend)?.unwrap_or_default();

        let mut reader = Reader::new().weights(numbers_are_weights).fit(asks_for_fit);
        reader = keywords.apply(reader, "dialect", named, Reader::dialect)?;
        reader = keywords.apply(reader, "solid_ids", values::ids, Reader::solid_ids)?;
        reader = keywords.apply(reader, "empty_ids", values::ids, Reader::empty_ids)?;
        reader = keywords.apply(reader, "spaced", flag, Reader::spaced)?;
        reader = keywords.apply(reader, "header", flag, Reader::header)?;
        reader = keywords.apply(reader, "cell_size", count, Reader::cell_size)?;
        reader = keywords.apply(reader, "threshold", byte, Reader::threshold)?;
        for (characters, meaning) in &legend {
            reader = reader.legend(characters, *meaning);
        }
        let has_marks = legend.iter().any(|&(_, meaning)| meaning == Glyph::Mark);
        Ok(Self { reader, keyword, numbers_are_weights, has_marks, asks_for_fit })
    }
}

impl Play {
    fn take(keywords: &mut Keywords) -> Outcome<Self> {
        Ok(Self {
            rule: keywords.take("rule", named)?,
            minimize: keywords.take("minimize", named)?,
            start: keywords.take("start", values::position)?,
            goals: keywords.take("goal", values::positions)?,
            goal_stops: keywords.take("goal_stops", flag)?,
            corner_cutting: keywords.take("corner_cutting", named)?,
            unit_size: keywords.take("unit_size", positive)?,
            collect: keywords.take("collect", named)?,
            piece_goals: keywords.take("piece_goals", values::piece_goals)?,
            state_limit: keywords.take("state_limit", count)?,
            alphabetical: keywords.take("alphabetical", flag)?,
        })
    }

    /// What was given counts before the maze's `own` setup.
    pub fn over(&self, own: Setup) -> Setup {
        Setup {
            rule: self.rule.or(own.rule),
            minimize: self.minimize.unwrap_or(own.minimize),
            start: self.start.or(own.start),
            goals: self.goals.clone().unwrap_or(own.goals),
            goal_stops: self.goal_stops.unwrap_or(own.goal_stops),
            corner_cutting: self.corner_cutting.or(own.corner_cutting),
            unit_size: self.unit_size.map(NonZero::get).or(own.unit_size),
            collect: self.collect.or(own.collect),
            piece_goals: self.piece_goals.clone().unwrap_or(own.piece_goals),
            state_limit: self.state_limit.or(own.state_limit),
            alphabetical: self.alphabetical.unwrap_or(own.alphabetical),
        }
    }
}
