//! One line of a set, which is JSON Lines. `docs/formats.md` describes it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

use serde::de::{self, MapAccess};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Level, Options};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::option_name::{OptionGroup, OptionName};

/// One line of a set: a JSON object with a maze's `rows`, any of its options, and perhaps an `id`
/// and a `reply`. A [`SetReader`](super::SetReader) finds them in a file, and this gives the level
/// and the reply of each.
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
        self.json("id")
    }

    /// The JSON of any key, as it was written. `None` if the key is missing, `null` or repeated.
    pub fn json(&self, key: &str) -> Option<&'a str> {
        self.get(key).ok().map(RawValue::get).filter(|&json| json != "null")
    }

    /// Each key that is not `rows`, `id` or an option, in order and with its JSON.
    pub fn other_keys(&self) -> impl Iterator<Item = (&str, &'a str)> {
        let others = self.entries.iter().filter(|(key, raw)| !is_of_the_level(key, raw));
        others.filter(|(key, _)| key != "id").map(|(key, raw)| (key.as_str(), raw.get()))
    }

    /// Refuses a key and its JSON unless they would come back among the
    /// [`other_keys`](Self::other_keys), or as the `id`.
    pub fn check_other_key(key: &str, json: &str) -> Result<()> {
        let not_json = |_| malformed(format!("the value of {} is not JSON", quoted(key)));
        let raw = serde_json::from_str(json).map_err(not_json)?;
        if is_of_the_level(key, raw) {
            return Err(malformed(format!(
                "in a set, {} is a key of the level itself",
                quoted(key)
            )));
        }
        if OptionName::named(key).is_some() { Ok(()) } else { check_is_no_slip(key, raw) }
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
            if is_of_the_level(key, raw) {
                options.set_json(option, raw)?;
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
            // A reader knows a matrix in brackets, but not JSON's escapes.
            if !items.contains('\\') {
                return Ok(rows.get().into());
            }
            return Ok(unescaped(&Value::deserialize(rows).map_err(expected)?).into());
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

impl Options {
    /// The options of a JSON object, written as in a [set's line](SetLine). Use it where they come
    /// from another language.
    ///
    /// # Errors
    ///
    /// A bad value, and also a key that is no option.
    pub fn from_json(object: &str) -> Result<Self> {
        let Entries(entries) =
            serde_json::from_str(object).map_err(|error| malformed(error.to_string()))?;
        let mut options = Self::new();
        for (key, raw) in entries {
            let Some(option) = OptionName::named(&key) else {
                let error =
                    Error::new(ErrorKind::InvalidOption, quoted(&key)).then(" is no option");
                let ask = |error: Error, meant| error.then("; is ").naming(meant).then(" meant?");
                return Err(OptionName::resembling(&key).into_iter().fold(error, ask));
            };
            options.set_json(option, raw)?;
        }
        Ok(options)
    }

    /// A `null` gives nothing.
    fn set_json(&mut self, option: OptionName, raw: &RawValue) -> Result<()> {
        match Value::deserialize(raw).map_err(|error| malformed(error.to_string()))? {
            Value::Null => Ok(()),
            _ if self.has(option) => Err(Error::about(option, " is given twice")),
            value => self.set(option, texts_of(&value)),
        }
    }
}

fn is_of_the_level(key: &str, raw: &RawValue) -> bool {
    match OptionName::named(key) {
        // Data sets keep a maze's solution under this key too.
        Some(OptionName::Actions) => names_each_move_once(raw),
        option => option.is_some() || key == "rows",
    }
}

/// A matrix with each string as its own characters, in quotes that it does not hold.
fn unescaped(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(unescaped)).join(","))
        }
        Value::String(text) if text.contains('"') => format!("'{text}'"),
        Value::String(text) => format!("\"{text}\""),
        other => other.to_string(),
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

fn names_each_move_once(raw: &RawValue) -> bool {
    let texts = Value::deserialize(raw).map(|value| texts_of(&value)).unwrap_or_default();
    let mut options = Options::new();
    let actions = options.set(OptionName::Actions, texts).ok().and(options.actions);
    let moves = actions.map(|actions| actions.0).unwrap_or_default();
    moves.len() >= 4 && HashSet::<_>::from_iter(&moves).len() == moves.len()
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
