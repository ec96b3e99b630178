//! One line of a set, which is JSON Lines. `docs/formats.md` describes it.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{Game, Maze, Named, Setup};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::Reader;
use crate::grid::Pos;
use crate::rules::{Pieces, State};

/// The values stay as text until they are needed, so that a line with a bad one still has its id.
#[derive(Debug, Deserialize)]
pub struct Entry<'a> {
    /// Any JSON value, to be given back as it is.
    #[serde(borrow)]
    pub id: Option<&'a RawValue>,
    #[serde(borrow)]
    rows: Option<&'a RawValue>,
    #[serde(borrow)]
    rule: Option<&'a RawValue>,
    #[serde(borrow)]
    minimize: Option<&'a RawValue>,
    #[serde(borrow)]
    start: Option<&'a RawValue>,
    #[serde(borrow)]
    goal: Option<&'a RawValue>,
    #[serde(borrow, default, deserialize_with = "even_null")]
    reply: Option<&'a RawValue>,
}

fn even_null<'de, D: Deserializer<'de>>(
    value: D,
) -> std::result::Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(value).map(Some)
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Goals {
    One([usize; 2]),
    Several(Vec<[usize; 2]>),
}

impl<'a> Entry<'a> {
    pub fn read(line: &'a [u8]) -> Result<Self> {
        // serde would also take a list for the fields in order.
        if !line.trim_ascii_start().starts_with(b"{") {
            return Err(malformed("expected a JSON object with \"rows\""));
        }
        serde_json::from_slice(line).map_err(|error| {
            // Each line is parsed alone, so to the parser it is the first.
            malformed(error.to_string().replace(" at line 1 column ", " at byte "))
        })
    }

    /// The line's own keys count before the `defaults`.
    pub fn game(&self, reader: &Reader, defaults: &Setup) -> Result<Game> {
        let mut setup = self.setup(defaults)?;
        let reader = Maze::reader_for(reader.clone(), &setup);
        let maze = Maze::read(self.rows()?.as_bytes(), reader, &setup, &mut drop);
        let maze = maze.map_err(|error| in_key("rows", &error))?;
        // A generated level of pieces tells where its lead starts, which changes nothing.
        if setup.has_pieces() {
            let lead = Pieces::marked(&maze.grid).ok().map(|pieces| pieces.start().pos());
            setup.start.take_if(|start| Some(*start) == lead);
        }
        Game::new(Arc::new(maze), setup)
    }

    fn setup(&self, defaults: &Setup) -> Result<Setup> {
        let mut setup = defaults.clone();
        let pos = |[row, col]: [usize; 2]| Pos::new(row, col);
        if let Some(rule) = self.rule {
            setup.rule = Some(named("rule", rule)?);
        }
        if let Some(minimize) = self.minimize {
            setup.minimize = named("minimize", minimize)?;
        }
        if let Some(start) = self.start {
            setup.start = Some(pos(value("start", start, "[row, column], from 0")?));
        }
        if let Some(goal) = self.goal {
            setup.goals = match value("goal", goal, "[row, column], from 0, or a list of those")? {
                Goals::One(goal) => vec![pos(goal)],
                Goals::Several(goals) => goals.into_iter().map(pos).collect(),
            };
        }
        Ok(setup)
    }

    /// The maze as text.
    fn rows(&self) -> Result<Cow<'a, str>> {
        let rows = self.rows.ok_or_else(|| malformed("there is no \"rows\""))?;
        let expected = "a list of strings, a list of lists or one string";
        let Some(items) = rows.get().strip_prefix('[') else {
            return value("rows", rows, expected).map(Cow::Owned);
        };
        if items.trim_start().starts_with('[') {
            // A reader knows a matrix in brackets.
            return Ok(rows.get().into());
        }
        let lines: Vec<String> = value("rows", rows, expected)?;
        Ok(lines.join("\n").into())
    }

    /// The reply as text. A request that failed leaves `null`, which is an empty reply, and a list of
    /// moves or cells is its own JSON.
    pub fn reply(&self) -> Result<Cow<'a, [u8]>> {
        let reply = self.reply.ok_or_else(|| malformed("there is no \"reply\""))?;
        match reply.get() {
            "null" => Ok(Cow::Borrowed(&[])),
            // As bytes, since a reply that was cut off may end in half a surrogate pair.
            text if text.starts_with('"') => reply
                .deserialize_bytes(Bytes)
                .map(Cow::Owned)
                .map_err(|error| malformed(error.to_string())),
            json => Ok(json.as_bytes().into()),
        }
    }
}

struct Bytes;

impl de::Visitor<'_> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> std::result::Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }
}

fn value<T: DeserializeOwned>(key: &str, raw: &RawValue, expected: &str) -> Result<T> {
    T::deserialize(raw).map_err(|_| malformed(format!("\"{key}\" must be {expected}")))
}

fn named<T: Named>(key: &str, raw: &RawValue) -> Result<T> {
    T::named(&value::<String>(key, raw, "a string")?).map_err(|error| in_key(key, &error))
}

fn in_key(key: &str, error: &Error) -> Error {
    Error::new(error.kind(), format!("in \"{key}\": {error}"))
}

fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, cause)
}
