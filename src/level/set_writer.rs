//! A level as one line of a set.

use serde_json::{Value, json};

use super::{Level, Options, Rule, SetLine, Solution};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::formats::Glyph;
use crate::grid::{Grid, Pos};
use crate::option_name::OptionName;
use crate::rules::Pieces;

/// The keys of [`Level::to_solved_line`] that hold only while the level is played as it is. Drop
/// them from a line's other keys when you change its level.
pub const SOLUTION_KEYS: [&str; 3] = ["cost", "moves", "decisions"];

/// Keys, each with its JSON.
type Keys = Vec<(String, String)>;

impl Level {
    /// A line of a set, with no line end: the bare drawing as its `rows`, and a key for each
    /// option. It is checked to read back as this level. Use it to keep many levels in one JSON
    /// Lines file.
    ///
    /// # Errors
    ///
    /// As [`to_text`](Self::to_text).
    pub fn to_set_line(&self) -> Result<String> {
        self.line_with(Keys::new())
    }

    /// A line as `mazeroll generate --json` prints it: also the level's play and ends in full, its
    /// `cost`, `moves` and `decisions`, and `others`, such as an `id`, each with its JSON.
    ///
    /// One of those three that is among the `others` must be right. A level that lacks a rule or an
    /// end goes without them.
    ///
    /// ```
    /// let level: mazeroll::Level = "rule: step\n\nS.G".parse()?;
    /// let line = level.to_solved_line(&[("id", "7"), ("model", "\"tiny\"")])?;
    /// assert!(line.starts_with(r#"{"id":7,"rows":["S.G"],"rule":"step""#));
    /// assert!(line.contains(r#""cost":2,"moves":"rr","decisions":0"#));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`to_text`](Self::to_text), [`solve`](Self::solve) and [`SetLine::check_other_key`].
    pub fn to_solved_line(&self, others: &[(&str, impl AsRef<str>)]) -> Result<String> {
        let pair = |cell: Pos| json!([cell.row, cell.col]);
        let goals = Vec::from_iter(self.grid().goals().map(pair));
        let mut keys = Keys::new();
        put(&mut keys, "rule", json!(self.rule().map(|rule| rule.to_string())));
        put(&mut keys, "minimize", json!(self.minimize()));
        put(&mut keys, "start", json!(self.start().map(pair)));
        // Where pieces have goals of their own, this key could contradict them.
        if self.options().piece_goals.is_none() {
            put(
                &mut keys,
                "goal",
                if goals.len() > 1 { json!(goals) } else { json!(goals.first()) },
            );
        }
        // A table leaves null where a value is missing.
        let is_missing = |key: &&str, json: &str| SOLUTION_KEYS.contains(key) && json == "null";
        let others =
            Vec::from_iter(others.iter().filter(|(key, json)| !is_missing(key, json.as_ref())));
        let is_given = |wanted: &&str| others.iter().any(|(key, _)| key == wanted);
        for (key, value) in SOLUTION_KEYS.iter().zip(self.solution_values()?) {
            if let Some((_, given)) = others.iter().find(|(other, _)| other == key) {
                self.check_holds(key, given.as_ref(), &value)?;
            }
            put(&mut keys, key, value);
        }
        for (key, json) in &others {
            SetLine::check_other_key(key, json.as_ref())?;
            // JSON has a line end only as space.
            put(&mut keys, key, json.as_ref().replace(['\r', '\n'], " "));
        }
        if !is_given(&"file") {
            put(&mut keys, "file", Value::Null);
        }
        self.line_with(keys)
    }

    fn solution_values(&self) -> Result<Vec<Value>> {
        use ErrorKind::{Ambiguous, MissingGoal, MissingStart};
        let best = match self.solve() {
            Err(error) if matches!(error.kind(), Ambiguous | MissingStart | MissingGoal) => {
                return Ok(Vec::new());
            }
            best => best?,
        };
        let decisions = self.decisions_if_cheap()?;
        let best = best.as_ref();
        Ok(vec![
            json!(best.map(Solution::cost)),
            json!(best.map(Solution::moves)),
            json!(decisions),
        ])
    }

    /// A set must not publish a wrong solution, nor lose a value that means something else.
    fn check_holds(&self, key: &str, given: &str, found: &Value) -> Result<()> {
        let value: Value = serde_json::from_str(given).unwrap_or_default();
        let is_wrong =
            |moves| self.solve_and_grade_moves(moves).is_ok_and(|it| it.1.credit() < 1.0);
        let holds = match (value.as_f64().zip(found.as_f64()), value.as_str()) {
            // What does not read as moves passes for no solution.
            (_, moves) if key == "moves" => !moves.is_some_and(is_wrong),
            (Some((given, found)), _) => (given - found).abs() < 1e-6,
            // Decisions may have been too dear to count.
            _ => key == "decisions" && value.is_u64() && self.is_puzzle(),
        };
        let cause = || {
            format!(
                "its own \"{key}\" is {}, but the level's is {found}; remove that key, or rename it",
                quoted(value.as_str().unwrap_or(given))
            )
        };
        if holds { Ok(()) } else { Err(Error::new(ErrorKind::InvalidOption, cause())) }
    }

    fn line_with(&self, more: Keys) -> Result<String> {
        let write = |drawing: &Grid, options: &Options| {
            let mut keys = keys_of(drawing, options);
            more.iter().for_each(|(key, json)| put(&mut keys, key, json));
            keys.sort_by_key(|(key, _)| key != "id");
            let entries = keys.iter().map(|(key, json)| format!("{}:{json}", json!(key)));
            Ok(format!("{{{}}}", Vec::from_iter(entries).join(",")))
        };
        self.written(write, |line| SetLine::read(line.as_bytes())?.level(&Options::new()))
    }
}

/// A key that is there already keeps its place.
fn put(keys: &mut Keys, key: &str, json: impl ToString) {
    match keys.iter_mut().find(|(known, _)| known == key) {
        Some((_, old)) => *old = json.to_string(),
        None => keys.push((key.into(), json.to_string())),
    }
}

fn keys_of(drawing: &Grid, options: &Options) -> Keys {
    let is_usual = |(names, glyph): &(String, Glyph)| {
        *glyph == Glyph::Mark && names.chars().all(|name| Pieces::USUAL_NAMES.contains(&name))
    };
    let needs_no_legend =
        options.rule == Some(Rule::Pieces) && options.legend.iter().flatten().all(is_usual);
    let mut keys = Keys::new();
    put(&mut keys, "rows", Value::from_iter(drawing.to_string().lines()));
    for option in options.names().filter(|&it| it != OptionName::Legend || !needs_no_legend) {
        put(
            &mut keys,
            &option.to_string(),
            json_of(option, &options.get(option).unwrap_or_default()),
        );
    }
    keys
}

/// The value of an option, from the texts that would be typed after its flag.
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
