//! Splitting a file into the records of a set.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use crate::limits::MAX_INPUT_BYTES;

const BUFFER_BYTES: usize = 1 << 18;

/// Files that were joined keep theirs.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Python and pandas write these for a value that is missing, though they are not JSON.
const NOT_NUMBERS: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];

/// The records of a set in UTF-8: JSON Lines, or a JSON array of objects. Only a line's worth is held
/// at a time. A byte-order mark is dropped, and `NaN` and `Infinity` become `null`.
///
/// Use it to go through a large file of mazes or replies.
///
/// ```
/// use mazeroll::level::{SetLine, SetReader};
///
/// let file = br#"[{"rows": ["SG"], "score": NaN}, {"rows": ["S.G"], "score": 1}]"#;
/// for (record, score) in SetReader::new(&file[..]).zip([None, Some("1")]) {
///     assert_eq!(SetLine::read(&record?.json)?.json("score"), score);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct SetReader<R> {
    reader: BufReader<R>,
    lines: u64,
    ready: VecDeque<Record>,
    /// The record that has begun.
    open: Option<Record>,
    array: Option<Array>,
}

/// One of a [`SetReader`]'s records, for [`SetLine::read`](super::SetLine::read).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it begins, from 1.
    pub line: u64,
    /// In an array, which item it is, from 1.
    pub item: Option<u64>,
    /// Its text, which may yet prove not to be JSON.
    pub json: Vec<u8>,
}

#[derive(Debug)]
struct Array {
    line: u64,
    items: u64,
    /// The brackets that are open within its item.
    depth: usize,
}

impl Record {
    /// For a message: `line 7`, or `line 1, item 7`.
    pub fn place(&self) -> String {
        let item = self.item.map(|item| format!(", item {item}")).unwrap_or_default();
        format!("line {}{item}", self.line)
    }
}

impl<R: Read> SetReader<R> {
    /// It does its own buffering.
    pub fn new(stream: R) -> Self {
        let reader = BufReader::with_capacity(BUFFER_BYTES, stream);
        Self { reader, lines: 0, ready: VecDeque::new(), open: None, array: None }
    }

    /// The next record, if it has arrived already. A program that feeds a pipe may wait for the
    /// results of those before it writes more.
    pub fn next_without_waiting(&mut self) -> io::Result<Option<Record>> {
        while self.ready.is_empty() && self.reader.buffer().contains(&b'\n') {
            self.read_line()?;
        }
        Ok(self.ready.pop_front())
    }

    fn next_record(&mut self) -> io::Result<Option<Record>> {
        while self.ready.is_empty() {
            if !self.read_line()? {
                let Some(Array { line, .. }) = self.array.take() else { break };
                self.open = None;
                return Err(invalid(format!(
                    "the array on line {line} is never closed; the file may be cut short"
                )));
            }
        }
        Ok(self.ready.pop_front())
    }

    /// Whether there was one.
    fn read_line(&mut self) -> io::Result<bool> {
        let mut bytes = Vec::new();
        let room = MAX_INPUT_BYTES.saturating_sub(self.open.as_ref().map_or(0, |it| it.json.len()));
        if (&mut self.reader).take(room as u64).read_until(b'\n', &mut bytes)? == room {
            let line = self.open.as_ref().map_or(self.lines + 1, |record| record.line);
            return Err(invalid(format!(
                "line {line} is past the limit of {MAX_INPUT_BYTES} bytes"
            )));
        }
        // JSON holds no bare CR, so any but the last ends a line too.
        for line in bytes.trim_ascii_end().split(|&byte| byte == b'\r') {
            self.lines += 1;
            let mut rest = line;
            while !rest.is_empty() {
                let (token, after) = rest.split_at(token_length(rest));
                self.take_token(token, after);
                rest = after;
            }
            // Outside an array a bad line spoils no other.
            match (&self.array, &mut self.open) {
                (Some(_), Some(record)) => record.json.push(b' '),
                _ => self.end_record(),
            }
        }
        Ok(!bytes.is_empty())
    }

    fn take_token(&mut self, token: &[u8], after: &[u8]) {
        match (token, &mut self.array) {
            (BYTE_ORDER_MARK, None) => self.end_record(),
            (BYTE_ORDER_MARK, _) => {}
            (b" " | b"\t", _) if self.open.is_none() => {}
            (b"[", None) if self.open.is_none() && could_be_records(after) => {
                self.array = Some(Array { line: self.lines, items: 0, depth: 0 });
            }
            (b",", Some(Array { depth: 0, .. })) => self.end_record(),
            (b"]", Some(Array { depth: 0, .. })) => {
                self.end_record();
                self.array = None;
            }
            (b"[" | b"{", Some(array)) => {
                array.depth += 1;
                self.keep(token);
            }
            (b"]" | b"}", Some(array)) => {
                array.depth = array.depth.saturating_sub(1);
                let is_last = array.depth == 0;
                self.keep(token);
                if is_last {
                    self.end_record();
                }
            }
            _ if NOT_NUMBERS.contains(&token) => self.keep(b"null"),
            _ => self.keep(token),
        }
    }

    fn keep(&mut self, token: &[u8]) {
        let begin = || {
            let item = self.array.as_mut().map(|array| {
                array.items += 1;
                array.items
            });
            Record { line: self.lines, item, json: Vec::new() }
        };
        self.open.get_or_insert_with(begin).json.extend_from_slice(token);
    }

    fn end_record(&mut self) {
        self.ready.extend(self.open.take());
    }
}

impl<R: Read> Iterator for SetReader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_record().transpose()
    }
}

/// A string, one of the words above, or else a byte. No string goes on past its line.
fn token_length(text: &[u8]) -> usize {
    let mut length = 1;
    if text[0] == b'"' {
        while let Some(&byte) = text.get(length) {
            length += if byte == b'\\' { 2 } else { 1 };
            if byte == b'"' {
                break;
            }
        }
        return length.min(text.len());
    }
    let mut words = NOT_NUMBERS.into_iter().chain([BYTE_ORDER_MARK]);
    words.find(|word| text.starts_with(word)).map_or(length, <[u8]>::len)
}

fn could_be_records(after_bracket: &[u8]) -> bool {
    matches!(after_bracket.trim_ascii_start().first(), None | Some(b'{' | b']'))
}

fn invalid(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
