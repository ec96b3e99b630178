//! The serde form of a grid, as JSON.

use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source;

pub(crate) struct StoredJson<'a> {
    /// From the start of its first line, so that columns count alike here and in the whole text.
    json: &'a str,
    lines_before: usize,
}

impl<'a> StoredJson<'a> {
    /// The text is taken as it is, since any character can be the name of a mark.
    pub fn detect(text: &'a str) -> Option<Self> {
        let mut lines = source::split_lines(text).filter(|line| !line.is_blank());
        let first = lines.next()?;
        let is_fenced = source::is_fence(first.text);
        let first = if is_fenced { lines.next()? } else { first };
        if !first.text.trim_start().starts_with('{') || !text.contains("\"version\"") {
            return None;
        }
        let closing = lines.last().filter(|last| is_fenced && source::is_fence(last.text));
        let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
        let end = closing.map_or(text.len(), |fence| offset(fence.text));
        Some(Self { json: &text[offset(first.text)..end], lines_before: first.line - 1 })
    }

    #[cfg(feature = "json")]
    pub fn grid(&self) -> Result<Parsed> {
        Ok(Parsed::new(self.read()?, crate::formats::read::dialect::Dialect::Stored))
    }

    #[cfg(feature = "json")]
    pub fn read<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(self.json).map_err(|error| {
            let line = error.line();
            let column = error.column();
            let message = error.to_string();
            let place = format!(" at line {line} column {column}");
            let cause = message.strip_suffix(&place).unwrap_or(&message);
            Error::new(ErrorKind::Malformed, cut_short(cause))
                .at(self.lines_before + line.max(1), column.max(1))
        })
    }

    #[cfg(not(feature = "json"))]
    pub fn grid(&self) -> Result<Parsed> {
        let cause = "this is an object with named fields; a stored grid is read through serde, or \
                     with mazeroll's feature `json`";
        let column = self.json.chars().take_while(|&character| character != '{').count() + 1;
        Err(Error::new(ErrorKind::Malformed, cause).at(self.lines_before + 1, column))
    }
}

/// Serde quotes a name or a value whole, between what is wrong and what it expected.
#[cfg(feature = "json")]
fn cut_short(cause: &str) -> String {
    const KEPT: usize = 100;
    let head = cause.char_indices().nth(KEPT).map_or(cause.len(), |(at, _)| at);
    let tail = cause.char_indices().nth_back(KEPT).map_or(0, |(at, _)| at);
    if head < tail { format!("{}…{}", &cause[..head], &cause[tail..]) } else { cause.into() }
}
