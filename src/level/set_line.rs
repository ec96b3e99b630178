//! One line of a set, which is JSON Lines. `docs/formats.md` describes it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

use serde::de::{self, MapAccess};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{Level, Options, Rule};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::grid::Grid;
use crate::option_name::{OptionGroup, OptionName};
use crate::rules::Pieces;

/// One line of a set: a JSON object with a maze's `rows`, any of its options, and perhaps an `id`
/// and a `reply`.
///
/// ```
/// use mazeroll::level::{Options, SetLine};
///
/// let line = SetLine::read(br#"{"rows": ["S.G."], "rule": "step", "reply": "right 2"}"#)?;
/// let level = line.level(&Options::new())?;
/// assert_eq!(level.grade(line.reply()?)?.verdict().name(), "optimal");
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Debug)]
pub struct SetLine<'a> {
    /// The values stay as text until they are needed, so that a line with a bad one has its id.
    entries: Vec<(String, &'a RawValue)>,
}

impl<'a> SetLine<'a> {
    /// Splits a line into its keys.
    ///
    /// # Errors
    ///
    /// If it is not a JSON object.
    pub fn read(line: &'a [u8]) -> Result<Self> {
        if !line.trim_ascii_start().starts_with(b"{") {
            return Err(malformed("expected a JSON object with \"rows\""));
        }
        let Entries(entries) = serde_json::from_slice(line).map_err(|error| {
            // Each line is parsed alone, so to the parser it is the first.
            malformed(error.to_string().replace(" at line 1 column ", " at byte "))
        })?;
        Ok(Self { entries })
    }

    /// The `id`, as the JSON that it was written in.
    pub fn id(&self) -> Option<&'a str> {
        self.get("id").ok().map(RawValue::get).filter(|&id| id != "null")
    }

    fn get(&self, wanted: &str) -> Result<&'a RawValue> {
        let mut found = self.entries.iter().filter(|(key, _)| key == wanted);
        match (found.next(), found.next()) {
            (Some(&(_, value)), None) => Ok(value),
            (Some(_), _) => Err(malformed(format!("there is a second \"{wanted}\""))),
            (None, _) => Err(malformed(format!("there is no \"{wanted}\""))),
        }
    }

    /// The level. The line's own keys count before the `defaults`.
    ///
    /// # Errors
    ///
    /// Those of [`Level::read`], and a key with a bad value.
    pub fn level(&self, defaults: &Options) -> Result<Level> {
        let mut options = self.options()?.over(defaults);
        let has_pieces = options.has_pieces();
        let piece_start = options.start.take_if(|_| has_pieces);
        let level = Level::read(self.rows()?.as_bytes(), &options).map_err(|error| {
            if error.line().is_some() { error.within("\"rows\"") } else { error }
        })?;
        // A generated level of pieces tells where its lead starts, which changes nothing.
        match piece_start.filter(|&start| Some(start) != level.start()) {
            Some(start) => level.with(&Options::new().start(start)),
            None => Ok(level),
        }
    }

    fn options(&self) -> Result<Options> {
        let mut options = Options::new();
        for (key, raw) in self.entries.iter().filter(|(_, raw)| raw.get() != "null") {
            let Some(option) = OptionName::named(key) else {
                check_is_no_slip(key, raw)?;
                continue;
            };
            if options.has(option) {
                return Err(Error::about(option, " is given twice"));
            }
            let value = Value::deserialize(*raw).map_err(|error| malformed(error.to_string()))?;
            let outcome = options.set(option, texts_of(&value));
            if option != OptionName::Actions {
                outcome?;
            } else if !names_each_move_once(&options) {
                // Data sets keep a maze's solution under this key too.
                options.remove(option);
            }
        }
        Ok(options)
    }

    /// The maze as text.
    fn rows(&self) -> Result<Cow<'a, str>> {
        let rows = self.get("rows")?;
        let expected =
            |_| malformed("\"rows\" must be a list of strings, a list of lists or one string");
        let Some(items) = rows.get().strip_prefix('[') else {
            return String::deserialize(rows).map(Cow::Owned).map_err(expected);
        };
        if items.trim_start().starts_with('[') {
            // A reader knows a matrix in brackets.
            return Ok(rows.get().into());
        }
        Ok(Vec::<String>::deserialize(rows).map_err(expected)?.join("\n").into())
    }

    /// The `reply` as text. A request that failed leaves `null`, which is an empty reply, and a
    /// list of moves or cells is its own JSON.
    ///
    /// # Errors
    ///
    /// If there is no such key.
    pub fn reply(&self) -> Result<Cow<'a, [u8]>> {
        let reply = self.get("reply")?;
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

/// Other keys are the user's own, unless one is a slip away from an option that takes its value.
fn check_is_no_slip(key: &str, raw: &RawValue) -> Result<()> {
    let takes_value = |&option: &OptionName| {
        let value = Value::deserialize(raw).ok().filter(|value| !value.is_number());
        let is_taken = |value| Options::new().set(option, texts_of(&value)).is_ok();
        option.group() == OptionGroup::Play && value.is_some_and(is_taken)
    };
    match OptionName::resembling(key).filter(takes_value) {
        Some(meant) => {
            Err(malformed(format!("{} is no option; is \"{meant}\" meant?", quoted(key))))
        }
        None => Ok(()),
    }
}

fn names_each_move_once(options: &Options) -> bool {
    let moves = options.actions.as_ref().map_or(&[][..], |actions| &actions.0);
    moves.len() >= 4 && HashSet::<_>::from_iter(moves).len() == moves.len()
}

/// A value as it would be typed after its flag, once for each time that the flag would be given.
fn texts_of(value: &Value) -> Vec<String> {
    let text_of = |value| texts_of(value).join(",");
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Array(items) if items.first().is_some_and(Value::is_number) => {
            vec![Vec::from_iter(items.iter().map(Value::to_string)).join(",")]
        }
        Value::Array(items) => items.iter().map(text_of).collect(),
        Value::Object(entries) => {
            entries.iter().map(|(key, value)| format!("{key}={}", text_of(value))).collect()
        }
        other => vec![other.to_string()],
    }
}

/// The reverse of [`texts_of`].
fn json_of(option: OptionName, texts: &[String]) -> Value {
    let numbers = |text: &str| serde_json::from_str::<Value>(&format!("[{text}]")).ok();
    let item = |text: &str| match serde_json::from_str(text) {
        Ok(scalar) if option != OptionName::Weights => scalar,
        _ => numbers(text).unwrap_or_else(|| text.into()),
    };
    match texts {
        _ if matches!(option, OptionName::Legend | OptionName::PieceGoal) => {
            let entries = texts.iter().filter_map(|text| text.rsplit_once('='));
            Value::from_iter(entries.map(|(key, value)| (key, item(value))))
        }
        [text] if option != OptionName::Weights => item(text),
        _ => texts.iter().map(|text| item(text)).collect(),
    }
}

impl Level {
    /// A line of a set, with no line end: the bare drawing as its `rows`, and a key for each
    /// option. It is checked to read back as this level.
    ///
    /// # Errors
    ///
    /// As [`to_text`](Self::to_text).
    pub fn to_set_line(&self) -> Result<String> {
        self.written(line_of, |line| SetLine::read(line.as_bytes())?.level(&Options::new()))
    }
}

fn line_of(drawing: &Grid, options: &Options) -> Result<String> {
    let mut names = drawing.marked().filter_map(|cell| drawing.mark(cell));
    let needs_no_legend =
        options.rule == Some(Rule::Pieces) && names.all(|name| Pieces::USUAL_NAMES.contains(&name));
    let mut line = Map::new();
    line.insert("rows".into(), drawing.to_string().lines().collect());
    for option in options.names().filter(|&it| it != OptionName::Legend || !needs_no_legend) {
        line.insert(option.to_string(), json_of(option, &options.get(option).unwrap_or_default()));
    }
    Ok(Value::from(line).to_string())
}

/// Every key of an object, even one that is repeated.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: Deserializer<'de>>(object: D) -> std::result::Result<Self, D::Error> {
        object.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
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

fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, cause)
}
