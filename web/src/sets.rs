//! Files that hold many levels.

use encoding_rs::UTF_8;
use mazeroll::formats::split_levels;
use mazeroll::level::{SetLine, SetReader};
use serde::Serialize;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use crate::failure::Outcome;
use crate::reports::to_json;

/// A set shows itself within so many lines, even if it begins with some bad ones.
const HEAD_LINES: usize = 16;

#[derive(Serialize)]
pub struct Entry {
    /// A level's text, or a line of JSON.
    pub maze: String,
    place: String,
    id: Option<Box<RawValue>>,
    reply: Option<String>,
    error: Option<String>,
}

#[wasm_bindgen]
pub fn split(file: &[u8]) -> Outcome<String> {
    to_json(&entries(file))
}

/// `None` if the file is no set.
pub fn entries(file: &[u8]) -> Option<Vec<Entry>> {
    of_json_lines(file).or_else(|| {
        let entry = |(line, maze)| Entry {
            maze,
            place: format!("line {line}"),
            id: None,
            reply: None,
            error: None,
        };
        Some(split_levels(file)?.into_iter().map(entry).collect())
    })
}

fn of_json_lines(file: &[u8]) -> Option<Vec<Entry>> {
    let (text, ..) = UTF_8.decode(file);
    // Reading from memory cannot fail.
    let records = || SetReader::new(text.as_bytes()).map_while(Result::ok);
    records().take(HEAD_LINES).find(|record| looks_like_a_line(&record.json))?;
    let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let entries = records().map(|record| {
        let line = SetLine::read(&record.json);
        let error = line.as_ref().err().map(ToString::to_string);
        let line = line.ok();
        Entry {
            maze: lossy(&record.json),
            place: record.place(),
            error,
            id: line.as_ref().and_then(|line| serde_json::from_str(line.id()?).ok()),
            reply: line.and_then(|line| Some(lossy(&line.reply().ok()?))),
        }
    });
    Some(entries.collect())
}

/// It may be broken, so that reading it can say how.
fn looks_like_a_line(json: &[u8]) -> bool {
    let text = String::from_utf8_lossy(json);
    text.trim_start().starts_with('{')
        && text.split_whitespace().collect::<String>().contains("\"rows\":")
}
