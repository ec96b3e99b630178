//! Which numbers of a tile map are walls.

use std::collections::BTreeSet;

use super::source::{Span, filled, number};
use crate::error::{ErrorKind, Result};
use crate::option_name::OptionName;

/// Tiled keeps a tile's flips and rotation in the top four of its 32 bits.
const ID_BITS: i64 = (1 << 28) - 1;

#[derive(Clone, Debug)]
pub(super) enum TileIds {
    Solid(BTreeSet<i64>),
    Empty(BTreeSet<i64>),
}

impl TileIds {
    fn named(&self) -> &BTreeSet<i64> {
        let (Self::Solid(ids) | Self::Empty(ids)) = self;
        ids
    }

    pub fn is_wall(&self, number: i64) -> bool {
        // Some exports write the 32 bits as a signed number.
        let may_have_flags = (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&number);
        let is_named = self.named().contains(&number)
            || may_have_flags && self.named().contains(&(number & ID_BITS));
        is_named == matches!(self, Self::Solid(_))
    }

    /// For lines with nothing between their digits: whether each digit is a cell, and not each line.
    pub fn are_packed(&self, lines: &[Span]) -> Result<bool> {
        let rows = filled(lines).map(Span::trim);
        let Some(first) = rows.clone().next() else { return Ok(false) };
        let width = first.text.len();
        let all_rows = |test: &dyn Fn(&str) -> bool| rows.clone().all(|row| test(row.text));
        let is_spelled_out = |row: &str| {
            let is_digits = row.bytes().all(|byte| byte.is_ascii_digit());
            !is_digits && number(row).is_some()
        };
        if rows.clone().any(|row| is_spelled_out(row.text)) {
            return Ok(false);
        }
        let could_be_id =
            |row: &str| row == "0" || !row.starts_with('0') && row.parse::<u32>().is_ok();
        // A leading zero, or more digits than 32 bits hold, makes a row of cells.
        if !all_rows(&|row| could_be_id(row) || row.chars().count() == 1) {
            return Ok(true);
        }
        // An id of several digits could not occur in a packed map.
        if self.named().iter().any(|id| !(0..=9).contains(id)) {
            return Ok(false);
        }
        if all_rows(&|row| row.bytes().all(|digit| digit <= b'1')) {
            return Ok(true);
        }
        let is_even = all_rows(&|row| row.len() == width);
        // Real ids seldom have more than three digits.
        if is_even && (2..=3).contains(&width) {
            let cause = format!(
                "this could be {width} columns with a digit for each cell, or one column of ids; \
                 say whether it is spaced (false for the first)"
            );
            return Err(first.error(ErrorKind::Ambiguous, cause).see([OptionName::Spaced]));
        }
        Ok(is_even || all_rows(&|row| (4..=8).contains(&row.len())))
    }
}
