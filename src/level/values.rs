//! The values of options, from text and back.

use std::sync::Arc;

use crate::error::quoted;
use crate::formats::{Glyph, header, read_moves};
use crate::grid::{Compass, Direction, Pos, Weights};
use crate::named::Named;

/// The index of the text that is at fault, and the words for what was expected.
pub(super) type Misread = (usize, String);

/// The whole value of an option, which may take several flags or lines.
pub(super) trait Value: Sized {
    fn read(texts: &[&str]) -> Result<Self, Misread>;

    fn write(&self) -> Vec<String>;
}

/// What one flag or line holds.
pub(super) trait Item: Sized + PartialEq {
    fn read_one(text: &str) -> Result<Self, String>;

    fn write_one(&self) -> String;
}

fn each<T>(texts: &[&str], read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, Misread> {
    let numbered = texts.iter().enumerate();
    numbered.map(|(index, text)| read(text).map_err(|expected| (index, expected))).collect()
}

fn is_none(text: &str) -> bool {
    ["none", "false"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
}

impl<T: Item> Value for T {
    fn read(texts: &[&str]) -> Result<Self, Misread> {
        let mut items = each(texts, T::read_one)?;
        match items.iter().position(|item| *item != items[0]) {
            Some(other) => {
                Err((other, format!("given one value, and it is already {}", quoted(texts[0]))))
            }
            None => items.pop().ok_or_else(|| (0, "given a value".into())),
        }
    }

    fn write(&self) -> Vec<String> {
        vec![self.write_one()]
    }
}

impl<T: Item> Value for Vec<T> {
    fn read(texts: &[&str]) -> Result<Self, Misread> {
        if matches!(texts, [text] if is_none(text)) {
            Ok(Vec::new())
        } else {
            each(texts, T::read_one)
        }
    }

    fn write(&self) -> Vec<String> {
        self.iter().map(T::write_one).collect()
    }
}

impl<T: Named> Item for T {
    fn read_one(text: &str) -> Result<Self, String> {
        T::named(if is_none(text) { "none" } else { text })
    }

    fn write_one(&self) -> String {
        self.name().into()
    }
}

impl Item for bool {
    fn read_one(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            _ => Err("true or false".into()),
        }
    }

    fn write_one(&self) -> String {
        self.to_string()
    }
}

/// A table of floats makes `3.0` of a 3.
fn whole<T: std::str::FromStr>(text: &str) -> Option<T> {
    let text = text.trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    let text = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    text.split(',').map(whole).collect()
}

fn joined(numbers: &[impl ToString]) -> String {
    Vec::from_iter(numbers.iter().map(ToString::to_string)).join(",")
}

impl Item for usize {
    fn read_one(text: &str) -> Result<Self, String> {
        let is_too_large = text.trim().parse::<u128>().is_ok();
        let range = if is_too_large { format!(" up to {}", Self::MAX) } else { String::new() };
        whole(text).ok_or_else(|| format!("a whole number{range}"))
    }

    fn write_one(&self) -> String {
        self.to_string()
    }
}

impl Item for u32 {
    fn read_one(text: &str) -> Result<Self, String> {
        whole(text).ok_or_else(|| format!("a whole number from 0 to {}", Self::MAX))
    }

    fn write_one(&self) -> String {
        self.to_string()
    }
}

/// A value that can be taken away again.
impl<T: Item> Item for Option<T> {
    fn read_one(text: &str) -> Result<Self, String> {
        let value = || T::read_one(text).map_err(|expected| format!("{expected}, or none"));
        (!is_none(text)).then(value).transpose()
    }

    fn write_one(&self) -> String {
        self.as_ref().map_or("none".into(), T::write_one)
    }
}

impl Item for u8 {
    fn read_one(text: &str) -> Result<Self, String> {
        whole(text).ok_or_else(|| "a whole number from 0 to 255".into())
    }

    fn write_one(&self) -> String {
        self.to_string()
    }
}

impl Item for Pos {
    fn read_one(text: &str) -> Result<Self, String> {
        match numbers(text).as_deref() {
            Some(&[row, col]) => Ok(Self::new(row, col)),
            _ => Err("a row and a column from 0, as in 2,7".into()),
        }
    }

    fn write_one(&self) -> String {
        joined(&[self.row, self.col])
    }
}

impl Item for Direction {
    fn read_one(text: &str) -> Result<Self, String> {
        match read_moves(text).as_deref() {
            Ok(&[direction]) => Ok(direction),
            _ => Err("one of up, right, down, left".into()),
        }
    }

    fn write_one(&self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A piece and its goal.
impl Item for (char, Pos) {
    fn read_one(text: &str) -> Result<Self, String> {
        let parse = |(name, cell): (&str, &str)| {
            name.parse().or(name.trim().parse()).ok().zip(Pos::read_one(cell).ok())
        };
        let entry = text.rsplit_once('=').and_then(parse);
        entry.ok_or_else(|| "a piece and its goal, as in B=2,7".into())
    }

    fn write_one(&self) -> String {
        format!("{}={}", self.0, self.1.write_one())
    }
}

/// Characters and their meaning.
impl Item for (String, Glyph) {
    fn read_one(text: &str) -> Result<Self, String> {
        header::legend_entry(text)
    }

    fn write_one(&self) -> String {
        format!("{}={}", self.0, self.1)
    }
}

/// The ids of tiles.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ids(pub Vec<i64>);

impl Value for Ids {
    fn read(texts: &[&str]) -> Result<Self, Misread> {
        let read = |text: &str| numbers(text).ok_or_else(|| "whole numbers, as in 1,7".into());
        Ok(Self(each(texts, read)?.concat()))
    }

    fn write(&self) -> Vec<String> {
        self.0.iter().map(i64::to_string).collect()
    }
}

/// The move that each digit of a reply stands for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Actions(pub Vec<Compass>);

impl Value for Actions {
    fn read(texts: &[&str]) -> Result<Self, Misread> {
        let expected = |_| (0, "the moves in the order of their numbers, as in LDRU".into());
        read_moves(texts.join(" ")).map(Self).map_err(expected)
    }

    fn write(&self) -> Vec<String> {
        vec![Vec::from_iter(self.0.iter().map(Compass::to_string)).join(" ")]
    }
}

/// Where the weights come from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Weighing {
    Off,
    /// The maze's own numbers, until it has been read.
    Numbers,
    /// Only levels that were stored long ago have cells that cost nothing.
    Table {
        table: Arc<Weights>,
        zero_is_wall: bool,
    },
}

impl Weighing {
    pub fn table(table: Weights) -> Self {
        Self::Table { table: table.into(), zero_is_wall: true }
    }
}

impl Value for Weighing {
    fn read(texts: &[&str]) -> Result<Self, Misread> {
        if let Ok(is_on) = bool::read(texts) {
            return Ok(if is_on { Self::Numbers } else { Self::Off });
        }
        let expected = || "true, false, or equally long rows of whole numbers from 0".to_owned();
        let rows = each(texts, |row| numbers::<u32>(row).ok_or_else(expected))?;
        let ragged = rows.iter().position(|row| row.len() != rows[0].len()).unwrap_or(0);
        Weights::from_rows(&rows).map(Self::table).map_err(|_| (ragged, expected()))
    }

    fn write(&self) -> Vec<String> {
        match self {
            Self::Off => false.write(),
            Self::Numbers => true.write(),
            Self::Table { table, .. } => table.cells().chunks(table.cols()).map(joined).collect(),
        }
    }
}

/// Where a row of weights is at fault, since a long one is cut short in a message.
pub(super) fn place_in_table(row: usize, text: &str) -> String {
    match text.split(',').enumerate().find(|(_, number)| numbers::<u32>(number).is_none()) {
        Some((col, number)) => format!("; cell ({row}, {col}) has {}", quoted(number)),
        None => format!("; row {row} has another length"),
    }
}
